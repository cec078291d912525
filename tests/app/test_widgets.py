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


def test_patterns_panel():
    products = kit.datasets.product_reviews()
    panel = widgets.patterns_panel(products)
    assert len(panel.result) > len(move(panel, percent=0.5))
    move(panel, lengths=(1, 2))
    expected = kit.mine_patterns(products, min_support=0.005, lengths=(1, 2), keep="maximal")
    pd.testing.assert_frame_equal(move(panel, keep="maximal"), expected)
    assert move(panel, lengths=(5, 5)).empty


def test_unexpected_panel_shows_each_sentence_as_typed():
    text = "It is good. " * 100 + "The <img src=x> is bad. It is not good. It is awful."
    panel = widgets.unexpected_panel(kit.read(pd.DataFrame({"text": [text, text[:1200] * 20], "label": "positive"})))
    assert panel.result["text"].tolist() == ["The <img src=x> is bad."]
    page = panel.output.outputs[1]["data"]["text/html"]
    assert "&lt;img src=x&gt;" in page and "<img" not in page
    assert len(move(panel, similar=True)) == 2
    assert len(move(panel, kinds=("opposition", "negation"))) == 3
    move(panel, number=2)
    assert ">not</b>" in panel.output.outputs[1]["data"]["text/html"]


def test_text_panel():
    panel = widgets.text_panel()
    assert move(panel, typed="Superb.").document["prediction"] == "positive"
    assert move(panel, typed="").document["evidence"] == 0


def test_learning_panel(corpus):
    panel = widgets.learning_panel(corpus, seeds=kit.Seeds("great", "awful"))
    for change in ({"prior": None}, {"positive": "good"}, {"negative": "dull"}):
        model = move(panel, **change)
    assert model.digest == kit.learn(corpus, seeds=kit.Seeds("good", "dull"), prior=None).digest
