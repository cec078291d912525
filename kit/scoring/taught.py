"""A model's record of the labelled texts that it learned from, so that they are never passed off as a fair test."""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np

TAUGHT = np.dtype([("text", "<u8"), ("score", "<f4"), ("p_neutral", "<f4")])
"""A text's hash, and what a model that had not seen its label made of it. The score is NaN if that is not known."""


def text_hashes(texts: Iterable[str | None]) -> Any:
    """A number for each text, whatever its case and spacing. The text cannot be read back from it."""
    plain = (" ".join((text or "").casefold().split()).encode("utf-8") for text in texts)
    return np.frombuffer(b"".join(hashlib.blake2b(text, digest_size=8).digest() for text in plain), "<u8")


def outdated(taught: Any) -> Any:
    """The record for a changed model, which has seen the same labels but was not cross-validated."""
    record = taught.copy()
    record["score"] = np.nan
    return record
