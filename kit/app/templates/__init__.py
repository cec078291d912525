"""The pages' words and looks. Whatever is put into a template is escaped, unless it is marked as HTML already."""

from importlib.resources import files
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from kit.findings.groups import ENOUGH
from kit.notes import counted
from kit.views import text
from kit.views.colours import NEGATIVE, NEUTRAL, POSITIVE

STYLE = f".kit {{ --positive: {POSITIVE}; --neutral: {NEUTRAL}; --negative: {NEGATIVE}; }}\n"
STYLE += files(__name__).joinpath("style.css").read_text(encoding="utf-8")


def percent(share: float) -> str:
    """A share, with a decimal only where it is small.

    >>> percent(0.254), percent(0.0254), percent(0)
    ('25%', '2.5%', '0%')
    """
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def name(value: object, longest: int = 120) -> str:
    """A group or an id. A long one keeps both of its ends, since like names mostly differ at one of them."""
    whole = f"{value:.12g}" if isinstance(value, float) else str(value)
    return whole if len(whole) <= longest else f"{whole[: longest // 2]} … {whole[-longest // 2 :]}"


_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
)
_PAGES.filters |= {"percent": percent, "name": name, "counted": counted, "number": "{:,.0f}".format}
_PAGES.filters["table"] = lambda rows: Markup(text.table(rows))
_PAGES.tests["missing"] = pd.isna
_PAGES.globals["ENOUGH"] = ENOUGH


def drawn(section: str, **values: Any) -> Markup:
    """One of the macros in sections.html."""
    return Markup(getattr(_PAGES.get_template("sections.html").module, section)(**values))


def page(**values: Any) -> str:
    """The whole report."""
    return _PAGES.get_template("report.html").render(style=Markup(STYLE), **values)
