import errno
import gzip
import json
import random

import pandas as pd
import pytest

import kit
from kit.corpus import build, delimited, parts, shards
from kit.orientation import learning
from kit.unexpected import sequences
from tests.oracles import random_reviews


@pytest.fixture
def streamed(monkeypatch, small_batches):
    """Even a toy file is then read in many parts."""
    for module, name, value in [
        (parts, "WHOLE_BYTES", 0),
        (parts, "BLOCK_BYTES", 300),
        (parts, "ROWS", 7),
        (delimited, "_HELD_BACK", 8),
    ]:
        monkeypatch.setattr(module, name, value)


def awkward(seed):
    rng = random.Random(seed)
    bits = ["good film", "café", ", ", '"', "\n", "; so", " bad. ", "5"]
    texts = ["It is " + "".join(rng.choices(bits, k=rng.randrange(6))) + " too." for _ in range(60)]
    return pd.DataFrame(
        {"shop": rng.choices(["a b", "c"], k=60), "review": texts, "stars": rng.choices([1, 3, 5], k=60)}
    )


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.csv.gz", "a.jsonl", "a.parquet", "a.txt"])
@pytest.mark.parametrize("seed", range(2))
def test_a_file_read_in_parts_is_the_file_read_whole(tmp_path, request, name, seed):
    table, path = awkward(seed), tmp_path / name
    if name == "a.parquet":
        table.to_parquet(path)
    else:
        text = {
            "a.jsonl": table.to_json(orient="records", lines=True),
            "a.txt": "\n".join(table["review"].str.replace("\n", " ")),
            "a.tsv": table.to_csv(index=False, sep="\t"),
        }.get(name, "Export\n" * seed + table.to_csv(index=False, sep=",;"[seed]))
        path.write_bytes(gzip.compress(text.encode()) if name.endswith("gz") else text.encode())
    whole = kit.read(path, tagger=None)
    request.getfixturevalue("streamed")
    assert len(list(parts.parts_of(path, parts.Reading(frozenset())))) > 2
    in_parts = kit.read(path, tagger=None, store=tmp_path / "store")
    assert len(in_parts) == 60
    assert (in_parts.documents.fetchall(), in_parts.tokens.fetchall()) == (
        whole.documents.fetchall(),
        whole.tokens.fetchall(),
    )


def test_generators_and_many_files(tmp_path, streamed):
    table = awkward(0)
    for number in range(2):
        table[30 * number : 30 * number + 30].to_parquet(tmp_path / f"{number}.parquet")
    frames = (table[first : first + 25] for first in range(0, 60, 25))
    for source in (iter(table["review"].tolist()), frames, tmp_path / "*.parquet"):
        documents = kit.read(source, tagger=None).documents.df()
        assert (documents["text"].tolist(), documents["id"].tolist()) == (table["review"].tolist(), list(range(60)))
    assert len(kit.read(iter([]))) == 0


@pytest.mark.parametrize(
    ("column", "late", "message"),
    [
        ("id", 0, "ids 0 are repeated"),
        ("label", 3, "looked like polarities"),
        ("stars", 9, "cut="),
        ("extra", "x", "'extra'"),
    ],
)
def test_what_only_a_late_row_reveals_is_an_error(tmp_path, streamed, column, late, message):
    rows = [{"text": f"Good one {n}", "id": n, "stars" if column == "stars" else "label": 1} for n in range(40)]
    rows[-1][column] = late
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        kit.read(tmp_path / "a.jsonl", tagger=None)


def test_an_error_names_its_line_in_the_whole_file(tmp_path, streamed):
    (tmp_path / "a.csv").write_text("stars,text\n" + "5,a good film\n" * 80 + "5,good, bad\n", encoding="utf-8")
    with pytest.raises(ValueError, match="line 82 has 3 fields"):
        kit.read(tmp_path / "a.csv")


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
