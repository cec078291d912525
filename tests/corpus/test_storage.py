import gc
import json
import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta

import pandas as pd
import pytest

import kit
from kit.corpus import build
from kit.notes import Option
from tests.oracles import random_reviews


def tables(corpus):
    return [relation.fetchall() for relation in (corpus.documents, corpus.sentences, corpus.tokens)]


def files(folder):
    return sorted(path.name for path in folder.rglob("*") if path.name != ".lock")


def test_tables_worked_by_hand():
    reviews = pd.DataFrame({"key": ["007", "b", "c"], "text": ["Café’s films. Good", None, "No!"], "first": [1, 2, 3]})
    corpus = kit.read(reviews, id="key")
    assert corpus.documents.fetchall() == [
        ("007", "Café’s films. Good", None, 1),
        ("b", "", None, 2),
        ("c", "No!", None, 3),
    ]
    assert corpus.sentences.fetchall() == [
        ("007", 0, 0, 13, "Café’s films."),
        ("007", 1, 14, 18, "Good"),
        ("c", 0, 0, 3, "No!"),
    ]
    tokens = corpus.tokens.df()
    assert tokens["position"].tolist() == [0, 1, 2, 3, 4, 0, 1]
    assert tokens.iloc[2].tolist() == ["007", 0, 2, "films", "films", "film", "film", "NNS", True, 7, 12]


def test_a_saved_corpus_is_the_same_however_it_is_sharded(tmp_path, request):
    reviews = random_reviews(0)
    whole = tables(kit.read(reviews))
    request.getfixturevalue("small_batches")
    folder = tmp_path / "mes données [1]" / "a=b"
    kit.read(reviews).save(folder)
    loaded = kit.load(folder)
    assert len(loaded.shards) > 1
    assert (len(loaded), tables(loaded)) == (25, whole)
    loaded.save(folder)
    assert tables(kit.load(folder)) == tables(loaded) == whole


def test_shards_can_be_built_in_spawned_processes(small_batches):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        built = kit.read(random_reviews(1), tagger=None, executor=pool)
    assert tables(built) == tables(kit.read(random_reviews(1), tagger=None))


def test_saving_replaces_a_corpus_and_keeps_other_files(tmp_path):
    kit.read(["old"], store=tmp_path)
    (tmp_path / "shards" / "notes.txt").write_text("mine", encoding="utf-8")
    kit.read(["new", "er"]).save(tmp_path)
    assert kit.load(tmp_path).documents.df()["text"].tolist() == ["new", "er"]
    assert len(files(tmp_path / "shards")) == 5
    assert "notes.txt" in files(tmp_path)


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json"])
def test_a_folder_that_is_not_a_corpus_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text('{"version": 1}', encoding="utf-8")
    for attempt in (lambda: kit.read(["a"]).save(tmp_path), lambda: kit.read(["a"], store=tmp_path / name)):
        with pytest.raises(FileExistsError, match="not a corpus"):
            attempt()
    assert files(tmp_path) == [name]
    with pytest.raises(ValueError, match="not a stored corpus"):
        kit.load(tmp_path)


@pytest.mark.parametrize("survives", range(5))
def test_an_interrupted_save_leaves_the_old_corpus_whole(tmp_path, monkeypatch, survives):
    old, new = kit.read(["The old one."], store=tmp_path), kit.read(["The new one."])
    before, steps, replace = files(tmp_path), iter(range(survives)), os.replace

    def interrupted(*paths):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        new.save(tmp_path)
    assert files(tmp_path) == before
    assert tables(kit.load(tmp_path)) == tables(old)


def test_a_half_built_corpus_does_not_open_and_can_be_built_again(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(build, "write_shard", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            kit.read(["a"], store=tmp_path)
    with pytest.raises(ValueError, match="never finished"):
        kit.load(tmp_path)
    assert len(kit.read(["a"], store=tmp_path)) == 1


def test_damage_and_later_formats_are_named(tmp_path):
    file = kit.read(["a good film"], store=tmp_path).shards[0].file("tokens")
    file.write_bytes(file.read_bytes()[:50])
    with pytest.raises(ValueError, match=f"{file.name} is missing or damaged"):
        kit.load(tmp_path).hits("good")
    manifest = json.loads((tmp_path / "manifest.json").read_text(encoding="utf-8"))
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"version": 99}), encoding="utf-8")
    for attempt in (kit.load, kit.read(["a"]).save):
        with pytest.raises(ValueError, match="format 99"):
            attempt(tmp_path)


def test_a_temporary_folder_lasts_as_long_as_it_is_needed(toy_model):
    relation, scores = (
        kit.read(["a b"]).tokens.filter("position = 1"),
        kit.score(kit.read(["A clever plot"]), toy_model),
    )
    folder = scores.batches[0].folder
    gc.collect()
    assert relation.df()["text"].tolist() == ["b"]
    assert scores.explain(0).text == "A clever plot"
    del scores
    gc.collect()
    assert not folder.exists()


def test_a_relation_keeps_nothing_once_it_is_dropped():
    corpus = kit.read(["a b"])
    folder, relation = corpus.shards[0].folder, corpus.documents.join(corpus.tokens, "id").select("word")
    del corpus
    gc.collect()
    assert sorted(relation.fetchall()) == [("a",), ("b",)]
    del relation
    gc.collect()
    assert not folder.exists()


def test_relations_work_from_several_threads():
    corpus = kit.read(random_reviews(0))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: tables(corpus), range(18))) == [tables(corpus)] * 18


def test_times_with_a_zone_and_durations_come_back():
    when, wait = datetime(2024, 1, 2, 3, tzinfo=UTC), timedelta(minutes=5, microseconds=1)
    corpus = kit.read(pd.DataFrame({"text": ["a"], "when": [when], 'a "wait"': [wait]}))
    assert corpus.documents.fetchall() == [(0, "a", None, when, wait)]


def test_a_time_of_day_comes_back():
    corpus = kit.read(pd.DataFrame({"text": ["a"], "at": [time(1, 2, 3, 4)]}))
    assert corpus.documents.df()["at"].tolist() == [time(1, 2, 3, 4)]


def test_a_second_writer_is_refused(tmp_path, monkeypatch):
    write, other = build.write_shard, kit.read(["The other one."])

    def interrupted(*arguments, **options):
        with pytest.raises(FileExistsError, match="another run"):
            other.save(tmp_path)
        return write(*arguments, **options)

    monkeypatch.setattr(build, "write_shard", interrupted)
    kit.read(["The first one."], store=tmp_path)
    assert kit.load(tmp_path).documents.select("text").fetchall() == [("The first one.",)]


def test_stored_notes_keep_their_topics_and_options(tmp_path):
    kit.read(pd.DataFrame({"review": "a", "title": "b", "stars": [1, 3]}), store=tmp_path)
    notes = kit.load(tmp_path).notes
    assert [note.topic for note in notes] == ["columns", "columns", "labels", "labels"]
    assert Option("text", ["title", "review"]) in notes[1].parts


def test_a_moved_corpus_opens(tmp_path):
    kit.read(["a good film"], store=tmp_path / "a")
    shutil.move(tmp_path / "a", tmp_path / "b")
    assert kit.load(tmp_path / "b").hits("good") == 1
