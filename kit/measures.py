"""How well guesses agree with labels. Both are signs: 1 for positive, -1 for negative, 0 for neutral, NaN for none."""

from typing import Any

import numpy as np

from kit.arrays import Flags, Floats

SIGNS = {"positive": 1, "negative": -1, "neutral": 0}
Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def measures(truth: Floats, guess: Floats) -> dict[str, float]:
    """A row of ``kit.compare``. Neutral is a class only if the truth has it."""
    n, right = len(truth), int((truth == guess).sum())
    row = {"n": n, "coverage": float(np.mean(~np.isnan(guess)))}
    row |= dict(zip(["accuracy", "accuracy_low", "accuracy_high"], wilson(right / n, n), strict=True))
    per_class, recalls, f1s, chance = {}, [], [], 0.0
    for label in classes_of(truth):
        is_so, called_so = truth == SIGNS[label], guess == SIGNS[label]
        actual, said, both = (int(flags.sum()) for flags in (is_so, called_so, is_so & called_so))
        per_class[f"precision_{label}"] = both / said if said else np.nan
        per_class[f"recall_{label}"] = both / actual if actual else np.nan
        if actual:
            recalls.append(wilson(both / actual, actual))
            f1s.append(2 * both / (actual + said))
        chance += actual * said / n**2
    # Newcombe's method: each side of the interval of a mean of proportions combines that side of their intervals.
    recall, low, high = np.array(recalls).T
    row["balanced_accuracy"] = recall.mean()
    row["balanced_accuracy_low"] = recall.mean() - np.linalg.norm(recall - low) / len(recall)
    row["balanced_accuracy_high"] = recall.mean() + np.linalg.norm(high - recall) / len(recall)
    kappa = (right / n - chance) / (1 - chance) if chance < 1 else np.nan
    return row | {"macro_f1": float(np.mean(f1s))} | per_class | {"kappa": kappa}


def classes_of(truth: Floats) -> list[str]:
    """Positive and negative, and neutral if any label is."""
    return list(SIGNS)[: 3 if (truth == 0).any() else 2]


def by_sign(scores: Floats, band: float = 0) -> Floats:
    """The guesses against two classes. A score within the ``band`` of zero is none."""
    return np.where(np.abs(scores) > band, np.sign(scores), np.nan)


def wilson(share: Any, trials: Any) -> tuple[Any, Any, Any]:
    """A proportion, and the ends of its 95% Wilson score interval."""
    centre = (share * trials + Z**2 / 2) / (trials + Z**2)
    reach = Z / (trials + Z**2) * np.sqrt(trials * share * (1 - share) + Z**2 / 4)
    return share, np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)


def mcnemar(right: Flags, other: Flags) -> float:
    """The p-value of McNemar's exact test that two methods are right equally often."""
    from scipy.special import bdtr

    wins, losses = int((right & ~other).sum()), int((other & ~right).sum())
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def dealt(truth: Any, folds: int, seed: int) -> Any:
    """A fold for each document, with each class spread evenly over the folds."""
    order = np.lexsort((np.random.default_rng(seed).random(len(truth)), truth))
    fold = np.empty(len(truth), np.int64)
    fold[order] = np.arange(len(truth)) % folds
    return fold
