"""Aspects as a user types them, or keeps them in a file."""

import json
import re
from pathlib import Path

from kit.findings.cues import Cues
from kit.notes import InputError, Option, Topic
from kit.reading.documents import Source
from kit.reading.names import called


def typed_aspects(typed: str) -> Cues | None:
    """Names between commas. One that has words of its own gives them after a colon, and ends at a semicolon or a line.

    >>> typed_aspects("price, noise; food: meal, taste")
    {'price': [], 'noise': [], 'food': ['meal', 'taste']}
    """
    names: Cues = {}
    for part in re.split(r"[;\r\n]", typed):
        before, colon, words = part.partition(":")
        listed = _between_commas(before)
        if colon and (not listed or ":" in words):
            advice = " should be like “food: meal, taste; price: cost”, with a semicolon before each new name"
            raise InputError(Topic.OTHER, Option("aspects", part.strip()), advice)
        names |= {name: [] for name in listed[:-1]} | {name: _between_commas(words) for name in listed[-1:]}
    return names or None


def given_aspects(given: str) -> Cues | None:
    """``typed_aspects``, or those in a file: the same as text, a JSON object, or a table with aspect and words."""
    suffix = re.search(r"(?i)\.(txt|json|csv|tsv|xlsx|ods|parquet)$", given)
    if suffix is None:
        return typed_aspects(given)
    if not Path(given).is_file():
        raise InputError(Topic.FILES, Option("aspects", given), " is not a file")
    if suffix[1].lower() == "json":
        return json.loads(Path(given).read_bytes())
    if suffix[1].lower() == "txt":
        return typed_aspects(Path(given).read_text(encoding="utf-8-sig"))
    table = Source(Path(given), text="aspect").whole().table.to_pandas()
    words = table[called(table.columns, ["words"])].fillna("")
    return {name: _between_commas(",".join(map(str, words.loc[row]))) for row, name in table["text"].items() if name}


def _between_commas(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]
