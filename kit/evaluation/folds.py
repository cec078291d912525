"""The first paper's way of measuring: ten folds, its rule for undecided reviews, and a paired t-test."""

import numpy as np

from kit.arrays import Floats, Ints
from kit.checks import whole_number
from kit.measures import dealt


def stratified_folds(truth: Ints, folds: int, seed: int) -> Ints:
    """``dealt``, for a number of folds that a user gave."""
    whole_number("folds", folds, least=2)
    if folds > len(truth):
        raise ValueError(f"folds={folds} is more than the {len(truth)} labelled documents")
    return dealt(truth, folds, seed)


def fold_accuracies(truth: Ints, guess: Ints, fold: Ints) -> Floats:
    """The accuracy in each fold. A guess of 0 becomes the class most often predicted in it, and positive on a tie.

    >>> fold_accuracies(np.array([1, -1, -1, 1]), np.array([0, -1, 0, 0]), np.array([0, 0, 1, 1]))
    array([0.5, 0.5])
    """
    majority = np.where(np.bincount(fold, guess) >= 0, 1, -1)
    return np.bincount(fold, np.where(guess == 0, majority[fold], guess) == truth) / np.bincount(fold)


def paired_t_test(first: Floats, second: Floats) -> float:
    """The two-tailed p-value that paired measurements have the same mean.

    >>> round(paired_t_test(np.array([3.0, 4, 5]), np.array([2.0, 2, 2])), 4)
    0.0742
    """
    from scipy.special import stdtr

    differences = np.round(first - second, 12)
    if not np.ptp(differences):
        return float(differences[0] == 0)
    t = differences.mean() / differences.std(ddof=1) * np.sqrt(len(differences))
    return float(2 * stdtr(len(differences) - 1, -abs(t)))
