import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import kit
from kit.evaluation.shares import corrected_shares


def reviews(labels, **columns):
    return pd.DataFrame({"text": "x", "label": labels, **columns})


@pytest.mark.parametrize("seed", range(3))
def test_measures_agree_with_sklearn_and_scipy(seed):
    rng = np.random.default_rng(seed)
    truth = rng.choice([1, -1], 200, p=[0.8, 0.2])
    first, second = (np.where(rng.random(200) < skill, truth, rng.choice([1, 0, -1], 200)) for skill in (0.3, 0.5))
    row = kit.compare({"a": pd.Series(first), "b": pd.Series(second * 0.5)}, reviews(truth)).loc["b"]

    right = second == truth
    interval = stats.binomtest(int(right.sum()), 200).proportion_ci(method="wilson")
    assert row[["accuracy", "accuracy_low", "accuracy_high"]].tolist() == pytest.approx([right.mean(), *interval])
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, second, labels=[1, -1])
    assert row[["precision_positive", "precision_negative"]].tolist() == pytest.approx(precision)
    assert row[["recall_positive", "recall_negative"]].tolist() == pytest.approx(recall)
    assert row["balanced_accuracy_low"] < row["balanced_accuracy"] == pytest.approx(recall.mean())
    assert row["kappa"] == pytest.approx(metrics.cohen_kappa_score(truth, second))
    differ = right != (first == truth)
    assert row["p_value"] == pytest.approx(stats.binomtest(int((right & differ).sum()), int(differ.sum())).pvalue)


def test_the_balanced_interval_holds_the_truth_about_95_times_in_100():
    rng, truth = np.random.default_rng(0), np.repeat([1, -1], [180, 30])
    draws = {
        str(n): pd.Series(np.where(rng.random(210) < np.where(truth > 0, 0.9, 0.7), truth, -truth)) for n in range(300)
    }
    table = kit.compare(draws, reviews(truth))
    assert 0.91 < ((table["balanced_accuracy_low"] < 0.8) & (table["balanced_accuracy_high"] > 0.8)).mean() < 0.99


def test_results_and_partial_labels_are_matched_by_id(toy_model):
    corpus = kit.read(pd.DataFrame({"id": ["x", "y", "z"], "text": ["a clever plot", "a thin story", "nothing"]}))
    methods = {
        "kit": kit.score(corpus, toy_model),
        "by id": pd.Series({"z": -1.0, "x": 2.0}),
        "in order": pd.Series(["pos", "pos", "pos"]),
        "binary": pd.Series([1, 1, 0]),
    }
    table = kit.compare(methods, corpus, labels={"z": "neg", "x": "pos"})
    assert table["n"].tolist() == [2] * 4
    assert table["accuracy"].tolist() == [0.5, 1, 0.5, 1]
    assert table["coverage"].tolist() == [0.5, 1, 1, 1]


def test_what_cannot_be_compared_is_named():
    with pytest.raises(ValueError, match="labels="):
        kit.compare({"a": pd.Series([1.0])}, ["text"])
    with pytest.raises(ValueError, match="ids 7"):
        kit.compare({"a": pd.Series({7: 1.0})}, reviews(["pos", "neg"]))
    with pytest.raises(ValueError, match="'cat'"):
        kit.compare({"a": pd.Series(["cat", "dog"])}, reviews(["pos", "neg"]))
    with pytest.warns(UserWarning, match="probabilities"):
        kit.compare({"a": pd.Series(np.linspace(0.1, 0.9, 20))}, reviews(["pos", "neg"] * 10))


def test_a_model_measured_on_its_own_training_text_says_so():
    seen = kit.datasets.product_reviews().sql("select text, label from documents limit 60")
    with pytest.warns(UserWarning, match="'general' and 'learned' was trained on this text"):
        table = kit.compare(
            {"general": kit.score(seen), "learned": kit.score(seen, kit.learn(seen)), "other": seen["label"]}, seen
        )
    assert table["note"].tolist() == ["its own training data", "its own training data", ""]
    unseen = kit.datasets.polarity().sql("select text, label from documents where id % 50 = 0")
    assert "note" not in kit.compare({"general": kit.score(unseen)}, unseen)


def test_each_neutral_band_gives_the_coverage_and_accuracy_that_its_row_promises():
    corpus = kit.read(kit.datasets.polarity().sql("select text, label from documents where id % 10 = 0"))
    bands, labels = kit.neutral_bands(kit.score(corpus), corpus), corpus.documents.df()["label"]
    assert len(bands) == 10
    for band, row in bands.iloc[::3].iterrows():
        said = kit.score(corpus, kit.general_model().edit(neutral=band)).documents["prediction"]
        decided = said != "neutral"
        assert (decided.mean(), (said == labels)[decided].mean()) == pytest.approx((row["coverage"], row["accuracy"]))


def test_shuffled_rows_are_never_matched_to_the_wrong_results():
    shuffled = reviews(["pos", "pos", "neg"], other=[1.0, 2.0, -1.0]).iloc[[2, 0, 1]]
    assert kit.compare({"a": shuffled["other"]}, shuffled)["accuracy"].tolist() == [1]
    with pytest.raises(ValueError, match="in order or by id"):
        kit.compare({"a": pd.Series([-1.0, 1.0, 2.0])}, kit.read(shuffled.assign(id=shuffled.index)))


def test_scores_of_other_rows_and_mistyped_labels_are_refused():
    table = pd.DataFrame({"text": ["Great.", "Awful.", "Good.", "Bad."], "label": ["pos", "neg"] * 2})
    shuffled = table.iloc[[1, 0, 3, 2]]
    with pytest.raises(ValueError, match="under other ids"):
        kit.compare({"a": kit.score(shuffled)}, table)
    with pytest.raises(ValueError, match="in order or by id"):
        kit.compare({"a": shuffled["label"]}, kit.read(shuffled))
    with pytest.raises(ValueError, match="'postive'"):
        kit.compare({"a": kit.score(table)}, table, labels=["postive", "neg", "neutral", None])
    assert kit.compare({"a": kit.score(table["text"].str.upper())}, table)["accuracy"].tolist() == [1]


@pytest.mark.parametrize("seed", range(3))
def test_neutral_labels_make_three_classes(seed):
    rng, classes = np.random.default_rng(seed), ["negative", "neutral", "positive"]
    truth = rng.choice(classes, 200)
    guess = np.where(rng.random(200) < 0.6, truth, rng.choice(classes, 200))
    table = kit.compare({"a": pd.Series([*guess, *["pos"] * 5])}, reviews([*truth, "Mixed", "mixed", "shoes", "", ""]))
    assert table.loc["a", ["n", "left_out", "classes"]].tolist() == [200, 5, 3]
    assert table.loc["a", "macro_f1"] == pytest.approx(metrics.f1_score(truth, guess, average="macro"))
    assert table.loc["a", "kappa"] == pytest.approx(metrics.cohen_kappa_score(truth, guess))
    assert (table.confusion.loc["a"][classes].to_numpy() == metrics.confusion_matrix(truth, guess)).all()
    assert table.notes[1].endswith("Left out: 2 labelled mixed, 2 with no label, 1 with another label.")
    assert table.shares is None


def test_two_classes_are_judged_by_sign_and_three_by_prediction():
    texts = ["Superb.", "Awful.", "It arrived on Tuesday."]
    scores = {"general": kit.score(texts)}
    two, three = (kit.compare(scores, texts, labels=["pos", "neg", last]) for last in (None, "Neutral"))
    assert (two["accuracy"].tolist(), three["accuracy"].tolist()) == ([1], [1])
    assert "judged by the sign" in repr(two)
    assert "Left out: 1 with no label" in two._repr_html_()
    assert "none is left out" in repr(three)
    assert kit.compare(scores, texts, labels=[1, -1, 0]).equals(three)


def simulated(rng, size, shares, skill):
    """Labels, and the probabilities of a model that leans to positive."""
    truth = rng.choice(3, size, p=shares)
    odds = np.exp(skill * (skill * np.eye(3)[truth] + rng.normal(size=(size, 3))) + [0, 0, 1])
    return pd.Series(np.array(["negative", "neutral", "positive"])[truth]), (odds / odds.sum(1)[:, None])[:, ::2]


def test_the_corrected_share_covers_the_truth_and_is_narrower():
    rng = np.random.default_rng(0)
    labels, clues = simulated(rng, 3000, [0.25, 0.15, 0.6], 2)
    tables = pd.concat(corrected_shares(labels.where(rng.permutation(3000) < 200), clues) for _ in range(300))
    truth = labels.value_counts(normalize=True)[tables.index].to_numpy()
    assert 0.92 < ((tables["share_low"] <= truth) & (truth <= tables["share_high"])).mean() < 0.98
    assert (tables["share_high"] - tables["share_low"]).mean() < 0.8 * (
        tables["sample_high"] - tables["sample_low"]
    ).mean()


def test_shares_come_only_from_a_sample_that_looks_random():
    # The tool calls 60% positive, and every third of those wrongly. So 40% are.
    said = pd.Series(np.tile([1, 1, 1, -1, -1], 200))
    truth = pd.Series(np.tile(["pos", "pos", "neg", "neg", "neg"], 200)).rename_axis("id")
    shares = kit.compare({"tool": said}, ["x"] * 1000, labels=truth[:100].drop([3, 4, 8, 9, 13])).shares.loc["tool"]
    assert shares["share"].to_dict() == pytest.approx({"negative": 0.6, "positive": 0.4})
    assert shares.loc["positive", "sample"] == pytest.approx(40 / 95)
    picked = kit.compare({"tool": said}, ["x"] * 1000, labels=truth[said > 0][:100])
    assert picked.shares is None
    assert "unlike the rest" in picked.notes[-1]
