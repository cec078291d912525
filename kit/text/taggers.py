"""Taggers, chosen by name, and the step that adds stems, tags and lemmas to tokens."""

import hashlib
import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import bounds, distinct
from kit.checks import choose
from kit.text import stanza_tagger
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


def _stanza(pipeline: Any, tokens: Tokens) -> Tokens:
    tags, lemma = stanza_tagger.tags_and_lemmas(pipeline, tokens)
    return with_column(with_column(tokens, "tag", tags), "lemma", lemma)


NAMES = ("fast", "stanza", "stanza-compact")
_OWN = "stanza-pipeline-"
_PIPELINES: dict[str, Any] = {}
_LOADING = threading.Lock()


def tagger_name(tagger: Any) -> str:
    """The name that a corpus and its models record for a tagger, which is checked to be at hand.

    A ready ``stanza.Pipeline`` is named after its model files, and is known by that name until Python exits.
    """
    if hasattr(tagger, "processors") and hasattr(tagger, "process"):
        files = [stanza_tagger.checked(tagger).processors[step].config.get("model_path") for step in ("pos", "lemma")]
        digest = hashlib.sha256(b"".join(Path(file).read_bytes() for file in files if file)).hexdigest()
        _PIPELINES[name := _OWN + digest[:8]] = tagger
        return name
    if isinstance(tagger, os.PathLike):
        tagger = f"stanza:{Path(tagger).expanduser().resolve().as_posix()}"
    if not (isinstance(tagger, str) and tagger.startswith(("stanza:", _OWN))):
        choose("tagger", tagger, [*NAMES, "stanza:PACKAGE", "stanza:FOLDER"])
    _find(tagger)
    return tagger


def _find(name: str) -> Tagger:
    """The tagger of this name, or an error. No other ever stands in for it."""
    if name == "fast":
        return _fast
    if name.startswith(_OWN) and name not in _PIPELINES:
        raise ValueError(
            f"this needs the ready pipeline {name!r}; read the text with kit.read(..., tagger=that_pipeline)"
        )
    with _LOADING:
        return partial(_stanza, _PIPELINES.get(name) or stanza_tagger.load(name))


def annotate(tokens: Tokens, tagger: str | None) -> Tokens:
    """The tokens with stems, and with tags and lemmas from the named tagger (missing values for None)."""
    vocabulary = tokens.vocabulary.select(["text", "word", "is_word"])
    vocabulary = vocabulary.append_column("stem", stems(tokens.column("word")))
    if tagger is not None:
        return _find(tagger)(replace(tokens, vocabulary=vocabulary))
    missing = pa.nulls(len(vocabulary), pa.string())
    return replace(tokens, vocabulary=vocabulary.append_column("tag", missing).append_column("lemma", missing))


def tag(sentences: Sequence[Sequence[str]], *, tagger: Any = "fast") -> list[list[str]]:
    """The Penn tag of each token of each sentence.

    >>> tag([["A", "fine", "film"]])
    [['DT', 'JJ', 'NN']]
    """
    tagger = tagger_name(tagger)
    if isinstance(sentences, str) or any(isinstance(sentence, str) for sentence in sentences):
        raise TypeError("tag takes lists of tokens, such as [['A', 'fine', 'film']]; for raw text use kit.read(text)")
    forms = pc.dictionary_encode(pa.array([token for sentence in sentences for token in sentence], pa.string()))
    edges = bounds(np.array([len(sentence) for sentence in sentences], np.int64))
    starts = np.zeros(len(forms), np.int32)
    tokens = Tokens(describe(forms.dictionary), forms.indices.to_numpy(), starts, edges, np.array([0, len(sentences)]))
    tags = _find(tagger)(tokens).values("tag")
    return [tags[first:stop] for first, stop in pairwise(edges)]
