"""The parts that the workbench and the report share. Each is a list of charts and escaped HTML."""

from typing import Any

import pandas as pd

import kit
from kit.app.findings import Material, is_over_time, worth_showing
from kit.evaluation.compare import CROSS_VALIDATED, TRAINED, measured
from kit.evaluation.distribution import binned
from kit.findings.dates import AmbiguousDates
from kit.views import charts, text

_BARS, _MAPPED = 20, 120
_WORDING = {
    2: ("clearly positive or negative", "The score’s sign", "both"),
    3: ("positive, negative or neutral", "The prediction", "the three"),
}
_CAVEATS = {
    TRAINED: "The model was trained on this text, so that is too high.",
    CROSS_VALIDATED: "The model learned from these labels, so each was judged by a version that had not seen it.",
}


def overview(material: Material, scores: kit.Scores) -> list[Any]:
    """The spread of sentiment, and its accuracy where there are labels."""
    documents = scores.documents[scores.documents["sentiment"].notna()]
    shown: list[Any] = [text.note(scores.summary().replace("documents", "reviews", 1) + ".")]
    if len(documents):
        title = f"{(documents['prediction'] == 'positive').mean():.0%} of the scored reviews are positive"
        counts = binned(documents["sentiment"], documents["prediction"])
        shown.append(charts.histogram(counts, title=title, x="Sentiment, from −1 to 1", y="Reviews"))
    return shown + accuracy(material, scores)


def accuracy(material: Material, scores: kit.Scores) -> list[str]:
    """How the predictions agree with the labels, if these reviews have any, and what a sample says of the whole."""
    if material.labels is None:
        return []
    labels = material.labels._replace(by_id=material.labels.by_id[scores.documents["id"]])
    if not (abs(labels.signs) == 1).any():
        return []
    table = measured({"": scores}, labels)
    row, source = table.iloc[0], "labels in the checked sample" if labels.chosen else "labels or stars of their own"
    classes, judge, kinds = _WORDING[row["classes"]]
    sentences = [
        f"{int(row['n']):,} reviews have {source} that are {classes}. {judge} agrees with {row['accuracy']:.1%} "
        f"of them (95% interval {row['accuracy_low']:.1%} to {row['accuracy_high']:.1%}), or "
        f"{row['balanced_accuracy']:.1%} when {kinds} kinds count equally.",
        _CAVEATS.get(row.get("note"), ""),
    ]
    if mixed := (labels.by_id == "mixed").sum():
        sentences.append(f"Left out: {mixed:,} labelled mixed.")
    shown = [text.note(" ".join(filter(None, sentences)))]
    if table.shares is not None:
        shares = [
            f"{share:.0%} {label} ({low:.0%} to {high:.0%})"
            for label, share, low, high, *_ in table.shares.loc[""][::-1].itertuples()
        ]
        corrected = f"Corrected for the model’s errors, all {len(scores):,} reviews are about {', '.join(shares)}"
        shown.append(text.note(f"{corrected}, if the sample was drawn at random."))
    if row["classes"] == 3:
        confusion = table.confusion.loc[""].rename_axis(index=None, columns=None)
        headings = ["Called negative", "Called neutral", "Called positive", "No prediction"]
        shown.append(text.table(confusion.rename("Labelled {}".format).set_axis(headings, axis=1)))
    return shown


def by_column(scores: kit.Scores, column: str, *, always: bool = True) -> list[Any]:
    """``Scores.by``: over time for periods, and otherwise for its largest groups; ``always``, or if it is worth it."""
    try:
        table = scores.by(column)
    except AmbiguousDates:
        return [text.note(f"The dates in “{column}” could have the day or the month first. Save them as 2024-01-31.")]
    if not (always or worth_showing(table)):
        return []
    scored = table[table["mean"].notna()]
    if scored.empty:
        return [text.note("None of these reviews has a score.")]
    if is_over_time(scored):
        periods = scored[scored.index.notna()]
        title = (
            f"By {column}, sentiment was highest in {periods['mean'].idxmax()} and lowest in {periods['mean'].idxmin()}"
        )
        return [charts.trend(periods, title=title, y="Mean sentiment, with 95% interval")]
    largest = scored[scored["n"].rank(ascending=False, method="first") <= _BARS]
    largest = (
        largest
        if largest.index.dtype.kind in "iuf" or largest.index.dtype == "category"
        else largest.sort_values("mean", ascending=False)
    )
    names = [
        "(blank)" if pd.isna(name) else f"{name:g}" if isinstance(name, float) else str(name)[:40]
        for name in largest.index
    ]
    title = f"By {column}, {names[largest['mean'].argmax()]} scores highest"
    title += f" (of the {_BARS} largest of {len(scored):,} groups)" * (len(scored) > _BARS)
    largest = largest.set_axis([f"{name} (n = {n:,})" for name, n in zip(names, largest["n"], strict=True)])
    return [charts.intervals(largest, "mean", title=title, x="Mean sentiment, with 95% interval", y=column)]


def phrase_map(totals: pd.DataFrame) -> Any:
    """The phrases that move the scores most."""
    title = f"“{totals.index[0][:60]}” moves the scores most" if len(totals) else "No phrase was found"
    return charts.phrase_map(totals.head(_MAPPED), title=title)


def aspects(scores: kit.Scores) -> list[Any]:
    """What is praised and what is criticised."""
    found = scores.aspects(k=12)
    if found.empty:
        return [text.note("No opinion could be tied to an aspect.")]
    leaders = [f"most {side}: {found[side].idxmax()[:40]}" for side in ("praised", "criticised") if found[side].any()]
    chart = charts.grouped_bars(
        found[["praised", "criticised"]], title="; ".join(leaders).capitalize(), x="Reviews", y="Aspect"
    )
    words = found.filter(like="_").rename(columns=lambda name: name.replace("_", " ").capitalize())
    return [chart, text.table(words.iloc[:, [0, 2, 1, 3]].rename_axis(None))]
