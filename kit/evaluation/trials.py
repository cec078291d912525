"""One trial of the second paper's validation: classify a split with and without the unexpected sentences."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, bounds, owners, places
from kit.corpus.corpus import Corpus
from kit.evaluation.classifiers import CLASSIFIERS, most_informative
from kit.text.words import STOP_WORDS, among
from kit.unexpected.descriptor import NO_MATCH, Descriptor
from kit.unexpected.mining import Mining, mine
from kit.unexpected.sequences import sequences_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PRUNED_TO = 10
VERSIONS = ("d", "d_minus_r", "d_minus_u", "u")
"""The documents whole, less random sentences, less unexpected ones, and with only the unexpected ones."""


class Outcome(NamedTuple):
    """What one classifier did in one trial."""

    removed: Flags
    """For each sentence, whether it was taken as unexpected."""
    predictions: dict[str, Ints]
    """For each version, a class for each test document; -1 in "u" where the document has no unexpected sentence."""


@dataclass(frozen=True)
class Study:
    """A corpus as sentences of counted words, with the way to find its unexpected sentences."""

    corpus: Corpus
    counts: csr_array
    document: Ints
    """For each sentence, its document."""
    oppose: Callable[[pd.DataFrame], pd.DataFrame]

    @staticmethod
    def of(corpus: Corpus, oppose: Callable[[pd.DataFrame], pd.DataFrame]) -> Study:
        """Count each sentence's words, stop words aside."""
        from scipy import sparse

        vocabularies = (shard.tokens().vocabulary for shard in corpus.shards)
        words = pc.unique(pa.concat_tables(table.filter(table["is_word"]) for table in vocabularies)["word"]).sort()
        words = words.filter(~among(words, STOP_WORDS))
        blocks, sizes = [], []
        for shard in corpus.shards:
            tokens = shard.tokens()
            column = places(tokens.column("word"), words).take(tokens.types)
            cells = (owners(tokens.sentences)[column >= 0], column[column >= 0])
            blocks.append(sparse.csr_array((np.ones(len(cells[0])), cells), (len(tokens.sentences) - 1, len(words))))
            sizes.append(np.diff(tokens.documents))
        return Study(corpus, sparse.vstack(blocks, format="csr"), owners(bounds(np.concatenate(sizes))), oppose)

    def descriptor(self, labels: pd.Categorical, mining: Mining) -> Descriptor:
        """The unexpected patterns of the documents that have one of these labels."""
        sequences = sequences_of(self.corpus)
        return Descriptor(sequences, self.oppose(mine(sequences, labels, mining)))

    def unexpected(self, descriptor: Descriptor, labels: pd.Categorical) -> Flags:
        """For each sentence, whether it is unexpected under the label given for its document."""
        flags = np.zeros(len(self.document), bool)
        flags[sequences_of(self.corpus).sentence[descriptor.match(labels) != NO_MATCH]] = True
        return flags

    def documents(self, kept: Flags) -> csr_array:
        """Each document's word counts, from these sentences only."""
        from scipy import sparse

        sentence = np.flatnonzero(kept)
        shape = (len(self.corpus), len(kept))
        return sparse.csr_array((np.ones(len(sentence)), (self.document[sentence], sentence)), shape) @ self.counts


def run_trial(
    study: Study,
    labels: pd.Categorical,
    test: Ints,
    settings: list[tuple[str, bool]],
    mining: Mining,
    *,
    seed: int,
    leaked: Flags | None = None,
) -> dict[tuple[str, bool], Outcome]:
    """The outcome for each (classifier, pruned). Labelled documents that are not in ``test`` are the training set.

    The test labels are erased first. Only ``leaked``, the sentences that the paper's protocol removes, can carry them.
    """
    labels = labels.copy()
    labels[test] = np.nan
    train, in_test = np.flatnonzero(labels.codes >= 0), np.isin(study.document, test)
    classes = labels.codes.astype(np.int64)

    # A test sentence is judged under every class that its document might be predicted to have.
    if leaked is None:
        descriptor = study.descriptor(labels, mining)
        known, under = study.unexpected(descriptor, labels), []
        for code in range(len(labels.categories)):
            supposed = np.full(len(labels), -1)
            supposed[test] = code
            under.append(study.unexpected(descriptor, pd.Categorical.from_codes(supposed, dtype=labels.dtype)))
    else:
        known, under = leaked & ~in_test, [leaked & in_test] * len(labels.categories)

    each_document = (known.sum() / len(train)) if leaked is None else leaked.sum() / (len(train) + len(test))
    whole = study.documents(np.ones(len(known), bool))
    thinned = study.documents(~_at_random(study.document, len(labels), each_document, np.random.default_rng(seed)))
    vocabulary = {False: np.flatnonzero(whole[train].sum(axis=0))}
    vocabulary[True] = vocabulary[False][
        most_informative(whole[train][:, vocabulary[False]], classes[train], PRUNED_TO)
    ]

    outcomes = {}
    for classifier, pruned in settings:

        def classify(
            counts: csr_array, train: Ints = train, classifier: str = classifier, pruned: bool = pruned
        ) -> Ints:
            counts = counts[:, vocabulary[pruned]]
            return CLASSIFIERS[classifier](counts[train], classes[train], counts[test])

        first = np.zeros(len(labels), np.int64)
        first[test] = classify(whole)
        removed = known | np.array(under)[first[study.document], np.arange(len(known))]
        only, has_any = study.documents(removed), np.bincount(study.document[removed], minlength=len(labels)) > 0
        alone = (
            np.where(has_any[test], classify(only, train[has_any[train]]), -1)
            if has_any[train].any()
            else np.full(len(test), -1)
        )
        predictions = [first[test], classify(thinned), classify(whole - only), alone]
        outcomes[classifier, pruned] = Outcome(removed, dict(zip(VERSIONS, predictions, strict=True)))
    return outcomes


def _at_random(document: Ints, documents: int, mean: float, rng: np.random.Generator) -> Flags:
    """``mean`` sentences of each document, rounded up or down at random."""
    count = np.floor(mean + rng.random(documents))
    order = np.argsort(document + rng.random(len(document)))
    chosen = np.empty(len(document), bool)
    chosen[order] = np.arange(len(document)) - np.searchsorted(document, document) < count[document]
    return chosen
