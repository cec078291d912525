import pandas as pd
import pytest

import kit

MIXED = ["Superb sound.", "I love the case.", "The strap is awful.", "", "Excellent value, and great fun."]


@pytest.mark.parametrize(("label", "top"), [("positive", 2), (None, 2), ("shoes", 2), ("negative", 4)])
def test_a_sentence_is_judged_against_the_label_or_else_the_prediction(label, top, small_batches):
    ranked = kit.rank_unexpected(pd.DataFrame({"text": [MIXED] * 8, "label": label}))
    assert len(ranked) == 40
    assert ranked["surprise"].is_monotonic_decreasing
    assert ranked[["id", "sentence"]][:8].to_numpy().tolist() == [[id, top] for id in range(8)]
    assert ranked["text"][0] == MIXED[top]


def test_why_gives_the_phrases_and_the_contradicted_pattern():
    reviews = pd.DataFrame({"text": ["The lens is good. The grip is good. The flash is bad."], "label": "positive"})
    ranked, phrases = kit.rank_unexpected(reviews), kit.score(reviews).phrases.set_index("phrase")
    assert ranked["why"][0].startswith(f"“bad” {phrases['weight']['bad']:.2f}".rstrip("0"))
    assert ranked["why"][0].endswith("contradicts the class pattern “be/V good/ADJ” (good → bad)")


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
