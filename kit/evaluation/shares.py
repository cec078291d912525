"""Each class's share of a whole corpus, from a model's verdicts on all of it and a random sample's labels.

This is prediction-powered inference with a fitted weight (Angelopoulos, Duchi and Zrnic 2023), which is survey
sampling's regression estimator.
"""

import numpy as np
import pandas as pd

from kit.arrays import Flags, Floats
from kit.measures import wilson

FEWEST = 30
_UNSEEN_ERRORS = 0.5
"""A small sample may hold none of a good model's errors, so the interval allows for this many more."""
_LUCK = 4.0
"""A random sample's mean is almost never more standard errors than this from the corpus's."""


def corrected_shares(labels: pd.Series, clues: Floats) -> pd.DataFrame:
    """By label: the corrected ``share`` and the ``sample``'s own, each with a 95% interval.

    ``labels`` is missing outside the sample. ``clues`` has a row for each document, such as its probabilities.
    """
    sampled = labels.notna().to_numpy()
    n, unsampled = sampled.sum(), 1 - sampled.mean()
    is_so = pd.get_dummies(labels[sampled], dtype=float)
    design = np.column_stack([np.ones(n), clues[sampled] - clues.mean(axis=0)])
    fit, _, rank, _ = np.linalg.lstsq(design, is_so.to_numpy())
    # Each label's part in the estimate, which is 1/n if the sample's clues are on average the corpus's.
    parts = np.linalg.pinv(design)[0]
    errors = (parts**2 @ (is_so.to_numpy() - design @ fit) ** 2) * n / (n - rank) + _UNSEEN_ERRORS / n**2
    shares = fit[0].clip(min=0.5 / len(labels))
    rows = {}
    for label, share, variance in zip(is_so, shares / shares.sum(), errors * unsampled, strict=True):
        # The interval is that of a plain sample large enough to be as precise.
        worth = max(share * (1 - share) / variance, n / unsampled)
        rows[label] = *wilson(share, worth), *wilson(is_so[label].mean(), n / unsampled)
    columns = ["share", "share_low", "share_high", "sample", "sample_low", "sample_high"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("label")


def looks_random(sampled: Flags, clues: Floats) -> bool:
    """Whether the sample's clues are as near to the corpus's as chance would leave them."""
    gap = np.abs(clues[sampled].mean(axis=0) - clues.mean(axis=0))
    return bool((gap <= _LUCK * clues.std(axis=0) * np.sqrt((1 - sampled.mean()) / sampled.sum()) + 1e-9).all())
