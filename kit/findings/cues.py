"""Which aspects there are, which words stand for each, and which of them each clause is about."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import Flags, Floats, run_starts
from kit.checks import several
from kit.findings.clauses import Clauses
from kit.findings.lexicon import VAGUE, VERDICTS
from kit.findings.vectors import summed, unit, vectors_of
from kit.text.taggers import annotate
from kit.text.tokenise import tokenise
from kit.text.wordnet import synonyms
from kit.text.words import STOP_WORDS, stems

Cues = dict[str, list[str]]
# Cosines, which were tuned on the splits that docs/benchmarks.md names.
SYNONYM, KINDRED, NEAREST = 0.66, 0.5, 0.22
"""For two nouns to be one aspect; for a word to become one of its cues; for a clause with no cue to be about it."""
PRIOR = 30
"""An aspect's cues count for so many of its clauses, in saying what it is like."""
HINTS = 4
"""So many words or fewer are hints, which the corpus adds to. A longer list is taken as it is."""
MOST_CUES = 25
POINTED = 0.2
"""A noun that follows "this" so often is the product's own name. For those that do so most, half as often will do."""


def own_names(clauses: Clauses) -> Flags:
    """For each term, whether it is what the reviews are of: "this dress", "this hotel"."""
    nouns = clauses.words[clauses.words["noun"]]
    uses, pointed = (np.bincount(nouns["term"], weights, len(clauses.terms)) for weights in (None, nouns["pointed"]))
    often = np.where(pointed >= pointed.max(initial=0) / 10, POINTED / 2, POINTED)
    own = (pointed >= often * uses) & (pointed >= 3)
    return own | clauses.terms.isin(clauses.terms[own] + "s")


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
    nouns = words.assign(before=before)[words["noun"] & _could_be_cue(clauses)[words["term"]]]
    # A noun that is mostly an opinion itself, such as "bargain", is not what the opinion is about.
    felt = nouns.groupby("term")["felt"]
    nouns = nouns[felt.transform("sum") < 0.75 * felt.transform("size") + 2]
    nouns = nouns[(words.groupby("term")["noun"].transform("mean") >= 0.3)[nouns.index]]  # "It works" is no aspect.
    nouns = nouns[nouns["rank"] == nouns.groupby("clause")["rank"].transform("min")]
    counts = nouns.drop_duplicates(["term", "document"]).groupby("term").size().nlargest(max(10 * count, 300))
    pairs = nouns[nouns["term"].isin(counts.index)].groupby(["term", "before"]).size()
    usual = pairs[pairs > 0.5 * nouns["term"].value_counts()[pairs.index.get_level_values("term")].to_numpy()]
    compounds = {term: f"{terms[int(first)]} {terms[term]}" for term, first in usual[usual >= 3].index}
    names = [compounds.get(term, terms[term]) for term in counts.index]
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
    cues = {names[family[0]]: [names[at] for at in family] for family in families[:count]}
    return _widened(clauses, cues, list(cues), SYNONYM)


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
    counts = counts * _could_be_cue(clauses) * (apt >= 0.7 * counts)
    words = clauses.terms[np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 6000)]]
    words = words[~words.isin([word for listed in cues.values() for word in listed])]
    nearness = unit(vectors_of(words)) @ _centres(cues).T
    nearest, wider = np.where(nearness.max(axis=1) >= least, nearness.argmax(axis=1), -1), dict(cues)
    for number, name in enumerate(cues):
        wider[name] = [*cues[name], *words[nearest == number][: MOST_CUES * (name in names)]]
    return wider


def about(clauses: Clauses, cues: Cues) -> pd.DataFrame:
    """clause and aspect (its number), for each opinion and whatever it is about. ``cued`` is whether a cue says so."""
    rows, found = clauses.rows, _matches(clauses, cues)
    found = found[found["rank"] == found.groupby("clause")["rank"].transform("min")]
    found = found[["clause", "aspect"]].drop_duplicates().assign(cued=True)

    # With no cue, a clause goes to the aspect whose clauses it is most like: "the soup was cold".
    some = clauses.opinion_words[_could_be_cue(clauses)[clauses.opinion_words["term"]]]
    open_ = rows["side"].to_numpy() != 0
    open_[found["clause"]] = False
    alike = _most_alike(clauses, some, found, cues)
    alike = alike[open_[alike["clause"]]]
    open_[alike["clause"]] = False

    # Failing that, one with no noun is about the same as the clause before it: "the soup came, but it was awful".
    open_[some["clause"][some["noun"]]] = False
    open_ &= ~run_starts(rows["sentence"].to_numpy())
    found = pd.concat([found, alike.assign(cued=False)])
    carried = found.assign(clause=found["clause"] + 1, cued=False)
    found = pd.concat([found, carried[carried["clause"].isin(np.flatnonzero(open_))]])
    return found[rows["side"].to_numpy()[found["clause"]] != 0].sort_values(["clause", "aspect"], ignore_index=True)


def _most_alike(clauses: Clauses, words: pd.DataFrame, cued: pd.DataFrame, cues: Cues) -> pd.DataFrame:
    """clause and aspect, for each clause of these words that is near enough to one."""
    from scipy.sparse import csr_array

    number, clause = pd.factorize(words["clause"])
    vectors, cued = vectors_of(clauses.terms), cued[cued["clause"].isin(clause)]
    counts = csr_array((np.ones(len(number), np.float32), (number, words["term"])), (len(clause), len(vectors)))
    # The clauses' vectors would fill the memory, so only their lengths are kept.
    lengths = [np.linalg.norm(counts[at : at + 50_000] @ vectors, axis=1) for at in range(0, len(clause) + 1, 50_000)]
    counts = counts * (1 / np.concatenate(lengths).clip(min=1e-6))[:, None]
    holds = csr_array(
        (np.ones(len(cued)), (cued["aspect"], clause.get_indexer(cued["clause"]))), (len(cues), len(clause))
    )
    # An aspect is what its cues and its clauses have that the usual clause does not.
    usual, sizes = counts.sum(axis=0) @ vectors / (len(clause) + PRIOR), holds.sum(axis=1)[:, None]
    centres = unit(PRIOR * _centres(cues) + (holds @ counts) @ vectors - sizes * usual)
    nearness = counts @ (vectors @ centres.T).astype(np.float32)
    # Among many aspects, one is near by chance.
    near = np.flatnonzero(nearness.max(axis=1, initial=0) >= NEAREST * max(len(cues) / 4, 1) ** 0.4)
    return pd.DataFrame({"clause": clause[near], "aspect": nearness[near].argmax(axis=1) if cues else near})


def _matches(clauses: Clauses, cues: Cues) -> pd.DataFrame:
    """clause, aspect and rank, wherever a cue's words stand in a row, in any of their forms."""
    words, listed = clauses.words, [(number, cue) for number, some in enumerate(cues.values()) for cue in some]
    tokens = annotate(tokenise([cue for _, cue in listed]), "fast")
    tokens = tokens.keep(
        np.array([word not in STOP_WORDS and word[0].isalpha() for word in tokens.values("word")], bool)
    )
    stem, names = pd.factorize(stems(pa.array(clauses.terms, pa.string())).to_pandas())
    wanted = names.get_indexer(stems(pa.array(tokens.values("lemma"), pa.string())).to_pandas())
    stem, clause, rank = stem[words["term"]], words["clause"].to_numpy(), words["rank"].to_numpy()
    edges = tokens.document_tokens
    table = pd.DataFrame({"aspect": [number for number, _ in listed], "first": edges[:-1], "size": np.diff(edges)})
    table = table[table["size"] > 0].assign(stem=lambda some: wanted[some["first"]])
    at = np.flatnonzero(np.isin(stem, table["stem"], kind="table"))
    found = pd.DataFrame({"at": at, "stem": stem[at]}).merge(table)
    for step in range(1, int(table["size"].to_numpy().max(initial=0))):
        place, cue = (found["at"] + step).clip(upper=len(stem) - 1), (found["first"] + step).clip(upper=len(wanted) - 1)
        goes_on = (stem[place] == wanted[cue]) & (clause[place] == clause[found["at"]]) & (place > found["at"])
        found = found[(found["size"] <= step) | goes_on]
    # A longer cue outranks the words in it: "room service" is not about the room.
    last = found["at"] + found["size"] - 1
    ranks = np.where((found["size"] == 1) & last.isin(last[found["size"] > 1]), 9, rank[last])
    return pd.DataFrame({"clause": clause[found["at"]], "aspect": found["aspect"].to_numpy(int), "rank": ranks})


def _could_be_cue(clauses: Clauses) -> Flags:
    return ~clauses.terms.isin(VAGUE | VERDICTS) & ~own_names(clauses)


def _vectors(cues: list[str]) -> Floats:
    tokens = tokenise(cues)
    owner = np.repeat(np.arange(len(cues)), np.diff(tokens.document_tokens))
    return unit(summed(owner, tokens.types, 1, vectors_of(tokens.column("word").to_pylist()), len(cues)))


def _centres(cues: Cues) -> Floats:
    """For each aspect, the mean of its first few cues."""
    firsts = [(number, cue) for number, words in enumerate(cues.values()) for cue in words[:HINTS]]
    owner = np.array([number for number, _ in firsts], int)
    return unit(summed(owner, np.arange(len(owner)), 1, _vectors([cue for _, cue in firsts]), len(cues)))
