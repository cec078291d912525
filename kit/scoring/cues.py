"""The small words that change the opinions around them, and where they stand in a batch."""

from collections import Counter
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, places, to_numpy
from kit.scoring.rules import Rules
from kit.text.spelling import unstretched
from kit.text.tokens import Tokens
from kit.text.words import EMOJI


@lru_cache(maxsize=4)
def _coded(roles: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[dict[str, int], pa.Array, Ints]:
    """A bit for each role; the words that have any; and each word's bits, with a 0 at the end for all other words."""
    bit, bits = {role: 1 << number for number, (role, _) in enumerate(roles)}, Counter[str]()
    for role, words in roles:
        bits.update(dict.fromkeys(words, bit[role]))
    return bit, pa.array(list(bits)), np.array([*bits.values(), 0], np.int32)


class Cues:
    """Questions about the roles of a batch's tokens. Each takes or gives token positions."""

    def __init__(self, tokens: Tokens, rules: Rules) -> None:
        self.tokens, self.rules = tokens, rules
        self.words = unstretched(tokens.column("word"))
        """For each type, the word that a model knows it by."""
        self._bit, known, bits = _coded(rules.roles)
        bits = bits[places(self.words, known)]
        bits[to_numpy(pc.match_substring_regex(self.words, f"^[{EMOJI}:;=<]"))] |= self._bit["pause"]
        self._size = len(tokens.types)
        self._bits = np.zeros(self._size + 3, np.int32)  # The spare zeros answer for positions off either end.
        bits.take(tokens.types, out=self._bits[: self._size], mode="clip")
        self._marked = np.flatnonzero(self._bits != 0)
        self._marks = self._bits[self._marked]
        self._clauses = np.sort(np.concatenate([tokens.sentences, self.where("pause", "but", "although")]))

    def where(self, *roles: str) -> Ints:
        """The tokens that have any of these roles."""
        return self._marked[np.flatnonzero(self._marks & sum(self._bit[role] for role in roles) != 0)]

    def has(self, at: Ints, role: str) -> Flags:
        """Whether each token has the role."""
        return self._bits[at] & self._bit[role] != 0

    def before(self, at: Ints, role: str) -> Flags:
        """Whether the next token of the sentence has the role."""
        return self.has(at + 1, role) & ~self.tokens.opens[np.minimum(at + 1, self._size)]

    def after(self, at: Ints, role: str) -> Flags:
        """Whether the previous token of the sentence has the role."""
        return self.has(at - 1, role) & ~self.tokens.opens[at]

    def ahead(self, at: Ints, role: str, reach: int) -> Flags:
        """Whether one of the next ``reach`` tokens of the clause has the role."""
        found = np.append(self.where(role), self._size)
        return found[np.searchsorted(found, at, side="right")] < np.minimum(self.clause_end(at), at + 1 + reach)

    def clause_end(self, at: Ints) -> Ints:
        """The first token past each one's clause."""
        return self._clauses[np.searchsorted(self._clauses, at, side="right")]
