"""Scores by group: products, shops, periods, bands of age."""

import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pandas as pd

from kit.arrays import Flags
from kit.checks import choose
from kit.corpus.batches import Batch
from kit.corpus.corpus import documents_of
from kit.findings.dates import dates_of
from kit.notes import InputError, Option, Topic
from kit.reading.names import RATING_NAMES, find, key

PERIODS = {"week": "%G-W%V", "month": "%Y-%m", "quarter": None, "year": "%Y"}
MOST_PERIODS, ENOUGH = 60, 20
"""A sensible period makes no more than so many, and if there are over twelve, the usual one has enough reviews."""
MOST_NUMBERS, BANDS = 12, 8
"""A column with more distinct numbers than the first is cut into about as many bands as the second."""
NAMES_THINGS = re.compile(r"(?i:(?<![a-z])(id|no|code|zip|sku|year|store|shop|branch|product|version)$)|[a-z]I[Dd]$")


def column_values(batches: Sequence[Batch], group: str | pd.Series) -> pd.Series:
    """Each document's value of a column, or of a Series by id."""
    if isinstance(group, pd.Series):
        ids = documents_of(batches, ["id"])["id"]
        if not group.index.isin(ids).all():
            raise ValueError("a Series of groups must be indexed by the documents' ids")
        values = group.reindex(ids).reset_index(drop=True)
    else:
        columns = batches[0].columns
        if key(group) in RATING_NAMES and key(group) not in map(key, columns) and "rating" in columns:
            group = "rating"  # Reading gave that column this name.
        name = find(columns, "group", group)
        values = documents_of(batches, [name])[name]
    if len(values) and values.dropna()[:1].map(pd.api.types.is_list_like).any():
        raise ValueError(f"the column {values.name!r} holds lists, and a document can be in only one group")
    if pd.api.types.infer_dtype(values) != "string":
        return values
    return values.where(values.notna() & (values.str.strip() != ""))  # None and NaN would be two groups.


def members_of(values: pd.Series, value: object) -> Flags:
    """Which of the values are this one. A missing value matches any other, and only a time matches a time."""
    if pd.isna(value) is True:
        return values.isna().to_numpy()
    if values.dtype.kind == "M" and not isinstance(value, datetime | np.datetime64):
        return np.zeros(len(values), bool)  # pandas 2 would take the month "2024-01" for its first midnight.
    return values.isin([value]).to_numpy()


def grouped(values: pd.Series, period: str | None = None, dayfirst: bool | None = None) -> pd.Series:
    """The values as groups: dates become periods, and many numbers become bands."""
    if period is not None:
        choose("period", period, PERIODS)
    if (dates := dates_of(values, dayfirst)) is not None:
        return _periods(dates, period or _sensible(dates)).rename(values.name)
    if period is not None:
        raise InputError(Topic.COLUMNS, Option("period", period), f" needs dates, and {values.name!r} holds none")
    is_amount = values.dtype.kind in "iuf" and not NAMES_THINGS.search(str(values.name))
    return _banded(values) if is_amount and values.nunique() > MOST_NUMBERS else values


def period_of(group: object) -> str | None:
    """The period that a group such as "2024-Q1" is one of."""
    shapes = zip(PERIODS, (r"-W\d\d", r"-(0\d|1[0-2])", r"-Q\d", ""), strict=True)
    return next(
        (name for name, shape in shapes if isinstance(group, str) and re.fullmatch(rf"\d{{4}}{shape}", group)), None
    )


def is_over_time(groups: pd.Series | pd.Index) -> bool:
    """Whether these groups are periods."""
    names = groups.dropna().unique()
    return len(names) > 0 and all(map(period_of, names))


def periods_between(first: str, last: str) -> list[str]:
    """Every period from one to the other, whether or not a review falls in it.

    >>> periods_between("2023-Q4", "2024-Q2")
    ['2023-Q4', '2024-Q1', '2024-Q2']
    """
    days = pd.Series(pd.date_range(f"{int(first[:4]) - 1}-12-25", f"{int(last[:4]) + 1}-01-07"))
    return [name for name in _periods(days, str(period_of(first))).unique() if first <= name <= last]


def _periods(dates: pd.Series, period: str) -> pd.Series:
    number, days = pd.factorize(dates.dt.normalize())
    names = days.to_period("Q").strftime("%Y-Q%q") if period == "quarter" else days.strftime(PERIODS[period])
    return pd.Series(pd.array(names, str).take(number, allow_fill=True), dates.index)


def _sensible(dates: pd.Series) -> str:
    """Weeks for a busy few months; otherwise the shortest period that makes neither too many nor too thin."""
    for period in PERIODS:
        sizes = _periods(dates, period).value_counts()
        if period == "week":
            if 1 < len(sizes) <= 16 and sizes.median() >= ENOUGH and dates.max() - dates.min() < pd.Timedelta(days=120):
                break
        elif len(sizes) <= 12 or (len(sizes) <= MOST_PERIODS and sizes.median() >= ENOUGH):
            break
    return period


def _banded(numbers: pd.Series) -> pd.Series:
    """Bands of one round width. The first and the last are open, so that a few odd values make none of their own."""
    numbers = numbers.astype(float).where(np.isfinite(numbers.astype(float)))
    low, high = numbers.quantile([0.02, 0.98])
    rough = ((high - low) or (numbers.max() - numbers.min())) / BANDS
    step = next(size for one in (1, 2, 5, 10) if (size := one * 10 ** np.floor(np.log10(rough))) >= rough)
    whole = (numbers.dropna() % 1 == 0).all()
    step = max(step, 1) if whole else step
    edges = step * np.arange(low // step + 1, max(high // step, low // step + 1) + 1)

    def name(start: float) -> str:
        if whole:
            return f"{start:.12g}" + f" to {start + step - 1:.12g}" * bool(step > 1)
        return f"{start:.12g} to under {start + step:.12g}"

    names = [f"under {edges[0]:.12g}", *map(name, edges[:-1]), f"{edges[-1]:.12g} or more"]
    return pd.cut(
        numbers, [-np.inf, *edges.round(10), np.inf], right=False, labels=names
    ).cat.remove_unused_categories()


def by_group(documents: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """See ``Scores.by``. Documents with no group make a row of their own."""
    from scipy.special import stdtrit

    rows = pd.DataFrame({"sentiment": documents["sentiment"], "positive": documents["prediction"] == "positive"})
    each = rows.astype(float).where(documents["sentiment"].notna()).groupby(groups, dropna=False, observed=True)
    n, counted, mean = each.size(), each["sentiment"].count(), each["sentiment"].mean()
    reach = stdtrit(counted - 1, 0.975) * each["sentiment"].sem()
    low, high = (mean - reach).clip(lower=-1), (mean + reach).clip(upper=1)
    columns = {"n": n, "coverage": counted / n, "mean": mean, "low": low, "high": high}
    return pd.DataFrame(columns | {"positive": each["positive"].mean()})
