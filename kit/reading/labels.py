"""Labels in one spelling, and star ratings as numbers and as labels."""

import re
import unicodedata
from collections.abc import Iterable
from numbers import Real

import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import listed
from kit.notes import InputError, Option, Topic
from kit.reading.cells import as_strings, blank_to_null

POLARITY_WORDS = {"pos": "positive", "positive": "positive", "neg": "negative", "negative": "negative"}
# These mean polarity only in a column that holds nothing else: 1 is also the worst of five stars.
POLARITY_CODES = (
    {"1": "positive", "true": "positive", "0": "negative", "false": "negative"},
    {"1": "positive", "-1": "negative", "0": "neutral"},
)
RATING = re.compile(
    r"(-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)\s*" r"(?:stars?|★)?\s*(?:(?:/|out of|of)\s*(\d+)(?:[.,]0+)?)?\s*(?:stars?)?"
)
NO_RATING = {
    "n/a",
    "na",
    "nan",
    "none",
    "null",
    "\\n",
    "-",
    "–",
    "—",
    "?",
    "unrated",
    "not rated",
    "no rating",
    "unknown",
}
Cut = tuple[float, float]
FIVE_STAR_CUT: Cut = (2, 4)


def normalise_labels(values: Iterable[object]) -> pa.Array:
    """The labels as strings, null where missing, with polarity spelled "positive" and "negative".

    >>> normalise_labels([1, 0, None]).to_pylist()
    ['positive', 'negative', None]
    >>> normalise_labels(["POS", "neg", "mixed"]).to_pylist()
    ['positive', 'negative', 'mixed']
    """
    cells, positions = _distinct(values)
    spellings = [re.sub(r"^\+|[.,]0+$", "", cell.casefold()) for cell in cells]
    codes = next((codes for codes in POLARITY_CODES if set(spellings) <= codes.keys()), POLARITY_WORDS)
    labels = [codes.get(spelling, cell) for spelling, cell in zip(spellings, cells, strict=True)]
    return pa.array(labels, pa.string()).take(positions)


def read_ratings(values: Iterable[object]) -> tuple[pa.Array, float | None]:
    """The ratings as floats, and what they are out of: as the cells say, or else the highest of them.

    >>> ratings, out_of = read_ratings(["4,5", "2.0 out of 5 stars", ""])
    >>> ratings.to_pylist(), out_of
    ([4.5, 2.0, None], 5)
    """
    cells, positions = _distinct(values)
    numbers: list[float | None] = []
    scales = set()
    for index, cell in enumerate(cells):
        if match := RATING.fullmatch(unicodedata.normalize("NFKC", cell).casefold()):
            numbers.append(float(match[1].replace(",", ".")))
            scales.update([int(match[2])] if match[2] else [])
        elif cell.casefold() in NO_RATING or re.fullmatch(r"#[A-Z/0]+[!?]?", cell):  # Or a spreadsheet's error.
            numbers.append(None)
        else:
            row = pc.index(positions, index).as_py() + 1
            raise ValueError(f"holds {cell[:60]!r} in row {row:,}, which is not a rating such as 4 or 4.5")
    if len(scales) > 1:
        raise ValueError(f"mixes ratings out of {listed(sorted(scales), last='and')}, which no one cut fits")
    return pa.array(numbers, pa.float64()).take(positions), max([*scales, *filter(None, numbers)], default=None)


def check_cut(cut: object) -> None:
    """Raise unless ``cut`` is two numbers in rising order."""
    pair = cut if isinstance(cut, tuple | list) else ()
    if len(pair) != 2 or not all(isinstance(end, Real) for end in pair) or not pair[0] < pair[1]:
        rule = " must be two numbers, low below high, such as 4 and 7 for ratings out of ten"
        raise InputError(Topic.LABELS, Option("cut", cut), rule)


def labels_from_ratings(ratings: pa.Array, cut: Cut) -> pa.Array:
    """Negative up to the cut's low end, positive from its high end, and no label between them."""
    low, high = map(float, cut)
    positive = pc.if_else(pc.greater_equal(ratings, high), "positive", None)
    return pc.if_else(pc.less_equal(ratings, low), "negative", positive)


def _distinct(values: Iterable[object]) -> tuple[list[str], pa.Array]:
    """The distinct cells and each row's position among them, so that Python sees a spelling only once."""
    encoded = blank_to_null(as_strings(values)).dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices
