"""One stored batch: four Parquet files that depend on no other shard. ``docs/storage.md`` gives the format."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kit.arrays import bounds, owners, to_numpy
from kit.corpus.batches import Batch, RawBatch
from kit.files import replacing
from kit.text.language import foreign
from kit.text.taggers import annotate
from kit.text.tokens import Tokens
from kit.version import __version__

TABLES = ("documents", "sentences", "tokens", "types")

# Rising numbers are stored as differences, which are tiny.
_ENCODINGS = {
    "tokens": dict.fromkeys(["shard", "sentence", "start"], "DELTA_BINARY_PACKED"),
    "sentences": dict.fromkeys(["shard", "document", "sentence", "start", "end", "first"], "DELTA_BINARY_PACKED"),
}


class Entry(TypedDict):
    """What the manifest says of a shard."""

    name: str
    documents: int
    tokens: int
    text_bytes: int
    foreign: NotRequired[int]
    """How many documents are not in English."""


def shard_file(folder: Path, name: str, table: str) -> Path:
    """Where one table of one shard lies."""
    return folder / "shards" / f"{name}.{table}.parquet"


def write_shard(numbered: tuple[int, RawBatch], *, folder: Path, tagger: str | None) -> Entry:
    """Tokenise, tag and store one batch, unless that was done before. It can run in any process, and run twice."""
    number, batch = numbered
    shard = hashlib.sha256(f"{__version__} {tagger} {number} ".encode() + batch.content()).hexdigest()[:16]
    with suppress(OSError, ValueError, KeyError):
        entries = [_read(shard_file(folder, shard, name), None).schema.metadata for name in TABLES]
        return json.loads(entries[0][b"entry"])
    documents, tokens = batch.documents(), annotate(batch.tokens(), tagger)
    spans = tokens.sentence_spans()
    tables = {
        "sentences": pa.table(
            {"id": documents["id"].take(spans["document"]), **spans, "first": tokens.sentences[:-1].astype(np.int32)}
        ),
        "tokens": pa.table({"sentence": owners(tokens.sentences), "type": tokens.types, "start": tokens.starts}),
        "types": tokens.vocabulary,
    }
    tables = {
        name: table.append_column("shard", pa.repeat(np.int32(number), len(table))) for name, table in tables.items()
    }
    entry = Entry(
        name=shard,
        documents=len(documents),
        tokens=len(tokens.types),
        text_bytes=batch.text_bytes,
        foreign=int(foreign(tokens).sum()),
    )
    for name, table in (tables | {"documents": documents}).items():
        with replacing(shard_file(folder, shard, name)) as draft:
            pq.write_table(
                table.replace_schema_metadata({"entry": json.dumps(entry)}),
                draft,
                compression="zstd",
                use_dictionary=["type"] if name == "tokens" else False,
                column_encoding=_ENCODINGS.get(name),
                write_page_checksum=True,
            )
    return entry


def _read(path: Path, columns: list[str] | None) -> pa.Table:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            return file.read(columns)
    except (OSError, pa.ArrowInvalid) as error:
        raise ValueError(f"the shard {path} is missing or damaged; build the corpus again") from error


class Shard(Batch):
    """A batch in a corpus folder. ``owner`` is kept alive with it: a temporary folder goes when nothing needs it."""

    def __init__(self, folder: Path, entry: Entry, tagger: str | None, *, remember: bool, owner: Any = None) -> None:
        super().__init__(entry["documents"], entry["text_bytes"], remember=remember)
        self.folder, self.entry, self.tagger, self._owner = folder, entry, tagger, owner

    def file(self, table: str) -> Path:
        """Where one of its tables lies."""
        return shard_file(self.folder, self.entry["name"], table)

    def copy_to(self, folder: Path) -> None:
        """Put its files, under the same names, into another corpus folder."""
        for table in TABLES:
            with replacing(shard_file(folder, self.entry["name"], table)) as draft:
                shutil.copyfile(self.file(table), draft)

    def documents(self, columns: list[str] | None = None) -> pa.Table:
        if columns is None or not self._remember:
            return self._read("documents", columns)
        if missing := [name for name in columns if name not in self._columns]:
            self._columns |= zip(missing, self._read("documents", missing).columns, strict=True)
        return pa.table({name: self._columns[name] for name in columns})

    def _read_tokens(self) -> Tokens:
        tokens = self._read("tokens", ["type", "start"])
        sentences = self._read("sentences", ["document", "first"])
        return Tokens(
            vocabulary=self._read("types", None).drop_columns("shard").combine_chunks(),
            types=to_numpy(tokens["type"]),
            starts=to_numpy(tokens["start"]),
            sentences=np.append(to_numpy(sentences["first"]), len(tokens)),
            documents=bounds(np.bincount(to_numpy(sentences["document"]), minlength=self.size)),
        )

    def _read(self, table: str, columns: list[str] | None) -> pa.Table:
        return _read(self.file(table), columns).replace_schema_metadata()
