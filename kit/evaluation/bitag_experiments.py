"""The first paper's three experiments.

Each scores a labelled ``test`` corpus with the top 1 to ``most`` bi-tags of a background corpus, counting hits in
``query``. Other options go to ``so_pmi``; by default they are the paper's (``PAPER_SETTINGS``).
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Floats
from kit.checks import whole_number
from kit.corpus.corpus import as_corpus
from kit.corpus.labelled import labels_of
from kit.evaluation.folds import fold_accuracies, paired_t_test, stratified_folds
from kit.evaluation.guesses import guesses
from kit.orientation.bitags import HEURISTICS, rank_bitags, top
from kit.orientation.patterns import MANUAL_PATTERNS
from kit.orientation.so_pmi import so_pmi
from kit.scoring.scores import Scores
from kit.scoring.seeds import PAPER_SEEDS
from kit.work import progress

PAPER_SETTINGS: dict[str, Any] = {"seeds": PAPER_SEEDS, "drop_stop_words": True}


def heuristics_experiment(test: Any, *, query: Any, background: Any, **options: Any) -> pd.DataFrame:
    """Table 4: for each number of patterns, the accuracy by ``df``, ``ig`` and ``chi``, and each pair's p-value."""
    curves = _Bench(test, query, **options).curves(background, HEURISTICS)
    return _table(curves, {f"p_{a}_{b}": (a, b) for a, b in [("df", "ig"), ("df", "chi"), ("ig", "chi")]})


def manual_experiment(test: Any, *, query: Any, background: Any, **options: Any) -> pd.DataFrame:
    """Fig. 3: the accuracy of the ``manual`` patterns and of the top bi-tags by ``df``, with the ``p_value``."""
    bench = _Bench(test, query, **options)
    curves = bench.curves(background, ["df"])
    curves["manual"] = bench.accuracies([MANUAL_PATTERNS]) * bench.most
    return _table(curves, {"p_value": ("df", "manual")})


def background_experiment(test: Any, *, query: Any, rich: Any, plain: Any, **options: Any) -> pd.DataFrame:
    """Tables 5 and 6: each heuristic with a sentiment-``rich`` and a ``plain`` background, and their p-value."""
    bench = _Bench(test, query, **options)
    found = {"rich": bench.curves(rich, HEURISTICS), "plain": bench.curves(plain, HEURISTICS)}
    curves = {f"{by}_{name}": found[name][by] for by in HEURISTICS for name in found}
    return _table(curves, {f"p_{by}": (f"{by}_rich", f"{by}_plain") for by in HEURISTICS})


class _Bench:
    """One test corpus in fixed folds, so that all of its measurements are paired."""

    def __init__(
        self, test: Any, query: Any, *, most: int = 15, folds: int = 10, seed: int = 0, **options: Any
    ) -> None:
        whole_number("most", most)
        self.most, self._options = most, PAPER_SETTINGS | options
        self._test, self._query = as_corpus(test), as_corpus(query)
        labels = labels_of(self._test, self._test.shards)
        self._ids, truth = labels.by_id.index, np.nan_to_num(labels.signs).astype(int)
        self._labelled, self._truth = truth != 0, truth[truth != 0]
        self._fold = stratified_folds(self._truth, folds, seed)

    def curves(self, background: Any, heuristics: Iterable[str]) -> dict[str, list[Floats]]:
        """For each heuristic, the folds' accuracies with its top 1, 2, ... bi-tags."""
        ranking = rank_bitags(background, drop_stop_words=self._options["drop_stop_words"])
        best = {by: tuple(top(ranking, by=by, k=self.most)) for by in heuristics}
        return {by: self.accuracies([best[by][:k] for k in range(1, self.most + 1)]) for by in best}

    def accuracies(self, growing: list[tuple[str, ...]]) -> list[Floats]:
        """The folds' accuracies for each set of patterns. The last set holds the others, so hits are counted once."""
        model = so_pmi(self._query, patterns=growing[-1], **self._options)
        models = model.with_fewer_patterns(self._test.shards, growing)
        results = []
        long = len(self._test.shards) > 1
        for narrowed in progress(models, "Trying patterns", len(growing)) if long else models:
            scores = Scores(self._test.shards, narrowed)
            guess = guesses(scores, self._ids, "scores")["two"].fillna(0).to_numpy(int)[self._labelled]
            results.append(fold_accuracies(self._truth, guess, self._fold))
        return results


def _table(curves: dict[str, list[Floats]], tests: dict[str, tuple[str, str]]) -> pd.DataFrame:
    means = {name: [folds.mean() for folds in curve] for name, curve in curves.items()}
    p_values = {name: list(map(paired_t_test, curves[a], curves[b])) for name, (a, b) in tests.items()}
    table = pd.DataFrame(means | p_values)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="patterns"))
