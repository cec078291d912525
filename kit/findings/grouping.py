"""Gathering the clauses that say the same thing."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from kit.arrays import Floats, Ints
from kit.findings.clauses import Clauses
from kit.findings.meanings import ENDS, Meanings
from kit.findings.naming import names_of
from kit.findings.vectors import unit

CORE, MEMBER, SAME = 0.72, 0.65, 0.55
"""Cosines: for two clauses to say the same, for a clause to belong to a theme, and for two themes to be one."""
SUBJECT = 0.6
"""A noun that this share of a theme's clauses have is its subject."""
MOST_THEMES, FEWEST_REVIEWS, FEWEST_IN_ALL = 60, 3, 30
"""At most so many themes, each from so many reviews, and none in a smaller corpus."""
_SAMPLE, _SEEDS, _AT_ONCE = 24_000, 2400, 15_000


class Themes(NamedTuple):
    """``members`` has the ``theme`` and the ``fit`` of each clause that has one, by its number."""

    names: list[str]
    members: pd.DataFrame


def themes_of(clauses: Clauses, side: int) -> Themes:
    """The themes of the complaints (-1) or of the praise (1). Nothing is random."""
    numbers = np.flatnonzero(clauses.rows["side"] == side)
    meanings, words = Meanings(clauses, side), clauses.words[clauses.words["clause"].isin(numbers)]

    def vectors(some: Ints) -> Floats:
        own = words[
            slice(*words["clause"].searchsorted([some.min(initial=len(clauses.rows)), some.max(initial=0) + 1]))
        ]
        own = own[own["clause"].isin(some)]
        return meanings.of(np.searchsorted(some, own["clause"]), own, len(some))

    sample = numbers[np.linspace(0, len(numbers) - 1, min(len(numbers), _SAMPLE)).astype(int)]
    sample = sample[: len(sample) * (clauses.rows["document"].nunique() >= FEWEST_IN_ALL)]
    centres = _centres(vectors(sample), max(FEWEST_REVIEWS, len(sample) // 2000))
    parts = [_joined(vectors(some), centres, some) for some in np.array_split(numbers, len(numbers) // _AT_ONCE + 1)]
    members = pd.concat(parts)
    members, varied = _with_rare_subjects(members, words[words["noun"] & meanings.rare[words["term"]]], centres)
    centres[varied, -1] = 1  # To be named like a theme that has a subject and no one fault.
    members["document"] = clauses.rows["document"].to_numpy()[members.index]
    members = members[members.groupby("theme")["document"].transform("nunique") >= FEWEST_REVIEWS]
    if members.empty:
        return Themes([], members)
    names = names_of(clauses, members, centres, meanings, side)
    members = members[members["theme"].isin(names.index)]
    theme, unique = pd.factorize(names)
    return Themes(list(unique), members.assign(theme=theme[names.index.get_indexer(members["theme"])]))


def _centres(vectors: Floats, fewest: int) -> Floats:
    """Again and again, the middle of the densest knot of clauses that no centre has yet."""
    vectors = vectors[vectors.any(axis=1)]
    seeds = vectors[:: len(vectors) // _SEEDS + 1]
    close = np.concatenate([_alike(some, seeds) >= CORE for some in np.array_split(vectors, len(vectors) // 2000 + 1)])
    density, free, centres = close.sum(axis=0), np.ones(len(vectors), bool), vectors[:0]
    for _ in range(4 * MOST_THEMES):
        if len(centres) == MOST_THEMES or density.max(initial=0) < fewest:
            break
        knot = close[:, density.argmax()] & free
        centre = unit(vectors[knot].sum(axis=0))
        if _alike(centre[None], centres).max(initial=0) < SAME:
            centres, knot = np.vstack([centres, centre]), knot | (free & (vectors @ centre >= CORE))
        free &= ~knot
        density -= close[knot].sum(axis=0)
    return centres


def _joined(vectors: Floats, centres: Floats, numbers: Ints) -> pd.DataFrame:
    """Each clause's nearest centre, if that is near enough."""
    if not len(centres):
        return pd.DataFrame({"theme": numbers[:0], "fit": 0.0}, numbers[:0])
    fit = _alike(vectors, centres)
    return pd.DataFrame({"theme": fit.argmax(axis=1), "fit": fit.max(axis=1)}, numbers).query("fit >= @MEMBER")


def _with_rare_subjects(members: pd.DataFrame, nouns: pd.DataFrame, centres: Floats) -> tuple[pd.DataFrame, Ints]:
    """The members, once each theme about a rare thing has all that is said of it; and those that this has doubled.

    A shuttle that is late, never comes, or is unreliable is one thing to fix, and each wording alone would be lost.
    """
    nouns = nouns[["clause", "term"]].drop_duplicates().join(members["theme"], on="clause")
    sizes = members["theme"].value_counts()
    subjects = nouns.dropna().astype(int).value_counts(["theme", "term"]).reset_index()
    subjects = subjects[subjects["count"] >= SUBJECT * subjects["theme"].map(sizes)]
    subjects = subjects.sort_values(["count", "theme", "term"], ascending=[False, True, True]).drop_duplicates("theme")
    leader = subjects.groupby("term")["theme"].transform("first")
    opposed = (centres[subjects["theme"], ENDS] * centres[leader, ENDS] < -0.01).any(axis=1)
    subjects = subjects[~subjects["term"].isin(subjects["term"][opposed])]  # Too long and too short stay apart.

    themes = members["theme"].replace(leader[subjects.index].set_axis(subjects["theme"]).to_dict())
    loose = nouns[nouns["theme"].isna()].set_index("clause")["term"].map(subjects.groupby("term")["theme"].first())
    loose = pd.DataFrame({"theme": loose.dropna().groupby("clause").first().astype(int), "fit": MEMBER})
    members = pd.concat([members.assign(theme=themes).astype({"fit": float}), loose]).sort_index()
    grown = members["theme"].value_counts()
    return members, grown.index[grown > 2 * sizes[grown.index]].to_numpy()


def _alike(some: Floats, others: Floats) -> Floats:
    """The cosines, with the scales counted again. "Too big" is then far from "too small", and both from "size"."""
    one, other = some[:, ENDS], others[:, ENDS]
    apart = (one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T
    return some @ others.T - 0.4 * apart
