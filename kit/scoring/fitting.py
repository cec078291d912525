"""Learning from labels: logistic regression that starts from what is known, and moves only as far as the labels insist.

The constants were tuned on the splits that ``docs/benchmarks.md`` names.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kit.arrays import Floats, Ints
from kit.scoring.verdicts import three_chances

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# How far each thing is expected to be from where it starts, as the scale of its prior. A phrase's is normal. The
# others are Cauchy's, which hold firm against a little evidence and give way to much.
PHRASE = 0.5
"""One phrase's weight."""
SCALE = 0.3
"""The size of all scores, as a share of it."""
TILT = 0.04
"""Praise against criticism, which moves the zero point."""
NEUTRAL = 1.0
"""The logit of neutral."""


class Fit(NamedTuple):
    """A weight for each column, and what is added to the logit of neutral."""

    weights: Floats
    neutral: float = 0.0


@dataclass
class Examples:
    """Documents: their multipliers, a column to a phrase, and for a network their ``strength`` past that of neutral."""

    counts: csr_array
    strength: Floats | None

    def rows(self, rows: Ints) -> Examples:
        """Some of the documents."""
        return Examples(self.counts[rows], None if self.strength is None else self.strength[rows])

    def verdicts(self, fit: Fit) -> tuple[Floats, Floats]:
        """Each one's score, and its probability of neutral."""
        score = self.counts @ fit.weights
        if self.strength is None:
            return score, np.full(len(score), np.nan)
        return score, three_chances(score, self.strength, fit.neutral)[1]


def fitted(examples: Examples, truth: Floats, start: Floats, freedom: Floats) -> Fit:
    """The likeliest weights, given these signs. ``freedom``, from 0 to 1, is how far each phrase may move on its own.

    How common each side is stays out of the weights, so a score is still the log odds for a reader who expects neither.
    """
    from scipy.optimize import minimize
    from scipy.sparse import csr_array, hstack
    from scipy.special import expit

    counts, polar = examples.counts, truth != 0
    free = np.flatnonzero((counts.sign().sum(axis=0) >= 2) & (freedom > 0))
    ways, spread = np.stack([SCALE * start, TILT * np.abs(start)], axis=1), PHRASE * freedom[free]
    design, known = hstack([csr_array(counts @ ways), counts[:, free] * spread], "csr"), counts @ start
    base_odds = np.log((truth > 0).sum() / (truth < 0).sum())

    def loss(steps: Floats) -> tuple[float, Floats]:
        score = known + design @ steps[1:]
        wrongness = -truth * (score + base_odds)
        total, slope = polar @ np.logaddexp(0, wrongness), -truth * expit(wrongness)
        on_neutral = 0.0
        if examples.strength is not None and not polar.all():
            opinion = examples.strength / 2 + np.logaddexp(score / 2, -score / 2) - NEUTRAL * steps[0]
            total += np.logaddexp(0, np.where(polar, -opinion, opinion)).sum()
            error = expit(opinion) - polar
            slope, on_neutral = slope + error * np.tanh(score / 2) / 2, -NEUTRAL * error.sum()
        overall, own = steps[:3], steps[3:]
        pull = np.append(2 * overall / (1 + overall**2), own)
        return total + np.log1p(overall**2).sum() + own @ own / 2, np.append(on_neutral, design.T @ slope) + pull

    limits = {"maxiter": 200, "ftol": 1e-7}
    steps = minimize(loss, np.zeros(design.shape[1] + 1), jac=True, method="L-BFGS-B", options=limits).x
    weights = start + ways @ steps[1:3]
    weights[free] += spread * steps[3:]
    return Fit(weights, NEUTRAL * steps[0])
