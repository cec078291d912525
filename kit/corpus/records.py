"""Finding the records in JSON and JSON Lines."""

import json
import re
from collections import Counter
from typing import Any

from kit.checks import listed
from kit.corpus.columns import TEXT_NAMES, Columns, key, name_columns, unused
from kit.corpus.rows import KNOWN_NAMES, note_blank


def read_json(content: str, *, names: frozenset[str], lines: bool, notes: list[str]) -> Columns:
    """The records' columns. ``lines`` says that the file's name promises a value a line, which may not be so.

    >>> read_json('{"reviews": [{"text": "Good", "by": {"age": 30}}]}', names=frozenset(), lines=False, notes=[])
    {'text': ['Good'], 'by.age': [30]}
    """
    if not content.strip() or (lines and not re.match(r"\s*\[\s*\{", content)):
        return _columns(_lines(content, notes))
    try:
        value = json.loads(content, strict=False, object_pairs_hook=_distinct_keys)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise ValueError(f"it is not valid JSON at line {error.lineno:,} ({error.msg})") from None
        return _columns(_lines(content, notes))
    records = _unwrap(value, names, notes) if isinstance(value, dict) else value
    if not isinstance(records, list) or any(isinstance(record, list) for record in records):
        raise ValueError('it holds no records; save it as [{"text": "..."}, ...]')
    return _columns(records)


def from_records(records: list[Any]) -> Columns:
    """Columns from a dict for each row."""
    names = dict.fromkeys(name for record in records for name in record) or {"text": None}
    return name_columns((name, [record.get(name) for record in records]) for name in names)


def _lines(content: str, notes: list[str]) -> list[Any]:
    ending = "\n" if "\n" in content else "\r"  # splitlines() would also cut at separators inside a review
    lines, records = content.removesuffix(ending).split(ending) if content else [], []
    for number, line in enumerate(lines, start=1):
        try:
            records += [json.loads(line, strict=False)] if line.strip() else []
        except json.JSONDecodeError as error:
            raise ValueError(f"line {number:,} is not a whole JSON value ({error.msg})") from None
    note_blank(len(lines) - len(records), notes)
    return records


def _distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The object. The json module would keep only the last of two reviews filed under one key."""
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError(f"an object repeats the key {Counter(name for name, _ in pairs).most_common(1)[0][0]!r}")
    return value


def _unwrap(value: dict[str, Any], names: frozenset[str], notes: list[str]) -> list[Any]:
    """The records in an object: a table as pandas writes it, a wrapper around one array, or itself one record."""
    if _all(value.values(), dict) and not _arrays_of_records(_flatten(value)):
        return _keyed(value, names | KNOWN_NAMES)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list) and _all(value["data"], list):
        if any(len(row) != len(value["columns"]) for row in value["data"]):
            raise ValueError("a row of 'data' is not as long as 'columns'")
        return [name_columns(zip(value["columns"], row, strict=True)) for row in value["data"]]
    if value.keys() == {"schema", "data"}:
        return value["data"]
    flat = _flatten(value)
    arrays = _arrays_of_records(flat)
    if not arrays and _all(value.values(), list) and len(value) > 1:
        if len({len(cells) for cells in value.values()}) > 1:
            raise ValueError(f"the arrays {listed(value, last='and')} differ in length, so they are not columns")
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    if _has_text(flat, names) and not any(_has_text(flat[name][0], names) for name in arrays):
        return [value]
    arrays = arrays or [name for name, cell in flat.items() if isinstance(cell, list)]
    if len(arrays) > 1:
        raise ValueError(f"it holds several arrays, {listed(arrays, last='and')}; save each as its own file")
    if arrays and (others := [name for name in flat if name not in arrays]):
        notes.append(f"Read the array {arrays[0]!r} and not {listed(others, most=5)}.")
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
    return any(isinstance(cell, str) and key(name) in names.union(*TEXT_NAMES) for name, cell in record.items())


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


def _columns(records: list[Any]) -> Columns:
    columns = from_records([_flatten(record) if isinstance(record, dict) else {"text": record} for record in records])
    # "author": null in one record and an object in the others should not leave an empty column.
    parents = {name.rpartition(".")[0] for name in columns}
    return {name: cells for name, cells in columns.items() if name not in parents or cells.count(None) < len(cells)}
