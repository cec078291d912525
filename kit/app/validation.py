"""How well some scores agree with the user's labels or stars, in words."""

from typing import Any, NamedTuple

import pandas as pd

import kit
from kit.corpus.corpus import Corpus
from kit.corpus.labelled import Labels, has_labels, labels_of, made_from_stars
from kit.evaluation.compare import CROSS_VALIDATED, TRAINED, measured
from kit.notes import counted

_WORDING = {
    2: ("clearly positive or negative", "The score’s sign", "both"),
    3: ("positive, negative or neutral", "The prediction", "the three"),
}
_CAVEATS = {
    TRAINED: "The model was trained on this text, so that is too high.",
    CROSS_VALIDATED: "The model learned from these labels, so each was judged by a version that had not seen it.",
}


class Validation(NamedTuple):
    """``brief`` is one sentence for a busy reader, and ``sentences`` are for a methods section."""

    brief: str
    sentences: list[str]
    table: pd.DataFrame
    confusion: pd.DataFrame
    chosen: bool
    """Whether the labels are a sample's, and not the file's own."""


def validation(corpus: Corpus, scores: kit.Scores, labels: Any = None) -> Validation | None:
    """Against these labels, or else the corpus's own. None if none of the scored reviews has one that takes a side."""
    if labels is None and not has_labels(corpus.shards):
        return None
    whole = labels_of(corpus, corpus.shards, labels)
    # A rating with no text is no test of the model. A sample is kept whole, or it would not be a random one.
    judged = scores.documents["prediction"].notna().to_numpy() | whole.chosen
    given = Labels(whole.by_id[scores.kept].where(judged), whole.chosen)
    if not (abs(given.signs) == 1).any():
        return None
    table = measured({"": scores}, given)
    row, stars = table.iloc[0], not given.chosen and made_from_stars(corpus.shards)
    source = "labels in the checked sample" if given.chosen else "stars" if stars else "labels of their own"
    (classes, judge, kinds), caveat = _WORDING[row["classes"]], _CAVEATS.get(row.get("note"), "")
    sentences = [
        f"Of the reviews{'' if given.chosen else ' that got a prediction'}, {int(row['n']):,} have {source} "
        f"that are {classes}. {judge} agrees with "
        f"{row['accuracy']:.1%} of them (95% interval {row['accuracy_low']:.1%} to {row['accuracy_high']:.1%}), or "
        f"{row['balanced_accuracy']:.1%} when {kinds} kinds count equally.",
        caveat,
    ]
    if mixed := (given.by_id == "mixed").sum():
        sentences.append(f"Left out: {mixed:,} labelled mixed.")
    if table.shares is not None:
        shares = [
            f"{share:.0%} {label} ({low:.0%} to {high:.0%})"
            for label, share, low, high, *_ in table.shares.loc[""][::-1].itertuples()
        ]
        corrected = f"Corrected for the model’s errors, all {len(scores):,} reviews are about {', '.join(shares)}"
        sentences.append(f"{corrected}, if the sample was drawn at random.")
    checked = counted(int(row["n"]), "clear rating" if stars else "label")
    brief = f"The verdicts come from the text, and agree with {row['accuracy']:.0%} of {checked}."
    confusion = table.confusion.loc[""].rename_axis(index=None, columns=None).rename("Labelled {}".format)
    confusion = confusion.rename(columns=lambda name: "No prediction" if name == "none" else f"Called {name}")
    return Validation(
        f"{brief} {caveat * (row.get('note') == TRAINED)}",
        list(filter(None, sentences)),
        table[["n", "accuracy"]],
        confusion,
        given.chosen,
    )
