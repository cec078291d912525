"""Learning from labels, and what ``compare`` then makes of the rows that were learned from."""

import random

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array

import kit
from kit.scoring import fitting, learning
from tests.scoring.test_learning import PARTS


def coded(size=240, seed=0):
    """Reviews whose label only a code word tells. Nothing but labels can teach that."""
    rng, codes = random.Random(seed), {"positive": ("volvo", 5), "negative": ("buick", 1)}
    labels = [rng.choice(list(codes)) for _ in range(size)]
    texts = [f"A {codes[label][0]} unit with a {' '.join(rng.sample(PARTS, 7))}." for label in labels]
    return pd.DataFrame({"text": texts, "verdict": labels, "Stars": [codes[label][1] for label in labels]})


def accuracy(model, reviews):
    return ((kit.score(reviews, model).documents["score"] > 0) == (reviews["verdict"] == "positive")).mean()


def test_every_way_of_giving_labels_teaches_the_same(tmp_path):
    reviews = coded()
    corpus, model = kit.read(reviews), kit.learn(reviews, labels="verdict")
    assert accuracy(model, coded(seed=1)) > 0.95 > 0.7 > accuracy(kit.learn(reviews), coded(seed=1))
    assert model.about["cross_validated"]["accuracy"] > 0.95 > model.about["without_labels"]["accuracy"]
    sheet = kit.sample(corpus, n=240)
    kit.export(sheet.assign(label=reviews["verdict"][sheet["id"]].str.upper().tolist()), tmp_path / "é.csv")
    for labels in ("stars", "rating", reviews["verdict"], tmp_path / "é.csv", str(tmp_path / "é.csv")):
        assert kit.learn(corpus, labels=labels).digest == model.digest


def test_ratings_on_another_scale_need_the_users_cut():
    reviews = coded().assign(marks=lambda rows: rows.pop("Stars") * 2)
    with pytest.raises(ValueError, match="cut="):
        kit.learn(reviews, labels="marks")
    assert accuracy(kit.learn(kit.read(reviews, rating="marks", cut=(4, 7)), labels="rating"), reviews) > 0.95


def test_the_fit_is_the_optimum_that_its_priors_describe():
    rng = np.random.default_rng(0)
    counts, start, truth = rng.random((60, 4)), rng.normal(size=4), rng.choice([1.0, -1, -1, 0], 60)
    strength = rng.normal(size=60)

    def weights(x):
        return start * (1 + fitting.SCALE * x[1]) + fitting.TILT * x[2] * abs(start) + fitting.PHRASE * x[3:]

    def surprise(x):
        score = counts @ weights(x)
        odds = np.exp([(strength - score) / 2, np.full(60, fitting.NEUTRAL * x[0]), (strength + score) / 2])
        neutral, positive = odds[1] / odds.sum(0), 1 / (1 + np.exp(-score) * (truth < 0).sum() / (truth > 0).sum())
        chance = np.where(truth == 0, neutral, (1 - neutral) * np.where(truth > 0, positive, 1 - positive))
        return -np.log(chance).sum() + np.log(1 + x[:3] ** 2).sum() + (x[3:] ** 2).sum() / 2

    best = minimize(surprise, np.zeros(7)).x
    fit = fitting.fitted(fitting.Examples(csr_array(counts), strength), truth, start, np.ones(4))
    assert [*fit.weights, fit.neutral] == pytest.approx([*weights(best), fitting.NEUTRAL * best[0]], abs=0.01)


def test_neutral_labels_move_the_edge_of_neutral():
    rng, words = random.Random(0), {"positive": "superb", "negative": "awful", "neutral": "decent"}
    labels = list(words) * 30
    texts = [f"A {words[label]} {' '.join(rng.sample(PARTS, 7))}." for label in labels]
    model = kit.learn(texts, labels=labels)
    before, after = ((kit.score(texts, one).documents["prediction"] == labels).mean() for one in (None, model))
    assert before < 0.8 < 0.9 < after
    assert model.about["cross_validated"]["macro_f1"] > 0.9
    assert model.about["labels"] == dict.fromkeys(words, 30)


def test_compare_never_takes_training_rows_for_a_test(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "PHRASE", 30)  # So that it learns these random labels by heart.
    reviews = coded(120).assign(verdict=random.Random(1).choices(["positive", "negative"], k=120))
    kit.learn(reviews, labels="verdict").save(tmp_path / "model")
    model = kit.load_model(tmp_path / "model")
    assert accuracy(model, reviews) > 0.9
    moved = reviews.sample(frac=1, random_state=0).reset_index(drop=True).assign(text=lambda rows: rows["text"] + " ")
    table = kit.compare({"mine": kit.score(moved, model)}, moved, labels="verdict")
    assert table.loc["mine", "note"] == "cross-validated"
    assert table.loc["mine", "accuracy"] == pytest.approx(model.about["cross_validated"]["accuracy"], abs=0.02)
    assert table.loc["mine", "accuracy"] < 0.7

    more = pd.concat([reviews, coded(30, seed=5)], ignore_index=True)
    for changed in (model.edit(weights={"lid": 1}), kit.learn(reviews, prior=model)):
        assert "cross_validated" not in changed.about
        table = kit.compare({"mine": kit.score(more, changed)}, more, labels="verdict")
        assert table.loc["mine", ["n", "left_out"]].tolist() == [30, 120]
        with pytest.raises(ValueError, match="label a new sample"):
            kit.compare({"mine": kit.score(reviews, changed)}, reviews, labels="verdict")


def test_labels_in_batches_that_are_skipped_still_count(small_batches, monkeypatch):
    monkeypatch.setattr(learning, "MOST_BYTES", 30_000)
    reviews = coded(1200)
    model = kit.learn(reviews, labels=reviews["verdict"][::30].rename_axis("id"))
    assert model.about["sampled_from"] == 1200
    assert sum(model.about["labels"].values()) == 40


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (pd.Series({3: "pos", 999: "neg"}), "ids 999, which the corpus lacks"),
        (dict.fromkeys(range(40), "positive"), r"only one class of opinion \(40 positive, 0 negative\)"),
        (dict(enumerate(["pos", "neg"] * 6)), r"too few to learn from \(6 positive, 6 negative"),
        (dict(enumerate(["pos"] * 40 + ["neg"] * 2)), "too few"),
        ("verdikt", "neither a file nor a column.*'verdict'"),
        (["good"] * 240, "the labels hold 'good'"),
    ],
)
def test_labels_that_cannot_teach_say_why(labels, message):
    with pytest.raises(ValueError, match=message):
        kit.learn(coded(), labels=labels)
