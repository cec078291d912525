"""Noticing that a model is being measured on the text that it was trained on."""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from kit.arrays import Ints, to_numpy
from kit.corpus.batches import Batch
from kit.resources import DATA

_SHORTEST = 5  # Words. Anyone might write "Great camera."
_SAMPLE = 20_000
ONE_IN = 32
"""Only sentences whose hash is a multiple of this are looked at, so that the list of those seen stays small."""


def fingerprints(batch: Batch, most: int | None = None) -> Ints:
    """A 32-bit hash of some of the sentences that are long enough to be recognised, among at ``most`` so many."""
    tokens = batch.tokens()
    tokens = tokens.keep(to_numpy(tokens.column("is_word")).take(tokens.types))
    sentence = np.flatnonzero(np.diff(tokens.sentences) >= _SHORTEST)
    sentence = sentence[:: 1 if most is None else len(sentence) // most + 1]
    texts = tokens.join("word", tokens.sentences[sentence], np.diff(tokens.sentences)[sentence]).to_pylist()
    hashes = np.array([zlib.crc32(text.encode("utf-8")) for text in texts], np.uint32)
    return hashes[hashes % ONE_IN == 0]


def share_seen(batches: Sequence[Batch]) -> float:
    """The share of a sample of sentences that were in the general model's training text. One alone may be chance."""
    sample = np.concatenate([fingerprints(batch, _SAMPLE) for batch in batches[:: len(batches) // 3 + 1]])
    return max(int(np.isin(sample, _seen()).sum()) - 1, 0) / max(len(sample), 1)


@cache
def _seen() -> Ints:
    with np.load(DATA / "general" / "seen.npz", allow_pickle=False) as stored:
        return stored["sentences"]
