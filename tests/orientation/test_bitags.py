from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

import kit
from kit.orientation.patterns import extract
from tests import oracles


@pytest.mark.parametrize("seed", range(4))
def test_ranking_agrees_with_brute_force_sklearn_and_scipy(seed, small_batches):
    reviews, drop = oracles.random_reviews(seed, size=40), seed % 2 == 1
    corpus = kit.read(reviews)
    holders, counts = defaultdict(set), Counter()
    for number, document in enumerate(oracles.documents(corpus, drop)):
        for a, b in pairwise(document):
            if a.sentence == b.sentence and all(tags := (oracles.paper_tag(a), oracles.paper_tag(b))):
                holders[" ".join(tags)].add(number)
                counts[" ".join(tags)] += 1

    ranking = kit.rank_bitags(corpus, drop_stop_words=drop)
    assert ranking.index.tolist() == sorted(counts, key=lambda bitag: (-len(holders[bitag]), -counts[bitag], bitag))
    for bitag, row in ranking.iterrows():
        present = reviews.index.isin(holders[bitag])
        assert (row["df"], row["count"]) == (present.sum(), counts[bitag])
        assert row["ig"] == pytest.approx(mutual_info_score(present, reviews["label"]) / np.log(2), abs=1e-12)
        assert row["chi"] == pytest.approx(
            chi2_contingency(pd.crosstab(present, reviews["label"]), correction=False)[0]
        )
    for by in ("df", "ig", "chi"):
        chosen = kit.select_bitags(corpus, by=by, k=3, drop_stop_words=drop)
        assert ranking.loc[chosen, by].tolist() == pytest.approx(ranking[by].nlargest(3).tolist())


def test_longer_runs_are_ranked_and_can_be_used():
    assert kit.rank_bitags(["an extremely superb vehicle"], lengths=(2, 3)).index.tolist() == ["J NN", "R J", "R J NN"]


def test_bad_options_are_named():
    with pytest.raises(ValueError, match=r"by='tfidf'.*'df', 'ig' or 'chi'"):
        kit.select_bitags(["a good film"], by="tfidf")
    with pytest.raises(ValueError, match="two classes"):
        kit.select_bitags(["a good film"], by="ig")
    with pytest.raises(ValueError, match="k=0"):
        kit.select_bitags(["a good film"], k=0)
    with pytest.raises(ValueError, match=r"'ADJ' in the pattern 'ADJ NN'.*'J'"):
        kit.so_pmi(["a"], patterns=["ADJ NN"])


@pytest.mark.parametrize(
    ("text", "patterns", "expected"),
    [
        ("It is a very fast car.", kit.MANUAL_PATTERNS, ["fast car"]),
        ("It is very fast. Cars go.", kit.MANUAL_PATTERNS, ["very fast"]),
        ("I really like it and I really have it.", kit.MANUAL_PATTERNS, ["really like"]),
        ("We met the great Orson and other people.", kit.MANUAL_PATTERNS, []),
        (
            "It is an extremely superb vehicle.",
            ("r jj nn", "J NN", "J NN|NNS"),
            ["extremely superb vehicle", "superb vehicle"],
        ),
        ("What a waste of money! A joke!", ("NN IN NN", "NN !"), ["waste of money", "money !", "joke !"]),
        ("It isn't good, and is too long.", ("'not'|'too' J",), ["not good", "too long"]),
    ],
)
def test_extraction_worked_by_hand(text, patterns, expected):
    tokens = kit.read([text]).shards[0].tokens()
    found = extract(tokens, patterns)
    assert tokens.join("word", found.first, found.length).to_pylist() == expected
