"""A batch of documents as arrays: the form in which every other part of the kit sees text."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, bounds, owners, ranges, to_numpy
from kit.text.words import STOP_WORDS, among

T = TypeVar("T")
_REMEMBERED = 12


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of some documents, end to end. What holds for a spelling is stored once, in the vocabulary."""

    vocabulary: pa.Table
    """A row for each type: text, word and is_word; after annotation also stem, tag and lemma."""
    types: Ints
    """For each token, its row in the vocabulary."""
    starts: Ints
    """For each token, its character offset in its document's untouched text."""
    sentences: Ints
    """Sentence ``s`` holds the tokens ``sentences[s]:sentences[s + 1]``."""
    documents: Ints
    """Document ``d`` holds the sentences ``documents[d]:documents[d + 1]``."""
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def derived(self, work: Callable[..., T], *settings: Hashable) -> T:
        """``work(self, *settings)``, remembered, so that moving a slider does not index or extract again."""
        key = (work, *settings)
        result = self._derived.pop(key, None)
        self._derived[key] = result = work(self, *settings) if result is None else result
        for stale in list(self._derived)[:-_REMEMBERED]:
            self._derived.pop(stale, None)
        return result

    def column(self, name: str) -> pa.Array:
        """One column of the vocabulary."""
        column = self.vocabulary[name]
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()

    def values(self, name: str) -> list[str]:
        """One column of the vocabulary, spelled out for each token."""
        return self.column(name).take(self.types).to_pylist()

    @cached_property
    def document_tokens(self) -> Ints:
        """Document ``d`` holds the tokens ``document_tokens[d]:document_tokens[d + 1]``."""
        return self.sentences[self.documents]

    @cached_property
    def opens(self) -> Flags:
        """True where a token opens a sentence, with one more True past the last token."""
        opens = np.zeros(len(self.types) + 1, bool)
        opens[self.sentences] = True
        return opens

    @cached_property
    def words_before(self) -> Ints:
        """How many words, punctuation not counted, precede each token; the total comes last."""
        counts = np.zeros(len(self.types) + 1, np.int32)
        np.cumsum(to_numpy(self.column("is_word")).take(self.types), dtype=np.int32, out=counts[1:])
        return counts

    @cached_property
    def without_stop_words(self) -> Tokens:
        """These tokens as the first paper saw them, with stop words removed."""
        return self.keep(~among(self.column("word"), STOP_WORDS).take(self.types))

    def keep(self, wanted: Flags) -> Tokens:
        """Only the wanted tokens; sentences and documents keep their numbers."""
        kept = np.flatnonzero(wanted)
        return replace(
            self, types=self.types[kept], starts=self.starts[kept], sentences=np.searchsorted(kept, self.sentences)
        )

    def ends(self, tokens: Ints) -> Ints:
        """The character offset just past each of these tokens."""
        return self.starts[tokens] + to_numpy(pc.utf8_length(self.column("text")))[self.types[tokens]]

    def sentence_spans(self) -> dict[str, Ints]:
        """For each sentence: its ``document``, its number there (``sentence``), and its ``start`` and ``end``."""
        document = owners(self.documents)
        filled = np.flatnonzero(np.diff(self.sentences))
        start, end = np.zeros((2, len(document)), np.int32)
        start[filled] = self.starts[self.sentences[filled]]
        end[filled] = self.ends(self.sentences[filled + 1] - 1)
        number = (np.arange(len(document)) - self.documents[document]).astype(np.int32)
        return {"document": document, "sentence": number, "start": start, "end": end}

    def join(self, name: str, first: Ints, length: Ints) -> pa.Array:
        """For each run of ``length`` tokens from ``first``, one vocabulary column joined with spaces."""
        parts = self.column(name).take(self.types[ranges(first, length)])
        return pc.binary_join(pa.LargeListArray.from_arrays(bounds(length), parts), " ")
