"""Tag patterns, as the first paper writes them, and the phrases that they extract."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, places, run_starts, to_numpy
from kit.checks import listed
from kit.text.tokenise import tokenise
from kit.text.tokens import Tokens
from kit.text.words import STOP_WORDS, among, word_set

MANUAL_PATTERNS = ("J NN|NNS", "R J ~NN|NNS", "J J ~NN|NNS", "NN|NNS J ~NN|NNS", "R VB")
"""Table 1 of the paper. ``|`` separates alternatives, and ``~`` marks what the next word must not be."""

TAGS = tuple(
    sorted(
        word_set(
            "J R NN NNS NNP VB VBD VBG VBN VBZ AUX MD CD DT PDT IN TO CC PRP PRP$ POS RP EX UH FW WDT WP WP$ WRB ? !"
        )
    )
)
_MERGED = {"JJ": "J", "JJR": "J", "JJS": "J", "RB": "R", "RBR": "R", "RBS": "R", "VBP": "VB", "NNPS": "NNP"}
_ALSO_WRITTEN = _MERGED | {"NN1": "NN", "NN2": "NNS", "VV0": "VB"}
_QUOTES = "'\""


def paper_tags(tokens: Tokens) -> Ints:
    """For each type, its place in ``TAGS``, or -1 for punctuation and symbols."""
    penn, word = tokens.column("tag"), tokens.column("word")
    tags = pc.coalesce(pa.array(list(_MERGED.values())).take(pc.index_in(penn, pa.array(list(_MERGED)))), penn)
    tags = pc.if_else(
        among(tokens.column("lemma"), word_set("be have do")) & to_numpy(pc.starts_with(penn, "VB")), "AUX", tags
    )
    tags = pc.if_else(tokens.column("is_word"), tags, pc.if_else(among(word, word_set("? !")), word, ""))
    return places(tags, pa.array(TAGS))


def may_bound_phrase(tokens: Tokens) -> Flags:
    """For each type, whether a phrase may begin or end with it: no stop word, proper noun or stray punctuation."""
    tags = tokens.derived(paper_tags)
    return (tags >= 0) & (tags != TAGS.index("NNP")) & ~among(tokens.column("word"), STOP_WORDS)


class Slot(NamedTuple):
    """One position of a pattern: any of these tags, or any of these words."""

    tags: frozenset[int]
    words: frozenset[str]

    def allows(self, tokens: Tokens, *, at_edge: bool = False) -> Flags:
        """For each type, whether it may stand here."""
        by_tag = np.isin(tokens.derived(paper_tags), list(self.tags))
        if at_edge:
            by_tag &= tokens.derived(may_bound_phrase)
        return by_tag | among(tokens.column("word"), self.words) if self.words else by_tag


@cache
def parse(pattern: str) -> tuple[tuple[Slot, ...], Slot | None]:
    """The slots of a pattern, and the one that must not follow it, if any."""
    parts = pattern.split()
    barred = _slot(parts.pop()[1:], pattern) if parts and parts[-1].startswith("~") else None
    if not parts:
        raise ValueError(f"the pattern {pattern!r} extracts nothing; write tags, such as 'J NN' or 'R J ~NN|NNS'")
    return tuple(_slot(part, pattern) for part in parts), barred


def _slot(part: str, pattern: str) -> Slot:
    tags, words = set(), set()
    for name in part.split("|"):
        tag = _ALSO_WRITTEN.get(name.upper(), name.upper())
        if tag in TAGS:
            tags.add(TAGS.index(tag))
        elif len(name) > 2 and name[0] in _QUOTES and len(word := tokenise([name.strip(_QUOTES)]).values("word")) == 1:
            words.add(word[0])
        else:
            raise ValueError(
                f"{name!r} in the pattern {pattern!r} is not a tag; choose {listed(TAGS)}, or quote one word"
            )
    return Slot(frozenset(tags), frozenset(words))


def checked(patterns: str | Iterable[str]) -> tuple[str, ...]:
    """The patterns as a tuple, or an error that names the one at fault."""
    patterns = (patterns,) if isinstance(patterns, str) else tuple(patterns)
    if not patterns or not all(isinstance(pattern, str) for pattern in patterns):
        raise ValueError(f"patterns={patterns!r} must be one or more strings, such as ['J NN', 'R J NN']")
    for pattern in patterns:
        parse(pattern)
    return patterns


@dataclass(frozen=True)
class Extracted:
    """Phrase occurrences in text order. Occurrence ``i`` has the stems ``keys[key[i]]``."""

    first: Ints
    length: Ints
    key: Ints
    keys: pa.Array


def extract(tokens: Tokens, patterns: tuple[str, ...]) -> Extracted:
    """Each run of tokens, within a sentence, that fits a pattern. A run that fits two is found once."""
    runs = []
    for pattern in patterns:
        slots, barred = parse(pattern)
        first = np.flatnonzero(slots[0].allows(tokens, at_edge=True).take(tokens.types))
        for step, slot in enumerate(slots[1:], start=1):
            first = first[~tokens.opens[first + step]]
            first = first[slot.allows(tokens, at_edge=step == len(slots) - 1)[tokens.types[first + step]]]
        if barred is not None:
            after = first + len(slots)
            first = first[tokens.opens[after] | ~barred.allows(tokens)[tokens.types.take(after, mode="clip")]]
        runs.append(first << 16 | len(slots))
    found = np.sort(np.concatenate(runs))
    found = found[run_starts(found)]
    first, length = found >> 16, found & 0xFFFF
    keys = pc.dictionary_encode(tokens.join("stem", first, length))
    return Extracted(first, length, keys.indices.to_numpy(), keys.dictionary)
