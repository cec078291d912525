"""The bundled part of WordNet 3.0. Its word classes are ADJ, ADV, N and V."""

from functools import cache

import pandas as pd
import pyarrow.parquet as pq

from kit.resources import DATA


@cache
def table(name: str) -> pd.DataFrame:
    """One of the tables that ``build_wordnet.py`` writes: senses, exceptions, antonyms or links."""
    return pq.ParquetFile(DATA / "wordnet" / f"{name}.parquet").read().to_pandas()


@cache
def familiarity(word_class: str) -> dict[str, int]:
    """The number of senses of each lemma of a class.

    >>> familiarity("ADJ")["good"]
    21
    """
    senses = table("senses")
    senses = senses[senses["class"] == word_class]
    # Senses are numbered upwards, so the last one seen for a lemma is its count.
    return dict(zip(senses["lemma"].tolist(), senses["sense"].tolist(), strict=True))


def synonyms(nouns: list[str]) -> set[tuple[str, str]]:
    """The pairs of these nouns that share one of their commoner senses.

    >>> sorted(synonyms(["ambiance", "atmosphere", "beach"]))
    [('ambiance', 'atmosphere'), ('atmosphere', 'ambiance')]
    """
    senses = table("senses")
    senses = senses[(senses["class"] == "N") & (senses["sense"] <= 2) & senses["lemma"].isin(nouns)]
    pairs = senses.merge(senses, on="synset")
    return {(one, other) for one, other in zip(pairs["lemma_x"], pairs["lemma_y"], strict=True) if one != other}


def antonyms(word_class: str) -> pd.DataFrame:
    """Each ``lemma`` of a class with each of its direct antonyms (``antonym``)."""
    pairs = table("antonyms")
    return pairs.loc[pairs["class"] == word_class, ["lemma", "antonym"]].drop_duplicates(ignore_index=True)
