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
from kit.arrays import Flags, to_numpy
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

    >>> scores = score(["Not bad at all!", "Great cast, but a boring mess.", "12345"])
    >>> scores.documents["prediction"].fillna("missing").tolist()
    ['positive', 'negative', 'missing']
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
        self.kept = np.ones(len(self.documents), bool)
        """For each of the corpus's documents, whether it is among these."""
        self._whole: Scores | None = None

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
        number, row = self.contributions.locate(np.flatnonzero(self.kept)[rows[0]])
        batch, table = self.batches[number], self.contributions.of(number)
        phrases = _phrases(batch, table.filter(pc.equal(table["document"], row))).drop_columns("id").to_pandas()
        text = batch.documents(["text"])["text"][row].as_py()
        return Explanation(text, self.documents.iloc[rows[0]], phrases, _faint(phrases, self.model.faint))

    def groups(self, group: str | pd.Series, *, period: str | None = None, dayfirst: bool | None = None) -> pd.Series:
        """For each row of ``documents``, its value of a column. Dates become periods, and many numbers become bands.

        ``period`` is "week", "month", "quarter" or "year"; by default, a sensible one. ``dayfirst`` says which way
        round dates such as 01/02/2024 are, if the column does not show it.
        """
        return self._groups(group, period, dayfirst).reset_index(drop=True)

    def _groups(self, group: str | pd.Series, period: str | None = None, dayfirst: bool | None = None) -> pd.Series:
        """The same, by each document's number in the whole corpus."""
        return findings.groups.grouped(findings.groups.column_values(self.batches, group), period, dayfirst)[self.kept]

    def _members(self, option: str, group: str | pd.Series, value: Any, dayfirst: bool | None = None) -> Flags:
        """For each of the corpus's documents, whether it is in this group, or else has this very value or month."""
        values = findings.groups.column_values(self.batches, group)
        if not (members := findings.groups.members_of(values, value) & self.kept).any():
            groups = findings.groups.grouped(values, findings.groups.period_of(value), dayfirst).where(self.kept)
            choose(option, value, groups.dropna().unique().tolist())
            members = groups.isin([value]).to_numpy()
        return members

    def only(self, group: str | pd.Series, value: Any, *, dayfirst: bool | None = None) -> Scores:
        """The scores of one of ``groups``."""
        some = copy.copy(self)
        for whole in ("sentences", "phrases", "opinions"):
            vars(some).pop(whole, None)
        some.kept, some._whole = self._members("value", group, value, dayfirst), self.whole
        some.documents = self.documents[some.kept[self.kept]].reset_index(drop=True)
        return some

    def by(self, group: str | pd.Series, *, period: str | None = None, dayfirst: bool | None = None) -> pd.DataFrame:
        """For each of ``groups``: n, coverage, mean, low, high, positive.

        The mean ``sentiment``, its 95% interval and the share that is positive are over the documents that have one.
        """
        return findings.groups.by_group(self.documents, self.groups(group, period=period, dayfirst=dayfirst))

    def separating(self, group: str | pd.Series, first: Any, second: Any, *, k: int = 10) -> pd.DataFrame:
        """The ``k`` phrases most typical of each of two groups, with the share of its documents that hold each."""
        members = np.stack([self._members("first", group, first), self._members("second", group, second)])
        return findings.phrases.separating(self.contributions, members, first, second, k, self.model.faint)

    @cached_property
    def opinions(self) -> Any:
        """The clauses, aspects and themes that have been worked out so far."""
        return findings.opinions.Opinions(self)

    def mentions(self, names: Any = None) -> pd.DataFrame:
        """A row for each clause that holds an opinion, and each aspect that it is about. See ``aspects`` for names.

        The columns are id, start, end, text, polarity, contribution, aspect and theme; those two may be missing.
        """
        return self.opinions.mentions(names)

    def aspects(self, names: Any = None, *, k: int = 20, by: Any = None, **dates: Any) -> pd.DataFrame:
        """What people talk about: how many documents praise and criticise each, how, examples, and its ``words``.

        ``names`` is ``["food", "price"]``, or ``{"food": ["meal", "taste"], ...}``, or an earlier table's ``words``.
        Without it, the ``k`` commonest are found. ``by`` gives counts for each of ``groups``, and takes its options.

        >>> scores = score("The soup was awful, but the staff were lovely.")
        >>> scores.aspects(["food", "service"])[["praised", "criticised"]]
                 praised  criticised
        aspect
        food           0           1
        service        1           0
        """
        return findings.aspects.aspects(self, names, k, self._by(by, dates))

    def by_aspect(self, names: Any = None, *, k: int = 20) -> pd.DataFrame:
        """By id, how each review feels about each of ``aspects``, from -1 to 1; missing where it gives no opinion."""
        return findings.aspects.by_review(self, names, k)

    def themes(self, polarity: str = "negative", *, k: int = 10, by: Any = None, **dates: Any) -> pd.DataFrame:
        """What people keep saying, most important first: aspect, reviews, share, stars with its interval, and examples.

        ``stars`` is the difference in rating that goes with the theme. ``by`` is as for ``aspects``.
        """
        return findings.themes.themes(self, polarity, k, self._by(by, dates))

    def _by(self, group: Any, dates: dict[str, Any]) -> pd.Series | None:
        if group is None and dates:
            raise TypeError(f"{listed(dates)} can go only with by=, and must be period= or dayfirst=")
        return None if group is None else self._groups(group, **dates)

    def sql(self, query: str, parameters: Any = None) -> pd.DataFrame:
        """The result of a query over the corpus's tables, and also ``scores``, ``sentence_scores`` and ``mentions``."""
        return findings.queries.result(self, query, parameters)

    def totals(self) -> pd.DataFrame:
        """For each phrase that counted: documents, weight and total contribution, largest first."""
        return findings.phrases.totals(self.contributions, self.kept)

    def passages(self, phrase: str, *, k: int = 6) -> pd.DataFrame:
        """A phrase of ``totals`` in the ``k`` documents where it counts most: id, left, match, right."""
        return findings.phrases.passages(self.contributions, self.kept, phrase, k)

    def by_batch(self) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """For each batch, its rows of the corpus's documents table and of ``documents``."""
        done = 0
        for batch, kept in zip(self.batches, np.split(self.kept, batch_edges(self.batches)[1:-1]), strict=True):
            rows = batch.documents().filter(kept).to_pandas(integer_object_nulls=True)
            yield rows, self.documents[done : done + len(rows)].reset_index(drop=True)
            done += len(rows)

    def _gather(self, rows: Callable[[Batch, pa.Table], pa.Table], label: str) -> pd.DataFrame:
        def of_batch(number: int) -> pa.Table:
            return rows(self.batches[number].held(), self.contributions.of(number))

        table = pa.concat_tables(each(of_batch, range(len(self.batches)), label=label)).to_pandas()
        return table if self.kept.all() else table[table["id"].isin(self.documents["id"])].reset_index(drop=True)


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
