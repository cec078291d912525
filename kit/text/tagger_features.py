"""What the fast tagger knows about a word, and the row of weights that each fact selects.

A word type has a few attributes (its suffix, its shape, ...), each hashed to a 31-bit key. A feature is one or two
attributes at given distances from the token being tagged. Features are hashed straight to rows of the weight table, so
there is no dictionary to build. Training and prediction share this module: after any change here, train again with
data/scripts/train_tagger.py.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

ROW_BITS = 19
KEY_MASK = 2**31 - 1
EXACT = 1  # Flipped in the key of a form with its case kept, so that one lexicon holds both forms and words.
REACH = 2  # A feature looks at most this many tokens to either side.

_SLICES = {f"suffix{n}": (-n, None) for n in (1, 2, 3, 4, 5)} | {f"prefix{n}": (0, n) for n in (1, 2, 3, 4)}
# "seen" is the set of tags that the word had in the treebank, and "usual" the commonest of them.
# "listed" and "likely" are the same two facts according to WordNet. "none" is the same for every word.
# "exact" is like "seen" for the form with its capitals, where "word" is in lower case.
ATTRIBUTES = ["none", "shape", "seen", "usual", "exact", "listed", "likely", "word", *_SLICES, "form"]
WORD = ATTRIBUTES.index("word")

# Features of one word, by its distance from the token. Their sum is worked out once for each type.
_NEAR = ["word", "shape", "seen", "usual", "listed", "likely", "suffix2", "suffix3"]
_FAR = ["word", "shape", "usual", "likely"]
_SINGLES = {-2: _FAR, -1: _NEAR, 0: ATTRIBUTES, 1: _NEAR, 2: [*_FAR, "seen"]}

# Features that join two attributes and a context. These are looked up for each token, so they are few.
# Pairs of words are left out: they add no accuracy, and their rows are seldom in the CPU's cache.
# CASING says whether the sentence has small letters, capitals or both; LAST_VERB is the latest verb, modal or "to".
NOTHING, LAST_TAG, LAST_TWO_TAGS, CASING, LAST_VERB = range(5)
_PAIRS = [
    (0, "none", 0, "none", LAST_TWO_TAGS),
    (0, "word", 0, "none", LAST_TAG),
    (0, "seen", 0, "none", LAST_TAG),
    (0, "likely", 0, "shape", LAST_TAG),
    (1, "usual", 0, "none", LAST_TAG),
    (0, "shape", 0, "usual", CASING),
    (0, "shape", 0, "listed", CASING),
    (0, "shape", 1, "shape", CASING),
    (0, "word", 1, "usual", NOTHING),
    (1, "usual", 2, "usual", NOTHING),
    (0, "usual", 0, "none", LAST_VERB),
]


def _scramble(numbers: np.ndarray) -> np.ndarray:
    """Random-looking 31-bit keys that are the same everywhere (the last step of SplitMix64)."""
    bits = numbers.astype(np.uint64)
    bits = (bits ^ bits >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> 27) * np.uint64(0x94D049BB133111EB)
    return (bits >> 33).astype(np.int64)


# Each feature has its own odd multiplier, so that one key selects a different row for each feature.
_SALTS = _scramble(np.arange(1, 257)) | 1
_PLACE_VALUES = _scramble(np.arange(257, 513)) | 1

# Columns: distance, attribute, salt.
_FLAT = [(distance, ATTRIBUTES.index(name)) for distance, names in _SINGLES.items() for name in names]
SINGLES = np.array([(*single, salt) for single, salt in zip(_FLAT, _SALTS, strict=False)], dtype=np.int64)
# Columns: distance, attribute, second distance, second attribute, context, salt.
PAIRS = np.array(
    [
        (here, ATTRIBUTES.index(first), there, ATTRIBUTES.index(second), context, salt)
        for (here, first, there, second, context), salt in zip(_PAIRS, _SALTS[len(_FLAT) :], strict=False)
    ],
    dtype=np.int64,
)

# What a byte becomes in a word's shape. Bytes beyond ASCII count as small letters.
_SHAPES = np.arange(256, dtype=np.uint8)
_SHAPES[ord("A") : ord("Z") + 1] = ord("X")
_SHAPES[ord("a") : ord("z") + 1] = _SHAPES[128:] = ord("x")
_SHAPES[ord("0") : ord("9") + 1] = ord("d")

# The treebank is nearly all ASCII, so other marks borrow the spelling of one that it has.
_RESPELLINGS = [
    ("[‘’‚‛ʼ´′＇]", "'"),
    ("[“”„‟«»″＂]", '"'),
    ("[‐‑–−]", "-"),
    ("[‒—―]", "--"),
    ("…", "..."),
    (r"\p{Sc}", "$"),
    (r"^[\p{So}\x{1F000}-\x{1FAFF}].*|.*[\x{FE0F}\x{20E3}].*", ":)"),
    (r"^[^\pL\pN -~]+$", "*"),
]

# Bits that say what a form is made of.
SMALL, CAPITAL, DIGIT, SMILEY, NOUN_SIGN = 1, 2, 4, 8, 16
_CONTENTS = np.zeros(256, dtype=np.uint8)
_CONTENTS[list(b"xXd")] = SMALL, CAPITAL, DIGIT


class Lexicon(NamedTuple):
    """Two facts about each known word."""

    words: np.ndarray  # The sorted keys of the lower-cased words.
    facts: np.ndarray  # Two keys for each word.

    def look_up(self, words: np.ndarray) -> np.ndarray:
        """The facts about each word, or zeros for an unknown one."""
        places = np.searchsorted(self.words, words).clip(max=len(self.words) - 1)
        return self.facts[places] * (self.words[places] == words)[:, None]


def respell(forms: pa.Array) -> pa.Array:
    """The forms as the treebank would spell them.

    >>> respell(pa.array(["n’t", "“", "👍", "café"])).to_pylist()
    ["n't", '"', ':)', 'café']
    """
    forms = forms.cast(pa.string())
    unusual = pc.invert(pc.string_is_ascii(forms))
    spellings = forms.filter(unusual)
    if len(spellings) == 0:
        return forms
    for pattern, replacement in _RESPELLINGS:
        spellings = pc.replace_substring_regex(spellings, pattern, replacement)
    return pc.replace_with_mask(forms, unusual, spellings)


def _bytes(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The UTF-8 bytes of the strings end to end, and the bounds of each string."""
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, dtype=np.int32)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(data, dtype=np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def _totals(values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The sum of the values between each two bounds; unlike `np.add.reduceat`, right for an empty span."""
    running = np.zeros(len(values) + 1, dtype=np.int64)
    np.cumsum(values, out=running[1:])
    return np.diff(running[bounds])


def _hash(data: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    places = np.arange(len(data), dtype=np.int32) - np.repeat(bounds[:-1], np.diff(bounds))
    return _scramble(_totals(data * _PLACE_VALUES.take(places & 255), bounds)).astype(np.int32)


def hash_strings(strings: pa.Array) -> np.ndarray:
    """A 31-bit key for each string."""
    return _hash(*_bytes(strings))


def describe(forms: pa.Array, treebank: Lexicon, wordnet: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """For each form, a row of keys in the order of `ATTRIBUTES`, and the bits for what it is made of.

    Both have one more row at the end, which stands for the space beyond the edge of a sentence.
    """
    forms = respell(pa.concat_arrays([forms.cast(pa.string()), pa.array([""])]))
    words = pc.utf8_lower(forms)
    data, bounds = _bytes(forms)

    # A shape keeps the first of each run, so "iPhone12" is "xXxd".
    shapes = np.append(_SHAPES.take(data), np.uint8(0))
    first = shapes != np.roll(shapes, 1)
    first[bounds] = True
    shapes, shape_bounds = shapes[first], np.cumsum(first, dtype=np.int32)[bounds] - 1

    keys = {"word": hash_strings(words), "form": _hash(data, bounds), "shape": _hash(shapes[:-1], shape_bounds)}
    keys["none"] = np.zeros(len(forms), dtype=np.int32)
    keys["seen"], keys["usual"] = treebank.look_up(keys["word"]).T
    keys["exact"] = treebank.look_up(keys["form"] ^ EXACT)[:, 0]
    keys["listed"], keys["likely"] = wordnet.look_up(keys["word"]).T
    for name, (start, stop) in _SLICES.items():
        keys[name] = hash_strings(pc.utf8_slice_codeunits(words, start, stop))

    contents = np.bitwise_or.reduceat(_CONTENTS.take(shapes), shape_bounds[:-1]) * (np.diff(bounds) > 0)
    for form, bit in _SIGNS:
        contents[keys["form"] == form] |= bit
    return np.stack([keys[name] for name in ATTRIBUTES], axis=1), contents


# The treebank tags % and # as nouns ("percent", "number").
_SIGNS = list(zip(hash_strings(pa.array([":)", "%", "#"])), [SMILEY, NOUN_SIGN, NOUN_SIGN], strict=True))
