"""Scores against labels: accuracy, its uncertainty, and whether two methods really differ."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Floats
from kit.checks import listed
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches, documents_of
from kit.corpus.labelled import Labels, by_id, in_order, labels_of
from kit.evaluation import shares
from kit.evaluation.guesses import guesses
from kit.evaluation.overlap import share_seen
from kit.measures import SIGNS, by_sign, classes_of, mcnemar, measures
from kit.noted import Noted
from kit.notes import counted
from kit.scoring.scores import Scores

TRAINED, CROSS_VALIDATED = "its own training data", "cross-validated"
_HOW = {
    2: "Two classes: each method is judged by the sign of its score, and no prediction counts as wrong.",
    3: "Three classes: each method is judged by its prediction, and no prediction counts as wrong.",
}


class Comparison(Noted):
    """A row for each method. It shows itself with its ``notes``, its ``confusion`` table and any ``shares``."""

    _metadata = ["confusion", "shares"]  # noqa: RUF012
    confusion: pd.DataFrame
    """By method and label, how many documents got each prediction."""
    shares: pd.DataFrame | None
    """By method and label, the share of the whole corpus; None unless the labels are a random sample's."""

    def _parts(self) -> dict[str, pd.DataFrame]:
        parts = super()._parts() | {"How many of each label got each prediction": self.confusion}
        caption = "Each label's share of the whole corpus, corrected for the method's errors, and in the sample alone"
        return parts if self.shares is None else parts | {caption: self.shares}


def compare(scores: Mapping[str, Scores | pd.Series], corpus: Any, *, labels: Any = None) -> Comparison:
    """A row for each method, measured on the documents labelled positive, negative or neutral.

    With no neutral label, each is judged by the sign of its score. No prediction counts as wrong.

    A method is a ``Scores``, or another tool's results as a Series indexed by id: numbers whose sign is the polarity,
    or labels. ``labels`` (a filled-in ``kit.sample``, a Series or dict by id, a list in order, or a column's name)
    replaces the corpus's, and may cover only some documents. ``_low`` and ``_high`` bound 95% intervals. ``p_value`` is
    McNemar's exact test against the first row. The result also has ``notes``, ``confusion`` and ``shares``.

    >>> reviews = pd.DataFrame({"text": list("abcd"), "label": ["pos", "pos", "pos", "neg"]})
    >>> compare({"mine": pd.Series([0.9, 0.2, -0.1, -0.5])}, reviews)[["accuracy", "balanced_accuracy", "kappa"]]
            accuracy  balanced_accuracy  kappa
    method
    mine        0.75           0.833333    0.5
    """
    if not isinstance(scores, Mapping) or not scores:
        raise TypeError("compare takes named results, such as compare({'SO-PMI': scores}, corpus)")
    batches = as_batches(corpus)
    for name, result in scores.items():
        if isinstance(result, Scores) and _from_other_rows(result, batches):
            raise ValueError(f"{name!r} scored these texts under other ids; score the same rows, in the same order")
    table = measured({name: in_order(one, corpus) for name, one in scores.items()}, labels_of(corpus, batches, labels))
    if "note" in table and len(trained := table.index[table["note"] == TRAINED]):
        message = f"the model behind {listed(trained, last='and')} was trained on this text and other people's labels"
        warnings.warn(f"{message} for it, so its figures are too high", stacklevel=2)
    return table


def measured(results: Mapping[str, Any], labels: Labels) -> Comparison:
    """``compare``, once the labels have been matched to the documents."""
    found = {name: guesses(result, labels.by_id.index, name) for name, result in results.items()}
    signs = labels.signs
    unfair = np.any([table["unfair"] for table in found.values()], axis=0) & ~np.isnan(signs)
    used = ~np.isnan(signs) & ~unfair
    if not used.any():
        raise ValueError("a model learned from all of these labels and has been changed since; label a new sample")
    truth, classes = signs[used], len(classes_of(signs[used]))
    said = {name: table["two" if classes == 2 else "three"].to_numpy()[used] for name, table in found.items()}
    first = next(iter(said))
    rows = {
        name: measures(truth, guess)
        | {"p_value": np.nan if name == first else mcnemar(guess == truth, said[first] == truth)}
        for name, guess in said.items()
    }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")
    table.insert(1, "left_out", (~used).sum())
    table.insert(2, "classes", classes)

    notes, remarks = [_HOW[classes], _left_out(labels.by_id.mask(unfair, "taught")[~used], len(used))], {}
    for name, result in results.items():
        if taught := found[name]["taught"][used].sum():
            remarks[name] = CROSS_VALIDATED
            notes.append(f"{name!r} learned from {taught:,} of these labels, so on those it is cross-validated.")
        if isinstance(result, Scores) and "trained_on" in result.model.about and share_seen(result.batches) > 0.05:
            remarks[name] = TRAINED
            notes.append(f"The model behind {name!r} was trained on this text, so its figures are too high.")
    comparison = Comparison(table.assign(note=[remarks.get(name, "") for name in rows]) if remarks else table)
    comparison.confusion = pd.concat({name: _confusion(truth, guess) for name, guess in said.items()}, names=["method"])
    comparison.shares, doubts = _shares(found, labels) if not unfair.any() else (None, [])
    comparison.attrs["notes"] = notes + doubts
    return comparison


def neutral_bands(scores: Scores, corpus: Any, *, labels: Any = None) -> pd.DataFrame:
    """Accuracy against coverage on the positive and negative documents, by which to choose ``model.edit(neutral=...)``.

    Each row is a band that leaves a further tenth of the documents undecided. Accuracy is over those still decided.
    """
    given = labels_of(corpus, as_batches(corpus), labels)
    polar = np.abs(given.signs) == 1
    values = by_id(scores.documents.set_index("id")["score"], given.by_id.index, "scores").fillna(0).to_numpy()[polar]
    truth, rows = given.signs[polar], {}
    for band in sorted({0.0, *(float(f"{edge:.2g}") for edge in np.quantile(np.abs(values), np.arange(1, 10) / 10))}):
        decided = np.abs(values) > band
        if decided.any():
            rows[band] = measures(truth[decided], by_sign(values[decided])) | {"coverage": decided.mean()}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["coverage", "accuracy", "balanced_accuracy", "n"])
    return table.rename_axis("neutral")


def _left_out(labels: pd.Series, total: int) -> str:
    if labels.empty:
        return f"Measured on all {counted(total, 'document')}; none is left out."
    reasons = {"": "with no label", "mixed": "labelled mixed", "taught": "whose labels a changed model learned from"}
    counts = labels.fillna("").map(reasons).fillna("with another label").value_counts(sort=False)
    counts = counts.sort_values(ascending=False, kind="stable")
    why = ", ".join(f"{count:,} {reason}" for reason, count in counts.items())
    return f"Measured on {total - len(labels):,} of {total:,} documents. Left out: {why}."


def _confusion(truth: Floats, guess: Floats) -> pd.DataFrame:
    classes = [label for label in ("negative", "neutral", "positive") if label in classes_of(truth)]
    said = {label: guess == SIGNS[label] for label in classes} | {"none": np.isnan(guess)}
    counts = {name: [(flags & (truth == SIGNS[label])).sum() for label in classes] for name, flags in said.items()}
    return pd.DataFrame(counts, pd.Index(classes, name="label")).rename_axis(columns="prediction")


def _shares(found: dict[str, pd.DataFrame], labels: Labels) -> tuple[pd.DataFrame | None, list[str]]:
    """The corrected shares if the labels are those of a random sample, and a note on that."""
    sampled = labels.by_id.notna().to_numpy()
    if not labels.chosen or sampled.all():
        return None, []
    if sampled.sum() < shares.FEWEST:
        return None, [f"Estimating each label's share of the corpus needs {shares.FEWEST} labels."]
    # A method that judged only the sample can say nothing of the rest.
    whole = {name: table for name, table in found.items() if table["three"][~sampled].notna().any()}
    clues = {name: table[["positive", "negative"]].to_numpy() for name, table in whole.items()}
    if not clues:
        return None, []
    if not all(shares.looks_random(sampled, values) for values in clues.values()):
        return None, ["The labelled documents are unlike the rest, so no share of the corpus is estimated from them."]
    tables = {name: shares.corrected_shares(labels.by_id, values) for name, values in clues.items()}
    return pd.concat(tables, names=["method"]), ["The shares hold only if the labelled documents were drawn at random."]


def _from_other_rows(scores: Scores, batches: Sequence[Batch]) -> bool:
    """Whether many of the scored texts are the corpus's, but belong there to other ids."""
    if scores.batches is batches:
        return False
    scored, given = (documents_of(some, ["id", "text"]).set_index("id")["text"] for some in (scores.batches, batches))
    scored = scored[scored.index.isin(given.index)][:1000]
    moved = scored[scored != given[scored.index]]
    return 5 * moved.isin(given).sum() > len(scored) if len(moved) else False
