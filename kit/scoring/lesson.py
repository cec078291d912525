"""A corpus as ``learn`` sees it: a matrix with a row for each document and a column for each phrase."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, Ints, owner_of, owners, places, to_numpy
from kit.checks import choose
from kit.corpus.batches import Batch, batch_edges
from kit.corpus.corpus import as_batches
from kit.corpus.hits import Search
from kit.scoring.fitting import Examples, Fit
from kit.scoring.general import general_model
from kit.scoring.model import Model
from kit.scoring.reader import Reader
from kit.scoring.scores import Scores
from kit.scoring.seeds import Seeds, check_seeds
from kit.scoring.tables import PhraseTable
from kit.scoring.voting import LEAST_DOCUMENTS, Evidence
from kit.scoring.words import WordExtractor, candidates, no_words
from kit.work import each

SEED_WEIGHT = 2.0
MOST_PHRASES = 20_000
"""Votes add no more than this to a network. Past it the table only grows."""
SMALLEST = 0.05
"""A new phrase that weighs less, beside the others, is left out: it would only clutter explanations."""
TRUST_BESIDE_NETWORK, TRUST_BESIDE_TABLE, TRUST_BESIDE_SEEDS = 0.15, 1.0, 4.0
"""How far what is learned may move the scores, as a multiple of their size. The less was known, the further."""


class _Part(NamedTuple):
    """A batch's rows of the matrix, of ``Examples.strength`` and of sketches; and then three columns for its spans."""

    counts: Any
    strength: Floats
    sketches: Any
    document: Ints
    column: Ints
    said: Floats
    """The sum of the network's amounts on the span's words."""


class Lesson:
    """The matrix holds multipliers. Its last two columns are all that a network praises, and all that it criticises.

    ``original`` has, for each document, the first that it is a copy of. Only the ``distinct`` ones vote.
    """

    def __init__(self, batches: Sequence[Batch], seeds: Seeds, prior: str | Model | None) -> None:
        if not isinstance(prior, Model):
            choose("prior", prior, ["general", None])
        self.prior = general_model() if isinstance(prior, str) else prior
        self.reader = self.prior if isinstance(self.prior, Reader) else None
        start = self.reader.added if self.reader else self.prior or no_words(WordExtractor(), {})
        if not (isinstance(start, PhraseTable) and isinstance(start.extractor, WordExtractor)):
            raise ValueError("prior= must be 'general', None, or a model from kit.general_model or kit.learn")
        check_seeds(seeds, batches, Search(), "word", needed=self.prior is None)
        signs = dict.fromkeys(seeds.positive, 1) | dict.fromkeys(seeds.negative, -1)
        self._seeds = {seed: start.extractor.entries(seed, sign * SEED_WEIGHT) for seed, sign in signs.items()}
        if self.reader:  # A seed that the network knows as well needs no entry.
            alone = Scores(as_batches(list(signs)), self.reader).documents["score"] * list(signs.values())
            self._seeds = dict(compress(self._seeds.items(), alone < SEED_WEIGHT))

        seeded = pa.array([entry for entries in self._seeds.values() for entry in entries], pa.string())
        found = candidates(batches, least=LEAST_DOCUMENTS)
        phrases = pc.unique(pa.chunked_array([*start.table["phrase"].chunks, seeded, found]))
        weight, whole, size = np.zeros(len(phrases)), np.zeros(len(phrases), bool), len(start.table)
        weight[:size], whole[:size] = to_numpy(start.table["weight"]), to_numpy(start.table["whole"])
        self._table = PhraseTable(start.extractor, pa.table({"phrase": phrases, "weight": weight, "whole": whole}), {})
        self._rows = dict(zip(seeded.to_pylist(), places(seeded, phrases), strict=True))
        self._read(batches)

    def _read(self, batches: Sequence[Batch]) -> None:
        from scipy.sparse import vstack

        from kit.text.copies import originals

        parts = list(each(self._part, batches, label="Finding phrases"))
        strength = np.concatenate([part.strength for part in parts]) if self.reader else None
        self.examples = Examples(vstack([part.counts for part in parts], "csr"), strength)
        self.original = originals(np.concatenate([part.sketches for part in parts]))
        is_first = self.original == np.arange(len(self.original))
        self.distinct, (uses, said) = np.flatnonzero(is_first), np.zeros((2, self.examples.counts.shape[1]))
        for part, first in zip(parts, batch_edges(batches), strict=False):
            uses += np.bincount(part.column, counted := is_first[first + part.document], len(uses))
            said += np.bincount(part.column, counted * part.said, len(uses))
        on_average = said / uses.clip(min=1) if self.reader else None
        self.evidence = Evidence(self.examples.counts[self.distinct], uses, on_average)

    def _part(self, batch: Batch) -> _Part:
        from scipy.sparse import coo_array

        from kit.text.copies import sketches

        spans, tokens, width = self._table.spans(batch), batch.tokens(), len(self._table.table) + 2
        cells, document, column = spans.multiplier, spans.document, spans.row
        strength = said = np.zeros(1)
        if self.reader:
            heard = Reader(self.reader.network, self._table).read(batch, spans)
            before = np.append(0, heard.amounts.cumsum())
            said = (before[spans.first + spans.length] - before[spans.first]).round(4)
            sentence = owner_of(tokens.sentences, heard.first)
            share, owner = heard.shares[sentence], owners(tokens.documents)[sentence]
            strength = np.bincount(owner, heard.strength * share, batch.size) - 2 * self.reader.neutral_logit
            cells = cells * heard.shares[owners(tokens.sentences)[spans.first]]
            cells, document = np.append(cells, np.abs(heard.weight) * share), np.append(document, owner)
            column = np.append(column, width - 2 + (heard.weight < 0))
        counts = coo_array((cells, (document, column)), (batch.size, width)).tocsr()
        return _Part(counts, strength, sketches(tokens), spans.document, spans.row, said)

    def known(self, leave_out: str | None = None) -> Floats:
        """The prior's weights, with each seed at least as strong as ``SEED_WEIGHT``."""
        praise, criticism, _ = self.reader.balance if self.reader else (0, 0, 0)
        weights = np.append(to_numpy(self._table.table["weight"]), [praise, -criticism])
        for seed, entries in self._seeds.items():
            for entry, fields in entries.items() if seed != leave_out else ():
                if weights[self._rows[entry]] / fields["weight"] < 1:
                    weights[self._rows[entry]] = fields["weight"]
        return weights

    def adapt(self, known: Floats) -> Floats:
        """The weights after the documents' votes: first the few surest phrases, and then, with their help, the others.

        More passes than two drift from opinions to topics.
        """
        trust = TRUST_BESIDE_NETWORK if self.reader else TRUST_BESIDE_TABLE if self.prior else TRUST_BESIDE_SEEDS
        first = self.evidence.revise(known, trust, most=min(len(self.distinct) // 2, 2000))
        return self.evidence.revise(first, trust, most=MOST_PHRASES if self.reader else None)

    def tidy(self, weights: Floats, known: Floats) -> Floats:
        """The weights without the new ones that are too small to matter."""
        least = SMALLEST * min(1, np.abs(weights - known)[:-2].max(initial=0))
        weights = np.where((known != 0) | (np.abs(weights) > least), weights, 0)
        return np.append(weights[:-2], [max(weights[-2], 0), min(weights[-1], 0)])

    def model(self, fit: Fit, known: Floats, about: dict[str, Any], taught: Any) -> Model:
        """The model with these weights."""
        weights, table = fit.weights[:-2], self._table.table
        table = table.set_column(1, "weight", pa.array(weights)).append_column(
            "learned", pa.array(weights - known[:-2])
        )
        table = table.filter((weights != 0) | to_numpy(table["whole"])).combine_chunks()
        learned = PhraseTable(self._table.extractor, table, about, 0.0, taught)
        if not self.reader:
            return learned
        return self.reader.rebalanced(learned, fit.weights[-2], -fit.weights[-1], self.reader.balance[2] + fit.neutral)
