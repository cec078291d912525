"""The types of file that can be read, each as columns."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from kit.checks import listed
from kit.corpus import columns as cols
from kit.corpus.columns import Columns
from kit.corpus.delimited import read_delimited


@dataclass
class Reading:
    """What the steps of one call share."""

    names: frozenset[str]  # the columns that the user named, which help to find a header
    notes: list[str] = field(default_factory=list)
    untyped: set[str] = field(default_factory=set)  # columns from delimited files, where numbers arrive as strings
    files: dict[str, set[str]] = field(default_factory=dict)  # the columns of each of several files
    chosen: dict[str, list[str]] = field(default_factory=dict)  # the columns taken as text, label, rating and id


def read_file(path: Path, reading: Reading) -> Columns:
    """The columns of a file of any known type."""
    if path.suffix.lower() not in READERS:
        raise ValueError(f"Cannot read '{path.name}'; save it as one of the known types: {listed(READERS)}")
    try:
        return READERS[path.suffix.lower()](path, reading)
    except ValueError as error:
        raise ValueError(f"Cannot read '{path.name}': {error}") from None


def decode(path: Path) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Reviews look like noise to the library's statistics ("£5!!!"), so it is given a token sample: among so few
    # candidates, it is enough that one decodes the whole file.
    match = from_bytes(
        path.read_bytes(),
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match)[:4]:
        raise ValueError(f"'{path.name}' is not text in a known encoding; save it as UTF-8")
    return str(match)


def _read_delimited(path: Path, reading: Reading, *, plain: bool = False) -> Columns:
    columns = read_delimited(decode(path), names=reading.names, plain=plain, notes=reading.notes)
    reading.untyped.update(columns)
    return columns


def _read_parquet(path: Path, reading: Reading) -> Columns:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        table = file.read()
    return cols.name_columns(
        (name, table[name]) for name in table.column_names if not name.startswith("__index_level_")
    )


def _read_json_lines(path: Path, reading: Reading) -> Columns:
    records = []
    for number, line in enumerate(decode(path).split("\n"), start=1):
        try:
            records += [json.loads(line, strict=False)] if line.strip() else []
        except json.JSONDecodeError as error:
            raise ValueError(f"line {number:,} is not a whole JSON value ({error.msg})") from None
    return from_records([record if isinstance(record, dict) else {"text": record} for record in records])


def from_records(records: list[Any]) -> Columns:
    """Columns from a dict for each row."""
    names = dict.fromkeys(name for record in records for name in record) or {"text": None}
    return cols.name_columns((name, [record.get(name) for record in records]) for name in names)


READERS: dict[str, Callable[[Path, Reading], Columns]] = {
    ".csv": _read_delimited,
    ".tsv": _read_delimited,
    ".txt": partial(_read_delimited, plain=True),
    ".parquet": _read_parquet,
    ".jsonl": _read_json_lines,
    ".ndjson": _read_json_lines,
}
