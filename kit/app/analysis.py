"""All that the report and the workbench say of some scores. Each part is worked out when it is first shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kit
from kit.corpus.corpus import Corpus, documents_of
from kit.findings.columns import why_not
from kit.findings.contrary import CLEARLY, ranked
from kit.findings.dates import AmbiguousDates
from kit.findings.grouping import MOST_THEMES
from kit.findings.groups import is_over_time
from kit.findings.headlines import headlines
from kit.findings.phrases import telling
from kit.noted import Noted
from kit.notes import InputError, Note, Option, Topic
from kit.reading.names import RATING_NAMES, find, key

POSITIVE = ""
"""The subject of a headline that is about the share of positive reviews, and not about a complaint."""
COMPARED_THEMES, LONGEST_SAMPLE, PHRASES = 10, 1000, 2000


@dataclass(frozen=True, eq=False)
class Analysis:
    """``names`` are the user's aspects. ``by`` and ``date`` name the columns to compare; otherwise they are found."""

    corpus: Corpus
    scores: kit.Scores
    title: str
    names: Any = None
    by: Sequence[str] = ()
    date: str | None = None
    dayfirst: bool | None = None

    def __post_init__(self) -> None:
        if not len(self.scores):
            raise ValueError("there are no reviews in it")

    @cached_property
    def documents(self) -> pd.DataFrame:
        """The corpus's rows, in step with ``scores.documents``."""
        return documents_of(self.corpus.shards)[self.scores.kept].reset_index(drop=True)

    @cached_property
    def by_id(self) -> pd.DataFrame:
        """Each review's text, rating and prediction."""
        rows = self.documents.reindex(columns=["id", "text", "rating"])
        return rows.assign(prediction=self.scores.documents["prediction"]).set_index("id")

    @cached_property
    def judged(self) -> pd.Series:
        """For each review, whether it has a prediction. Only those count in a group's shares."""
        return self.scores.documents["prediction"].notna()

    @cached_property
    def mentions(self) -> pd.DataFrame:
        return self.scores.mentions(self.names)

    @cached_property
    def aspects(self) -> Any:
        return self.scores.aspects(self.names)

    @cached_property
    def complaints(self) -> Any:
        """All of their themes, the costliest first."""
        return self.scores.themes(k=MOST_THEMES)

    @cached_property
    def praise(self) -> Any:
        """All of its themes, the commonest first."""
        return self.scores.themes("positive", k=MOST_THEMES).sort_values("reviews", ascending=False, kind="stable")

    @cached_property
    def phrases(self) -> pd.DataFrame:
        return telling(self.totals[:PHRASES], self.scores.model.faint)

    @cached_property
    def totals(self) -> pd.DataFrame:
        return self.scores.totals()

    @cached_property
    def unexpected(self) -> pd.DataFrame:
        """The sentences that clearly go against their review."""
        found = ranked(self.corpus, self.scores.whole, above=CLEARLY)
        return found[found["id"].isin(self.by_id.index)].reset_index(drop=True)

    @cached_property
    def sample(self) -> pd.DataFrame:
        """Reviews to label, in a random order."""
        return kit.sample(self.documents[["id", "text"]], n=LONGEST_SAMPLE)

    def groups(self, column: str) -> pd.Series:
        """``Scores.groups``, with the user's word on which way round the dates are."""
        return self.scores.groups(column, dayfirst=self.dayfirst)

    @cached_property
    def compared(self) -> tuple[dict[str, pd.Series], dict[str, str]]:
        """The groups of each column that the reviews are compared by, dates first; and why each other is left out."""
        columns = self.corpus.shards[0].columns
        for option, column in [("date", self.date), *(("by", column) for column in self.by)]:
            if column is not None and key(column) not in RATING_NAMES:
                find(columns, option, column)
        named = [self.groups(column) for column in [*filter(None, [self.date]), *self.by]]
        if self.date and not is_over_time(named[0]):
            raise InputError(Topic.COLUMNS, Option("date", self.date), " does not hold dates, in most of its rows")
        chosen, left_out = {str(groups.name): groups for groups in named}, dict[str, str]()
        plain = plain_columns(self.corpus)
        for column in [name for name in columns if name not in ("id", "text", "label", "rating", *chosen)]:
            if column not in plain:
                left_out[column] = "lists or records" if self.documents[column].notna().any() else "empty"
                continue
            try:
                groups = self.groups(column)
            except AmbiguousDates:
                advice = Option("dayfirst", True), " or ", Option("dayfirst", False)
                left_out[column] = Note(Topic.COLUMNS, "the day or the month could come first; set ", *advice)
                continue
            timed = is_over_time(groups)
            if reason := why_not(self.documents[column], groups, self.scores.documents["sentiment"]):
                left_out[column] = reason
            elif timed and any(map(is_over_time, chosen.values())):
                left_out[column] = "another column gives the dates"
            elif timed or not self.by:
                chosen[column] = groups
        return dict(sorted(chosen.items(), key=lambda item: not is_over_time(item[1]))), left_out

    def headlines(self, groupings: Sequence[pd.Series]) -> pd.DataFrame:
        """What differs by these groups, among the reviews that have a prediction."""
        documents, marks = self.scores.documents, dict[str, Any]()
        marks[POSITIVE] = documents["prediction"] == "positive"
        for theme in self.complaints.index[: COMPARED_THEMES * has_themes(self.complaints)]:
            marks[theme] = documents["id"].isin(self.said("negative", theme=theme)["id"])
        groupings = [groups[self.judged] for groups in groupings]
        return headlines(pd.DataFrame(marks)[self.judged], groupings, two_sided=POSITIVE)

    def said(self, polarity: str, **about: str) -> pd.DataFrame:
        """The mentions on one side, of a ``theme=`` or an ``aspect=``. Each clause is there once."""
        wanted = [self.mentions[name] == value for name, value in {"polarity": polarity, **about}.items()]
        return self.mentions[np.all(wanted, axis=0)].drop_duplicates(["id", "start"])


def has_themes(table: Noted) -> bool:
    """Whether a table from ``Scores.themes`` has any, and is not a list of single clauses."""
    return bool(table.attrs["no_theme"] < 1)


def plain_columns(corpus: Corpus) -> list[str]:
    """The columns that have one value, or none, for each review, and are not wholly empty."""
    names = [name for name in corpus.shards[0].columns if name not in ("id", "text")]
    tables = [shard.documents(names) for shard in corpus.shards]
    names = [field.name for field in tables[0].schema if not field.type.num_fields]
    return [name for name in names if any(table[name].null_count < len(table) for table in tables)]
