"""Finding a few of a theme's own words to call it by."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, Ints, bounds, owners, ranges, to_numpy
from kit.findings.clauses import HEAD, Clauses
from kit.findings.lexicon import DEGREES, VAGUE, VERDICTS
from kit.findings.meanings import Meanings
from kit.text.taggers import annotate
from kit.text.tokenise import tokenise
from kit.text.words import NEGATIONS, STOP_WORDS, among, word_set

CLAUSES, LONGEST = 200, 6
"""So many of a theme's clauses are searched, for runs of up to so many words."""
_HELPERS, _TOO, _DASH = word_set("do does did can could will would"), word_set("too"), word_set("-")
_PLAIN_VERDICTS = word_set("poor bad problems issues good great excellent")


def names_of(clauses: Clauses, members: pd.DataFrame, centres: Floats, meanings: Meanings, side: int) -> pd.Series:
    """By theme: the run of words that holds an opinion, and is both near to the theme's centre and often said.

    A theme that has a subject but no one fault, and for which people have no usual words, is "problems with" that.
    """
    some = members.sort_values("fit", ascending=False, kind="stable").groupby("theme").head(CLAUSES)
    text = _Text(clauses, some)
    runs = text.rated(text.candidates(meanings), centres, meanings).groupby(["theme", "name"])
    runs = runs.agg(worth=("worth", "median"), uses=("alone", "size"), alone=("alone", "sum"))
    runs = runs[(runs["uses"] > 1) | (runs["alone"] > 0)].reset_index()
    bare = centres[:, -1] > 0.3
    is_plain = [not _PLAIN_VERDICTS.isdisjoint(name.split()) and len(name.split()) <= 3 for name in runs["name"]]
    runs = runs[~bare[runs["theme"]] | (np.array(is_plain, bool) & (runs["uses"] >= 3))]
    runs["worth"] += 0.03 * np.log(runs["uses"]) + 0.04 * np.log(runs["alone"] + 0.2)
    best = runs.sort_values("worth", ascending=False, kind="stable").groupby("theme")["name"].first()
    subjects = text.subjects(meanings)
    made = ("problems with " if side < 0 else "praise for ") + subjects[bare[subjects.index]]
    return best.combine_first(made).str.replace(" - ", "-").str.replace("can not", "cannot")


class _Text:
    """The tokens of some themes' clauses, without words such as "very" and "the"."""

    def __init__(self, clauses: Clauses, members: pd.DataFrame) -> None:
        tokens = annotate(tokenise(clauses.quoted(members.index.to_numpy())["text"].tolist()), "fast")
        self.tokens = tokens = tokens.keep(~among(tokens.column("word"), DEGREES).take(tokens.types))
        self.clause, rows = owners(tokens.document_tokens), clauses.rows.loc[members.index]
        self.theme, self.sizes = members["theme"].to_numpy()[self.clause], members["theme"].value_counts()
        self.term = clauses.terms.get_indexer(pd.Index(tokens.column("lemma").to_pandas()))[tokens.types]
        start, end = ((rows[f"phrase_{edge}"] - rows["start"]).to_numpy()[self.clause] for edge in ("start", "end"))
        self.felt, self.negation = (tokens.starts >= start) & (tokens.starts < end), self.listed(NEGATIONS)
        self.noun, self.is_word = self.matching("^NN"), self.matching(r"^\pL", "word")
        self.content = self.is_word & ~self.listed(STOP_WORDS | word_set("but so")) & ~self.negation
        self.telling = self.content & ~self.listed(VAGUE, "lemma")

    def listed(self, words: frozenset[str], column: str = "word") -> Flags:
        return among(self.tokens.column(column), words).take(self.tokens.types)

    def matching(self, pattern: str, column: str = "tag") -> Flags:
        return to_numpy(pc.match_substring_regex(self.tokens.column(column), pattern)).take(self.tokens.types)

    def subjects(self, meanings: Meanings) -> pd.Series:
        """By theme, the noun that a third or more of its clauses have, as it is mostly written."""
        at = np.flatnonzero(self.noun & self.content & (self.term >= 0) & meanings.narrow[self.term])
        qualified = (self.telling & (self.noun | ~self.felt) & ~self.listed(VERDICTS, "lemma"))[at - 1]  # "Leg room"
        qualified &= self.clause[at - 1] == self.clause[at]
        words = self.tokens.join("word", at - qualified, 1 + qualified).to_pandas()
        uses = pd.DataFrame({"theme": self.theme[at], "term": self.term[at], "word": words})
        uses = uses.groupby(list(uses), sort=False).size().reset_index(name="count")
        uses["all"] = uses.groupby(["theme", "term"])["count"].transform("sum")
        uses = uses[uses["all"] >= uses["theme"].map(self.sizes) / 3].sort_values(["all", "count"], ascending=False)
        return uses.groupby("theme")["word"].first()

    def candidates(self, meanings: Meanings) -> tuple[Ints, Ints]:
        """The first token and the size of each run that reads as a whole, and is an opinion even by itself."""
        edges, felt, noun, negation = self.tokens.document_tokens, self.felt, self.noun, self.negation
        first, more = np.divmod(np.arange(len(felt) * LONGEST), LONGEST)
        first, size = (column[first + more < edges[self.clause[first] + 1]] for column in (first, more + 1))
        opens, closes = (np.isin(np.arange(len(felt)) + step, edges) for step in (0, 1))
        helper, too, dash = map(self.listed, (_HELPERS, _TOO, _DASH))
        # Not "not work", "food was absolutely" or "poor gas".
        begins = self.telling | (felt & self.content) | negation | too | (helper & np.roll(negation, -1))
        begins &= opens | ~np.roll(helper | too | negation | (noun & np.roll(noun, -1)), 1)
        ends = (self.telling & (felt | ~self.matching("^(RB|MD|CD)$"))) | self.matching("^RP$")
        ends |= self.matching("^VB$") & self.content & np.roll(self.listed(word_set("to not")), 1)  # "hard to use"
        ends &= closes | ~np.roll(noun | dash | (self.matching("^JJ") & felt), -1)
        judges = (meanings.judges[self.term] & self.content & (self.term >= 0)) | (felt & (negation | too))
        whole = begins[first] & ends[first + size - 1] & (_count(~self.is_word & ~dash, first, size) == 0)
        whole &= (_count(felt & self.content, first, size) > 0) & (_count(judges, first, size) > 0)
        whole &= _count(negation, first, size) >= np.bincount(self.clause, negation & felt)[self.clause[first]]
        return first[whole], size[whole]

    def rated(self, runs: tuple[Ints, Ints], centres: Floats, meanings: Meanings) -> pd.DataFrame:
        """For each run that is near to its theme: theme, name, its ``worth``, and whether it stood ``alone``."""
        (first, size), negation = runs, self.negation
        inside, run, theme = ranges(first, size), owners(bounds(size)), self.theme[first]
        columns = {"term": self.term[inside], "noun": self.noun[inside], "felt": self.felt[inside], "rank": HEAD}
        columns |= {"pointed": False}
        words = pd.DataFrame(columns | {"negated": (_count(negation, *runs) > 0)[run]})
        counted = (self.content & (self.term >= 0))[inside]
        near = (meanings.of(run[counted], words[counted], len(first)) * centres[theme]).sum(axis=1)

        # Each of a name's words should be one that the theme often has, and likewise its "not".
        uses = pd.Series(self.theme).groupby([self.theme, np.where(negation, -2, self.term)]).transform("size")
        rarity = (1 - uses.to_numpy() / self.sizes[self.theme].to_numpy() / np.where(negation, 0.5, 0.16)).clip(min=0)
        cost = rarity * (0.25 * negation + 0.18 * (self.content & ~self.listed(_TOO))) + 0.03 * self.matching(
            "^(PRP|W|CC)"
        )
        cost += 0.25 * (self.telling & (rarity > 0.75))
        cost += 0.015 * (~self.telling & ~negation & ~self.listed(_TOO)) + 0.2 * self.matching("^(JJ|RB)[RS]$")
        cost += 0.2 * (self.listed(VERDICTS, "lemma") & (centres[self.theme, -1] <= 0.3))
        cost += 0.1 * self.listed(_DASH) + 0.1 * (self.noun & (np.roll(negation, 1) | np.roll(negation, 2)))
        repeats = words.assign(run=run).duplicated(["run", "term"]).to_numpy() & counted  # "Noise was street noise"
        needed = self.telling | negation
        found = {
            "theme": theme,
            "name": self.tokens.join("word", first, size).to_pandas(),
            "worth": near
            - (0.35 + 0.15 * self.noun[first]) * (size == 1)
            - np.bincount(run, cost[inside] + 0.3 * repeats, len(first)),
            "alone": _count(needed, *runs) == np.bincount(self.clause, needed)[self.clause[first]],
        }
        return pd.DataFrame(found)[near > 0.6]


def _count(flags: Flags, first: Ints, size: Ints) -> Ints:
    before = bounds(flags)
    return before[first + size] - before[first]
