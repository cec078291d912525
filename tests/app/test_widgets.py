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
    panel.set(number=1 + panel.result["kind"].tolist().index("negation"))
    assert ">not</b>" in panel.output.outputs[1]["data"]["text/html"]


def test_the_sentence_box_stops_at_the_last_sentence():
    text = "It is good. " * 100 + "It is bad. It is evil. It is not good."
    panel = widgets.unexpected_panel(kit.read(pd.DataFrame({"text": [text, text[:1200] * 20], "label": "positive"})))
    panel.set(kinds=("opposition", "negation"), number=99)
    assert panel.controls["number"].value == 3
    panel.set(kinds=("opposition",))
    assert panel.controls["number"].value == 2
    assert "Sentence 2 of 2" in panel.output.outputs[0]["data"]["text/html"]


def test_text_panel():
    panel = widgets.text_panel()
    assert move(panel, typed="Superb.").document["prediction"] == "positive"
    assert move(panel, typed="").document["evidence"] == 0


def test_learning_panel(corpus):
    panel = widgets.learning_panel(corpus, seeds=kit.Seeds("great", "awful"))
    for change in ({"prior": "seeds"}, {"positive": "good"}, {"negative": "dull"}):
        model = move(panel, **change)
    assert model.digest == kit.learn(corpus, seeds=kit.Seeds("good", "dull"), prior=None).digest
    assert panel.controls["prior"].label == "seeds alone"


def test_aspects_panel_tells_a_misspelt_aspect_from_one_that_nobody_criticises():
    panel = widgets.aspects_panel(kit.score(["The bed was lovely.", "The pool was filthy."]), names="bed")
    assert move(panel, typed="bed, pool, qwzx")["criticised"].tolist() == [0, 1, 0]
    warnings = [page for output in panel.output.outputs if "⚠" in (page := output["data"].get("text/html", ""))]
    assert len(warnings) == 1 and "qwzx" in warnings[0]


@pytest.mark.parametrize(
    ("make", "values", "message"),
    [
        ("hits", {"near": "graet"}, "No document has “graet”, from the box “Near”. Did you mean “great”?"),
        ("hits", {"near": "great awful"}, "Put a comma between separate words."),
        ("hits", {"phrase": "flim"}, "from the box “Phrase”. Did you mean “film”?"),
        ("hits", {"phrase": " "}, "Type a word or phrase in the box “Phrase”"),
        ("scoring", {"negative": " , "}, "Type at least one word in the box “Negative seeds”"),
        ("scoring", {"positive": "great plot"}, "from the box “Positive seeds”. Put a comma"),
        ("learning", {"positive": "qwzx"}, "from the box “Positive seeds”. Try another word."),
        ("taggers", {"typed": ""}, "Type a sentence"),
        ("aspects", {"typed": ","}, "Type some aspects"),
    ],
)
def test_a_slip_is_named_in_the_terms_of_its_box(make, values, message):
    corpus, seeds = kit.read(["A great film.", "An awful plot."]), kit.Seeds("great", "awful")
    panel = {
        "hits": lambda: widgets.hits_panel(corpus, phrase="film", near="great"),
        "scoring": lambda: widgets.scoring_panel(corpus, seeds=seeds),
        "learning": lambda: widgets.learning_panel(corpus, seeds=seeds),
        "taggers": lambda: widgets.taggers_panel(["fast"]),
        "aspects": lambda: widgets.aspects_panel(kit.score(corpus)),
    }[make]()
    assert move(panel, **values) is None
    assert message in panel.output.outputs[0]["data"]["text/html"]
