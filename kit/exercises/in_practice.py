"""Checks for the tour and for the notebooks on using the kit: 00, 06, and 08 to 10."""

import re
from math import ceil, log, log2
from typing import Any

import pandas as pd

import kit
from kit.exercises.marking import called, exercise, expect, of_kind, require
from kit.resources import NOTEBOOKS


def _hotels() -> kit.Scores:
    return kit.score(NOTEBOOKS / "sample_reviews.csv")


def _prediction(text: str, model: kit.Model | None = None) -> str:
    return kit.score([text], model).documents["prediction"].fillna("nothing").iloc[0]


@exercise("00.1")
def praise_with_a_bad_word(answer: Any) -> None:
    text = of_kind(answer, str, "a sentence, in quotes")
    require(re.search(r"\bbad\b", text, re.IGNORECASE), "The sentence must have the word “bad” in it.")
    said = _prediction(text)
    require(said == "positive", f"The model calls that {said}. What could come before “bad” to turn it round?")


@exercise("00.2")
def commonest_compliment(answer: Any) -> None:
    name = of_kind(answer, str, "a theme’s name, in quotes").strip().lower()
    compliments = kit.score(kit.datasets.pros_cons()).themes(polarity="positive")
    expect(name, compliments.index[0].lower(), "Run scores.themes(polarity='positive'), and read its first row.")


@exercise("06.1")
def log_odds(answer: Any) -> None:
    positive, negative = 0.6, 0.2
    expect(
        answer,
        log(positive / negative),
        "The score is the natural logarithm of p_positive over p_negative.",
        (positive - negative, "That is the sentiment. The score is the log odds."),
        (positive / negative, "Those are the odds. Now take their natural logarithm."),
        (log2(positive / negative), "SO-PMI uses log2, but this score uses the natural logarithm."),
    )


@exercise("06.2")
def edited_model(answer: Any) -> None:
    model = of_kind(answer, kit.Model, "a model, such as edit gives back")
    for text, right, hint in [
        ("This horror film is sick.", "positive", "Give “sick” a weight well above zero, and keep what edit returns."),
        ("This horror film is dull.", "negative", "Edit the general model, and change only that one word."),
    ]:
        said = _prediction(text, model)
        require(said == right, f"Your model calls “{text}” {said}. {hint}")


@exercise("08.1")
def lowest_group(answer: Any) -> None:
    scores = _hotels()
    for column in ("hotel", "date"):
        means = scores.by(column)["mean"]
        slip = (str(means.idxmax()), "That is the highest.")
        hint = "Use the column that you are given, and find the row of scores.by with the lowest mean."
        expect(called(answer, scores, column), str(means.idxmin()), hint, slip, case=(scores, column))


@exercise("08.2")
def mixed_share(answer: Any) -> None:
    scores = _hotels()
    mixed = scores.documents["mixed"]
    slip = (mixed.sum(), "That is their number. Give their share of all the reviews.")
    expect(called(answer, scores), mixed.mean(), "Look at the column mixed of scores.documents.", slip, case=[scores])


@exercise("09.1")
def critics(answer: Any) -> None:
    mentions = pd.DataFrame(
        {
            "id": [1, 1, 1, 2, 3, 4, 5, 6],
            "aspect": ["bed"] * 6 + ["wifi"] * 2,
            "polarity": ["negative"] * 4 + ["positive"] * 2 + ["negative", "positive"],
        }
    )
    for aspect in ("bed", "wifi"):
        about = mentions[mentions["aspect"] == aspect]
        against = about[about["polarity"] == "negative"]
        expect(
            called(answer, mentions.copy(), aspect),
            against["id"].nunique(),
            "Keep the negative rows of that aspect, and count their different ids.",
            (len(against), "That counts clauses, or praise too. Count each review that criticises it once."),
            case=(mentions, aspect),
        )


@exercise("09.2")
def first_to_fix(answer: Any) -> None:
    themes = pd.DataFrame(
        {"share": [0.01, 0.10, 0.30], "stars": [-3.0, -1.5, -0.2]}, index=["bedbugs", "noisy room", "slow lift"]
    )
    expect(
        called(answer, themes.copy()),
        (themes["share"] * themes["stars"]).idxmin(),
        "Multiply share by stars, and give the name of the row that is furthest below zero.",
        (themes["stars"].idxmin(), "That one goes with the most lost stars in a review, but few reviews have it."),
        (themes["share"].idxmax(), "That one is the commonest, but it goes with few lost stars."),
        case=[themes],
    )


@exercise("10.1")
def labels_needed(answer: Any) -> None:
    right = 1.96**2 * 0.9 * 0.1 / 0.05**2
    expect(
        answer,
        ceil(right),
        "Set 1.96 × √(p (1 − p) / n) equal to 0.05, and solve for n.",
        (right / 1.96, "Square the 1.96 as well."),
        (right / 4, "That gives ±10 points."),
        within=1,
    )


@exercise("10.2")
def corrected_share(answer: Any) -> None:
    for case in [(0.30, 0.34, 0.25), (0.10, 0.08, 0.15)]:
        model_on_all, model_on_sample, labels_on_sample = case
        excess = model_on_sample - labels_on_sample
        expect(
            called(answer, *case),
            model_on_all - excess,
            "Find by how much the model overcounts in the sample, and take that from its share of the whole.",
            (model_on_all + excess, "That moves the estimate the wrong way."),
            case=case,
        )
