import math
from itertools import pairwise

import pandas as pd
import pytest

import kit
from kit.corpus import batches
from kit.orientation import so_pmi as so_pmi_module
from tests import oracles

CLEVER, THIN = math.log2(2.01 / 1.01), math.log2(0.01 / 1.01)
SEEDS = kit.Seeds("great, good", "awful")
QUERY = ["superb, with a clever plot", "a clever plot; superb", "awful: a clever plot", "awful, a thin story"]
REVIEW = "A clever plot. Such clever plots, but a thin story and a red door."


def test_a_review_worked_by_hand(toy_model):
    scores = kit.score([REVIEW], toy_model)
    expected = [0, CLEVER + THIN, "negative", 2, 14, CLEVER, THIN, (CLEVER + THIN) / 14]
    assert scores.documents.iloc[0, :8].tolist() == pytest.approx(expected)
    assert scores.phrases["phrase"].tolist() == ["clever plot", "clever plots", "thin story"]
    assert scores.phrases["contribution"].tolist() == pytest.approx([CLEVER / 2, CLEVER / 2, THIN])
    assert scores.phrases[["start", "end", "positive_hits", "negative_hits"]].iloc[0].tolist() == [2, 13, 2, 1]
    assert scores.sentences["score"].tolist() == pytest.approx([CLEVER / 2, CLEVER / 2 + THIN])
    assert scores.sentences["text"][0] == "A clever plot."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"aggregation": "mean"}, (CLEVER + THIN) / 2),
        ({"aggregation": "weighted"}, (2 * CLEVER + THIN) / 3),
        ({"smoothing": 1}, math.log2(3 / 2) + math.log2(1 / 2)),
        ({"window": 1}, math.log2(1.01 / 0.01)),
    ],
)
def test_options_worked_by_hand(options, expected):
    model = kit.so_pmi(QUERY, seeds=kit.Seeds("superb", "awful"), **options)
    assert kit.score([REVIEW], model).documents["score"][0] == pytest.approx(expected)


def manual_phrases(document):
    """Table 1, read literally."""
    for i, (a, b) in enumerate(pairwise(document)):
        first, second = oracles.paper_tag(a), oracles.paper_tag(b)
        third = [token.tag for token in document[i + 2 : i + 3] if token.sentence == b.sentence]
        noun_follows = third in (["NN"], ["NNS"])
        if a.sentence == b.sentence and (
            (first == "J" and second in ("NN", "NNS"))
            or (first in ("R", "J", "NN", "NNS") and second == "J" and not noun_follows)
            or (first, second) == ("R", "VB")
        ):
            yield a.stem, b.stem


@pytest.mark.parametrize("seed", range(6))
def test_scores_equal_the_papers_algorithm_and_survive_saving(seed, small_batches, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "REMEMBERED_BYTES", 10**9 * (seed > 1))
    drop, window = seed % 2 == 1, 2 + seed
    query, reviews = kit.read(oracles.random_reviews(seed, 40), tagger=None), oracles.random_reviews(seed + 100)
    corpus, counted = kit.read(reviews), oracles.documents(query, drop)
    poles = [[["great"], ["good"]], [["aw"]]]
    totals = [sum(any(oracles.hits([document], seed) for seed in pole) for document in counted) for pole in poles]
    expected = []
    for document in oracles.documents(corpus, drop):
        counts = [
            [oracles.hits(counted, phrase, pole, window) for pole in poles] for phrase in set(manual_phrases(document))
        ]
        weights = [math.log2((p + 0.01) * totals[1] / ((n + 0.01) * totals[0])) for p, n in counts if p + n]
        expected.append((sum(weights), len(weights)))

    model = kit.so_pmi(query, seeds=SEEDS, window=window, drop_stop_words=drop)
    scores = kit.score(corpus, model)
    assert scores.documents["score"].tolist() == pytest.approx([total for total, _ in expected])
    assert scores.documents["evidence"].tolist() == [evidence for _, evidence in expected]
    for parts, column in ((scores.phrases, "contribution"), (scores.sentences, "score")):
        sums = parts.groupby("id")[column].sum().reindex(reviews.index, fill_value=0)
        assert sums.tolist() == pytest.approx(scores.documents["score"].tolist())
    assert scores.explain(20).phrases["contribution"].sum() == pytest.approx(scores.documents["score"][20])

    model.save(tmp_path / "un modèle")
    for source, scorer in ((reviews, model), (kit.read(reviews, tagger=None), kit.load_model(tmp_path / "un modèle"))):
        pd.testing.assert_frame_equal(kit.score(source, scorer).documents, scores.documents, check_exact=True)
    assert kit.score([reviews["text"][7]], model).documents["score"][0] == scores.documents["score"][7]


def test_a_saved_model_has_phrases_of_every_pattern_length(tmp_path):
    seeds = kit.Seeds("superb", "awful")
    kit.so_pmi(["superb: really fast car", "awful"], patterns=["R J NN", "J"], seeds=seeds).save(tmp_path / "model")
    phrases = kit.score(["It is a really fast car."], kit.load_model(tmp_path / "model")).phrases
    assert phrases["phrase"].tolist() == ["really fast car", "fast"]


def test_no_evidence_keeps_its_row_and_gets_no_prediction(toy_model):
    documents = kit.score(["", None, "12345", "a red door", "a clever plot"], toy_model).documents
    assert documents["id"].tolist() == [0, 1, 2, 3, 4]
    assert documents["prediction"].isna().tolist() == [True] * 4 + [False]
    assert documents["evidence"].tolist() == [0, 0, 0, 0, 1]
    empty = kit.score([], toy_model)
    assert len(empty.documents) == len(empty.phrases) == len(empty.sentences) == 0


def test_new_seeds_or_a_new_window_do_not_extract_again(monkeypatch):
    calls, extract = [], so_pmi_module.extract
    monkeypatch.setattr(so_pmi_module, "extract", lambda *arguments: calls.append(1) or extract(*arguments))
    corpus = kit.read(oracles.random_reviews(0))
    for options in ({"seeds": SEEDS}, {"seeds": SEEDS, "window": 3}, {"seeds": kit.Seeds("good", "bad")}):
        kit.score(corpus, kit.so_pmi(corpus, **options))
    assert len(calls) == 1


def test_missing_seeds_are_named():
    with pytest.raises(ValueError, match=r"'supreb'.*perhaps 'superb'"):
        kit.so_pmi(QUERY, seeds=kit.Seeds("superb, supreb", "awful"))
    with pytest.warns(UserWarning, match="'excellent'"):
        kit.so_pmi(QUERY)
    with pytest.raises(ValueError, match="'terrible'"):
        kit.so_pmi(["superb"])
    with pytest.raises(ValueError, match="'good' cannot be both"):
        kit.Seeds("good", "bad, Good")
    with pytest.raises(ValueError, match="negative seeds must hold"):
        kit.Seeds("good", [])


def test_seeds_can_match_as_written():
    query, seeds = ["wonderful", "I wonder", "awful"], kit.Seeds("wonderful", "awful")
    assert kit.so_pmi(query, seeds=seeds).seed_hits == (2, 1)
    assert kit.so_pmi(query, seeds=seeds, seed_match="word").seed_hits == (1, 1)


def test_bad_arguments_are_named(toy_model, tmp_path):
    with pytest.raises(TypeError, match=r"model='vader'.*so_pmi"):
        kit.score(["a"], "vader")
    with pytest.raises(ValueError, match=r"aggregation='max'.*'sum'"):
        kit.so_pmi(QUERY, aggregation="max")
    with pytest.raises(KeyError, match="id=9"):
        kit.score(["a"], toy_model).explain(9)
    (tmp_path / "notes").write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError, match="not a model"):
        toy_model.save(tmp_path / "notes")
    with pytest.raises(ValueError, match="not a model"):
        kit.load_model(tmp_path / "notes")
