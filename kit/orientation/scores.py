"""The one scoring path: a document's score is the sum of its phrases' contributions."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Floats, Ints, distinct, owner_of
from kit.checks import choose, listed, whole_number
from kit.corpus.batches import Batch, batch_edges, language_notes
from kit.corpus.corpus import batches_and_notes
from kit.notes import Topic, about
from kit.orientation.aspects import aspects
from kit.orientation.general import general_model
from kit.orientation.groups import by_group, group_values, separating
from kit.orientation.model import Model, Spans
from kit.orientation.usage import Usage
from kit.text.language import foreign
from kit.work import each

_AROUND = 90  # Characters on each side of a passage.
_ROUNDING = 1e-9  # Contributions that cancel leave about this much at most, which is no ground for a prediction.


def score(
    source: Any,
    model: Model | None = None,
    *,
    text: str | Sequence[str] | None = None,
    id: str | None = None,
    encoding: str | None = None,
    header: int | str | None = None,
    executor: Any = None,
) -> Scores:
    """Scores for a corpus, or for anything that ``kit.read`` takes, with the same options.

    With no ``model``, the bundled general model is used.

    >>> score(["Not bad at all!", "Great cast, but a boring mess.", "12345"]).documents["prediction"].tolist()
    ['positive', 'negative', nan]
    """
    model = general_model() if model is None else model
    if not isinstance(model, Model):
        raise TypeError(f"model={model!r} must come from kit.general_model, kit.learn, kit.so_pmi or kit.load_model")
    batches, notes = batches_and_notes(source, text=text, id=id, encoding=encoding, header=header)
    scores = Scores(batches, model.ready_for(batches, executor), executor)
    scores.notes = [*notes, *scores.notes]
    for note in about(scores.notes, Topic.ENCODING, Topic.MOSTLY_FOREIGN) if len(scores) > 1 else ():
        warnings.warn(note, stacklevel=2)
    return scores


def predictions(scores: Floats, evidence: Ints, neutral: float) -> pa.Array:
    """The polarity of each score. It is missing with no evidence, or where that cancels and there is no band."""
    side = np.where(np.abs(scores) <= max(neutral, _ROUNDING), 2, scores > 0)
    undecided = (evidence == 0) | ((side == 2) & (neutral == 0))
    return pa.array(["negative", "positive", "neutral"]).take(pa.array(side, mask=undecided))


class Scores:
    """Scores of documents, and, worked out when first asked for, of their sentences and phrases."""

    def __init__(self, batches: Sequence[Batch], model: Model, executor: Any = None) -> None:
        self.batches, self.model, self._usage = batches, model, Usage(batches, model)
        table = pa.concat_tables(each(partial(_documents, model), batches, label="Scoring", executor=executor))
        self._kept = np.ones(len(table), bool)
        self.foreign = table["foreign"].combine_chunks().true_count
        self.notes = language_notes(self.foreign, len(table))
        self.documents = table.drop_columns("foreign").to_pandas()
        """For each input row: id, score, prediction, evidence, words, positive_sum, negative_sum, score_per_word."""

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return f"{self.summary()}\n{self.documents.head().round(3)}"

    def _repr_html_(self) -> str:
        from kit.views.text import captioned

        return captioned(self.documents.head().round(3), self.summary())

    def summary(self) -> str:
        """How many documents got each prediction."""
        counts = self.documents["prediction"].value_counts()
        parts = [
            f"{counts.get(name, 0):,} {name}"
            for name in ("positive", "negative", "neutral")[: 2 + bool(self.model.neutral)]
        ]
        return f"{len(self):,} documents: {', '.join(parts)}, {len(self) - counts.sum():,} with no prediction"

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
        text, phrases = self._read(np.flatnonzero(self._kept)[rows[0]])
        return Explanation(text, self.documents.iloc[rows[0]], phrases.drop(columns="id"))

    def groups(self, group: str | pd.Series) -> pd.Series:
        """For each row of ``documents``, its value of a column, or its month in a column of dates."""
        return group_values(self.batches, group)[self._kept].reset_index(drop=True)

    def only(self, group: str | pd.Series, value: Any) -> Scores:
        """The scores of one group's documents."""
        groups = self.groups(group)
        choose("value", value, groups.dropna().unique().tolist())
        wanted, some = (groups == value).fillna(False).to_numpy(bool), copy.copy(self)
        for whole in ("sentences", "phrases"):
            vars(some).pop(whole, None)
        some.documents, some._kept = self.documents[wanted].reset_index(drop=True), self._kept.copy()
        some._kept[self._kept] = wanted
        return some

    def by(self, group: str | pd.Series) -> pd.DataFrame:
        """For each of ``groups``: n, coverage, mean, low, high, positive.

        The mean, its 95% interval and the share that is positive are over the documents that have evidence.
        """
        return by_group(self.documents, self.groups(group))

    def separating(self, group: str | pd.Series, first: Any, second: Any, *, k: int = 10) -> pd.DataFrame:
        """The ``k`` phrases most typical of each of two groups, with the share of its documents that hold each."""
        return separating(self._usage, group_values(self.batches, group).where(self._kept), first, second, k)

    def aspects(self, *, k: int = 20) -> pd.DataFrame:
        """The ``k`` nouns that draw most opinions: how many documents praise and criticise each, how, and examples."""
        mentions = self._usage.mentions
        return aspects(self.batches, mentions[self._kept[mentions["document"]]], k)

    def totals(self) -> pd.DataFrame:
        """For each of the model's phrases that occurs: documents, weight and total contribution, largest first."""
        return self._usage.totals(self._kept)

    def passages(self, phrase: str, *, k: int = 6) -> pd.DataFrame:
        """A phrase of ``totals`` in the ``k`` documents where it counts most: id, left, match, right."""
        whole_number("k", k)
        rows = []
        for document in self._usage.holders(phrase, self._kept)[:k]:
            text, phrases = self._read(document)
            id, start, end = phrases.loc[phrases["entry"] == phrase, ["id", "start", "end"]].iloc[0]
            left, right = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
            left = left if start <= _AROUND else "… " + left.partition(" ")[2]
            rows.append(
                (id, left, text[start:end], right if len(text) <= end + _AROUND else right.rpartition(" ")[0] + " …")
            )
        return pd.DataFrame(rows, columns=["id", "left", "match", "right"])

    def by_batch(self) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """For each batch, its rows of the corpus's documents table and of ``documents``."""
        done = 0
        for batch, kept in zip(self.batches, np.split(self._kept, batch_edges(self.batches)[1:-1]), strict=True):
            rows = batch.documents().filter(kept).to_pandas(integer_object_nulls=True)
            yield rows, self.documents[done : done + len(rows)].reset_index(drop=True)
            done += len(rows)

    def _read(self, document: int) -> tuple[str, pd.DataFrame]:
        """One document's text and phrases."""
        edges = batch_edges(self.batches)
        number = int(owner_of(edges, np.array(document)))
        one = self.batches[number].document(int(document - edges[number]))
        return one.documents()["text"][0].as_py(), _phrases(self.model, one).to_pandas()

    def _gather(self, rows: Callable[[Model, Batch], pa.Table], label: str) -> pd.DataFrame:
        table = pa.concat_tables(each(partial(rows, self.model), self.batches, label=label)).to_pandas()
        return table if self._kept.all() else table[table["id"].isin(self.documents["id"])].reset_index(drop=True)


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
            "foreign": tokens.derived(foreign),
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
    spans, contribution = model.contributions(batch.held())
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
