"""The second paper's three text classifiers, over sparse counts of words in documents."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from kit.arrays import Floats, Ints, owners
from kit.orientation.bitags import information_gain

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS = 30
_ROWS = 1000  # Test documents compared with the training set at a time.


def naive_bayes(train: csr_array, labels: Ints, test: csr_array) -> Ints:
    """Multinomial, with add-one smoothing."""
    counts = _class_sums(train, labels) + 1
    sizes = np.bincount(labels)
    priors = np.log(sizes, out=np.full(len(sizes), -np.inf), where=sizes > 0)
    return _best(test @ np.log(counts / counts.sum(axis=1, keepdims=True)).T + priors)


def rocchio(train: csr_array, labels: Ints, test: csr_array) -> Ints:
    """The class whose summed TF-IDF vector makes the smallest angle with the document's."""
    train, test = _tf_idf(train, test)
    prototypes = _class_sums(train, labels)
    return _best(test @ (prototypes / np.linalg.norm(prototypes, axis=1, keepdims=True).clip(min=1e-12)).T)


def nearest_neighbours(train: csr_array, labels: Ints, test: csr_array) -> Ints:
    """A vote of the nearest training documents, weighted by TF-IDF cosine. Ties with the last of them vote too."""
    train, test = _tf_idf(train, test)
    columns, members, votes = train.T.tocsr(), np.eye(labels.max() + 1)[labels], []
    for first in range(0, test.shape[0], _ROWS):
        cosines = (test[first : first + _ROWS] @ columns).toarray().round(10)
        last = -min(NEIGHBOURS, len(labels))
        cosines[cosines < np.partition(cosines, last, axis=1)[:, [last]]] = 0
        votes.append(np.einsum("td,dc->tc", cosines, members))
    return _best(np.concatenate(votes))


CLASSIFIERS: dict[str, Callable[[csr_array, Ints, csr_array], Ints]] = {
    "knn": nearest_neighbours,
    "naive_bayes": naive_bayes,
    "tfidf": rocchio,
}


def most_informative(train: csr_array, labels: Ints, count: int) -> Ints:
    """The words whose presence has the highest mutual information with the class."""
    sizes = np.bincount(labels).astype(float)
    gain = information_gain(_class_sums((train > 0).astype(float), labels).T, sizes)
    return np.argsort(-gain.round(12), kind="stable")[:count]


def _class_sums(rows: csr_array, labels: Ints) -> Floats:
    return (rows.T @ np.eye(labels.max() + 1)[labels]).T


def _tf_idf(train: csr_array, test: csr_array) -> tuple[csr_array, csr_array]:
    """Both as unit vectors of count × (1 + log((1 + documents) / (1 + documents with the word)))."""
    idf = 1 + np.log((1 + train.shape[0]) / (1 + np.bincount(train.indices, minlength=train.shape[1])))

    def weighed(counts: csr_array) -> csr_array:
        vectors = counts.astype(float)
        vectors.data *= idf[vectors.indices]
        row = owners(vectors.indptr)
        vectors.data /= np.sqrt(np.bincount(row, vectors.data**2))[row]
        return vectors

    return weighed(train), weighed(test)


def _best(scores: Floats) -> Ints:
    return scores.round(9).argmax(axis=1)  # Rounded, so that a tie goes the same way on every machine.
