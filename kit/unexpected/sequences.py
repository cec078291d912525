"""The second paper's view of a corpus: each sentence as a sequence of items, such as "be/V NEG good/ADJ"."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, bounds, owner_of, owners, places, to_numpy
from kit.corpus.batches import Batch, batch_edges
from kit.corpus.corpus import Corpus, documents_of
from kit.reading.cells import as_strings
from kit.text.words import NEGATIONS, among, word_set
from kit.work import each

CLASSES = ("ADJ", "ADV", "N", "NEG", "V")
NEG = "NEG"
_CLASS_OF_TAG = {"JJ": "ADJ", "RB": "ADV", "NN": "N", "VB": "V"}

MOST_TOKENS = 120_000_000
LONGEST = 300
"""Items read from one sentence, about 600 words. Text with no punctuation would otherwise hold every pattern."""


@dataclass(frozen=True)
class Sequences:
    """A sequence for each sentence, or for each part of one that has ``;``, ``.``, ``?`` or ``!`` inside it."""

    names: pa.Array
    """The distinct items, sorted by class and then lemma, so that a wildcard is a range of them."""
    classes: Ints
    """For each name, its place in ``CLASSES``."""
    items: Ints
    offsets: Ints
    """For each item, (start, end) in its document's text."""
    edges: Ints
    """Sequence ``s`` holds ``items[edges[s]:edges[s + 1]]``."""
    sentence: Ints
    """For each sequence, its sentence, counted through the corpus."""
    document: Ints
    sentence_edges: Ints
    """The bounds of each shard's sentences."""


class _Part(NamedTuple):
    names: pa.Array
    types: Ints
    offsets: Ints
    sizes: Ints
    sentence: Ints
    document: Ints
    sentences: int
    cut: int


_KNOWN: WeakKeyDictionary[Corpus, Sequences] = WeakKeyDictionary()


def sequences_of(corpus: Corpus) -> Sequences:
    """The corpus's sequences, worked out once."""
    if corpus not in _KNOWN:
        if (tokens := sum(shard.entry["tokens"] for shard in corpus.shards)) > MOST_TOKENS:
            raise ValueError(
                f"patterns and unexpected sentences are found in memory, for up to {MOST_TOKENS:,} tokens, and this "
                f"corpus has {tokens:,}; use a part, as in kit.read(corpus.sql('from documents using sample 100000'))"
            )
        parts = list(each(_part, corpus.shards, label="Listing items"))
        if cut := sum(part.cut for part in parts):
            warnings.warn(
                f"{cut:,} sentences have over {LONGEST} items; only their first {LONGEST} are used", stacklevel=3
            )
        names = pc.unique(pa.chunked_array([part.names for part in parts])).drop_null().sort()
        classes = item_classes(names)
        order = np.argsort(classes, kind="stable")
        names = names.take(order)
        sentence_edges = bounds(np.array([part.sentences for part in parts]))
        document_edges = batch_edges(corpus.shards)
        _KNOWN[corpus] = Sequences(
            names=names,
            classes=classes[order],
            items=np.concatenate([places(part.names, names).take(part.types) for part in parts]),
            offsets=np.concatenate([part.offsets for part in parts]),
            edges=bounds(np.concatenate([part.sizes for part in parts])),
            sentence=np.concatenate([part.sentence + sentence_edges[n] for n, part in enumerate(parts)]),
            document=np.concatenate([part.document + document_edges[n] for n, part in enumerate(parts)]),
            sentence_edges=sentence_edges,
        )
    return _KNOWN[corpus]


def item_classes(names: pa.Array) -> Ints:
    """For each item, its class's place in ``CLASSES``, or -1."""
    return places(pc.replace_substring_regex(names, "^.*/", ""), pa.array(CLASSES))


def split_patterns(patterns: pd.Series) -> tuple[pa.Array, Ints, Ints]:
    """(names, items, edges) of patterns that are written as text."""
    lists = pc.split_pattern(as_strings(patterns), " ")
    encoded = pc.dictionary_encode(lists.flatten())
    return (
        encoded.dictionary.cast(pa.string()),
        encoded.indices.to_numpy(),
        bounds(to_numpy(pc.list_value_length(lists))),
    )


def join_items(names: pa.Array, items: Ints, edges: Ints, separator: str = " ") -> pa.Array:
    """Runs of items, written as text."""
    return pc.binary_join(pa.LargeListArray.from_arrays(edges, names.take(items)), separator)


def document_labels(corpus: Corpus) -> pd.Categorical:
    """Each document's label, or an error that says how to give labels."""
    labels = pd.Categorical(documents_of(corpus.shards, ["label"])["label"])
    if not len(labels.categories):
        raise ValueError(
            "the corpus has no labels, and patterns are mined for each label; use kit.read(source, label='column'), "
            "kit.read(source, rating='column'), or a folder with a subfolder for each class"
        )
    return labels


def sentence_rows(corpus: Corpus, wanted: Ints) -> pd.DataFrame:
    """id, sentence, start, end and text of these sentences, which are counted through the corpus and in order."""
    edges = sequences_of(corpus).sentence_edges
    cuts = np.searchsorted(wanted, edges)
    parts = [shard.sentences(wanted[cuts[n] : cuts[n + 1]] - edges[n]) for n, shard in enumerate(corpus.shards)]
    return pa.concat_tables(map(pa.table, parts)).to_pandas()


def _part(batch: Batch) -> _Part:
    tokens = batch.tokens(batch.tagger or "fast")
    word_class = pa.array(list(_CLASS_OF_TAG.values())).take(
        pc.index_in(pc.utf8_slice_codeunits(tokens.column("tag"), 0, 2), pa.array(list(_CLASS_OF_TAG)))
    )
    names = pc.binary_join_element_wise(tokens.column("lemma"), word_class, "/")
    names = pc.if_else(among(tokens.column("word"), NEGATIONS), NEG, pc.if_else(tokens.column("is_word"), names, None))

    # The paper ends a sentence at each of these marks. One that touches the next, as in "?!", is not an end of its own.
    marks = np.flatnonzero(among(tokens.column("word"), word_set("; . ? !")).take(tokens.types[:-1]))
    parts = to_numpy(tokens.column("is_word"))[tokens.types[marks + 1]] | (
        tokens.starts[marks + 1] > tokens.ends(marks)
    )
    opens = tokens.opens.copy()
    opens[marks[parts] + 1] = True
    firsts = np.flatnonzero(opens[:-1])
    at = np.flatnonzero(to_numpy(names.is_valid()).take(tokens.types))
    edges = np.searchsorted(at, np.append(firsts, len(tokens.types)))
    at = at[np.arange(len(at)) - edges[owners(edges)] < LONGEST]
    return _Part(
        names=names,
        types=tokens.types[at],
        offsets=np.stack([tokens.starts[at], tokens.ends(at)], axis=1),
        sizes=np.minimum(np.diff(edges), LONGEST),
        sentence=owner_of(tokens.sentences, firsts),
        document=owner_of(tokens.document_tokens, firsts),
        sentences=len(tokens.sentences) - 1,
        cut=int((np.diff(edges) > LONGEST).sum()),
    )
