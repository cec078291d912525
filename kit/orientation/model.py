"""A model is an extractor plus a table of phrase weights. Every way of scoring in the kit has this one shape."""

from __future__ import annotations

import hashlib
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kit.arrays import Floats, Ints, to_numpy
from kit.checks import several
from kit.corpus.batches import Batch
from kit.corpus.phrases import Phrases
from kit.files import replacing
from kit.text.language import foreign
from kit.text.tokens import Tokens

FORMAT, VERSION = b"opinion-kit model", 1
_GRID = 2.0**-36  # Contributions are multiples of this, so they add up to exactly the same score in any order.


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

    def __init_subclass__(cls) -> None:
        Extractor.kinds[cls.kind] = cls

    @abstractmethod
    def spans(self, batch: Batch, model: Model) -> Spans:
        """The spans of the batch whose phrases have a row in the model's table."""

    @abstractmethod
    def entries(self, phrase: str, weight: float) -> dict[str, dict[str, Any]]:
        """The rows of a table, by their ``phrase``, that give a user's phrase this weight. Its own row is first."""


class Model:
    """An extractor, and a ``table`` with a ``phrase`` and a ``weight`` in each row. ``about`` says how it was made."""

    neutral = 0.0
    """A document with evidence and a score this close to zero is predicted "neutral"."""

    def __init__(self, extractor: Extractor, table: pa.Table, about: dict[str, Any], neutral: float = 0.0) -> None:
        self.extractor, self.table, self.about, self.neutral = extractor, table, about, neutral

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "trie"}  # A worker builds its own.

    def __repr__(self) -> str:
        settings = {**self.about, **asdict(self.extractor), **({"neutral": self.neutral} if self.neutral else {})}
        return "\n  ".join(["Model", *(f"{name}: {value}" for name, value in settings.items())])

    @cached_property
    def trie(self) -> Phrases:
        """The table's phrases, ready to be searched for."""
        return Phrases.from_keys(self.table["phrase"].combine_chunks(), "word")

    @property
    def weights(self) -> pd.DataFrame:
        """The table, indexed by phrase, from the most positive weight to the most negative."""
        return self.table.to_pandas().set_index("phrase").sort_values("weight", ascending=False, kind="stable")

    @cached_property
    def digest(self) -> str:
        """A hash of all that decides a score, by which a paper can name the model."""
        rows = self.table.sort_by("phrase")
        settings = json.dumps([self.extractor.kind, asdict(self.extractor), self.neutral, rows["phrase"].to_pylist()])
        weights = np.rint(to_numpy(rows["weight"]) * 1e4).astype("<i8")
        return hashlib.sha256(settings.encode("utf-8") + weights.tobytes()).hexdigest()[:12]

    def spans(self, batch: Batch) -> Spans:
        """The extractor's spans, except in other languages, where a word that looks English means something else."""
        spans, is_foreign = self.extractor.spans(batch, self), batch.tokens().derived(foreign)
        if not is_foreign.any():
            return spans
        kept = ~is_foreign[spans.document]
        return Spans(spans.tokens, *(getattr(spans, field.name)[kept] for field in fields(spans)[1:]))

    def contributions(self, batch: Batch) -> tuple[Spans, Floats]:
        """The batch's spans, and what each adds to its document's score."""
        spans = self.spans(batch)
        return spans, np.rint(to_numpy(self.table["weight"])[spans.row] * spans.multiplier / _GRID) * _GRID

    def edit(
        self,
        *,
        weights: Mapping[str, float] | None = None,
        remove: str | Iterable[str] = (),
        neutral: float | None = None,
    ) -> Model:
        """A copy with phrases added or overridden (``weights``), with some removed, or with a ``neutral`` band.

        >>> import kit
        >>> model = kit.general_model().edit(weights={"sick": 2}, remove="cheap", neutral=0.5)
        >>> kit.score(["Sick!", "Not sick.", "Cheap."], model).documents["score"].round(1).tolist()
        [2.0, -1.2, 0.0]
        """
        weights, remove = dict(weights or {}), several(remove)
        if neutral is not None and not (isinstance(neutral, Real) and 0 <= neutral < math.inf):
            raise ValueError(f"neutral={neutral!r} must be a score of 0 or more")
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
        added = pa.Table.from_pylist([{"phrase": entry, **row} for entry, row in rows.items()], kept.schema)
        about = self.about | {"edits": self.about.get("edits", 0) + len(weights) + len(remove)}
        table = pa.concat_tables([kept, added]).combine_chunks()
        return Model(self.extractor, table, about, self.neutral if neutral is None else float(neutral))

    def ready_for(self, batches: Sequence[Batch], executor: Any = None) -> Model:
        """A model whose table has every row that these batches need. One with a fixed table is its own answer."""
        return self

    def save(self, path: str | Path) -> None:
        """Write the model as one Parquet file, which needs no corpus. Only another model is ever replaced."""
        path = Path(path).expanduser()
        if path.is_dir() or (path.exists() and path.stat().st_size and _header(path) is None):
            raise FileExistsError(f"{path} exists and is not a model, so it is left alone; name a new file")
        header = {
            "version": VERSION,
            "kind": self.extractor.kind,
            "extractor": asdict(self.extractor),
            "about": self.about,
            "neutral": self.neutral,
        }
        table = self.table.replace_schema_metadata({FORMAT: json.dumps(header)})
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            pq.write_table(table, draft, compression="zstd", write_page_checksum=True)


def load_model(path: str | Path) -> Model:
    """The model that ``save`` wrote to this file."""
    path = Path(path).expanduser()
    if not path.exists():
        raise FileNotFoundError(f"there is no model at {path}")
    header = _header(path)
    if header is None:
        raise ValueError(f"{path} is not a model saved by the kit, or is damaged")
    if header["version"] > VERSION or header["kind"] not in Extractor.kinds:
        raise ValueError(f"{path} was saved by a later release (model format {header['version']}). Upgrade opinion-kit")
    settings = {name: tuple(value) if isinstance(value, list) else value for name, value in header["extractor"].items()}
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        table = file.read().replace_schema_metadata().combine_chunks()
    return Model(Extractor.kinds[header["kind"]](**settings), table, header["about"], header["neutral"])


def _header(path: Path) -> dict[str, Any] | None:
    try:
        with pq.ParquetFile(path) as file:
            return json.loads((file.schema_arrow.metadata or {})[FORMAT])
    except (OSError, ValueError, KeyError):
        return None
