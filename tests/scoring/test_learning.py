import random
from itertools import pairwise

import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score

import kit
from kit.text.copies import originals, sketches
from kit.text.tokenise import tokenise
from kit.text.words import word_set

PARTS = sorted(word_set("lid hose dial knob lever cord plug strap hinge tray shelf wheel valve pump bolt latch panel"))


def planted(size, positive, seed=0, poles=(("excellent", "great"), ("awful", "poor"))):
    """Reviews in which "volvo" goes with the first pole and "buick" with the second. A third have no other clue."""
    rng, rows = random.Random(seed), []
    for number in range(size):
        side = int(number >= size * positive)
        clue = rng.choice(poles[side]) if rng.random() < 2 / 3 else ""
        text = f"A {clue} unit, {('volvo', 'buick')[side]}, with a {', '.join(rng.sample(PARTS, 5))}."
        rows.append({"text": text, "label": ("positive", "negative")[side], "rating": (5, 1)[side]})
    return pd.DataFrame(rows)


@pytest.mark.parametrize("prior", ["general", None])
@pytest.mark.parametrize("positive", [0.5, 0.95, 0.05])
@pytest.mark.filterwarnings("ignore:the corpus never has")
def test_the_domains_own_words_are_found_at_any_balance(prior, positive):
    reviews = planted(1200, positive)
    model = kit.learn(reviews, prior=prior)
    assert model.weights["weight"]["volvo"] > 0 > model.weights["weight"]["buick"]
    assert kit.compare({"": kit.score(reviews, model)}, reviews)["balanced_accuracy"].iloc[0] > 0.97
    assert kit.compare({"": kit.score(reviews)}, reviews)["balanced_accuracy"].iloc[0] < 0.9


def test_labels_ratings_and_sharding_change_nothing(request, tmp_path):
    reviews = kit.datasets.product_reviews().sql("select text, label, id % 5 + 1 as rating from documents limit 120")
    model = kit.learn(reviews)
    assert (model.weights["learned"] != 0).sum() > 500
    request.getfixturevalue("small_batches")
    for other in (reviews["text"], kit.read(reviews.assign(label="negative", rating=1), tagger=None)):
        assert kit.learn(other).digest == model.digest
    model.save(tmp_path / "model")
    assert kit.score(reviews, kit.load_model(tmp_path / "model")).documents.equals(kit.score(reviews, model).documents)


def test_another_axis_owes_nothing_to_the_general_model():
    reviews = planted(600, 0.5, poles=(("pricey", "costly"), ("cheap", "a bargain")))
    model = kit.learn(reviews, seeds=kit.Seeds("pricey, costly", "cheap, a bargain"), prior=None)
    predictions = kit.score(["volvo", "buick", "not pricey", "wonderful"], model).documents["prediction"]
    assert predictions.fillna("").tolist() == ["positive", "negative", "negative", ""]


def test_seeds_alone_owe_nothing_to_film_plots():
    model = kit.learn(["terrible", "excellent"], seeds=kit.Seeds("excellent", "terrible"), prior=None)
    texts = ["he meets her brother and discovers a terrible secret", "this is to my mind a very plainly terrible"]
    assert kit.score(texts, model).phrases["multiplier"].tolist() == [1, 1]


def test_stability_is_that_of_learning_without_each_seed():
    reviews, seeds = planted(300, 0.5), kit.Seeds("excellent, lid", "awful, poor")
    table = kit.seed_stability(reviews, seeds=seeds, prior=None)
    assert table["pole"].to_dict() == {
        "excellent": "positive",
        "lid": "positive",
        "awful": "negative",
        "poor": "negative",
    }
    full, without = (
        kit.score(reviews, kit.learn(reviews, seeds=chosen, prior=None)).documents["score"]
        for chosen in (seeds, kit.Seeds("lid", "awful, poor"))
    )
    assert table["correlation"]["excellent"] == pytest.approx(full.corr(without), abs=0.01)
    assert table["agreement"]["excellent"] == pytest.approx(((full > 0) == (without > 0)).mean(), abs=0.01)


def test_a_corpus_too_small_to_learn_from_leaves_the_general_model_as_good():
    for texts in ([], [""], ["Lovely."], ["qwzx", "qwzx"]):
        scores = kit.score(["A sturdy lid.", "It broke."], kit.learn(texts)).documents["score"]
        assert scores.tolist() == pytest.approx(
            kit.score(["A sturdy lid.", "It broke."]).documents["score"].tolist(), abs=0.01
        )


def test_bad_input_is_named(toy_model):
    with pytest.raises(ValueError, match=r"prior='vader'.*'general' or None"):
        kit.learn(["a"], prior="vader")
    with pytest.raises(ValueError, match="prior= must be"):
        kit.learn(["a"], prior=toy_model)
    with pytest.raises(ValueError, match="'qwzx'"):
        kit.learn(["good bad"], seeds=kit.Seeds("good, qwzx", "bad"))


@pytest.fixture(scope="module")
def films():
    """Reviews that the general model was not trained on, cut to their endings."""
    return kit.datasets.polarity().sql("select right(text, 600) as text, label from documents where id % 4 = 0")


def balanced(scores, labels):
    return balanced_accuracy_score(labels == "positive", scores.documents["score"] > 0)


@pytest.mark.parametrize("change", ["{}", "{} Order {n}.", "Says user{n}: {}", "{} {part}"])
def test_copies_and_near_copies_count_once(films, change):
    rant = "The film was the worst, and the story and the cast were a waste of my time, and of all who made it with me."
    copies = [change.format(rant, n=n, part=PARTS[n % len(PARTS)]) for n in range(200)]
    once, many = (kit.learn([*films["text"], *some]) for some in (copies[:1], copies))
    assert many.about["copies"] - once.about["copies"] == 199
    assert f"{many.about['copies']} were left out as copies" in many.describe()[0]
    scores = [kit.score(films, model).documents["score"] for model in (once, many)]
    assert (scores[0] - scores[1]).abs().mean() < 0.02


def test_originals_agree_with_the_exact_overlap():
    rng, words = random.Random(0), [f"{a}{b}" for a in PARTS for b in PARTS]
    texts = [rng.choices(words, k=40) for _ in range(30)]
    texts += [[*text[:20], *rng.choices(words, k=lost), *text[20 + lost :]] for lost in (1, 18) for text in texts]
    pairs = [set(pairwise(text)) for text in texts]
    expected = [next(n for n, one in enumerate(pairs) if len(one & own) > 0.7 * len(one | own)) for own in pairs]
    assert len(set(expected)) == 60
    assert originals(sketches(tokenise(list(map(" ".join, texts))))).tolist() == expected


def test_a_fact_stays_neutral_and_a_shifted_zero_is_drawn_back():
    general = kit.general_model()
    sour = general.rebalanced(general.added, 0.7, 1.3, 0)
    reviews = kit.datasets.polarity().sql("select right(text, 600) as text, label from documents")
    model = kit.learn(reviews, prior=sour)
    before, after = (balanced(kit.score(reviews, one), reviews["label"]) for one in (sour, model))
    assert after > before + 0.02
    facts = ["I saw the film on Tuesday.", "The script has three acts.", "N/A"]
    assert set(kit.score(facts, model).documents["prediction"]) == {"neutral"}


def test_adding_a_seed_does_not_make_the_kits_own_into_slips():
    texts = ["A clean and wonderful room.", "An awful room."]
    seeds = kit.Seeds([*kit.REVIEW_SEEDS.positive, "clean"], kit.REVIEW_SEEDS.negative)
    assert "clean" in kit.learn(texts, seeds=seeds).about["positive_seeds"]
    with pytest.warns(UserWarning, match="the other seeds are used"):
        kit.so_pmi(texts, seeds=seeds)
    with pytest.raises(ValueError, match=r"never has the seed 'claen'; .* perhaps 'clean'"):
        kit.learn(texts, seeds=kit.Seeds([*kit.REVIEW_SEEDS.positive, "claen"], kit.REVIEW_SEEDS.negative))
