"""The few array idioms that every layer uses."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def bounds(sizes: Ints | Flags) -> Ints:
    """Where runs of these sizes begin, and where the last one ends.

    >>> bounds(np.array([2, 0, 3]))
    array([0, 2, 2, 5])
    """
    edges = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=edges[1:])
    return edges


def owners(edges: Ints) -> Ints:
    """For each element, the run that holds it.

    >>> owners(np.array([0, 2, 2, 5])).tolist()
    [0, 0, 2, 2, 2]
    """
    return np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(edges))


def owner_of(edges: Ints, elements: Ints) -> Ints:
    """``owners(edges)[elements]``, at a cost that follows the number of elements asked about."""
    return np.searchsorted(edges, elements, side="right") - 1


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Many ranges, end to end.

    >>> ranges(np.array([10, 3]), np.array([2, 3]))
    array([10, 11,  3,  4,  5])
    """
    edges = bounds(sizes)
    steps = np.repeat(starts - edges[:-1], sizes)
    steps += np.arange(edges[-1])
    return steps


def run_starts(values: NDArray[Any]) -> Flags:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def distinct(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values, in order of first appearance, and each value's place among them."""
    encoded = pc.dictionary_encode(pa.array(values))
    return encoded.dictionary.to_numpy(), encoded.indices.to_numpy()


def largest(values: pd.Series, k: int) -> pd.Series:
    """The ``k`` largest, with ties in their own order, which ``nlargest`` leaves to chance in pandas 2.

    >>> largest(pd.Series([0, 1] * 20), 40).index.tolist() == [*range(1, 40, 2), *range(0, 40, 2)]
    True
    """
    return values.sort_values(ascending=False, kind="stable").head(k)


def to_numpy(values: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """An Arrow column as a NumPy array."""
    return values.to_numpy(zero_copy_only=False)


def places(values: pa.Array | pa.ChunkedArray, among: pa.Array | pa.ChunkedArray) -> Ints:
    """Where each value first stands in ``among``, or -1."""
    return to_numpy(pc.index_in(values, among).fill_null(-1))


def union(parts: Iterable[pa.Array]) -> pa.Array:
    """The distinct strings of many arrays, in memory and time that follow the size of the result."""
    held = [pa.array([], pa.string())]
    for part in parts:
        held.append(part)
        if sum(map(len, held)) > 3 * len(held[0]) + 1_000_000:
            held = [pc.unique(pa.chunked_array(held))]
    return pc.unique(pa.chunked_array(held))
