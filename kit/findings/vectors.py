"""Each word's two vectors.

The meanings of a clause's words add up to nearly the same as those of another clause that says the same. But a rare
word's meaning leans on its spelling ("gas", "gasket"), so single words are also compared by their usage.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Floats, Ints
from kit.resources import DATA


@cache
def _bundled() -> tuple[pd.Index, dict[str, Any]]:
    with np.load(DATA / "vectors.npz", allow_pickle=False) as stored:
        return pd.Index(stored["words"].tobytes().decode("utf-8").split("\n")), dict(stored)


def vectors_of(words: Iterable[str], *, usage: float = 1) -> Floats:
    """A row for each word, of zeros if it is unknown. A word that says more has a longer one.

    A row is its meaning and then its usage, which is ``usage`` times as long.
    """
    known, arrays = _bundled()
    rows = known.get_indexer(pd.Index(words, dtype=known.dtype))
    meaning = arrays["vectors"][rows] * (arrays["scales"][rows] * (rows >= 0))[:, None]
    used = unit(arrays["usage"][rows].astype(np.float32)) * lengths(meaning)[:, None]
    return np.hstack([meaning, usage * used])


def lengths(vectors: Floats) -> Floats:
    """Each row's. ``np.linalg.norm`` would first make a copy of them all."""
    return np.sqrt(np.vecdot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    """The rows at length one, so that a product of two is their cosine."""
    return vectors / lengths(vectors)[..., None].clip(min=1e-9)


def summed(owner: Ints, row: Ints, weight: Any, vectors: Any, count: int) -> Floats:
    """For each of ``count`` owners, the weighted sum of its rows of ``vectors``."""
    from scipy.sparse import csr_array

    cells = np.broadcast_to(np.asarray(weight, np.float32), len(owner))
    return csr_array((cells, (owner, row)), (count, len(vectors))) @ vectors
