"""Scores by group: products, shops, months."""

from collections.abc import Sequence

import pandas as pd

from kit.corpus.batches import Batch
from kit.corpus.corpus import documents_of
from kit.reading.names import RATING_NAMES, find, key

# The day in a cell that may go on to give the time, and the orders in which people and programs write its parts.
_DAY = r"^\s*(\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|\w+\.? \d{1,2}, \d{4}|\d{1,2} \w+ \d{4}|(?:19|20)\d{6})(?:[ T].*)?$"
_ORDERS = ["%Y-%m-%d", "%Y%m%d", "%m %d, %Y", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y"]
_ORDERS += [f"{day}-{year}" for day in ("%d-%m", "%m-%d", "%d-%b") for year in ("%Y", "%y")]


def group_values(batches: Sequence[Batch], group: str | pd.Series) -> pd.Series:
    """Each document's group: a column's value, or a Series's, by id. Dates become months."""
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
    kind = pd.api.types.infer_dtype(values)
    if kind in ("datetime64", "datetime", "date"):
        return pd.to_datetime(values).dt.strftime("%Y-%m")
    if kind == "string":
        return _months(values.where(values.str.strip() != ""))
    if len(values) and values.dropna()[:1].map(pd.api.types.is_list_like).any():
        raise ValueError(f"the column {values.name!r} holds lists, and a document can be in only one group")
    return values


def _months(cells: pd.Series) -> pd.Series:
    """Months, if the cells are dates (a few such as "N/A" aside) that can be read only one way, unlike 01/02/2024."""
    if cells.dropna()[:200].str.match(_DAY).mean() < 0.8:
        return cells
    days = cells.str.extract(_DAY, expand=False).str.replace(r"[/.]", "-", regex=True)
    readings = (pd.to_datetime(days, format=order, errors="coerce") for order in _ORDERS)
    whole = [reading for reading in readings if reading.count() == days.count() > 0]
    return whole[0].dt.strftime("%Y-%m") if whole and all(reading.equals(whole[0]) for reading in whole) else cells


def by_group(documents: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """See ``Scores.by``. Documents with no group make a row of their own."""
    from scipy.special import stdtrit

    rows = pd.DataFrame({"sentiment": documents["sentiment"], "positive": documents["prediction"] == "positive"})
    grouped = rows.astype(float).where(documents["sentiment"].notna()).groupby(groups, dropna=False)
    n, counted, mean = grouped.size(), grouped["sentiment"].count(), grouped["sentiment"].mean()
    reach = stdtrit(counted - 1, 0.975) * grouped["sentiment"].sem()
    low, high = (mean - reach).clip(lower=-1), (mean + reach).clip(upper=1)
    columns = {"n": n, "coverage": counted / n, "mean": mean, "low": low, "high": high}
    return pd.DataFrame(columns | {"positive": grouped["positive"].mean()})
