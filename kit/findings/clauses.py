"""Cutting sentences into clauses, each with its share of the score and its content words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, Ints, bounds, owner_of, owners, places, ranges, run_starts, to_numpy, union
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches
from kit.scoring.kept import Contributions, token_bounds
from kit.scoring.model import Model
from kit.scoring.scores import Scores
from kit.text.tokens import Tokens
from kit.text.words import NEGATIONS, STOP_WORDS, among, word_set
from kit.work import each

OPINION, LEANING = 0.4, 0.15
"""A clause holds an opinion if its phrases add up to the first share of a clear one. The second is enough if its
sentence's come to the first on the same side, since a sentence of several clauses spreads its amounts over them."""
PRAISE = 0.3
"""The least ``sentiment``, when it is read alone, of praise in a sentence that also has a complaint."""
HEAD, MODIFIER, ASIDE = 0, 1, 2
"""A noun's rank: "the hotel *staff*", "the *hotel* staff" or "taste of the *food*", "soup at this *place*"."""
_BREAKS = word_set("but although though because however yet except whereas unfortunately sadly ; ... .. --")
_JOINS = word_set(", and so while plus : ( ) - &")
_PREPOSITIONS = word_set("at in on from for with near by to during after before than like inside around behind into")
_EMPTY = STOP_WORDS | NEGATIONS | _BREAKS | _JOINS


@dataclass(frozen=True)
class Clauses:
    """``rows`` has a row for each clause, and ``words`` for each content word, whose lemma is among the ``terms``.

    - ``rows``: document, sentence, start, end, contribution, ``lean`` (its sum in the sentence alone), ``side`` (1, -1,
      or 0 for no opinion), and its strongest ``phrase``, with ``phrase_start`` and ``phrase_end``.
    - ``words``: clause, term, noun, rank, and whether it is ``felt`` (in a phrase), ``negated``, ``pointed`` at
      by "this", or written with a ``capital`` inside its clause (1), without one (-1) or at its start (0).
    """

    kept: Contributions
    rows: pd.DataFrame
    words: pd.DataFrame
    terms: pd.Index

    def only(self, documents: Flags) -> "Clauses":
        """Those of some documents."""
        if documents.all():
            return self
        wanted = documents[self.rows["document"]]
        words = self.words[wanted[self.words["clause"]]]
        words = words.assign(clause=bounds(wanted)[words["clause"]]).reset_index(drop=True)
        return Clauses(self.kept, self.rows[wanted].reset_index(drop=True), words, self.terms)

    @cached_property
    def opinion_words(self) -> pd.DataFrame:
        """The ``words`` of the clauses that hold an opinion, with their ``document``."""
        words = self.words[self.rows["side"].to_numpy()[self.words["clause"]] != 0]
        return words.assign(document=self.rows["document"].to_numpy()[words["clause"]])

    def quoted(self, clauses: Ints) -> pd.DataFrame:
        """The id and text of each of these clauses, by its number."""
        rows = self.rows.loc[clauses, ["document", "start", "end"]]
        number = owner_of(self.kept.edges, rows["document"].to_numpy())
        parts = []
        for batch in np.unique(number) if len(rows) else [0]:
            some = rows[number == batch]
            needed, place = np.unique(some["document"] - self.kept.edges[batch], return_inverse=True)
            documents = self.kept.batches[batch].documents(["id", "text"]).take(needed)
            texts, cuts = documents["text"].to_pylist(), zip(place, some["start"], some["end"], strict=True)
            text = pd.Series([texts[at][start:end] for at, start, end in cuts], dtype=str).array
            parts.append(pd.DataFrame({"id": documents["id"].take(place).to_pandas().array, "text": text}, some.index))
        found = pd.concat(parts)
        return found[~found.index.duplicated()].loc[clauses]


def clauses_of(kept: Contributions, model: Model) -> Clauses:
    """The clauses of every document, from the contributions that this model gave."""
    clear = model.clear

    def of_batch(number: int) -> tuple[pd.DataFrame, pd.DataFrame, pa.Array]:
        return _of_batch(kept.batches[number].held(), kept.of(number), clear)

    parts = list(each(of_batch, range(len(kept.batches)), label="Finding clauses"))
    terms, clause, sentence = union(lemmas for *_, lemmas in parts).sort(), 0, 0
    for (rows, words, lemmas), first in zip(parts, kept.edges, strict=False):
        words["clause"] += clause
        words["term"] = places(lemmas, terms)[words["term"]]
        rows["document"] += first
        rows["sentence"] += sentence
        clause, sentence = clause + len(rows), rows["sentence"].to_numpy().max(initial=sentence) + 1
    rows, words = (pd.concat([part[at] for part in parts], ignore_index=True) for at in (0, 1))
    side = np.sign(rows["lean"])
    together = np.bincount(rows["sentence"], rows["lean"])[rows["sentence"]] * side
    rows["side"] = (
        side * (rows["lean"].abs() >= np.where(together >= OPINION * clear, LEANING, OPINION) * clear)
    ).astype(np.int8)
    clauses = Clauses(kept, rows, words, pd.Index(terms.to_pandas()))
    rows.loc[_false_praise(clauses, model), "side"] = 0
    return clauses


def _false_praise(clauses: Clauses, model: Model) -> Ints:
    """The clauses that are praise only beside a complaint, as in "I ordered the steak, but it was awful".

    A model is trained on whole sentences, and learns that what stands against a complaint is mostly praise.
    """
    side, sentence = clauses.rows["side"].to_numpy(), clauses.rows["sentence"].to_numpy()
    doubtful = np.flatnonzero((side > 0) & np.isin(sentence, sentence[side < 0]))
    return doubtful[sentiment_alone(clauses.quoted(doubtful)["text"], model) < PRAISE]


def sentiment_alone(texts: pd.Series, model: Model) -> Floats:
    """The sentiment of each clause, when it is read without the rest of its sentence."""
    batches = as_batches(texts.reset_index(drop=True))
    return Scores(batches, model.ready_for(batches)).documents["sentiment"].to_numpy(float)


def _of_batch(batch: Batch, table: pa.Table, clear: float) -> tuple[pd.DataFrame, pd.DataFrame, pa.Array]:
    tokens = batch.tokens(batch.tagger or "fast")
    word, size = tokens.column("word"), len(tokens.types)

    def of(types: Flags) -> Flags:
        return types.take(tokens.types)

    def tagged(*prefixes: str) -> Flags:
        return among(pc.utf8_slice_codeunits(tokens.column("tag"), 0, 2), frozenset(prefixes))

    first, last = token_bounds(tokens, table)
    contribution = to_numpy(table["contribution"])
    alone = contribution / to_numpy(table["share"])
    heard = to_numpy(table["strength"]) != 0  # A learned phrase only tips the balance.
    felt, inside, strong = np.zeros((3, size), bool)
    strong[first[np.abs(alone) >= 0.75 * clear]] = True
    felt[ranges(first[heard], (last - first + 1)[heard])] = True
    inside[ranges(first[heard] + 1, (last - first)[heard])] = True
    is_content = to_numpy(pc.match_substring_regex(word, r"^\pL[\pL-]+$")) & ~among(word, _EMPTY)
    noun = of(tagged("NN") & is_content)
    edges = _edges(tokens, noun, (felt & ~noun) | strong | of(tagged("VB", "MD")), inside)
    clause, count = owners(edges), len(edges) - 1

    owner = clause[first]
    lean = np.bincount(owner, alone, count)
    best = np.flatnonzero(heard)
    best = best[np.lexsort((-(alone * np.sign(lean[owner]))[best], owner[best]))]
    best = best[run_starts(owner[best])]
    strongest = np.full(count, -1)
    strongest[owner[best]] = best
    begins, ends = _trimmed(edges, of(~to_numpy(tokens.column("is_word")) | among(word, _BREAKS | _JOINS)) & ~felt)
    rows = pd.DataFrame(
        {
            "document": owner_of(tokens.document_tokens, edges[:-1]),
            "sentence": owner_of(tokens.sentences, edges[:-1]),
            "start": tokens.starts[begins],
            "end": tokens.ends(ends),
            "contribution": np.bincount(owner, contribution, count),
            "lean": lean,
            "phrase": table["phrase"].take(pa.array(strongest, mask=strongest < 0)).to_pandas(),
            **{f"phrase_{edge}": np.append(to_numpy(table[edge]), 0)[strongest] for edge in ("start", "end")},
        }
    )

    at = np.flatnonzero(of(is_content))

    def latest(flags: Flags) -> Ints:
        """For each content word, the last such token before it in its clause, or -1."""
        found = np.append(-1, np.flatnonzero(flags))
        found = found[bounds(flags)[at]]
        return np.where(found >= edges[clause[at]], found, -1)

    opener = latest(of(tagged("VB", "IN", "TO", "CC")))
    governor = np.where(opener >= 0, tokens.types[opener], len(word))
    is_aside, is_of = (np.append(among(word, words), False)[governor] for words in (_PREPOSITIONS, word_set("of")))
    modifies = np.append(noun[1:] & ~tokens.opens[1:-1], False)[at]
    negation, pointer = latest(of(among(word, NEGATIONS))), latest(of(among(word, word_set("this these"))))
    wish = latest(of(among(tokens.column("lemma"), word_set("wish could would should need hope expect prefer"))))
    capital = of(to_numpy(pc.utf8_is_title(tokens.column("text"))))[at]
    # "Hard to find" and "a hard bed" are not the same complaint.
    difficult = of(among(word, word_set("hard")))[at] & np.roll(of(among(word, word_set("to"))), -1)[at]
    words = pd.DataFrame(
        {
            "clause": clause[at],
            "term": np.where(difficult, len(word), tokens.types[at]),
            "noun": noun[at],
            "rank": (noun[at] * np.where(is_aside, ASIDE, (modifies | is_of) * MODIFIER)).astype(np.int8),
            "felt": felt[at],
            "negated": ((negation >= 0) & (at - negation <= 3))
            | ((wish >= 0) & of(among(tokens.column("tag"), word_set("JJR RBR")))[at]),
            "pointed": (pointer >= 0) & (at - pointer == 1),
            "capital": ((2 * capital - 1) * (at != begins[clause[at]])).astype(np.int8),
        }
    )
    return rows, words, pa.concat_arrays([tokens.column("lemma"), pa.array(["difficult"])])


def _edges(tokens: Tokens, noun: Flags, says: Flags, inside: Flags) -> Ints:
    """Where each clause begins. A sentence breaks at "but"; at "and" or a comma, only if both parts can stand alone."""
    word = tokens.column("word")
    hard = tokens.opens[:-1] | (among(word, _BREAKS).take(tokens.types) & ~inside)
    soft = among(word, _JOINS).take(tokens.types) & ~inside
    dashes = np.flatnonzero(among(word, word_set("- so")).take(tokens.types)[:-1] & soft[:-1])
    # Neither "well-made" nor "so good" is two clauses.
    soft[dashes] = (tokens.ends(dashes) < tokens.starts[dashes + 1]) & ~says[dashes + 1]
    pieces = np.flatnonzero(hard | soft)
    edges = np.append(pieces, len(noun))
    names, tells = (np.diff(bounds(flags)[edges]) > 0 for flags in (noun, says))
    # "and dirty" goes with what came before. So does "and service" after "great food", but not before "were good".
    follows = ~hard[pieces] & (~names | (~tells & np.roll(tells, 1) & noun[pieces - 1]))
    waits = np.roll(~tells & ~follows, 1) & ~hard[pieces]
    return np.append(pieces[~follows & ~waits], len(noun))


def _trimmed(edges: Ints, spare: Flags) -> tuple[Ints, Ints]:
    """Each clause's first and last token, less any "but" or comma at its ends."""
    needed = np.append(np.flatnonzero(~spare), len(spare))
    before = bounds(~spare)[edges]
    has_any = np.diff(before) > 0
    return np.where(has_any, needed[before[:-1]], edges[:-1]), np.where(has_any, needed[before[1:] - 1], edges[1:] - 1)
