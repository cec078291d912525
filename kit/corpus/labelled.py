"""Matching a user's labels, or another tool's results, to a corpus's documents."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Floats
from kit.checks import listed
from kit.corpus.batches import Batch
from kit.corpus.corpus import Corpus, documents_of
from kit.measures import SIGNS
from kit.notes import InputError, Option, Topic
from kit.reading.documents import RENUMBERED, Source
from kit.reading.labels import normalise_labels
from kit.reading.names import LABEL_NAMES, RATING_NAMES, key

_EITHER_WAY = "could be in order or by id; pass a list, or a Series whose index is named 'id'"


class Labels(NamedTuple):
    """A label or none for each document."""

    by_id: pd.Series
    chosen: bool
    """Whether the user chose which documents to label, as with a sample. Stars leave out just the middling ones."""

    @property
    def signs(self) -> Floats:
        """See ``kit.measures``. Any other label, such as "mixed", is NaN."""
        return signs_of(self.by_id)


def labels_of(corpus: Any, batches: Sequence[Batch], labels: Any = None) -> Labels:
    """The corpus's own labels, or ``labels``: a column's name, a filled-in sample, values by id, or a list in order."""
    documents = documents_of(batches, ["id", "label"])
    ids, chosen = pd.Index(documents["id"]), labels is not None
    if labels is None:
        given = documents["label"]
    elif isinstance(labels, str) and not Path(labels).is_file():
        given, chosen = _column(batches, labels, documents["label"])
    else:
        is_sheet = isinstance(labels, str | PathLike | pd.DataFrame)
        given = by_id(_filled_in(labels, ids) if is_sheet else in_order(labels, corpus), ids, "labels")
    spelled = _spelled(given).set_axis(ids)
    if labels is not None and (odd := set(spelled.dropna()) - {*SIGNS, "mixed"}):
        choices = "write positive, negative, neutral, mixed or nothing"
        raise ValueError(f"the labels hold {listed(sorted(odd), last='and', most=5)}; {choices}")
    if not spelled.isin(["positive", "negative"]).any():
        advice = "pass labels=, or use kit.read(..., label=...) or rating=" if labels is None else "fill in the labels"
        raise ValueError(f"no document is labelled positive or negative; {advice}")
    return Labels(spelled, chosen)


def has_labels(batches: Sequence[Batch]) -> bool:
    """Whether any document's own label, or the one made from its stars, is positive or negative."""
    return bool(documents_of(batches, ["label"])["label"].isin(["positive", "negative"]).any())


def signs_of(labels: pd.Series) -> Floats:
    """Labels in any of their spellings as 1, -1, 0 for neutral, or NaN."""
    return _spelled(labels).map(SIGNS).to_numpy(float)


def _spelled(labels: pd.Series) -> pd.Series:
    return normalise_labels(labels).to_pandas().str.lower().replace({"neu": "neutral"})


def _column(batches: Sequence[Batch], name: str, own: pd.Series) -> tuple[pd.Series, bool]:
    """A column of labels, or the labels that a column of ratings makes; and which of the two it was."""
    columns = [column for column in batches[0].columns if column not in ("id", "text")]
    # Reading has renamed "Stars" to rating, and "Sentiment" to label.
    known = dict.fromkeys(RATING_NAMES, "rating") | dict.fromkeys(LABEL_NAMES, "label")
    column = (known | {key(column): column for column in columns}).get(key(name))
    if column not in columns:
        choices = f" is neither a file nor a column; the columns are {listed(columns, last='and')}"
        raise InputError(Topic.LABELS, Option("labels", name), choices)
    cells = documents_of(batches, [column])[column]
    if column in ("label", "rating") and made_from_stars(batches):  # As the user's own cut made them.
        return own, False
    if not _spelled(cells).dropna().str.match(r"-?\d").all():
        return cells, True
    stars = Source(pa.table({"text": [""] * len(cells), name: cells}), text="text", rating=name)
    made = stars.whole().table["label"].to_pandas()
    if made.isna().all():
        reading = Option("rating", name), " and ", Option("cut")
        raise InputError(Topic.LABELS, f"{name!r} is not surely out of five; read the reviews with ", *reading)
    return made, False


def made_from_stars(batches: Sequence[Batch]) -> bool:
    """Whether the corpus has both labels and ratings, and each rating always has the same label."""
    if "rating" not in batches[0].columns:
        return False
    pairs = documents_of(batches, ["label", "rating"]).drop_duplicates()
    return bool(pairs["label"].notna().any() and pairs["rating"].is_unique)


def _filled_in(source: Any, ids: pd.Index) -> pd.Series:
    """The labels of a filled-in sample, by id."""
    sheet = Source(Path(source) if isinstance(source, str) else source, text="id", id="id", label="label").whole()
    labels = sheet.table["label"].to_pandas()
    # A spreadsheet may have turned the id 007 into 7, and an export may have put an apostrophe before -7.
    spelled = pd.Index(list(map(str, ids)))
    known = dict(zip(spelled.str.lstrip("0"), ids, strict=True)) | dict(zip(spelled, ids, strict=True))
    given = [str(id).removeprefix("'") for id in sheet.table["id"].to_pylist()]
    return labels.set_axis(pd.Index([known.get(id, id) for id in given], name="id"))


def in_order(values: Any, source: Any) -> Any:
    """A Series made from the source's own rows belongs to them in order, whatever their index is."""
    if not isinstance(values, pd.Series):
        return values
    if values.index.name is None and isinstance(source, Corpus) and RENUMBERED in source.notes:
        raise ValueError(f"the corpus was read from shuffled rows, so a Series {_EITHER_WAY}")
    same_rows = isinstance(source, pd.DataFrame | pd.Series) and values.index.equals(source.index)
    return values.tolist() if same_rows else values


def by_id(values: Any, ids: pd.Index, name: str) -> pd.Series:
    """The values in the order of ``ids``, missing where none is given."""
    keyed = isinstance(values, pd.Series | Mapping)
    series = pd.Series(values if keyed else list(values))
    if keyed and series.index.is_unique and series.index.isin(ids).all():
        unnamed = (
            isinstance(values, pd.Series) and isinstance(series.index, pd.RangeIndex) and series.index.name is None
        )
        if unnamed and len(series) == len(ids) and not series.index.equals(ids):
            raise ValueError(f"{name!r} {_EITHER_WAY}")
        return series.reindex(ids)
    if series.index.equals(pd.RangeIndex(len(ids))):
        return series
    if not keyed:
        problem = f"{len(series):,} values"
    elif len(strays := series.index[~series.index.isin(ids)]):
        problem = f"the ids {listed(strays, last='and', most=3)}, which the corpus lacks"
    else:
        problem = f"the ids {listed(np.unique(series.index[series.index.duplicated()]), last='and', most=3)} twice"
    raise ValueError(f"{name!r} has {problem}; give a Series indexed by id, or {len(ids):,} values in order")
