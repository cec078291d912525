import errno
import random

import pandas as pd
import pytest

import kit
from kit.corpus import build, shards
from kit.scoring import learning
from kit.unexpected import sequences
from tests.oracles import random_reviews


def awkward(seed):
    rng = random.Random(seed)
    bits = ["good film", "café", ", ", '"', "\n", "; so", " bad. ", "5"]
    texts = ["It is " + "".join(rng.choices(bits, k=rng.randrange(6))) + " too." for _ in range(60)]
    return pd.DataFrame(
        {"shop": rng.choices(["a b", "c"], k=60), "review": texts, "stars": rng.choices([1, 3, 5], k=60)}
    )


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_stopped_build_harms_nothing_and_resumes(tmp_path, monkeypatch, small_batches, failure):
    reviews, write = random_reviews(0, 60), shards.write_shard

    def stops(numbered, **options):
        if numbered[0] >= 3:
            raise failure
        return write(numbered, **options)

    kit.read(["The old one."], store=tmp_path)
    with monkeypatch.context() as patch, pytest.raises(type(failure), match="disk.*is full" if failure.args else None):
        patch.setattr(build, "write_shard", stops)
        kit.read(reviews, store=tmp_path)
    assert kit.load(tmp_path).documents.df()["text"].tolist() == ["The old one."]

    tagged, annotate = [], shards.annotate
    monkeypatch.setattr(shards, "annotate", lambda *arguments: tagged.append(1) or annotate(*arguments))
    corpus = kit.read(reviews, store=tmp_path)
    assert len(tagged) == len(corpus.shards) - 3 > 0
    assert len(list((tmp_path / "shards").iterdir())) == 4 * len(corpus.shards)

    corpus.shards[1].file("types").write_bytes(b"damaged")
    assert kit.read(reviews, store=tmp_path).tokens.fetchall() == kit.read(reviews).tokens.fetchall()


def test_scores_are_exported_a_shard_at_a_time(tmp_path, small_batches):
    kit.read(awkward(0), store=tmp_path / "store")
    scores = kit.score(tmp_path / "store").only("shop", "c")
    kit.export(scores, tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", encoding="utf-8-sig")
    assert (set(written["shop"]), written["id"].tolist()) == ({"c"}, scores.documents["id"].tolist())
    assert written["score"].tolist() == pytest.approx(scores.documents["score"].tolist(), abs=1e-6)


def test_learning_says_that_it_sampled_and_mining_that_it_cannot(monkeypatch, small_batches):
    monkeypatch.setattr(sequences, "MOST_TOKENS", 100)
    corpus = kit.read(random_reviews(0, 60))
    assert "sampled_from" not in kit.learn(corpus).about
    monkeypatch.setattr(
        learning, "MOST_BYTES", 2 * sum(shard.text_bytes for shard in corpus.shards) / len(corpus.shards)
    )
    about = kit.learn(corpus).about
    assert (about["documents"], about["sampled_from"]) == (corpus.shards[0].size + corpus.shards[-1].size, 60)
    with pytest.raises(ValueError, match="up to 100 tokens"):
        kit.mine_patterns(corpus)
