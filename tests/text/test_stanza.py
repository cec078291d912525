"""These run a real Stanza pipeline, on the bundled compact models."""

import json
import shutil
import sys

import pandas as pd
import pyarrow as pa
import pytest
from typer.testing import CliRunner

import kit
from kit.app.cli import app
from kit.resources import DATA, NOTEBOOKS
from kit.text import stanza_tagger
from kit.text.words import describe

stanza = pytest.importorskip("stanza")
COMPACT = "stanza-compact"
TEXTS = [
    "The actors didn’t seem happy.<br />It was a great film &amp; I loved it!",
    "",
    "Good dogs.",
    ["a b", "", "We ran"],
]


@pytest.fixture(scope="module")
def pipeline():
    return stanza_tagger.load(COMPACT)


def test_tags_and_lemmas_worked_by_hand():
    assert kit.tag([["A", "good", "film"], [], ["They", "were", "running"]], tagger=COMPACT) == [
        ["DT", "JJ", "NN"],
        [],
        ["PRP", "VBD", "VBG"],
    ]
    tokens = kit.read(["The children weren't playing."], tagger=COMPACT).tokens.df()
    assert tokens["lemma"].tolist() == ["the", "child", "be", "not", "play", "."]
    assert kit.read([""], tagger=COMPACT).tokens.df().empty


def test_tokens_and_offsets_are_the_kits_own(tmp_path):
    kit.read(TEXTS, tagger=COMPACT, store=tmp_path)
    corpus, query = kit.load(tmp_path), "select * exclude (tag, lemma) from tokens"
    assert corpus.tagger == COMPACT
    assert corpus.sql(query).equals(kit.read(TEXTS).sql(query))


@pytest.mark.parametrize("contextual", [False, True])
def test_batching_gives_what_stanza_gives_each_sentence_alone(pipeline, contextual, small_batches, monkeypatch):
    trainer = pipeline.processors["lemma"].trainer
    monkeypatch.setattr(trainer, "has_contextual_lemmatizers", lambda: contextual)
    monkeypatch.setattr(stanza_tagger, "_A_CALL", 30)
    tokens = kit.read(pd.read_csv(NOTEBOOKS / "sample_reviews.csv")["review"][:10], tagger=COMPACT).tokens.df()
    for _, sentence in tokens.groupby(["id", "sentence"]):
        alone = pipeline(stanza.Document([[{"id": n + 1, "text": text} for n, text in enumerate(sentence["text"])]]))
        assert [word.xpos for word in alone.iter_words()] == sentence["tag"].tolist()
        assert (
            describe(pa.array([word.lemma for word in alone.iter_words()]))["word"].to_pylist()
            == sentence["lemma"].tolist()
        )


def test_an_endless_sentence_is_tagged_whole():
    tags = kit.read(["the dog ran " * 300 + "x" * 5000], tagger=COMPACT).tokens.df()["tag"]
    assert len(tags) == 901 and set(tags[:900:3]) == {"DT"}


def test_a_model_tags_text_with_the_tagger_that_it_needs(tmp_path, monkeypatch):
    query = kit.read(["superb, a good film", "awful, a bad film"], tagger=COMPACT)
    kit.so_pmi(query, seeds=kit.Seeds("superb", "awful")).save(tmp_path / "model")
    model, calls, real = kit.load_model(tmp_path / "model"), [], stanza_tagger.tags_and_lemmas
    monkeypatch.setattr(stanza_tagger, "tags_and_lemmas", lambda *arguments: calls.append(1) or real(*arguments))
    for source in (["It is a good film."], kit.read(["It is a good film."])):
        assert kit.score(source, model).documents["prediction"].tolist() == ["positive"]
    assert (model.extractor.tagger, len(calls)) == (COMPACT, 2)


def test_a_folder_a_package_and_a_ready_pipeline(tmp_path, monkeypatch, pipeline):
    """The official models' path, with the compact ones laid out as Stanza lays out a download."""
    for step, name in {"pos": "tagger.pt", "lemma": "lemmatiser.pt"}.items():
        (tmp_path / "en" / step).mkdir(parents=True)
        shutil.copyfile(DATA / "stanza" / name, tmp_path / "en" / step / "small.pt")
    steps = dict.fromkeys(["tokenize", "pos", "lemma"], "small")
    resources = {"lang_name": "English", "packages": {"default": steps}, **{step: {"small": {}} for step in steps}}
    (tmp_path / "resources.json").write_text(json.dumps({"en": resources}), encoding="utf-8")

    asked, real = [], stanza.Pipeline

    def offline(language, **options):
        asked.append((options.get("package"), options["download_method"]))
        return real(language, **options | {"dir": str(tmp_path), "download_method": None})

    expected = kit.read(TEXTS, tagger=COMPACT).tokens.fetchall()
    monkeypatch.setattr(stanza_tagger, "load", stanza_tagger.load.__wrapped__)
    for tagger in (tmp_path, DATA / "stanza", pipeline):
        assert kit.read(TEXTS, tagger=tagger).tokens.fetchall() == expected
    monkeypatch.setattr(stanza, "Pipeline", offline)
    for tagger, package in {"stanza": "default", "stanza:small": "small"}.items():
        assert kit.read(TEXTS, tagger=tagger).tokens.fetchall() == expected
        assert asked[-1] == (package, stanza.DownloadMethod.REUSE_RESOURCES)


def test_what_is_missing_is_named_with_its_remedy(tmp_path, monkeypatch):
    with pytest.raises(OSError, match=r"stanza\.download\('en', model_dir="):
        kit.read(["a"], tagger=tmp_path)
    with pytest.raises(ValueError, match="tagger=that_pipeline"):
        kit.tag([["a"]], tagger="stanza-pipeline-00000000")
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ImportError, match="pip install stanza"):
        kit.read(["a"], tagger="stanza:absent")


@pytest.mark.filterwarnings("ignore:the corpus never has")
def test_the_command_line_and_the_workbench(tmp_path):
    sample = NOTEBOOKS / "sample_reviews.csv"
    arguments = ["report", str(sample), "--out", str(tmp_path), "--tagger", COMPACT, "--model", "so-pmi"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert "the tagger “stanza-compact”" in (tmp_path / "report.html").read_text(encoding="utf-8")
    bench = kit.explore(sample)
    bench.picker.tagger.value = COMPACT
    bench.picker.confirm.click()
    assert bench.scores.batches[0].tagger == COMPACT
    assert "tagger='stanza-compact'" in bench.code
