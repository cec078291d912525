"""Adapting to a corpus with no labels: what is known judges the documents, and they teach their other phrases."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, owners, places, to_numpy
from kit.checks import choose
from kit.corpus.batches import Batch, batch_edges
from kit.corpus.corpus import as_batches
from kit.corpus.hits import Search
from kit.scoring.general import general_model
from kit.scoring.model import Model
from kit.scoring.reader import Reader
from kit.scoring.scores import Scores
from kit.scoring.seeds import REVIEW_SEEDS, Seeds, check_seeds
from kit.scoring.tables import PhraseTable
from kit.scoring.voting import LEAST_DOCUMENTS, Evidence
from kit.scoring.words import WordExtractor, candidates, no_words
from kit.work import each, progress

SEED_WEIGHT = 2.0
MOST_BYTES = 150_000_000
"""From a corpus with more text than this, batches that hold about so much are taken at even steps."""
SMALLEST = 0.05
"""A new phrase that weighs less, beside the others, is left out: it would only clutter explanations."""
TRUST_BESIDE_NETWORK, TRUST_BESIDE_TABLE, TRUST_BESIDE_SEEDS = 0.25, 1.0, 4.0
"""How far what is learned may move the scores, as a multiple of their size. The less was known, the further."""


def learn(corpus: Any, *, seeds: Seeds = REVIEW_SEEDS, prior: str | Model | None = "general") -> Model:
    """A model adapted to this corpus, from its text alone: no label or rating is read, and nothing is random.

    It starts from ``prior`` (the general model, or one of your own) and the seeds. With ``prior=None`` it starts from
    the seeds alone, which may then be the poles of any axis, such as cheap and expensive.

    >>> reviews = ["Excellent, and it purrs."] * 5 + ["Awful, and it judders."] * 5
    >>> weights = learn(reviews).weights["weight"]
    >>> bool(weights["purrs"] > 0 > weights["judders"])
    True
    """
    lesson = _Lesson(as_batches(corpus), seeds, prior)
    known = lesson.known()
    weights = lesson.adapt(known)
    table = lesson.table.set_column(1, "weight", pa.array(weights)).append_column("learned", pa.array(weights - known))
    about = {
        "method": "learned",
        "prior": None if lesson.prior is None else lesson.prior.about["method"],
        "documents": lesson.read,
        "positive_seeds": list(seeds.positive),
        "negative_seeds": list(seeds.negative),
    }
    if lesson.documents > lesson.read:
        about["sampled_from"] = lesson.documents
    if lesson.prior is not None and "trained_on" in lesson.prior.about:
        about["trained_on"] = lesson.prior.about["trained_on"]
    kept = (
        (known != 0)
        | (np.abs(weights) > SMALLEST * min(1, np.abs(weights - known).max(initial=0)))
        | to_numpy(table["whole"])
    )
    learned = PhraseTable(lesson.extractor, table.filter(kept).combine_chunks(), about)
    return Reader(lesson.prior.network, learned) if isinstance(lesson.prior, Reader) else learned


def seed_stability(corpus: Any, *, seeds: Seeds = REVIEW_SEEDS, prior: str | Model | None = "general") -> pd.DataFrame:
    """What ``learn`` gives with each seed left out, against all of them.

    ``agreement`` is the share of documents whose prediction stays, and ``correlation`` is that of their scores.
    """
    lesson = _Lesson(as_batches(corpus), seeds, prior)
    scores = pd.Series(lesson.evidence.scores(lesson.adapt(lesson.known())))
    rows = []
    for pole, words in (("positive", seeds.positive), ("negative", seeds.negative)):
        for seed in progress(words, f"Leaving out {pole} seeds") if len(scores) > 5000 else words:
            without = pd.Series(lesson.evidence.scores(lesson.adapt(lesson.known(leave_out=seed))))
            correlation = scores.corr(without) if scores.std() > 0 and without.std() > 0 else np.nan
            rows.append((seed, pole, (np.sign(scores) == np.sign(without)).mean(), correlation))
    return pd.DataFrame(rows, columns=["seed", "pole", "agreement", "correlation"]).set_index("seed")


class _Lesson:
    """A corpus as a matrix of multipliers, with a column for each phrase that it or the prior has."""

    def __init__(self, batches: Sequence[Batch], seeds: Seeds, prior: str | Model | None) -> None:
        self.documents = sum(batch.size for batch in batches)
        share = min(MOST_BYTES / max(sum(batch.text_bytes for batch in batches), 1), 1)
        chosen = np.linspace(0, len(batches) - 1, max(round(share * len(batches)), 1)).round().astype(int)
        batches = [batches[number].held() for number in chosen]
        if not isinstance(prior, Model):
            choose("prior", prior, ["general", None])
        self.prior = general_model() if isinstance(prior, str) else prior
        start = self.prior.added if isinstance(self.prior, Reader) else self.prior or no_words(WordExtractor(), {})
        if not (isinstance(start, PhraseTable) and isinstance(start.extractor, WordExtractor)):
            raise ValueError("prior= must be 'general', None, or a model from kit.general_model or kit.learn")
        if self.prior is None or seeds != REVIEW_SEEDS:
            check_seeds(seeds, batches, Search(), "word")
        self.extractor, self.read = start.extractor, sum(batch.size for batch in batches)
        signs = dict.fromkeys(seeds.positive, 1) | dict.fromkeys(seeds.negative, -1)
        self._seeds = {seed: self.extractor.entries(seed, sign * SEED_WEIGHT) for seed, sign in signs.items()}
        if isinstance(self.prior, Reader):  # A seed that the network knows as well needs no entry.
            alone = Scores(as_batches(list(signs)), self.prior).documents["score"] * list(signs.values())
            self._seeds = dict(compress(self._seeds.items(), alone < SEED_WEIGHT))

        seeded = pa.array([entry for entries in self._seeds.values() for entry in entries], pa.string())
        found = candidates(batches, least=LEAST_DOCUMENTS)
        phrases = pc.unique(pa.chunked_array([*start.table["phrase"].chunks, seeded, found]))
        weight, whole, size = np.zeros(len(phrases)), np.zeros(len(phrases), bool), len(start.table)
        weight[:size], whole[:size] = to_numpy(start.table["weight"]), to_numpy(start.table["whole"])
        self.table = pa.table({"phrase": phrases, "weight": weight, "whole": whole})
        self._rows = dict(zip(seeded.to_pylist(), places(seeded, phrases), strict=True))
        self.evidence = self._evidence(batches)

    def _evidence(self, batches: Sequence[Batch]) -> Evidence:
        """The multiplier of each phrase that is found, in its document's row and its entry's column."""
        from scipy.sparse import coo_array

        table = PhraseTable(self.extractor, self.table, {})
        reader = Reader(self.prior.network, table) if isinstance(self.prior, Reader) else None

        def of_batch(batch: Batch) -> tuple[Any, ...]:
            spans, tokens = table.spans(batch), batch.tokens()
            multiplier = spans.multiplier
            given: Any = None
            if reader is not None:
                amounts, _, shares = reader.read(batch, spans)
                sentence = owners(tokens.sentences)
                multiplier = multiplier * shares[sentence[spans.first]]
                given = np.bincount(owners(tokens.document_tokens), amounts * shares[sentence], batch.size)
            return multiplier, spans.document, spans.row.astype(np.int32), given

        values, documents, rows, given = zip(*each(of_batch, batches, label="Finding phrases"), strict=True)
        document = np.concatenate(
            [part + edge for part, edge in zip(documents, batch_edges(batches).tolist(), strict=False)]
        )
        cells = coo_array((np.concatenate(values), (document, np.concatenate(rows))), (self.read, len(self.table)))
        return Evidence(cells, None if reader is None else np.concatenate(given))

    def known(self, leave_out: str | None = None) -> Floats:
        """The prior's weights, with each seed at least as strong as ``SEED_WEIGHT``."""
        weights = to_numpy(self.table["weight"]).copy()
        for seed, entries in self._seeds.items():
            for entry, fields in entries.items() if seed != leave_out else ():
                if weights[self._rows[entry]] / fields["weight"] < 1:
                    weights[self._rows[entry]] = fields["weight"]
        return weights

    def adapt(self, known: Floats) -> Floats:
        """The weights after learning: first the few surest phrases, and then, with their help, all the others.

        More passes than two drift from opinions to topics.
        """
        trust = TRUST_BESIDE_NETWORK if isinstance(self.prior, Reader) else TRUST_BESIDE_TABLE
        trust = TRUST_BESIDE_SEEDS if self.prior is None else trust
        surest = min(self.read // 2, 2000)
        return self.evidence.revise(self.evidence.revise(known, trust, most=surest), trust)
