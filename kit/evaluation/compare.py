"""Scores against labels: accuracy, its uncertainty, and whether two methods really differ."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Flags, Ints
from kit.checks import listed
from kit.corpus.corpus import Corpus, as_batches, documents_of
from kit.evaluation.overlap import share_seen
from kit.reading.documents import RENUMBERED, Source
from kit.reading.labels import normalise_labels
from kit.scoring.scores import Scores

_SIGNS = {"positive": 1, "negative": -1}
_EITHER_WAY = "could be in order or by id; pass a list, or a Series whose index is named 'id'"
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def compare(scores: Mapping[str, Scores | pd.Series], corpus: Any, *, labels: Any = None) -> pd.DataFrame:
    """A row for each method, measured on the documents labelled positive or negative.

    Each is judged by the sign of its score, and no prediction counts as wrong.

    A method is a ``Scores``, or another tool's results as a Series indexed by id: numbers whose sign is the polarity,
    or labels. ``labels`` (a filled-in ``kit.sample``, a Series or dict by id, or a list in order) replaces the
    corpus's, and may cover only some documents. ``_low`` and ``_high`` bound 95% intervals. ``p_value`` is McNemar's
    exact test against the first row.

    >>> reviews = pd.DataFrame({"text": list("abcd"), "label": ["pos", "pos", "pos", "neg"]})
    >>> compare({"mine": pd.Series([0.9, 0.2, -0.1, -0.5])}, reviews)[["accuracy", "balanced_accuracy", "kappa"]]
            accuracy  balanced_accuracy  kappa
    method
    mine        0.75           0.833333    0.5
    """
    if not isinstance(scores, Mapping) or not scores:
        raise TypeError("compare takes named results, such as compare({'SO-PMI': scores}, corpus)")
    ids, truth = true_signs(corpus, labels)
    for name, result in scores.items():
        if isinstance(result, Scores) and _from_other_rows(result, corpus):
            raise ValueError(f"{name!r} scored these texts under other ids; score the same rows, in the same order")
    trained = [name for name, result in scores.items() if _saw_the_text(result)]
    if trained:
        message = (
            f"the model behind {listed(trained, last='and')} was trained on this text and other people's labels for it"
        )
        warnings.warn(f"{message}, so its figures are too high", stacklevel=2)
    rows: dict[str, dict[str, float]] = {}
    baseline = None
    for name, result in scores.items():
        guess = predicted_signs(_in_order(result, corpus), ids, name)[truth != 0]
        right = guess == truth[truth != 0]
        p_value = np.nan if baseline is None else _mcnemar(right, baseline)
        rows[name] = _measures(truth[truth != 0], guess) | {"p_value": p_value}
        baseline = right if baseline is None else baseline
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")
    return table.assign(note=["its own training data" * (name in trained) for name in rows]) if trained else table


def neutral_bands(scores: Scores, corpus: Any, *, labels: Any = None) -> pd.DataFrame:
    """Accuracy against coverage, by which to choose ``model.edit(neutral=...)``.

    Each row is a band that leaves a further tenth of the documents undecided. Accuracy is over those still decided.
    """
    ids, truth = true_signs(corpus, labels)
    values = _by_id(scores.documents.set_index("id")["score"], ids, "scores").fillna(0).to_numpy()[truth != 0]
    truth, rows = truth[truth != 0], {}
    for band in sorted({0.0, *(float(f"{edge:.2g}") for edge in np.quantile(np.abs(values), np.arange(1, 10) / 10))}):
        decided = np.abs(values) > band
        if decided.any():
            rows[band] = _measures(truth[decided], np.sign(values[decided])) | {"coverage": decided.mean()}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["coverage", "accuracy", "balanced_accuracy", "n"])
    return table.rename_axis("neutral")


def _from_other_rows(scores: Scores, corpus: Any) -> bool:
    """Whether many of the scored texts are the corpus's, but belong there to other ids."""
    if scores.batches is getattr(corpus, "shards", None):
        return False
    scored, given = (
        documents_of(batches, ["id", "text"]).set_index("id")["text"]
        for batches in (scores.batches, as_batches(corpus))
    )
    scored = scored[scored.index.isin(given.index)][:1000]
    moved = scored[scored != given[scored.index]]
    return 5 * moved.isin(given).sum() > len(scored) if len(moved) else False


def _saw_the_text(result: object) -> bool:
    return isinstance(result, Scores) and "trained_on" in result.model.about and share_seen(result.batches) > 0.05


def true_signs(corpus: Any, labels: Any = None) -> tuple[pd.Index, Ints]:
    """The corpus's ids, and for each 1 (positive), -1 (negative) or 0 (any other label, or none)."""
    documents = documents_of(as_batches(corpus), ["id", "label"])
    ids = pd.Index(documents["id"])
    if isinstance(labels, str | PathLike | pd.DataFrame):
        labels = _coded(labels, ids)
    given = documents["label"] if labels is None else _by_id(_in_order(labels, corpus), ids, "labels")
    truth = _label_signs(given)
    odd = {str(label).strip().lower() for label in given[truth == 0].dropna()} - {"", "0", "0.0", "neutral", "mixed"}
    if labels is not None and odd:
        choices = "write positive, negative, neutral, mixed or nothing"
        raise ValueError(f"the labels hold {listed(sorted(odd), last='and', most=5)}; {choices}")
    if not truth.any():
        raise ValueError(
            "no document is labelled positive or negative; pass labels=, or use kit.read(..., label=...) or rating="
        )
    return ids, truth


def predicted_signs(result: Any, ids: pd.Index, name: str) -> Ints:
    """For each id, 1, -1, or 0 for no prediction."""
    if isinstance(result, Scores):
        documents = result.documents.set_index("id")
        # Against two classes, a model with three is judged by its sign. Only a user's band leaves a score undecided.
        decided = documents["prediction"].notna() & (documents["score"].abs() > result.model.neutral)
        return np.sign(_by_id(documents["score"].where(decided), ids, name).fillna(0).to_numpy(float)).astype(int)
    values = _by_id(result, ids, name).infer_objects()
    given = values.dropna()
    if not pd.api.types.is_numeric_dtype(values) or {*given} == {0, 1} or pd.api.types.is_bool_dtype(values):
        signs = _label_signs(values)
        if not signs.any() and {*given} - {"neutral"}:
            raise ValueError(f"{name!r} holds {listed(given.unique(), last='and', most=3)}, not scores or polarities")
        return signs
    if len(given) >= 20 and given.min() >= 0:
        warnings.warn(f"no score in {name!r} is below 0; if they are probabilities, subtract 0.5", stacklevel=3)
    return np.sign(values.fillna(0).to_numpy(float)).astype(int)


def _coded(source: Any, ids: pd.Index) -> pd.Series:
    """The labels of a filled-in sample, by id."""
    sheet = Source(Path(source) if isinstance(source, str) else source, text="id", id="id", label="label").whole()
    labels = sheet.table["label"].to_pandas()
    # A spreadsheet may have turned the id 007 into 7, and an export may have put an apostrophe before -7.
    spelled = ids.astype(str)
    known = dict(zip(spelled.str.lstrip("0"), ids, strict=True)) | dict(zip(spelled, ids, strict=True))
    given = [str(id).removeprefix("'") for id in sheet.table["id"].to_pylist()]
    return labels.set_axis(pd.Index([known.get(id, id) for id in given], name="id"))


def _in_order(values: Any, source: Any) -> Any:
    """A Series made from the source's own rows belongs to them in order, whatever their index is."""
    if (
        isinstance(values, pd.Series)
        and values.index.name is None
        and isinstance(source, Corpus)
        and RENUMBERED in source.notes
    ):
        raise ValueError(f"the corpus was read from shuffled rows, so a Series {_EITHER_WAY}")
    same_rows = (
        isinstance(values, pd.Series)
        and isinstance(source, pd.DataFrame | pd.Series)
        and values.index.equals(source.index)
    )
    return values.tolist() if same_rows else values


def _by_id(values: Any, ids: pd.Index, name: str) -> pd.Series:
    """The values in the order of ``ids``, missing where none is given."""
    series = pd.Series(values) if isinstance(values, pd.Series | Mapping) else pd.Series(list(values))
    keyed = isinstance(values, pd.Series | Mapping)
    if keyed and series.index.is_unique and series.index.isin(ids).all():
        unnamed = (
            isinstance(values, pd.Series) and isinstance(series.index, pd.RangeIndex) and series.index.name is None
        )
        if unnamed and len(series) == len(ids) and not series.index.equals(ids):
            raise ValueError(f"{name!r} {_EITHER_WAY}")
        return series.reindex(ids)
    if series.index.equals(pd.RangeIndex(len(ids))):
        return series
    strays = series.index[~series.index.isin(ids) | series.index.duplicated()]
    problem = (
        f"the unknown or repeated ids {listed(strays, last='and', most=3)}" if keyed else f"{len(series):,} values"
    )
    raise ValueError(f"{name!r} has {problem}; give a Series indexed by id, or {len(ids):,} values in order")


def _label_signs(labels: pd.Series) -> Ints:
    return normalise_labels(labels).to_pandas().map(_SIGNS).fillna(0).to_numpy(int)


def _measures(truth: Ints, guess: Ints) -> dict[str, float]:
    n, right = len(truth), int((truth == guess).sum())
    row = {"n": n, "coverage": float((guess != 0).mean())}
    row |= dict(zip(["accuracy", "accuracy_low", "accuracy_high"], _wilson(right, n), strict=True))
    per_class, recalls, chance = {}, [], 0.0
    for label, sign in _SIGNS.items():
        actual, said, both = (
            int(flags.sum()) for flags in (truth == sign, guess == sign, (truth == sign) & (guess == sign))
        )
        per_class[f"precision_{label}"] = both / said if said else np.nan
        per_class[f"recall_{label}"] = both / actual if actual else np.nan
        recalls += [_wilson(both, actual)] if actual else []
        chance += actual * said / n**2
    # Newcombe's method: each side of the interval of a mean of proportions combines that side of their intervals.
    recall, low, high = np.array(recalls).T
    row["balanced_accuracy"] = recall.mean()
    row["balanced_accuracy_low"] = recall.mean() - np.linalg.norm(recall - low) / len(recall)
    row["balanced_accuracy_high"] = recall.mean() + np.linalg.norm(high - recall) / len(recall)
    return row | per_class | {"kappa": (right / n - chance) / (1 - chance) if chance < 1 else np.nan}


def _wilson(successes: int, trials: int) -> tuple[float, float, float]:
    """A proportion, and the ends of its Wilson score interval."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z / (trials + _Z**2) * np.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    share = successes / trials
    return share, min(max(centre - reach, 0), share), max(min(centre + reach, 1), share)


def _mcnemar(right: Flags, other: Flags) -> float:
    from scipy.special import bdtr

    wins, losses = int((right & ~other).sum()), int((other & ~right).sum())
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
