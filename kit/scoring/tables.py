"""A phrase table: a model made of an extractor, which finds phrases, and a weight for each phrase."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from numbers import Real
from typing import Any, ClassVar

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, Ints, to_numpy
from kit.checks import several
from kit.corpus.batches import Batch
from kit.corpus.phrases import Phrases
from kit.scoring.model import Contents, Model, contribution_table
from kit.text.language import foreign
from kit.text.tokens import Tokens


@dataclass(frozen=True)
class Spans:
    """The phrases that count in a batch, in text order. Each contributes its weight times its multiplier."""

    tokens: Tokens
    first: Ints
    length: Ints
    document: Ints
    row: Ints
    """The phrase's row in the model's table."""
    multiplier: Floats


@dataclass(frozen=True)
class Extractor(ABC):
    """Finds spans. Its fields are all of its settings, and are saved with the model under its ``kind``."""

    kinds: ClassVar[dict[str, type[Extractor]]] = {}
    kind: ClassVar[str]
    clear: ClassVar[float] = 1.0
    """``Model.clear``, on the scale of this kind's weights."""

    def __init_subclass__(cls) -> None:
        Extractor.kinds[cls.kind] = cls

    @abstractmethod
    def spans(self, batch: Batch, model: PhraseTable) -> Spans:
        """The spans of the batch whose phrases have a row in the model's table."""

    @abstractmethod
    def entries(self, phrase: str, weight: float) -> dict[str, dict[str, Any]]:
        """The rows of a table, by their ``phrase``, that give a user's phrase this weight. Its own row is first."""

    @abstractmethod
    def describe(self, about: dict[str, Any]) -> tuple[str, list[str]]:
        """``Model.describe``, for a table of this kind."""


class PhraseTable(Model):
    """An extractor, and a ``table`` with a ``phrase`` and a ``weight`` in each row."""

    def __init__(
        self,
        extractor: Extractor,
        table: pa.Table,
        about: dict[str, Any],
        neutral: float = 0.0,
        taught: Any = Model.taught,
    ) -> None:
        self.extractor, self.table, self.about, self.neutral, self.taught = extractor, table, about, neutral, taught
        self.clear = extractor.clear

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "trie"}  # A worker builds its own.

    @cached_property
    def trie(self) -> Phrases:
        """The table's phrases, ready to be searched for."""
        return Phrases.from_keys(self.table["phrase"].combine_chunks(), "word")

    @property
    def weights(self) -> pd.DataFrame:
        """The table, indexed by phrase, from the most positive weight to the most negative."""
        return self.table.to_pandas().set_index("phrase").sort_values("weight", ascending=False, kind="stable")

    def spans(self, batch: Batch) -> Spans:
        """The extractor's spans, except in other languages, where a word that looks English means something else."""
        spans, is_foreign = self.extractor.spans(batch, self), batch.tokens().derived(foreign)
        if not is_foreign.any():
            return spans
        kept = ~is_foreign[spans.document]
        return Spans(spans.tokens, *(getattr(spans, field.name)[kept] for field in fields(spans)[1:]))

    def contributions(self, batch: Batch) -> pa.Table:
        spans = self.spans(batch)
        rows = self.table.rename_columns({"phrase": "entry"}).take(spans.row)
        shown = {name: rows[name] for name in rows.column_names if name not in ("weight", "whole")}
        return contribution_table(
            spans.tokens, spans.first, spans.length, to_numpy(rows["weight"]), spans.multiplier, **shown
        )

    def entry(self, phrase: str) -> str:
        return next(iter(self.extractor.entries(phrase, 0)))

    def describe(self) -> tuple[str, list[str]]:
        return self.extractor.describe(self.about)

    def contents(self) -> Contents:
        return Contents(self.extractor.kind, asdict(self.extractor), self.table)

    def edit(
        self,
        *,
        weights: Mapping[str, float] | None = None,
        remove: str | Iterable[str] = (),
        neutral: float | None = None,
    ) -> PhraseTable:
        weights, remove = dict(weights or {}), several(remove)
        banded = super().edit(neutral=neutral)
        for phrase, weight in [*weights.items(), *((phrase, 0) for phrase in remove)]:
            if (
                not isinstance(phrase, str)
                or not phrase.strip()
                or not isinstance(weight, Real)
                or not math.isfinite(weight)
            ):
                raise ValueError(f"{phrase!r}: {weight!r} must be a phrase and a number, as in {{'sick': 1.5}}")
        edits = [self.extractor.entries(phrase, float(weight)) for phrase, weight in weights.items()]
        # A phrase that was given outranks one that only follows from another, as "not good" does from "good".
        rows = {entry: row for depth in (None, 1) for edit in edits for entry, row in list(edit.items())[:depth]}
        dropped = list(rows)
        for phrase in remove:
            entries = list(self.extractor.entries(phrase, 0))
            if not pc.any(pc.equal(self.table["phrase"], entries[0])).as_py():
                raise ValueError(f"remove={phrase!r} is not in the model; choose from model.weights.index")
            dropped += entries
        kept = self.table.filter(pc.invert(pc.is_in(self.table["phrase"], pa.array(dropped, pa.string()))))
        zeros = {name: 0.0 for name in kept.column_names if name == "learned"}
        added = pa.Table.from_pylist([{"phrase": entry, **zeros, **row} for entry, row in rows.items()], kept.schema)
        about = banded.about | {"edits": self.about.get("edits", 0) + len(weights) + len(remove)}
        table = pa.concat_tables([kept, added]).combine_chunks()
        return PhraseTable(self.extractor, table, about, banded.neutral, banded.taught)
