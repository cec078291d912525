"""Scores by group: products, shops, months."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import to_numpy
from kit.checks import choose, whole_number
from kit.corpus.batches import Batch
from kit.corpus.columns import find
from kit.corpus.corpus import documents_of
from kit.orientation.usage import Usage

_DATE = r"\s*(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\w+ \d{1,2}, \d{4}|\d{1,2} \w+ \d{4})(?:[ T].*)?"
_ORDERS = ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y"]


def group_values(batches: Sequence[Batch], group: str | pd.Series) -> pd.Series:
    """Each document's group: a column's value, or a Series's, by id. Dates become months."""
    if isinstance(group, pd.Series):
        ids = documents_of(batches, ["id"])["id"]
        if not group.index.isin(ids).all():
            raise ValueError("a Series of groups must be indexed by the documents' ids")
        values = group.reindex(ids).reset_index(drop=True)
    else:
        name = find(dict.fromkeys(batches[0].columns), "group", group)
        values = documents_of(batches, [name])[name]
    kind = pd.api.types.infer_dtype(values)
    if kind in ("datetime64", "datetime", "date"):
        return pd.to_datetime(values).dt.strftime("%Y-%m")
    if kind == "string":
        values = values.where(values.str.strip() != "")
        return _months(values) if values.dropna().str.fullmatch(_DATE).all() else values
    return values


def _months(dates: pd.Series) -> pd.Series:
    """The months of dates written as text; the text itself if they could be read two ways, as 01/02/2024 can."""
    days = dates.str.extract(_DATE, expand=False).str.replace(r"[/.]", "-", regex=True)
    readings = (pd.to_datetime(days, format=order, errors="coerce") for order in _ORDERS)
    whole = [reading for reading in readings if reading.count() == days.count()]
    return whole[0].dt.strftime("%Y-%m") if whole and all(reading.equals(whole[0]) for reading in whole) else dates


def by_group(documents: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """See ``Scores.by``. Documents with no group make a row of their own."""
    from scipy.special import stdtrit

    has_evidence = documents["evidence"] > 0
    rows = pd.DataFrame({"score": documents["score"], "positive": documents["prediction"] == "positive"})
    grouped = rows.astype(float).where(has_evidence).groupby(groups, dropna=False)
    n, counted, mean = grouped.size(), grouped["score"].count(), grouped["score"].mean()
    reach = stdtrit(counted - 1, 0.975) * grouped["score"].sem()
    columns = {"n": n, "coverage": counted / n, "mean": mean, "low": mean - reach, "high": mean + reach}
    return pd.DataFrame(columns | {"positive": grouped["positive"].mean()})


def separating(usage: Usage, groups: pd.Series, first: Any, second: Any, k: int) -> pd.DataFrame:
    """See ``Scores.separating``. ``z`` is the log odds ratio over its standard error, with half added to each count."""
    whole_number("k", k)
    for name, value in (("first", first), ("second", second)):
        choose(name, value, groups.dropna().unique().tolist())
    if first == second:
        raise ValueError(f"first and second are both {first!r}; name two groups")
    members = np.stack([(groups == value).fillna(False).to_numpy(bool) for value in (first, second)])
    holding, model = np.stack([usage.documents(member) for member in members]), usage.model
    sizes = members.sum(axis=1, keepdims=True)
    cells = np.stack([holding, sizes - holding]) + 0.5
    odds = np.log(cells[0] / cells[1])
    table = pd.DataFrame(
        {
            "first": holding[0] / sizes[0],
            "second": holding[1] / sizes[1],
            "z": (odds[0] - odds[1]) / np.sqrt((1 / cells).sum(axis=(0, 1))),
            "weight": to_numpy(model.table["weight"]),
        },
        index=pd.Index(model.table["phrase"].to_pandas(), name="phrase"),
    )
    table = table.sort_values(["z", "phrase"], ascending=[False, True])
    ends = [table.query("z > 0 and first > second").head(k), table.query("z < 0 and first < second").tail(k)]
    return pd.concat(ends).rename(columns={"first": f"share in {first}", "second": f"share in {second}"})
