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
    with pytest.raises(ValueError, match="label="):
        read_documents(frame, rating="rating")
