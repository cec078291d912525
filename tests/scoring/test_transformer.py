"""Real classifiers are downloaded, and skipped where they cannot be. The small one is made here."""

import numpy as np
import pandas as pd
import pytest

import kit

transformers = pytest.importorskip("transformers")
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
STARS = "nlptown/bert-base-multilingual-uncased-sentiment"
FRENCH = "La chambre était très sale et le personnel était vraiment désagréable."


def real(name):
    try:
        return kit.transformer(name), transformers.pipeline("text-classification", name, top_k=None)
    except OSError:
        pytest.skip(f"{name} cannot be downloaded")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Three unnamed classes, random weights, and room for 14 tokens."""
    folder, words = (
        tmp_path_factory.mktemp("mon modèle"),
        ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "good", "bad", "lid", "."],
    )
    transformers.set_seed(0)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    config = transformers.BertConfig(
        vocab_size=len(words), max_position_embeddings=16, num_labels=3, initializer_range=0.7, **sizes
    )
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words), encoding="utf-8")
    return folder


def test_it_asks_what_unnamed_labels_mean_and_then_gives_the_classifiers_own_probabilities(folder):
    with pytest.raises(ValueError, match="'LABEL_0', 'LABEL_1' and 'LABEL_2' means, in order, with labels="):
        kit.transformer(folder)
    model, texts = kit.transformer(folder, labels=["positive", "negative", "neutral"]), ["Good lid.", "Bad bad", "lid"]
    theirs = transformers.pipeline("text-classification", str(folder), top_k=None)(texts)
    expected = [[one["score"] for one in sorted(row, key=lambda one: one["label"])] for row in theirs]
    found = kit.score(texts, model).documents[["p_positive", "p_negative", "p_neutral"]]
    assert found.to_numpy() == pytest.approx(np.array(expected), abs=1e-5)


def test_a_long_sentence_is_read_to_its_end_and_nothing_is_nothing(folder):
    model = kit.transformer(folder, labels=["neg", "neu", "pos"])
    found = kit.score(["lid " * 700 + "good", "lid " * 700 + "bad", "", "123"], model).documents
    assert found["score"][0] != found["score"][1]
    assert found["prediction"].isna().tolist() == [False, False, True, True]
    assert kit.score([], model).documents.empty


def test_two_classes_get_every_summary():
    model, pipeline = real(DISTILBERT)
    texts = ["The soup was superb. The waiter was rude. We loved it.", "A dull meal.", FRENCH]
    reviews = pd.DataFrame({"text": texts, "stars": [5, 1, 1]})
    scores = kit.score(reviews, model)
    assert scores.documents["prediction"].fillna("").tolist() == ["positive", "negative", ""]
    theirs = {one["label"]: one["score"] for one in pipeline(texts[1])[0]}
    assert scores.documents["p_negative"][1] == pytest.approx(theirs["NEGATIVE"], abs=1e-5)
    assert scores.phrases.groupby("id")["contribution"].sum().tolist() == scores.documents["score"][:2].tolist()
    assert scores.sentences["prediction"][:3].tolist() == ["positive", "negative", "positive"]
    assert kit.rank_unexpected(reviews, model)["text"][0] == "The waiter was rude."
    assert "rude" in scores.explain(0)._repr_html_()
    assert kit.compare({"it": scores}, reviews)["accuracy"].tolist() == [2 / 3]
    assert model.edit(neutral=50).digest != model.digest
    with pytest.raises(ValueError, match="no phrases to edit"):
        model.edit(weights={"sick": 2})


def test_stars_and_other_languages():
    model, pipeline = real(STARS)
    scores = kit.score([FRENCH, "Das Zimmer war wunderbar, und das Essen war sehr gut.", "It was average."], model)
    assert scores.documents["prediction"].tolist() == ["negative", "positive", "neutral"]
    assert scores.notes == []
    theirs = {one["label"]: one["score"] for one in pipeline(FRENCH)[0]}
    assert scores.documents["p_negative"][0] == pytest.approx(theirs["1 star"] + theirs["2 stars"], abs=1e-5)
