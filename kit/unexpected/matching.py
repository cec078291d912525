"""The sentences that hold an unexpected pattern, or a pattern of the user's own."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Ints, bounds, places, run_starts
from kit.checks import choose, has_columns, listed
from kit.corpus.corpus import Corpus, as_corpus, documents_of
from kit.unexpected.descriptor import NO_MATCH, Descriptor
from kit.unexpected.sequences import (
    CLASSES,
    NEG,
    Sequences,
    document_labels,
    sentence_rows,
    sequences_of,
)

_BEHIND = ["label", "pattern", "class_pattern", "support", "kind", "change"]


def unexpected_sentences(corpus: Any, opposed: pd.DataFrame) -> pd.DataFrame:
    """Each sentence that holds an unexpected pattern of its document's label, in corpus order.

    Of the patterns that it holds, the row gives the one whose ``class_pattern`` has the most ``support``. ``offsets``
    lists (start, end) in the document for each of its words, and ``changed`` for those swapped in or added.

    >>> import kit
    >>> reviews = pd.DataFrame({"text": ["It is good. The cast is good. The end is bad."], "label": "positive"})
    >>> opposed = kit.unexpected_patterns(kit.mine_patterns(reviews, min_support=2))
    >>> unexpected_sentences(reviews, opposed).loc[0, ["text", "class_pattern", "change", "changed"]].tolist()
    ['The end is bad.', 'be/V good/ADJ', 'good → bad', ((41, 44),)]
    """
    has_columns("opposed", opposed, [*_BEHIND, "changed"], "kit.unexpected_patterns")
    corpus = as_corpus(corpus)
    labels = document_labels(corpus)
    theirs = opposed["label"].unique()
    if len(theirs) and not labels.categories.isin(theirs).any():
        ours = listed(labels.categories, last="and")
        raise ValueError(f"the patterns are for {listed(theirs, last='and')}, but the labels are {ours}")
    return matches(corpus, opposed, labels)


def matches(corpus: Corpus, opposed: pd.DataFrame, labels: pd.Categorical) -> pd.DataFrame:
    """``unexpected_sentences``, with these labels for the documents."""
    sequences = sequences_of(corpus)
    descriptor = Descriptor(sequences, opposed)
    best = descriptor.match(labels)

    # Where a sentence is several sequences, the best of them speaks for it.
    sequence = np.flatnonzero(best != NO_MATCH)
    sequence = sequence[np.lexsort((best[sequence], sequences.sentence[sequence]))]
    sequence = sequence[run_starts(sequences.sentence[sequence])]
    behind = opposed.iloc[descriptor.rows[best[sequence]]].reset_index(drop=True)
    grid = descriptor.grid(best[sequence])
    at = _leftmost(sequences, sequence, grid, grid + 1)
    changed = behind["changed"].to_numpy()[:, None] >> np.arange(at.shape[1]) & 1
    found = pd.concat([sentence_rows(corpus, sequences.sentence[sequence]), behind[_BEHIND]], axis=1)
    return found.assign(offsets=_offsets(sequences, at), changed=_offsets(sequences, np.where(changed, at, -1)))


def find_pattern(corpus: Any, pattern: str, *, label: str | None = None) -> pd.DataFrame:
    """The sentences that hold a pattern, gaps allowed, with their ``label`` and the words' ``offsets``.

    An item is lemma/CLASS, where the class is ADJ, ADV, N or V; or NEG. ``*`` is any lemma, or alone any item.

    >>> find_pattern(["The plot isn't very good. Good grief."], "be/V NEG */ADJ")["offsets"].tolist()
    [((9, 11), (11, 14), (20, 24))]
    """
    corpus = as_corpus(corpus)
    sequences, labels = sequences_of(corpus), documents_of(corpus.shards, ["label"])["label"]
    low, high = np.array([_item_range(sequences, item, pattern) for item in pattern.split() or [""]]).T
    sequence = np.arange(len(sequences.document))
    if label is not None:
        choose("label", label, labels.dropna().unique())
        sequence = sequence[(labels == label).to_numpy()[sequences.document]]
    at = _leftmost(sequences, sequence, np.tile(low, (len(sequence), 1)), np.tile(high, (len(sequence), 1)))
    holds = np.flatnonzero(at[:, -1] >= 0)
    holds = holds[run_starts(sequences.sentence[sequence[holds]])]
    sequence, at = sequence[holds], at[holds]
    found = sentence_rows(corpus, sequences.sentence[sequence])
    return found.assign(label=labels.iloc[sequences.document[sequence]].array, offsets=_offsets(sequences, at))


def _leftmost(sequences: Sequences, sequence: Ints, low: Ints, high: Ints) -> Ints:
    from kit.unexpected.trie import leftmost

    return leftmost(sequences.items, sequences.edges[sequence], sequences.edges[sequence + 1], low, high)


def _offsets(sequences: Sequences, at: Ints) -> pd.Series:
    """For each row of places, a tuple of (start, end). Lists by the thousand would set off the garbage collector."""
    spans = tuple(zip(*sequences.offsets[at[at >= 0]].T.tolist(), strict=True))
    edges = bounds((at >= 0).sum(axis=1)).tolist()
    return pd.Series([spans[first:stop] for first, stop in pairwise(edges)], dtype=object)


def _item_range(sequences: Sequences, item: str, pattern: str) -> tuple[int, int]:
    """The item numbers that one item of a user's pattern stands for."""
    if item == "*":
        return 0, len(sequences.names)
    lemma, _, word_class = item.rpartition("/")
    if word_class.upper() not in CLASSES:
        raise ValueError(
            f"{item!r} in the pattern {pattern!r} needs a class, as in 'be/V NEG */ADJ'; choose {listed(CLASSES)}"
        )
    code = CLASSES.index(word_class.upper())
    if lemma in ("*", "") or CLASSES[code] == NEG:
        low, high = np.searchsorted(sequences.classes, [code, code + 1])
        return int(low), int(high)
    number = places(pa.array([f"{lemma.lower()}/{CLASSES[code]}"]), sequences.names)[0]
    return number, number + 1
