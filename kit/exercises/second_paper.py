"""Checks for the notebooks on class patterns and unexpected sentences: 04 and 05."""

from typing import Any

import pandas as pd

import kit
from kit.exercises.marking import called, exercise, expect, of_kind, require


def _positive(review: str) -> pd.DataFrame:
    return pd.DataFrame({"text": [review], "label": ["positive"]})


def _be_happy() -> pd.DataFrame:
    """The one class pattern of notebook 05's first example."""
    return kit.mine_patterns(_positive("I am happy. My wife is happy. The dog is happy."), min_support=3)


@exercise("04.1")
def support(answer: Any) -> None:
    review = "The film is very good. The cast was good. This film is not long. The film was not good."
    right = len(kit.find_pattern(_positive(review), "film/N be/V good/ADJ"))
    expect(
        answer,
        right,
        "Write out the items of all four sentences, and look for these three in order.",
        (right - 1, "Gaps are allowed, whether the item in the gap is “very” or NEG."),
    )


@exercise("04.2")
def holds(answer: Any) -> None:
    items = ["film", "be", "very", "good"]
    for pattern, hint in [
        (["film", "be"], "The items are there, and in order."),
        (["be", "good"], "Gaps are allowed."),
        (["be", "bad"], "Every item of the pattern must be there."),
        (["good", "film"], "The order matters."),
        (["very", "very"], "Each item of the sentence can be used only once."),
    ]:
        rest = iter(items)
        right = all(item in rest for item in pattern)
        expect(called(answer, items[:], pattern[:]), right, hint, case=(items, pattern))


@exercise("04.3")
def own_pattern(answer: Any) -> None:
    reviews = _positive("It is not very good. It was never very funny. It is very good. It is not so good. Not very.")
    found = kit.find_pattern(reviews, of_kind(answer, str, "a pattern, in quotes"))["text"].tolist()
    wanted = kit.find_pattern(reviews, "NEG very/ADV */ADJ")["text"].tolist()
    for sentence in wanted:
        require(sentence in found, f"It misses “{sentence}” Any negation is NEG, and any lemma is *.")
    for sentence in found:
        require(sentence in wanted, f"It also finds “{sentence}” The pattern needs all three items.")


@exercise("05.1")
def two_changes(answer: Any) -> None:
    right = len(kit.unexpected_patterns(_be_happy(), phi=2))
    expect(
        answer,
        right,
        "Only one word has an antonym, so there is no opposition. List the ways to insert two NEG items.",
        (3, "Both NEG items may also go in the same place."),
        (9, "The two NEG items are alike, so swapping them makes no new pattern."),
    )


@exercise("05.2")
def own_opposites(answer: Any) -> None:
    opposites = of_kind(answer, dict, "a dictionary, from a word to a list of its opposites")
    patterns = kit.unexpected_patterns(_be_happy(), opposites=opposites)
    found = kit.unexpected_sentences(_positive("We are happy. He was angry. They were furious."), patterns)["text"]
    for sentence in ["He was angry.", "They were furious."]:
        require(sentence in found.tolist(), f"“{sentence}” is not found yet. Pair its adjective with “happy”.")


@exercise("05.3")
def property_1(answer: Any) -> None:
    for case, hint in [
        ((0.8, 0.82, 0.79), "Removing U helps, and removing R hurts."),
        ((0.8, 0.79, 0.78), "Removing U must help, and not merely hurt less."),
        ((0.8, 0.83, 0.81), "Removing R must not help."),
        ((0.8, 0.8, 0.79), "δU must be above zero."),
        ((0.8, 0.81, 0.8), "δR may be zero."),
    ]:
        whole, less_unexpected, less_random = case
        expect(called(answer, *case), less_unexpected > whole >= less_random, hint, case=case)
