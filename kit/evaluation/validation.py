"""The second paper's validation: does removing the unexpected sentences make documents easier to classify?"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Flags
from kit.checks import choose, several, whole_number
from kit.corpus.corpus import as_corpus
from kit.evaluation.classifiers import CLASSIFIERS
from kit.evaluation.trials import VERSIONS, Study, run_trial
from kit.unexpected.mining import Mining
from kit.unexpected.opposition import unexpected_patterns
from kit.unexpected.sequences import document_labels, sequences_of
from kit.work import each

PROTOCOLS = ("held_out", "paper")
PAPER_SUPPORTS = (0.0001, 0.0002, 0.0003, 0.0004, 0.0005)
_TEST_SHARE = 0.4
_KEYS = ["min_support", "classifier", "pruned", "label"]


def validate_unexpected(
    corpus: Any,
    *,
    protocol: str = "held_out",
    min_support: float | Iterable[float] = 0.0005,
    lengths: int | Iterable[int] | None = (2, 3),
    keep: str = "closed",
    require: str | Iterable[str] | None = ("ADJ", "ADV"),
    classifiers: str | Iterable[str] = tuple(CLASSIFIERS),
    pruned: bool | Iterable[bool] = (False, True),
    trials: int = 20,
    seed: int = 0,
    **opposition: Any,
) -> pd.DataFrame:
    """Mean accuracies over random splits, with a row for each min_support, classifier, pruning and label (or "all").

    The columns are ``alpha_d``, ``alpha_d_minus_r``, ``alpha_d_minus_u`` and ``alpha_u``; ``delta_r`` and ``delta_u``
    with 95% intervals; whether each part of Property 1 holds, and all do; and the sentences ``removed`` from a test
    document. ``"held_out"`` never reads a test label. ``"paper"`` does, as the paper did, which flatters the result.
    Other options go to ``unexpected_patterns``.
    """
    choose("protocol", protocol, PROTOCOLS)
    whole_number("trials", trials)
    for name, values, choices in (("classifiers", classifiers, CLASSIFIERS), ("pruned", pruned, (False, True))):
        for value in several(values) or [()]:
            choose(name, value, choices)
    minings = [Mining(support, lengths, keep, require) for support in several(min_support)]
    settings = [(classifier, prune) for classifier in several(classifiers) for prune in several(pruned)]
    corpus = as_corpus(corpus)
    labels = document_labels(corpus)
    labelled = np.flatnonzero(labels.codes >= 0)
    if len(labels.categories) < 2 or len(labelled) < 5:
        raise ValueError("validation classifies documents, so it needs two labels or more, on five documents or more")
    sequences_of(corpus)  # Once here, and not by every thread at the same time.
    study = Study.of(corpus, partial(unexpected_patterns, **opposition))

    def measure(task: tuple[Mining, Flags | None, int]) -> list[dict[str, Any]]:
        mining, leaked, trial = task
        rng = np.random.default_rng([seed, trial])
        test = np.sort(rng.permutation(labelled)[: round(_TEST_SHARE * len(labelled))])
        outcomes = run_trial(study, labels, test, settings, mining, seed=int(rng.integers(2**32)), leaked=leaked)
        rows = []
        for setting, (removed, predictions) in outcomes.items():
            count = np.bincount(study.document[removed], minlength=len(labels))[test]
            for label, members in _groups(labels[test]):
                row = dict(zip(_KEYS, (mining.min_support, *setting, label), strict=True))
                for version, guess in predictions.items():
                    row[f"alpha_{version}"] = _mean((guess == labels.codes[test])[members & (guess >= 0)])
                rows.append(row | {"removed": _mean(count[members])})
        return rows

    def leak(mining: Mining) -> Flags | None:
        return study.unexpected(study.descriptor(labels, mining), labels) if protocol == "paper" else None

    tasks = [(mining, leaked, trial) for mining in minings for leaked in [leak(mining)] for trial in range(trials)]
    return _summary(pd.DataFrame([row for rows in each(measure, tasks, label="Validating") for row in rows]))


def _groups(labels: pd.Categorical) -> Iterator[tuple[str, Flags]]:
    yield "all" if "all" not in labels.categories else "all labels", np.ones(len(labels), bool)
    for code, label in enumerate(labels.categories):
        yield label, labels.codes == code


def _mean(values: np.ndarray) -> float:
    return values.mean() if len(values) else np.nan


def _summary(trials: pd.DataFrame) -> pd.DataFrame:
    from scipy.special import stdtrit

    trials["delta_r"] = trials["alpha_d_minus_r"] - trials["alpha_d"]
    trials["delta_u"] = trials["alpha_d_minus_u"] - trials["alpha_d"]
    groups = trials.groupby(_KEYS, sort=False)
    table = groups[[f"alpha_{version}" for version in VERSIONS]].mean()
    for name in ("delta_r", "delta_u"):
        mean, count = groups[name].mean().round(12), groups[name].count()
        # The splits overlap, so the trials are not independent: Nadeau and Bengio's correction widens the interval.
        reach = stdtrit(count - 1, 0.975) * groups[name].std() * np.sqrt(1 / count + _TEST_SHARE / (1 - _TEST_SHARE))
        table[name], table[f"{name}_low"], table[f"{name}_high"] = mean, mean - reach, mean + reach
    parts = {
        "u_helps": table["delta_u"] > 0,
        "u_beats_r": table["delta_u"] >= table["delta_r"],
        "r_hurts": table["delta_r"] <= 0,
    }
    table = table.assign(**parts, property_1=pd.DataFrame(parts).all(axis=1), removed=groups["removed"].mean())
    return table.reset_index()
