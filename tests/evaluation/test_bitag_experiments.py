import numpy as np
import pytest
from scipy import stats

import kit
from kit.evaluation.folds import stratified_folds
from tests.oracles import random_reviews

SEEDS = kit.Seeds("great", "awful")


def test_folds_spread_each_class_evenly():
    truth = np.repeat([1, -1], [70, 30])
    fold = stratified_folds(truth, 10, seed=0)
    assert np.bincount(fold[truth > 0]).tolist() == [7] * 10
    assert np.bincount(fold[truth < 0]).tolist() == [3] * 10
    assert (fold != stratified_folds(truth, 10, seed=1)).any()


def test_the_experiments_equal_scoring_each_setting_separately():
    reviews = random_reviews(0, 80)
    test, query, rich, plain = (kit.read(table) for table in (reviews, *(random_reviews(n, 60) for n in (1, 2, 3))))
    truth = reviews["label"].map({"positive": 1, "negative": -1}).to_numpy()
    fold = stratified_folds(truth, 10, seed=0)

    def accuracies(patterns):
        model = kit.so_pmi(query, patterns=patterns, seeds=SEEDS, drop_stop_words=True)
        guess = kit.score(test, model).documents["prediction"]
        results = []
        for part in (guess[fold == n] for n in range(10)):
            usual = "negative" if (part == "negative").sum() > (part == "positive").sum() else "positive"
            results.append((part.fillna(usual) == reviews["label"][part.index]).mean())
        return results

    def chosen(background, by):
        return accuracies(kit.select_bitags(background, by=by, k=2, drop_stop_words=True))

    def check(row, columns, first, second):
        assert row[columns].tolist() == pytest.approx(
            [np.mean(first), np.mean(second), stats.ttest_rel(first, second)[1]]
        )

    options = {"query": query, "most": 3, "seeds": SEEDS}
    row = kit.heuristics_experiment(test, background=rich, **options).loc[2]
    check(row, ["df", "ig", "p_df_ig"], chosen(rich, "df"), chosen(rich, "ig"))
    row = kit.manual_experiment(test, background=rich, **options).loc[2]
    check(row, ["df", "manual", "p_value"], chosen(rich, "df"), accuracies(kit.MANUAL_PATTERNS))
    row = kit.background_experiment(test, rich=rich, plain=plain, **options).loc[2]
    check(row, ["chi_rich", "chi_plain", "p_chi"], chosen(rich, "chi"), chosen(plain, "chi"))
