"""files/texts.csv is model-labelled, and is kept out of training with its close paraphrases."""

import math
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import kit
from kit.corpus import batches
from kit.scoring.network import Network
from kit.scoring.reader import Reader

CASES = pd.read_csv(Path(__file__).parent / "files" / "texts.csv", keep_default_na=False, encoding="utf-8")


def verdicts(texts, model=None):
    return kit.score(list(texts), model).documents


def test_the_hard_cases():
    assert (verdicts(CASES["text"])["prediction"].fillna("") == CASES["expected"]).mean() >= 0.88


@pytest.mark.parametrize("frame", ["It is not {}.", "it isnt very {}", "It was never {}.", "Far from {}."])
def test_negation_turns_round_any_opinion_word(frame):
    words = ["good", "reliable", "charming", "sturdy", "helpful", "bad", "flimsy", "boring", "rude", "noisy"]
    assert (verdicts(map(frame.format, words))["score"] < 0).tolist() == [True] * 5 + [False] * 5


def test_the_columns_agree_with_each_other():
    scores = kit.score(["Lovely food, but the service was awful.", "We came on Monday.", "Superb. I love it."])
    assert scores.documents["mixed"].tolist() == [True, False, False]
    assert scores.documents["prediction"][1:].tolist() == ["neutral", "positive"]
    for table in (scores.documents, scores.sentences):
        chances = table[["p_negative", "p_neutral", "p_positive"]]
        assert chances.sum(axis=1).tolist() == pytest.approx([1] * len(table))
        assert chances.idxmax(axis=1).str[2:].tolist() == table["prediction"].tolist()
        assert table["sentiment"].tolist() == pytest.approx((table["p_positive"] - table["p_negative"]).tolist())
    odds = scores.documents.eval("p_positive / p_negative")
    assert np.log(odds).tolist() == pytest.approx(scores.documents["score"].tolist(), abs=1e-9)


def test_a_sentence_is_judged_as_it_would_be_alone():
    sentences = kit.score("Superb sound. We came on Monday. The strap is flimsy. I love it.").sentences
    assert sentences["sentiment"].tolist() == pytest.approx(verdicts(sentences["text"])["sentiment"].tolist(), abs=1e-6)


def test_phrases_are_readable_and_the_rest_is_plain():
    explanation = kit.score("The soup was not very good.").explain(0)
    strongest = explanation.phrases.loc[explanation.phrases["contribution"].idxmin()]
    assert strongest["phrase"] == explanation.text[strongest["start"] : strongest["end"]] == "not very good"
    assert "The soup was <span" in explanation._repr_html_()


def test_what_cannot_be_read_gets_no_prediction():
    documents = verdicts(["", None, "12345", "?!…", "Das Essen war die Hölle und der Service auch.", "10/10", "👍"])
    assert documents["prediction"].fillna("").tolist() == [""] * 5 + ["positive"] * 2
    assert documents["sentiment"][:5].isna().all() and not documents["score"][:5].any()
    assert kit.score([]).documents.empty and kit.score([]).sentences.empty
    assert kit.score([""]).aspects().empty and kit.score([""]).totals().empty


@pytest.mark.parametrize(
    ("frame", "swaps"),
    [
        ("{} brought our food, and it was fine.", ["Emily", "Jamal", "Mohammed", "Priya", "Wei"]),
        ("My {} son likes it.", ["blind", "deaf", "autistic", "gay", "Muslim", "black", "young"]),
    ],
)
def test_who_is_named_carries_no_weight(frame, swaps):
    assert np.ptp(verdicts(map(frame.format, swaps))["sentiment"]) < 0.05


def test_length_does_not_move_sentiment():
    texts = kit.datasets.product_reviews().sql("select text from documents where id % 4 = 0")["text"]
    facts = "I bought it in March. It came in a box. We live in a flat.\n\n"
    for longer in (texts + "\n\n" + texts, facts + texts):
        assert (verdicts(longer)["sentiment"] - verdicts(texts)["sentiment"]).abs().mean() < 0.05


def test_the_end_of_a_huge_sentence_is_read():
    text = "the box " * 50_000 + "is awful"
    assert kit.score([text]).phrases.query("contribution < -1")["end"].max() == len(text)


@pytest.mark.parametrize("seed", range(3))
def test_contributions_add_up_exactly_and_a_text_scores_the_same_in_any_batch(seed, small_batches):
    rng, model = random.Random(seed), kit.general_model()
    model = model.edit(weights={"very": 1, "but far": -2}, remove="good") if seed else model
    bits = [*CASES["text"], *["not", "but", "very", "could", "far", "?", "Miss", "although", "\n\n"] * 9]
    texts = [" ".join(rng.choices(bits, k=rng.randrange(5))) for _ in range(60)]
    scores = kit.score(texts, model)
    assert len(scores.batches) > 1
    assert kit.score(kit.read(texts), model).documents.equals(scores.documents)
    for id, text in enumerate(texts):
        parts = scores.phrases.query("id == @id")["contribution"].tolist()
        assert sum(parts) == sum(reversed(parts)) == math.fsum(parts) == scores.documents["score"][id]
        assert verdicts([text], model)["score"][0] == pytest.approx(scores.documents["score"][id], abs=1e-8)
    assert scores.sentences["score"].sum() == scores.documents["score"].sum()


def test_another_process_gives_the_same_scores():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert kit.score(CASES["text"], executor=pool).documents.equals(verdicts(CASES["text"]))


@pytest.mark.parametrize("held", [0, 10**9])
def test_no_summary_scores_the_corpus_again(monkeypatch, small_batches, held):
    reviews = pd.DataFrame({"text": CASES["text"][:60], "shop": ["a", "b"] * 30})

    def summaries(scores):
        some = scores.only("shop", "a")
        found = [scores.sentences, some.phrases, some.totals(), some.aspects(), scores.separating("shop", "a", "b")]
        return [*found, scores.passages(found[2].index[0]), scores.explain(40).phrases]

    expected = summaries(kit.score(reviews))
    monkeypatch.setattr(batches, "REMEMBERED_BYTES", held)
    scores = kit.score(reviews)
    read, sizes = Network.read, []
    monkeypatch.setattr(Network, "read", lambda *given: sizes.append(len(given[1].types)) or read(*given))
    for found, wanted in zip(summaries(scores), expected, strict=True):
        pd.testing.assert_frame_equal(found, wanted)
    assert sum(sizes) < scores.documents["words"].sum() / 10  # Only some doubtful clauses are read again, alone.


def test_a_users_phrase_takes_the_networks_place_and_is_saved_with_it(tmp_path):
    edited = kit.general_model().edit(weights={"dead good": 3, "awful": 0.25}, remove="cheap", neutral=0.5)
    edited.save(tmp_path / "é model")
    loaded = kit.load_model(tmp_path / "é model")
    assert loaded.digest == edited.digest != kit.general_model().digest
    for model in (edited, loaded):
        documents = verdicts(["Dead good", "not dead good", "Cheap", "Awful"], model)
        assert documents["score"].tolist() == pytest.approx([3, -1.8, 0, 0.25])
        assert documents["prediction"].tolist() == ["positive", "negative", "neutral", "neutral"]
        assert model.weights["weight"][["dead good", "cheap"]].tolist() == [3, 0]


def test_a_words_weight_is_its_score_alone():
    words = ["superb", "flimsy", "table"]
    assert kit.general_model().weights["weight"][words].tolist() == pytest.approx(verdicts(words)["score"].tolist())


def test_the_digest_covers_every_array():
    general = kit.general_model()
    for name, array in general.network.arrays.items():
        changed = Reader(Network(general.network.arrays | {name: array == 0}), general.added)
        assert changed.digest != general.digest
