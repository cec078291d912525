import pandas as pd
import pytest

from kit.notes import Option, Topic, about
from kit.reading.documents import Source
from kit.reading.labels import normalise_labels
from tests.reading.shortcuts import table


@pytest.mark.parametrize("values", [["pos", "neg"], ["Positive", " NEGATIVE"], [1, 0], [1.0, -1.0], [True, False]])
def test_polarity(values):
    assert normalise_labels([*values, None]).to_pylist() == ["positive", "negative", None]


def test_other_labels_are_kept():
    assert normalise_labels([0, 1, 2]).to_pylist() == ["0", "1", "2"]


def test_ratings_give_labels():
    rows = table(pd.DataFrame({"text": "a", "Rating": [2, "4,5", "3.0 out of 5 stars", "#DIV/0!"]}))
    assert rows["rating"].to_pylist() == [2, 4.5, 3, None]
    assert rows["label"].to_pylist() == ["negative", "positive", None, None]


def test_another_scale_gives_no_labels():
    frame = pd.DataFrame({"text": "a", "rating": [4, 10]})
    assert table(frame)["label"].null_count == 2
    with pytest.raises(ValueError, match="set cut="):
        Source(frame, rating="rating")


def test_cut():
    frame = pd.DataFrame({"text": "a", "rating": [4, 5, 7, 10], "label": "spam"})
    documents = Source(frame, cut=(4, 7))
    assert documents.whole().table["label"].to_pylist() == ["negative", None, "positive", "positive"]
    assert any("up to 4 is negative, from 7 is positive" in note for note in documents.notes)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"rating": [1, 9]}, {"cut": (7, 4)}, "low below high"),
        ({"rating": [1, 9]}, {"cut": 5}, "low below high"),
        ({"rating": [1, 9], "y": [0, 1]}, {"cut": (4, 7), "label": "y"}, "cannot go with"),
        ({"score": [1, 9]}, {"cut": (4, 7)}, "set rating= to 'score'"),
        ({"rating": ["4/5", "4/10"]}, {"cut": (4, 7)}, "out of 5 and 10"),
    ],
)
def test_a_cut_that_cannot_apply(columns, options, message):
    with pytest.raises(ValueError, match=message):
        Source(pd.DataFrame({"text": "a", **columns}), **options)


@pytest.mark.parametrize(
    "columns", [{"stars": [1, 2, 3]}, {"stars": [0, 2, 4]}, {"label": [1, 2, 2]}, {"sentiment": [0, 4, 4]}]
)
def test_a_scale_in_doubt_makes_no_polarity_and_says_what_to_set(columns):
    frame = pd.DataFrame({"text": "a", **columns})
    assert {"positive", "negative"}.isdisjoint(table(frame)["label"].to_pylist())
    assert any(Option("cut") in note.parts for note in about(Source(frame).notes, Topic.LABELS))
    labels = table(frame, rating=next(iter(columns)), cut=(1, 2))["label"].to_pylist()
    assert labels == ["negative", "positive", "positive"]


def test_a_zero_may_mean_unrated():
    frame = pd.DataFrame({"text": "a", "stars": [0, 1, 5]})
    assert table(frame)["label"].to_pylist() == [None, "negative", "positive"]
    assert table(frame, cut=(2, 4))["label"].to_pylist() == ["negative", "negative", "positive"]
