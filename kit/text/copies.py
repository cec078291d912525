"""Finding copies and near copies, by MinHash (Broder 1997) on each text's pairs of neighbouring words."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from kit.arrays import Ints, to_numpy
from kit.compiled import kernel
from kit.text.tokens import Tokens

ALIKE, AKIN = 0.7, 0.5
"""Near copies have about the first share of their pairs in common, or more. Numbers and marks are passed over."""
_SIZE, _BAND = 64, 4
_FACTORS = np.random.default_rng(0).integers(2**31, size=_SIZE, dtype=np.uint32) * 2 + 1


def sketches(tokens: Tokens) -> Any:
    """A row for each document. Two rows agree in about the share of pairs that their documents have in common."""
    hashes = pd.util.hash_array(to_numpy(tokens.column("word")), categorize=False).astype(np.uint32)
    hashes[~to_numpy(pc.match_substring_regex(tokens.column("word"), r"^\D*\pL\D*$"))] = 0
    return _least(hashes.take(tokens.types), tokens.document_tokens.astype(np.int64), _FACTORS)


def originals(rows: Any) -> Ints:
    """For each sketch, the number of the first that it is a copy of, which may be its own."""
    numbers = np.arange(len(rows))
    found = numbers.copy()

    def alike(some: Ints, others: Ints, least: float) -> Ints:
        return some[(rows[some] == rows[others[some]]).mean(axis=1) >= least]

    # Only those that agree in a whole band are compared, and each only with the first of them.
    for band in np.split(rows, _SIZE // _BAND, axis=1):
        codes = pd.factorize(band.astype(np.uint64) @ _FACTORS[:_BAND].astype(np.uint64))[0]
        first = np.unique(codes, return_index=True)[1][codes]
        copies = alike(numbers[first < found], first, ALIKE)
        found[copies] = first[copies]
    # A copy of a copy goes with the original if it is still akin to that. Small steps would lead anywhere.
    while (found[found] != found).any():
        further, moved = found[found], numbers[found[found] != found]
        akin = alike(moved, further, AKIN)
        found[np.setdiff1d(moved, akin)] = np.setdiff1d(moved, akin)
        found[akin] = further[akin]
    return found


@kernel
def _least(words: Any, edges: Any, factors: Any) -> Any:
    """Under each of many hashes, a document's least pair. Its first word pairs with nothing; zeros are skipped."""
    found = np.full((len(edges) - 1, _SIZE), 2**32 - 1, np.uint32)
    for document in range(len(found)):
        least, before = found[document], np.uint32(0)
        for word in words[edges[document] : edges[document + 1]]:
            if word:
                pair, before = np.uint32(before * np.uint32(2654435761) + word), word
                for at in range(_SIZE):
                    least[at] = min(least[at], np.uint32(pair * factors[at]))
    return found
