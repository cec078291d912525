"""Each notebook's own widget, moved as its "Try it" says, shows what the text leads a student to expect."""

import pytest
from ipywidgets import Widget

import kit
from kit.app.panel import Panel
from tests.course.running import PATHS, cells, ran


def move(panel, **values):
    """The result after moving some controls, which must redraw the view without an error."""
    before = panel.output.outputs
    result = panel.set(**values)
    assert panel.error is None and panel.output.outputs != before
    return result


@pytest.mark.parametrize("number", PATHS)
def test_no_cell_depends_on_a_widget_and_each_says_what_to_do_after_a_restart(number):
    run, sources = ran(number), [cell.source for cell in cells(number)]
    assert not [name for name, value in run.names.items() if isinstance(value, Widget)]
    shown = [source for source, value in run.values.items() if isinstance(value, Widget)]
    assert shown and all("model not found" in sources[sources.index(source) + 1] for source in shown)


def test_tour():
    panel = ran("00").only(Panel)
    assert move(panel, typed="I loved this film").document["prediction"] == "positive"
    assert move(panel, typed="Perfect, if you need a nap").document["prediction"] == "positive"  # It is fooled.


def test_hits():
    panel = ran("01").only(Panel)
    assert panel.result > move(panel, window=2) > 0
    assert move(panel, phrase="love story", near="") == kit.datasets.polarity().hits("love story")


def test_bitags():
    panel = ran("02").only(Panel)
    assert panel.result[0] == "J NN"
    assert move(panel, background="Reuters")[0] == "CD NNS"
    chosen = move(panel, background="Polarity", by="chi", k=15)
    assert chosen[0] == "NN ?" and len(chosen) == 15


def test_scoring():
    panel = ran("03").only(Panel)
    summed, wide = panel.result.documents, move(panel, aggregation="weighted").documents
    assert not wide["prediction"].equals(summed["prediction"])
    narrow = move(panel, window=2).documents
    assert narrow["prediction"].count() < wide["prediction"].count()
    two_seeds = move(panel, positive="excellent", negative="awful").documents
    assert two_seeds["prediction"].notna().mean() < 0.4  # So accuracy is far below a coin's.


def test_patterns():
    panel = ran("04").only(Panel)
    usual, rare = panel.result, move(panel, percent=0.01)
    assert (usual["model"].mode()[0], rare["model"].mode()[0], rare["support"].min()) == ("V-ADJ", "ADJ-N", 4)
    assert 0 < len(move(panel, percent=0.05, lengths=(4, 5))) < len(usual) / 10


def test_unexpected_sentences():
    run = ran("05")
    panel = run.only(Panel)
    assert len(panel.result) == len(run.names["found"])
    assert panel.result["change"].head(10).nunique() >= 7
    for number in range(2, 11):
        move(panel, number=number)
    assert set(move(panel, kinds=("negation",))["kind"]) == {"negation"}
    changes = " ".join(move(panel, kinds=("opposition",), similar=True)["change"].unique()).split()
    assert {"great", "terrible", "boring"} <= set(changes) - set(" ".join(run.names["found"]["change"]).split())


def test_learning():
    run = ran("06")
    panel = run.only(Panel)
    assert panel.result.digest == run.names["learned"].digest
    assert move(panel, prior="seeds").digest == run.names["steps"]["3. Reviews vote"].digest
    weights = move(panel, positive="funny, hilarious, comedy", negative="scary, horror, frightening").weights["weight"]
    assert weights["laughs"] > 0 > weights["creepy"]


def test_taggers():
    tags = move(ran("07").only(Panel), typed="The old man the boats")
    assert tags.loc["man"].to_dict() == {"fast": "NN", "stanza-compact": "NN"}


def test_aspects():
    aspects = move(ran("09").only(Panel), typed="battery, screen, sound")
    assert aspects.index.tolist() == ["battery", "screen", "sound"] and aspects["criticised"].min() > 20


def test_samples():
    run = ran("10")
    panel = run.only(Panel)
    first = panel.result
    assert first["share"].tolist() == run.names["shares"].loc["negative", ["sample", "share"]].tolist()
    fewer = move(panel, n=50)
    assert (fewer["high"] - fewer["low"] > first["high"] - first["low"]).all()
    draws = [move(panel, draw=draw).iloc[1] for draw in range(2, 11)]
    assert sum(draw["low"] <= 0.2 <= draw["high"] for draw in draws) >= 8
