"""Finding the records in JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from kit.checks import listed
from kit.notes import Topic
from kit.reading.cells import layers
from kit.reading.names import KNOWN_NAMES, TEXT_NAMES, TEXT_WORDS, distinct_names, key, unused
from kit.reading.table import Part, Request, in_parts

_DECODER = json.JSONDecoder(strict=False)


def read_json(lines: Iterator[str], request: Request, *, per_line: bool = False) -> Iterator[Part]:
    """The records. ``per_line`` says that the file's name promises a value a line, which may not be so.

    >>> [part] = read_json(iter(['{"reviews": [{"text": "Good", "by": {"age": 30}}]}']), Request())
    >>> list(part.columns)
    ['text', 'by.age']
    """
    top = list(islice(lines, 100))
    filled = [line for line in top if line.strip()]
    if not re.match(r"\s*\[", "".join(filled[:1])) and (
        per_line or not filled or (filled[1:] and _is_whole(filled[0]))
    ):
        for some in in_parts(_values(chain(top, lines), request), lambda pair: pair[1]):
            yield from_records([value for value, _ in some])
        return
    try:
        value = json.loads("".join(chain(top, lines)), strict=False, object_pairs_hook=_distinct_keys)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON at line {error.lineno:,} ({error.msg})") from None
    records = _unwrap(value, request) if isinstance(value, dict) else value
    if not isinstance(records, list) or any(isinstance(record, list) for record in records):
        raise ValueError('it holds no records; save it as [{"text": "..."}, ...]')
    yield from_records(records)


def from_records(records: list[Any]) -> Part:
    """A row for each dict, or for each text."""
    if not any(issubclass(kind, dict) for kind in set(map(type, records))):
        return Part({"text": layers(records)}, len(records))
    rows = [_flatten(record) if isinstance(record, dict) else {"text": record} for record in records]
    names = dict.fromkeys(chain.from_iterable(rows))
    return Part({str(name): layers([row.get(name) for row in rows]) for name in names}, len(rows))


def _is_whole(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except json.JSONDecodeError:
        return False
    return True


def _values(lines: Iterable[str], request: Request) -> Iterator[tuple[Any, int]]:
    """Each line's value, and its length."""
    blank = 0
    for number, line in enumerate(lines, start=1):
        try:
            yield _DECODER.decode(line), len(line)
        except json.JSONDecodeError as error:
            if line.strip():
                raise ValueError(f"line {number:,} is not a whole JSON value ({error.msg})") from None
            blank += 1
    request.skipped(blank, "blank row")


def _distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The object. The json module would keep only the last of two reviews filed under one key."""
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError(f"an object repeats the key {Counter(name for name, _ in pairs).most_common(1)[0][0]!r}")
    return value


def _unwrap(value: dict[str, Any], request: Request) -> list[Any]:
    """The records in an object: a table as pandas writes it, a wrapper around one array, or itself one record."""
    if _all(value.values(), dict) and not _arrays_of_records(_flatten(value)):
        return _keyed(value, request.names | KNOWN_NAMES)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list) and _all(value["data"], list):
        if any(len(row) != len(value["columns"]) for row in value["data"]):
            raise ValueError("a row of 'data' is not as long as 'columns'")
        return [dict(zip(distinct_names(value["columns"]), row, strict=True)) for row in value["data"]]
    if value.keys() == {"schema", "data"}:
        return value["data"]
    flat = _flatten(value)
    arrays = _arrays_of_records(flat)
    if not arrays and _all(value.values(), list) and len(value) > 1:
        if len({len(cells) for cells in value.values()}) > 1:
            raise ValueError(f"the arrays {listed(value, last='and')} differ in length, so they are not columns")
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    if _has_text(flat, request.names) and not any(_has_text(flat[name][0], request.names) for name in arrays):
        return [value]
    arrays = arrays or [name for name, cell in flat.items() if isinstance(cell, list)]
    if len(arrays) > 1:
        raise ValueError(f"it holds several arrays, {listed(arrays, last='and')}; save each as its own file")
    if arrays and (others := [name for name in flat if name not in arrays]):
        request.note(Topic.FILES, f"Read the array {arrays[0]!r} and not {listed(others, most=5)}.")
    return flat[arrays[0]] if arrays else [value]


def _keyed(table: dict[str, dict[str, Any]], names: frozenset[str]) -> list[Any]:
    """The records in {column: {row: cell}}, as pandas writes by default, or in {row: {column: cell}}."""
    inner = dict.fromkeys(name for cells in table.values() for name in cells)
    by_row = all(map(str.isdigit, table)) or any(key(name) in names for name in inner)
    if not by_row or all(map(str.isdigit, inner)):
        table = {row: {name: cells.get(row) for name, cells in table.items()} for row in inner}
    if list(table) == [str(number) for number in range(len(table))]:
        return list(table.values())
    return [record | {unused("key", record): row} for row, record in table.items()]


def _all(values: Any, kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _arrays_of_records(flat: dict[str, Any]) -> list[str]:
    return [name for name, cell in flat.items() if isinstance(cell, list) and cell and isinstance(cell[0], dict)]


def _has_text(record: dict[str, Any], names: frozenset[str]) -> bool:
    return any(
        isinstance(cell, str) and key(name) in names.union(TEXT_NAMES, TEXT_WORDS) for name, cell in record.items()
    )


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    """The record with the fields of nested objects under dotted names."""
    if dict not in map(type, record.values()):
        return record
    flat = {name: cell for name, cell in record.items() if not isinstance(cell, dict)}
    for name, cell in record.items():
        for inner, leaf in _flatten(cell).items() if isinstance(cell, dict) else ():
            dotted = f"{name}.{inner}"
            flat[unused(dotted, flat) if dotted in flat else dotted] = leaf
    return flat
