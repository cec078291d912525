"""Documents a part at a time. The first part decides what the columns mean, and the others are held to that."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from kit.checks import listed, several
from kit.corpus.columns import as_strings, key
from kit.corpus.formats import Reading
from kit.corpus.labels import normalise_labels
from kit.corpus.parts import parts_of
from kit.corpus.sources import Documents, Part, read_documents


def stream_documents(source: Any, **options: Any) -> Iterator[Documents]:
    """``read_documents`` in bounded memory. There is always a part, and all have the same columns."""
    named = (name for role in ("text", "label", "rating", "id") for name in several(options.get(role)))
    reading = Reading(frozenset(key(name) for name in named if name is not None))
    parts = parts_of(source, reading)
    if parts is None:
        yield read_documents(source, **options)
        return

    first, schema, done, labels = None, None, 0, _Labels()
    for columns in parts:
        documents = read_documents(Part(columns, first is not None and not first.chosen["id"]), **options)
        if first is None or schema is None:
            first = documents
            schema = pa.schema(
                field.with_type(pa.string()) if field.type == pa.null() else field for field in first.table.schema
            )
            options = options | {
                role: names if role == "text" else names[0]
                for role, names in first.chosen.items()
                if names and role != "rating"
            }
        table = documents.table
        if not first.chosen["id"]:
            table = table.set_column(0, "id", pa.array(np.arange(done, done + len(table))))
        labels.check(documents, columns)
        notes = (*reading.notes, *documents.notes)[:50]
        yield replace(documents, table=_fitted(table, schema, done), notes=notes)
        done += len(table)
    if first is None:
        yield read_documents([])


class _Labels:
    """Labels that were made a part at a time must be those that the whole source would have given."""

    def __init__(self) -> None:
        self._meanings: dict[str, str | None] = {}
        self._rated: set[bool] = set()

    def check(self, documents: Documents, columns: dict[str, Any]) -> None:
        for name in documents.chosen["label"]:
            pairs = pa.table({"given": as_strings(columns[name]), "label": documents.table["label"]}).drop_null()
            distinct = pairs.group_by(["given", "label"]).aggregate([]).to_pydict()
            self._meanings |= {
                given: self._meanings.get(given, label) for given, label in zip(*distinct.values(), strict=True)
            }
            if normalise_labels(list(self._meanings)).to_pylist() != list(self._meanings.values()):
                raise ValueError(
                    f"the labels in {name!r} looked like polarities at first, but are not; spell them as words"
                )
        if documents.chosen["rating"] and not documents.chosen["label"]:
            self._rated.add(any(note.startswith("Made no labels") for note in documents.notes))
            if len(self._rated) > 1:
                raise ValueError(
                    "only some of the ratings look like a five-star scale; say where to divide them with cut="
                )


def _fitted(table: pa.Table, schema: pa.Schema, done: int) -> pa.Table:
    """The table with the first part's columns and types, or an error if that would lose anything."""
    if extra := [name for name in table.column_names if name not in schema.names]:
        raise ValueError(f"the rows from {done + 1:,} on have {listed(extra, last='and')}, which the first rows lack")
    columns = []
    for field in schema:
        try:
            columns.append(
                table[field.name].cast(field.type)
                if field.name in table.column_names
                else pa.nulls(len(table), field.type)
            )
        except pa.ArrowException:
            raise ValueError(
                f"{field.name!r} begins as {field.type}, but holds something else after row {done:,}"
            ) from None
    return pa.Table.from_arrays(columns, schema=schema)
