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
import pyarrow.compute as pc

from kit import findings
from kit.arrays import to_numpy
from kit.checks import choose, listed
from kit.corpus.batches import Batch, batch_edges, language_notes
from kit.corpus.corpus import batches_and_notes
from kit.notes import Topic, about
from kit.scoring.general import general_model
from kit.scoring.kept import Contributions
from kit.scoring.model import Model
from kit.scoring.verdicts import of_documents, of_sentences
from kit.text.language import foreign
from kit.work import each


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
        raise TypeError(f"model={model!r} must come from kit.general_model, learn, so_pmi, transformer or load_model")
    batches, notes = batches_and_notes(source, text=text, id=id, encoding=encoding, header=header)
    scores = Scores(batches, model.ready_for(batches, executor), executor)
    scores.notes = [*notes, *scores.notes]
    for note in about(scores.notes, Topic.ENCODING, Topic.MOSTLY_FOREIGN) if len(scores) > 1 else ():
        warnings.warn(note, stacklevel=2)
    return scores


class Scores:
    """Scores of documents, and, gathered when first asked for, of their sentences and phrases."""

    def __init__(self, batches: Sequence[Batch], model: Model, executor: Any = None) -> None:
        self.batches, self.model, self.contributions = batches, model, Contributions(batches)
        self.foreign, verdicts = 0, []
        for table, rows, others in each(partial(_scored, model), batches, label="Scoring", executor=executor):
            self.contributions.add(table)
            verdicts.append(rows)
            self.foreign += others
        self.documents = pa.concat_tables(verdicts).to_pandas()
        """A row for each input row: its score, prediction, sentiment and more. ``docs/api.md`` has the columns."""
        self.notes = language_notes(self.foreign, len(self.documents))
        self._kept = np.ones(len(self.documents), bool)
        self._whole: Scores | None = None
        self._shared: dict[str, Any] = {}  # With the scores of each group.

    @property
    def whole(self) -> Scores:
        """The scores that these are ``only`` a group of, or else these."""
        return self if self._whole is None else self._whole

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
        parts = [f"{counts.get(name, 0):,} {name}" for name in ("positive", "negative", "neutral")]
        parts = parts if "neutral" in counts else parts[:2]
        return f"{len(self):,} documents: {', '.join(parts)}, {len(self) - counts.sum():,} with no prediction"

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """A row for each sentence: id, sentence, start, end, text, its part of the score, and its own verdict."""
        return self._gather(lambda batch, table: of_sentences(self.model, batch, table), "Listing sentences")

    @cached_property
    def phrases(self) -> pd.DataFrame:
        """A row for each phrase that counted: id, phrase, start, end, contribution, and how that came about."""
        return self._gather(_phrases, "Listing phrases")

    def explain(self, id: Any) -> Explanation:
        """One document with the phrases behind its score. In a notebook it draws itself, highlighted."""
        rows = np.flatnonzero(self.documents["id"] == id)
        if not len(rows):
            raise KeyError(f"id={id!r} is not a document; choose {listed(self.documents['id'].tolist(), most=5)}")
        number, row = self.contributions.locate(np.flatnonzero(self._kept)[rows[0]])
        batch, table = self.batches[number], self.contributions.of(number)
        phrases = _phrases(batch, table.filter(pc.equal(table["document"], row))).drop_columns("id").to_pandas()
        text = batch.documents(["text"])["text"][row].as_py()
        return Explanation(text, self.documents.iloc[rows[0]], phrases, _faint(phrases, self.model.faint))

    def groups(self, group: str | pd.Series) -> pd.Series:
        """For each row of ``documents``, its value of a column, or its month in a column of dates."""
        return findings.groups.group_values(self.batches, group)[self._kept].reset_index(drop=True)

    def only(self, group: str | pd.Series, value: Any) -> Scores:
        """The scores of one group's documents."""
        groups = self.groups(group)
        choose("value", value, groups.dropna().unique().tolist())
        wanted, some = (groups == value).fillna(False).to_numpy(bool), copy.copy(self)
        for whole in ("sentences", "phrases"):
            vars(some).pop(whole, None)
        some.documents, some._kept = self.documents[wanted].reset_index(drop=True), self._kept.copy()
        some._kept[self._kept], some._whole = wanted, self.whole
        return some

    def by(self, group: str | pd.Series) -> pd.DataFrame:
        """For each of ``groups``: n, coverage, mean, low, high, positive.

        The mean ``sentiment``, its 95% interval and the share that is positive are over the documents that have one.
        """
        return findings.groups.by_group(self.documents, self.groups(group))

    def separating(self, group: str | pd.Series, first: Any, second: Any, *, k: int = 10) -> pd.DataFrame:
        """The ``k`` phrases most typical of each of two groups, with the share of its documents that hold each."""
        groups = findings.groups.group_values(self.batches, group).where(self._kept)
        return findings.phrases.separating(self.contributions, groups, first, second, k, self.model.faint)

    def aspects(self, *, k: int = 20) -> pd.DataFrame:
        """The ``k`` nouns that draw most opinions: how many documents praise and criticise each, how, and examples."""
        if "mentions" not in self._shared:
            self._shared["mentions"] = findings.aspects.find_mentions(self.contributions, self.model.clear)
        return findings.aspects.aspects(self.batches, self._shared["mentions"], self._kept, k)

    def totals(self) -> pd.DataFrame:
        """For each phrase that counted: documents, weight and total contribution, largest first."""
        return findings.phrases.totals(self.contributions, self._kept)

    def passages(self, phrase: str, *, k: int = 6) -> pd.DataFrame:
        """A phrase of ``totals`` in the ``k`` documents where it counts most: id, left, match, right."""
        return findings.phrases.passages(self.contributions, self._kept, phrase, k)

    def by_batch(self) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """For each batch, its rows of the corpus's documents table and of ``documents``."""
        done = 0
        for batch, kept in zip(self.batches, np.split(self._kept, batch_edges(self.batches)[1:-1]), strict=True):
            rows = batch.documents().filter(kept).to_pandas(integer_object_nulls=True)
            yield rows, self.documents[done : done + len(rows)].reset_index(drop=True)
            done += len(rows)

    def _gather(self, rows: Callable[[Batch, pa.Table], pa.Table], label: str) -> pd.DataFrame:
        def of_batch(number: int) -> pa.Table:
            return rows(self.batches[number].held(), self.contributions.of(number))

        table = pa.concat_tables(each(of_batch, range(len(self.batches)), label=label)).to_pandas()
        return table if self._kept.all() else table[table["id"].isin(self.documents["id"])].reset_index(drop=True)


@dataclass(frozen=True, repr=False, eq=False)
class Explanation:
    """A document's text, its row of ``Scores.documents``, and its phrases."""

    text: str
    document: pd.Series
    phrases: pd.DataFrame
    faint: pd.Series
    """For each phrase, whether it is too slight to be highlighted."""

    def __repr__(self) -> str:
        from kit.views.text import explanation_text

        return explanation_text(self.document, self.phrases, self.faint)

    def _repr_html_(self) -> str:
        from kit.views.text import explanation_html

        return explanation_html(self.text, self.document, self.phrases, self.faint)


def _scored(model: Model, batch: Batch) -> tuple[pa.Table, pa.Table, int]:
    """A batch's contributions, its documents' verdicts, and how many got none for being in another language."""
    batch = batch.held()
    table = model.contributions(batch)
    rows = of_documents(model, batch, table)
    return table, rows, int((batch.tokens().derived(foreign) & to_numpy(rows["prediction"].is_null())).sum())


def _phrases(batch: Batch, table: pa.Table) -> pa.Table:
    """Contributions as users see them: by id, and with sentences counted within the document."""
    document = to_numpy(table["document"])
    sentence = to_numpy(table["sentence"]) - batch.tokens().documents[document]
    table = table.set_column(table.column_names.index("sentence"), "sentence", pa.array(sentence))
    return table.set_column(0, "id", batch.documents(["id"])["id"].take(document)).drop_columns(["share", "strength"])


def _faint(phrases: pd.DataFrame, weight: float) -> pd.Series:
    """The smallest of the phrases under this weight, as long as they are no more than a quarter of all that counted."""
    sizes = phrases["contribution"].abs()
    slight = sizes[phrases["weight"].abs() < weight].sort_values(kind="stable")
    return (slight.cumsum() <= sizes.sum() / 4).reindex(phrases.index, fill_value=False)
