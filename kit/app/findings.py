"""What the workbench and the report show: one corpus, scored by one method."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

import kit
from kit.corpus.corpus import Corpus, documents_of
from kit.corpus.labelled import Labels, labels_of
from kit.findings.contrary import CLEARLY, ranked
from kit.findings.groups import period_of
from kit.notes import Note, Topic
from kit.scoring.learning import TooFewLabels
from kit.scoring.model import Model
from kit.scoring.seeds import REVIEW_SEEDS, Seeds
from kit.unexpected.sequences import sequences_of

METHODS = {"learn": "adapted to these reviews", "general": "the general model", "so-pmi": "SO-PMI (the first paper)"}
_TRANSFORMER = "transformer:"
_MOST_GROUPS = 50


@dataclass(frozen=True)
class Method:
    """How to make a model: ``name`` is one of ``METHODS``, "transformer:" and its name, or a saved model's path."""

    name: str = "learn"
    seeds: Seeds = REVIEW_SEEDS
    window: int = 10

    def model(self, corpus: Any, labels: pd.Series | None = None) -> Model:
        """The model for this corpus. Only "learn" has a use for the labels."""
        if self.name.startswith(_TRANSFORMER):
            return kit.transformer(self.name.removeprefix(_TRANSFORMER))
        if self.name in METHODS:
            makers: dict[str, Callable[[], Model]] = {
                "general": kit.general_model,
                "learn": lambda: self._learned(corpus, labels),
                "so-pmi": lambda: kit.so_pmi(corpus, seeds=self.seeds, window=self.window),
            }
            return makers[self.name]()
        if not Path(self.name).exists():
            raise ValueError(
                f"the model {self.name!r} is not known; choose {', '.join(METHODS)} or a saved model's file"
            )
        return kit.load_model(self.name)

    def _learned(self, corpus: Any, labels: pd.Series | None) -> Model:
        try:
            return kit.learn(corpus, labels=labels, seeds=self.seeds)
        except TooFewLabels as error:  # They can still measure a model.
            warnings.warn(Note(Topic.LABELS, error.note, ". The model learned from the text alone."), stacklevel=1)
            return kit.learn(corpus, seeds=self.seeds)

    def code(self, labels: str | None = None) -> str:
        """``model`` as a line of Python. ``labels`` is the name of the column or file that it learned from."""
        seeds = f"kit.Seeds({list(self.seeds.positive)!r}, {list(self.seeds.negative)!r})"
        seeded = "corpus" if self.seeds == REVIEW_SEEDS else f"corpus, seeds={seeds}"
        calls = {
            "general": "general_model()",
            "learn": f"learn({seeded}, labels={labels!r})" if labels else f"learn({seeded})",
            "so-pmi": f"so_pmi({seeded}, window={self.window})",
        }
        return f"model = kit.{calls[self.name]}"


class Material:
    """A corpus, with what can be said of it whatever the method."""

    def __init__(self, corpus: Corpus, labels: Any = None) -> None:
        if not len(corpus):
            raise ValueError("there are no reviews in it")
        sequences_of(corpus)  # Refuses a corpus that is too large, before its texts are loaded.
        self.corpus, self.documents = corpus, documents_of(corpus.shards)
        self.texts = self.documents.set_index("id")["text"]
        self._unexpected: tuple[kit.Scores, pd.DataFrame] | None = None
        self.use(labels)

    def use(self, labels: Any) -> None:
        """Measure by these labels, and let a model learn from them. With None, measure by the corpus's own, if any."""
        labelled = labels is not None or self.documents["label"].isin(["positive", "negative"]).any()
        self.labels: Labels | None = labels_of(self.corpus, self.corpus.shards, labels) if labelled else None
        self.to_learn = self.labels.by_id if self.labels and labels is not None else None

    def unexpected(self, scores: kit.Scores) -> pd.DataFrame:
        """The sentences of these reviews that clearly go against them."""
        if self._unexpected is None or self._unexpected[0] is not scores.whole:
            found = ranked(self.corpus, scores.whole)
            self._unexpected = scores.whole, found[(found["surprise"] > CLEARLY) & (found["why"] != "")]
        found = self._unexpected[1]
        return found[found["id"].isin(scores.documents["id"])].reset_index(drop=True)

    @cached_property
    def columns(self) -> list[str]:
        """The columns that scores can be grouped by."""
        plain = self.corpus.shards[0].documents().schema
        names = [field.name for field in plain if not field.type.num_fields and field.name not in ("id", "text")]
        return [name for name in names if self.documents[name].notna().any()]


def is_over_time(table: pd.DataFrame) -> bool:
    """Whether a table from ``Scores.by`` is one of periods."""
    groups = table.index.dropna()
    return len(groups) > 1 and all(map(period_of, groups))


def worth_showing(table: pd.DataFrame) -> bool:
    """Whether a table from ``Scores.by`` has a few real groups, and not a row for nearly every review."""
    return is_over_time(table) or 1 < len(table) <= min(_MOST_GROUPS, table["n"].sum() / 2)
