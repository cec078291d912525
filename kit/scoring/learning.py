"""Adapting to a corpus. What is known judges the documents, and they teach their other phrases; then labels do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import Floats
from kit.corpus.batches import Batch
from kit.corpus.corpus import as_batches, documents_of
from kit.corpus.labelled import labels_of
from kit.measures import SIGNS, by_sign, classes_of, dealt, measures
from kit.notes import InputError, Topic
from kit.scoring.fitting import Fit, fitted
from kit.scoring.lesson import Lesson
from kit.scoring.model import Model
from kit.scoring.seeds import REVIEW_SEEDS, Seeds
from kit.scoring.taught import TAUGHT, outdated, text_hashes
from kit.scoring.verdicts import likeliest
from kit.work import each, progress

MOST_BYTES = 150_000_000
"""From a corpus with more text than this, batches that hold about so much are taken at even steps."""
FOLDS, FEWEST_LABELS = 5, 20


class TooFewLabels(InputError):
    """The labels are sound, but too few or too one-sided to learn from."""


def learn(
    corpus: Any, *, labels: Any = None, seeds: Seeds = REVIEW_SEEDS, prior: str | Model | None = "general"
) -> Model:
    """A model adapted to this corpus. Copies and near copies count once, and nothing is random.

    No label or rating is read unless ``labels`` is given: a filled-in ``kit.sample``, a Series by id, or the name of a
    column of labels or stars. ``model.about["cross_validated"]`` then has its accuracy on labels that it had not seen.

    It starts from ``prior`` (the general model, or one of your own) and the seeds. With ``prior=None`` it starts from
    the seeds alone, which may then be the poles of any axis, such as cheap and expensive.

    >>> import kit
    >>> learned = learn(kit.datasets.product_reviews()).weights["learned"]
    >>> bool(learned["compact"] > 0 > learned["called"])
    True
    """
    whole = as_batches(corpus)
    truth = None if labels is None else labels_of(corpus, whole, labels).signs
    batches, truth = _within_limit(whole, truth)
    lesson = Lesson(batches, seeds, prior)
    known, read = lesson.known(), len(lesson.original)
    about = {
        "method": "learned",
        "prior": lesson.prior and lesson.prior.about["method"],
        "documents": read,
        "copies": read - len(lesson.distinct),
        "positive_seeds": list(seeds.positive),
        "negative_seeds": list(seeds.negative),
    }
    if (size := sum(batch.size for batch in whole)) > read:
        about["sampled_from"] = size
    if lesson.prior and "trained_on" in lesson.prior.about:
        about["trained_on"] = lesson.prior.about["trained_on"]
    fit, taught = Fit(lesson.tidy(lesson.adapt(known), known)), outdated((lesson.prior or Model).taught)
    if truth is not None:
        fit, figures, record = _from_labels(lesson, batches, truth, fit, known)
        if np.isin(record["text"], taught["text"]).any():  # The prior knew these labels, so no fold is a fair test.
            del figures["cross_validated"]
        taught, about = np.concatenate([taught, record]), about | figures
    return lesson.model(fit, known, about, taught[np.unique(taught["text"], return_index=True)[1]])


def seed_stability(corpus: Any, *, seeds: Seeds = REVIEW_SEEDS, prior: str | Model | None = "general") -> pd.DataFrame:
    """What ``learn`` gives with each seed left out, against all of them.

    ``agreement`` is the share of documents whose prediction stays, and ``correlation`` is that of their scores.
    """
    lesson = Lesson(_within_limit(as_batches(corpus), None)[0], seeds, prior)
    scores = pd.Series(lesson.examples.counts @ lesson.adapt(lesson.known()))
    rows = []
    for pole, words in (("positive", seeds.positive), ("negative", seeds.negative)):
        for seed in progress(words, f"Leaving out {pole} seeds") if len(scores) > 5000 else words:
            without = pd.Series(lesson.examples.counts @ lesson.adapt(lesson.known(leave_out=seed)))
            correlation = scores.corr(without) if scores.std() > 0 and without.std() > 0 else np.nan
            rows.append((seed, pole, (np.sign(scores) == np.sign(without)).mean(), correlation))
    return pd.DataFrame(rows, columns=["seed", "pole", "agreement", "correlation"]).set_index("seed")


def _within_limit(batches: Sequence[Batch], truth: Any) -> tuple[list[Batch], Any]:
    """The batches to learn from, and their labels. Labels are scarce, so those in skipped batches are brought along."""
    share = min(MOST_BYTES / max(sum(batch.text_bytes for batch in batches), 1), 1)
    chosen = np.linspace(0, len(batches) - 1, max(round(share * len(batches)), 1)).round().astype(int)
    taken = [batches[number].held() for number in chosen]
    if truth is None or len(taken) == len(batches):
        return taken, truth
    parts = np.split(truth, np.cumsum([batch.size for batch in batches])[:-1])
    signs, texts, room = [parts[number] for number in chosen], list[str](), MOST_BYTES // 10
    for number in np.setdiff1d(np.arange(len(batches)), chosen):
        if room > 0 and (labelled := ~np.isnan(parts[number])).any():
            text = batches[number].documents(["text"])["text"].filter(labelled)
            texts, signs, room = texts + text.to_pylist(), [*signs, parts[number][labelled]], room - text.nbytes
    return [*taken, *as_batches(pd.Series(texts, dtype=str))], np.concatenate(signs)


def _from_labels(
    lesson: Lesson, batches: Sequence[Batch], truth: Floats, start: Fit, known: Floats
) -> tuple[Fit, dict[str, Any], Any]:
    """The fit to all of the labels, its cross-validated figures, and the record of what it was taught."""
    given = pd.DataFrame({"original": lesson.original, "truth": truth}).dropna().drop_duplicates()
    rows, signs = given.index.to_numpy(), given["truth"].to_numpy()
    counts = {label: int((signs == SIGNS[label]).sum()) for label in classes_of(signs)}
    _check_enough(counts, lesson)

    # A text shares a fold with its copies, labelled or not.
    families, fold = given.drop_duplicates("original"), np.full(len(truth), -1)
    fold[families["original"]] = dealt(families["truth"], FOLDS, seed=0)
    fold = fold[lesson.original]

    def without(held_out: int) -> Fit:
        kept = fold[rows] != held_out
        fit = fitted(lesson.examples.rows(rows[kept]), signs[kept], start.weights, lesson.evidence.credit)
        return fit._replace(weights=lesson.tidy(fit.weights, known))

    *partial, fit = each(without, range(FOLDS + 1), label="Learning from labels", long=FOLDS + 2 * (len(rows) < 2000))
    verdicts = np.zeros((2, len(truth)))
    for number, trial in enumerate(partial):
        verdicts[:, fold == number] = lesson.examples.rows(np.flatnonzero(fold == number)).verdicts(trial)

    def figures(score: Floats, neutral: Floats) -> dict[str, float]:
        found = measures(signs, likeliest(score, neutral) if "neutral" in counts else by_sign(score))
        return {name: round(float(found[name]), 3) for name in ("accuracy", "balanced_accuracy", "macro_f1")}

    record = np.zeros((fold >= 0).sum(), TAUGHT)
    record["text"] = text_hashes(documents_of(batches, ["text"])["text"][fold >= 0].fillna(""))
    record["score"], record["p_neutral"] = verdicts[:, fold >= 0]
    before = figures(*lesson.examples.rows(rows).verdicts(start))
    return fit, {"labels": counts, "cross_validated": figures(*verdicts[:, rows]), "without_labels": before}, record


def _check_enough(counts: dict[str, int], lesson: Lesson) -> None:
    have = ", ".join(f"{count:,} {label}" for label, count in counts.items())
    if missing := [label for label in ("positive", "negative") if not counts[label]]:
        problem = f"have only one class of opinion ({have}); learning needs {missing[0]} reviews too"
    elif sum(counts.values()) < FEWEST_LABELS or min(counts["positive"], counts["negative"]) < FOLDS:
        needed = f"{FEWEST_LABELS}, with {FOLDS} positive and {FOLDS} negative"
        problem = f"are too few to learn from ({have}, counting copies once); label at least {needed}"
    elif "neutral" in counts and not lesson.reader:
        raise ValueError("the labels have a neutral class, which a model can learn only with prior='general'")
    else:
        return
    raise TooFewLabels(Topic.LABELS, f"the labels {problem}")
