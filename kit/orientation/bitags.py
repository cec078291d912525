"""Ranking the bi-tags of a background corpus by DF, IG and CHI (equations 1 to 3 of the first paper)."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Floats, Ints, distinct, owner_of
from kit.checks import choose, several, whole_number
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches, documents_of
from kit.orientation.patterns import TAGS, may_bound_phrase, paper_tags
from kit.text.tokens import Tokens
from kit.work import each

HEURISTICS = ("df", "ig", "chi")
_LONGEST = 6
_BASE = len(TAGS) + 1  # A run of tags is a number in this base, with no digit zero.


def rank_bitags(background: Any, *, lengths: int | Iterable[int] = 2, drop_stop_words: bool = False) -> pd.DataFrame:
    """Each bi-tag's ``df``, ``ig`` (in bits), ``chi`` and total ``count``, sorted by df and then count.

    ``lengths=(2, 3)`` ranks longer runs of tags among them. IG and CHI use the labelled documents, and are missing
    when there are fewer than two classes.

    >>> import pandas as pd
    >>> reviews = pd.DataFrame({"text": ["a good film", "a very dull film"], "label": ["pos", "neg"]})
    >>> rank_bitags(reviews)
           df   ig  chi  count
    bitag
    J NN    2  0.0  0.0      2
    R J     1  1.0  2.0      1
    """
    lengths = several(lengths)
    for length in lengths or [None]:
        choose("lengths", length, range(1, _LONGEST + 1))
    batches = as_batches(background)
    labels = documents_of(batches, ["label"])["label"]
    sizes = labels.value_counts().sort_index()
    parts = each(partial(_tally, lengths, drop_stop_words, sizes.index), batches, label="Ranking bi-tags")
    tally = pd.concat(parts).groupby(level=0).sum()

    present = tally[list(range(len(sizes)))].to_numpy(float)
    ranking = tally[["df"]].assign(ig=np.nan, chi=np.nan, count=tally["count"])
    if len(sizes) > 1:
        ranking["ig"] = information_gain(present, sizes.to_numpy(float))
        ranking["chi"] = chi_squared(present, sizes.to_numpy(float))
    ranking.index = pd.Index([_name(code) for code in tally.index], name="bitag", dtype=str)
    return ranking.sort_values(["df", "count", "bitag"], ascending=[False, False, True])


def select_bitags(
    background: Any, *, by: str = "df", k: int = 5, lengths: int | Iterable[int] = 2, drop_stop_words: bool = False
) -> list[str]:
    """The ``k`` best bi-tags of the background corpus, as patterns for ``so_pmi``."""
    choose("by", by, HEURISTICS)
    whole_number("k", k)
    return top(rank_bitags(background, lengths=lengths, drop_stop_words=drop_stop_words), by=by, k=k)


def top(ranking: pd.DataFrame, *, by: str, k: int) -> list[str]:
    """The ``k`` best of a ranking; ties keep its order."""
    if ranking[by].isna().any():
        raise ValueError(f"by={by!r} needs a background with two classes; use kit.read(..., label=...) or by='df'")
    return ranking[by].round(12).sort_values(ascending=False, kind="stable").index[:k].tolist()


def information_gain(present: Floats, sizes: Floats) -> Floats:
    """Equation 1, from how many documents of each class hold each feature, and how many each class has."""
    joint = np.stack([present, sizes - present]) / sizes.sum()
    independent = joint.sum(axis=2, keepdims=True) * sizes / sizes.sum()
    ratio = np.divide(joint, independent, out=np.ones_like(joint), where=joint > 0)
    return (joint * np.log2(ratio)).sum(axis=(0, 2)).clip(min=0)


def chi_squared(present: Floats, sizes: Floats) -> Floats:
    """Equation 2, from the same counts. A bi-tag that is in every document scores 0."""
    total, holding = sizes.sum(), present.sum(axis=1, keepdims=True)
    excess = total * (present * total - holding * sizes) ** 2
    spread = holding * (total - holding) * sizes * (total - sizes)
    return np.divide(excess, spread, out=np.zeros_like(excess), where=spread > 0).max(axis=1)


def _tally(lengths: tuple[int, ...], drop_stop_words: bool, classes: pd.Index, batch: Batch) -> pd.DataFrame:
    """For each run of tags: count, df, and the documents of each class that hold it."""
    tokens = batch.tokens(batch.tagger or "fast")
    tokens = tokens.without_stop_words if drop_stop_words else tokens
    first, code = map(np.concatenate, zip(*(_runs(tokens, length) for length in lengths), strict=True))
    codes, run = distinct(code)
    pairs, _ = distinct(run.astype(np.int64) * batch.size + owner_of(tokens.document_tokens, first))
    holder, document = np.divmod(pairs, max(batch.size, 1))
    label = classes.get_indexer(batch.documents(["label"])["label"].to_pandas())[document]
    tally = {number: holder[label == number] for number in range(len(classes))} | {"df": holder, "count": run}
    return pd.DataFrame({name: np.bincount(runs, minlength=len(codes)) for name, runs in tally.items()}, index=codes)


def _runs(tokens: Tokens, length: int) -> tuple[Ints, Ints]:
    """Where each run of tags of this length begins, and its code."""
    tags, may_bound = tokens.derived(paper_tags), tokens.derived(may_bound_phrase)
    first = np.flatnonzero(may_bound.take(tokens.types))
    code = tags[tokens.types[first]].astype(np.int64) + 1
    for step in range(1, length):
        types = tokens.types.take(first + step, mode="clip")
        fits = ~tokens.opens[first + step] & (may_bound if step == length - 1 else tags >= 0)[types]
        first, code = first[fits], (code * _BASE + tags[types] + 1)[fits]
    return first, code


def _name(code: int) -> str:
    rest, digit = divmod(code, _BASE)
    return f"{_name(rest)} {TAGS[digit - 1]}" if rest else TAGS[digit - 1]
