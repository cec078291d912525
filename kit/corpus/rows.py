"""Finding the header and the data among rows of cells, whether a delimited file or a sheet held them."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from kit.corpus.columns import LABEL_NAMES, RATING_NAMES, TEXT_NAMES, key

KNOWN_NAMES = frozenset(["id", *LABEL_NAMES, *RATING_NAMES, *chain(*TEXT_NAMES)])
VALUE = re.compile(r"\s*([-+]?\d[\d.,:/ -]*|pos(itive)?|neg(ative)?|true|false)\s*", re.IGNORECASE)
TOTAL = re.compile(r"\s*((grand )?totals?|sum):?\s*", re.IGNORECASE)
SAMPLE, TOP = 200, 20  # rows that decide the layout; rows among which the header may be


class Row(NamedTuple):
    line: int
    cells: list[str]
    stray: bool = False  # its quotation marks were taken as text


def find_table(
    rows: list[Row], *, blank: int, names: frozenset[str], single: bool, plain: bool = False, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """The header and the rows of data. Whatever is left out goes in ``notes``, as does the count of ``blank`` rows.

    A ``single`` column that is also ``plain`` is a list of reviews, unless it starts with one of the ``names``.
    """
    note_blank(blank, notes)
    if not rows:
        return ["text"], []
    sample = [row.cells for row in rows[:SAMPLE]]
    top = named_header(sample[: 1 if single and plain else TOP], names, least=1 if single else 2)
    if top is None and not (single and plain):
        top = unnamed_header(sample)
        notes.append("No header was found." if top is None else f"Took line {rows[top].line} as the header.")
    if top is None:
        return (["text"], rows) if single else ([""] * usual_width(sample), _without_totals(rows, notes))
    if top:
        title = next(filter(None, sample[0]), "")
        notes.append(f"Skipped {top} row{'s' * (top > 1)} above the header, starting {title[:40]!r}.")
    body = [row for row in rows[top + 1 :] if single or row.cells != sample[top]]
    if repeats := len(rows) - top - 1 - len(body):
        notes.append(f"Skipped {repeats:,} repeat{'s' * (repeats > 1)} of the header.")
    return sample[top], body if single else _without_totals(body, notes)


def note_blank(count: int, notes: list[str]) -> None:
    """Say how many blank rows were skipped, if any."""
    if count:
        notes.append(f"Skipped {count:,} blank row{'s' * (count > 1)}.")


def _without_totals(rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows, less a last one that says "Total" and otherwise holds only numbers: its sum is not a rating."""
    if len(rows) < 2:
        return rows
    words = [cell for cell in rows[-1].cells if cell.strip() and not is_value(cell)]
    # A word that other rows hold too is data, such as a brand.
    if len(words) != 1 or not TOTAL.fullmatch(words[0]) or any(words[0] in row.cells for row in rows[:-1]):
        return rows
    notes.append(f"Skipped line {rows[-1].line:,}, a row of totals.")
    return rows[:-1]


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a date or a polarity label, and so neither a column name nor a review."""
    return VALUE.fullmatch(cell) is not None


def usual_width(rows: list[list[str]]) -> int:
    return max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])[0]


def named_header(rows: list[list[str]], names: frozenset[str], *, least: int) -> int | None:
    """The position of the row with the most known column names, if any row has one."""
    best, top = (0, 0), None
    for position, cells in enumerate(rows):
        known = sum(key(cell) in names for cell in cells)
        rank = (known, sum(bool(cell.strip()) for cell in cells))
        if known > sum(map(is_value, cells)) and len(cells) >= least and rank > best:
            best, top = rank, position
        elif least > 1 and len(cells) == usual_width(rows) > 1 and top is not None and any(map(is_value, cells)):
            break  # the data has begun
    return top


def unnamed_header(rows: list[list[str]]) -> int | None:
    """The position of the first full row, if it reads as column names and not as data."""
    width = usual_width([[cell for cell in row if cell.strip()] for row in rows])
    for position, cells in enumerate(rows[:TOP]):
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(rows) > 1 and filled and filled == [str(number) for number in range(len(filled))]:
            return position  # pandas numbers the columns that have no name
        if len(filled) < width - (not cells[0]) and len(filled) <= width / 2 and not is_value(cells[0]):
            continue  # a title
        below = list(zip(*(row for row in rows[position + 1 :] if len(row) == len(cells)), strict=True))
        if not below or any(map(is_value, filled)):
            return None
        if len(cells) == 1:
            return position if re.fullmatch(r"\w+", cells[0]) and any(" " in cell for cell in below[0]) else None
        numbers = any(sum(map(is_value, column)) > len(column) / 2 for column in below)
        short = all(len(cell.split()) <= 3 and cell[-1] not in ".!" for cell in filled)
        recurs = any(cell and cell in column for cell, column in zip(cells, below, strict=True))
        return (
            position
            if (numbers and all(cells[1:]) and all(cell[-1] != "." for cell in filled)) or (short and not recurs)
            else None
        )
    return None
