"""What a model is: anything that turns a batch into a table of contributions. A document's score is their sum."""

from __future__ import annotations

import copy
import hashlib
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Flags, Floats, Ints, owner_of, owners, to_numpy
from kit.corpus.batches import Batch
from kit.scoring.taught import TAUGHT, outdated
from kit.text.language import foreign
from kit.text.tokens import Tokens

_GRID = 2.0**-36  # Contributions are multiples of this, so they add up to exactly the same score in any order.


class Contents(NamedTuple):
    """All that decides a model's scores, which is what is saved and what the digest covers."""

    kind: str
    settings: dict[str, Any]
    table: pa.Table
    arrays: Mapping[str, Any] = {}


class Model(ABC):
    """The one thing that the rest of the kit knows of a network, a phrase table or any other way of scoring."""

    about: dict[str, Any]
    """How it was made."""
    neutral = 0.0
    """A score this close to zero is predicted "neutral"."""
    clear = 1.0
    """A sentence's phrases on one side are clear praise, or clear criticism, if they add up to this."""
    faint = 0.0
    """A phrase that weighs less is hardly an opinion. An explanation may leave it plain, and give only their total."""
    taught: Any = np.zeros(0, TAUGHT)
    """The texts whose labels it learned from."""

    @abstractmethod
    def contributions(self, batch: Batch) -> pa.Table:
        """A row for each phrase that counts, in text order. ``contribution_table`` makes one."""

    @abstractmethod
    def describe(self) -> tuple[str, list[str]]:
        """What it is, as a phrase for a methods section, and the works that the phrase cites."""

    @abstractmethod
    def contents(self) -> Contents:
        """What ``save`` writes."""

    @property
    def weights(self) -> pd.DataFrame:
        """What each phrase weighs on its own, from the most positive to the most negative."""
        raise ValueError("this model has no list of phrases; scores.totals() has what counted in some reviews")

    def edit(
        self,
        *,
        weights: Mapping[str, float] | None = None,
        remove: str | Iterable[str] = (),
        neutral: float | None = None,
    ) -> Model:
        """A copy with phrases added or overridden (``weights``), with some removed, or with a ``neutral`` band."""
        if weights or remove:
            raise ValueError("this model has no phrases to edit; it takes only neutral=")
        if neutral is not None and not (isinstance(neutral, Real) and 0 <= neutral < math.inf):
            raise ValueError(f"neutral={neutral!r} must be a score of 0 or more")
        edited = copy.copy(self)
        vars(edited).pop("digest", None)
        edited.neutral, edited.taught = self.neutral if neutral is None else float(neutral), outdated(self.taught)
        edited.about = {name: value for name, value in self.about.items() if name != "cross_validated"}
        return edited

    def readable(self, batch: Batch) -> Flags:
        """For each sentence, whether the model can judge it. Elsewhere it has no contributions and no prediction."""
        return ~batch.tokens().derived(foreign)[owners(batch.tokens().documents)]

    def probabilities(self, score: Floats, strength: Floats) -> Floats | None:
        """Those of negative, neutral and positive, from the sums of these two columns; None if it has none."""
        return None

    def entry(self, phrase: str) -> str:
        """A phrase that a user typed, as the column ``entry`` would have it."""
        return phrase

    def ready_for(self, batches: Sequence[Batch], executor: Any = None) -> Model:
        """A model that has all that these batches need, and can be sent to a worker. Most are that already."""
        return self

    @cached_property
    def digest(self) -> str:
        """A hash of all that decides a score, by which a paper can name the model."""
        kind, settings, table, arrays = self.contents()
        table = table.sort_by("phrase")
        digest = hashlib.sha256(json.dumps([kind, settings, self.neutral, table["phrase"].to_pylist()]).encode("utf-8"))
        for name in sorted(set(table.column_names) - {"phrase", "learned"}):
            digest.update(np.rint(to_numpy(table[name]) * 1e6).astype("<i8").tobytes())  # Systems differ past that.
        for name in sorted(arrays):
            digest.update(arrays[name].tobytes())
        return digest.hexdigest()[:12]

    def save(self, path: str | Path) -> None:
        """Write the model as one Parquet file, which needs no corpus. Only another model is ever replaced."""
        from kit.scoring.storage import save_model

        save_model(self, Path(path).expanduser())

    def __repr__(self) -> str:
        lines = self.about | ({"neutral": self.neutral} if self.neutral else {})
        return "\n  ".join(["Model", *(f"{name}: {value}" for name, value in lines.items())])


def contribution_table(
    tokens: Tokens, first: Ints, length: Ints, weight: Floats, multiplier: Floats, **more: Any
) -> pa.Table:
    """The table for these runs of tokens, each of which contributes its weight times its multiplier.

    ``document`` and ``sentence`` count from the batch's first, and ``start`` and ``end`` in the document's text.
    ``more`` has whatever else the model wants to show, and may replace these defaults:

    - ``entry``: the name that the phrase is totalled under.
    - ``share``: the part of the multiplier that comes from the rest of the document, and not from the sentence.
    - ``strength``: how much opinion there is, whichever its side, for a model that has probabilities.
    """
    sentence, phrase = owner_of(tokens.sentences, first), tokens.join("word", first, length)
    contribution = np.rint(weight * multiplier / _GRID) * _GRID
    columns = {
        "document": owners(tokens.documents)[sentence],
        "phrase": phrase,
        "start": tokens.starts[first],
        "end": tokens.ends(first + length - 1),
        "contribution": contribution,
        "sentence": sentence.astype(np.int32),
        "multiplier": multiplier,
        "entry": phrase,
        "weight": weight,
        "share": np.ones(len(first)),
        "strength": np.abs(contribution),
    }
    return pa.table(columns | more)
