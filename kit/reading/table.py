"""A source's rows under one set of columns.

Every source arrives as a stream of parts. All of them are looked at before any is used, so a column's type is one
that fits its last row as well as its first. Parts that do not fit in memory wait in a temporary file.
"""

import encodings
import pickle
import re
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any, Literal

import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import whole_number
from kit.notes import InputError, Note, Option, Topic, counted
from kit.reading.cells import TEXT, Layers, blank_to_null, common_type, merged
from kit.reading.names import key, unused

PART_ROWS, PART_BYTES, HELD_BYTES = 50_000, 32_000_000, 400_000_000
SAMPLE = 1000
# A number in a delimited file is one that loses nothing by being read as a number, as 007 would.
_NUMBERS = {pa.int64(): r"^(0|-?[1-9]\d{0,18})$", pa.float64(): r"^-?(0|[1-9]\d{0,14})(\.\d{1,20})?$"}


@dataclass
class Request:
    """What a reader is told, and its notes. ``names`` are the keys of the columns that the user named."""

    names: frozenset[str] = frozenset()
    encoding: str | None = None
    header: int | Literal["none"] | None = None
    notes: list[Note] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.header not in (None, "none"):
            whole_number("header", self.header, least=0)
        if self.encoding is not None and encodings.search_function(self.encoding.lower()) is None:
            raise InputError(
                Topic.ENCODING, Option("encoding", self.encoding), " is not known; name one such as cp1252"
            )

    def note(self, topic: Topic, *parts: str | Option) -> None:
        """Tell the user what was decided."""
        self.notes.append(Note(topic, *parts))

    def skipped(self, count: int, noun: str) -> None:
        """Say how many rows of some kind were left out, if any were."""
        if count:
            self.note(Topic.ROWS, f"Skipped {counted(count, noun)}.")


def in_parts(items: Iterable[Any], size: Callable[[Any], int]) -> Iterator[list[Any]]:
    """The items, as many at a time as are comfortable to work on."""
    some, held = list[Any](), 0
    for item in items:
        some.append(item)
        held += size(item)
        if len(some) >= PART_ROWS or held >= PART_BYTES:
            yield some
            some, held = [], 0
    if some:
        yield some


@dataclass(frozen=True)
class Part:
    """Some rows as a reader gives them. In the ``untyped`` columns numbers are still strings."""

    columns: dict[str, Layers]
    size: int
    untyped: frozenset[str] = frozenset()
    file: str = ""
    """Which of several files the rows came from."""

    @property
    def weight(self) -> int:
        """Its size in bytes."""
        return sum(layer.nbytes for found in self.columns.values() for layer in found)


@dataclass
class Column:
    """What is known of a column, from all of its rows."""

    types: set[pa.DataType] = field(default_factory=set)
    parsed_types: set[pa.DataType] = field(default_factory=set)
    """The same, with strings that spell numbers counted as numbers."""
    long_integers: bool = False

    def add(self, found: Layers, size: int, *, untyped: bool) -> None:
        """Take more rows into account."""
        for layer in found:
            self.types.add(layer.type)
            layer = _parsed(layer) if untyped and size and TEXT not in self.parsed_types else layer
            if layer.null_count < size or not untyped:
                self.parsed_types.add(layer.type)
            if pa.types.is_integer(layer.type):
                self.long_integers |= any(abs(end or 0) >= 10**15 for end in pc.min_max(layer).as_py().values())

    def type(self, *, parsed: bool) -> pa.DataType:
        """The one type for all of it."""
        return common_type(self.parsed_types if parsed else self.types, long_integers=self.long_integers)


def _parsed(strings: pa.Array) -> pa.Array:
    """The strings as numbers if all of them are. A look at the first spares trimming a column of prose."""
    if re.fullmatch(r"[\s\d.-]*", strings[0].as_py() or ""):
        cells = blank_to_null(strings)
        for kind, pattern in _NUMBERS.items():
            if pc.all(pc.match_substring_regex(cells, pattern), min_count=0).as_py():
                with suppress(pa.ArrowInvalid):  # Too large.
                    return cells.cast(kind)
    return strings


class Table:
    """All the rows of a source. ``columns`` describes each, and ``files`` has the columns of each of several files."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self.columns: dict[str, Column] = {}
        self.files: dict[str, dict[str, str]] = {}
        self._spellings, self._held, self.size, weight = dict[str, str](), list[Part](), 0, 0
        self._aside = SpooledTemporaryFile(1)  # noqa: SIM115
        weakref.finalize(self, self._aside.close)
        for part in map(self._surveyed, chain([Part({}, 0)], parts)):
            if weight < HELD_BYTES:
                self._held.append(part)
            else:
                pickle.dump(part, self._aside, protocol=5)  # The file has no name, so nothing else can write to it.
            weight, self.size = weight + part.weight, self.size + part.size
        # A separator at the end of each line leaves an empty column, and so does "by": null beside "by": {"age": 30}.
        parents = {name.rpartition(".")[0] for name in self.columns}
        idle = {name for name in self.columns if name in parents or re.fullmatch(r"column\d+", name)}
        self.columns = {name: column for name, column in self.columns.items() if name not in idle or self.sample(name)}
        self.columns = self.columns or {"text": Column()}

    def _surveyed(self, part: Part) -> Part:
        """The part under the table's names, which are spelled as the first file that has each spells it."""
        names = self.files.setdefault(part.file, {}) if part.size else {}
        for name, found in part.columns.items():
            if name not in names:
                names[name] = unused(self._spellings.setdefault(key(name), name), names.values())
            self.columns.setdefault(names[name], Column()).add(found, part.size, untyped=name in part.untyped)
        return replace(part, columns={names[name]: found for name, found in part.columns.items()})

    def parts(self) -> Iterator[Part]:
        """The parts, in order. There is always one."""
        yield from self._held
        self._aside.seek(0)
        with suppress(EOFError):
            while True:
                yield pickle.load(self._aside)

    def sample(self, name: str, size: int = SAMPLE) -> list[str]:
        """A column's first cells that are not blank."""
        found: list[str] = []
        for part in self.parts():
            for first in range(0, part.size if name in part.columns else 0, size):
                cells = merged(
                    [layer[first:][:size] for layer in part.columns[name]], TEXT, min(size, part.size - first)
                )
                found += filter(None, map(str.strip, filter(None, cells.to_pylist())))
                if len(found) >= size:
                    return found[:size]
        return found

    def strings(self, name: str) -> pa.Array:
        """A whole column, as strings."""
        return column_of(self.parts(), name, TEXT)


def column_of(parts: Iterable[Part], name: str, kind: pa.DataType) -> pa.Array:
    """One column of some parts, null where a part lacks it."""
    return joined([merged(part.columns.get(name, []), kind, part.size) for part in parts])


def joined(arrays: list[pa.Array]) -> pa.Array:
    """The arrays end to end. A single one is not copied."""
    arrays = list(filter(len, arrays)) or arrays
    return arrays[0] if len(arrays) == 1 else pa.concat_arrays(arrays)
