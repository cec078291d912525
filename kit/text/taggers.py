"""Taggers, chosen by name, and the step that adds stems, tags and lemmas to tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import bounds, distinct
from kit.checks import choose
from kit.text.lemmas import lemmas
from kit.text.tokens import Tokens
from kit.text.words import describe, plain_forms, stems


class Tagger(Protocol):
    """Adds Penn tags and lemmas to the kit's own tokens and sentences, so that offsets always hold."""

    def __call__(self, tokens: Tokens) -> Tokens:
        """The same tokens, over a vocabulary with ``tag`` and ``lemma`` columns (see ``with_column``)."""


def with_column(tokens: Tokens, name: str, values: pa.DictionaryArray) -> Tokens:
    """The tokens with a value for each, kept in the vocabulary: a type splits in two where its values differ."""
    size = max(len(values.dictionary), 1)
    pairs, types = distinct(tokens.types.astype(np.int64) * size + values.indices.to_numpy())
    vocabulary = tokens.vocabulary.take(pairs // size).append_column(name, values.dictionary.take(pairs % size))
    return replace(tokens, vocabulary=vocabulary, types=types)


def _fast(tokens: Tokens) -> Tokens:
    from kit.text.fast_tagger import predict  # Imports Numba, which is slow to load.

    tokens = with_column(tokens, "tag", predict(plain_forms(tokens.column("text")), tokens.types, tokens.sentences))
    lemma = lemmas(tokens.column("word"), tokens.column("tag"))
    return replace(tokens, vocabulary=tokens.vocabulary.append_column("lemma", lemma))


TAGGERS: dict[str, Tagger] = {"fast": _fast}


def annotate(tokens: Tokens, tagger: str | None) -> Tokens:
    """The tokens with stems, and with tags and lemmas from the named tagger (missing values for None)."""
    vocabulary = tokens.vocabulary.select(["text", "word", "is_word"])
    vocabulary = vocabulary.append_column("stem", stems(tokens.column("word")))
    if tagger is not None:
        return TAGGERS[tagger](replace(tokens, vocabulary=vocabulary))
    missing = pa.nulls(len(vocabulary), pa.string())
    return replace(tokens, vocabulary=vocabulary.append_column("tag", missing).append_column("lemma", missing))


def tag(sentences: Sequence[Sequence[str]], *, tagger: str = "fast") -> list[list[str]]:
    """The Penn tag of each token of each sentence.

    >>> tag([["A", "fine", "film"]])
    [['DT', 'JJ', 'NN']]
    """
    choose("tagger", tagger, TAGGERS)
    if isinstance(sentences, str) or any(isinstance(sentence, str) for sentence in sentences):
        raise TypeError("tag takes lists of tokens, such as [['A', 'fine', 'film']]; for raw text use kit.read(text)")
    forms = pc.dictionary_encode(pa.array([token for sentence in sentences for token in sentence], pa.string()))
    edges = bounds(np.array([len(sentence) for sentence in sentences], np.int64))
    starts = np.zeros(len(forms), np.int32)
    tokens = Tokens(describe(forms.dictionary), forms.indices.to_numpy(), starts, edges, np.array([0, len(sentences)]))
    tags = TAGGERS[tagger](tokens).values("tag")
    return [tags[first:stop] for first, stop in pairwise(edges)]
