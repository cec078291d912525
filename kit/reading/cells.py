"""Whatever a column holds, as Arrow. No value changes on the way, and none depends on which rows came with it."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()  # Unlike string, it has no limit of 2 GB.
Layers = list[pa.Array]
"""Some rows of one column: an array for each type among them, which is null in the rows of the other types.

Arrow would force one type on them all, and so turn 7 into True, or cut the time off a date.
"""
_EMPTY, _MISSING = pa.scalar("", TEXT), pa.scalar(None, TEXT)  # Arrow is slow to make these from Python's.
_LISTS = (list, tuple, np.ndarray)
_REFUSALS = (pa.ArrowException, TypeError, ValueError, OverflowError)


def layers(values: Any) -> Layers:
    """The layers of a list, a Series or an Arrow array.

    >>> [layer.to_pylist() for layer in layers([True, 7, None])]
    [[True, None, None], [None, 7, None]]
    """
    # Arrow has no type for pandas' periods and intervals, so those become strings.
    if (
        isinstance(values, pd.Series)
        and values.dtype != object
        and not re.search("period|interval", repr(values.dtype))
    ):
        with suppress(*_REFUSALS):
            values = pa.array(values, from_pandas=True)
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return [_plain(values)]
    cells, found = list(values), None
    if set(map(type, cells)) - {type(None)} in ({str}, {int}, {float}, {bool}, set()):
        with suppress(*_REFUSALS):
            found = [pa.array(cells, from_pandas=True)]
    if found is None:
        kinds, held = zip(*map(_with_kind, cells), strict=True)
        found = [
            pa.array([cell if own == kind else None for own, cell in zip(kinds, held, strict=True)], from_pandas=True)
            for kind in dict.fromkeys(kinds)
        ]
    return [_plain(layer) for layer in found if layer.null_count < len(layer)]


def _with_kind(cell: Any) -> tuple[Any, Any]:
    """The cell as Arrow can hold it, after a key that is the same for cells that can share an array."""
    cell = cell.tolist() if isinstance(cell, np.ndarray | np.number | np.bool_) else cell
    if isinstance(cell, _LISTS):
        kinds, items = zip(*map(_with_kind, cell), strict=True) if len(cell) else ((), ())
        if len(inner := set(kinds) - {None}) <= 1 and not any(isinstance(item, (dict, *_LISTS)) for item in cell):
            return (list, *inner), list(items)
    elif pd.isna(cell) is True:
        return None, None
    elif isinstance(cell, datetime):
        return (datetime, cell.tzinfo), cell
    elif (
        isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 2**63) or type(cell).__module__ == "datetime"
    ):
        return type(cell), cell
    return str, _spelled(cell)


def _spelled(cell: Any) -> str:
    """A list or a record as JSON, and half an emoji (a lone surrogate) as the replacement character."""
    if isinstance(cell, (dict, *_LISTS)):
        cell = json.dumps(cell, ensure_ascii=False, default=lambda part: getattr(part, "tolist", part.__str__)())
    text = cell.decode("utf-8", "replace") if isinstance(cell, bytes) else str(cell)
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _plain(array: Any) -> pa.Array:
    """One array, with none of the other encodings that Arrow has for the same values."""
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    kind = TEXT if kind in (pa.string(), pa.string_view()) else kind
    array = array if array.type == kind else array.cast(kind)
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return pc.if_else(pc.is_nan(array), None, array) if pa.types.is_floating(kind) else array


def common_type(types: set[pa.DataType], *, long_integers: bool) -> pa.DataType:
    """The type that holds values of all these types. ``long_integers`` have more digits than a float keeps."""
    if len(types) <= 1:
        return next(iter(types), TEXT)
    if any(map(pa.types.is_timestamp, types)):
        types = {pa.timestamp("s") if pa.types.is_date(kind) else kind for kind in types}
    with suppress(pa.ArrowException):
        common = pa.unify_schemas([pa.schema({"": kind}) for kind in types], promote_options="permissive").types[0]
        if not (long_integers and pa.types.is_floating(common)):
            return common
    return TEXT


def merged(found: Layers, kind: pa.DataType, size: int) -> pa.Array:
    """The layers as one array of that type."""
    arrays = [layer if layer.type == kind else _cast(layer, kind) for layer in found if layer.null_count < size] or [
        pa.nulls(size, kind)
    ]
    return arrays[0] if len(arrays) == 1 else pc.coalesce(*arrays)


def _cast(layer: pa.Array, kind: pa.DataType) -> pa.Array:
    if kind != TEXT:
        return (blank_to_null(layer) if layer.type == TEXT else layer).cast(kind)
    if layer.type in (TEXT, pa.bool_()) or pa.types.is_integer(layer.type) or pa.types.is_floating(layer.type):
        return layer.cast(TEXT)
    return pa.array([None if cell is None else _spelled(cell) for cell in layer.to_pylist()], TEXT)


def as_strings(values: Iterable[object]) -> pa.Array:
    """The values as strings, null where they are missing."""
    cells = values if isinstance(values, pa.Array | pa.ChunkedArray | pd.Series) else list(values)
    return merged(layers(cells), TEXT, len(cells))


def blank_to_null(strings: pa.Array) -> pa.Array:
    """The strings without the spaces around them, null where nothing is left."""
    trimmed = pc.utf8_trim_whitespace(strings)
    return pc.if_else(pc.equal(trimmed, _EMPTY), _MISSING, trimmed)
