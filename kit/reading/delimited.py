"""The table in a delimited file.

The csv module does the parsing, since Arrow's and DuckDB's readers merge or split rows in silence at a stray
quotation mark or carriage return. This module finds the separator, and checks that every row fits.
"""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from kit.notes import InputError, Topic, counted
from kit.reading.cells import TEXT
from kit.reading.header import SAMPLE, TOP, Row, find_table, is_value, usual_width
from kit.reading.names import KNOWN_NAMES, key
from kit.reading.table import Part, Request, in_parts

SEPARATORS = "\t;,|"
# Decoded text never holds a lone surrogate, so these two cannot clash with a review.
_NO_SEPARATOR, _ESCAPE = "\ud800", "\ud801"


def read_delimited(lines: Iterator[str], request: Request, *, plain: bool = False) -> Iterator[Part]:
    """The rows, as strings. In a ``plain`` file that is not a table, each line is a review, quotation marks and all.

    >>> *_, part = read_delimited(iter(["Export\\n", "stars;text\\n", "5;Good, cheap"]), Request())
    >>> {name: cells.to_pylist() for name, [cells] in part.columns.items()}
    {'stars': ['5'], 'text': ['Good, cheap']}
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    skipped = request.header if isinstance(request.header, int) else 0
    top = list(islice(lines, skipped + 5 * SAMPLE))
    separator = _separator(top, skipped, request.names | KNOWN_NAMES)
    plain = plain and separator == _NO_SEPARATOR
    rows = _rows(chain(top, lines), separator, request, quoted=not plain)
    names, rows = find_table(rows, request, plain=plain)
    yield Part({name: [] for name in names}, 0)
    for some in in_parts(_fitting(rows, len(names), request), lambda cells: sum(map(len, cells))):
        columns = zip(names, zip(*some, strict=True), strict=True)
        yield Part({name: [pa.array(cells, TEXT)] for name, cells in columns}, len(some), frozenset(names))


def _rows(lines: Iterator[str], separator: str, request: Request, *, quoted: bool = True) -> Iterator[Row]:
    """The rows that are not blank. Where quotation marks do not make valid CSV, those of that line are text."""
    taken: list[str] = []  # The lines of the row that is being parsed.
    again: list[str] = []  # Lines that a stray quotation mark swallowed, last first.

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            # The csv module would end a row at a bare carriage return.
            yield re.sub(r"\r(?!\r*(\n|$))", _ESCAPE + "\r", line) if line.find("\r", 0, -2) >= 0 else line

    # A file typed as "id, stars, text" has a space after each separator, which is no part of the next cell.
    again.append(next(lines, ""))
    later = _split(again[0], separator)[1:]
    padded = all(cell.startswith(" ") for cell in later) and any(key(cell) in KNOWN_NAMES for cell in later)
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader, number, line, blank, stray = None, 0, 1, 0, 0
    while True:
        reader = reader or csv.reader(
            feed(), delimiter=separator, escapechar=_ESCAPE, skipinitialspace=padded, quoting=quoting, strict=True
        )
        try:
            cells = next(reader)
            valid = len(taken) == 1 or not _separate_rows(taken, separator)
        except StopIteration:
            break
        except csv.Error:
            valid = False
        if not valid:
            again += reversed(taken[1:])
            del taken[1:]
            cells = [re.sub('^"(.*)"$', r"\1", cell) for cell in _split(taken[0], separator)]
            reader, stray = None, stray or line
        # In a single column, "" is how a writer marks an empty review.
        if any(map(str.strip, cells)) or (separator == _NO_SEPARATOR and '"' in taken[0]):
            yield Row(number, line, cells)
        else:
            blank += 1
        number, line = number + 1, line + len(taken)
        taken.clear()
    request.skipped(blank, "blank row")
    if stray:
        request.note(Topic.ROWS, f"Stray quotation marks were kept as text, first on line {stray:,}.")


def _split(line: str, separator: str) -> list[str]:
    return line.rstrip("\r\n").split(separator)


def _separate_rows(lines: list[str], separator: str) -> bool:
    """Whether lines that quotes would join are each a row. Only tab-separated files are written without quoting."""
    if separator != "\t":
        return False
    shapes = {tuple(map(is_value, _split(line, separator))) for line in lines if line.strip()}
    return len(shapes) == 1 and len(shapes.pop()) > 1


def _separator(lines: list[str], skipped: int, names: frozenset[str]) -> str:
    """The separator that reveals a header, or else the one that gives even rows that are not just prose cut up."""
    evidence = {_NO_SEPARATOR: (False, 0.6, True)}
    for separator in filter("".join(lines[: skipped + TOP]).__contains__, SEPARATORS):
        rows = [row.cells for row in islice(_rows(iter(lines), separator, Request()), SAMPLE) if row.number >= skipped]
        named = [at for at, row in enumerate(rows[:TOP]) if len(row) > 1 and any(key(cell) in names for cell in row)]
        wide = named or [at for at, row in enumerate(rows[:TOP]) if len(row) > 1]
        if not wide:
            continue
        # Titles may stand above a table, but one line with a comma among many does not make one.
        body = rows[wide[0] :] if named or 2 * wide[0] < len(rows) else rows
        width = usual_width(body)
        even = [row for row in body if len(row) == width]
        # In prose a space follows a comma, and no column is all numbers.
        tight = 2 * sum(not any(cell.startswith(" ") for cell in row[1:]) for row in even) > len(even)
        values = any(all(map(is_value, column)) for column in zip(*even[1:], strict=True))
        tabular = width > 1 and (tight or values or separator == "\t")
        # "Review, then buy" starts with a column's name too.
        is_header = bool(named) and (tabular or len(even) == len(body) > 1 or " " not in "".join(body[0]))
        if tabular or is_header:
            evidence[separator] = (is_header, len(even) / len(body), tight)
    return max(evidence, key=evidence.__getitem__)


def _fitting(rows: Iterator[Row], width: int, request: Request) -> Iterator[list[str]]:
    """Each row's cells. A row that does not fit the header is an error, unless only its last cells are missing."""
    short, first_short, before = 0, 0, width
    for _, line, cells in rows:
        size = len(cells)
        if size != width:
            extra = any(map(str.strip, cells[width:]))
            # A line break outside quotes leaves a scrap of text, or two rows that add up to one.
            broken = size < width and ((size == 1 and not is_value(cells[0])) or before + size == width + 1)
            stray = any(cell.startswith('"') for cell in cells)
            if extra or broken or (stray and size < width):
                cause = (
                    "a stray quotation mark" if stray else f"a {'separator' if extra else 'line break'} outside quotes"
                )
                raise InputError(
                    Topic.ROWS,
                    f"line {line:,} has {counted(size, 'field')} where the table has {width}, probably because of "
                    f"{cause}: {cells[-1][:60]!r}. Put the text in double quotes and double any inside it, or delete "
                    "the line if it is not a review",
                )
            if size < width:
                short, first_short = short + 1, first_short or line
            cells = (cells + [""] * width)[:width]
        before = size
        yield cells
    if short:
        request.note(
            Topic.ROWS, f"Filled out {counted(short, 'short row')} with empty cells, first on line {first_short:,}."
        )
