import random
from collections import Counter
from itertools import combinations

import pandas as pd
import pytest

import kit
from kit.unexpected import mining
from tests import oracles

TEXT_1 = (
    "The actors in this film are all also very good. This is a good film without big budget sets. "
    "Very good sound, picture, and seats."
)


def labelled(*texts, label="positive"):
    return kit.read(pd.DataFrame({"text": texts, "label": label}))


def supports(patterns):
    return {(label, tuple(text.split())): n for label, text, n in patterns[["label", "pattern", "support"]].to_numpy()}


def brute_force(sequences, least, keep):
    counts = Counter(
        part for items in sequences for part in {part for n in range(len(items)) for part in combinations(items, n + 1)}
    )
    frequent = {pattern: count for pattern, count in counts.items() if count >= least}
    absorbed = {
        part
        for pattern, count in frequent.items()
        for n in range(1, len(pattern))
        for part in combinations(pattern, n)
        if keep == "maximal" or (keep == "closed" and frequent[part] == count)
    }
    return {pattern: count for pattern, count in frequent.items() if pattern not in absorbed}


@pytest.mark.parametrize("keep", ["all", "closed", "maximal"])
@pytest.mark.parametrize("seed", range(12))
def test_patterns_equal_brute_force(seed, keep, small_batches, monkeypatch):
    monkeypatch.setattr(mining, "_ITEMS_A_TASK", 30)
    rng = random.Random(seed)
    # Few words make items repeat within a sentence, and copied reviews make patterns that are not closed.
    reviews = oracles.random_reviews(
        seed, 30, 10, [*rng.sample(oracles.WORDS, rng.choice([4, 12])), "good", "not", ";"]
    )
    reviews = pd.concat([reviews, reviews[:8]]).assign(label=rng.choices(["a", "b", "c", None], k=38))
    corpus, least = kit.read(reviews), rng.choice([1, 2, 3])
    lengths, require = rng.choice([None, (2, 3), (1, 4), (2,)]), rng.choice([None, ("ADJ", "ADV"), ("NEG",)])

    expected = {}
    for label in "abc":
        sequences = [items for _, theirs, items in oracles.sequences(corpus) if theirs == label]
        for pattern, count in brute_force(sequences, least, keep).items():
            held = [sum(item.split("/")[-1] == name for item in pattern) for name in require or []]
            if (lengths is None or len(pattern) in lengths) and (require is None or max(held) == 1):
                expected[label, pattern] = count
    found = kit.mine_patterns(corpus, min_support=least, lengths=lengths, keep=keep, require=require)
    assert supports(found) == expected
    assert len(found) == len(expected)
    assert found["length"].tolist() == [len(model.split("-")) for model in found["model"]]
    assert found.groupby("label")["support"].is_monotonic_decreasing.all()


def test_the_papers_example():
    found = kit.mine_patterns(labelled(TEXT_1), min_support=0.5, lengths=None, keep="maximal", require=None)
    assert found[["pattern", "model", "support"]].to_numpy().tolist() == [
        ["film/N", "N", 2],
        ["very/ADV good/ADJ", "ADV-ADJ", 2],
        ["be/V good/ADJ", "V-ADJ", 2],
    ]
    assert kit.pattern_models(found)["positive"].to_dict() == {(1, "N"): 1, (2, "ADV-ADJ"): 1, (2, "V-ADJ"): 1}


def test_semicolons_end_a_sentence_in_mining_only():
    corpus = labelled("It is long; a good film!!!")
    found = kit.mine_patterns(corpus, min_support=0.5, lengths=2, keep="all")
    assert set(found["pattern"]) == {"be/V long/ADJ", "good/ADJ film/N"}
    assert (found.attrs["sentences"], len(corpus.sentences.df())) == ({"positive": 2}, 1)


def test_a_small_corpus_gets_a_floor_and_says_so():
    with pytest.warns(UserWarning, match="floor of 2"):
        found = kit.mine_patterns(labelled(TEXT_1))
    assert found.attrs["min_support"] == {"positive": 2}
    assert "floor" in found.attrs["notes"][0]
    assert found["support"].tolist() == [2, 2]


def test_too_many_patterns_are_refused(monkeypatch):
    monkeypatch.setattr(mining, "MOST_PATTERNS", 50_000)
    with pytest.raises(ValueError, match="raise min_support"):
        kit.mine_patterns(kit.datasets.product_reviews(), min_support=1, lengths=None, keep="all", require=None)


def test_copies_of_one_endless_sentence_give_one_closed_pattern():
    endless = " ".join(random.Random(0).choices(["good", "film", "is", "plot", "dull", "very", "cast"], k=100_000))
    with pytest.warns(UserWarning, match="2 sentences have over 300 items"):
        found = kit.mine_patterns(labelled(endless, endless), min_support=2, lengths=None, require=None)
    assert found["length"].tolist() == [300]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "min_support=0"),
        ({"min_support": 5.5}, "min_support=5.5"),
        ({"keep": "best"}, "keep='best'.*'maximal'"),
        ({"lengths": (0, 2)}, "lengths=0"),
        ({"require": ["J"]}, "require='J'.*'ADJ'"),
        ({}, r"no labels.*label='column'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        kit.mine_patterns(["A good film."], **options)
