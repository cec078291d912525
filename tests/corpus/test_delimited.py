import csv
import json
import random
from pathlib import Path

import pytest

from kit.corpus.sources import read_documents

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))["files"]


def texts(path):
    return read_documents(path).table["text"].to_pylist()


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_people_save_them(name):
    assert [text.split() for text in texts(FILES / name)] == [text.split() for text in EXPECTED[name]["texts"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("review\nGood, cheap\nBad, slow\n", ["Good, cheap", "Bad, slow"]),
        ("stars,review\r5,Good\r1,Bad\r", ["Good", "Bad"]),
        ('stars,review\n5,"Best ever\n1,Barely 5"\n', ['"Best ever', 'Barely 5"']),
        ("stars,review\n", []),
        ('stars, review\n5, "Good, cheap"\n1, Bad\n', ["Good, cheap", "Bad"]),
        ("review,stars\nGood,5\nTotal,1\nTotal,2\n", ["Good", "Total", "Total"]),
        ("product,review\nBig kettle,\n", [""]),
        pytest.param("stars,review\n5," + "a" * 200_000, ["a" * 200_000], id="long field"),
    ],
)
def test_layouts(tmp_path, content, expected):
    (tmp_path / "a.csv").write_bytes(content.encode("utf-8"))
    assert texts(tmp_path / "a.csv") == expected


@pytest.mark.parametrize(("row", "cause"), [("1,Bad, slow", "separator"), ("and more", "line break")])
def test_a_row_that_does_not_fit_is_refused(tmp_path, row, cause):
    (tmp_path / "a.csv").write_text(f"stars,review\n5,Good\n{row}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=f"line 3 .* {cause}"):
        texts(tmp_path / "a.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "£5", "I don’t", "€5 – “ok”!!!"])
def test_tiny_files(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert texts(tmp_path / "a.txt") == [text]


@pytest.mark.parametrize("separator", ",;\t|")
def test_round_trip(tmp_path, separator):
    rng = random.Random(0)
    pieces = ["good", "café", "😀", " ", ",", ";", "\t", '"', "\n", "\r\n", "N/A", "\\"]
    for _ in range(50):
        reviews = ["".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(rng.randint(1, 8))]
        with (tmp_path / "a.csv").open("w", encoding=rng.choice(["utf-8", "utf-16"]), newline="") as file:
            csv.writer(file, delimiter=separator).writerows([("stars", "review"), *((5, text) for text in reviews)])
        assert texts(tmp_path / "a.csv") == reviews


def test_a_totals_row_is_not_a_review(tmp_path):
    (tmp_path / "a.csv").write_text("id,review,stars\n1,Good,5\n2,Bad,1\nTotal,,6\n", encoding="utf-8")
    documents = read_documents(tmp_path / "a.csv")
    assert documents.table["label"].to_pylist() == ["positive", "negative"]
    assert "Skipped line 4, a row of totals." in documents.notes


def test_damaged_utf8_is_not_garbled_in_silence(tmp_path):
    (tmp_path / "a.txt").write_bytes("Lovely café\n".encode() + b"Bad \xff\n")
    assert "Windows-1252" in read_documents(tmp_path / "a.txt").notes[0]
