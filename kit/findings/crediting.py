"""Which aspects each opinion is about."""

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import run_starts
from kit.findings.clauses import ASIDE, Clauses
from kit.findings.cues import Cues, centres_of, could_be_cue
from kit.findings.vectors import lengths, unit, vectors_of
from kit.text.taggers import annotate
from kit.text.tokenise import tokenise
from kit.text.words import STOP_WORDS, stems

NEAREST = 0.2
"""The cosine from which a clause with no cue is about one of four aspects, in a review of up to five clauses."""
UNCUED = 0.5
"""An aspect has room for so many of those for each clause that has a cue, the nearest first."""
WIDE = 0.05
"""It has room for other nouns if this share of the clauses have a cue: soup is food, but tyres are not brakes."""
LUCK, OWN_WORD = 0.06, 0.13
"""With no room, a clause must be nearer: by the first for each tenfold of clauses that had the chance, and, if it has a
noun, by the second for each tenfold of those that used the aspect's own word."""
PRIOR = 30
"""An aspect's cues count for so many of its clauses, in saying what it is like."""


def about(clauses: Clauses, cues: Cues) -> pd.DataFrame:
    """clause and aspect (its number), for each opinion and whatever it is about. ``cued`` is whether a cue says so."""
    rows, found = clauses.rows, _matches(clauses, cues)
    found = found[found["rank"] == found.groupby("clause")["rank"].transform("min")]
    found = found[["clause", "aspect"]].drop_duplicates().assign(cued=True)

    # With no cue, a clause goes to the aspect whose clauses it is most like: "the soup was cold".
    some = clauses.opinion_words[could_be_cue(clauses)[clauses.opinion_words["term"]]]
    open_ = rows["side"].to_numpy() != 0
    open_[found["clause"]] = False
    alike = _most_alike(clauses, some, found, cues)
    open_[alike["clause"]] = False

    # Failing that, one with no noun is about the same as the clause before it: "the soup came, but it was awful".
    open_[some["clause"][some["noun"]]] = False
    open_ &= ~run_starts(rows["sentence"].to_numpy())
    found = pd.concat([found, alike.assign(cued=False)])
    carried = found.assign(clause=found["clause"] + 1, cued=False)
    found = pd.concat([found, carried[carried["clause"].isin(np.flatnonzero(open_))]])
    return found[rows["side"].to_numpy()[found["clause"]] != 0].sort_values(["clause", "aspect"], ignore_index=True)


def _most_alike(clauses: Clauses, words: pd.DataFrame, cued: pd.DataFrame, cues: Cues) -> pd.DataFrame:
    """clause and aspect, for each clause of these words that has no cue and is near enough to one."""
    from scipy.sparse import csr_array

    if not cues:
        return cued[["clause", "aspect"]]
    number, clause = pd.factorize(words["clause"])
    vectors, cued = vectors_of(clauses.terms), cued[cued["clause"].isin(clause)]
    counts = csr_array((np.ones(len(number), np.float32), (number, words["term"])), (len(clause), len(vectors)))
    # The clauses' vectors would fill the memory, so only their lengths are kept.
    norms = [lengths(counts[at : at + 10_000] @ vectors) for at in range(0, len(clause) + 1, 10_000)]
    counts = counts * (1 / np.concatenate(norms).clip(min=1e-6))[:, None]
    holds = csr_array(
        (np.ones(len(cued)), (cued["aspect"], clause.get_indexer(cued["clause"]))), (len(cues), len(clause))
    )
    # An aspect is what its cues and its clauses have that the usual clause does not.
    usual, sizes = counts.sum(axis=0) @ vectors / (len(clause) + PRIOR), holds.sum(axis=1)[:, None]
    centres = unit(PRIOR * centres_of(cues) + (holds @ counts) @ vectors - sizes * usual)
    nearness = counts @ (vectors @ centres.T).astype(np.float32)
    # Among many aspects, or the many clauses of a long review, one is near by chance.
    document = clauses.rows["document"].to_numpy()
    chances = max(len(cues) / 4, 1) * (np.bincount(document)[document[clause]] / 5).clip(min=1) ** 2
    found = pd.DataFrame({"clause": clause, "aspect": nearness.argmax(axis=1), "nearness": nearness.max(axis=1)})
    found = found[(found["nearness"] >= NEAREST * chances**0.4) & ~found["clause"].isin(cued["clause"])]
    # Whatever has no aspect of its own is nearest to some other, so a narrow one would take in all of its neighbours.
    size, has_noun = sizes[found["aspect"], 0], np.bincount(number, words["noun"], len(clause))[found.index] > 0
    room = found.groupby("aspect")["nearness"].rank(ascending=False, method="min") <= UNCUED * size
    room &= ~has_noun | (size >= WIDE * len(clause))
    doubt = LUCK * np.log10(len(clause) + 1) + OWN_WORD * np.log10(size + 1) * has_noun
    return found.loc[room | (found["nearness"] >= NEAREST + doubt), ["clause", "aspect"]]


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
    ranks = np.where((found["size"] == 1) & last.isin(last[found["size"] > 1]), ASIDE + 1, rank[last])
    return pd.DataFrame({"clause": clause[found["at"]], "aspect": found["aspect"].to_numpy(int), "rank": ranks})
