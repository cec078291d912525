"""An unexpected class descriptor, ready to be matched against a corpus's sequences."""

import numpy as np
import pandas as pd

from kit.arrays import Flags, Ints, bounds, owner_of, places, ranges
from kit.unexpected.sequences import (
    NEG,
    Sequences,
    split_patterns,
)
from kit.work import each

NO_MATCH = 2**31 - 1
_A_TASK = 50_000  # Sequences; a task cannot be interrupted.


class Descriptor:
    """Unexpected patterns in a corpus's own item numbers. Pattern ``n`` is row ``rows[n]``; the lower, the stronger."""

    def __init__(self, sequences: Sequences, opposed: pd.DataFrame) -> None:
        names, items, edges = split_patterns(opposed["pattern"])
        items = places(names, sequences.names).take(items)
        possible = np.ones(len(opposed), bool)
        possible[owner_of(edges, np.flatnonzero(items < 0))] = False
        rows = np.flatnonzero(possible)
        self.rows = rows[np.argsort(-opposed["support"].to_numpy()[rows], kind="stable")]
        self._sequences, self._items = sequences, items
        self._starts, self._lengths = edges[self.rows], np.diff(edges)[self.rows]
        codes, self._labels = pd.factorize(opposed["label"])
        self._label = codes[self.rows]
        negation = sequences.names.index(NEG).as_py()
        self._negated_pattern = _holding(items, edges, negation)[self.rows]
        self._negated_sequence = _holding(sequences.items, sequences.edges, negation)

    def match(self, labels: pd.Categorical) -> Ints:
        """For each sequence, the strongest pattern of its document's label that it holds, or ``NO_MATCH``."""
        label_of = np.append(self._labels.get_indexer(labels.categories), -1)[labels.codes][self._sequences.document]
        tasks = []
        for code in range(len(self._labels)):
            # Most patterns need a negation and most sentences have none, so those are only tried on each other.
            for negated in (True, False):
                sequence = np.flatnonzero((label_of == code) & (self._negated_sequence == negated))
                pattern = np.flatnonzero((self._label == code) & (self._negated_pattern <= negated))
                tasks += [(sequence[at : at + _A_TASK], pattern) for at in range(0, len(sequence), _A_TASK)]
        best = np.full(len(label_of), NO_MATCH, np.int64)
        results = each(self._match, tasks, label="Matching", long=2 * len(self._labels) + 4)
        for (sequence, _), found in zip(tasks, results, strict=True):
            best[sequence] = found
        return best

    def grid(self, patterns: Ints) -> Ints:
        """A row of items for each pattern, filled out with -1."""
        lengths = self._lengths[patterns]
        grid = np.full((len(patterns), lengths.max(initial=1)), -1, np.int64)
        grid[np.arange(grid.shape[1]) < lengths[:, None]] = self._items[ranges(self._starts[patterns], lengths)]
        return grid

    def _match(self, task: tuple[Ints, Ints]) -> Ints:
        from kit.unexpected.trie import first_matches  # Imports Numba, which is slow to load.

        sequence, pattern = task
        edges, best = self._sequences.edges, np.full(len(sequence), NO_MATCH, np.int64)
        first_matches(self._sequences.items, edges[sequence], edges[sequence + 1], *self._trie(pattern), best)
        return best

    def _trie(self, pattern: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """The arrays that ``first_matches`` walks, built a level at a time."""
        width, node = len(self._sequences.names), np.zeros(len(pattern), np.int64)
        keys, ending, below, nodes = [np.array([-width])], [np.array([NO_MATCH])], [np.array([0])], 1
        for level in range(self._lengths[pattern].max(initial=0)):
            longer = self._lengths[pattern] > level
            pattern = pattern[longer]
            key, node = np.unique(
                node[longer] * width + self._items[self._starts[pattern] + level], return_inverse=True
            )
            whole = self._lengths[pattern] == level + 1
            keys, ending, below = (
                [*keys, key],
                [*ending, np.full(len(key), NO_MATCH)],
                [*below, np.full(len(key), NO_MATCH)],
            )
            np.minimum.at(ending[-1], node[whole], pattern[whole])
            np.minimum.at(below[-1], node, pattern)
            node, nodes = node + nodes, nodes + len(key)
        parent, step = np.divmod(np.concatenate(keys), width or 1)
        children = 1 + bounds(np.bincount(parent[1:], minlength=nodes))
        return children, step.astype(np.int32), np.concatenate(ending), np.concatenate(below)


def _holding(items: Ints, edges: Ints, item: int) -> Flags:
    holding = np.zeros(len(edges) - 1, bool)
    holding[owner_of(edges, np.flatnonzero(items == item))] = True
    return holding
