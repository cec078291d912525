"""Finding many phrases at once in a batch of tokens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, bounds, distinct, places, ranges, to_numpy
from kit.checks import choose
from kit.text.taggers import annotate
from kit.text.tokenise import tokenise
from kit.text.tokens import Tokens

MATCHES = ("stem", "word")
_FEW = 32


class Found(NamedTuple):
    """Occurrences of phrases: which phrase, and its first and last token."""

    phrase: Ints
    first: Ints
    last: Ints


def postings(tokens: Tokens) -> tuple[Ints, Ints]:
    """(positions, edges), such that type ``t`` stands at ``positions[edges[t]:edges[t + 1]]``."""
    # Sorting type and position as one number is several times quicker than an argsort.
    packed = np.arange(len(tokens.types), dtype="<i8")
    packed.view("<i4")[1::2] = tokens.types
    packed.sort()
    return packed.astype(np.int32), np.searchsorted(packed, np.arange(len(tokens.vocabulary) + 1, dtype=np.int64) << 32)


def _lexicon(tokens: Tokens, match: str) -> tuple[dict[str, int], Ints]:
    """A number for each distinct stem or word, and that number for each type."""
    encoded = pc.dictionary_encode(tokens.column(match))
    names = encoded.dictionary.to_pylist()
    return dict(zip(names, range(len(names)), strict=True)), encoded.indices.to_numpy().astype(np.intp)


class Phrases:
    """A set of phrases as a trie, a level for each word, so that one pass over the candidates finds them all."""

    def __init__(self, terms: pa.Array, edges: Ints, match: str) -> None:
        """Phrase ``p`` is ``terms[edges[p]:edges[p + 1]]``, values of the vocabulary column ``match``."""
        encoded = pc.dictionary_encode(terms)
        term, length = encoded.indices.to_numpy(), np.diff(edges)
        self.match = match
        self.longest = int(length.max(initial=0))
        self.terms = encoded.dictionary
        self._begins = np.zeros(len(self.terms) + 1, bool)  # The last place answers for the term -1.
        self._begins[term[edges[:-1][length > 0]]] = True
        self._steps: list[pd.Index] = []
        self._endings: list[Ints] = []
        self.twin = np.arange(len(length))
        """For each phrase, the one that is reported for it: "good films" and "good film" have the same stems."""

        alive = np.arange(len(length))
        node: Ints = np.zeros(len(length), np.int64)
        for level in range(self.longest):
            longer = length[alive] > level
            alive = alive[longer]
            steps, node = distinct(self._step(node[longer], term[edges[alive] + level]))
            whole = length[alive] == level + 1
            ending = np.full(len(steps), -1)
            ending[node[whole]] = alive[whole]
            self.twin[alive[whole]] = ending[node[whole]]
            self._steps.append(pd.Index(steps))
            self._steps[-1].get_indexer(steps[:1])  # Builds its hash table now, before threads can race to.
            self._endings.append(ending)

    def __len__(self) -> int:
        return len(self.twin)

    @staticmethod
    def parse(texts: Sequence[str], *, match: str, drop_stop_words: bool) -> Phrases:
        """Phrases as a user types them, cut into tokens as the corpus was."""
        choose("match", match, MATCHES)
        for text in texts:
            if not isinstance(text, str) or not text.strip():
                raise ValueError(f"{text!r} is not a phrase; give one or more words, such as 'very good'")
        tokens = annotate(tokenise(list(texts)), None)
        if drop_stop_words:
            tokens = tokens.without_stop_words
        return Phrases(tokens.column(match).take(tokens.types), tokens.document_tokens, match)

    @staticmethod
    def from_keys(keys: pa.Array, match: str) -> Phrases:
        """Phrases whose terms are already worked out, and joined with spaces."""
        terms = pc.split_pattern(keys, " ")
        return Phrases(terms.flatten(), bounds(to_numpy(pc.list_value_length(terms))), match)

    def find(self, tokens: Tokens, within: tuple[int, Callable[[], Ints]] | None = None) -> Found:
        """The occurrences, each within one sentence.

        ``within`` gives roughly how many places the caller wants them to begin at, and a function that lists those. The
        search goes from those or from the phrases' first words, whichever are fewer, so it may also return others.
        """
        positions, edges = tokens.derived(postings)
        term = self._term_of_each_type(tokens)
        openers = np.flatnonzero(self._begins[term])
        sizes = edges[openers + 1] - edges[openers]
        first: Ints
        if within is not None and within[0] < sizes.sum():
            first = within[1]()
            first = first[self._begins[term].take(tokens.types.take(first))]
        else:
            first = positions[ranges(edges[openers], sizes)].astype(np.int64)

        return self.walk(first, lambda at: term.take(tokens.types.take(at)), tokens.opens)

    def walk(self, first: Ints, term_at: Callable[[Ints], Ints], opens: Flags, *, prefix: str | None = None) -> Found:
        """The phrases that begin at these tokens; with a ``prefix`` term, those that go on from it at these tokens."""
        found = [Found(*np.zeros((3, 0), np.int64))]
        skipped = int(prefix is not None)
        root = (
            0
            if prefix is None or not self._steps
            else self._steps[0].get_indexer([self.terms.index(prefix).as_py()])[0]
        )
        first = first if root >= 0 else first[:0]
        node: Ints = np.full(len(first), root, np.int64)
        for step, (steps, ending) in enumerate(zip(self._steps[skipped:], self._endings[skipped:], strict=True)):
            if step:
                goes_on = np.flatnonzero(~opens[first + step])
                first, node = first[goes_on], node[goes_on]
            node = steps.get_indexer(self._step(node, term_at(first + step)))
            on_path = np.flatnonzero(node >= 0)
            first, node = first[on_path], node[on_path]
            ends = np.flatnonzero(ending[node] >= 0)
            found.append(Found(ending[node[ends]], first[ends], first[ends] + step))
        return Found(*map(np.concatenate, zip(*found, strict=True)))

    def _term_of_each_type(self, tokens: Tokens) -> Ints:
        if len(self.terms) > _FEW:
            return places(tokens.column(self.match), self.terms)
        # For one query it is quicker to look its few terms up than to go through the whole vocabulary.
        number, codes = tokens.derived(_lexicon, self.match)
        term = np.full(len(number) + 1, -1, np.int32)
        term[[number.get(name, -1) for name in self.terms.to_pylist()]] = np.arange(len(self.terms))
        return term.take(codes)

    def _step(self, node: Ints, term: Ints) -> Ints:
        """One number for "from this node, by this term". The term -1, which is in no phrase, leads nowhere."""
        return node.astype(np.int64) * (len(self.terms) + 1) + term
