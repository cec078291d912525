import random

import pytest
import snowballstemmer

import kit
from kit.text.words import STOP_WORDS
from tests import oracles


@pytest.fixture(scope="module")
def six():
    return kit.read(
        [
            "A very good film, great fun.",
            "Great. It is very good.",
            "Very. Good.",
            "very good very good",
            "Great",
            "They walk into the sunset",
        ]
    )


def test_counts_worked_by_hand(six):
    assert six.hits("very good") == 3  # Not across the full stop, and a document counts once.
    assert [six.hits("very good", near=["great"], window=window) for window in (1, 2, 3, 10**12)] == [0, 1, 2, 2]
    assert six.hits("very good", near="good") == 1  # The seed must lie outside the phrase.
    assert six.hits("very good", near=[]) == 0
    assert (six.hits("walked"), six.hits("walked", match="word")) == (1, 0)
    assert (six.hits("walk sunset"), six.hits("walk sunset", drop_stop_words=True)) == (0, 1)


@pytest.mark.parametrize("seed", range(24))
def test_counts_equal_brute_force(seed, small_batches):
    rng = random.Random(seed)
    corpus = kit.read(oracles.random_reviews(seed), tagger=None)
    match, drop, window = rng.choice(["stem", "word"]), seed % 2 == 1, rng.choice([1, 2, 3, 5, 10, 100])
    documents = oracles.documents(corpus, drop)

    def phrase():
        return " ".join(rng.choices(oracles.WORDS, k=rng.choice([1, 1, 2, 2, 3])))

    def terms(phrase):
        words = [word for word in phrase.split() if not (drop and word in STOP_WORDS)]
        return snowballstemmer.stemmer("english").stemWords(words) if match == "stem" else words

    # Few phrases are searched for from their own words, and many from the seeds: both ways must agree.
    phrases = [phrase() for _ in range(rng.choice([3, 120]))]
    near = {"one": ["great"], "some": [phrase() for _ in range(4)], "absent": ["qwzx"], "all": None}
    options = {"window": window, "match": match, "drop_stop_words": drop}
    table = corpus.hit_table(phrases, near=near, **options)
    assert len(corpus.shards) > 1
    assert table.index.tolist() == phrases
    for name, words in near.items():
        seeds = words and [terms(word) for word in words]
        assert table[name].tolist() == [oracles.hits(documents, terms(p), seeds, window, match) for p in phrases]

    seeds = [terms(word) for word in near["some"]]
    expected = [
        [id, document[first].start, document[last].end]
        for id, document in enumerate(documents)
        for first, last in oracles.near_occurrences(document, terms("good"), seeds, window, match)
    ]
    assert (
        corpus.concordance("good", near=near["some"], **options)[["id", "start", "end"]].to_numpy().tolist() == expected
    )


def test_concordance_shows_the_seed_and_stops_at_the_limit():
    corpus = kit.read(["Superb" + " x" * 19 + " fine film.", "fine film", "a fine film"])
    row = corpus.concordance("fine film", near="superb", window=20).iloc[0]
    assert (row["left"][:6], row["match"], row["right"]) == ("Superb", "fine film", ".")
    assert corpus.concordance("fine film", limit=2)["id"].tolist() == [0, 1]


def test_text_is_never_run_as_a_query():
    text = "it'); drop table documents; --"
    corpus = kit.read([text])
    assert corpus.hits(text) == 1
    assert corpus.sql("select id from documents where text = ?", [text])["id"].tolist() == [0]


def test_empty_inputs(six):
    assert six.hit_table([], near={"a": ["great"]}).shape == (0, 1)
    assert kit.read([]).hits("good", near="great") == kit.read([""]).hits("good") == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"phrase": "good", "window": 0}, "window=0"),
        ({"phrase": "good", "window": 2.5}, "window=2.5"),
        ({"phrase": "good", "match": "lemma"}, "match='lemma'.*'stem' or 'word'"),
        ({"phrase": " "}, "' ' is not a phrase"),
    ],
)
def test_bad_queries_are_named(six, options, message):
    with pytest.raises(ValueError, match=message):
        six.hits(**options)
