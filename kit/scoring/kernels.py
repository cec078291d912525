"""The reader's arithmetic, compiled. ``tests/oracles.py`` has the same in plain NumPy.

Every sum is taken in an order that depends on its own word or passage alone, which a matrix library would not promise.
So a text's score is the same in any batch.
"""

from functools import partial
from typing import Any

import numpy as np

from kit.compiled import kernel, prefetch

Array = Any
SIZE, UNITS, HIDDEN, GIST = 96, 32, 64, 128
"""The size of a word's vector, of each direction's state, of the layer above, and of a whole passage's gist.
Constants make faster loops."""
GATES = 4 * UNITS
WIDTH, INPUTS = GATES + HIDDEN, 2 * GATES + HIDDEN
LANES = 4
"""So many words, or passages, are worked on together, so that each weight is loaded once for all of them."""
_fast = partial(kernel, fastmath=True, error_model="numpy")
_inlined = partial(_fast, inline="always")
_HALF, _ZERO = np.float32(0.5), np.float32(0)


@kernel
def letter_groups(letters: Array, edges: Array, buckets: int) -> tuple[Array, Array]:
    """For each word, a bucket for each run of three, four or five of its bytes; and the bounds of each word's."""
    found, bounds, count = np.empty(3 * (edges[-1] - edges[0]), np.int32), np.zeros(len(edges), np.int64), 0
    for word in range(len(edges) - 1):
        for start in range(edges[word], edges[word + 1]):
            code = 2166136261  # The FNV-1a hash.
            for at in range(start, min(start + 5, edges[word + 1])):
                code = ((code ^ letters[at]) * 16777619) & 0xFFFFFFFF
                if at - start >= 2:
                    found[count] = code % buckets
                    count += 1
        bounds[word + 1] = count
    return found[:count], bounds


@_fast
def add_means(vectors: Array, rows: Array, groups: Array, bounds: Array, table: Array, scales: Array) -> None:
    """Add to each of these rows of ``vectors`` the mean of its groups' rows in the table."""
    for word in range(len(rows)):
        for group in groups[bounds[word] : bounds[word + 1]]:
            scale = scales[group] / np.float32(bounds[word + 1] - bounds[word])
            for at in range(table.shape[1]):
                vectors[rows[word], at] += scale * table[group, at]


@_inlined
def _add_products(totals: Array, vectors: Array, matrix: Array, rows: int, width: int) -> None:
    """``totals += vectors @ matrix``, for four lanes. The arrays are flat, so the compiler can see what is apart."""
    for row in range(0, rows, 8):
        weights, own = matrix[row * width :], vectors[row:]
        for at in range(width):
            a, b, c, d = totals[at], totals[width + at], totals[2 * width + at], totals[3 * width + at]
            for step in range(8):
                weight = weights[step * width + at]
                a += own[step] * weight
                b += own[rows + step] * weight
                c += own[2 * rows + step] * weight
                d += own[3 * rows + step] * weight
            totals[at], totals[width + at], totals[2 * width + at], totals[3 * width + at] = a, b, c, d


@_inlined
def _tanh(x: Any) -> Any:
    """Lambert's continued fraction, which is within 0.0001 and, unlike the real thing, can be done on many at once."""
    x = min(max(x, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    top = np.float32(135135) + square * (np.float32(17325) + square * (np.float32(378) + square))
    bottom = np.float32(135135) + square * (np.float32(62370) + square * (np.float32(3150) + square * np.float32(28)))
    return x * top / bottom


@kernel
def _aligned(size: int) -> Array:
    """Room that begins on a cache line, from which the processor loads twice as fast."""
    room = np.empty(size + 16, np.float32)
    start = (64 - np.int64(room.ctypes.data) % 64) // 4
    return room[start : start + size]


@kernel
def _flat(matrix: Array) -> Array:
    room = _aligned(matrix.size)
    for at, weight in enumerate(matrix.flat):
        room[at] = weight
    return room


@_fast
def products(vectors: Array, matrix: Array, bias: Array) -> Array:
    """``vectors @ matrix + bias``, which is ``INPUTS`` wide."""
    result, own = _aligned((len(vectors) + LANES) * INPUTS), _aligned(LANES * SIZE)
    weights = _flat(matrix)
    for first in range(0, len(vectors), LANES):
        totals = result[first * INPUTS :]
        for lane in range(LANES):
            for at in range(INPUTS):
                totals[lane * INPUTS + at] = bias[at]
            for at in range(SIZE):
                own[lane * SIZE + at] = vectors[min(first + lane, len(vectors) - 1), at]
        _add_products(totals, own, weights, SIZE, INPUTS)
    return result[: len(vectors) * INPUTS].reshape(len(vectors), INPUTS)


@_fast
def read(types: Array, firsts: Array, sizes: Array, inputs: Array, *matrices: Array) -> Array:
    """For each token, its hidden layer times ``output``. The passages come longest first.

    The matrices are ``recurrent``, ``to_gist``, ``from_gist`` and ``output``. The last row of the middle two is a bias.
    """
    recurrent, to_gist, from_gist, output = _flat(matrices[0]), _flat(matrices[1]), _flat(matrices[2]), matrices[3]
    result = np.zeros((len(types), len(output)), np.float32)
    layers = np.empty((LANES, sizes[0] if len(sizes) else 0, HIDDEN), np.float32)
    totals, states, memory = _aligned(LANES * WIDTH), _aligned(LANES * UNITS), _aligned(LANES * UNITS)
    pooled, gist, shift = _aligned(LANES * 2 * HIDDEN), _aligned(LANES * GIST), _aligned(LANES * HIDDEN)
    for group in range(0, len(sizes), LANES):
        starts, lengths = firsts[group : group + LANES], sizes[group : group + LANES]
        _both_ways(layers, types, starts, lengths, inputs, recurrent, totals, states, memory)
        pooled[:] = 0
        for lane in range(len(lengths)):
            _pool(pooled[lane * 2 * HIDDEN :], layers[lane], lengths[lane])
        _layer(gist, pooled, to_gist, 2 * HIDDEN, GIST)
        for at in range(LANES * GIST):
            gist[at] = max(gist[at], _ZERO)
        _layer(shift, gist, from_gist, GIST, HIDDEN)
        for lane in range(len(lengths)):
            for place in range(lengths[lane]):
                _finish(layers[lane, place], shift[lane * HIDDEN :], output, result[starts[lane] + place])
    return result


@_inlined
def _both_ways(
    layers: Array,
    types: Array,
    firsts: Array,
    sizes: Array,
    inputs: Array,
    recurrent: Array,
    totals: Array,
    states: Array,
    memory: Array,
) -> None:
    """Fill each token's layer from its word, and from an LSTM that runs each way over its passage.

    A row of ``inputs`` has one type's share of the forward gates, the backward gates and the layer. The gates are
    input, forget, output and candidate; the first three are halved, as sigmoid(x) = (1 + tanh(x / 2)) / 2.
    A state times ``recurrent`` gives what it adds to the next token's gates, and then to this token's layer.
    """
    for backward in range(2):
        totals[:], states[:], memory[:], lanes = 0, 0, 0, len(sizes)
        for step in range(sizes[0]):
            while sizes[lanes - 1] <= step:  # The shorter passages end first.
                lanes -= 1
            for lane in range(lanes):
                place = sizes[lane] - 1 - step if backward else step
                own = inputs[types[firsts[lane] + place], backward * GATES :]
                # A rare word's row is far away in memory, and waiting for it would take a quarter of the time.
                soon = firsts[lane] + (max(place - 2, 0) if backward else min(place + 2, sizes[lane] - 1))
                for at in range(backward * GATES, INPUTS if backward else GATES, 16):
                    prefetch(np.int64(inputs.ctypes.data) + 4 * (types[soon] * INPUTS + at))
                _step(totals[lane * WIDTH :], own, memory[lane * UNITS :], states[lane * UNITS :])
            totals[:] = 0
            _add_products(totals, states, recurrent[backward * UNITS * WIDTH :], UNITS, WIDTH)
            for lane in range(lanes):
                place = sizes[lane] - 1 - step if backward else step
                layer, added = layers[lane, place], totals[lane * WIDTH + GATES :]
                if backward:
                    own = inputs[types[firsts[lane] + place], 2 * GATES :]
                    for at in range(HIDDEN):
                        layer[at] += added[at] + own[at]
                else:
                    for at in range(HIDDEN):
                        layer[at] = added[at]


@_inlined
def _step(gates: Array, own: Array, memory: Array, state: Array) -> None:
    for at in range(GATES):
        gates[at] = _tanh(gates[at] + own[at])
    for at in range(UNITS):
        added = (_HALF + _HALF * gates[at]) * gates[3 * UNITS + at]
        memory[at] = (_HALF + _HALF * gates[UNITS + at]) * memory[at] + added
        state[at] = (_HALF + _HALF * gates[2 * UNITS + at]) * _tanh(memory[at])


@_inlined
def _pool(pooled: Array, layers: Array, size: int) -> None:
    """The largest and then the mean of each number in a passage's layers, with any below zero counted as zero."""
    part = np.float32(1 / max(size, 1))
    for place in range(size):
        layer = layers[place]
        for at in range(HIDDEN):
            value = layer[at] if layer[at] > _ZERO else _ZERO
            pooled[at] = value if value > pooled[at] else pooled[at]
            pooled[HIDDEN + at] += part * value


@_inlined
def _layer(totals: Array, vectors: Array, matrix: Array, rows: int, width: int) -> None:
    bias = matrix[rows * width :]
    for lane in range(LANES):
        for at in range(width):
            totals[lane * width + at] = bias[at]
    _add_products(totals, vectors, matrix, rows, width)


@_inlined
def _finish(layer: Array, shift: Array, output: Array, result: Array) -> None:
    for column in range(len(output)):
        total = _ZERO
        for at in range(HIDDEN):
            total += max(layer[at] + shift[at], _ZERO) * output[column, at]
        result[column] = total


@kernel
def amounts(outputs: Array, types: Array, gate: Array, bias: Array, floor: float) -> Array:
    """For each token, its praise less its criticism, times its type's gate, or zero if that is under ``floor``."""
    # Most tokens are surely under the floor: softplus(x) is less than both exp(x) and max(x, 0) + 0.7.
    result, quiet = np.zeros(len(types)), np.log(floor)
    for token in range(len(types)):
        praise, criticism = outputs[token, 0] + bias[0], outputs[token, 1] + bias[1]
        if gate[types[token]] * (max(praise, criticism, _ZERO) + 0.7) > floor and max(praise, criticism) > quiet:
            amount = gate[types[token]] * (np.logaddexp(_ZERO, praise) - np.logaddexp(_ZERO, criticism))
            result[token] = amount if abs(amount) >= floor else 0
    return result


@kernel
def repeats(document: Array, row: Array, rows: int) -> Array:
    """For each span, how many in its document have its row. A document's spans are together."""
    found, counts, first = np.empty(len(row), np.int64), np.zeros(rows, np.int64), 0
    for last in range(len(row)):
        counts[row[last]] += 1
        if last + 1 == len(row) or document[last + 1] != document[last]:
            for span in range(first, last + 1):
                found[span] = counts[row[span]]
            for span in range(first, last + 1):
                counts[row[span]] = 0
            first = last + 1
    return found
