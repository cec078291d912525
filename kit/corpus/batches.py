"""A batch is a few megabytes of documents that can give their tokens: the unit of all work on text."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, bounds, distinct, run_starts, to_numpy
from kit.notes import Note, Topic
from kit.reading.documents import Documents
from kit.text.taggers import annotate
from kit.text.tokenise import tokenise
from kit.text.tokens import Tokens

BATCH_BYTES = 8_000_000
"""Large enough that work done once for each type is a small share, small enough for several to fit in memory."""

REMEMBERED_BYTES = 200_000_000
"""Up to this much text, batches keep their tokens and texts in memory between calls. Past it, they read them again."""


class Batch(ABC):
    """Raw text (``RawBatch``) and stored shards look alike from here on."""

    tagger: str | None = None

    def __init__(self, size: int, text_bytes: int, *, remember: bool) -> None:
        self.size, self.text_bytes = size, text_bytes
        self._remember = remember
        self._tokens: Tokens | None = None
        self._columns: dict[str, pa.ChunkedArray] = {}

    def __getstate__(self) -> dict[str, object]:
        """What is sent to another process: no cached arrays, and no claim on a temporary folder."""
        return self.__dict__ | {"_tokens": None, "_columns": {}, "_owner": None}

    @abstractmethod
    def documents(self, columns: list[str] | None = None) -> pa.Table:
        """The rows of the documents table."""

    @abstractmethod
    def _read_tokens(self) -> Tokens: ...

    def tokens(self, tagger: str | None = None) -> Tokens:
        """The tokens, tagged by ``tagger`` if one is named."""
        tokens = self._tokens or self._read_tokens()
        if self._remember:
            self._tokens = tokens
        return tokens if tagger in (None, self.tagger) else tokens.derived(annotate, tagger)

    @cached_property
    def columns(self) -> list[str]:
        """The names of the documents table's columns."""
        return self.documents().column_names

    def held(self) -> Batch:
        """This batch, reading its tokens only once for as long as the result is kept."""
        if self._remember:
            return self
        held = object.__new__(type(self))
        vars(held).update(vars(self), _remember=True, _columns={})
        return held

    def sentences(self, wanted: Ints | slice = slice(None)) -> dict[str, Any]:
        """The columns id, sentence, start, end and text, for all of the batch's sentences or the wanted ones."""
        spans = {name: column[wanted] for name, column in self.tokens().derived(Tokens.sentence_spans).items()}
        documents, document = self.documents(["id", "text"]), spans.pop("document")
        needed, document_of = distinct(document)
        texts = documents["text"].take(needed).to_pylist()
        cuts = zip(document_of.tolist(), spans["start"].tolist(), spans["end"].tolist(), strict=True)
        text = pa.array([texts[number][start:end] for number, start, end in cuts], pa.large_string())
        return {"id": documents["id"].take(document), **spans, "text": text}


class RawBatch(Batch):
    """Documents that have not been stored."""

    def __init__(self, table: pa.Table, breaks: pa.Array | None, *, remember: bool) -> None:
        super().__init__(len(table), pc.sum(pc.binary_length(table["text"])).as_py() or 0, remember=remember)
        self._table, self._breaks = table, breaks

    def documents(self, columns: list[str] | None = None) -> pa.Table:
        return self._table if columns is None else self._table.select(columns)

    def __getstate__(self) -> dict[str, object]:
        rows = np.arange(self.size)  # A slice would take the whole table that it was cut from along with it.
        return super().__getstate__() | {
            "_table": self._table.take(rows),
            "_breaks": self._breaks and self._breaks.take(rows),
        }

    def content(self) -> bytes:
        """All that it holds, by which a build that was stopped knows the shards that it has already."""
        table, sink = self._table.combine_chunks(), pa.BufferOutputStream()
        table = table if self._breaks is None else table.append_column("", self._breaks)
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table.take(np.arange(self.size)))
        return sink.getvalue().to_pybytes()

    def _read_tokens(self) -> Tokens:
        return tokenise(self._table["text"].combine_chunks(), self._breaks)


def split(documents: Documents, *, remember: bool = True) -> list[RawBatch]:
    """The documents in batches of about equal size, in order. There is always at least one."""
    table, breaks = documents.table, documents.breaks
    offsets = bounds(to_numpy(pc.binary_length(table["text"])) + 1)
    remember = remember and bool(offsets[-1] <= REMEMBERED_BYTES)
    count = int(offsets[-1]) // BATCH_BYTES + 1
    count += count % 2 if count > 1 else 0  # Cores come in pairs, and an odd batch would leave one idle at the end.
    firsts = np.flatnonzero(run_starts(offsets[:-1] * count // max(offsets[-1], 1))).tolist() or [0]
    return [
        RawBatch(table[first:stop], None if breaks is None else breaks[first:stop], remember=remember)
        for first, stop in pairwise([*firsts, len(table)])
    ]


def batch_edges(batches: Sequence[Batch]) -> Ints:
    """Batch ``b`` holds the documents ``edges[b]:edges[b + 1]``."""
    return bounds(np.array([batch.size for batch in batches]))


def language_notes(foreign: int, documents: int) -> list[Note]:
    """What to tell the user when this many of the documents are in other languages."""
    if not foreign:
        return []
    share, topic = ("Most", Topic.MOSTLY_FOREIGN) if 2 * foreign > documents else ("Some", Topic.SOME_FOREIGN)
    return [
        Note(
            topic,
            f"{share} of the text is not English ({foreign:,} of {documents:,} documents), and gets no prediction.",
        )
    ]
