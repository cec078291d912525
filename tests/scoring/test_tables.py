import pyarrow as pa
import pytest

import kit
from kit.scoring.tables import PhraseTable
from kit.scoring.words import WordExtractor

TABLE = pa.table({"phrase": ["good", "NOT good", "bad"], "weight": [2.0, -1.0, -3.0], "whole": [False] * 3})


@pytest.fixture
def tiny():
    """Three weights, so that every multiplier can be worked out by hand."""
    return PhraseTable(WordExtractor(), TABLE, {})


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


def test_a_table_has_a_sentiment_and_no_probabilities(tiny):
    documents = kit.score(["good. bad", "good", "so so"], tiny).documents
    assert documents["sentiment"].tolist() == pytest.approx([-1 / 5, 1, float("nan")], nan_ok=True)
    assert documents["mixed"].tolist() == [True, False, False]
    assert documents.filter(like="p_").isna().all(axis=None)


def test_a_saved_table_keeps_its_own_rules(tiny, tmp_path):
    other = PhraseTable(WordExtractor(stronger=4), TABLE, {})
    other.save(tmp_path / "model")
    loaded = kit.load_model(tmp_path / "model")
    assert kit.score("very good", loaded).documents["score"][0] == 8
    assert loaded.digest == other.digest != tiny.digest
    assert PhraseTable(tiny.extractor, TABLE.set_column(2, "whole", [[True] * 3]), {}).digest != tiny.digest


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
