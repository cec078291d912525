"""One step of learning: documents vote for the side that they seem to be on, and their phrases share in the vote.

The constants were tuned on the splits that ``docs/benchmarks.md`` names.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from kit.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LEAST_DOCUMENTS = 2
SMOOTHING = 2.0
"""Imagined documents that hold every phrase, which pull a rare phrase's weight towards zero."""
DOUBT = 0.1
"""Each undecided document counts this much for both sides, so that faint votes alone cannot make a weight."""
HALF_TRUST = 300
"""With this many documents, split evenly, what is learned speaks half as loudly as with very many."""
RECENTRE = 1.2
"""How far zero moves towards the point midway between the two sides, at most."""
KNOWN = 1.5
"""A phrase that the network already gives this much, on the same side, gains half of what a new one would."""
REPETITION = 8
"""How hard a phrase is discounted for recurring within documents, as topics and names do and opinions seldom do."""


class Evidence:
    """Which documents hold which phrases, and each phrase's ``uses`` in all. A column with none cannot gain weight.

    ``said`` is what a network makes of each phrase on average, if there is one.
    """

    def __init__(self, counts: csr_array, uses: Floats, said: Floats | None) -> None:
        self.counts, self._present = counts, counts.sign()
        self._documents = self._present.sum(axis=0)
        # A common phrase recurs within documents by chance: it would have this many uses if they fell at random.
        size = counts.shape[0] + 1
        repeats = (uses + 3) / (3 - size * np.log1p(-self._documents / size))
        self.credit = (np.minimum(self._documents, uses) >= LEAST_DOCUMENTS) * repeats.clip(min=1) ** -REPETITION
        # Chance alone makes a plain sum grow like this. Beside a network, the counts already allow for length.
        self._length = np.sqrt(counts.sum(axis=1) + 1) if said is None else np.ones(counts.shape[0])
        self._said = np.zeros(len(uses)) if said is None else said

    def revise(self, weights: Floats, trust: float, *, most: int | None = None) -> Floats:
        """The weights plus what the votes say of each phrase, or of the ``most`` that they are surest of."""
        lean = self.counts @ weights / self._length
        if not lean.any() or not self.counts.nnz or most == 0:
            return weights
        # A vote is for one side, as far as the document is sure of it. Neither side is assumed to be any size.
        vote = np.clip(lean / _typical(lean), -1, 1)
        votes = np.stack([vote.clip(min=0), (-vote).clip(min=0)], axis=1) ** 1.5
        tally = self._present.T @ votes
        undecided = self._documents - tally.sum(axis=1)
        share = (tally.sum(axis=0) + 1) / (tally.sum() + 2)

        def log_ratio(tally: Floats) -> Floats:
            """How much likelier each phrase is on the positive side. The power favours a few strong phrases."""
            rates = tally / share + SMOOTHING + DOUBT * undecided[:, None]
            ratio = np.log(rates[:, 0] / rates[:, 1])
            known = (np.sign(ratio) * self._said).clip(min=0) / KNOWN
            return ratio * np.abs(ratio) ** 0.3 * self.credit / (1 + known**2)

        news = log_ratio(tally)
        # With its own vote taken back, a document shows how loud the news is on text that had no say in it.
        lost = np.stack([log_ratio((tally - own).clip(min=0)) - news for own in np.eye(2)], axis=1)
        if most is not None:
            sureness = np.abs(news) * np.sqrt(self._documents)
            chosen = sureness >= np.sort(sureness)[-min(most, len(news))]
            news, lost = news * chosen, lost * chosen[:, None]
        heard = (self.counts @ news + (votes * (self.counts @ lost)).sum(axis=1)) / self._length
        if not heard.any():
            return weights
        evenness = 4 * share.prod()
        enough = 1 / (1 + (HALF_TRUST / (len(lean) * evenness)) ** 2)
        gain = trust * enough * _typical(lean) / _typical(heard)
        revised = weights + gain * news

        # Move zero towards the point midway between the sides, as far as both have enough votes to place it.
        sides = (votes / votes.sum(axis=0).clip(min=1e-9)).sum(axis=1)
        tilt = (sides * (lean + gain * heard)).sum() / (sides * (self.counts @ np.abs(revised)) / self._length).sum()
        return revised - np.clip(RECENTRE * enough * evenness * tilt, -0.5, 0.5) * np.abs(revised)


def _typical(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))
