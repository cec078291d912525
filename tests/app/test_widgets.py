import pandas as pd
import pytest

import kit
from kit.app import widgets
from tests.oracles import random_reviews


@pytest.fixture(scope="module")
def corpus():
    return kit.read(random_reviews(0, 60))


def move(panel, **values):
    """The result after moving a control, which must also redraw the view."""
    before = panel.output.outputs
    result = panel.set(**values)
    assert panel.output.outputs != before
    return result


def test_hits_panel(corpus):
    panel = widgets.hits_panel(corpus, phrase="film", near="great")
    assert panel.result > move(panel, window=1) == corpus.hits("film", near=["great"], window=1)
    assert move(panel, near="bad, dull") == corpus.hits("film", near=["bad", "dull"], window=1)
    assert move(panel, phrase="plot", near="") == corpus.hits("plot")


def test_bitags_panel(corpus):
    other = kit.read(random_reviews(1, 60))
    panel = widgets.bitags_panel({"one": corpus, "two": other})
    assert move(panel, k=3) == kit.select_bitags(corpus, k=3)
    assert move(panel, by="ig") == kit.select_bitags(corpus, by="ig", k=3)
    assert move(panel, background="two") == kit.select_bitags(other, by="ig", k=3)


def test_scoring_panel_follows_each_control_and_recovers_from_a_slip(corpus):
    panel = widgets.scoring_panel(corpus, seeds=kit.Seeds("great", "awful"))
    assert move(panel, positive="graet") is None
    assert "graet" in panel.output.outputs[0]["data"]["text/html"]
    for change in ({"positive": "good"}, {"negative": "bad"}, {"window": 3}, {"aggregation": "mean"}):
        scores = move(panel, **change)
    model = kit.so_pmi(corpus, seeds=kit.Seeds("good", "bad"), window=3, aggregation="mean")
    pd.testing.assert_frame_equal(scores.documents, kit.score(corpus, model).documents)
