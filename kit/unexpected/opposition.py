"""Unexpected class patterns: φ-opposition and φ-negation (Definitions 3 and 4)."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, bounds, places, ranges, to_numpy
from kit.checks import choose, has_columns, several
from kit.unexpected.opposites import opposite_items
from kit.unexpected.sequences import CLASSES, NEG, item_classes, join_items, split_patterns

KINDS = ("opposition", "negation")
MOST_UNEXPECTED = 3_000_000
_LONGEST = 60  # With its negations, a pattern must fit the bits of ``changed``.


class _Made(NamedTuple):
    """New patterns of one length, all changed at the same places."""

    kind: str
    source: Ints
    items: Ints
    changed: tuple[int, ...]
    before: Ints | None = None


def unexpected_patterns(
    patterns: pd.DataFrame,
    *,
    phi: int | Iterable[int] = 1,
    kinds: str | Iterable[str] = KINDS,
    similar: bool = False,
    sisters: bool = False,
    opposites: Mapping[str, str | Iterable[str]] | None = None,
) -> pd.DataFrame:
    """What would contradict each class pattern, less the class's own patterns.

    An "opposition" swaps ``phi`` words for their opposites: WordNet's antonyms of adjectives and adverbs; with
    ``similar``, also those reached by similar-to links; with ``sisters``, also nouns' sister terms; and any
    ``opposites`` of your own. A "negation" inserts ``phi`` negations. ``changed`` has a bit for each changed position.

    >>> patterns = pd.DataFrame({"label": "positive", "pattern": ["be/V funny/ADJ"], "support": 9})
    >>> unexpected_patterns(patterns, opposites={"funny": "dull"})[["pattern", "kind", "change"]]
                  pattern        kind        change
    0       be/V dull/ADJ  opposition  funny → dull
    1  NEG be/V funny/ADJ    negation         + NEG
    2  be/V NEG funny/ADJ    negation         + NEG
    3  be/V funny/ADJ NEG    negation         + NEG
    """
    has_columns("patterns", patterns, ["label", "pattern", "support"], "kit.mine_patterns")
    phis, kinds = several(phi), several(kinds)
    for name, values, choices in (("phi", phis, (1, 2)), ("kinds", kinds, KINDS)):
        for value in values or [()]:
            choose(name, value, choices)
    names, items, edges = split_patterns(patterns["pattern"])
    if np.diff(edges).max(initial=0) > _LONGEST:
        raise ValueError(f"a pattern to be opposed may have up to {_LONGEST} items; mine with shorter lengths")
    pairs = opposite_items(similar=similar, sisters=sisters, own=opposites)
    pairs = (
        pairs.assign(code=places(pa.array(pairs["item"]).cast(pa.string()), names))
        .query("code >= 0")
        .sort_values("code", kind="stable")
    )
    others = pa.array(pairs["opposite"].tolist(), pa.string())
    names = pc.unique(pa.concat_arrays([names, pa.array([NEG]), others]))
    swaps = _Swaps(bounds(np.bincount(pairs["code"], minlength=len(names))), places(others, names), item_classes(names))

    made, length = [_Made("negation", items[:0], items[:0, None], ())], np.diff(edges)
    for size in np.unique(length).tolist():
        source = np.flatnonzero(length == size)
        grid = items[edges[source, None] + np.arange(size)]
        for count in phis:
            made += swaps.of(source, grid, count) if "opposition" in kinds else []
            made += _negations(source, grid, count, names.index(NEG).as_py()) if "negation" in kinds else []
            _check_size(sum(len(part.source) for part in made))
    return _as_table(patterns, names, made, length.max(initial=0))


class _Swaps(NamedTuple):
    """Item ``i`` may be swapped for ``opposites[edges[i]:edges[i + 1]]``."""

    edges: Ints
    opposites: Ints
    classes: Ints

    def of(self, source: Ints, grid: Ints, count: int) -> Iterator[_Made]:
        """Every way to swap ``count`` items of each row."""
        choices = np.diff(self.edges)[grid]
        if count == 1:  # "Very bad" contradicts "very good", but "badly good" says nothing.
            classes = self.classes[grid]
            has_adjective = (classes == CLASSES.index("ADJ")).any(axis=1, keepdims=True)
            choices[has_adjective & (classes == CLASSES.index("ADV"))] = 0
        for changed in combinations(range(grid.shape[1]), count):
            ways = choices[:, changed].prod(axis=1)
            _check_size(ways.sum())
            row = np.repeat(np.arange(len(grid)), ways)
            way, swapped = ranges(np.zeros_like(ways), ways), grid[row]
            for place in changed:
                way, pick = np.divmod(way, choices[row, place])
                swapped[:, place] = self.opposites[self.edges[grid[row, place]] + pick]
            yield _Made("opposition", source[row], swapped, changed, grid[row])


def _negations(source: Ints, grid: Ints, count: int, negation: int) -> Iterator[_Made]:
    size = grid.shape[1] + count
    _check_size(len(grid) * math.comb(size, count))
    for changed in combinations(range(size), count):
        negated = np.full((len(grid), size), negation, grid.dtype)
        negated[:, np.delete(np.arange(size), changed)] = grid
        # Inserting before a negation makes the same pattern as inserting after it.
        repeats = [place + 1 for place in changed if place + 1 < size and place + 1 not in changed]
        new = ~(negated[:, repeats] == negation).any(axis=1)
        yield _Made("negation", source[new], negated[new], changed)


def _check_size(count: int) -> None:
    if count > MOST_UNEXPECTED:
        raise ValueError(
            f"that would make over {MOST_UNEXPECTED:,} unexpected patterns; mine with a higher min_support or shorter "
            "lengths, or do without phi=2, similar=True or sisters=True"
        )


def _as_table(patterns: pd.DataFrame, names: pa.Array, made: list[_Made], longest: int) -> pd.DataFrame:
    lemmas = pc.replace_substring_regex(names, "/[A-Z]+$", "")

    def change(part: _Made) -> pa.Array:
        if part.before is None:
            return pa.repeat(" ".join(["+ NEG"] * len(part.changed)), len(part.source))
        sides = [(lemmas.take(part.before[:, place]), lemmas.take(part.items[:, place])) for place in part.changed]
        return pc.binary_join_element_wise(*(pc.binary_join_element_wise(*pair, " → ") for pair in sides), ", ")

    sizes = [len(part.source) for part in made]
    source = np.concatenate([part.source for part in made])
    edges = bounds(np.repeat([part.items.shape[1] for part in made], sizes))
    pattern = join_items(names, np.concatenate([part.items.ravel() for part in made]), edges)
    given = pa.Table.from_pandas(patterns[["label", "pattern", "support"]], preserve_index=False).combine_chunks()

    label, new = pd.factorize(patterns["label"])[0], np.ones(len(source), bool)
    short = np.flatnonzero(np.diff(edges) <= longest)
    for code in np.unique(label):
        rows = short[label[source[short]] == code]
        own = given["pattern"].filter(label == code).cast(pa.string())
        new[rows] = ~to_numpy(pc.is_in(pattern.take(rows), own))
    kind = np.repeat([KINDS.index(part.kind) for part in made], sizes)
    order = np.flatnonzero(new)
    order = order[np.argsort(source[order] * 2 + kind[order], kind="stable")]
    return pa.table(
        {
            "label": given["label"].take(source[order]),
            "pattern": pattern.take(order),
            "kind": pa.array(KINDS).take(kind[order]),
            "change": pa.concat_arrays([change(part) for part in made]).take(order),
            "class_pattern": given["pattern"].take(source[order]),
            "support": given["support"].take(source[order]),
            "changed": np.repeat([sum(1 << place for place in part.changed) for part in made], sizes)[order],
        }
    ).to_pandas()
