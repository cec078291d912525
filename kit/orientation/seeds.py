"""Seed words: the two poles between which every other phrase is placed."""

import difflib
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from kit.checks import listed, whole_number
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches
from kit.corpus.hits import Search
from kit.text import wordnet
from kit.text.words import STOP_WORDS, word_set

_QUANTIFIERS = word_set("all no much many few more most less least")  # Adjectives to WordNet, but not opinions.


@dataclass(frozen=True, init=False)
class Seeds:
    """Words or phrases for each pole, as lists or as comma-separated strings.

    >>> Seeds(["Good", "well made"], "bad, poor")
    Seeds(positive=('good', 'well made'), negative=('bad', 'poor'))
    """

    positive: tuple[str, ...]
    negative: tuple[str, ...]

    def __init__(self, positive: str | Iterable[str], negative: str | Iterable[str]) -> None:
        for pole, given in (("positive", positive), ("negative", negative)):
            words = given.split(",") if isinstance(given, str) else list(given)
            if not all(isinstance(word, str) for word in words) or not "".join(words).strip():
                raise ValueError(f"{pole}={given!r} must hold at least one seed word, and only words")
            cleaned = (" ".join(word.lower().split()) for word in words)
            object.__setattr__(self, pole, tuple(dict.fromkeys(filter(None, cleaned))))
        if both := [word for word in self.positive if word in self.negative]:
            raise ValueError(f"{listed(both, last='and')} cannot be both a positive and a negative seed")


PAPER_SEEDS = Seeds("glad, rich, smart, great, wise, huge", "sad, poor, stupid, terrible, foolish, little")
REVIEW_SEEDS = Seeds(
    "excellent, wonderful, perfect, fantastic, amazing, superb, outstanding",
    "terrible, awful, horrible, worst, poor, waste, worse",
)


def check_seeds(seeds: Seeds, batches: Sequence[Batch], search: Search, match: str) -> None:
    """Name the seeds that the corpus lacks.

    One that the user typed is probably a slip, so it is an error. The kit's own sets need one word for each pole.
    """
    if not isinstance(seeds, Seeds):
        raise TypeError(f"seeds={seeds!r} must be kit.Seeds(positive, negative), kit.REVIEW_SEEDS or kit.PAPER_SEEDS")
    words = [*seeds.positive, *seeds.negative]
    counts = search.count(batches, search.parse(words, match), [None])[:, 0]
    missing = [word for word, count in zip(words, counts, strict=True) if not count]
    if not missing:
        return
    message = f"the corpus never has the seed{'s' * (len(missing) > 1)} {listed(missing)}"
    if seeds in (PAPER_SEEDS, REVIEW_SEEDS) and all({*pole} - {*missing} for pole in (seeds.positive, seeds.negative)):
        warnings.warn(f"{message}; the other seeds are used", stacklevel=3)
        return
    known = set(batches[0].tokens().column("word").to_pylist()) - STOP_WORDS
    close = [word for seed in missing[:3] for word in difflib.get_close_matches(seed, known, 2, 0.75) if word != seed]
    hint = f"perhaps {listed(close)}, or " if close else ""
    raise ValueError(f"{message}; choose words that it has: {hint}see kit.suggest_seeds(corpus)")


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
