"""Sentences and reviews that run against the grain, by the contributions of a model."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Floats, Ints, bounds, owners, to_numpy
from kit.corpus.batches import Batch, batch_edges
from kit.corpus.corpus import Corpus, as_batches, as_corpus, documents_of
from kit.corpus.labelled import made_from_stars
from kit.scoring.model import Model
from kit.scoring.scores import Scores, score
from kit.scoring.verdicts import of_sentences
from kit.unexpected.matching import matches
from kit.unexpected.mining import Mining, mine
from kit.unexpected.opposition import unexpected_patterns
from kit.unexpected.sequences import sequences_of
from kit.work import each

_POLARITIES = ["negative", "positive"]
_MOST_REASONS = 3
CLEARLY = 0.7
"""From this ``surprise`` up, a sentence is worth showing to a reader."""


def rank_unexpected(corpus: Any, model: Model | None = None) -> pd.DataFrame:
    """Every sentence, by how surely it runs against its review: id, sentence, text, surprise, why, and more.

    ``surprise`` is the model's probability that the sentence is on the other side. A review's ``polarity`` is its
    label, or else its prediction; ``polarity_from`` says which: "stars", "label" or "text". ``why`` gives the phrases
    that go against it, and any class pattern that the sentence contradicts.

    >>> reviews = pd.DataFrame({"text": ["Superb sound. The strap is awful. I love it."], "stars": [5]})
    >>> rank_unexpected(reviews).loc[0, ["text", "why", "polarity_from"]].tolist()
    ['The strap is awful.', '“awful” -...', 'stars']
    """
    corpus = as_corpus(corpus)
    sequences_of(corpus)  # Refuses a corpus that is too large, before any of it is scored.
    return ranked(corpus, score(corpus, model))


def ranked(corpus: Corpus, scores: Scores, *, above: float = -1) -> pd.DataFrame:
    """``rank_unexpected``, from the corpus's scores, for the sentences whose surprise is ``above`` this."""
    labels = documents_of(corpus.shards, ["label"])["label"]
    labelled = labels.isin(_POLARITIES)
    polarity = labels.where(labelled, scores.documents["prediction"])
    polarity = pd.Categorical(polarity.where(polarity.isin(_POLARITIES)), _POLARITIES)
    origin = np.where(labelled, "stars" if made_from_stars(corpus.shards) else "label", "text")
    sides, origins = (
        np.split(values, batch_edges(corpus.shards)[1:-1]) for values in (np.array([-1, 1, 0])[polarity.codes], origin)
    )

    def of_batch(number: int) -> pa.Table:
        batch, table = corpus.shards[number].held(), scores.contributions.of(number)
        return _rank(scores.model, batch, table, sides[number], origins[number])

    found = pa.concat_tables(each(of_batch, range(len(sides)), label="Ranking")).to_pandas()
    found = found[found["surprise"] > above].reset_index(drop=True)
    contradicted = found[["id", "sentence"]].merge(_contradictions(corpus, polarity), how="left")["note"]
    found["why"] += contradicted.where(found["why"] != "").fillna("")
    columns = ["id", "sentence", "text", "surprise", "why", "polarity", "start", "end", "polarity_from"]
    return found[columns].sort_values("surprise", ascending=False, kind="stable", ignore_index=True)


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


def _rank(model: Model, batch: Batch, table: pa.Table, side: Ints, origin: Any) -> pa.Table:
    document, sentences = owners(batch.tokens().documents), of_sentences(model, batch, table)
    contribution = to_numpy(table["contribution"]) / to_numpy(table["share"])  # As in its sentence alone.
    sentence, against = to_numpy(table["sentence"]), -side[to_numpy(table["document"])] * contribution
    chance = np.where(side[document] > 0, to_numpy(sentences["p_negative"]), to_numpy(sentences["p_positive"]))
    # For a model with no probabilities, 0.5 is a sentence whose phrases add up to just a clear opinion.
    lean = np.bincount(sentence, against, len(document)).clip(min=0)
    columns = {
        "surprise": (np.where(np.isnan(chance), lean / (lean + model.clear), chance) * np.abs(side[document])).round(9),
        "why": _reasons(table["phrase"].combine_chunks(), contribution, sentence, against, len(document)),
        "polarity": pa.array(["negative", None, "positive"]).take(side[document] + 1),
        "polarity_from": pa.array(origin, pa.string(), mask=side == 0).take(document),
    }
    return pa.table({name: sentences[name] for name in ("id", "sentence", "text", "start", "end")} | columns)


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
    words = found["class_pattern"].str.replace(r"/[A-Z]+\b", "", regex=True)
    note = "; contradicts the class pattern “" + words + "” (" + found["change"] + ")"
    return found[["id", "sentence"]].assign(note=note)
