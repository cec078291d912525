"""Checks for the notebooks on hits, bi-tags, SO-PMI and taggers: 01 to 03, and 07."""

from math import log, log2
from typing import Any

import pandas as pd

import kit
from kit.exercises.marking import called, exercise, expect, of_kind, require

_NATURAL_LOG = "That uses the natural logarithm. Use log2."


@exercise("01.1")
def smallest_window(answer: Any) -> None:
    review = kit.read(["A very good film, great fun."])
    right = next(window for window in range(1, 10) if review.hits("very good", near=["fun"], window=window))
    expect(
        answer,
        right,
        "Count the words from the end of the phrase that is nearer to “fun”.",
        (right + 1, "The comma is not counted, and counting starts at the phrase’s nearer end."),
        (right - 1, "A neighbour is at 1, so “fun” itself is counted."),
    )


@exercise("01.2")
def near_its_own_word(answer: Any) -> None:
    reviews = kit.read(["Very good.", "Very good, and good value.", "Very good plot, very good cast.", "Good."])
    right = reviews.hits("very good", near=["good"])
    expect(
        answer,
        right,
        "Take the reviews one at a time. Which have the phrase, and also a “good” outside it?",
        (reviews.hits("very good"), "The word must lie outside the phrase, and a review counts only once."),
    )


@exercise("01.3")
def words_by_label(answer: Any) -> None:
    polarity = kit.datasets.polarity()
    table = polarity.sql(of_kind(answer, str, "a query, in quotes"))
    require(table.shape == (2, 2), "The result should have two rows and two columns. Did you group by label?")
    counts = polarity.sql("""
        select label, count(*) filter (is_word) as words, count(*) as tokens
        from tokens join documents using (id) group by label
    """)
    given = dict(table.to_numpy())
    require(given != dict(counts[["label", "tokens"]].to_numpy()), "That counts punctuation too. Look at is_word.")
    require(
        given == dict(counts[["label", "words"]].to_numpy()), "Select the label first, and then its count of words."
    )


def _ranked(has_positive: int, has_negative: int, lacks_positive: int, lacks_negative: int) -> pd.Series:
    """The kit's own figures for a bi-tag with this table of documents."""
    texts = ["It is a good film."] * (has_positive + has_negative) + ["It is."] * (lacks_positive + lacks_negative)
    labels = ["positive"] * has_positive + ["negative"] * has_negative
    labels += ["positive"] * lacks_positive + ["negative"] * lacks_negative
    return kit.rank_bitags(pd.DataFrame({"text": texts, "label": labels})).loc["J NN"]


@exercise("02.1")
def information_gain(answer: Any) -> None:
    right = _ranked(3, 1, 1, 3)["ig"]
    expect(
        answer,
        right,
        "Draw the table of four cells, divide each by 8, and add up one term for each cell.",
        (right * log(2), _NATURAL_LOG),
        (right / 2, "Add the two cells of the reviews that lack the bi-tag."),
    )


@exercise("02.2")
def chi_squared(answer: Any) -> None:
    for case in [(2, 1, 0, 1), (5, 2, 1, 4)]:
        right = _ranked(*case)["chi"]
        slips = [
            (right / sum(case), "Multiply by N, the number of documents, or use counts and shares consistently."),
            (right * sum(case), "N has been multiplied in once too often."),
        ]
        expect(called(answer, *case), right, "Turn each count into a share of N first.", *slips, case=case)


@exercise("02.3")
def longer_patterns(answer: Any) -> None:
    given = list(of_kind(answer, list | tuple, "a list of three patterns"))
    require(all(len(str(pattern).split()) == 3 for pattern in given), "Each should have three tags. Look at lengths=.")
    require(len(given) == 3, "Give three patterns. Look at k=.")
    expect(given, list(kit.select_bitags(kit.datasets.polarity(), lengths=3, k=3)), "Rank Polarity’s by DF.")


@exercise("03.1")
def pointwise_mutual_information(answer: Any) -> None:
    for case in [(2, 3, 3, 5), (10, 20, 100, 1000), (1, 50, 50, 100)]:
        both, first, second, total = case
        right = log2(both * total / (first * second))
        slips = [
            (right * log(2), _NATURAL_LOG),
            (right - log2(total), "Divide each count by the total, to make it a probability."),
            (2**right, "That is the ratio. Now take its logarithm."),
        ]
        expect(called(answer, *case), right, "Divide P(x, y) by the product P(x) P(y).", *slips, case=case)


@exercise("03.2")
def more_smoothing(answer: Any) -> None:
    query = ["Superb."] * 3 + ["Awful.", "Awful: it has a thin story."]
    model = kit.so_pmi(query, seeds=kit.Seeds("superb", "awful"), smoothing=1)
    right = model.orientation("thin story")["weight"].iloc[0]
    expect(
        answer,
        right,
        "Add 1 to the two NEAR counts, and to nothing else.",
        (right - log2(2 / 3), "Allow for how common each seed is: hits(N) above the line, and hits(P) below."),
        (right * log(2), _NATURAL_LOG),
    )


@exercise("03.3")
def kappa(answer: Any) -> None:
    reviews = pd.DataFrame({"text": "A review.", "label": ["positive"] * 80 + ["negative"] * 20})
    said = pd.Series([1] * 78 + [-1] * 2 + [1] * 12 + [-1] * 8)
    result = kit.compare({"method": said}, reviews).iloc[0]
    expect(
        answer,
        result["kappa"],
        "By chance, both say positive 0.8 × 0.9 of the time. How often do both say negative?",
        (2 * result["accuracy"] - 1, "Chance is not a half here, since both sides say positive most of the time."),
        (result["accuracy"], "That is the accuracy. Kappa asks how far it is above chance."),
    )


@exercise("07.1")
def both_tags_right(answer: Any) -> None:
    right = 0.95**2
    slips = [(0.95, "That is for one tag, and a bi-tag has two."), (100 * right, "Give a share, from 0 to 1.")]
    expect(answer, right, "The chances of independent events multiply.", *slips)


@exercise("07.2")
def tags_by_hand(answer: Any) -> None:
    words = ["We", "really", "loved", "the", "quiet", "rooms"]
    given = of_kind(answer, list | tuple, "a list of tags, each in quotes")
    require(len(given) == len(words), f"Give {len(words)} tags, one for each word.")
    for word, tag, right in zip(words, given, kit.tag([words])[0], strict=True):
        require(str(tag).upper() == right, f"Look again at “{word}”, and at the table of tags. It is not {tag}.")
