"""The small words that change the opinions around them, and where they stand in a batch."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, places, to_numpy
from kit.text.spelling import unstretched
from kit.text.tokens import Tokens
from kit.text.words import EMOJI, NEGATIONS, word_set

ROLES = {
    "negation": NEGATIONS | word_set("hardly barely scarcely rarely seldom"),
    "but": word_set("but however nevertheless nonetheless"),
    "although": word_set("although despite"),
    "pause": word_set(", ; : . ! ? ( ) -- – — … .. ... because except though yet and"),
    "stronger": word_set(
        """very really so too extremely absolutely totally utterly completely truly incredibly highly super terribly
        awfully exceptionally seriously especially deeply thoroughly remarkably unbelievably insanely ridiculously"""
    ),
    "weaker": word_set("slightly somewhat bit little kinda fairly mildly marginally occasionally"),
    "modal": word_set("would could should might 'd"),
    "have": word_set("have 've of"),
    "be": word_set("be"),
    "if": word_set("if"),
    "wish": word_set("wish wished hoped hoping supposed"),
    "can": word_set("can could"),
    "could": word_set("could"),
    "never": word_set("never"),
    "article": word_set("a any"),
    "affirming": word_set("only just doubt question wonder matter short"),
    "beyond": word_set("better worse more enough happier easier nicer simpler prouder finer friendlier"),
    "far": word_set("far"),
    "from": word_set("from"),
    "anything": word_set("anything"),
    "such": word_set("so such"),
}
_BIT = {role: 1 << number for number, role in enumerate(ROLES)}
_WORDS = sorted(frozenset().union(*ROLES.values()))
_BITS = np.array([*(sum(_BIT[role] for role in ROLES if word in ROLES[role]) for word in _WORDS), 0], np.int32)
_WORD_ARRAY = pa.array(_WORDS)


class Cues:
    """Questions about the roles of a batch's tokens. Each takes or gives token positions."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.words = unstretched(tokens.column("word"))
        """For each type, the word that a model knows it by."""
        bits = _BITS[places(self.words, _WORD_ARRAY)]
        bits[to_numpy(pc.match_substring_regex(self.words, f"^[{EMOJI}:;=<]"))] |= _BIT["pause"]
        self._size = len(tokens.types)
        self._bits = np.zeros(self._size + 3, np.int32)  # The spare zeros answer for positions off either end.
        bits.take(tokens.types, out=self._bits[: self._size], mode="clip")
        self._marked = np.flatnonzero(self._bits != 0)
        self._marks = self._bits[self._marked]
        self._clauses = np.sort(np.concatenate([tokens.sentences, self.where("pause", "but", "although")]))

    def where(self, *roles: str) -> Ints:
        """The tokens that have any of these roles."""
        return self._marked[np.flatnonzero(self._marks & sum(_BIT[role] for role in roles) != 0)]

    def has(self, at: Ints, role: str) -> Flags:
        """Whether each token has the role."""
        return self._bits[at] & _BIT[role] != 0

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
