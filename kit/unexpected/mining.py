"""Class patterns: the gapped sequences of items that a class's sentences often hold (Definition 2)."""

import math
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Ints, bounds, owners, ranges
from kit.checks import choose, listed, several, whole_number
from kit.corpus.corpus import as_corpus
from kit.unexpected.sequences import CLASSES, LONGEST, Sequences, document_labels, join_items, sequences_of
from kit.work import each

KEEPS = ("all", "closed", "maximal")
FLOOR = 2
"""The support used where the share asked for is below one sentence: what is said once is no pattern."""
MOST_PATTERNS = 2_000_000
_ITEMS_A_TASK = 400_000  # A task cannot be interrupted, so a large class is mined in many.


@dataclass(frozen=True)
class Mining:
    """The settings of ``mine_patterns``, checked."""

    min_support: float
    lengths: int | Iterable[int] | None
    keep: str
    require: str | Iterable[str] | None

    def __post_init__(self) -> None:
        support = self.min_support
        if (
            isinstance(support, bool)
            or not isinstance(support, Real)
            or not (0 < support <= (math.inf if isinstance(support, Integral) else 1))
        ):
            raise ValueError(
                f"min_support={support!r} must be a share above 0 and up to 1, or a whole number of sentences"
            )
        object.__setattr__(self, "lengths", several(range(1, LONGEST + 1) if self.lengths is None else self.lengths))
        object.__setattr__(self, "require", several(self.require or ()))
        for length in several(self.lengths) or [()]:
            whole_number("lengths", length)
        for word_class in several(self.require):
            choose("require", word_class, CLASSES)
        choose("keep", self.keep, KEEPS)

    def least(self, sentences: int) -> tuple[int, bool]:
        """The support that a class of this many sentences needs, and whether that is the floor."""
        if isinstance(self.min_support, Integral):
            return int(self.min_support), False
        share = round(self.min_support * sentences, 9)
        return (math.ceil(share), False) if share >= 1 else (FLOOR, True)


def mine_patterns(
    corpus: Any,
    *,
    min_support: float = 0.0005,
    lengths: int | Iterable[int] | None = (2, 3),
    keep: str = "closed",
    require: str | Iterable[str] | None = ("ADJ", "ADV"),
) -> pd.DataFrame:
    """Each label's frequent patterns: label, pattern, model, length, and support (a number of sentences).

    ``min_support`` is a share of the class's sentences, or as an integer a number of them. ``lengths`` lists the
    lengths wanted; None is any. ``keep`` is "all", "closed" or "maximal", judged before the other filters. A pattern
    has at most one item of each class in ``require``, and at least one of them. ``.attrs`` gives the support used.

    >>> reviews = pd.DataFrame({"text": ["The film is good. The cast is also good."], "label": "positive"})
    >>> mine_patterns(reviews, min_support=2)
          label        pattern  model  length  support
    0  positive  be/V good/ADJ  V-ADJ       2        2
    """
    settings, corpus = Mining(min_support, lengths, keep, require), as_corpus(corpus)
    labels = document_labels(corpus)
    patterns = mine(sequences_of(corpus), labels, settings)
    for note in patterns.attrs["notes"]:
        warnings.warn(note, stacklevel=2)
    return patterns


def mine(sequences: Sequences, labels: pd.Categorical, settings: Mining) -> pd.DataFrame:
    """``mine_patterns``, for the documents that have one of these labels."""
    from kit.unexpected import prefixspan  # Imports Numba, which is slow to load.

    label_of = labels.codes[sequences.document]
    sizes = dict(
        zip(
            labels.categories, np.bincount(label_of + 1, minlength=len(labels.categories) + 1)[1:].tolist(), strict=True
        )
    )
    least = {label: settings.least(size) for label, size in sizes.items()}
    wanted = np.isin(np.arange(min(max(several(settings.lengths)), LONGEST) + 1), several(settings.lengths))
    marks = np.array([(name in several(settings.require)) << n for n, name in enumerate(CLASSES)])[sequences.classes]

    def prepare(code: int) -> tuple[Ints, Ints, Ints]:
        """One class's sequences, without the items that are too rare to be in any pattern."""
        items = _laid_out(sequences, np.flatnonzero(label_of == code))
        _, support = prefixspan.index(items, len(marks))
        items = items[np.append(support >= least[labels.categories[code]][0], True).take(items)]
        return items, *prefixspan.index(items, len(marks))

    def grow(task: tuple[int, int, int]) -> tuple[Ints, Ints, Ints, int]:
        code, turn, turns = task
        items, previous, support = prepared[code]
        roots = np.zeros(len(marks), bool)
        frequent = np.flatnonzero(support)
        roots[frequent[np.argsort(-support[frequent], kind="stable")[turn::turns]]] = True
        needed, keep = least[labels.categories[code]][0], KEEPS.index(settings.keep)
        return prefixspan.grow(items, previous, roots, marks, wanted, needed, keep, MOST_PATTERNS)

    prepared = list(each(prepare, range(len(sizes)), label="Preparing", long=10**9))
    turns = [min(1 + len(items) // _ITEMS_A_TASK, 32) for items, _, _ in prepared]
    tasks = [(code, turn, count) for code, count in enumerate(turns) for turn in range(count)]
    results = list(_within_limit(each(grow, tasks, label="Mining", long=len(sizes) + 4), settings))

    items, length, support = (np.concatenate([result[column] for result in results]) for column in range(3))
    code = np.repeat([task[0] for task in tasks], [len(result[1]) for result in results])
    starts = bounds(length)[:-1]
    order = np.lexsort((items[starts], length, -support, code))
    items, edges = items[ranges(starts[order], length[order])], bounds(length[order])
    table = {
        "label": pa.array(labels.categories.tolist(), pa.string()).take(code[order]),
        "pattern": join_items(sequences.names, items, edges),
        "model": join_items(pa.array(CLASSES), sequences.classes[items], edges, "-"),
        "length": length[order],
        "support": support[order],
    }
    patterns = pa.table(table).to_pandas()
    floored = [label for label, (_, is_floor) in least.items() if is_floor]
    note = f"min_support={settings.min_support} is below one sentence for {listed(floored, last='and', most=5)}"
    patterns.attrs = {
        "sentences": sizes,
        "min_support": {label: support for label, (support, _) in least.items()},
        "notes": [f"{note}, so a floor of {FLOOR} sentences was used"] if floored else [],
    }
    return patterns


def pattern_models(patterns: pd.DataFrame) -> pd.DataFrame:
    """The paper's Tables 2 and 3: how many patterns of each model each label has, by length and commonest first."""
    counts = patterns.groupby(["length", "model", "label"]).size().unstack("label", fill_value=0)
    order = np.lexsort((-counts.sum(axis=1).to_numpy(), counts.index.get_level_values("length")))
    return counts.iloc[order].rename_axis(columns=None)


def _laid_out(sequences: Sequences, wanted: Ints) -> Ints:
    """The wanted sequences end to end, with -1 before and after each."""
    sizes = np.diff(sequences.edges)[wanted]
    items = np.full(sizes.sum() + len(wanted) + 1, -1, np.int32)
    items[np.arange(sizes.sum()) + owners(bounds(sizes)) + 1] = sequences.items[ranges(sequences.edges[wanted], sizes)]
    return items


def _within_limit(results: Iterable[tuple[Ints, Ints, Ints, int]], settings: Mining) -> Iterator[tuple[Any, ...]]:
    tried = 0
    for result in results:
        tried += result[3]
        if tried > MOST_PATTERNS:
            raise ValueError(
                f"min_support={settings.min_support} leads to over {MOST_PATTERNS:,} frequent patterns; "
                "raise min_support, or ask for shorter lengths"
            )
        yield result
