"""The rules that cut a stretch of text into tokens, white space and markup."""

import re
from itertools import accumulate, pairwise

import numpy as np

from kit.text.escapes import ESCAPE, unescaped
from kit.text.sentences import ABBREVIATIONS
from kit.text.words import APOSTROPHES, EMOJI

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad])"
_APOSTROPHE = f"[{APOSTROPHES}]"
_CLITIC = rf"{_APOSTROPHE}(?i:s|m|d|re|ve|ll)\b"
_NOT = rf"[nN]{_APOSTROPHE}[tT]\b"
_AUXILIARY = "(?i:do|does|did|is|are|was|were|has|have|had|would|could|should|must|need|ca|wo|ai)"
_PREFIX = "(?i:anti|co|e|ex|mid|mis|non|over|pre|re|semi|sub|un|under)"
_TINT = "[\ufe0f\U0001f3fb-\U0001f3ff]*"

_PIECE = re.compile(
    rf"""
      \s+\0? | [\0,!?")]                                    # the two commonest cases come first, for speed
    | [A-Za-z]+(?=[ ,!?")])(?<![tT])
    | </?(?i:br|p|div|li|ul|ol|hr|h[1-6]|i|b|u|em|strong|span)[ ]?/?>
    | (?:https?://|www\.)[^\s\0<>"]*[^\s\0<>".,!?;:)]
    | [A-Za-z](?:\.[A-Za-z])+\b\.?                          # e.g.  U.S.
    | (?:(?i:{"|".join(sorted(ABBREVIATIONS))}|etc)|[A-HJ-Z])\.(?!\.)   # Mr.  J.
    | {_AUXILIARY}(?=(?i:nt)\b) | (?i:can(?=not\b))         # the first half of dont, cannot
    | [A-Za-z]+(?={_NOT}) | {_NOT} | {_CLITIC}              # do n't, it 's
    | (?:{_PREFIX}-)?{_LETTER}+
      (?: (?<=\d)[.,:/](?=\d){_LETTER}+                     # 3.5  10/10
        | (?!{_CLITIC}){_APOSTROPHE}[^\W\d_]+               # o'clock
        | \.(?:com|org|net|edu|gov)\b
      )*
    | (?<![\w.])\.\d+
    | (?:[:;=]-?(?:\)+|\(+|[DP/])|<3)(?![\w/])              # :-)
    | [\U0001f1e6-\U0001f1ff]{{2}} | [{EMOJI}]{_TINT}(?:\u200d[{EMOJI}]{_TINT})*
    | \.+ | -+ | \*+ | _+ | .
    """,
    re.VERBOSE | re.DOTALL,
)


def cut(text: str) -> list[str]:
    """Pieces that add up to the text again. No piece runs on past a NUL, so that may separate texts.

    >>> cut("Don&#39;t go.<br />3.5/5")
    ['Do', 'n&#39;t', ' ', 'go', '.', '<br />', '3.5/5']
    """
    escapes = [(escape, unescaped(escape)) for escape in ESCAPE.finditer(text)]
    escapes = [(escape, character) for escape, character in escapes if len(character) == 1]
    if not escapes:
        return _PIECE.findall(text)

    # Cut the decoded text, then move each cut right by what the escapes before it had lost.
    parts, done = [], 0
    for escape, character in escapes:
        parts += [text[done : escape.start()], character]
        done = escape.end()
    cuts = np.array([0, *accumulate(map(len, _PIECE.findall("".join(parts) + text[done:])))])
    lost = np.array([0, *accumulate(len(escape[0]) - 1 for escape, _ in escapes)])
    decoded_ends = np.array([escape.end() for escape, _ in escapes]) - lost[1:]
    cuts += lost[np.searchsorted(decoded_ends, cuts, side="right")]
    return [text[start:end] for start, end in pairwise(cuts.tolist())]
