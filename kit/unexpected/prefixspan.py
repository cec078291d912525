"""The mining kernel: PrefixSpan, with BIDE's tests for closed and maximal patterns.

Sequences lie end to end in ``items``, with -1 before and after each. ``previous[p]`` is the last place before ``p``
that holds the same item, or -1. So the item at ``p`` is the first of its kind from ``q`` on when ``previous[p] < q``,
which is how a sequence is counted only once.
"""

import numpy as np

from kit.compiled import kernel

ALL, CLOSED, MAXIMAL = range(3)


@kernel
def index(items: np.ndarray, kinds: int) -> tuple[np.ndarray, np.ndarray]:
    """(previous, support): support is the number of sequences that hold each item."""
    previous, last, support = np.empty(len(items), np.int32), np.full(kinds, -1, np.int32), np.zeros(kinds, np.int64)
    start = 0
    for p in range(len(items)):
        if items[p] < 0:
            start = previous[p] = p
        else:
            previous[p], last[items[p]] = last[items[p]], p
            support[items[p]] += previous[p] < start
    return previous, support


@kernel
def _can_insert(
    items: np.ndarray,
    previous: np.ndarray,
    pattern: np.ndarray,
    ends: np.ndarray,
    needed: int,
    anywhere: bool,
    counts: np.ndarray,
    touched: np.ndarray,
) -> bool:
    """Whether one more item, in one gap of the pattern, still fits in ``needed`` of the pattern's sequences.

    Unless ``anywhere``, it must fit by where the pattern first ends. ``counts`` is all zeros before and after.
    """
    for gap in range(len(pattern) + anywhere):
        best = seen = 0
        for s in range(len(ends)):
            # The gap is widest with the items before it as far left, and those after it as far right, as they go.
            low, high = ends[s], ends[s] + 1
            while items[low - 1] >= 0:
                low -= 1
            while anywhere and items[high] >= 0:
                high += 1
            for i in range(gap):
                while items[low] != pattern[i]:
                    low += 1
                low += 1
            for i in range(len(pattern) - 1, gap - 1, -1):
                high -= 1
                while items[high] != pattern[i]:
                    high -= 1
            for p in range(low, high):
                if previous[p] < low:
                    touched[seen] = items[p]
                    seen += counts[items[p]] == 0
                    counts[items[p]] += 1
                    best = max(best, counts[items[p]])
            if best >= needed or best + len(ends) - s - 1 < needed:
                break
        for t in range(seen):
            counts[touched[t]] = 0
        if best >= needed:
            return True
    return False


@kernel
def grow(
    items: np.ndarray,
    previous: np.ndarray,
    roots: np.ndarray,
    marks: np.ndarray,
    wanted: np.ndarray,
    least: int,
    keep: int,
    limit: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """(items, lengths, supports, number tried) of the patterns that begin with an item where ``roots`` is true.

    ``wanted[n]`` says whether length ``n`` is reported. ``marks`` has a bit for each required class: a pattern has each
    bit at most once and, if there are any, at least one. It gives up after trying ``limit`` patterns.
    """
    counts, touched = np.zeros(len(marks), np.int64), np.empty(len(marks) + 1, np.int32)
    cursor = np.full(len(marks), -1, np.int64)
    found, lengths, supports = [0][:0], [0][:0], [0][:0]  # Empty lists whose type Numba can tell.
    unmarked, tried = not marks.any(), 0
    # Each entry is a pattern, its marks, and where it first ends in each sequence that holds it.
    stack = [(np.empty(0, np.int32), 0, np.flatnonzero(items[:-1] < 0).astype(np.int32))]
    while stack and tried <= limit:
        pattern, marked, ends = stack.pop()
        size = len(pattern)
        tried += 1 + size // 8  # A long pattern takes the memory of several.
        grows = size + 1 < len(wanted)
        # If an item fits before the first end in every sequence, it fits in every longer pattern too: none is closed.
        # Just short of the longest length, asking costs more than it saves.
        worth_asking = keep != ALL and grows and (size == 1 or size + 2 < len(wanted))
        if worth_asking and _can_insert(items, previous, pattern, ends, len(ends), False, counts, touched):
            continue
        if wanted[size] and (marked or unmarked):
            needed = len(ends) if keep == CLOSED else least
            if keep == ALL or not _can_insert(items, previous, pattern, ends, needed, True, counts, touched):
                for item in pattern:
                    found.append(int(item))
                lengths.append(size)
                supports.append(len(ends))
        if not grows:
            continue

        seen = 0
        for end in ends:
            p = end + 1
            while items[p] >= 0:
                touched[seen] = items[p]
                seen += counts[items[p]] == 0 and previous[p] <= end
                counts[items[p]] += previous[p] <= end
                p += 1
        total, needs_mark = 0, size + 2 == len(wanted) and not (marked or unmarked)
        for item in touched[:seen]:
            allowed = marks[item] > 0 if needs_mark else marks[item] & marked == 0
            if counts[item] >= least and allowed and (size > 0 or roots[item]):
                cursor[item], total = total, total + counts[item]
        next_ends = np.empty(total, np.int32)
        for end in ends[: len(ends) if total else 0]:
            p = end + 1
            while items[p] >= 0:
                if cursor[items[p]] >= 0 and previous[p] <= end:
                    next_ends[cursor[items[p]]] = p
                    cursor[items[p]] += 1
                p += 1
        for item in touched[:seen]:
            if cursor[item] >= 0:
                longer = np.empty(size + 1, np.int32)
                for i in range(size):
                    longer[i] = pattern[i]
                longer[size] = item
                stack.append((longer, marked | marks[item], next_ends[cursor[item] - counts[item] : cursor[item]]))
            counts[item], cursor[item] = 0, -1
    return np.array(found), np.array(lengths), np.array(supports), tried
