"""Hit counts: in how many documents a phrase occurs, alone or NEAR a set of seeds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, distinct, owner_of, ranges, union
from kit.checks import whole_number
from kit.corpus.batches import Batch
from kit.corpus.near import Neighbourhood
from kit.corpus.phrases import Found, Phrases
from kit.text.tokens import Tokens
from kit.work import each

_LONG = 24  # Batches; a search over fewer is done before a progress bar could be read.


@dataclass(frozen=True)
class Search:
    """The settings of a search, with what can be asked under them."""

    window: int = 10
    drop_stop_words: bool = False
    executor: Any = None

    def __post_init__(self) -> None:
        whole_number("window", self.window)

    def parse(self, phrases: str | Sequence[str], match: str) -> Phrases:
        """A user's phrases, ready to be searched for."""
        texts = [phrases] if isinstance(phrases, str) else list(phrases)
        return Phrases.parse(texts, match=match, drop_stop_words=self.drop_stop_words)

    def tokens(self, batch: Batch) -> Tokens:
        """The tokens that are searched."""
        return batch.tokens().without_stop_words if self.drop_stop_words else batch.tokens()

    def find(self, tokens: Tokens, phrases: Phrases, seeds: Phrases | None) -> Found:
        """The phrases' occurrences: all of them, or those NEAR the seeds."""
        return phrases.find(tokens) if seeds is None else Neighbourhood(tokens, seeds, self.window).find(phrases)

    def count(self, batches: Sequence[Batch], phrases: Phrases, near: Sequence[Phrases | None]) -> Ints:
        """Documents, with a row for each phrase and a column for each seed set (None: anywhere)."""
        counts = np.zeros((len(phrases), len(near)), np.int64)
        for part in self._each(Search._count, batches, phrases, near):
            for column, phrase in enumerate(part):
                np.add.at(counts[:, column], phrase, 1)
        return counts[phrases.twin]

    def count_any(self, batches: Sequence[Batch], phrases: Phrases) -> int:
        """The number of documents that hold at least one of the phrases."""
        return sum(self._each(Search._count_any, batches, phrases))

    def neighbours(self, batches: Sequence[Batch], near: Sequence[Phrases], lengths: Sequence[int]) -> pa.Array:
        """The stems of every phrase of these lengths that has a NEAR hit, sorted."""
        return union(chain.from_iterable(self._each(Search._neighbours, batches, near, lengths))).sort()

    def _each(self, method: Callable[..., Any], batches: Sequence[Batch], *arguments: Any) -> Iterable[Any]:
        work = partial(method, replace(self, executor=None), *arguments)  # An executor cannot be sent to its workers.
        return each(work, batches, label="Counting", long=_LONG, executor=self.executor)

    def _count(self, phrases: Phrases, near: Sequence[Phrases | None], batch: Batch) -> list[Ints]:
        """For each seed set, each phrase's number, once for every document where it is found."""
        tokens, columns = self.tokens(batch), []
        for seeds in near:
            found = self.find(tokens, phrases, seeds)
            pairs, _ = distinct(owner_of(tokens.document_tokens, found.first) * len(phrases) + found.phrase)
            columns.append(pairs % max(len(phrases), 1))
        return columns

    def _count_any(self, phrases: Phrases, batch: Batch) -> int:
        tokens = self.tokens(batch)
        return len(np.unique(owner_of(tokens.document_tokens, phrases.find(tokens).first)))

    def _neighbours(self, near: Sequence[Phrases], lengths: Sequence[int], batch: Batch) -> list[pa.Array]:
        tokens, keys = self.tokens(batch), []
        for seeds in near:
            around = Neighbourhood(tokens, seeds, self.window)
            for length in lengths:
                first = ranges(*around.stretches(length))
                first = first[first + length <= tokens.sentences[owner_of(tokens.sentences, first) + 1]]
                first = first[around.holds(first, first + length - 1)]
                keys.append(pc.unique(tokens.join("stem", first, np.full(len(first), length))))
        return keys
