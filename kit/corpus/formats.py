"""The types of file that can be read, each as columns."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pyarrow as pa

from kit.checks import listed
from kit.corpus import columns as cols
from kit.corpus.columns import Columns
from kit.corpus.delimited import read_delimited
from kit.corpus.records import read_json
from kit.corpus.sheets import read_workbook

MAX_FILE_BYTES = 4_000_000_000  # on disk, and again once unpacked


@dataclass
class Reading:
    """What the steps of one call share."""

    names: frozenset[str]  # the columns that the user named, which help to find a header
    notes: list[str] = field(default_factory=list)
    untyped: set[str] = field(default_factory=set)  # columns from delimited files, where numbers arrive as strings
    files: dict[str, set[str]] = field(default_factory=dict)  # the columns of each of several files
    chosen: dict[str, list[str]] = field(default_factory=dict)  # the columns taken as text, label, rating and id
    numbered: bool = False  # rows get numbers, even if a column is called id


def file_type(path: Path) -> str:
    """The suffix that says how to read the file: ".csv" for a.CSV and for a.csv.gz."""
    inner = Path(path.stem).suffix.lower()
    return inner if path.suffix.lower() == ".gz" and inner in TEXT_READERS else path.suffix.lower()


def read_file(path: Path, reading: Reading) -> Columns:
    """The columns of a file of any known type."""
    if file_type(path) not in READERS:
        known = f"{listed(READERS)}; text may be gzipped, as in reviews.csv.gz"
        raise ValueError(f"Cannot read '{path.name}'; save it as one of the known types: {known}")
    with _checked(path):
        return READERS[file_type(path)](path, reading)


def read_text(path: Path, reading: Reading) -> str:
    """A whole file as one document."""
    with _checked(path):
        return _decode(path, reading)


@contextmanager
def _checked(path: Path) -> Iterator[None]:
    """Refuse a file that is too large to be read whole."""
    with naming(path):
        _check_size(path.stat().st_size)
        yield


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn whatever a damaged file raises into one line that names it."""
    try:
        yield
    except (FileNotFoundError, PermissionError, MemoryError):
        raise
    except (ValueError, OSError, EOFError, RecursionError, zlib.error, zipfile.BadZipFile, pa.ArrowException) as error:
        raise ValueError(f"Cannot read '{path.name}': {' '.join(str(error).splitlines())}") from None


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"it holds more than the limit of {MAX_FILE_BYTES / 1e9:g} GB; read it with store=, or kit index"
        )


def _bytes(path: Path) -> bytes:
    if path.suffix.lower() != ".gz":
        return path.read_bytes()
    with gzip.open(path) as file:
        # The size that gzip records wraps round at 4 GB, so a first pass measures it and keeps nothing.
        while file.read(2**20):
            _check_size(file.tell())
        file.seek(0)
        return file.read()


def _decode(path: Path, reading: Reading) -> str:
    return decode(_bytes(path), reading)


def decode(content: bytes, reading: Reading) -> str:
    """The text, from UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Reviews look like noise to the library's statistics ("£5!!!"), so it is given a token sample: among so few
    # candidates, it is enough that one decodes the whole file.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match)[:4]:
        raise ValueError("it is not text in a known encoding; save it as UTF-8")
    if match.encoding == "cp1252":
        # Nearly any bytes are valid Windows-1252, damaged UTF-8 among them, so the user is told.
        reading.notes.append("Read text that is not valid UTF-8 as Windows-1252; check that its accents look right.")
    return str(match)


def _read_delimited(path: Path, reading: Reading, *, plain: bool = False) -> Columns:
    columns = read_delimited(_decode(path, reading), names=reading.names, plain=plain, notes=reading.notes)
    reading.untyped.update(columns)
    return columns


def _read_parquet(path: Path, reading: Reading) -> Columns:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        _check_size(sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups)))
        table = file.read()
    return parquet_columns(table)


def parquet_columns(table: pa.Table) -> Columns:
    """The columns of a table from a Parquet file."""
    table.validate(full=True)  # or damaged text would fail much later, with no file named
    return cols.name_columns(
        (name, table[name]) for name in table.column_names if not name.startswith("__index_level_")
    )


def _read_json(path: Path, reading: Reading, *, lines: bool = False) -> Columns:
    return read_json(_decode(path, reading), names=reading.names, lines=lines, notes=reading.notes)


def _read_workbook(path: Path, reading: Reading) -> Columns:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
    return read_workbook(path, names=reading.names, notes=reading.notes)


Reader = Callable[[Path, Reading], Columns]
TEXT_READERS: dict[str, Reader] = {
    ".csv": _read_delimited,
    ".tsv": _read_delimited,
    ".txt": partial(_read_delimited, plain=True),
    ".json": _read_json,
    ".jsonl": partial(_read_json, lines=True),
    ".ndjson": partial(_read_json, lines=True),
}
READERS: dict[str, Reader] = {
    **TEXT_READERS,
    ".parquet": _read_parquet,
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], _read_workbook),
}
