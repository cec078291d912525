"""Where sentences begin."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, to_numpy
from kit.text.words import EMOJI, among, word_set

ABBREVIATIONS = word_set("mr mrs ms dr prof st jr sr lt sgt capt col gen vs approx inc corp ltd vol")

LINE, PARAGRAPH = 1, 2
"""How strongly the layout parts a token from the one before it."""

_FULL_STOP, _PAUSE = 2, 1


def sentence_openings(vocabulary: pa.Table, types: Ints, starts: Ints, layout: Ints) -> Flags:
    """True for each token that opens a sentence.

    A paragraph break always opens one, and so does a full stop, ``?`` or ``!`` once the closing quotes, brackets
    and emoji after it have passed. A line break, an ellipsis or "etc." opens one unless lower case follows.
    """
    word, text = vocabulary["word"], vocabulary["text"]
    stop = np.where(among(word, word_set(". ? !")), _FULL_STOP, 0).astype(np.int8)
    stop[to_numpy(pc.starts_with(word, "..")) | among(word, word_set("… etc."))] = _PAUSE
    trails = to_numpy(pc.match_substring_regex(word, rf"^(?:[.?!…)\]{EMOJI}]|[:;=]-?[()dp/])"))
    quote = among(word, word_set("\" '"))
    abbreviation = among(word, ABBREVIATIONS)

    at = np.flatnonzero(stop.take(types))
    strength = stop[types[at]]
    # Tokenised text has "mr . smith".
    spaced = abbreviation[types[at - 1]] & among(word, word_set("."))[types[at]] & (layout[at] < PARAGRAPH)
    at, strength = at[~spaced], strength[~spaced]

    # Only the last stop of a run decides, and its break falls after whatever trails it.
    width = to_numpy(pc.utf8_length(text))
    breaks = layout.copy()
    while len(at):
        inside = at + 1 < len(types)
        at, strength = at[inside] + 1, strength[inside]
        touches = starts[at] == starts[at - 1] + width[types[at - 1]]
        passes = (trails[types[at]] | (quote[types[at]] & touches)) & (layout[at] == 0)
        breaks[at[~passes]] = np.maximum(breaks[at[~passes]], strength[~passes])
        passes &= stop[types[at]] == 0
        at, strength = at[passes], strength[passes]

    weak = np.flatnonzero(breaks == LINE)
    lower = to_numpy(pc.utf8_is_lower(pc.utf8_slice_codeunits(text.take(types[weak]), 0, 1)))
    breaks[weak[lower]] = 0
    opens = breaks > 0
    opens[opens] = (layout[opens] == PARAGRAPH) | ~among(word, word_set(", ;"))[types[opens]]
    return opens
