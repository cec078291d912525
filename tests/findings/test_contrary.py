import pandas as pd
import pytest

import kit

MIXED = ["Superb sound.", "I love the case.", "The strap is awful.", "", "Excellent value, and great fun."]
GRIM = ["Awful sound.", "I hate the case.", "The strap is lovely.", "", "A waste of money."]


@pytest.mark.parametrize(("label", "top"), [("positive", 2), (None, 2), ("shoes", 2), ("negative", 2)])
def test_a_sentence_is_judged_against_the_label_or_else_the_prediction(label, top, small_batches):
    text = GRIM if label == "negative" else MIXED
    ranked = kit.rank_unexpected(pd.DataFrame({"text": [text] * 8, "label": label}))
    assert set(ranked["polarity_from"]) == {"label" if label in ("positive", "negative") else "text"}
    assert len(ranked) == 40
    assert ranked["surprise"].is_monotonic_decreasing
    assert ranked[["id", "sentence"]][:8].to_numpy().tolist() == [[id, top] for id in range(8)]
    assert ranked["text"][0] == text[top]


def test_why_gives_the_phrases_and_the_contradicted_pattern():
    reviews = pd.DataFrame({"text": ["The lens is good. The grip is good. The flash is bad."], "label": "positive"})
    ranked, phrases = kit.rank_unexpected(reviews), kit.score(reviews).phrases.set_index("phrase")
    assert ranked["why"][0].startswith(f"“bad” {phrases['weight']['bad']:.2f}".rstrip("0"))
    assert ranked["why"][0].endswith("contradicts the class pattern “be good” (good → bad)")


def test_surprise_is_the_given_models_probability_of_the_other_side():
    reviews = pd.DataFrame({"text": [MIXED, GRIM], "stars": [5, 1]})
    model = kit.general_model().edit(weights={"case": -9})
    ranked = kit.rank_unexpected(reviews, model).sort_values(["id", "sentence"])
    sentences = kit.score(reviews, model).sentences
    expected = sentences["p_negative"].where(sentences["id"] == 0, sentences["p_positive"]).fillna(0)
    assert ranked["surprise"].tolist() == pytest.approx(expected.tolist(), abs=1e-8)
    assert ranked["surprise"].iloc[1] > 0.9
    assert set(ranked["polarity_from"]) == {"stars"}


def test_any_model_can_rank(toy_model):
    reviews = pd.DataFrame({"text": ["A clever plot. A thin story. The end."], "label": "positive"})
    assert kit.rank_unexpected(reviews, toy_model).loc[0, ["sentence", "why"]].tolist() == [1, "“thin story” -6.66"]


def test_reviews_with_no_polarity_have_no_surprise():
    assert kit.rank_unexpected(["qwzx. vbnm.", ""])["surprise"].tolist() == [0, 0]
    assert kit.rank_unexpected([]).empty


def test_reviews_that_disagree_with_their_stars():
    texts = ["Poor.", "Superb, wonderful, I love it.", "Awful.", "Awful.", "Great.", ""]
    found = kit.disagreeing_reviews(pd.DataFrame({"text": texts, "stars": [5, 1, 1, 3, 4, 5]}))
    assert found[["id", "rating", "prediction"]].to_numpy().tolist() == [[1, 1, "positive"], [0, 5, "negative"]]
    with pytest.raises(ValueError, match="rating="):
        kit.disagreeing_reviews(texts)
