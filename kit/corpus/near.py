"""The NEAR relation: a seed lies outside the phrase, in the same document, at most a window of words away."""

import numpy as np

from kit.arrays import Flags, Ints, owner_of, ranges
from kit.corpus.phrases import Found, Phrases
from kit.text.tokens import Tokens


class Neighbourhood:
    """The surroundings of a set of seeds in one batch."""

    def __init__(self, tokens: Tokens, seeds: Phrases, window: int) -> None:
        self._tokens = tokens
        self._window = min(int(window), len(tokens.types) + 1)
        _, first, last = seeds.find(tokens)
        self._first, self._last = np.sort(first), np.sort(last)

    def stretches(self, longest: int) -> tuple[Ints, Ints]:
        """(starts, sizes) of disjoint stretches in which every NEAR phrase of up to ``longest`` tokens begins."""
        words, documents = self._tokens.words_before, self._tokens.document_tokens
        document = owner_of(documents, self._first)
        start = np.searchsorted(words, words[self._first] - self._window, side="right") - longest
        stop = np.searchsorted(words, words[self._last + 1] + self._window)
        start, stop = np.maximum(start, documents[document]), np.minimum(stop, documents[document + 1])
        start[1:] = np.maximum(start[1:], stop[:-1])
        return start, stop - start

    def holds(self, first: Ints, last: Ints) -> Flags:
        """True for each span of tokens that is NEAR a seed."""
        if not len(self._first):
            return np.zeros(len(first), bool)
        words, documents = self._tokens.words_before, self._tokens.document_tokens
        document = owner_of(documents, first)
        # The nearest seed on each side; where there is none, clipping picks one that fails the first test.
        after = self._first.take(np.searchsorted(self._first, last, side="right"), mode="clip")
        before = self._last.take(np.searchsorted(self._last, first) - 1, mode="clip")
        follows = (last < after) & (after < documents[document + 1]) & (words[after] - words[last + 1] < self._window)
        leads = (before < first) & (before >= documents[document]) & (words[first] - words[before + 1] < self._window)
        return follows | leads

    def find(self, phrases: Phrases) -> Found:
        """The occurrences of the phrases that are NEAR a seed."""
        roughly = min(len(self._first) * (2 * self._window + phrases.longest), len(self._tokens.types))
        found = phrases.find(self._tokens, (roughly, lambda: ranges(*self.stretches(phrases.longest))))
        near = self.holds(found.first, found.last)
        return Found(*(column[near] for column in found))
