"""The one reading path: any source, of any size, becomes batches of documents under one schema."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import several
from kit.notes import InputError, Note, Option, Topic
from kit.reading.cells import TEXT
from kit.reading.columns import texts_of
from kit.reading.labels import Cut, check_cut
from kit.reading.names import key, unused
from kit.reading.roles import Roles
from kit.reading.sources import parts_of
from kit.reading.table import Part, Request, Table, column_of, in_parts, joined

MAX_DOCUMENT_CHARACTERS = 20_000_000
MOST_NOTES = 50
RENUMBERED = Note(Topic.COLUMNS, "Numbered the rows from 0 in their order, which is not that of their index.")


@dataclass(frozen=True)
class Documents:
    """Some rows of a source, in order.

    ``table`` has id, text, label, rating if there is one, and then the source's other columns. ``breaks`` has, for a
    cell that held a list of sentences, the character offset at which each starts; it is None if no cell did.
    ``as_given()`` builds the same rows with the source's own names, and its cells as they came.
    """

    table: pa.Table
    breaks: pa.Array | None
    as_given: Callable[[], pa.Table]


class Source:
    """A file, folder, glob, DataFrame, Series, iterable or string, read to its end. The options are ``kit.read``'s.

    ``notes`` says what was decided for the user, and ``chosen`` which ``names`` became the text, label, rating and id.

    >>> source = Source(pd.DataFrame({"Review": ["Superb.", "Dull."], "Stars": [5, 1]}))
    >>> source.whole().table.to_pydict()
    {'id': [0, 1], 'text': ['Superb.', 'Dull.'], 'label': ['positive', 'negative'], 'rating': [5.0, 1.0]}
    """

    def __init__(
        self,
        source: object,
        *,
        text: str | int | Sequence[str] | None = None,
        label: str | int | None = None,
        rating: str | int | None = None,
        id: str | int | None = None,
        cut: Cut | None = None,
        encoding: str | None = None,
        header: Any = None,
    ) -> None:
        if cut is not None:
            check_cut(cut)
            if label is not None and label is not False:
                reason = " makes labels from the ratings, so it cannot go with "
                raise InputError(Topic.LABELS, Option("cut", cut), reason, Option("label", label))
        texts, named = () if text is None else several(text), {"label": label, "rating": rating, "id": id}
        request = Request(
            frozenset(key(name) for name in [*texts, *named.values()] if name is not None), encoding, header
        )
        self._table = Table(parts_of(source, request))
        self._roles = Roles(self._table, request, texts, named, cut)
        self.names, self.chosen = list(self._table.columns), self._roles.chosen

        self._kept: dict[str, str] = {}
        for name in self._roles.rest:
            others = (other for other in self._roles.rest if other != name)
            self._kept[name] = unused(name, ["id", "text", "label", "rating", *self._kept.values(), *others])
            if self._kept[name] != name:
                request.note(Topic.COLUMNS, f"Kept the column {name!r} as {self._kept[name]!r}.")
        notes = list(dict.fromkeys(request.notes + [RENUMBERED] * (not self.chosen["id"] and _is_shuffled(source))))
        self.notes = tuple(notes[-MOST_NOTES:])  # Those on each of very many files come first.

    def __len__(self) -> int:
        return self._table.size

    def batches(self) -> Iterator[Documents]:
        """The documents, as many at a time as fit comfortably in memory. There is always one batch."""
        done = 0
        for parts in in_parts(self._table.parts(), lambda part: part.weight):
            documents = self._documents(parts, done)
            done += len(documents.table)
            yield documents

    def whole(self) -> Documents:
        """All of the documents as one batch."""
        return self._documents(list(self._table.parts()), 0)

    def _documents(self, parts: list[Part], first: int) -> Documents:
        roles, columns = self._roles, self._table.columns
        texts, breaks = texts_of(parts, self.chosen["text"])
        _check_lengths(texts, first)
        rows = slice(first, first + len(texts))
        table = {"id": pa.array(np.arange(rows.start, rows.stop, dtype=np.int64)), "text": texts}
        for name in self.chosen["id"]:
            kind = columns[name].type(parsed=True)  # As a number, the id 1.10 would be 1.1.
            table["id"] = column_of(parts, name, columns[name].type(parsed=not pa.types.is_floating(kind)))
        table["label"] = pa.nulls(len(texts), pa.string()) if roles.labels is None else roles.labels[rows]
        if roles.ratings is not None:
            table["rating"] = roles.ratings[rows]
        table |= {kept: column_of(parts, name, columns[name].type(parsed=True)) for name, kept in self._kept.items()}
        return Documents(self._with_files(table, parts), breaks, partial(self._as_given, parts))

    def _as_given(self, parts: list[Part]) -> pa.Table:
        types = {name: column.type(parsed=False) for name, column in self._table.columns.items()}
        return self._with_files({name: column_of(parts, name, kind) for name, kind in types.items()}, parts)

    def _with_files(self, table: dict[str, pa.Array], parts: list[Part]) -> pa.Table:
        if any(self._table.files):
            table[unused("file", table)] = joined([pa.repeat(pa.scalar(part.file, TEXT), part.size) for part in parts])
        return pa.table(table)


def _check_lengths(texts: pa.Array, first: int) -> None:
    # Bytes are counted at no cost, and a text has no more characters than bytes.
    if (pc.max(pc.binary_length(texts)).as_py() or 0) > MAX_DOCUMENT_CHARACTERS:
        row = pc.index(pc.greater(pc.utf8_length(texts), MAX_DOCUMENT_CHARACTERS), True).as_py()
        if row >= 0:
            limit = f"the limit of {MAX_DOCUMENT_CHARACTERS:,} characters"
            raise InputError(Topic.ROWS, f"Row {first + row + 1:,} is over {limit}; split its text")


def _is_shuffled(source: object) -> bool:
    """Whether a pandas source's index holds the numbers that its rows will get as ids, in another order."""
    if not isinstance(source, pd.DataFrame | pd.Series) or source.index.dtype.kind not in "iu":
        return False
    return not source.index.is_monotonic_increasing and source.index.sort_values().equals(pd.RangeIndex(len(source)))
