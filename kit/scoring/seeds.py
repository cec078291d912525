"""Seed words: the two poles between which every other phrase is placed."""

import difflib
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kit.checks import listed
from kit.corpus.batches import Batch
from kit.corpus.hits import Search
from kit.text.words import STOP_WORDS


@dataclass(frozen=True, init=False)
class Seeds:
    """Words or phrases for each pole, as lists or as comma-separated strings.

    >>> Seeds(["Good", "well made"], "bad, poor")
    Seeds(positive=('good', 'well made'), negative=('bad', 'poor'))
    """

    positive: tuple[str, ...]
    negative: tuple[str, ...]

    def __init__(self, positive: str | Iterable[str], negative: str | Iterable[str]) -> None:
        for pole, given in (("positive", positive), ("negative", negative)):
            words = given.split(",") if isinstance(given, str) else list(given)
            if not all(isinstance(word, str) for word in words) or not "".join(words).strip():
                raise ValueError(f"the {pole} seeds must hold at least one word, and only words, not {given!r}")
            cleaned = (" ".join(word.lower().split()) for word in words)
            object.__setattr__(self, pole, tuple(dict.fromkeys(filter(None, cleaned))))
        if both := [word for word in self.positive if word in self.negative]:
            raise ValueError(f"{listed(both, last='and')} cannot be both a positive and a negative seed")


PAPER_SEEDS = Seeds("glad, rich, smart, great, wise, huge", "sad, poor, stupid, terrible, foolish, little")
REVIEW_SEEDS = Seeds(
    "excellent, wonderful, perfect, fantastic, amazing, superb, outstanding",
    "terrible, awful, horrible, worst, poor, waste, worse",
)


def check_seeds(seeds: Seeds, batches: Sequence[Batch], search: Search, match: str, *, needed: bool = True) -> None:
    """Name the seeds that the corpus lacks.

    One that the user typed is probably a slip, so it is an error. Of the kit's own, one for each pole is enough, and
    none is ``needed`` by a model that starts from more than the seeds.
    """
    if not isinstance(seeds, Seeds):
        raise TypeError(f"seeds={seeds!r} must be kit.Seeds(positive, negative), kit.REVIEW_SEEDS or kit.PAPER_SEEDS")
    typed = _typed(seeds)
    if not (words := [*seeds.positive, *seeds.negative] if needed else typed):
        return
    counts = search.count(batches, search.parse(words, match), [None])[:, 0]
    if not (missing := [word for word, count in zip(words, counts, strict=True) if not count]):
        return
    slips = [word for word in missing if word in typed]
    message = f"the corpus never has the seed{'s' * (len(slips or missing) > 1)} {listed(slips or missing)}"
    if not slips and all({*pole} - {*missing} for pole in (seeds.positive, seeds.negative)):
        warnings.warn(f"{message}; the other seeds are used", stacklevel=3)
        return
    known = set(batches[0].tokens().column("word").to_pylist()) - STOP_WORDS
    close = [word for seed in slips[:3] for word in difflib.get_close_matches(seed, known, 2, 0.75) if word != seed]
    raise ValueError(f"{message}; choose words that it has" + f", perhaps {listed(close)}" * bool(close))


def _typed(seeds: Seeds) -> list[str]:
    """The user's own words. A pole that has most of one of the kit's is that one, with some changes."""
    typed = []
    for pole in ("positive", "negative"):
        words, kits = getattr(seeds, pole), (getattr(own, pole) for own in (REVIEW_SEEDS, PAPER_SEEDS))
        kept = next((own for own in kits if 2 * len({*own} & {*words}) > len(own)), ())
        typed += [word for word in words if word not in kept]
    return typed


def seed_words(about: dict[str, Any]) -> str:
    """The seeds in a model's ``about``, in words."""
    return f"the seed words {', '.join(about['positive_seeds'])} against {', '.join(about['negative_seeds'])}"
