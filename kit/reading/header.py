"""Finding the header and the data among rows of cells, whether a delimited file or a sheet held them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from kit.notes import InputError, Option, Topic, counted
from kit.reading.labels import NO_RATING
from kit.reading.names import KNOWN_NAMES, QUESTION, distinct_names, key
from kit.reading.table import Request

SAMPLE, TOP = 200, 20  # Rows that decide the layout; rows among which the header may be.
_VALUE = re.compile(
    r"[-+$£€]?\d[\d.,:/ TZ+-]*([ap]m|%)?( (GMT|UTC|[A-Z]{1,2}[SD]T)[-+\d:]*)?"
    r"|pos(itive)?|neg(ative)?|neutral|true|false",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)
_SURVEY_MARK = re.compile(r'Open-Ended Response|\{"ImportId":.*')  # SurveyMonkey's second row, Qualtrics' third.
_UNIT = re.compile(r"[(\[].*[)\]]|[^\d\s]+")
_SENTENCE_WORDS = 4


class Row(NamedTuple):
    number: int
    """Its place among the rows, from 0, blank ones included."""
    line: int
    cells: list[Any]


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a date or a polarity label, and so neither a column's name nor a review."""
    return _VALUE.fullmatch(cell.strip()) is not None


def usual_width(rows: list[list[str]]) -> int:
    """The commonest number of cells."""
    return max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])[0]


def find_table(rows: Iterator[Row], request: Request, *, plain: bool = False) -> tuple[list[str], Iterator[Row]]:
    """The columns' names and the rows of data. ``plain`` lines are reviews, unless the first is a column's name."""
    given = request.header
    top = list(islice((row for row in rows if not isinstance(given, int) or row.number >= given), SAMPLE))
    if not top:
        if isinstance(given, int):
            raise InputError(Topic.ROWS, Option("header", given), " is past the last row")
        return ["text"], rows
    layout = _Layout(top, request.names | KNOWN_NAMES)
    if given is not None:
        place = None if given == "none" else 0
    else:
        place = (0 if layout.known(0) else None) if plain else layout.header()
    if place is None:
        if not plain and given is None:
            request.note(Topic.ROWS, "No header was found. If there is one, set ", Option("header"), " to its row.")
        names = ["text"] if layout.width == 1 else distinct_names([""] * layout.width)
        return names, _data(chain(top, rows), names, request)
    if place:
        title = next(filter(None, layout.rows[0]), "")
        request.note(Topic.ROWS, f"Skipped {counted(place, 'row')} above the header, starting {title[:40]!r}.")
    elif given is None and not layout.known(0):
        request.note(
            Topic.ROWS, f"Took line {top[0].line} as the header. If it is data, set ", Option("header", "none"), "."
        )
    extra = layout.further_headers(place)
    request.skipped(extra, "further header row")
    return distinct_names(layout.rows[place]), _data(chain(top[place + extra + 1 :], rows), top[place].cells, request)


class _Layout:
    """The first rows. A header stands out by having words over the columns of values, and no review of its own."""

    def __init__(self, top: list[Row], names: frozenset[str]) -> None:
        self.top, self.names = top, names
        self.rows = [[str(cell).strip() for cell in row.cells] for row in top]
        self.width = usual_width(self.rows)
        full = [row for row in self.rows if len(row) == self.width]
        columns = [list(filter(None, cells)) for cells in zip(*full[min(3, len(full) // 2) :], strict=True)]
        self.values = [at for at, cells in enumerate(columns) if 2 * sum(map(is_value, cells)) > len(cells)]
        words = [sum(len(cell.split()) for cell in cells if not is_value(cell)) for cells in columns]
        self.prose = words.index(max(words))
        self.filled = usual_width([list(filter(None, row)) for row in full])

    def header(self) -> int | None:
        """The position of the header: the first row that is no title, unless a later one is plainly the header."""
        places = range(min(len(self.rows), TOP))
        first = next((place for place in places if not self._is_title(place)), 0)
        review = next((place for place in places if self._is_review(place)), len(places))
        named = [
            place for place in places if self.known(place) > sum(map(is_value, self.rows[place])) * (place > first)
        ]
        # With no column of values to stand out in, a lower row must follow the title: "Content" may be an answer.
        lower = [
            at for at in named if self.values or at <= first + 1 or self.top[at].number - self.top[at - 1].number > 1
        ]
        candidates = [first] * self._reads_as_names(first) + [place for place in lower if place <= review]
        if named and not candidates:
            line, option = self.top[named[0]].line, Option("header", self.top[named[0]].number)
            message = f"line {line} may be the header, but there is data above it; set "
            raise InputError(Topic.ROWS, message, option, " to skip that, or ", Option("header", "none"))
        return max(candidates, key=self._rank, default=None)

    def _rank(self, place: int) -> tuple[int, bool]:
        return self.known(place) + any(map(QUESTION.fullmatch, self.rows[place])), not self._is_title(place)

    def known(self, place: int) -> int:
        """How many known names the row has over values or prose. Elsewhere, "Content" may be some category."""
        cells = self.rows[place]
        telling = {*self.values, self.prose} if len(cells) == self.width else range(len(cells) * (len(cells) > 1))
        return sum(key(cells[at]) in self.names for at in telling)

    def further_headers(self, header: int) -> int:
        """How many rows under the header belong to it: a survey tool's marks, the names spelled out, or units."""
        count, names = 0, list(map(key, self.rows[header]))
        for place, row in enumerate(self.rows[header + 1 : header + 3], start=1):
            if any(map(is_value, row)) or len(row) != self.width:
                break
            words = [row[at] for at in self.values if row[at].casefold() not in {"", *NO_RATING}]
            respelled = self.width > 1 and any(
                cell and key(cell) == name for cell, name in zip(row, names, strict=False)
            )
            asks = len(words) == len(self.values) > 0 and QUESTION.fullmatch(row[self.prose])
            units = words and row[self.prose] in ("", "-") and all(map(_UNIT.fullmatch, words))
            dashes = self.width > 1 and not "".join(row).strip("-")
            if respelled or asks or units or dashes or any(map(_SURVEY_MARK.fullmatch, row)):
                count = place
        return count

    def _is_title(self, place: int) -> bool:
        row = self.rows[place]
        filled = list(filter(None, row))
        return len(filled) < self.filled - (not row[0]) and 2 * len(filled) <= self.filled and not is_value(row[0])

    def _is_review(self, place: int) -> bool:
        row = self.rows[place]
        if len(row) != self.width or self._is_title(place) or QUESTION.fullmatch(text := row[self.prose]):
            return False
        fits = all(is_value(row[at]) for at in self.values if row[at]) if self.width > 1 else text[-1:] in ".!?"
        return fits and len(text.split()) >= _SENTENCE_WORDS

    def _reads_as_names(self, place: int) -> bool:
        row, below = self.rows[place], self.rows[place + 1 :]
        filled = list(filter(None, row))
        if below and filled and filled == [str(number) for number in range(len(filled))]:
            return True  # pandas numbers the columns that have no name.
        if any(map(is_value, filled)) or self._is_review(place):
            return False
        if any(map(QUESTION.fullmatch, filled)) or any(key(cell) in self.names for cell in filled):
            return True
        if self.width == 1:
            return bool(re.fullmatch(r"\w+", row[0])) and any(" " in other[0] for other in below)
        if self.values:
            return any(row[at].casefold() not in {"", *NO_RATING} for at in self.values if at < len(row))
        recurs = any(cell and cell == own for other in below for cell, own in zip(row, other, strict=False))
        return bool(below) and not recurs and not any(cell[-1] in ".!" for cell in filled)


def _data(rows: Iterator[Row], header: list[Any], request: Request) -> Iterator[Row]:
    """The rows, less repeats of the header and a last row of "Total" and numbers, whose sum is not a rating."""
    if len(header) == 1:
        yield from rows
        return
    last, count, repeats, total_is_data = None, 0, 0, False
    for row in rows:
        if row.cells == header:
            repeats += 1
            continue
        if last is not None:
            total_is_data = total_is_data or "Total" in last.cells  # It may be a brand.
            yield last
        last, count = row, count + 1
    request.skipped(repeats, "repeated header")
    if last is not None:
        words = [cell for cell in (str(cell).strip() for cell in last.cells) if cell and not is_value(cell)]
        if count > 1 and len(words) == 1 and _TOTAL.fullmatch(words[0]) and not total_is_data:
            request.note(Topic.ROWS, f"Skipped line {last.line:,}, a row of totals.")
        else:
            yield last
