"""The one scoring path: a document's score is the sum of its phrases' contributions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Floats, Ints, bounds, distinct, owner_of
from kit.checks import listed
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches
from kit.orientation.aspects import aspects
from kit.orientation.general import general_model
from kit.orientation.groups import by_group, group_values, separating
from kit.orientation.model import Model, Spans
from kit.work import each

_ROUNDING = 1e-9  # Contributions that cancel leave about this much at most, which is no ground for a prediction.


def score(
    source: Any, model: Model | None = None, *, text: str | Sequence[str] | None = None, id: str | None = None
) -> Scores:
    """Scores for a corpus, or for anything that ``kit.read`` takes, in which case ``text`` and ``id`` name columns.

    With no ``model``, the bundled general model is used.

    >>> score(["Not bad at all!", "Great cast, but a boring mess.", "12345"]).documents["prediction"].tolist()
    ['positive', 'negative', nan]
    """
    model = general_model() if model is None else model
    if not isinstance(model, Model):
        raise TypeError(f"model={model!r} must come from kit.general_model, kit.learn, kit.so_pmi or kit.load_model")
    batches = as_batches(source, text=text, id=id)
    return Scores(batches, model.ready_for(batches))


def predictions(scores: Floats, evidence: Ints, neutral: float) -> pa.Array:
    """The polarity of each score. It is missing with no evidence, or where that cancels and there is no band."""
    side = np.where(np.abs(scores) <= max(neutral, _ROUNDING), 2, scores > 0)
    undecided = (evidence == 0) | ((side == 2) & (neutral == 0))
    return pa.array(["negative", "positive", "neutral"]).take(pa.array(side, mask=undecided))


class Scores:
    """Scores of documents, and, worked out when first asked for, of their sentences and phrases."""

    def __init__(self, batches: Sequence[Batch], model: Model) -> None:
        self.batches, self.model = batches, model
        self.documents = self._gather(_documents, "Scoring")
        """For each input row: id, score, prediction, evidence, words, positive_sum, negative_sum, score_per_word."""

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return f"{self._summary()}\n{self.documents.head().round(3)}"

    def _repr_html_(self) -> str:
        from kit.views.text import captioned

        return captioned(self.documents.head().round(3), self._summary())

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """A row for each sentence: id, sentence, start, end, text, score, prediction, evidence."""
        return self._gather(_sentences, "Scoring sentences")

    @cached_property
    def phrases(self) -> pd.DataFrame:
        """A row for each phrase that counted: id, phrase, start, end, contribution, and how that came about."""
        return self._gather(_phrases, "Listing phrases")

    def explain(self, id: Any) -> Explanation:
        """One document with the phrases behind its score. In a notebook it draws itself, highlighted."""
        rows = np.flatnonzero(self.documents["id"] == id)
        if not len(rows):
            raise KeyError(f"id={id!r} is not a document; choose {listed(self.documents['id'].tolist(), most=5)}")
        edges = bounds(np.array([batch.size for batch in self.batches]))
        number = int(owner_of(edges, rows)[0])
        one = self.batches[number].document(int(rows[0] - edges[number]))
        phrases = _phrases(self.model, one).to_pandas().drop(columns="id")
        return Explanation(one.documents()["text"][0].as_py(), self.documents.iloc[rows[0]], phrases)

    def by(self, group: str | pd.Series) -> pd.DataFrame:
        """For each value of a column, or each month of a column of dates: n, coverage, mean, low, high, positive.

        The mean, its 95% interval and the share that is positive are over the documents that have evidence.
        """
        return by_group(self.documents, group_values(self.batches, group))

    def separating(self, group: str | pd.Series, first: Any, second: Any, *, k: int = 10) -> pd.DataFrame:
        """The ``k`` phrases most typical of each of two groups, with the share of its documents that hold each."""
        return separating(self.batches, self.model, group_values(self.batches, group), first, second, k)

    def aspects(self, *, k: int = 20) -> pd.DataFrame:
        """The ``k`` nouns that draw most opinions: how many documents praise and criticise each, how, and examples."""
        return aspects(self.batches, self.model, k)

    def _gather(self, rows: Any, label: str) -> pd.DataFrame:
        return pa.concat_tables(each(partial(rows, self.model), self.batches, label=label)).to_pandas()

    def _summary(self) -> str:
        counts = self.documents["prediction"].value_counts()
        positive, negative = counts.get("positive", 0), counts.get("negative", 0)
        rest = len(self) - positive - negative
        return f"{len(self):,} documents: {positive:,} positive, {negative:,} negative, {rest:,} with no prediction"


@dataclass(frozen=True, repr=False, eq=False)
class Explanation:
    """A document's text, its row of ``Scores.documents``, and its phrases."""

    text: str
    document: pd.Series
    phrases: pd.DataFrame

    def __repr__(self) -> str:
        from kit.views.text import explanation_text

        return explanation_text(self.document, self.phrases)

    def _repr_html_(self) -> str:
        from kit.views.text import explanation_html

        return explanation_html(self.text, self.document, self.phrases)


def _totals(model: Model, unit: Ints, units: int, spans: Spans, contribution: Floats) -> dict[str, Any]:
    """Score, prediction and evidence (distinct phrases) of each document or sentence."""
    total = np.bincount(unit, contribution, units).astype(float)
    pairs, _ = distinct(spans.row.astype(np.int64) * units + unit)
    evidence = np.bincount(pairs % max(units, 1), minlength=units)
    return {"score": total, "prediction": predictions(total, evidence, model.neutral), "evidence": evidence}


def _documents(model: Model, batch: Batch) -> pa.Table:
    batch = batch.held()
    spans, contribution = model.contributions(batch)
    totals = _totals(model, spans.document, batch.size, spans, contribution)
    tokens = batch.tokens()
    words = np.diff(tokens.words_before[tokens.document_tokens]).astype(np.int64)
    return pa.table(
        {
            "id": batch.documents(["id"])["id"],
            **totals,
            "words": words,
            "positive_sum": np.bincount(spans.document, contribution.clip(min=0), batch.size).astype(float),
            "negative_sum": np.bincount(spans.document, contribution.clip(max=0), batch.size).astype(float),
            "score_per_word": totals["score"] / np.where(words > 0, words, np.nan),
        }
    )


def _sentences(model: Model, batch: Batch) -> pa.Table:
    batch = batch.held()
    spans, contribution = model.contributions(batch)
    table = batch.sentences()
    totals = _totals(model, owner_of(spans.tokens.sentences, spans.first), len(table["id"]), spans, contribution)
    return pa.table(table | totals)


def _phrases(model: Model, batch: Batch) -> pa.Table:
    spans, contribution = model.contributions(batch)
    tokens = spans.tokens
    details = model.table.rename_columns({"phrase": "entry"}).take(spans.row)
    return pa.table(
        {
            "id": batch.documents(["id"])["id"].take(spans.document),
            "phrase": tokens.join("word", spans.first, spans.length),
            "start": tokens.starts[spans.first],
            "end": tokens.ends(spans.first + spans.length - 1),
            "contribution": contribution,
            "sentence": owner_of(tokens.sentences, spans.first) - tokens.documents[spans.document],
            "multiplier": spans.multiplier,
            **{name: details[name] for name in details.column_names if name != "whole"},
        }
    )
