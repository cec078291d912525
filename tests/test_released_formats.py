"""What is in stored/ was written in format 1. Never rebuild it: every later release must open it as it is."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import kit

STORED = Path(__file__).parent / "stored"


def test_a_corpus_in_format_1_opens_whole_in_two_processes_at_once():
    corpus = kit.load(STORED / "corpus-1")
    assert corpus.documents.fetchall() == [
        ("007", "Superb, with a clever plot. Café!", "positive", 5.0, "a"),
        ("b", "Awful: a thin story.", "negative", 1.0, "b"),
        ("c", "", None, 3.0, "a"),
    ]
    assert corpus.sql("select tag from tokens where word in ('clever', 'plot')")["tag"].tolist() == ["JJ", "NN"]
    assert corpus.hits("clever plots", near="superb") == 1
    code = "import kit, sys; print(len(kit.load(sys.argv[1]).sentences))"
    assert subprocess.check_output([sys.executable, "-c", code, STORED / "corpus-1"]).strip() == b"3"


@pytest.mark.parametrize(("name", "expected"), [("so-pmi-1", 6.658), ("words-1", 1.5)])
def test_a_model_in_format_1_scores_as_it_did(name, expected):
    scores = kit.score("This is a clever plot.", kit.load_model(STORED / f"{name}.parquet"))
    assert scores.documents["score"][0] == pytest.approx(expected, abs=1e-3)


def test_a_learned_model_in_format_1_keeps_all_of_its_rules_when_saved_again(tmp_path):
    """The expected scores are those that release 0.1.0 gave."""
    expected, model = (
        pd.read_json(STORED / "learned-1.json", encoding="utf-8"),
        kit.load_model(STORED / "learned-1.parquet"),
    )
    model.save(tmp_path / "again")
    for loaded in (model, kit.load_model(tmp_path / "again")):
        documents = kit.score(expected["text"], loaded).documents
        assert documents["score"].tolist() == pytest.approx(expected["score"].tolist(), abs=1e-9)
        assert documents["prediction"].fillna("").tolist() == expected["prediction"].fillna("").tolist()
