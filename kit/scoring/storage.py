"""A model as one Parquet file. ``docs/storage.md`` gives the format."""

import gzip
import io
import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kit.files import replacing
from kit.resources import DATA
from kit.scoring.model import Model
from kit.scoring.network import Network
from kit.scoring.reader import EVEN, Reader
from kit.scoring.tables import Extractor, PhraseTable

FORMAT, VERSION = b"opinion-kit model", 2


def save_model(model: Model, path: Path) -> None:
    """See ``Model.save``."""
    if path.is_dir() or (path.exists() and path.stat().st_size and _header(path) is None):
        raise FileExistsError(f"{path} exists and is not a model, so it is left alone; name a new file")
    kind, settings, table, arrays = model.contents()
    arrays = {**arrays, "taught": model.taught} if len(model.taught) else arrays
    if arrays:
        stored = pa.table({"phrase": list(arrays), "array": list(map(_as_bytes, arrays.values()))})
        table = pa.concat_tables([table, stored], promote_options="default")
    header = {"version": VERSION, "kind": kind, "extractor": settings, "about": model.about, "neutral": model.neutral}
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        table = table.replace_schema_metadata({FORMAT: json.dumps(header)})
        pq.write_table(table, draft, compression="zstd", use_dictionary=False, write_page_checksum=True)


def load_model(path: str | Path) -> Model:
    """The model that ``save`` wrote to this file, in this release or an earlier one."""
    path = Path(path).expanduser()
    if not path.exists():
        raise FileNotFoundError(f"there is no model at {path}")
    header = _header(path)
    if header is None:
        raise ValueError(f"{path} is not a model saved by the kit, or is damaged")
    kind, settings = header["kind"], header["extractor"]
    if header["version"] > VERSION or kind not in (*Extractor.kinds, "reader"):
        raise ValueError(f"{path} was saved by a later release (model format {header['version']}). Upgrade opinion-kit")
    if (header["version"], kind) == (1, "words"):  # That format left its rules to the code, so they are kept for it.
        settings = json.loads(gzip.decompress((DATA / "format-1-rules.json.gz").read_bytes()))
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        table = file.read().replace_schema_metadata().combine_chunks()
    extractor = Extractor.kinds["words" if kind == "reader" else kind](**_frozen(settings))
    arrays = {}
    if "array" in table.column_names:
        stored, table = (
            table.filter(table["array"].is_valid()),
            table.filter(table["array"].is_null()).drop_columns("array"),
        )
        arrays = {row["phrase"]: np.load(io.BytesIO(row["array"]), allow_pickle=False) for row in stored.to_pylist()}
    phrases = PhraseTable(extractor, table, header["about"], header["neutral"], arrays.pop("taught", Model.taught))
    balance = arrays.pop("balance", EVEN)
    return Reader(Network(arrays), phrases, balance) if kind == "reader" else phrases


def _as_bytes(array: Any) -> bytes:
    np.save(file := io.BytesIO(), array, allow_pickle=False)
    return file.getvalue()


def _frozen(value: Any) -> Any:
    """The settings with tuples again, which JSON made lists."""
    if isinstance(value, dict):
        return {name: _frozen(inner) for name, inner in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _header(path: Path) -> dict[str, Any] | None:
    try:
        with pq.ParquetFile(path) as file:
            return json.loads((file.schema_arrow.metadata or {})[FORMAT])
    except (OSError, ValueError, KeyError):
        return None
