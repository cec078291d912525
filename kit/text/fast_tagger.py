"""The bundled part-of-speech tagger: a linear model that tags each sentence from left to right.

A tag's score is the sum of a few rows of integer weights, so the result is the same on every CPU. The features are in
`tagger_features`, and data/scripts/train_tagger.py learns the weights.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kit.compiled import kernel
from kit.resources import DATA
from kit.text.tagger_features import (
    CAPITAL,
    CASING,
    KEY_MASK,
    LAST_TAG,
    LAST_TWO_TAGS,
    LAST_VERB,
    NOUN_SIGN,
    PAIRS,
    REACH,
    ROW_BITS,
    SINGLES,
    SMALL,
    SMILEY,
    WORD,
    Lexicon,
    describe,
)

WIDTH = 64  # Rows are padded to a width that the CPU adds in a few vector instructions.
NO_TAG = WIDTH - 1  # What comes before the first tag of a sentence.
# Weights are 8-bit and a token has fewer than 100 features, so this outweighs them all and still fits in 16 bits.
BARRED = -20_000


class Model(NamedTuple):
    """Everything that training learns."""

    tags: pa.Array
    verbs: np.ndarray  # Whether each tag counts for the context LAST_VERB.
    weights: np.ndarray  # A row for each hashed feature and a column for each tag.
    bars: np.ndarray  # For each value of a form's content bits, BARRED under the tags that it cannot have.
    treebank: Lexicon
    wordnet: Lexicon


def _aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a 64-byte cache line. Tagging mostly waits for memory, and a split row is two fetches."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, dtype=np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)


def verb_tags(tags: list[str]) -> np.ndarray:
    """Which tags belong to words that govern the form of a later verb: "has ... gone", "will ... go"."""
    return np.array([tag.startswith(("VB", "MD", "TO")) for tag in tags])


def unpack(stored: dict[str, np.ndarray]) -> Model:
    """The model held in the arrays of tagger.npz, which lists only the weights that are not zero."""
    weights = _aligned_zeros((2**ROW_BITS, WIDTH), np.int8)
    weights.ravel()[np.cumsum(stored["gaps"])] = stored["weights"]
    tags = stored["tags"].tolist()
    bars = np.zeros((2 * NOUN_SIGN, WIDTH), dtype=np.int16)
    bars[:, len(tags) :] = BARRED
    # The treebank has too few odd marks to teach that they are never content words.
    bars[0, : len(tags)] = [BARRED * tag.startswith(("NN", "JJ", "VB", "RB")) for tag in tags]
    bars[SMILEY, : len(tags)] = [BARRED * (tag not in ("NFP", "SYM")) for tag in tags]
    treebank = Lexicon(stored["treebank_words"], stored["treebank_facts"])
    wordnet = Lexicon(stored["wordnet_words"], stored["wordnet_facts"])
    return Model(pa.array(tags), verb_tags(tags), weights, bars, treebank, wordnet)


@cache
def load() -> Model:
    """The bundled model, read on first use."""
    with np.load(DATA / "tagger.npz", allow_pickle=False) as stored:
        return unpack(dict(stored))


@kernel
def feature_row(first: int, second: int, context: int, salt: int) -> int:
    """The row of weights for two keys and a context. No step overflows 64 bits."""
    key = (first * 1_000_003 + second * 8191 + context) & KEY_MASK
    return (key * salt & KEY_MASK) >> (31 - ROW_BITS)


@kernel
def _sum_singles(keys: np.ndarray, singles: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
    """Add to sums[type, REACH + d] the scores that a type gives a token when it stands at distance d."""
    width = weights.shape[1]
    for word in range(len(keys)):
        for f in range(len(singles)):
            row = feature_row(keys[word, singles[f, 1]], 0, 0, singles[f, 2])
            place = REACH + singles[f, 0]
            for tag in range(width):
                sums[word, place, tag] += weights[row, tag]


@kernel
def _tag(
    types: np.ndarray,
    sentences: np.ndarray,
    keys: np.ndarray,
    contents: np.ndarray,
    sums: np.ndarray,
    pairs: np.ndarray,
    verbs: np.ndarray,
    weights: np.ndarray,
    tags: np.ndarray,
) -> None:
    """Fill in the best tag of each token, the first on a tie. Nothing is read across the bounds of a sentence."""
    edge, width = len(keys) - 1, weights.shape[1]
    rows = np.empty(len(pairs), dtype=np.int64)
    window = np.empty(2 * REACH + 1, dtype=np.int64)
    contexts = np.zeros(5, dtype=np.int64)
    scores = np.empty(WIDTH, dtype=np.int16)
    for sentence in range(len(sentences) - 1):
        start, stop = sentences[sentence], sentences[sentence + 1]
        casing = 0
        for i in range(start, stop):
            casing |= contents[types[i]] & (SMALL | CAPITAL)
        last = before = NO_TAG
        contexts[CASING], contexts[LAST_VERB] = casing, 0
        for i in range(start, stop):
            contexts[LAST_TAG], contexts[LAST_TWO_TAGS] = last, before * WIDTH + last
            for tag in range(width):
                scores[tag] = 0
            for place in range(2 * REACH + 1):
                j = i + place - REACH
                word = window[place] = types[j] if start <= j < stop else edge
                for tag in range(width):
                    scores[tag] += sums[word, place, tag]
            for f in range(len(pairs)):
                first = keys[window[REACH + pairs[f, 0]], pairs[f, 1]]
                second = keys[window[REACH + pairs[f, 2]], pairs[f, 3]]
                rows[f] = feature_row(first, second, contexts[pairs[f, 4]], pairs[f, 5])
            # All the rows are found before any is read, so that the CPU can fetch them at once.
            for row in rows:
                for tag in range(width):
                    scores[tag] += weights[row, tag]
            # With the tag packed under its score, a plain maximum finds it, and that needs no branches.
            best = np.int32(-(2**31))
            for tag in range(width):
                best = max(best, np.int32(scores[tag] * WIDTH + NO_TAG - tag))
            before, last = last, NO_TAG - int(best & NO_TAG)
            tags[i] = last
            if verbs[last]:
                contexts[LAST_VERB] = keys[types[i], WORD]


def predict_with(model: Model, forms: pa.Array, types: np.ndarray, sentences: np.ndarray) -> pa.DictionaryArray:
    """Like `predict`, for any model."""
    # The kernels do not check their indices.
    if len(types) and not 0 <= types.min() <= types.max() < len(forms):
        raise ValueError(f"types must be indices into the {len(forms)} forms")
    # Copies of one dtype and layout, so that Numba compiles a single version.
    types, sentences = np.array(types, dtype=np.int32), np.array(sentences, dtype=np.int64)
    if len(sentences) == 0 or sentences[0] != 0 or sentences[-1] != len(types) or (np.diff(sentences) < 0).any():
        raise ValueError(f"sentences must be bounds that rise from 0 to {len(types)}, the number of tokens")
    keys, contents = describe(forms, model.treebank, model.wordnet)
    sums = _aligned_zeros((len(keys), 2 * REACH + 1, WIDTH), np.int16)
    sums[:, REACH] = model.bars[contents]
    _sum_singles(keys, SINGLES, model.weights, sums)
    tags = np.empty(len(types), dtype=np.int8)
    _tag(types, sentences, keys, contents, sums, PAIRS, model.verbs, model.weights, tags)
    return pa.DictionaryArray.from_arrays(tags, model.tags)


def predict(forms: pa.Array, types: np.ndarray, sentences: np.ndarray) -> pa.DictionaryArray:
    """The Penn tag of each token.

    Token i is spelled `forms[types[i]]`, and sentence s runs from token `sentences[s]` up to `sentences[s + 1]`.

    >>> forms = pa.array(["very", "a", "lens", "sharp"])
    >>> predict(forms, np.array([1, 0, 3, 2]), np.array([0, 4])).to_pylist()
    ['DT', 'RB', 'JJ', 'NN']
    """
    return predict_with(load(), forms, types, sentences)
