"""Adapting to a corpus with no labels: what is known judges the documents, and they teach their other phrases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, places, to_numpy
from kit.checks import choose
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches
from kit.corpus.hits import Search
from kit.orientation.general import general_model
from kit.orientation.model import Model
from kit.orientation.reader import WordExtractor, candidates, multipliers
from kit.orientation.seeds import REVIEW_SEEDS, Seeds, check_seeds
from kit.orientation.voting import LEAST_DOCUMENTS, Evidence
from kit.work import progress

SEED_WEIGHT = 2.0
MOST_BYTES = 150_000_000
"""From a corpus with more text than this, batches that hold about so much are taken at even steps."""
SMALLEST = 0.05
"""A new phrase that weighs less, beside the others, is left out: it would only clutter explanations."""
TRUST_BESIDE_PRIOR, TRUST_BESIDE_SEEDS = 1.0, 4.0
"""How loudly what is learned speaks, as a multiple of what was known."""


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
        "documents": lesson.counts.shape[0],
        "positive_seeds": list(seeds.positive),
        "negative_seeds": list(seeds.negative),
    }
    if lesson.documents > lesson.counts.shape[0]:
        about["sampled_from"] = lesson.documents
    if lesson.prior is not None and "trained_on" in lesson.prior.about:
        about["trained_on"] = lesson.prior.about["trained_on"]
    kept = (
        (known != 0) | (np.abs(weights) > SMALLEST * min(1, np.abs(weights - known).max())) | to_numpy(table["whole"])
    )
    return Model(WordExtractor(), table.filter(kept).combine_chunks(), about)


def seed_stability(corpus: Any, *, seeds: Seeds = REVIEW_SEEDS, prior: str | Model | None = "general") -> pd.DataFrame:
    """What ``learn`` gives with each seed left out, against all of them.

    ``agreement`` is the share of documents whose prediction stays, and ``correlation`` is that of their scores.
    """
    lesson = _Lesson(as_batches(corpus), seeds, prior)
    scores = pd.Series(lesson.counts @ lesson.adapt(lesson.known()))
    rows = []
    for pole, words in (("positive", seeds.positive), ("negative", seeds.negative)):
        for seed in progress(words, f"Leaving out {pole} seeds") if len(scores) > 5000 else words:
            without = pd.Series(lesson.counts @ lesson.adapt(lesson.known(leave_out=seed)))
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
        if self.prior is not None and not isinstance(self.prior.extractor, WordExtractor):
            raise ValueError("prior= must be 'general', None, or a model from kit.general_model or kit.learn")
        if self.prior is None or seeds != REVIEW_SEEDS:
            check_seeds(seeds, batches, Search(), "word")
        signs = dict.fromkeys(seeds.positive, 1) | dict.fromkeys(seeds.negative, -1)
        self._seeds = {seed: WordExtractor().entries(seed, sign * SEED_WEIGHT) for seed, sign in signs.items()}

        given = [] if self.prior is None else self.prior.table["phrase"].chunks
        seeded = pa.array([entry for entries in self._seeds.values() for entry in entries], pa.string())
        phrases = pc.unique(pa.chunked_array([*given, seeded, candidates(batches, least=LEAST_DOCUMENTS)]))
        weight, whole = np.zeros(len(phrases)), np.zeros(len(phrases), bool)
        if self.prior is not None:
            weight[: len(self.prior.table)], whole[: len(self.prior.table)] = (
                to_numpy(self.prior.table[name]) for name in ("weight", "whole")
            )
        self.table = pa.table({"phrase": phrases, "weight": weight, "whole": whole})
        self._rows = dict(zip(seeded.to_pylist(), places(seeded, phrases), strict=True))
        self.evidence = Evidence(multipliers(batches, self.table))
        self.counts = self.evidence.counts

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
        trust = TRUST_BESIDE_SEEDS if self.prior is None else TRUST_BESIDE_PRIOR
        surest = min(self.counts.shape[0] // 2, 2000)
        return self.evidence.revise(self.evidence.revise(known, trust, most=surest), trust)
