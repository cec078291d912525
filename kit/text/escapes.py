"""Characters that arrive spelled as several: ``&#39;`` from HTML, ``\\'`` from SQL, ``â€™`` from a wrong encoding."""

import html
import re

_FOLLOWING = "[\x80-\xbf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore") + "]"
GARBLED = re.compile(f"[ÂÃÄÅ]{_FOLLOWING}|[âï]{_FOLLOWING}{{2}}|ð{_FOLLOWING}{{3}}")
"""One character of UTF-8 that was read as Windows-1252: a Latin letter, a mark or an emoji."""
ESCAPE = re.compile(
    rf"&(?:#\d{{1,7}}|#[xX][0-9a-fA-F]{{1,6}}|[A-Za-z][A-Za-z0-9]{{1,30}});|\\{{1,4}}['\"]|{GARBLED.pattern}"
)


def unescaped(escape: re.Match[str]) -> str:
    """What a match of ``ESCAPE`` or ``GARBLED`` stands for.

    >>> ESCAPE.sub(unescaped, r"isnâ€™t, isn\\'t, isn&#39;t")
    "isn’t, isn't, isn't"
    """
    if escape[0].isascii():
        return html.unescape(escape[0].lstrip("\\"))
    from ftfy import fix_encoding

    return fix_encoding(escape[0])
