"""How much each word counts, from its place in its sentence and its sentence's place in the review."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, Ints, bounds, owner_of, owners, places, ranges, run_starts, to_numpy
from kit.scoring.cues import Cues


def within_sentences(cues: Cues, turned: Ints) -> Floats:
    """For each token, the effect of intensifiers, of being part of a name, and of contrast."""
    tokens, rules = cues.tokens, cues.rules
    emphasis = np.ones(len(tokens.types))
    for role, factor in (("stronger", rules.stronger), ("weaker", rules.weaker)):
        at = cues.where(role)
        emphasis[at[~tokens.opens[at + 1] & (turned[at] < 0)] + 1] = factor

    # "Driving Miss Daisy" misses nothing. Where most of a sentence has capitals, though, it is a heading.
    at = np.flatnonzero(to_numpy(pc.utf8_is_title(tokens.column("text"))).take(tokens.types) & ~tokens.opens[:-1])
    sentence = owner_of(tokens.sentences, at)
    emphasis[at[3 * np.bincount(sentence)[sentence] < np.diff(tokens.sentences)[sentence]]] *= rules.in_a_name

    at = cues.where("although")
    emphasis[ranges(at, cues.clause_end(at) - at)] *= rules.conceded

    at = cues.where("but")[::-1]  # Backwards, since a sentence's last "but" decides.
    sentence = owner_of(tokens.sentences, at)
    at, sentence = at[run_starts(sentence)], sentence[run_starts(sentence)]
    start, stop = tokens.sentences[sentence], tokens.sentences[sentence + 1]
    emphasis[ranges(start, at - start)] *= rules.before_but
    emphasis[ranges(at, stop - at)] *= rules.after_but
    return emphasis


def of_sentences(cues: Cues) -> Floats:
    """For each sentence: less if it is long or retells a story, and more if it closes a long review."""
    tokens, rules = cues.tokens, cues.rules
    usual, power = rules.long_sentence
    emphasis = np.maximum(np.diff(tokens.sentences) / usual, 1) ** power

    if rules.story:
        (words, weights), (top, slope, middle) = zip(*rules.story, strict=True), rules.story_curve
        totals = bounds(np.array([*weights, 0])[places(cues.words, pa.array(words))].take(tokens.types))
        story = np.diff(totals[tokens.sentences]) / 1000
        emphasis *= np.minimum(1, top / (1 + np.exp(np.minimum(slope * story - middle, 6))))

    (bonus, fading, start, rise), document = rules.closing, owners(tokens.documents)
    to_go = tokens.documents[document + 1] - 1 - np.arange(len(document))
    long_review = np.clip((np.diff(tokens.documents)[document] - start) / rise, 0, 1)
    return emphasis * (1 + bonus * np.exp(-np.minimum(to_go, 40) / fading) * long_review)
