"""The extractor of learned and edited phrases: words and phrases as written, read in their context. No tags.

An entry such as "NOT good" is a phrase that a negation or a wish has turned round.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, owners, places, ranges, to_numpy
from kit.corpus.batches import Batch
from kit.scoring import emphasis
from kit.scoring.cues import Cues
from kit.scoring.negation import turned_by
from kit.scoring.rules import ROLES, Rules
from kit.scoring.seeds import seed_words
from kit.scoring.tables import Extractor, PhraseTable, Spans
from kit.text.spelling import unstretched
from kit.text.tokenise import tokenise
from kit.text.words import STOP_WORDS, among, word_set
from kit.work import each

NOT = "NOT"
TURNED = -0.6
"""What "NOT x" weighs, as a multiple of "x", where nothing more is known."""


@dataclass(frozen=True, repr=False)
class WordExtractor(Extractor, Rules):
    """Every entry counts wherever it occurs, except inside an entry marked ``whole``: an idiom, or a user's phrase."""

    kind = "words"

    def spans(self, batch: Batch, model: PhraseTable) -> Spans:
        from kit.scoring.kernels import repeats

        tokens = batch.tokens()
        cues, trie = Cues(tokens, self), model.trie
        turned = turned_by(cues)
        term = places(cues.words, trie.terms).take(tokens.types)
        plain, negated = np.flatnonzero((term >= 0) & (turned < 0)), np.flatnonzero((term >= 0) & (turned >= 0))
        found = [trie.walk(plain, term.take, tokens.opens), trie.walk(negated, term.take, tokens.opens, prefix=NOT)]
        row, first, last = map(np.concatenate, zip(*found, strict=True))

        # A turned phrase begins, for the reader, at the word that turned it.
        begin = np.where(turned[first] < 0, first, turned[first])
        order = np.flatnonzero(~_swallowed(first, last, to_numpy(model.table["whole"])[row], len(term)))
        order = order[np.argsort(begin[order], kind="stable")]
        row, first, last, begin = row[order], first[order], last[order], begin[order]

        sentence = owners(tokens.sentences).take(first)
        document = owners(tokens.documents).take(sentence)
        multiplier = emphasis.within_sentences(cues, turned)[first] * emphasis.of_sentences(cues)[sentence]
        multiplier /= np.sqrt(repeats(document, row, len(model.table)))  # Four repeats count as two.
        return Spans(tokens, begin, last - begin + 1, document, row, multiplier)

    def entries(self, phrase: str, weight: float) -> dict[str, dict[str, Any]]:
        words = unstretched(pa.array(tokenise([phrase]).values("word"), pa.string())).to_pylist()
        if len(words) > 1 and words[0] in ROLES["negation"] and not ROLES["affirming"].intersection(words[1:3]):
            return {" ".join([NOT, *words[1:]]): {"weight": weight, "whole": True}}
        entry = " ".join(words)
        return {entry: {"weight": weight, "whole": True}, f"{NOT} {entry}": {"weight": TURNED * weight, "whole": True}}

    def describe(self, about: dict[str, Any]) -> tuple[str, list[str]]:
        if about.get("method") != "learned":
            return "a table of phrase weights", []
        start = "a table of phrase weights, adapted to" if about["prior"] else "phrase weights learned from"
        return f"{start} {lesson(about)}", []


def no_words(extractor: WordExtractor, about: dict[str, Any]) -> PhraseTable:
    """An empty table."""
    columns = {"phrase": pa.string(), "weight": pa.float64(), "whole": pa.bool_()}
    return PhraseTable(extractor, pa.schema(columns).empty_table(), about)


def lesson(about: dict[str, Any]) -> str:
    """What a learned model learned from, in words."""
    sample = f" (sampled from {about['sampled_from']:,})" if "sampled_from" in about else ""
    copies = f", of which {about['copies']:,} were left out as copies of others" if about.get("copies") else ""
    text = f"the text of {about['documents']:,} reviews{sample}{copies}"
    if "labels" not in about:
        return f"{text}, without their labels or ratings, from {seed_words(about)}"
    labels = ", ".join(f"{count:,} {label}" for label, count in about["labels"].items())
    figures = about.get("cross_validated")
    checked = f"; balanced accuracy {figures['balanced_accuracy']:.1%} in five-fold cross-validation" if figures else ""
    return f"{text}, from {seed_words(about)}, and then from labels ({labels}{checked})"


def _swallowed(first: Ints, last: Ints, whole: Flags, size: int) -> Flags:
    """True for each span that touches a ``whole`` one, unless it is itself the longest there."""
    at = np.flatnonzero(whole)
    sizes = last[at] - first[at] + 1
    rank = np.zeros(len(first), np.int32)
    rank[at] = sizes
    longest = np.zeros(size, np.int32)
    np.maximum.at(longest, ranges(first[at], sizes), np.repeat(rank[at], sizes))
    return np.maximum(longest[first], longest[last]) > rank


def candidates(batches: Sequence[Batch], *, least: int) -> pa.Array:
    """The entries, of one word or two, that occur at least ``least`` times and could carry an opinion."""
    words = pc.unique(pa.chunked_array([unstretched(batch.tokens().column("word")) for batch in batches])).sort()
    counts = pa.concat_tables(each(partial(_count_entries, words), batches, label="Listing phrases"))
    counts = counts.group_by("values").aggregate([("counts", "sum")])
    keys = np.sort(to_numpy(counts["values"])[to_numpy(counts["counts_sum"]) >= least])
    rest, second = np.divmod(keys, len(words) + 1)
    is_turned, first = np.divmod(rest, max(len(words), 1))
    parts = [
        pc.if_else(is_turned > 0, NOT, None),
        words.take(first),
        words.take(pa.array(second - 1, mask=second == 0)),
    ]
    return pc.binary_join_element_wise(*parts, " ", null_handling="skip")


def _count_entries(words: pa.Array, batch: Batch) -> pa.Table:
    """Each entry as one number, from whether it is turned and its words, with its count."""
    tokens = batch.tokens()
    cues = Cues(tokens, Rules())
    is_word = to_numpy(tokens.column("is_word")) & ~among(cues.words, ROLES["negation"])
    telling = ((is_word & ~among(cues.words, STOP_WORDS)) | among(cues.words, word_set("? !"))).take(tokens.types)
    is_word, is_turned = is_word.take(tokens.types), turned_by(cues) >= 0
    word = places(cues.words, words).take(tokens.types).astype(np.int64)
    single = (is_turned * len(words) + word) * (len(words) + 1)
    paired = is_word[:-1] & is_word[1:] & (telling[:-1] | telling[1:]) & ~tokens.opens[1:-1]
    paired &= is_turned[:-1] == is_turned[1:]
    keys = np.concatenate([single[telling], (single[:-1] + word[1:] + 1)[paired]])
    return pa.Table.from_struct_array(pc.value_counts(keys))
