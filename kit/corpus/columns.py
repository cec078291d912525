"""Choosing the text and id columns, and turning whatever a column holds into Arrow."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import choose, listed

# Each value is a list, a pandas Series or an Arrow array: Arrow alone cannot hold a mixture of strings and lists.
Columns = dict[str, Any]

# Names as key() spells them. A column with a name from the first group wins over one from the second, and so on.
TEXT_NAMES = (
    ("text",),
    ("reviewtext", "reviewbody", "reviewcontent", "reviewstext"),
    ("review", "reviews", "body", "content", "comment", "comments", "feedback", "sentence", "sentences", "tweet"),
)
LABEL_NAMES = ("label", "sentiment", "polarity")
RATING_NAMES = ("rating", "stars", "starrating", "overall", "reviewrating", "overallrating")
SEQUENCES = (list, tuple, np.ndarray)
ARROW = (pa.Array, pa.ChunkedArray)


def key(name: object) -> str:
    """A column name without its case, spaces and punctuation: ``" Review_Text"`` gives ``"reviewtext"``."""
    return re.sub(r"[\s_.\-\ufeff]", "", str(name)).casefold()


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken. Case is ignored, as SQL ignores it."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def name_columns(pairs: Iterable[tuple[object, Any]]) -> Columns:
    """The columns under distinct string names; one without a name is called after its position."""
    columns: Columns = {}
    for position, (name, values) in enumerate(pairs, start=1):
        columns[unused(_string(name).strip() or f"column{position}", columns)] = values
    return columns


def find(columns: Columns, argument: str, wanted: object) -> str:
    """The name of the column that the user means by ``argument=wanted``."""
    matches = [name for name in columns if name == str(wanted)] or [n for n in columns if key(n) == key(wanted)]
    if len(matches) != 1:
        choose(argument, wanted, columns)
    return matches[0]


def find_text(columns: Columns) -> str:
    """The name of the obvious text column: the one called so, or else the only one that holds prose."""
    words = {name: _words(values) for name, values in columns.items()}
    for names in TEXT_NAMES:
        # "Reviews" may be a count, and "Review" a serial number.
        called = {name: count for name, count in words.items() if key(name) in names}
        called = {
            name: count for name, count in called.items() if count or "text" in names or not _numeric(columns[name])
        }
        if called:
            words = called
            break
    most = max(words.values(), default=0)
    candidates = [name for name in words if words[name] * 2.5 >= most]
    if len(candidates) == 1:
        return candidates[0]
    raise ValueError(f"Cannot tell which column holds the reviews; pass text= with {listed(candidates)}")


def _numeric(values: Any) -> bool:
    return bool(pc.all(pc.match_substring_regex(blank_to_null(as_strings(values[:1000])), r"^[\d.,]*\d$")).as_py())


def _words(values: Any) -> float:
    """The mean number of words in the first cells that hold any."""
    cells = as_strings(values[:1000]).to_pylist()
    counts = [len(cell.split()) for cell in cells if cell and re.search(r"[^\W\d_]", cell)]
    return sum(counts) / max(len(counts), 1)


def as_arrow(values: Any) -> pa.Array:
    """The values as one Arrow array; strings, if they share no type."""
    if not isinstance(values, ARROW):
        kinds = _kinds(values)
        try:
            # Among lists, Arrow would take a string for a list of letters.
            mixed = str in kinds and not kinds.isdisjoint(SEQUENCES)
            values = _each_as_string(values) if mixed else pa.array(values, from_pandas=True)
        except (pa.ArrowException, TypeError, ValueError, OverflowError):
            values = _each_as_string(values)
    if isinstance(values, pa.ChunkedArray):
        values = values.cast(pa.large_string()) if values.type == pa.string() else values  # no 2 GB limit
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    return values.dictionary_decode() if pa.types.is_dictionary(values.type) else values


def as_strings(values: Any) -> pa.Array:
    """The values as large strings, null where they are missing."""
    array = as_arrow(values)
    if pa.types.is_floating(array.type):
        array = pc.if_else(pc.is_nan(array), None, array)
    try:
        return array.cast(pa.large_string())
    except pa.ArrowException:
        return _each_as_string(array.to_pylist())


def blank_to_null(strings: pa.Array) -> pa.Array:
    """The strings without the spaces around them, null where nothing is left."""
    trimmed = pc.utf8_trim_whitespace(strings)
    return pc.if_else(pc.equal(trimmed, ""), None, trimmed)


def as_numbers(values: Any, *, decimals: bool = True) -> pa.Array:
    """A column of a delimited file as numbers, or unchanged if that would lose something, as in ``007``."""
    array = as_arrow(values)
    if array.type in (pa.string(), pa.large_string()):
        cells = blank_to_null(array)
        patterns = {pa.int64(): r"^(0|-?[1-9]\d*)$", pa.float64(): r"^-?(0|[1-9]\d{0,14})(\.\d{1,20})?$"}
        for kind in list(patterns)[: 1 + decimals]:
            if pc.all(pc.match_substring_regex(cells, patterns[kind])).as_py():
                with suppress(pa.ArrowInvalid):  # too many digits
                    return cells.cast(kind)
    return array


def _kinds(values: Any) -> set[type]:
    """The types in a column of Python objects; none for a typed column, which need not be walked."""
    return set(map(type, values)) if isinstance(values, list) or getattr(values, "dtype", None) == "O" else set()


def _string(cell: object) -> str:
    """The cell as text that Arrow accepts: half an emoji (a lone surrogate) becomes the replacement character."""
    if isinstance(cell, SEQUENCES):
        return "\n".join(map(_string, cell))
    if pd.isna(cell) is True:
        return ""
    text = cell.decode("utf-8", "replace") if isinstance(cell, bytes) else str(cell)
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _each_as_string(values: Iterable[object]) -> pa.Array:
    return pa.array([None if pd.isna(cell) is True else _string(cell) for cell in values], pa.large_string())


def clean_text(values: Any) -> tuple[pa.Array, pa.Array | None]:
    """The texts without nulls, and where each sentence starts in the cells that held a list of sentences."""
    if _kinds(values).isdisjoint(SEQUENCES):
        values = as_arrow(values)
        if not pa.types.is_nested(values.type):
            return as_strings(values).fill_null(""), None
    cells = values.to_pylist() if isinstance(values, ARROW) else list(values)
    starts = [
        list(accumulate((len(_string(sentence)) + 1 for sentence in cell), initial=0))[:-1]
        if isinstance(cell, SEQUENCES)
        else None
        for cell in cells
    ]
    breaks = pa.array(starts, pa.list_(pa.int32()))
    return _each_as_string(cells).fill_null(""), breaks if breaks.null_count < len(breaks) else None


def join_text(parts: Sequence[Any]) -> tuple[pa.Array, pa.Array | None]:
    """As ``clean_text``, for columns joined by a blank line. Empty parts are left out."""
    cleaned = [clean_text(part) for part in parts]
    if len(cleaned) == 1:
        return cleaned[0]
    if any(breaks is not None for _, breaks in cleaned):
        raise ValueError("text= cannot join a column that holds lists of sentences to another; name that column alone")
    joined, gap = cleaned[0][0], pa.scalar("\n\n", pa.large_string())
    for part, _ in cleaned[1:]:
        both = pc.if_else(blank_to_null(joined).is_null(), part, pc.binary_join_element_wise(joined, part, gap))
        joined = pc.if_else(blank_to_null(part).is_null(), joined, both)
    return joined, None


def id_problem(ids: pa.Array) -> str | None:
    """Why these values cannot be ids, or None if they can."""
    strings = as_strings(ids)
    missing = blank_to_null(strings).is_null()
    if missing.true_count:
        return f"has no value in row {pc.index(missing, True).as_py() + 1:,}"
    counts = strings.value_counts()
    repeated = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    return f"repeats {listed(repeated.to_pylist(), last='and', most=5)}" if len(repeated) else None
