import pandas as pd
import pytest

import kit
from kit.unexpected import descriptor
from tests import oracles

WORDS = [*oracles.WORDS, "good", "never", ";"]


@pytest.mark.parametrize("seed", range(6))
def test_unexpected_sentences_equal_brute_force(seed, small_batches, monkeypatch):
    monkeypatch.setattr(descriptor, "_A_TASK", 20)
    reviews = oracles.random_reviews(seed, 60, words=WORDS)
    reviews.loc[:3, "label"] = None
    corpus = kit.read(reviews)
    opposed = kit.unexpected_patterns(kit.mine_patterns(corpus, min_support=4), phi=(1, 2), opposites={"great": "dull"})
    expected = {}
    for sentence, label, items in oracles.sequences(corpus):
        for row in opposed[opposed["label"] == label].itertuples():
            if oracles.holds(items, row.pattern):
                expected[sentence] = max(expected.get(sentence, 0), row.support)

    found = kit.unexpected_sentences(corpus, opposed)
    assert expected
    assert [((row.id, row.sentence), row.support) for row in found.itertuples()] == list(expected.items())
    for row in found.itertuples():
        text = reviews["text"][row.id]
        assert text[row.start : row.end] == row.text
        assert row.start <= row.offsets[0][0] and row.offsets[-1][1] <= row.end
        assert len(row.offsets) == len(row.pattern.split())
        changed = [text[start:end] for start, end in row.changed]
        if row.kind == "negation":
            assert set(changed) <= {"not", "never"} and len(changed) == row.change.count("NEG")
        else:
            assert changed == [swap.split(" → ")[1] for swap in row.change.split(", ")]


@pytest.mark.parametrize("pattern", ["good/ADJ */ADJ", "be/V NEG *", "*/ADV */N */N", "film/N", "qwzx/N *"])
def test_a_users_pattern_equals_brute_force(pattern, small_batches):
    corpus = kit.read(oracles.random_reviews(0, 60, words=WORDS))
    holding = [(place, label) for place, label, items in oracles.sequences(corpus) if oracles.holds(items, pattern)]
    for wanted in (None, "negative"):
        found = kit.find_pattern(corpus, pattern, label=wanted)
        expected = dict.fromkeys(place for place, label in holding if wanted in (None, label))
        assert list(zip(found["id"], found["sentence"], strict=True)) == list(expected)


@pytest.mark.parametrize("texts", [["", None], ["Wow"], ["It is good. It is good."]])
def test_finding_nothing_gives_empty_tables(texts):
    corpus = kit.read(pd.DataFrame({"text": texts, "label": "positive"}))
    found = kit.unexpected_sentences(corpus, kit.unexpected_patterns(kit.mine_patterns(corpus, min_support=2)))
    assert found.empty
    assert {"id", "sentence", "text", "class_pattern", "offsets"} <= set(found)
    assert kit.find_pattern(corpus, "NEG").empty


def test_bad_input_is_named():
    corpus = kit.read(pd.DataFrame({"text": ["It is good."], "label": "a"}))
    patterns = pd.DataFrame({"label": ["b"], "pattern": "good/ADJ", "support": 2})
    with pytest.raises(ValueError, match=r"kit\.unexpected_patterns"):
        kit.unexpected_sentences(corpus, patterns)
    with pytest.raises(ValueError, match="for 'b', but the labels are 'a'"):
        kit.unexpected_sentences(corpus, kit.unexpected_patterns(patterns))
    with pytest.raises(ValueError, match=r"'good' in the pattern.*'ADJ'"):
        kit.find_pattern(corpus, "be/V good")
    with pytest.raises(ValueError, match=r"label='b'.*'a'"):
        kit.find_pattern(corpus, "NEG", label="b")
