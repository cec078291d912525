"""Joining tokens into phrases that a person can read. The network gives "not" -4 and "good" +1; a reader wants "not
very good", -3. No score depends on this.
"""

import numpy as np

from kit.arrays import Flags, Floats, Ints, run_starts, to_numpy
from kit.scoring.rules import ROLES
from kit.text.tokens import Tokens
from kit.text.words import among, word_set

_MODIFIER, _SMALL, _PARTING, _NOT, _MARK = 1, 2, 4, 8, 16
# A modifier belongs with the word after it, and so do the small words that come between them: "not at all good".
_KINDS = {
    _MODIFIER: ROLES["negation"]
    | ROLES["stronger"]
    | word_set("quite rather overly slightly somewhat less most more #"),
    _SMALL: word_set("a an the any at all as be been to that this of my your our even ever have"),
    _PARTING: word_set("but and or although though yet because however"),
    _NOT: word_set("not"),
}


def phrases_of(tokens: Tokens, amounts: Floats, apart: Flags) -> tuple[Ints, Ints]:
    """The first token and the length of each phrase. They hold all the amounts, and no token that is ``apart``."""
    word, size = tokens.column("word"), len(tokens.types)
    kinds = _MARK * ~to_numpy(tokens.column("is_word")) + sum(bit * among(word, words) for bit, words in _KINDS.items())
    kind = kinds.astype(np.int8).take(tokens.types)
    may_join = ~tokens.opens[:-1] & ~apart & ~np.roll(apart, 1)  # With the token before.

    leads, is_small = kind & _MODIFIER > 0, kind & _SMALL > 0
    for _ in range(2):
        leads[1:] |= leads[:-1] & is_small[1:]
    joins = np.roll(leads, 1) & (kind & (_PARTING | _MARK) == 0)
    negations = np.flatnonzero(kind & _NOT)
    joins[negations] |= tokens.ends(negations - 1) == tokens.starts[negations]  # The two halves of "don't".
    joins &= may_join

    # These units do not depend on the amounts. Neighbours that count then become one phrase: "waste of money".
    edges = np.append(np.flatnonzero(~joins), size)
    unit = np.searchsorted(edges, np.flatnonzero(amounts), side="right") - 1
    unit = unit[run_starts(unit)]
    first, stop = edges[unit], edges[unit + 1]
    gap, before = first[1:] - stop[:-1], stop[:-1]
    bridged = (gap == 0) | ((gap == 1) & is_small[before] & may_join[before])
    opens = np.ones(len(first) + 1, bool)
    opens[1:-1] = ~(bridged & may_join[first[1:]] & (kind[first[1:]] & _PARTING == 0))
    return first[opens[:-1]], stop[opens[1:]] - first[opens[:-1]]
