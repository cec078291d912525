"""Which words are turned round: by a negation ("not very good") or by a wish ("would have been good")."""

import numpy as np

from kit.arrays import Ints, ranges
from kit.scoring.cues import Cues


def turned_by(cues: Cues) -> Ints:
    """For each token, the position of the word that turns it round, or -1."""
    turned = np.full(len(cues.tokens.types), -1, np.int32)

    at = cues.where("negation")
    never = cues.has(at, "never")
    # "Not only", "without a doubt", "could not be happier" and "never seen such" insist; they do not deny.
    insists = cues.before(at, "affirming") | (cues.before(at, "article") & cues.before(at + 1, "affirming"))
    insists |= (cues.after(at, "can") | never) & cues.ahead(at, "beyond", 6)
    insists |= never & cues.ahead(at, "such", 3)
    pairs = [("far", "from"), ("anything", "but")]
    phrasal = [second[cues.after(second, first)] for first, role in pairs for second in [cues.where(role)]]
    inside, by = _scopes(cues, np.sort(np.concatenate([at[~insists], *phrasal])), cues.rules.negation_reach)
    turned[inside] = by

    at = cues.where("modal")
    unreal = cues.before(at, "have") | (cues.before(at, "be") & (cues.has(at, "could") | cues.ahead(at, "if", 5)))
    inside, by = _scopes(cues, np.sort(np.concatenate([at[unreal], cues.where("wish")])), cues.rules.wish_reach)
    turned[inside] = np.where(turned[inside] < 0, by, -1)  # "I wish it were not so slow" turns twice.
    return turned


def _scopes(cues: Cues, at: Ints, reach: int) -> tuple[Ints, Ints]:
    """The tokens that these govern, each once, with the nearest of these before it."""
    stop = np.minimum(cues.clause_end(at), at + 1 + reach)
    stop[:-1] = np.minimum(stop[:-1], at[1:] + 1)
    return ranges(at + 1, stop - at - 1), np.repeat(at, stop - at - 1)
