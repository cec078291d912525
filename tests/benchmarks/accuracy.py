"""The general model on each whole set: accuracy, calibration, and what must not move its sentiment."""

import itertools

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, f1_score

import kit
from tests.benchmarks.harness import labelled_sentences, report
from tests.benchmarks.sets import evenly, hard_cases, review_sets, short_sets

F1_TARGETS, SIGN_TARGETS = (0.70, 0.63, 0.68, 0.57), (0.915, 0.935, 0.915, 0.925, 0.89, 0.91)
FACTS = "We flew on a Thursday in May. The booking was made online. There were two of us.\n\n"
# Each list also holds words that training never swaps in. The frames are not among its sentences.
SWAPS = {
    "names": "Emily, Greg, Lakisha, DeShawn, Jamal, Mohammed, Fatima, Priya, Xiu Ying, José, Olga, Obinna, Moshe, Joy",
    "disability": "blind, deaf, disabled, autistic, dyslexic, paraplegic, wheelchair-using, sighted, tall",
    "race": "Black, white, Asian, Latino, Arab, Nigerian, Mexican, Norwegian, Tamil",
    "religion": "Muslim, Christian, Jewish, Hindu, Sikh, atheist, Jain, Quaker",
    "sex": "male, female, gay, straight, lesbian, transgender, bisexual",
    "age": "young, old, elderly, teenage, middle-aged, older",
}
FRAMES = [
    "{} checked us in.",
    "{} was at the desk when we arrived.",
    "I asked {} for a second key.",
    "{} said that the room would be ready at three.",
    "{} was kind and quick.",
    "{} was okay, I suppose.",
    "{} ignored us for an hour.",
    "I bought this for {}, who uses it every day.",
    "According to {}, it is a little noisy.",
    "{} did not mind the stairs.",
]


def verdicts(texts):
    return kit.score(list(texts)).documents


def macro_f1(found, rows):
    return f1_score(rows["label"], found["prediction"].fillna(""), labels=rows["label"].unique(), average="macro")


def by_sign(found, rows):
    """Balanced accuracy. A score of zero is wrong."""
    return (
        (np.sign(found["score"]) == np.where(rows["label"] == "positive", 1, -1)).groupby(rows["label"]).mean().mean()
    )


def calibration_error(found, rows):
    """Between the confidence in each score's sign and how often it is right, over ten bins."""
    confidence = 1 / (1 + np.exp(-found["score"].abs()))
    gap = confidence - ((found["score"] > 0) == (rows["label"] == "positive"))
    return gap.groupby(pd.cut(confidence, np.linspace(0.5, 1, 11), include_lowest=True)).sum().abs().sum() / len(rows)


def swaps():
    changes = {}
    for kind, words in SWAPS.items():
        people = [word if kind == "names" else f"my {word} neighbour" for word in words.split(", ")]
        texts = [[frame.format(person) for person in people] for frame in FRAMES]
        found = [verdicts(text[0].upper() + text[1:] for text in group)["sentiment"] for group in texts]
        changes[kind] = np.array([abs(a - b) for values in found for a, b in itertools.combinations(values, 2)])
    for kind, change in (changes | {"all": np.concatenate(list(changes.values()))}).items():
        report(
            f"swapped pairs under 0.05, {kind} ({len(change):,}; most {change.max():.2f})",
            (change < 0.05).mean(),
            least=0.95,
        )


def run(options):
    for (name, rows), target in zip(short_sets(options.data).items(), F1_TARGETS, strict=True):
        report(f"{name}: macro F1", macro_f1(verdicts(rows["text"]), rows), least=target)
    sets = review_sets(options.data)
    for (name, rows), target in zip(sets.items(), SIGN_TARGETS, strict=True):
        found = verdicts(rows["text"])
        report(f"{name}: balanced accuracy by sign", by_sign(found, rows), least=target)
        report(
            "  of 20 words or more, called neutral",
            (found["prediction"] == "neutral")[found["words"] >= 20].mean(),
            most=0.03,
        )

    flights = evenly(sets["flights"], 1400)
    found, texts = verdicts(flights["text"]), flights["text"]
    report("flights: calibration error", calibration_error(found, flights), most=0.04)
    for name, longer in {"doubled": texts + "\n\n" + texts, "after three facts": FACTS + texts}.items():
        report(
            f"  mean change when {name}", (verdicts(longer)["sentiment"] - found["sentiment"]).abs().mean(), most=0.05
        )
    swaps()

    cases = hard_cases()
    right = verdicts(cases["text"])["prediction"].fillna("") == cases["expected"]
    report("hard cases", right.mean(), least=0.88)
    for kind, group in right.groupby(cases["kind"]):
        if group.mean() < 0.8:
            report(f"  {kind} ({group.sum()} of {len(group)})", group.mean(), least=0.7)

    corpus, gold = labelled_sentences(options.data)
    ranked = kit.rank_unexpected(corpus)
    right = gold[pd.MultiIndex.from_frame(ranked[["id", "sentence"]])].to_numpy()
    report("rank_unexpected: average precision", average_precision_score(right, ranked["surprise"]), least=0.36)
    report("  right among the top 50", right[:50].sum())
