"""Choosing seed words as the first paper does: by antonyms, familiarity and hits."""

from typing import Any

import pandas as pd

from kit.checks import whole_number
from kit.corpus.corpus import as_batches
from kit.corpus.hits import Search
from kit.text import wordnet
from kit.text.words import STOP_WORDS, word_set

_QUANTIFIERS = word_set("all no much many few more most less least")  # Adjectives to WordNet, but not opinions.


def suggest_seeds(corpus: Any, *, k: int = 30) -> pd.DataFrame:
    """The paper's Table 3 for a corpus: WordNet's antonymous adjectives, with familiarity (senses) and hits.

    The ``k`` pairs whose rarer word has the most hits come first. Which word is the positive one is yours to say.

    >>> suggest_seeds(["good food, bad wine", "good view"])
       word  familiarity  hits antonym  antonym_familiarity  antonym_hits
    0  good           21     2     bad                   14             1
    """
    whole_number("k", k)
    pairs = wordnet.antonyms("ADJ")
    pairs = pairs[~pairs.isin(STOP_WORDS | _QUANTIFIERS).any(axis=1)]
    words = pd.unique(pairs.to_numpy().ravel()).tolist()
    search = Search()
    hits = pd.Series(search.count(as_batches(corpus), search.parse(words, "word"), [None])[:, 0], index=words)
    senses = wordnet.familiarity("ADJ")
    table = pd.DataFrame(
        {
            "word": pairs["lemma"],
            "familiarity": pairs["lemma"].map(senses),
            "hits": pairs["lemma"].map(hits),
            "antonym": pairs["antonym"],
            "antonym_familiarity": pairs["antonym"].map(senses),
            "antonym_hits": pairs["antonym"].map(hits),
        }
    )
    table = table.query("antonym_hits > 0 and (hits > antonym_hits or (hits == antonym_hits and word < antonym))")
    return table.sort_values(["antonym_hits", "hits", "word"], ascending=[False, False, True], ignore_index=True).head(
        k
    )
