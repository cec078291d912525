"""Which aspects there are, and which words stand for each."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Flags, Floats, largest, run_starts
from kit.checks import several
from kit.findings.clauses import Clauses
from kit.findings.lexicon import VAGUE, VERDICTS
from kit.findings.vectors import summed, unit, vectors_of
from kit.text.tokenise import tokenise
from kit.text.wordnet import synonyms

Cues = dict[str, list[str]]
# Cosines, which were tuned on the splits that docs/benchmarks.md names.
SYNONYM, KINDRED = 0.66, 0.55
"""For two nouns to be one aspect, and for a word to become one of its cues."""
HINTS = 4
"""So many words or fewer are hints, which the corpus adds to. A longer list is taken as it is."""
MOST_CUES = 25
POINTED = 0.2
"""A noun that follows "this" so often is the product's own name. For those that do so most, half as often will do."""
CAPITALS = 0.75
"""A noun that has a capital so often is a make or a place. "Bluetooth" and "Internet" have one less often."""


def own_names(clauses: Clauses) -> Flags:
    """For each term, whether it is what the reviews are of: "this dress", "this hotel", or a name, "Lexus"."""
    nouns = clauses.words.loc[clauses.words["noun"], ["term", "pointed", "capital"]]
    uses, pointed = (np.bincount(nouns["term"], weights, len(clauses.terms)) for weights in (None, nouns["pointed"]))
    often = np.where(pointed >= pointed.max(initial=0) / 10, POINTED / 2, POINTED)
    own = (pointed >= often * uses) & (pointed >= 3)
    capitals, inside = (
        np.bincount(nouns["term"], some, len(own)) for some in (nouns["capital"] > 0, nouns["capital"] != 0)
    )
    return own | clauses.terms.isin(clauses.terms[own] + "s") | ((capitals >= CAPITALS * inside) & (capitals >= 3))


def given_cues(names: Any) -> Cues:
    """``names`` as a list of words for each aspect. A string is split at its commas."""

    def split(words: Any) -> list[str]:
        parts = words.split(",") if isinstance(words, str) else several(words)
        if not all(isinstance(part, str) for part in parts):
            raise ValueError(
                f"names= holds {words!r}; give aspects as ['food', 'price'] or {{'food': ['meal', 'taste']}}"
            )
        return [part.strip() for part in parts if part.strip()]

    names = names["words"] if isinstance(names, pd.DataFrame) and "words" in names else names
    pairs = names.items() if isinstance(names, Mapping | pd.Series) else ((name, ()) for name in split(names))
    cues = {str(name): [str(name), *split(words or ())] for name, words in pairs}
    if not cues:
        raise ValueError("names= is empty; name an aspect, or leave it out for them to be found")
    return {name: list(dict.fromkeys(word.lower() for word in words)) for name, words in cues.items()}


def found_cues(clauses: Clauses, count: int) -> Cues:
    """So many of the nouns that draw most opinions, each with those that mean nearly the same."""
    families = _families(_judged_nouns(clauses, max(10 * count, 300)))[:count]
    cues = {family[0]: family for family in families}
    return _widened(clauses, cues, list(cues), SYNONYM)


def _judged_nouns(clauses: Clauses, count: int) -> list[str]:
    """Those that most reviews give an opinion on. One that mostly follows another is a compound: "battery life"."""
    rows, words, terms = clauses.rows, clauses.words, clauses.terms
    judged = rows["side"].to_numpy() != 0
    # In "I ordered the steak, but it was awful", the noun is in the clause before.
    leaning = (
        judged
        & ~run_starts(rows["sentence"].to_numpy())
        & (np.bincount(words["clause"], words["noun"], len(rows)) == 0)
    )
    words = words[(judged | np.roll(leaning, -1))[words["clause"]]]
    words = words.assign(document=rows["document"].to_numpy()[words["clause"]])
    before = words["term"].shift().where(words["noun"].shift(fill_value=False) & (words["clause"].diff() == 0))
    nouns = words.assign(before=before)[words["noun"] & could_be_cue(clauses)[words["term"]]]
    # A noun that is mostly an opinion itself, such as "bargain", is not what the opinion is about.
    felt = nouns.groupby("term")["felt"]
    nouns = nouns[felt.transform("sum") < 0.75 * felt.transform("size") + 2]
    nouns = nouns[(words.groupby("term")["noun"].transform("mean") >= 0.3)[nouns.index]]  # "It works" is no aspect.
    nouns = nouns[nouns["rank"] == nouns.groupby("clause")["rank"].transform("min")]
    counts = largest(nouns.drop_duplicates(["term", "document"]).groupby("term").size(), count)
    pairs = nouns[nouns["term"].isin(counts.index)].groupby(["term", "before"]).size()
    usual = pairs[pairs > 0.5 * nouns["term"].value_counts()[pairs.index.get_level_values("term")].to_numpy()]
    compounds = {term: f"{terms[int(first)]} {terms[term]}" for term, first in usual[usual >= 3].index}
    return [compounds.get(term, terms[term]) for term in counts.index]


def _families(names: list[str]) -> list[list[str]]:
    """The nouns, with spellings and synonyms together, and otherwise in the same order."""
    vectors, families, listed = _vectors(names), list[list[int]](), synonyms(names)
    for number, name in enumerate(names):
        nearness = vectors[:number] @ vectors[number]
        akin = np.flatnonzero(nearness >= 0.4)
        same = {
            at for at in akin if (name, names[at]) in listed or SequenceMatcher(None, name, names[at]).ratio() > 0.85
        }
        # A synonym must be near to one of a family's first two words, or a chain of them would lead anywhere.
        nearest = sorted(families, key=lambda family: -nearness[family[:2]].max())[:1]
        kin = [family for family in families if same.intersection(family[:2])][:1]
        kin += [family for family in nearest if nearness[family[:2]].max() >= SYNONYM and family not in kin]
        families = sorted([*(family for family in families if family not in kin), sorted([number, *chain(*kin)])])
    return [[names[at] for at in family] for family in families]


def with_kindred(clauses: Clauses, cues: Cues) -> Cues:
    """The cues, with the corpus's words that are like them added to each short list."""
    while (wider := _widened(clauses, cues, [name for name in cues if len(cues[name]) <= HINTS], KINDRED)) != cues:
        cues = wider
    return cues


def _widened(clauses: Clauses, cues: Cues, names: list[str], least: float) -> Cues:
    if not names:
        return cues
    # A cue names a thing, as "soup" does, or judges one, as "expensive" does. "Near" and "open" do neither.
    said = clauses.opinion_words
    counts, apt = (np.bincount(said["term"], some, len(clauses.terms)) for some in (None, said["noun"] | said["felt"]))
    counts = counts * could_be_cue(clauses) * (apt >= 0.7 * counts)
    words = clauses.terms[np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 6000)]]
    words = words[~words.isin([word for listed in cues.values() for word in listed])]
    nearness = unit(vectors_of(words)) @ centres_of(cues).T
    nearest, wider = np.where(nearness.max(axis=1) >= least, nearness.argmax(axis=1), -1), dict(cues)
    uses = pd.Series(counts, clauses.terms)
    for number, name in enumerate(cues):
        # A word that is commoner, and no synonym, is a wider thing: "food", for "dessert".
        fits = (uses[words] <= uses.reindex(cues[name]).sum() + 5) | (nearness[:, number] >= SYNONYM)
        wider[name] = [*cues[name], *words[(nearest == number) & fits][: MOST_CUES * (name in names)]]
    return wider


def could_be_cue(clauses: Clauses) -> Flags:
    """For each term, whether it says anything of what an opinion is about."""
    return ~clauses.terms.isin(VAGUE | VERDICTS) & ~own_names(clauses)


def _vectors(cues: list[str]) -> Floats:
    tokens = tokenise(cues)
    owner = np.repeat(np.arange(len(cues)), np.diff(tokens.document_tokens))
    return unit(summed(owner, tokens.types, 1, vectors_of(tokens.column("word").to_pylist()), len(cues)))


def centres_of(cues: Cues) -> Floats:
    """For each aspect, the mean of its first few cues."""
    firsts = [(number, cue) for number, words in enumerate(cues.values()) for cue in words[:HINTS]]
    owner = np.array([number for number, _ in firsts], int)
    return unit(summed(owner, np.arange(len(owner)), 1, _vectors([cue for _, cue in firsts]), len(cues)))
