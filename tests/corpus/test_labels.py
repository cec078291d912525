import pandas as pd
import pytest

from kit.corpus.labels import normalise_labels
from kit.corpus.sources import read_documents


@pytest.mark.parametrize("values", [["pos", "neg"], ["Positive", " NEGATIVE"], [1, 0], [1.0, -1.0], [True, False]])
def test_polarity(values):
    assert normalise_labels([*values, None]).to_pylist() == ["positive", "negative", None]


def test_other_labels_are_kept():
    assert normalise_labels([0, 1, 2]).to_pylist() == ["0", "1", "2"]


def test_ratings_give_labels():
    table = read_documents(pd.DataFrame({"text": "a", "Rating": [2, "4,5", "3.0 out of 5 stars", "#DIV/0!"]})).table
    assert table["rating"].to_pylist() == [2, 4.5, 3, None]
    assert table["label"].to_pylist() == ["negative", "positive", None, None]


def test_another_scale_gives_no_labels():
    frame = pd.DataFrame({"text": "a", "rating": [4, 10]})
    assert read_documents(frame).table["label"].null_count == 2
    with pytest.raises(ValueError, match="cut="):
        read_documents(frame, rating="rating")


def test_cut():
    frame = pd.DataFrame({"text": "a", "rating": [4, 5, 7, 10], "label": "spam"})
    documents = read_documents(frame, cut=(4, 7))
    assert documents.table["label"].to_pylist() == ["negative", None, "positive", "positive"]
    assert any("up to 4 is negative, from 7 is positive" in note for note in documents.notes)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"rating": [1, 9]}, {"cut": (7, 4)}, "low below high"),
        ({"rating": [1, 9]}, {"cut": 5}, "low below high"),
        ({"rating": [1, 9], "y": [0, 1]}, {"cut": (4, 7), "label": "y"}, "cannot go with"),
        ({"score": [1, 9]}, {"cut": (4, 7)}, "pass rating= with 'score'"),
        ({"rating": ["4/5", "4/10"]}, {"cut": (4, 7)}, "out of 5 and 10"),
    ],
)
def test_a_cut_that_cannot_apply(columns, options, message):
    with pytest.raises(ValueError, match=message):
        read_documents(pd.DataFrame({"text": "a", **columns}), **options)
