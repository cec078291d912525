"""The types of file that can be read, each as a stream of parts."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from kit.checks import listed
from kit.notes import InputError, Note, Option, Topic
from kit.reading.cells import layers
from kit.reading.delimited import read_delimited
from kit.reading.names import distinct_names
from kit.reading.records import read_json
from kit.reading.sheets import read_workbook
from kit.reading.table import PART_ROWS, Part, Request
from kit.text.escapes import GARBLED, unescaped

File = Path | zipfile.Path
MAX_WHOLE_BYTES = 4_000_000_000
"""For what cannot be read a part at a time: a workbook, or a .json file."""
_SNIFFED_BYTES = 2**25


def file_type(file: File) -> str:
    """The suffix that says how to read the file: ".csv" for a.CSV and for a.csv.gz."""
    return PurePath(file.name.lower().removesuffix(".gz")).suffix


def read_file(file: File, request: Request) -> Iterator[Part]:
    """The rows of a file of any known type."""
    with opened(file) as stream:
        if (kind := file_type(file)) not in READERS:
            raise ValueError(f"save it as one of the known types: {listed(READERS)}, zipped or gzipped if you like")
        if kind == ".json" or READERS[kind] is read_workbook:
            _check_size(stream)
        yield from READERS[kind](_lines(stream, request) if kind in _OF_LINES else stream, request)


def read_text(file: File, request: Request) -> str:
    """A whole file as one document."""
    with opened(file) as stream:
        _check_size(stream)
        return "".join(_lines(stream, request))


@contextmanager
def opened(file: File) -> Iterator[Any]:
    """The file's bytes. Whatever a damaged file raises becomes one line that names it."""
    try:
        with file.open("rb") as stream:
            yield gzip.GzipFile(fileobj=stream) if file.name.lower().endswith(".gz") else stream
    except (FileNotFoundError, PermissionError):
        raise
    except (ValueError, OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile, pa.ArrowException) as error:
        note = error.note if isinstance(error, InputError) else Note(Topic.FILES, " ".join(str(error).splitlines()))
        raise InputError(note.topic, f"Cannot read '{file.name}': ", note) from None


def _check_size(stream: IO[bytes]) -> None:
    """Refuse more than the limit, packed or unpacked. Seeking unpacks a stream without keeping it."""
    stream.seek(MAX_WHOLE_BYTES)
    too_large = bool(stream.read(1))
    if not too_large and zipfile.is_zipfile(stream):
        too_large = sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > MAX_WHOLE_BYTES
    if too_large:
        raise ValueError(f"it holds more than the limit of {MAX_WHOLE_BYTES / 1e9:g} GB; save it as CSV or JSON Lines")
    stream.seek(0)


def _encoding(head: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Reviews look like noise to the library's statistics ("£5!!!"), so those are switched off: among so few
    # candidates, it is enough that one decodes the bytes.
    candidates = ["utf_8", "utf_16", "utf_32", "cp1252"]
    match = from_bytes(head, steps=1, chunk_size=1, threshold=100, cp_isolation=candidates, preemptive_behaviour=False)
    return getattr(match.best(), "encoding", "utf_8")


def _lines(stream: IO[bytes], request: Request) -> Iterator[str]:
    """The lines with their endings. A bare carriage return is text, unless it is how this file ends its lines."""
    head = stream.read(_SNIFFED_BYTES)
    head = head.rstrip(bytes(range(128, 256))) if stream.read(1) else head  # Not half a character.
    stream.seek(0)
    encoding = request.encoding or _encoding(head)
    if guessed := encoding == "cp1252" and not request.encoding:
        note = "Read text that is not valid UTF-8 as Windows-1252. If its accents look wrong, set "
        request.note(Topic.ENCODING, note, Option("encoding"), ".")
    top = head[:100_000].decode(encoding, "replace")
    if "\0" in top[:4]:
        raise InputError(Topic.ENCODING, "it is not text in a known encoding; set ", Option("encoding"))
    by_return = re.match(r"[^\r\n]*\r[^\r\n]", top) and top.count("\r") > top.count("\n")
    number = 0
    try:
        for line in io.TextIOWrapper(stream, encoding, newline=None if by_return else "\n"):
            number += 1
            if line := line.strip("\ufeff\x1a"):  # The marks of a file's start and end.
                # One damaged byte makes UTF-8 pass for Windows-1252, which garbles the rest. ftfy undoes that.
                yield GARBLED.sub(unescaped, line) if guessed else line
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start) + 1
        message = f"line {number:,} is not valid in the encoding {error.encoding}; mend that line, or set "
        raise InputError(Topic.ENCODING, message, Option("encoding"), " to the file's encoding") from None


def _read_parquet(stream: IO[bytes], request: Request) -> Iterator[Part]:
    with pq.ParquetFile(stream, pre_buffer=False, buffer_size=2**20) as file:
        kept = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        yield from_arrow(file.schema_arrow.empty_table().select(kept))
        for batch in file.iter_batches(PART_ROWS, columns=kept):
            batch.validate(full=True)  # Or damaged text would fail much later, with no file named.
            yield from_arrow(batch)


def from_arrow(table: pa.Table | pa.RecordBatch) -> Part:
    """The rows of an Arrow table."""
    return Part(dict(zip(distinct_names(table.column_names), map(layers, table.columns), strict=True)), len(table))


_OF_LINES: dict[str, Any] = {
    **dict.fromkeys([".csv", ".tsv"], read_delimited),
    ".txt": partial(read_delimited, plain=True),
    ".json": read_json,
    **dict.fromkeys([".jsonl", ".ndjson"], partial(read_json, per_line=True)),
}
READERS = {**_OF_LINES, ".parquet": _read_parquet, **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], read_workbook)}
