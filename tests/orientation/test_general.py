"""files/texts.csv is model-labelled."""

import math
import random
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import kit
from kit.orientation import emphasis
from kit.orientation.reader import WordExtractor

CASES = pd.read_csv(Path(__file__).parent / "files" / "texts.csv", keep_default_na=False, encoding="utf-8")


@pytest.mark.parametrize("kind", CASES["kind"].unique())
def test_each_kind_of_text(kind):
    cases = CASES[CASES["kind"] == kind]
    predicted = kit.score(cases["text"]).documents["prediction"].fillna("")
    assert dict(zip(cases["text"], predicted, strict=True)) == dict(zip(cases["text"], cases["expected"], strict=True))


@pytest.mark.parametrize("frame", ["It is not {}.", "it isnt very {}", "It was never {}.", "Far from {}."])
def test_negation_turns_round_any_opinion_word(frame):
    words = ["good", "reliable", "charming", "sturdy", "helpful", "bad", "flimsy", "boring", "rude", "noisy"]
    scores = kit.score([frame.format(word) for word in words]).documents["score"]
    assert (scores < 0).tolist() == [True] * 5 + [False] * 5


@pytest.fixture
def tiny(monkeypatch):
    """Three weights, and no story words, so that every multiplier can be worked out by hand."""
    monkeypatch.setattr(emphasis, "_story_weights", lambda: (pa.array([], pa.string()), pd.array([0]).to_numpy(int)))
    table = pa.table({"phrase": ["good", "NOT good", "bad"], "weight": [2.0, -1.0, -3.0], "whole": [False] * 3})
    return kit.Model(WordExtractor(), table, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("good", {"good": 2}),
        ("very goood, slightly bad", {"goood": 3, "bad": -1.8}),
        ("never very good, bad", {"never very good": -1, "bad": -3}),
        ("not a b c d e good", {"good": 2}),
        ("not. good", {"good": 2}),
        ("would have been good", {"would have been good": -1}),
        ("good but bad", {"good": 0.8, "bad": -3.75}),
        ("although bad, good", {"bad": -1.2, "good": 2}),
        ("good good good good", {"good": 4}),
        ("we saw Bad Santa with our old dad", {"bad": -0.45}),
        ("good" + " x" * 19, {"good": 2 * 2**-0.3}),
        ("x. " * 29 + "good", {"good": 4}),
    ],
)
def test_contributions_worked_by_hand(tiny, text, expected):
    phrases = kit.score([text], tiny).phrases
    assert phrases.groupby("phrase")["contribution"].sum().to_dict() == pytest.approx(expected)


def test_a_plot_summary_counts_for_less():
    story, opinion = kit.score(
        ["he meets her brother and they discover a terrible secret", "this is terrible"]
    ).phrases.query("entry == 'terrible'")["multiplier"]
    assert story < opinion / 3


@pytest.mark.parametrize("seed", range(3))
def test_contributions_add_up_exactly_and_a_text_scores_the_same_in_any_batch(seed, small_batches):
    rng = random.Random(seed)
    bits = [*CASES["text"], "not", "but", "very", "could", "far", "have", "Miss", "although", "\n\n"]
    texts = [" ".join(rng.choices(bits, k=rng.randrange(5))) for _ in range(60)]
    scores = kit.score(texts)
    assert len(scores.batches) > 1
    assert kit.score(kit.read(texts)).documents.equals(scores.documents)
    for id, text in enumerate(texts):
        parts = scores.phrases.query("id == @id")["contribution"].tolist()
        assert sum(parts) == sum(reversed(parts)) == math.fsum(parts) == scores.documents["score"][id]
        assert kit.score([text]).documents["score"][0] == scores.documents["score"][id]
    assert scores.sentences["score"].sum() == scores.documents["score"].sum()


def test_a_users_phrases_override_what_is_inside_them(tiny, tmp_path):
    edited = tiny.edit(weights={"Bad Boy": 5, "never good": -4, "good": 1}, remove="bad", neutral=1)
    edited.save(tmp_path / "model")
    texts = ["bad boy", "not a bad boy", "bad", "not good", "good"]
    for model in (edited, kit.load_model(tmp_path / "model")):
        documents = kit.score(texts, model).documents
        assert documents["score"].tolist() == pytest.approx([5, -3, 0, -4, 1])
        assert documents["prediction"].fillna("").tolist() == ["positive", "negative", "", "negative", "neutral"]
    assert kit.score(["bad boy"], tiny.edit(weights={"bad boy": 5})).phrases["entry"].tolist() == ["bad boy"]
    assert kit.score(["bad"], tiny).documents["score"][0] == -3


def test_an_so_pmi_model_can_be_edited_too(toy_model):
    model = toy_model.edit(weights={"red doors": 3}, remove="thin story")
    assert kit.score(["A red door and a thin story."], model).documents["score"].tolist() == [3]
    with pytest.raises(ValueError, match="'sick' can never be found"):
        toy_model.edit(weights={"sick": 2})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"remove": "qwzx"}, "'qwzx' is not in the model"),
        ({"weights": {"a": "high"}}, "'high'"),
        ({"neutral": -1}, "neutral=-1"),
    ],
)
def test_bad_edits_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        kit.general_model().edit(**options)


def test_nothing_to_score():
    assert kit.score([]).documents.empty
    assert kit.score(["", None]).documents["evidence"].tolist() == [0, 0]
    assert kit.score([""]).aspects().empty
