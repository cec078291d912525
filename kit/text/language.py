"""Which documents are not in English. Each word casts a vote, and a text in doubt counts as English."""

from functools import cache
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kit.arrays import Flags, Floats, Ints, bounds, ranges, to_numpy
from kit.resources import DATA
from kit.text.tokens import Tokens
from kit.text.words import among, word_set

# "Is", "was", "in" and "to" are missing because they are just as common in Dutch, German or Polish.
SURELY_ENGLISH = word_set(
    """the and this that with it not but you they she his have has were been would from very what which who there
    their your just than too when about really"""
)
_PLAINLY_ENGLISH = 0.1  # With this share of such words among its tokens, a text needs no closer look.
_LEAD = 2  # The votes that make a text foreign: one word that English never uses, or two that it seldom does.
_LONGEST_VOTE = 6  # Chinese has no spaces, so one token may be a whole clause, or only a title.
_MANY_STRANGE, _STRANGE_SHARE, _STRAY_ENGLISH = 10, 0.65, 0.02
# Ranges, as classes such as \p{Latin} take too long to compile: Greek to Khmer, then kana, Han and Hangul.
_OTHER_SCRIPT, _SYLLABLE = "[\u0370-\u17ff\u3041-\ud7a3]", "[\u3041-\ud7a3]"


def foreign(tokens: Tokens) -> Flags:
    """True for each document that is in another language, judged by that document alone.

    >>> from kit.text.tokenise import tokenise
    >>> foreign(tokenise(["Das Essen war die Hölle", "Die Hard rules", "Great pico de gallo", ""])).tolist()
    [True, False, False, False]
    """
    edges = tokens.document_tokens
    sizes = np.diff(edges)
    sure = _sums(among(tokens.column("word"), SURELY_ENGLISH).take(tokens.types), edges)
    doubtful = sure < _PLAINLY_ENGLISH * sizes
    if not doubtful.any():
        return doubtful

    inside, sizes, sure = np.repeat(doubtful, sizes), sizes[doubtful], sure[doubtful]
    types, edges = tokens.types[inside].astype(np.intp), bounds(sizes)
    used = np.zeros(len(tokens.vocabulary), bool)
    used[types] = True
    vote, strange, named, counted = _evidence(tokens.vocabulary.filter(used))
    types = (np.cumsum(used) - 1).take(types)

    # A capital inside a sentence suggests a name or a title, which English borrows freely.
    votes = vote.take(types)
    votes[(named & (vote > 0)).take(types) & ~tokens.opens[:-1][inside]] /= 2
    found = _sums(votes, edges) >= _LEAD

    # A language with no word list shows itself by many words that are in no list at all.
    long = np.flatnonzero(~found & (sizes >= _MANY_STRANGE) & (sure <= _STRAY_ENGLISH * sizes))
    types, edges = types.take(ranges(edges[long], sizes[long])), bounds(sizes[long])
    least = np.maximum(_MANY_STRANGE, _STRANGE_SHARE * _sums(counted.take(types), edges))
    found[long] = _sums(strange.take(types), edges) >= least
    doubtful[np.flatnonzero(doubtful)] = found
    return doubtful


def _evidence(vocabulary: pa.Table) -> tuple[Floats, Flags, Flags, Flags]:
    """For each type: its vote, and whether it is an unknown word, is capitalised, and is a word in lower case."""
    words, texts = vocabulary["word"], vocabulary["text"]
    # A dict, because Arrow would hash the whole list again on every call.
    vote = np.fromiter(map(_weights().get, words.to_pylist(), repeat(np.nan)), float, len(words))
    counted = to_numpy(pc.utf8_is_alpha(texts)) & to_numpy(pc.utf8_is_lower(texts))
    unknown = np.isnan(vote)
    vote[unknown] = 0
    accented = unknown & ~to_numpy(pc.string_is_ascii(words))
    vote[accented & counted] = 1
    if accented.any():
        # Each letter of another script votes. Those of alphabets get half, as their words are longer.
        odd = words.filter(accented)
        letters = to_numpy(pc.count_substring_regex(odd, _OTHER_SCRIPT))
        if letters.any():
            letters = letters + to_numpy(pc.count_substring_regex(odd, _SYLLABLE))
            vote[accented] = np.where(letters, np.minimum(letters / 2, _LONGEST_VOTE), vote[accented])
    return vote, unknown & counted, to_numpy(pc.utf8_is_title(texts)), counted


def _sums(values: Flags | Floats, edges: Ints) -> Floats:
    """The sum of each run of values; zero for an empty run."""
    sums, filled = np.zeros(len(edges) - 1), edges[:-1] < edges[1:]
    sums[filled] = np.add.reduceat(values, edges[:-1][filled], dtype=np.int32 if values.dtype == bool else float)
    return sums


@cache
def _weights() -> dict[str, int]:
    """The vote of each known word, from ``build_language.py``: above zero for another language."""
    with pq.ParquetFile(DATA / "language.parquet") as file:
        table = file.read(use_threads=False)
    return dict(zip(table["word"].to_pylist(), to_numpy(table["weight"]).tolist(), strict=True))
