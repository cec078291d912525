"""How much each word counts, from its place in its sentence and its sentence's place in the review."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kit.arrays import Floats, Ints, owner_of, owners, places, ranges, run_starts, to_numpy
from kit.orientation.cues import Cues
from kit.resources import DATA

STRONGER, WEAKER = 1.5, 0.6
BEFORE_BUT, AFTER_BUT, CONCEDED = 0.4, 1.25, 0.4
IN_A_NAME = 0.15
STORY_UNIT = 1000
"""Story weights are whole numbers of this fraction of a log-odds, so that their sums are exact."""


def within_sentences(cues: Cues, turned: Ints) -> Floats:
    """For each token, the effect of intensifiers, of being part of a name, and of contrast."""
    tokens = cues.tokens
    emphasis = np.ones(len(tokens.types))
    for role, factor in (("stronger", STRONGER), ("weaker", WEAKER)):
        at = cues.where(role)
        emphasis[at[~tokens.opens[at + 1] & (turned[at] < 0)] + 1] = factor

    # "Driving Miss Daisy" misses nothing. Where most of a sentence has capitals, though, it is a heading.
    at = np.flatnonzero(to_numpy(pc.utf8_is_title(tokens.column("text"))).take(tokens.types) & ~tokens.opens[:-1])
    sentence = owner_of(tokens.sentences, at)
    emphasis[at[3 * np.bincount(sentence)[sentence] < np.diff(tokens.sentences)[sentence]]] *= IN_A_NAME

    at = cues.where("although")
    emphasis[ranges(at, cues.clause_end(at) - at)] *= CONCEDED

    at = cues.where("but")[::-1]  # Backwards, since a sentence's last "but" decides.
    sentence = owner_of(tokens.sentences, at)
    at, sentence = at[run_starts(sentence)], sentence[run_starts(sentence)]
    start, stop = tokens.sentences[sentence], tokens.sentences[sentence + 1]
    emphasis[ranges(start, at - start)] *= BEFORE_BUT
    emphasis[ranges(at, stop - at)] *= AFTER_BUT
    return emphasis


def of_sentences(cues: Cues) -> Floats:
    """For each sentence: less if it is long or retells a story, and more if it closes a long review."""
    tokens = cues.tokens
    brevity = np.maximum(np.diff(tokens.sentences) / 10, 1) ** -0.3

    words, weights = _story_weights()
    totals = np.zeros(len(tokens.types) + 1, np.int64)
    np.cumsum(weights[places(cues.words, words)].take(tokens.types), out=totals[1:])
    story = np.diff(totals[tokens.sentences]) / STORY_UNIT
    opinion = np.minimum(1, 1.05 / (1 + np.exp(np.minimum(1.3 * story - 3, 6))))

    document = owners(tokens.documents)
    to_go = tokens.documents[document + 1] - 1 - np.arange(len(document))
    closing = 1 + np.exp(-np.minimum(to_go, 40) / 2) * np.clip((np.diff(tokens.documents)[document] - 10) / 20, 0, 1)
    return brevity * opinion * closing


@cache
def _story_weights() -> tuple[pa.Array, Ints]:
    """How much each word marks a plot summary and not an opinion, with a 0 at the end for unknown words."""
    table = pq.ParquetFile(DATA / "general" / "story.parquet").read()
    return table["word"].combine_chunks(), np.append(table["weight"].to_numpy(), 0).astype(np.int64)
