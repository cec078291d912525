"""The matching kernels: which patterns a sequence holds, and where."""

import numpy as np

from kit.compiled import kernel


@kernel
def first_matches(
    items: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    children: np.ndarray,
    steps: np.ndarray,
    ending: np.ndarray,
    best_below: np.ndarray,
    best: np.ndarray,
) -> None:
    """Lower ``best[s]`` to the smallest number of a pattern that ``items[starts[s]:stops[s]]`` holds.

    Node 0 is the root of a trie. The children of node ``n`` are ``children[n]:children[n + 1]``, sorted by ``steps``,
    the item that leads to each. ``ending`` is the pattern that ends at a node, and ``best_below`` the smallest from
    there down. A node is entered at most once for each sequence, at the leftmost place that reaches it.
    """
    entered = np.full(len(steps), -1, np.int32)
    stack = np.empty((len(steps), 2), np.int64)
    # A bit for each child's item, modulo 64, which rules out most items with no search.
    sieve = np.zeros(len(steps), np.int64)
    for node in range(len(steps)):
        for child in range(children[node], children[node + 1]):
            sieve[node] |= 1 << (steps[child] & 63)
    for s in range(len(starts)):
        stack[0, 0], stack[0, 1], depth = 0, starts[s], 1
        while depth:
            depth -= 1
            node, start = stack[depth, 0], stack[depth, 1]
            if best_below[node] >= best[s]:
                continue
            for p in range(start, stops[s]):
                if not sieve[node] >> (items[p] & 63) & 1:
                    continue
                child, size = children[node], children[node + 1] - children[node]
                while size > 1:
                    half = size >> 1
                    child += half * (steps[child + half] <= items[p])
                    size -= half
                if steps[child] == items[p] and entered[child] != s:
                    entered[child], best[s] = s, min(best[s], ending[child])
                    if sieve[child] and best_below[child] < best[s]:
                        stack[depth, 0], stack[depth, 1], depth = child, p + 1, depth + 1


@kernel
def leftmost(items: np.ndarray, starts: np.ndarray, stops: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """For each sequence ``s``, the leftmost places whose items lie in ``low[s, i]:high[s, i]`` in turn, then -1s."""
    found = np.full(low.shape, -1, np.int64)
    for s in range(len(starts)):
        i = 0
        for p in range(starts[s], stops[s]):
            if i < low.shape[1] and low[s, i] <= items[p] < high[s, i]:
                found[s, i], i = p, i + 1
    return found
