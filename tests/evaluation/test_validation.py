import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import mutual_info_classif
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

import kit
from kit.evaluation import classifiers
from kit.evaluation.trials import Study, _at_random, run_trial
from kit.evaluation.validation import _summary
from kit.unexpected.mining import Mining
from kit.unexpected.sequences import document_labels

MINING = Mining(0.002, (2, 3), "closed", ("ADJ", "ADV"))
SETTINGS = [(name, pruned) for name in classifiers.CLASSIFIERS for pruned in (False, True)]


@pytest.fixture(scope="module")
def reviews():
    return kit.datasets.polarity().sql("select text, label from documents where id % 10 = 0")


def test_classifiers_agree_with_sklearn():
    rng = np.random.default_rng(0)
    counts, labels = rng.poisson(0.8, (160, 40)).astype(float), rng.integers(0, 3, 100)
    train, test = sparse.csr_array(counts[:100]), sparse.csr_array(counts[100:])
    vectors, queries = map(TfidfTransformer().fit(train).transform, (train, test))
    knn = KNeighborsClassifier(30, metric="cosine", weights=lambda distance: 1 - distance)
    centroids = [vectors.toarray()[labels == n].mean(axis=0) for n in range(3)]
    expected = {
        "naive_bayes": MultinomialNB().fit(train, labels).predict(test),
        "knn": knn.fit(vectors, labels).predict(queries),
        "tfidf": cosine_similarity(queries, centroids).argmax(axis=1),
    }
    for name, classify in classifiers.CLASSIFIERS.items():
        assert classify(train, labels, test).tolist() == expected[name].tolist()
    information = mutual_info_classif(counts[:100] > 0, labels, discrete_features=True)
    assert set(classifiers.most_informative(train, labels, 10)) == set(np.argsort(-information)[:10])


def trial(reviews, test, protocol):
    corpus = kit.read(reviews)
    study, labels = Study.of(corpus, kit.unexpected_patterns), document_labels(corpus)
    leaked = study.unexpected(study.descriptor(labels, MINING), labels) if protocol == "paper" else None
    return study, run_trial(study, labels, test, SETTINGS, MINING, seed=0, leaked=leaked)


@pytest.mark.parametrize("protocol", ["held_out", "paper"])
def test_shuffling_the_test_labels_changes_nothing_unless_the_protocol_is_the_papers(reviews, protocol):
    rng = np.random.default_rng(0)
    test = np.sort(rng.permutation(len(reviews))[:80])
    shuffled = reviews.copy()
    shuffled.loc[test, "label"] = rng.permutation(reviews["label"][test].tolist())
    (study, honest), (_, scrambled) = trial(reviews, test, protocol), trial(shuffled, test, protocol)

    in_test = np.isin(study.document, test)
    for setting in SETTINGS:
        first, second = honest[setting], scrambled[setting]
        assert first.removed[in_test].sum() > 100 and first.removed[~in_test].sum() > 100
        same_predictions = all(map(np.array_equal, first.predictions.values(), second.predictions.values()))
        assert np.array_equal(first.removed, second.removed) == same_predictions == (protocol == "held_out")


def test_a_trial_removes_what_the_public_functions_find(reviews):
    test = np.arange(0, len(reviews), 3)
    study, outcomes = trial(reviews, test, "held_out")
    removed, predictions = outcomes["naive_bayes", False]
    opposed = kit.unexpected_patterns(kit.mine_patterns(reviews.drop(test), min_support=MINING.min_support))
    supposed = reviews.copy()
    supposed.loc[test, "label"] = np.array(["negative", "positive"])[predictions["d"]]
    found = kit.unexpected_sentences(supposed, opposed)
    assert (
        np.flatnonzero(removed).tolist() == (np.searchsorted(study.document, found["id"]) + found["sentence"]).tolist()
    )

    train = reviews.index.drop(test)
    counts = study.documents(~removed)[:, study.documents(removed | True)[train].sum(axis=0) > 0]
    expected = MultinomialNB().fit(counts[train], reviews["label"][train] == "positive").predict(counts[test])
    assert predictions["d_minus_u"].tolist() == expected.tolist()


def test_random_removal_takes_the_mean_rounded_at_random():
    document = np.repeat(np.arange(2000), 6)
    chosen = _at_random(document, 2000, 2.25, np.random.default_rng(0)).reshape(2000, 6)
    assert set(chosen.sum(axis=1)) == {2, 3}
    assert chosen.mean(axis=0) == pytest.approx(2.25 / 6, abs=0.04)


def test_the_summary_worked_by_hand():
    keys = {"min_support": 0.1, "classifier": "knn", "pruned": False, "label": "all", "removed": 1, "alpha_u": 0.5}
    alphas = {"alpha_d": 0.7, "alpha_d_minus_r": [0.7, 0.71, 0.72], "alpha_d_minus_u": [0.71, 0.72, 0.73]}
    row = _summary(pd.DataFrame(keys | alphas)).iloc[0]
    reach = 4.302653 * 0.01 * (1 / 3 + 2 / 3) ** 0.5
    assert row[["delta_u", "delta_u_low", "delta_u_high"]].tolist() == pytest.approx([0.02, 0.02 - reach, 0.02 + reach])
    assert row[["u_helps", "u_beats_r", "r_hurts", "property_1"]].tolist() == [True, True, False, False]


def test_a_validation_is_repeatable_and_has_a_row_for_each_setting(reviews):
    corpus, options = kit.read(reviews), {"min_support": [0.002, 0.004], "trials": 3, "kinds": "opposition"}
    table = kit.validate_unexpected(corpus, **options)
    assert len(table) == 2 * 3 * 2 * 3
    assert table.query("label == 'all' and classifier == 'tfidf' and not pruned")["alpha_d"].min() > 0.55
    pd.testing.assert_frame_equal(table, kit.validate_unexpected(corpus, **options))
    assert not table.equals(kit.validate_unexpected(corpus, seed=1, **options))


def test_tiny_and_bad_input():
    tiny = pd.DataFrame({"text": ["Good.", "", "Bad.", "Fine.", "Dull.", "It is"], "label": list("ababac")})
    assert kit.validate_unexpected(tiny, trials=8)["alpha_u"].isna().all()
    with pytest.raises(ValueError, match="two labels"):
        kit.validate_unexpected(tiny.assign(label="a"))
    with pytest.raises(ValueError, match=r"protocol='mine'.*'held_out' or 'paper'"):
        kit.validate_unexpected(tiny, protocol="mine")
