"""From whatever the user has (a DataFrame, strings, files or a folder) to one table of documents."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import listed
from kit.corpus import columns as cols
from kit.corpus.columns import Columns, key
from kit.corpus.formats import Reading
from kit.corpus.labels import FIVE_STAR_CUT, Cut, check_cut, labels_from_ratings, normalise_labels, read_ratings
from kit.corpus.paths import is_path, read_files, read_path
from kit.corpus.records import from_records

MAX_DOCUMENT_CHARACTERS = 20_000_000


RENUMBERED = "Numbered the rows from 0 in their order, which is not that of their index."


@dataclass(frozen=True)
class Documents:
    """A source as a table, with a row for each input row, in order.

    ``table`` has id, text, label, rating if there is one, and then the source's other columns. ``breaks`` has, for a
    cell that held a list of sentences, the character offset at which each starts; it is None if no cell did.
    ``notes`` says what was decided for the user. ``chosen`` has, for "text", "label", "rating" and "id", the source's
    columns that were taken. ``source()`` builds the input's own table, with its names and its cells as they came.
    """

    table: pa.Table
    breaks: pa.Array | None
    notes: tuple[str, ...]
    chosen: dict[str, list[str]]
    source: Callable[[], pa.Table]


class Part(NamedTuple):
    """Some rows of a source that is too large to hold at once. ``numbered`` says not to look for an id column."""

    columns: Columns
    numbered: bool


def read_documents(
    source: object,
    *,
    text: str | int | Sequence[str] | None = None,
    label: str | int | None = None,
    rating: str | int | None = None,
    id: str | int | None = None,
    cut: Cut | None = None,
) -> Documents:
    """The documents in a file, folder, glob, DataFrame, Series, list of strings or single string.

    The options name columns; ``text`` may name several, to be joined. ``cut=(low, high)`` makes the labels from the
    ratings: up to low is negative and from high is positive.

    >>> documents = read_documents(pd.DataFrame({"Review": ["Superb.", "Dull."], "Stars": [5, 1]}))
    >>> documents.table.to_pydict()
    {'id': [0, 1], 'text': ['Superb.', 'Dull.'], 'label': ['positive', 'negative'], 'rating': [5.0, 1.0]}
    >>> documents.notes[0]
    "Took the text from 'Review'."
    """
    if cut is not None:
        check_cut(cut)
        if label is not None:
            raise ValueError(f"cut={cut!r} makes labels from the ratings, so it cannot go with label={label!r}")
    parts: list[object] = [] if text is None else list(text) if isinstance(text, list | tuple) else [text]
    reading = Reading(frozenset(key(name) for name in [*parts, label, rating, id] if name is not None))
    columns, notes = _load(source, reading), reading.notes

    text_names = [cols.find(columns, "text", part) for part in parts]
    options = {"label": label, "rating": rating, "id": id}
    named = {role: cols.find(columns, role, name) for role, name in options.items() if name is not None}
    if not text_names:
        free = {name: values for name, values in columns.items() if name not in named.values()} or columns
        text_names = [next(iter(free)) if len(free) == 1 else cols.find_text(free)]
        if len(columns) > 1:
            notes.append(f"Took the text from {text_names[0]!r}.")
    for file, present in reading.files.items():
        if present.isdisjoint(text_names):
            raise ValueError(f"{file} has no column {listed(text_names)}; it has {listed(sorted(present), last='and')}")
    texts, breaks = cols.join_text([columns[name] for name in text_names])
    _check_lengths(texts)

    given = {role: (name, columns[name]) for role, name in named.items()}
    rest = {name: values for name, values in columns.items() if name not in (*text_names, *named.values())}
    reading.chosen = {"text": text_names} | {role: [named[role]] if role in named else [] for role in options}
    ids = None if reading.numbered else _ids(given.get("id"), rest, reading)
    labels = normalise_labels(given["label"][1]) if "label" in given else None
    if labels is None and cut is None:
        labels = _find_labels(rest, reading)
    ratings, labels = _ratings(given.get("rating"), rest, labels, cut, reading)
    if ids is None and _is_shuffled(source):
        notes.append(RENUMBERED)
    table = {
        "id": pa.array(np.arange(len(texts), dtype=np.int64)) if ids is None else ids,
        "text": texts,
        "label": pa.nulls(len(texts), pa.string()) if labels is None else labels,
        **({} if ratings is None else {"rating": ratings}),
    }
    for name, values in rest.items():
        kept = cols.unused(name, ["rating", *table, *(other for other in rest if other != name)])
        if kept != name:
            notes.append(f"Kept the column {name!r} as {kept!r}.")
        table[kept] = cols.as_numbers(values) if name in reading.untyped else cols.as_arrow(values)
    return Documents(pa.table(table), breaks, tuple(dict.fromkeys(notes)), reading.chosen, partial(_table, columns))


def column_names(source: object) -> list[str]:
    """The source's columns, even if it is not clear which holds the text.

    >>> column_names([{"pros": "Light and cheap", "cons": "Far too loud"}])
    ['pros', 'cons']
    """
    return list(_load(source, Reading(frozenset())))


def _table(columns: Columns) -> pa.Table:
    return pa.table({name: cols.as_arrow(values) for name, values in columns.items()})


def _check_lengths(texts: pa.Array) -> None:
    # Bytes are counted at no cost, and a text has no more characters than bytes.
    if (pc.max(pc.binary_length(texts)).as_py() or 0) > MAX_DOCUMENT_CHARACTERS:
        row = pc.index(pc.greater(pc.utf8_length(texts), MAX_DOCUMENT_CHARACTERS), True).as_py() + 1
        if row:
            raise ValueError(f"Row {row:,} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; split its text")


def _is_shuffled(source: object) -> bool:
    """Whether a pandas source's index holds the numbers that its rows will get as ids, in another order."""
    if not isinstance(source, pd.DataFrame | pd.Series) or source.index.dtype.kind not in "iu":
        return False
    return not source.index.is_monotonic_increasing and source.index.sort_values().equals(pd.RangeIndex(len(source)))


def _called(columns: Columns, names: Iterable[str]) -> list[str]:
    """The columns that have one of the names, best name first."""
    return [column for name in names for column in columns if key(column) == name]


def _ids(named: tuple[str, Any] | None, rest: Columns, reading: Reading) -> pa.Array | None:
    """The ids in the named column, or in one called id, which is then taken out of ``rest``."""
    for name, values in [named] if named else [(name, rest[name]) for name in _called(rest, ["id"])]:
        ids = cols.as_numbers(values, decimals=False) if name in reading.untyped else cols.as_arrow(values)
        if not (problem := cols.id_problem(ids)):
            rest.pop(name, None)
            reading.chosen["id"] = [name]
            return ids
        if named:
            raise ValueError(f"id={name!r} {problem}; give each row its own id, or leave id= out to number the rows")
        reading.notes.append(f"Numbered the rows from 0, because the column {name!r} {problem}.")
    return None


def _find_labels(rest: Columns, reading: Reading) -> pa.Array | None:
    """The labels in a column called label, or in a likely one that holds polarity; it is taken out of ``rest``."""
    for name in _called(rest, cols.LABEL_NAMES):
        labels = normalise_labels(rest[name])
        if key(name) == "label" and labels.null_count == len(labels):
            del rest[name]  # It holds nothing, and must not stand in the way of the stars.
        elif key(name) == "label" or {"positive", "negative"} & set(labels.unique().to_pylist()):
            reading.notes.append(f"Took the labels from {name!r}.")
            reading.chosen["label"] = [name]
            del rest[name]
            return labels
    return None


def _ratings(
    named: tuple[str, Any] | None, rest: Columns, labels: pa.Array | None, cut: Cut | None, reading: Reading
) -> tuple[pa.Array | None, pa.Array | None]:
    """The ratings and the labels, which come from the ratings if there are none yet."""
    notes = reading.notes
    for name, values in [named] if named else [(name, rest[name]) for name in _called(rest, cols.RATING_NAMES)]:
        try:
            ratings, out_of_five = read_ratings(values)
        except ValueError as error:
            if named or cut:
                raise ValueError(f"rating={name!r} {error}") from None
            notes.append(f"Took no ratings from {name!r}: it {error}.")
            continue
        if not named:
            notes.append(f"Took the ratings from {name!r}.")
            reading.chosen["rating"] = [name]
            del rest[name]
        if labels is None and (cut or out_of_five):
            low, high = cut or FIVE_STAR_CUT
            labels = labels_from_ratings(ratings, (low, high))
            rule = f"up to {low:g} is negative, from {high:g} is positive, and between them there is no label"
            notes.append(f"Made labels from the ratings: {rule}.")
        elif labels is None:
            advice = "is not on a five-star scale; pass cut=(low, high): up to low is negative, from high is positive"
            if named:
                raise ValueError(f"rating={name!r} {advice}")
            notes.append(f"Made no labels: {name!r} {advice}.")
        return ratings, labels
    if cut:
        raise ValueError(f"cut={cut!r} needs ratings; pass rating= with {listed(rest) or 'a column of them'}")
    return None, labels


def _load(source: object, reading: Reading) -> Columns:
    """The source's columns, as they come."""
    if isinstance(source, Part):
        reading.numbered = source.numbered
        return source.columns
    if isinstance(source, os.PathLike) or (isinstance(source, str) and is_path(source)):
        return read_path(Path(source).expanduser(), reading)
    if isinstance(source, pd.DataFrame):
        # A named index is data, such as the id after set_index("id").
        index = [(name, pd.Series(source.index.get_level_values(name))) for name in source.index.names if name]
        return cols.name_columns([*source.items(), *index]) or {"text": []}
    if isinstance(source, pa.Table):
        return cols.name_columns(zip(source.column_names, source.columns, strict=True))
    if isinstance(source, (pd.Series, *cols.ARROW)):
        return {"text": source}
    # Iterating over a mapping, bytes or another library's table would give its keys, numbers or columns.
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes) or hasattr(source, "columns"):
        kind = type(source).__name__
        raise TypeError(f"Cannot read reviews from {kind}; pass a path, a pandas DataFrame or a list of strings")
    items: list[Any] = [source] if isinstance(source, str) else list(source)
    if items and all(isinstance(item, os.PathLike) for item in items):
        return read_files({str(item): Path(item) for item in items}, reading)
    return from_records(items) if items and all(isinstance(item, dict) for item in items) else {"text": items}
