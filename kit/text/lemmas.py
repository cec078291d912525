"""Lemmas by WordNet's exception lists and suffix rules."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import to_numpy
from kit.text import wordnet

_INFLECTED = {
    **dict.fromkeys(["NNS", "NNPS"], "N"),
    **dict.fromkeys(["VBD", "VBG", "VBN", "VBP", "VBZ"], "V"),
    **dict.fromkeys(["JJR", "JJS"], "ADJ"),
    **dict.fromkeys(["RBR", "RBS"], "ADV"),
}
_DEGREES = [("er", ""), ("er", "e"), ("est", ""), ("est", "e")]
_RULES = {
    "N": [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y")],
    "V": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "ADJ": _DEGREES,
    "ADV": _DEGREES,
}  # fmt: skip
_CLITICS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have"}


def lemmas(words: pa.Array, tags: pa.Array) -> pa.Array:
    """The lemma of each lower-case word, given its Penn tag.

    >>> lemmas(pa.array(["saw", "saw", "movies", "worse"]), pa.array(["VBD", "NN", "NNS", "JJR"])).to_pylist()
    ['see', 'saw', 'movie', 'bad']
    """
    inflected = pc.is_in(tags, pa.array(list(_INFLECTED)))
    at = np.flatnonzero(to_numpy(inflected))
    found = map(_lemma, words.take(at).to_pylist(), tags.take(at).to_pylist())
    return pc.replace_with_mask(words, inflected, pa.array(found, pa.string(), size=len(at)))


def is_english(word: str) -> bool:
    """Whether WordNet has the word, or a word that it is an inflection of."""
    forms = {"N": "NNS", "V": "VBD", "ADJ": "JJR", "ADV": "RBR"}
    return any(_lemma(word, tag) in wordnet.familiarity(word_class) for word_class, tag in forms.items())


def _lemma(word: str, tag: str) -> str:
    word_class = _INFLECTED[tag]
    senses = wordnet.familiarity(word_class)
    if tag == "VBP" and word in senses:
        return word
    if word in _exceptions(word_class):
        return _exceptions(word_class)[word]
    bases = [word[: -len(suffix)] + ending for suffix, ending in _RULES[word_class] if word.endswith(suffix)]
    # "hoping" could come from "hope" or "hop": the first rule wins, since "hop" would have doubled its "p".
    return next((base for base in bases if base in senses), word)


@cache
def _exceptions(word_class: str) -> dict[str, str]:
    rows = wordnet.table("exceptions")
    rows = rows[rows["class"] == word_class]
    return dict(zip(rows["form"].tolist(), rows["lemma"].tolist(), strict=True)) | (
        _CLITICS if word_class == "V" else {}
    )
