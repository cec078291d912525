"""Spellings that stand for a plainer word: "goooood", and an emoji with a skin tone."""

import re
import string
from collections.abc import Callable
from itertools import product

import pyarrow as pa
import pyarrow.compute as pc

from kit.text.lemmas import is_english

_RUN = re.compile(r"([a-z])\1{2,}")
_DECORATION = re.compile("[\U0001f3fb-\U0001f3ff]|\u200d[♀♂]|(?<=[()])[()]+")
_ODD = "|".join([*(letter * 3 for letter in string.ascii_lowercase), r"[()]{2}|[\x{1f3fb}-\x{1f3ff}♀♂]"])
_MOST_RUNS = 4


def unstretched(words: pa.Array, is_known: Callable[[str], bool] = is_english) -> pa.Array:
    """The words as a dictionary would have them.

    >>> unstretched(pa.array(["sooooo", "goooood", "looovvved", "👍🏽", ":)))", "book"])).to_pylist()
    ['so', 'good', 'loved', '👍', ':)', 'book']
    """
    odd = pc.match_substring_regex(words, _ODD)
    if not odd.true_count:
        return words
    return pc.replace_with_mask(
        words, odd, pa.array([_plain(word, is_known) for word in words.filter(odd).to_pylist()], words.type)
    )


def _plain(word: str, is_known: Callable[[str], bool]) -> str:
    """Each long run becomes two letters if that makes a word, and otherwise one."""
    parts = _RUN.split(_DECORATION.sub("", word) or word)
    for sizes in product((2, 1), repeat=min(len(parts) // 2, _MOST_RUNS)):
        times = iter(sizes)
        spelling = "".join(part * next(times, 1) if place % 2 else part for place, part in enumerate(parts))
        if is_known(spelling):
            break
    return spelling
