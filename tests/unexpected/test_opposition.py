import pandas as pd
import pytest

import kit
from kit.unexpected import opposition


def opposed(*patterns, **options):
    table = pd.DataFrame({"label": "positive", "pattern": patterns, "support": 5})
    return sorted(kit.unexpected_patterns(table, **options)["pattern"])


def test_every_antonym_is_used_and_a_word_with_none_is_ignored():
    assert opposed("be/V good/ADJ", "be/V great/ADJ", kinds="opposition") == ["be/V bad/ADJ", "be/V evil/ADJ"]


def test_phi_one_swaps_the_adjective_and_phi_two_both():
    assert opposed("quickly/ADV happy/ADJ", kinds="opposition") == ["quickly/ADV unhappy/ADJ"]
    assert opposed("quickly/ADV happy/ADJ", kinds="opposition", phi=2) == ["slowly/ADV unhappy/ADJ"]
    assert opposed("move/V quickly/ADV", kinds="opposition", phi=(1, 2)) == ["move/V slowly/ADV"]


def test_negations_go_in_every_gap_once():
    assert opposed("NEG good/ADJ", kinds="negation") == ["NEG NEG good/ADJ", "NEG good/ADJ NEG"]
    assert opposed("good/ADJ", kinds="negation", phi=2) == ["NEG NEG good/ADJ", "NEG good/ADJ NEG", "good/ADJ NEG NEG"]
    assert len(opposed("be/V good/ADJ", kinds="negation", phi=2)) == 6


def test_only_the_classs_own_patterns_are_taken_away():
    patterns = ["be/V happy/ADJ", "be/V unhappy/ADJ", "be/V NEG happy/ADJ", "be/V happy/ADJ"]
    found = kit.unexpected_patterns(pd.DataFrame({"label": list("aaab"), "pattern": patterns, "support": 5}))
    assert not set(found.query("label == 'a'")["pattern"]) & set(patterns)
    assert set(found.query("label == 'b'")["pattern"]) >= set(patterns[1:3])


def test_similar_to_links_reach_further():
    found = opposed("be/V good/ADJ", "great/ADJ film/N", "interesting/ADJ", kinds="opposition", similar=True)
    assert {"be/V terrible/ADJ", "bad/ADJ film/N", "boring/ADJ"} <= set(found)


def test_sister_terms_swap_nouns():
    found = opposed("play/V violin/N", kinds="opposition", sisters=True)
    assert "play/V cello/N" in found
    assert "play/V fiddle/N" not in found  # A synonym, not a sister.


def test_a_users_opposites_go_both_ways_and_may_name_a_class():
    own = {"Purchase/V": "sell", "gripping": ["tedious"]}
    assert opposed("sell/V tedious/ADJ", "sell/N", kinds="opposition", opposites=own, phi=(1, 2)) == [
        "purchase/V gripping/ADJ",
        "purchase/V tedious/ADJ",
        "sell/V gripping/ADJ",
    ]


def test_bad_input_is_named(monkeypatch):
    with pytest.raises(ValueError, match=r"phi=3.*1 or 2"):
        opposed("good/ADJ", phi=3)
    with pytest.raises(ValueError, match=r"kinds='swap'.*'opposition'"):
        opposed("good/ADJ", kinds=["swap"])
    with pytest.raises(ValueError, match="one lemma"):
        opposed("good/ADJ", opposites={"good": "not good"})
    with pytest.raises(ValueError, match=r"kit\.mine_patterns"):
        kit.unexpected_patterns(["good/ADJ"])
    monkeypatch.setattr(opposition, "MOST_UNEXPECTED", 10)
    with pytest.raises(ValueError, match="higher min_support"):
        opposed("good/ADJ", similar=True)
