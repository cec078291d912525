"""Finding the table in a delimited file: its separator and its rows.

The csv module does the parsing. This module decides what to ask of it, and checks that no row was merged or split.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import pyarrow as pa

from kit.corpus.columns import Columns, key, name_columns
from kit.corpus.rows import (
    KNOWN_NAMES,
    SAMPLE,
    TOP,
    Row,
    find_table,
    is_value,
    named_header,
    unnamed_header,
    usual_width,
)

SEPARATORS = "\t;,|"
# Decoded text never holds a lone surrogate, so these two cannot clash with a review.
NO_SEPARATOR, ESCAPE = "\ud800", "\ud801"
_HELD_BACK = 2000  # Lines; more than any review has.


def read_delimited(
    content: str, *, names: frozenset[str], plain: bool, notes: list[str], separator: str = ""
) -> Columns:
    """The table's columns, as strings. What was skipped or assumed is added to ``notes``.

    ``names`` are column names that the user gave, which help to find the header. In a ``plain`` file that is not a
    table, each line is a review as it stands, quotation marks and all.

    >>> columns = read_delimited("Export\\nstars;text\\n5;Good, cheap", names=frozenset(), plain=False, notes=[])
    >>> {name: cells.to_pylist() for name, cells in columns.items()}
    {'stars': ['5'], 'text': ['Good, cheap']}
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    lines, names = _lines(content), names | KNOWN_NAMES
    separator = separator or _separator(lines, names)
    single = separator == NO_SEPARATOR
    rows = [] if single and plain else list(_parse(lines, separator))
    if strays := [row.line for row in rows if row.stray]:
        notes.append(f"Stray quotation marks were kept as text, first on line {strays[0]:,}.")
    # Tab-separated files are often written with no quoting at all, and then every quotation mark is text.
    if not rows or (strays and separator == "\t" and len({line.count("\t") for line in lines if line.strip()}) == 1):
        rows = [Row(number, _split(line, separator)) for number, line in enumerate(lines, start=1)]
    # In a single column, "" is how a writer marks an empty review.
    filled = [row for row in rows if any(map(str.strip, row.cells)) or (single and '"' in lines[row.line - 1])]
    blank = len(rows) - len(filled)
    header, body = find_table(filled, blank=blank, names=names, single=single, plain=plain, notes=notes)
    return _columns(header, body, notes)


def read_in_parts(blocks: Iterable[str], *, names: frozenset[str], plain: bool, notes: list[str]) -> Iterator[Columns]:
    """``read_delimited`` for a file that arrives as blocks of whole lines. The first block decides its layout."""
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    lines: list[str] = []
    separator, header, done = "", "", 0
    for block in chain(blocks, [None]):
        lines += _lines(block or "")
        separator = separator or _separator(lines, names | KNOWN_NAMES)
        # A block may end inside quotes, so its last lines wait for the next. Parts are cut where a row begins.
        rows = [] if block is None else _parse(lines, separator)
        stop = (
            len(lines)
            if block is None
            else max((row.line - 1 for row in rows if row.line <= len(lines) - _HELD_BACK), default=0)
        )
        if not stop:
            continue
        try:
            columns = read_delimited(
                header + "".join(lines[:stop]), names=names, plain=plain, notes=notes, separator=separator
            )
        except ValueError as error:
            raise ValueError(_renumbered(str(error), by=done - bool(header))) from None
        yield columns
        header = (
            separator.join('"' + name.replace('"', '""') + '"' if len(columns) > 1 else name for name in columns) + "\n"
        )
        names, lines, done = names | {key(name) for name in columns}, lines[stop:], done + stop


def _lines(content: str) -> list[str]:
    """The lines with their endings. A bare carriage return is text, unless it is how this file ends its lines."""
    first = re.search(r"\r*\n|\r", content)
    if first and first[0] == "\r" and content.count("\r") > content.count("\n"):
        content = re.sub(r"\r\n?", "\n", content)
    lines = [line + "\n" for line in content.removesuffix("\x1a").split("\n")]
    return lines[:-1] if lines[-1] == "\n" else lines


def _split(line: str, separator: str) -> list[str]:
    return line.rstrip("\r\n").split(separator)


def _parse(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows. A quotation mark that is never closed, or that would swallow other rows, is text."""
    # A file typed as "id, stars, text" has a space after each separator, which is no part of the next cell.
    first = _split(lines[0], separator)[1:] if lines else []
    padded = bool(first) and all(cell.startswith(" ") for cell in first) and any(key(c) in KNOWN_NAMES for c in first)
    start = 0
    while start < len(lines):
        reader = csv.reader(
            _escaped(lines, start), delimiter=separator, escapechar=ESCAPE, skipinitialspace=padded, strict=True
        )
        offset = start
        try:
            for cells in reader:
                end = offset + reader.line_num
                if end - start > 1 and _separate_rows(lines[start:end], separator):
                    break
                yield Row(start + 1, cells)
                start = end
        except csv.Error:
            pass
        if start < len(lines):
            yield Row(start + 1, _split(lines[start], separator), stray=True)
            start += 1


def _escaped(lines: list[str], start: int) -> Iterator[str]:
    """The lines from ``start``, marked so that the csv module does not end a row at a bare carriage return."""
    for line in map(lines.__getitem__, range(start, len(lines))):
        yield re.sub(r"\r(?!\r*\n)", ESCAPE + "\r", line) if "\r" in line[:-2] else line


def _separate_rows(lines: list[str], separator: str) -> bool:
    """Whether lines that quotes would join are each a row: as wide as the others, with numbers in the same places."""
    shapes = {tuple(map(is_value, _split(line, separator))) for line in lines if line.strip()}
    shape = shapes.pop()
    return not shapes and len(shape) > 1 and (separator == "\t" or any(shape))


def _separator(lines: list[str], names: frozenset[str]) -> str:
    """The separator that reveals a header, or else the one that gives even rows that are not just prose cut up."""
    evidence = {NO_SEPARATOR: (False, 0.6, True)}
    for separator in SEPARATORS:
        rows = [row.cells for row in islice(_parse(lines, separator), SAMPLE) if any(map(str.strip, row.cells))]
        if not any(len(row) > 1 for row in rows):
            continue
        top = named_header(rows[:TOP], names, least=2)
        # "Review, then buy" starts with a column's name too, but other lines are not as wide.
        named = top is not None and (top == 0 or len(rows[top]) == usual_width(rows[top:]))
        top = top if named else unnamed_header(rows)
        body = rows[top or 0 :]
        width = usual_width(body)
        even = [row for row in body if len(row) == width]
        # In prose a space follows a comma, and no column is all numbers.
        tight = sum(not any(cell.startswith(" ") for cell in row[1:]) for row in even) > len(even) / 2
        values = any(all(map(is_value, column)) for column in zip(*even[1:], strict=True))
        if (named and (tight or values or len(even) == len(body))) or (named and " " not in "".join(body[0])):
            evidence[separator] = (True, len(even) / len(body), tight)
        elif width > 1 and (tight or values or separator == "\t"):
            evidence[separator] = (False, len(even) / len(body), tight)
    return max(evidence, key=evidence.__getitem__)


def _columns(header: list[str], rows: list[Row], notes: list[str]) -> Columns:
    """The rows as columns. A row that does not fit the header is an error, unless only its last cells are missing."""
    width = len(header)
    short = {row.line: len(row.cells) for row in rows if len(row.cells) < width}
    for line, cells, stray in (row for row in rows if len(row.cells) != width):
        extra = any(map(str.strip, cells[width:]))
        # A line break outside quotes leaves a scrap of text, or two rows that add up to one.
        broken = (len(cells) == 1 and not is_value(cells[0])) or len(cells) + short.get(line + 1, -width) == width + 1
        if extra or broken or (stray and len(cells) < width):
            cause = "a stray quotation mark" if stray else f"a {'separator' if extra else 'line break'} outside quotes"
            raise ValueError(
                f"line {line:,} has {len(cells)} field{'s' * (len(cells) > 1)} where the table has {width}, probably "
                f"because of {cause}: {cells[-1][:60]!r}. Put the text in double quotes and double any inside it, "
                "or delete the line if it is not a review"
            )
        cells.extend([""] * (width - len(cells)))
    if short:
        notes.append(f"Filled out {len(short):,} short rows with empty cells, first on line {min(short):,}.")
    columns = [(name, [row.cells[position] for row in rows]) for position, name in enumerate(header)]
    # A separator at the end of every line makes a column with no name and no content.
    return name_columns((name, pa.array(cells, pa.large_string())) for name, cells in columns if name or any(cells))


def _renumbered(message: str, *, by: int) -> str:
    """A message about a line of one part, made to name that line of the whole file."""
    return re.sub(r"^line ([\d,]+)", lambda line: f"line {int(line[1].replace(',', '')) + by:,}", message)
