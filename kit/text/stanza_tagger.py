"""Stanza as a tagger: a real pipeline, run over the kit's own tokens and sentences so that offsets hold."""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, bounds, ranges, run_starts
from kit.resources import DATA
from kit.text.tokens import Tokens
from kit.text.words import describe, plain_forms
from kit.work import progress

if TYPE_CHECKING:
    from stanza import Pipeline

_A_CALL = 10_000  # Tokens given to the pipeline at a time: enough to fill its batches, few enough to show progress.
_LONGEST = 400  # A longer "sentence" is tagged in pieces, since Stanza's memory grows with the longest in a batch.
_LONGEST_WORD = 40  # Likewise for characters, and a long URL is no more than its start.
_ONE_AT_A_TIME = threading.Lock()  # A pipeline cannot be shared between threads, and uses every core by itself.


def tags_and_lemmas(pipeline: Pipeline, tokens: Tokens) -> tuple[pa.DictionaryArray, pa.DictionaryArray]:
    """The Penn tag and lower-case lemma of each token."""
    forms = np.array(pc.utf8_slice_codeunits(plain_forms(tokens.column("text")), 0, _LONGEST_WORD).to_pylist(), object)
    first, size = _pieces(tokens)
    tags, lemmas = np.empty((2, len(tokens.types)), object)
    calls = list(pairwise([*np.flatnonzero(run_starts(bounds(size)[:-1] // _A_CALL)), len(size)]))
    known: dict[tuple[str, str], str] = {}
    for start, stop in progress(calls, "Stanza") if len(calls) > 8 else calls:
        at = ranges(first[start:stop], size[start:stop])
        with _ONE_AT_A_TIME, _collector_paused():
            tags[at], lemmas[at] = _run(pipeline, forms[tokens.types[at]].tolist(), bounds(size[start:stop]), known)
    if None in tags:
        raise ValueError("this Stanza model gives no Penn tags (xpos); choose an English one that does")
    lemma = pc.dictionary_encode(pa.array(lemmas, pa.string()))
    plain = describe(lemma.dictionary)["word"].combine_chunks()
    return pc.dictionary_encode(pa.array(tags, pa.string())), pa.DictionaryArray.from_arrays(lemma.indices, plain)


def _run(
    pipeline: Pipeline, words: list[str], edges: Ints, known: dict[tuple[str, str], str]
) -> tuple[list[str], list[str]]:
    """Tags and lemmas for some sentences. ``known`` has the lemmas of the (word, UPOS) pairs met so far."""
    from stanza import Document

    sentences = [
        [{"id": n + 1, "text": word} for n, word in enumerate(words[a:b])] for a, b in pairwise(edges.tolist())
    ]
    # Naming the processors keeps a user's own pipeline from cutting the text again, or parsing it.
    document = pipeline.process(Document(sentences), processors="pos")
    tagged = list(document.iter_words())
    lemmatiser = pipeline.processors["lemma"]
    if lemmatiser.use_identity or lemmatiser.trainer.has_contextual_lemmatizers():
        pipeline.process(document, processors="lemma")
        return [word.xpos for word in tagged], [word.lemma or word.text for word in tagged]

    # This lemmatiser sees only a word and its UPOS, so each such pair is asked about once.
    pairs = [(word.text, word.upos) for word in tagged]
    if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
        asked = Document([[{"id": n + 1, "text": text, "upos": upos} for n, (text, upos) in enumerate(new)]])
        answers = pipeline.process(asked, processors="lemma").iter_words()
        known.update((pair, word.lemma or word.text) for pair, word in zip(new, answers, strict=True))
    return [word.xpos for word in tagged], [known[pair] for pair in pairs]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Stanza makes several objects for each word, and Python would spend half of its time checking on them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.collect(0)
            gc.enable()


def _pieces(tokens: Tokens) -> tuple[Ints, Ints]:
    """(first token, size) of each sentence that has any, sorted by size so that a batch needs little padding."""
    count = -(-np.diff(tokens.sentences) // _LONGEST)
    first = np.repeat(tokens.sentences[:-1], count) + ranges(np.zeros_like(count), count) * _LONGEST
    size = np.diff(np.append(first, len(tokens.types)))
    order = np.argsort(size, kind="stable")
    return first[order], size[order]


def checked(pipeline: Any) -> Pipeline:
    """A user's own pipeline, if it can do the job."""
    if pipeline.lang not in ("en", "english") or not {"pos", "lemma"} <= set(pipeline.processors):
        raise ValueError("a Stanza pipeline must be English, and have the processors 'pos' and 'lemma'")
    return pipeline


@cache
def load(name: str) -> Pipeline:
    """The pipeline for "stanza", "stanza-compact", or "stanza:" and a package or a folder."""
    try:
        import stanza
    except ImportError as error:
        raise ImportError(f"tagger={name!r} needs Stanza. Install it with: python -m pip install stanza") from error

    choice = str(DATA / "stanza") if name == "stanza-compact" else name.partition(":")[2]
    folder, is_folder = (
        Path(choice).expanduser(),
        any(mark in choice for mark in "/\\.") or Path(choice or "?").is_dir(),
    )
    options: dict[str, Any] = {"processors": "tokenize,pos,lemma", "tokenize_pretokenized": True}
    if not is_folder:
        # Fetched on first use, as Stanza does it; after that no network is needed.
        options |= {"package": choice or "default", "download_method": stanza.DownloadMethod.REUSE_RESOURCES}
        remedy = f"stanza.download('en', package={choice or 'default'!r})"
    elif (folder / "tagger.pt").is_file():
        options = {"package": None, "processors": {}, "download_method": None, "dir": str(DATA / "stanza")}
        options |= {"pos_model_path": str(folder / "tagger.pt"), "lemma_model_path": str(folder / "lemmatiser.pt")}
        options |= {"pos_check_requirements": False, "lemma_check_requirements": False}
        return stanza.Pipeline(
            "en", logging_level="ERROR", pos_batch_size=2000, pos_batch_maximum_tokens=2500, **options
        )
    else:
        options |= {"dir": str(folder), "download_method": None}
        remedy = f"stanza.download('en', model_dir={folder.as_posix()!r})"
    try:
        return checked(stanza.Pipeline("en", logging_level="ERROR", **options))
    except Exception as error:  # Stanza raises many kinds: its own, the network's and the file system's.
        raise OSError(
            f"Stanza's models for tagger={name!r} could not be loaded ({type(error).__name__}). "
            f'With a network, fetch them with: python -c "import stanza; {remedy}"'
        ) from error
