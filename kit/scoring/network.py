"""The general model's network: it reads each sentence both ways, and gives each token an amount of praise or criticism.

``docs/methods.md`` has the formulas, and ``data/scripts/general/student.py`` the same network for training.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, Ints, owners, to_numpy
from kit.text.spelling import unstretched
from kit.text.tokens import Tokens

UNKNOWN, NAME, IDENTITY = 0, 1, 2
"""The rows that many words share. To an unknown word's, the groups of letters in it add the rest."""


class Words(NamedTuple):
    """Tokens as the network reads them: each one's type, and each type's word, row and case."""

    types: Ints
    words: pa.Array
    rows: Ints
    cases: Ints
    """0 for lower case, 1 for a capital first letter, 2 for all capitals."""


@dataclass(frozen=True, eq=False)
class Network:
    """Its weights, its vocabulary and its constants. Names share a row, as do words for groups of people."""

    arrays: dict[str, Any]

    def __getstate__(self) -> dict[str, Any]:
        return {"arrays": self.arrays}

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each known word's row. A dict, because Arrow would hash the whole vocabulary again for each short text."""
        words = self.arrays["words"].tobytes().decode("utf-8").split("\n")
        return dict(zip(words, self.arrays["rows"].tolist(), strict=True))

    def number(self, name: str) -> float:
        """One of the network's learned or chosen constants."""
        return float(self.arrays[name].item())

    def _vectors(self, words: pa.Array, rows: Ints, cases: Ints) -> Any:
        """A vector for each type."""
        from kit.scoring import kernels

        arrays = self.arrays
        vectors = arrays["word_vectors"][rows] * arrays["word_scales"][rows, None] + arrays["cases"][cases]
        unknown = np.flatnonzero(rows == UNKNOWN)
        groups = letter_groups(words.take(unknown), len(arrays["group_vectors"]))
        kernels.add_means(vectors, unknown, *groups, arrays["group_vectors"], arrays["group_scales"])
        return vectors

    def read(self, tokens: Tokens, passages: Ints) -> tuple[Floats, Floats]:
        """For each token its amount, which is mostly zero; and for each passage, how much it seems to matter."""
        from kit.scoring import kernels

        arrays = self.arrays
        types, words, rows, cases = words_of(tokens, self.rows, arrays["ambiguous"], arrays["people"])
        vectors, sizes = self._vectors(words, rows, cases), np.diff(passages)
        inputs = kernels.products(vectors, arrays["input"], arrays["input_bias"])
        order = np.argsort(-sizes, kind="stable")
        matrices = (arrays[name] for name in ("recurrent", "to_gist", "from_gist", "output"))
        outputs = kernels.read(types, passages[order], sizes[order], inputs, *matrices)
        # The gate sees the word alone, which keeps the amounts on words that can carry an opinion.
        opening = np.einsum("ij,j->i", vectors, arrays["gate"], dtype=float) + self.number("gate_bias")
        gate = arrays["speaks"][rows] / (1 + np.exp(-opening))
        importance = np.bincount(owners(passages), outputs[:, 2], len(sizes)) / np.maximum(sizes, 1)
        return kernels.amounts(outputs, types, gate, arrays["output_bias"], self.number("floor")), importance

    def shares(self, sizes: Floats, importance: Floats, document: Ints) -> Floats:
        """For each passage, how much it counts in its ``document``: 1 if it stands alone. ``sizes`` sums its amounts'.

        All is measured in opinions and not in sentences, so facts neither dilute a review nor move its first opinion.
        """
        opinion = np.tanh((sizes / self.number("neutral")) ** 2)
        total = np.bincount(document, opinion)[document]
        before = np.cumsum(opinion) - opinion
        before -= before[np.searchsorted(document, document)]
        place = self.number("opening") * np.exp(-before) + self.number("closing") * np.exp(
            (before + opinion - total) / 2
        )
        weight, counted = np.exp(2 * np.tanh((importance + place) / 2)), opinion + 1e-3
        mean_weight = np.bincount(document, weight * counted)[document] / np.bincount(document, counted)[document]
        return weight / mean_weight * np.maximum(total, 1) ** -self.number("damping")


class Heard(NamedTuple):
    """The tokens that have an amount, those amounts, and for each passage its bounds, document and importance."""

    at: Ints
    amounts: Floats
    passages: Ints
    document: Ints
    importance: Floats


def heard(tokens: Tokens, network: Network) -> Heard:
    """What the network makes of these tokens. It is small enough to keep, so learning and scoring can share it."""
    passages, document = passages_of(tokens)
    amounts, importance = network.read(tokens, passages)
    at = np.flatnonzero(amounts)
    return Heard(at, amounts[at], passages, document, importance)


def passages_of(tokens: Tokens) -> tuple[Ints, Ints]:
    """The token bounds of what is read together, and each one's document: a sentence, or a question and its answer."""
    edges, document = tokens.sentences, owners(tokens.documents)
    asks = np.append(to_numpy(pc.equal(tokens.column("word"), "?")).take(tokens.types), False)
    opens = np.ones(len(edges), bool)
    opens[1:-1] = ~asks[edges[1:-1] - 1] | (np.diff(edges)[:-1] == 0) | (np.diff(document) > 0)
    return edges[opens].astype(np.int64), document[opens[:-1]]


def words_of(tokens: Tokens, known: dict[str, int], ambiguous: Ints, people: Ints) -> Words:
    """Stretched letters are undone. An ``ambiguous`` row before one of ``people`` is an identity: "blind son"."""
    words, text = unstretched(tokens.column("word"), known.__contains__), tokens.column("text")
    rows = np.array([*(known.get(word, UNKNOWN) for word in words.to_pylist()), IDENTITY], np.intp)
    cases = np.append(np.where(to_numpy(pc.utf8_is_title(text)), 1, 2 * to_numpy(pc.utf8_is_upper(text))), 0)
    cases[(rows == NAME) | (rows == IDENTITY)] = 0  # Or "Muslim" would differ from "atheist".
    types = tokens.types.astype(np.int32)
    at = np.flatnonzero(np.isin(rows, ambiguous).take(types[:-1]))
    types[at[np.isin(rows[types[at + 1]], people) & ~tokens.opens[at + 1]]] = len(words)
    return Words(types, pa.concat_arrays([words, pa.array([""], words.type)]), rows, cases)


def letter_groups(words: pa.Array, buckets: int) -> tuple[Ints, Ints]:
    """The buckets of each word's groups of letters, with its ends marked, and the bounds of each word's."""
    from kit.scoring import kernels

    marked = pc.binary_join_element_wise("<", words.cast(pa.string()), ">", "")
    _, edges, letters = marked.buffers()
    edges = np.frombuffer(edges, np.int32)[: len(marked) + 1].copy()
    return kernels.letter_groups(np.frombuffer(letters or b"", np.uint8).copy(), edges, buckets)
