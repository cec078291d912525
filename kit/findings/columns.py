"""Which of a file's columns are worth comparing its reviews by."""

import re

import pandas as pd

from kit.findings.groups import NAMES_THINGS, is_over_time
from kit.reading.names import words_of

FEWEST = 5
"""A column holds groups if most of its reviews share their value with so many."""
ECHO = 0.35
"""A short scale of numbers that has this correlation with sentiment is the reviewer's own mark."""
_VERDICTS = re.compile(r"\b(recommend\w*|ratings?|scores?|stars?|sentiment|satisf\w+|verdict|nps)\b|^label$")
_VOTES = re.compile(r"votes?\b|\b(helpful\w*|useful|funny|cool|(dis)?likes?|thumbs?|feedback count)\b")


def why_not(values: pd.Series, groups: pd.Series, sentiment: pd.Series) -> str | None:
    """Why a difference by this column would be no finding, or None if it would be one.

    ``values`` are its cells, and ``groups`` what ``Scores.groups`` makes of them.

    >>> shops = pd.Series(["north", "south"] * 5, name="shop")
    >>> why_not(shops, shops, pd.Series(0.0, shops.index)), why_not(shops[:4], shops[:4], pd.Series([0.0] * 4))
    (None, 'too few reviews share each value')
    """
    name, sizes = str(values.name), groups.value_counts()
    if (sizes > 0).sum() < 2:
        return "only one value" if sizes.any() else "empty"
    if is_over_time(groups):
        return None
    is_amount = values.dtype.kind in "biuf" and not NAMES_THINGS.search(name)
    if _VOTES.search(words_of(name)) and is_amount:
        return "readers’ votes"
    is_mark = is_amount and values.nunique() <= 11 and sentiment.std() > 0
    if _VERDICTS.search(words_of(name)) or (is_mark and abs(sentiment.corr(values.astype(float))) >= ECHO):
        return "the reviewer’s own verdict"
    if values.dtype.kind in "iu" and values.is_unique:
        return "a number for each row"
    if (sizes >= FEWEST).sum() < 2 or 2 * sizes[sizes >= FEWEST].sum() < sizes.sum():
        return "too few reviews share each value"
    return None
