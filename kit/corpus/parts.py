"""A source that may not fit in memory, as one block of columns after another."""

import gzip
import os
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from kit.corpus.columns import Columns, name_columns
from kit.corpus.delimited import read_in_parts
from kit.corpus.formats import Reading, decode, file_type, naming, parquet_columns, read_file
from kit.corpus.paths import is_path, listing, read_texts
from kit.corpus.records import from_records, read_json

WHOLE_BYTES = 150_000_000
"""Files of up to this size in all are read at once, which lets every row have a say in how columns are understood."""
BLOCK_BYTES = 32_000_000
ROWS = 20_000
_PACKING = {".gz": 4, ".parquet": 3}  # Roughly how much these grow when they are read.


def parts_of(source: Any, reading: Reading) -> Iterator[Columns] | None:
    """The source in blocks, or None if it is small or in memory already."""
    if isinstance(source, Iterator):
        return _iterated(source)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and is_path(source)):
        path = Path(source).expanduser()
        files, one_each = ({"": path}, False) if path.is_file() else listing(path, reading)
    elif isinstance(source, list) and source and all(isinstance(item, os.PathLike) for item in source):
        files, one_each = {str(item): Path(item) for item in source}, False
    else:
        return None
    if sum(file.stat().st_size * _PACKING.get(file.suffix.lower(), 1) for file in files.values()) <= WHOLE_BYTES:
        return None
    if one_each:
        return (read_texts(dict(some), reading) for some in _batched(iter(files.items())))
    return (
        name_columns([*columns.items(), ("file", [name] * len(next(iter(columns.values()))))]) if name else columns
        for name, file in files.items()
        for columns in _file_parts(file, reading)
    )


def _iterated(items: Iterator[Any]) -> Iterator[Columns]:
    """From a generator of texts, of records, or of DataFrames."""
    for first in items:
        if isinstance(first, pd.DataFrame):
            yield from (name_columns(frame.items()) for frame in chain([first], items))
        for rows in () if isinstance(first, pd.DataFrame) else _batched(chain([first], items)):
            yield from_records(rows) if isinstance(first, dict) else {"text": rows}


def _batched(items: Iterator[Any]) -> Iterator[list[Any]]:
    while some := list(islice(items, ROWS)):
        yield some


def _file_parts(path: Path, reading: Reading) -> Iterator[Columns]:
    kind = file_type(path)
    if kind not in (".parquet", ".csv", ".tsv", ".txt", ".jsonl", ".ndjson"):
        yield read_file(path, reading)  # Workbooks and JSON arrays cannot be read a piece at a time.
        return
    with naming(path):
        if kind == ".parquet":
            with pq.ParquetFile(path, pre_buffer=False, buffer_size=2**20) as file:
                yield from map(parquet_columns, file.iter_batches(ROWS))
        elif kind in (".jsonl", ".ndjson"):
            yield from (
                read_json(block, names=reading.names, lines=True, notes=reading.notes)
                for block in _blocks(path, reading)
            )
        else:
            yield from read_in_parts(
                _blocks(path, reading), names=reading.names, plain=kind == ".txt", notes=reading.notes
            )


def _blocks(path: Path, reading: Reading) -> Iterator[str]:
    """The file's text, in blocks of whole lines."""
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        while block := file.read(BLOCK_BYTES):
            if block.count(b"\0", 0, 1000) > 100:
                raise ValueError("UTF-16 cannot be cut into blocks at its line ends; save a file this large as UTF-8")
            yield decode(block + file.readline(), reading)
