"""Which column holds the reviews, and their text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc

from kit.checks import listed
from kit.notes import InputError, Option, Topic
from kit.reading.cells import TEXT, as_strings, blank_to_null, merged
from kit.reading.header import is_value
from kit.reading.names import QUESTION, TEXT_NAMES, TEXT_WORDS, called, words_of
from kit.reading.table import Part, Table, joined

# These match a name's words, in lower case and joined by spaces.
_REVIEW = re.compile(rf"\b({'|'.join(TEXT_WORDS)}|review (description|details|message))$")
_TITLE = re.compile(r"^(reviews? )?(title|summary|headline|heading|subject)$")
_REPLY = re.compile(
    r"\brepl(y|ies)\b|^(?=.*\b(owner|management|manager|developer|business|host|seller|merchant|company|vendor|hotel)s?\b)"
    r".*\b(responses?|answers?|comments?)\b"
)
_PROSE_WORDS = 3


def text_column(table: Table, names: list[str]) -> str:
    """The one column that can be the reviews: by its name, or as the only prose. A title or a reply is not it."""
    if len(names) == 1:
        return names[0]
    others, sample = [name for name in names if not _REPLY.search(words_of(name))], cache(table.sample)
    named = [name for name in others if _REVIEW.search(words_of(name))]

    def plainly(name: str) -> bool:
        """Whether nothing in its name says whose text it is, as in "Staff comments" or "Positive review"."""
        return re.fullmatch(r"review .*|\w+", words_of(name)) is not None

    def candidates() -> Iterator[list[str]]:
        """From the surest sign to the weakest. The first that any column shows decides."""
        worded = partial(filter, lambda name: not all(map(is_value, sample(name))))
        yield from (list(worded(called(others, best))) for best in (["text"], TEXT_NAMES))
        yield [name for name in worded(named) if plainly(name) and _is_prose(sample(name))]
        prose = [name for name in worded(others) if _is_prose(sample(name))]
        bodies = [name for name in prose if not is_title(name)]
        varied = [name for name in bodies if 5 * len(set(sample(name))) > len(sample(name))]  # Not a product's name.
        yield [name for name in worded(others) if name in named or name in (varied or bodies)]
        yield prose or list(worded(filter(QUESTION.fullmatch, others)))
        yield called(others, TEXT_NAMES) or [name for name in named if not sample(name)]

    found = next(filter(None, candidates()), [])
    if len(found) == 1:
        return found[0]
    problem = "Cannot tell which column holds the reviews" if found else "No column looks like the text of reviews"
    raise InputError(Topic.COLUMNS, f"{problem}; set ", Option("text"), f" to {listed(found or names)}")


def is_title(name: str) -> bool:
    """Whether the column's name says that it holds the reviews' titles."""
    return _TITLE.search(words_of(name)) is not None


def _is_prose(cells: list[str]) -> bool:
    """Whether a third of the cells are a few words that are not a name, or end as sentences do."""
    words = (len(re.findall(r"(?<!\S)\S*[^\W\d_]", cell[:100])) * (not cell.istitle()) for cell in cells)
    return 3 * sum(count >= _PROSE_WORDS or cell[-1] in ".!?" for count, cell in zip(words, cells, strict=True)) >= len(
        cells
    )


def texts_of(parts: Sequence[Part], names: Sequence[str]) -> tuple[pa.Array, pa.Array | None]:
    """The named columns joined by a blank line, and where each sentence starts in cells that held a list of them."""
    texts, breaks = zip(*(_text(parts, name) for name in names), strict=True)
    if len(names) > 1 and any(starts is not None for starts in breaks):
        problem = " cannot join a column that holds lists of sentences to another; name that column alone"
        raise InputError(Topic.COLUMNS, Option("text"), problem)
    whole = texts[0]
    for text in texts[1:]:
        both = pc.binary_join_element_wise(whole, text, pa.scalar("\n\n", TEXT))
        whole = pc.if_else(blank_to_null(text).is_null(), whole, pc.if_else(blank_to_null(whole).is_null(), text, both))
    return whole, breaks[0]


def _text(parts: Sequence[Part], name: str) -> tuple[pa.Array, pa.Array | None]:
    texts, breaks, offsets = [], [], pa.list_(pa.int32())
    for part in parts:
        strings, starts = [], []
        for layer in part.columns.get(name, []):
            if pa.types.is_list(layer.type) or pa.types.is_large_list(layer.type):
                cells = [cell and as_strings(cell).fill_null("").to_pylist() for cell in layer.to_pylist()]
                starts.append(
                    pa.array([cell and [0, *accumulate(len(s) + 1 for s in cell[:-1])] for cell in cells], offsets)
                )
                layer = pa.array([None if cell is None else "\n".join(cell) for cell in cells], TEXT)
            strings.append(layer)
        texts.append(merged(strings, TEXT, part.size).fill_null(""))
        breaks.append(merged(starts, offsets, part.size))
    given = joined(breaks)
    return joined(texts), given if given.null_count < len(given) else None
