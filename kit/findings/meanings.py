"""What a clause says, as one vector: half for its topic, and half for what is wrong, or right, with that."""

import numpy as np
import pandas as pd

from kit.arrays import Flags, Floats, Ints
from kit.findings.clauses import ASIDE, Clauses
from kit.findings.cues import own_names
from kit.findings.lexicon import PARTING, SCALES, VAGUE, VERDICTS
from kit.findings.vectors import lengths, summed, unit, vectors_of
from kit.text.words import word_set

USAGE = 0.7
"""How much a word's usage counts beside its meaning. With more, "dirty" is one theme with "smelly"."""
SCALE = 0.65
"""How far a word at one end of a scale is put from the middle."""
SUBSTANCE = 0.6
"""A half counts in full from this length up. Most words that say anything have it."""
TELLING = 0.35
"""The share of a word's uses that must be opinions on this side, for it to be a fault and not a topic."""
BARE = 0.5
"""The length of the fault in "poor service". Any longer, and all such clauses would be alike."""
BROAD = 0.3
"""A word that this share of the reviews use is too broad to be a theme by itself: "room"."""
RARE, ONE_SIDED = 0.1, 0.65
"""A thing has one theme at most if no more of the reviews mention it, and this share of its uses are on one side."""
ENDS = slice(-len(SCALES) - 1, -1)
"""The numbers that place a vector on the ``SCALES``. The last of all stands for a bare verdict."""


class Meanings:
    """``plain`` marks the terms that say nothing: verdicts, vague words and the product's own name.

    ``judges`` marks those that, even alone, are mostly an opinion on this side, and ``narrow`` those that could be a
    theme's whole subject. The ``rare`` ones are narrower still.
    """

    def __init__(self, clauses: Clauses, side: int) -> None:
        terms, words = clauses.terms, clauses.words
        self._verdict, self._parting = terms.isin(VERDICTS), terms.isin(PARTING)
        self.plain = self._verdict | terms.isin(VAGUE) | own_names(clauses)
        ends = [terms.isin(word_set(more)) * 1.0 - terms.isin(word_set(less)) for more, less in SCALES.items()]
        parts = [vectors_of(terms, usage=USAGE), SCALE * np.transpose(ends), np.zeros((len(terms), 1))]
        parts[0] /= np.hypot(1, USAGE)
        table = np.hstack(parts, dtype=np.float32)
        table[self.plain] = 0
        self._table = np.vstack([table, table])
        self._table[len(terms) :, ENDS] *= -1  # "Not big enough" is at the small end.
        # A word can be the fault if it is mostly used for one: "rude", and "work" when it is negated.
        row, on_side = self._rows(words), clauses.rows["side"].to_numpy()[words["clause"]] == side
        uses, felt = (np.bincount(row, weights, 2 * len(terms)) for weights in (None, words["felt"] & on_side))
        self._faults = (felt > TELLING * uses) | np.tile(np.any(ends, axis=0), 2)
        self.judges = (felt > 0.45 * uses)[: len(terms)] | np.any(ends, axis=0)
        documents = clauses.rows["document"].to_numpy()[words["clause"]]
        # A word counts once in each document.
        is_new = pd.Series(documents).groupby(words["term"].to_numpy()).diff().ne(0)
        reviews = max(clauses.rows["document"].nunique(), 200)
        share = np.bincount(words["term"], is_new, len(terms)) / reviews
        self.narrow, uses = (share <= BROAD) & ~self.plain, uses.reshape(2, -1).sum(axis=0)
        self.rare = (
            self.narrow & (share <= RARE) & (np.bincount(words["term"], on_side, len(terms)) >= ONE_SIDED * uses)
        )

    def _rows(self, words: pd.DataFrame) -> Ints:
        return words["term"].to_numpy() + len(self.plain) * words["negated"].to_numpy()

    def of(self, owner: Ints, words: pd.DataFrame, count: int) -> Floats:
        """A row for each owner of these ``Clauses.words``: of length one, or zero for a bare verdict."""
        term, row, noun = words["term"].to_numpy(), self._rows(words), words["noun"].to_numpy()

        def has(flags: Flags) -> Flags:
            return np.bincount(owner, flags, count) > 0

        # "A big disappointment" is not about size.
        counted = ~(np.roll(self._verdict[term] & noun, -1) & (np.roll(owner, -1) == owner) & ~noun)
        aside = words["rank"].to_numpy() == ASIDE
        counted = counted * np.where(aside, 0.6, 1)
        faults = words["felt"].to_numpy() & self._faults[row] & ~aside
        narrow = ~faults & self.narrow[term]
        parts = (summed(owner, row, part * counted, self._table, count) for part in (~faults, narrow, faults))
        topic, subject, fault = (part / lengths(part)[:, None].clip(min=SUBSTANCE) for part in parts)
        has_subject, has_fault = (lengths(part) > 0.7 for part in (subject, fault))
        felt, pointed, negated = (words[name].to_numpy() for name in ("felt", "pointed", "negated"))
        has_fault &= ~(has(self._parting[term]) & has(negated))
        has_subject &= has(noun & narrow & ~(aside & felt) & ~pointed) & ~has(self._parting[term])
        # With no fault, something must judge the subject: "I put new brakes on" may be bad news, but does not say so.
        has_subject &= has(self._verdict[term] | negated | (felt & ~noun))
        fault[:, -1] = BARE * ~has_fault
        return unit(np.where(has_fault[:, None], topic, subject) + fault) * (has_fault | has_subject)[:, None]
