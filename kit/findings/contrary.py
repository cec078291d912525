"""Sentences and reviews that run against the grain, by the contributions of a model."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, Ints, bounds, owner_of, owners, run_starts, to_numpy
from kit.corpus.batches import Batch, batch_edges
from kit.corpus.corpus import Corpus, as_batches, as_corpus, documents_of
from kit.scoring.kept import token_bounds
from kit.scoring.model import Model
from kit.scoring.scores import score
from kit.text.tokens import Tokens
from kit.text.words import among, word_set
from kit.unexpected.matching import matches
from kit.unexpected.mining import Mining, mine
from kit.unexpected.opposition import unexpected_patterns
from kit.unexpected.sequences import sequences_of
from kit.work import each

_POLARITIES = ["negative", "positive"]
_MOST_REASONS = 3
# Set on two development sets, which docs/model-card.md describes.
_AGAINST, _FURTHER, _WITH = 2.0, 0.5, -0.8
_ASSERTED, _NEIGHBOUR, _AT_AN_END = 0.8, 0.3, -0.6
_CUES = {
    "but however although though": 0.5,
    "only unfortunately complaint downside drawback flaw bit little except wish": 0.7,
    "he she his her they them who": -0.5,
    "if": -0.4,
    "?": -1.0,
}


def rank_unexpected(corpus: Any, model: Model | None = None) -> pd.DataFrame:
    """Every sentence, by how strongly it runs against its review: id, sentence, text, surprise, why, and more.

    A review's ``polarity`` is its label, or its prediction where it is not labelled positive or negative. ``why`` gives
    the phrases that go against it, and any class pattern that the sentence contradicts.

    >>> reviews = pd.DataFrame({"text": ["Superb sound. The strap is awful. I love it."], "stars": [5]})
    >>> rank_unexpected(reviews).loc[0, ["text", "why"]].tolist()
    ['The strap is awful.', '“awful” -...']
    """
    corpus = as_corpus(corpus)
    sequences_of(corpus)  # Refuses a corpus that is too large, before any of it is scored.
    scores, labels = score(corpus, model), documents_of(corpus.shards, ["label"])["label"]
    polarity = labels.where(labels.isin(_POLARITIES), scores.documents["prediction"])
    polarity = pd.Categorical(polarity.where(polarity.isin(_POLARITIES)), _POLARITIES)
    sides = np.split(np.array([-1, 1, 0])[polarity.codes], batch_edges(corpus.shards)[1:-1])
    parts = each(
        lambda n: _rank(corpus.shards[n], scores.contributions.of(n), sides[n]), range(len(sides)), label="Ranking"
    )
    ranked = pa.concat_tables(parts).to_pandas()

    contradicted = ranked[["id", "sentence"]].merge(_contradictions(corpus, polarity), how="left")["note"]
    ranked["why"] += contradicted.where(ranked["why"] != "").fillna("")
    columns = ["id", "sentence", "text", "surprise", "why", "polarity", "start", "end"]
    return ranked[columns].sort_values("surprise", ascending=False, kind="stable", ignore_index=True)


def disagreeing_reviews(corpus: Any, model: Model | None = None) -> pd.DataFrame:
    """The reviews whose text says the opposite of their stars or label, the plainest cases first.

    >>> reviews = pd.DataFrame({"text": ["Awful, it broke.", "Superb."], "stars": [5, 5]})
    >>> disagreeing_reviews(reviews)[["id", "rating", "prediction", "text"]]
       id  rating prediction              text
    0   0     5.0   negative  Awful, it broke.
    """
    documents = documents_of(as_batches(corpus))
    if not documents["label"].isin(_POLARITIES).any():
        raise ValueError("there are no stars or labels to disagree with; use kit.read(..., rating='column') or label=")
    scored = score(corpus, model).documents
    table = (
        documents.filter(["id", "label", "rating"]).join(scored[["prediction", "score"]]).assign(text=documents["text"])
    )
    table = table[
        table["label"].isin(_POLARITIES)
        & table["prediction"].isin(_POLARITIES)
        & (table["label"] != table["prediction"])
    ]
    plainness = scored["score"].abs() / np.sqrt(scored["positive_sum"] - scored["negative_sum"] + 1)
    return table.loc[plainness[table.index].sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


def _rank(batch: Batch, table: pa.Table, side: Ints) -> pa.Table:
    batch = batch.held()
    contribution = to_numpy(table["contribution"]) / to_numpy(table["share"])  # As in its sentence alone.
    tokens = batch.tokens(batch.tagger or "fast")
    count, document = len(tokens.sentences) - 1, owners(tokens.documents)
    sentence, against = to_numpy(table["sentence"]), -side[to_numpy(table["document"])] * contribution
    opposing, agreeing = (np.bincount(sentence, part.clip(min=0), count) for part in (against, -against))

    # Complaints come in runs and often with a "but"; a review's first and last sentences tend to speak for it.
    lean = np.tanh(opposing - agreeing)
    opens, closes = run_starts(document), run_starts(document[::-1])[::-1]
    setting = _NEIGHBOUR * (np.roll(lean, 1) * ~opens + np.roll(lean, -1) * ~closes) + _AT_AN_END * (opens | closes)
    for words, effect in _CUES.items():
        at = np.flatnonzero(among(tokens.column("word"), word_set(words)).take(tokens.types))
        setting[np.unique(owner_of(tokens.sentences, at))] += effect
    # "The strap is flimsy" asserts an opinion, where "a flimsy excuse" may only be part of a story.
    asserted = _asserted(tokens, token_bounds(tokens, table)[1])
    setting += _ASSERTED * np.bincount(sentence, against.clip(min=0) * asserted, count) / opposing.clip(min=1e-9)
    # One contrary word may be a slip of the model's; a second is better evidence.
    strongest = np.zeros(count)
    np.maximum.at(strongest, sentence, against)
    setting += _FURTHER * np.sqrt(opposing - strongest)
    surprise = _AGAINST * np.sqrt(opposing) + _WITH * np.sqrt(agreeing) + setting * np.tanh(2 * opposing)
    columns = {
        "surprise": surprise.round(9),
        "why": _reasons(table["phrase"].combine_chunks(), contribution, sentence, against, count),
        "polarity": pa.array(["negative", None, "positive"]).take(side[document] + 1),
    }
    return pa.table(batch.sentences() | columns)


def _asserted(tokens: Tokens, last: Ints) -> Flags:
    """Whether each of these tokens is an adjective that closely follows a linking verb."""
    linking = among(tokens.column("lemma"), word_set("be look sound seem feel"))
    adjective = among(tokens.column("tag"), word_set("JJ JJR JJS"))[tokens.types[last]]
    start = tokens.sentences[owner_of(tokens.sentences, last)]
    return adjective & np.any([linking[tokens.types[np.maximum(last - back, start)]] for back in (1, 2, 3)], axis=0)


def _reasons(phrases: pa.Array, contribution: Floats, sentence: Ints, against: Floats, count: int) -> pa.Array:
    """For each sentence, its strongest contrary phrases with their contributions, as text."""
    at = np.flatnonzero(against >= 0.005)
    at = at[np.lexsort((-against[at], sentence[at]))]
    rank = np.arange(len(at)) - np.searchsorted(sentence[at], sentence[at])
    at = at[(rank < _MOST_REASONS) & (against[at] >= against[at[np.arange(len(at)) - rank]] / 5)]
    phrases, values = phrases.take(at), contribution[at].round(2)
    signs = pc.if_else(values > 0, "” +", "” ")
    reasons = pc.binary_join_element_wise("“", phrases, signs, pa.array(values).cast(pa.string()), "")
    return pc.binary_join(
        pa.LargeListArray.from_arrays(bounds(np.bincount(sentence[at], minlength=count)), reasons), ", "
    )


def _contradictions(corpus: Corpus, polarity: pd.Categorical) -> pd.DataFrame:
    """id, sentence and a note, for each sentence that swaps a word of a class pattern for its antonym."""
    patterns = mine(sequences_of(corpus), polarity, Mining(0.0005, 2, "closed", ("ADJ", "ADV")))
    found = matches(corpus, unexpected_patterns(patterns, kinds="opposition"), polarity)
    note = "; contradicts the class pattern “" + found["class_pattern"] + "” (" + found["change"] + ")"
    return found[["id", "sentence"]].assign(note=note)
