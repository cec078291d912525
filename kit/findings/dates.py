"""Dates as exports write them. dateutil reads each one; this decides whether a column is dates, and which way round."""

import re
from collections.abc import Iterable
from datetime import datetime

import numpy as np
import pandas as pd
from dateutil import parser

from kit.notes import InputError, Option, Topic

MOSTLY = 0.8
"""The share of a column's cells that must be dates. The others are then in no period."""
_TIME = r"(?i)[ T,]*(?:at )?\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:Z\b|[-+]\d\d:?\d\d\b)?"
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d{1,2})(?:[/.-]| )(\d{1,2})(?:[/.-]|, )(\d{4}|\d\d)(?![\d./-]\d)")
_MONTHS = "|".join(name for names in parser.parserinfo.MONTHS for name in names)
# dateutil would also make a date of numbers that are far apart, as in "2009 Mazda 3".
_HAS_DATE = re.compile(rf"(?i)(?<![a-z])({_MONTHS})(?![a-z])|\d{{4}}[-/.]\d|\d[-/.]\d{{4}}|{_YEAR_LAST.pattern}")
_NAMED_AS_TIME = re.compile(r"(?i)date|time|stamp|creat|post|publish|unix|epoch|day|when|_at$|^at$|^ts$")
_LONGEST = 80  # Characters. A longer cell is prose that mentions a date.
_PLACEHOLDERS = pd.to_datetime(["1899-12-30", "1900-01-01", "1969-12-31", "1970-01-01"])
"""What spreadsheets and Unix make of a missing date."""


class AmbiguousDates(InputError):
    """A column is dates, but does not show whether the day or the month comes first."""


def dates_of(cells: pd.Series, dayfirst: bool | None) -> pd.Series | None:
    """The cells as times, or None if they are not mostly dates."""
    found = _times(cells, dayfirst)
    return None if found is None else found.mask(found.dt.normalize().isin(_PLACEHOLDERS))


def _times(cells: pd.Series, dayfirst: bool | None) -> pd.Series | None:
    kind = pd.api.types.infer_dtype(cells)
    if kind in ("datetime64", "datetime", "date"):
        return _real(pd.to_datetime(cells, errors="coerce").dt.tz_localize(None))
    if kind not in ("string", "integer", "floating") or not cells.count():
        return None
    numbers = pd.to_numeric(cells.head(1000), errors="coerce") if kind == "string" else cells
    if numbers.count() >= MOSTLY * cells.head(len(numbers)).count() > 0:
        found = _of_numbers(pd.to_numeric(cells, errors="coerce").astype(float))
    else:
        found = _of_text(cells, dayfirst)
    return found if found is not None and found.count() >= MOSTLY * cells.count() else None


def _real(times: pd.Series) -> pd.Series:
    """Without stand-ins for no date, such as 9999-12-31. The years that stay are those that any pandas can hold."""
    return times.where(times.dt.year.between(1678, 2261))


def _of_numbers(numbers: pd.Series) -> pd.Series | None:
    """20240131; or Unix times, which only their column's name tells from ids."""
    middle = numbers.median()
    if 19_000_101 <= middle <= 21_001_231:
        return _real(pd.to_datetime(numbers.map("{:.0f}".format), format="%Y%m%d", errors="coerce"))
    if middle < 1e8 or not _NAMED_AS_TIME.search(str(numbers.name)):
        return None
    seconds = numbers / 1000 ** np.floor(np.log10(middle / 1e7) / 3)  # From milliseconds, or finer.
    return pd.to_datetime(seconds.where(seconds.between(1e8, 5e9)), unit="s")


def _of_text(cells: pd.Series, dayfirst: bool | None) -> pd.Series | None:
    trial = cells.dropna()[:: cells.count() // 100 + 1]
    if pd.Series(_parsed(trial.str.replace(_TIME, " ", regex=True), False)).notna().mean() < MOSTLY - 0.2:
        return None
    number, days = pd.factorize(cells.str.replace(_TIME, " ", regex=True))  # Without times, few are distinct.
    parts = pd.Series(days).str.extract(_YEAR_LAST).dropna().astype(int)
    if dayfirst is None:
        firsts, seconds = ((parts[at].between(13, 31) & (parts[1 - at] <= 12)).sum() for at in (0, 1))
        if (parts[0] != parts[1]).any() and max(firsts, seconds) <= 9 * min(firsts, seconds):
            example = days[(parts[0] != parts[1]).idxmax()].strip()
            doubt = f"the dates in {cells.name!r}, such as {example!r}, could have the day or the month first; set "
            raise AmbiguousDates(Topic.COLUMNS, doubt, Option("dayfirst", True), " or ", Option("dayfirst", False))
        dayfirst = bool(firsts > seconds)
    found = pd.to_datetime(pd.Series([*_parsed(days, dayfirst), None], dtype=object))
    return found.take(number).set_axis(cells.index).rename(cells.name)


def _parsed(days: Iterable[str], dayfirst: bool) -> list[datetime | None]:
    """A cell is a date only if it gives its own year and month, whatever dateutil is told to assume."""

    def parsed(day: str) -> datetime | None:
        options = {"fuzzy": True, "ignoretz": True, "dayfirst": dayfirst and bool(_YEAR_LAST.search(day))}
        try:
            one, other = (parser.parse(day, default=datetime(2000 + n, 1 + n, 1), **options) for n in (0, 4))
        except (ValueError, OverflowError):
            return None
        return one if one == other and 1900 <= one.year <= 2100 else None

    return [parsed(day) if len(day) <= _LONGEST and _HAS_DATE.search(day) else None for day in days]
