"""The names of columns: which are the same name, and what they usually hold."""

import re
from collections.abc import Collection, Iterable

from kit.checks import choose
from kit.text.words import word_set

# As key() spells them, best first.
TEXT_NAMES = ("text", "reviewtext", "reviewbody", "reviewcontent", "reviewstext")
TEXT_WORDS = word_set("review reviews text body content comment comments feedback sentence sentences tweet")
LABEL_NAMES = ("label", "sentiment", "polarity")
RATING_NAMES = ("rating", "stars", "starrating", "overall", "reviewrating", "overallrating")
KNOWN_NAMES = frozenset(["id", "answer", "remarks", *TEXT_NAMES, *TEXT_WORDS, *LABEL_NAMES, *RATING_NAMES])
_IGNORED = re.compile(r"[\s_.\-\ufeff]")
QUESTION = re.compile(
    r"(?!why)(\d+[.)] )?((what|which|how|.*\b(you|your|any))\b.*\?|(please )?(describe|tell us|share|explain)\b.*"
    r"|(\w+ ){0,2}(comments|feedback|suggestions) (on|about|or|for)\b[^.!]*)\s*(\(.*\)|\[.*\])?",
    re.IGNORECASE,
)
"""What a form asks, and then uses as a column's name."""


def key(name: object) -> str:
    """A column name without its case, spaces and punctuation: ``" Review_Text"`` gives ``"reviewtext"``."""
    return _IGNORED.sub("", str(name)).casefold()


def words_of(name: str) -> str:
    """A column name's words, in lower case and joined by spaces."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)).lower()


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken. Case is ignored, as SQL ignores it."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def distinct_names(names: Iterable[object]) -> list[str]:
    """The names as strings, each once. A column without one is called after its position."""
    found: list[str] = []
    for position, name in enumerate(names, start=1):
        found.append(unused(str(name).strip() or f"column{position}", found))
    return found


def find(names: Collection[str], option: str, wanted: object) -> str:
    """The name of the column that the user means by ``option=wanted``."""
    matches = [name for name in names if name == str(wanted)] or [name for name in names if key(name) == key(wanted)]
    if len(matches) != 1:
        choose(option, wanted, names)
    return matches[0]


def called(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """The columns that have one of the names, best name first."""
    return [column for name in names for column in columns if key(column) == name]
