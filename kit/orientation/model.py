"""A model is an extractor plus a table of phrase weights. Every way of scoring in the kit has this one shape."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from kit.arrays import Floats, Ints
from kit.corpus.batches import Batch
from kit.files import replacing
from kit.text.tokens import Tokens

FORMAT, VERSION = b"opinion-kit model", 1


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


class Model:
    """An extractor, and a ``table`` with a ``phrase`` and a ``weight`` in each row. ``about`` says how it was made."""

    def __init__(self, extractor: Extractor, table: pa.Table, about: dict[str, Any]) -> None:
        self.extractor, self.table, self.about = extractor, table, about

    def __repr__(self) -> str:
        settings = {**self.about, **asdict(self.extractor)}
        return "\n  ".join(["Model", *(f"{name}: {value}" for name, value in settings.items())])

    @property
    def weights(self) -> pd.DataFrame:
        """The table, indexed by phrase, from the most positive weight to the most negative."""
        return self.table.to_pandas().set_index("phrase").sort_values("weight", ascending=False, kind="stable")

    def ready_for(self, batches: Sequence[Batch]) -> Model:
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
    return Model(Extractor.kinds[header["kind"]](**settings), table, header["about"])


def _header(path: Path) -> dict[str, Any] | None:
    try:
        with pq.ParquetFile(path) as file:
            return json.loads((file.schema_arrow.metadata or {})[FORMAT])
    except (OSError, ValueError, KeyError):
        return None
