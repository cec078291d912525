import csv
import json
import random
from pathlib import Path

import pytest

import kit
from kit.notes import InputError, Option, Topic, about
from kit.reading.documents import Source
from tests.reading.shortcuts import saved, texts

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if "texts" in case])
def test_files_as_people_save_them(name):
    assert [text.split() for text in texts(FILES / name)] == [text.split() for text in EXPECTED[name]["texts"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("review\nGood, cheap\nBad, slow\n", ["Good, cheap", "Bad, slow"]),
        ("stars,review\r5,Good\r1,Bad\r", ["Good", "Bad"]),
        ('stars,review\n5,"Best ever\n1,Barely 5"\n', ["Best ever\n1,Barely 5"]),  # Valid CSV.
        ('stars,review\n5,"Best ever\n1,Bad\n2,"So" so\n', ['"Best ever', "Bad", '"So" so']),
        ("stars,review\nunrated,It is all very good\n1,Bad\n2,Poor\n", ["It is all very good", "Bad", "Poor"]),
        ("id,stars,review\n,,Good\n1,1,Bad\n2,2,Poor\n", ["Good", "Bad", "Poor"]),
        ("N/A,Lovely.\n1,Awful.\n2,Poor.\n", ["Lovely.", "Awful.", "Poor."]),
        ("P1,Labs,It was all great.\nP2,Content,It was dull.\n", ["It was all great.", "It was dull."]),
        ("Name,Topic,Q1\nA,Labs,We liked them a lot\nB,Labs,Content\n", ["We liked them a lot", "Content"]),
        ("Name,Topic,Answer\nA,Labs,Fine.\nB,Content,Dull.\n", ["Fine.", "Dull."]),
        ("Exported,2024-01-01\nreview,stars\nGood,5\nBad,1\n", ["Good", "Bad"]),
        ("Guest feedback,March\nname,review\nA,It was all good\nB,Bad\n", ["It was all good", "Bad"]),
        ("What did you think of us?\nAll good\nToo slow\n", ["All good", "Too slow"]),
        ("Time,Please tell us about your stay.\n2024-01-05 10:11,Good\n2024-01-06 10:11,Bad\n", ["Good", "Bad"]),
        (
            "Start,Q1,Q2\nStart Date,How was it?,Any comments?\n2024-01-05,5,Good.\n2024-01-06,1,Bad.\n",
            ["Good.", "Bad."],
        ),
        ("id,review,stars\n-,,(1 to 5)\n1,Good,5\n2,Bad,1\n", ["Good", "Bad"]),
        ("text,sentiment\n👍,neutral\n,neutral\nGood,positive\nBad,negative\n", ["👍", "", "Good", "Bad"]),
        (
            "size,age,review\nXL,Over 65,It fits.\n10,32,Good\n12,43,Bad\n8,20,Poor\n",
            ["It fits.", "Good", "Bad", "Poor"],
        ),
        ("Who,What should we improve?\nAnn,Pricing\nBo,Content\nCy,The labs\n", ["Pricing", "Content", "The labs"]),
        ("What should we improve?\nContent\nPricing\n", ["Content", "Pricing"]),
        ("Name,Q1\nAnn,Good.\nBo,Comments\nCy,It was all fine.\n", ["Good.", "Comments", "It was all fine."]),
        (
            "ResponseId,Q1\nResponse ID,Was it good?\nR_1,It was good.\nR_2,It was bad.\n",
            ["It was good.", "It was bad."],
        ),
        ("Timestamp,Was it worth the money?\n2024/01/05 3:04:05 PM EST,It was good.\n", ["It was good."]),
        ("text,neg,pos\nGood,0.0,0.6\nBad,0.7,0.0\n", ["Good", "Bad"]),
        ("Why would you sell this?\nIt is bad.\n", ["Why would you sell this?", "It is bad."]),
        ('"stars","review"\n"4","The "best" ever"\n"1","Bad"\n', ['The "best" ever', "Bad"]),
        ("Id,Any comments?\n,Open-Ended Response\n1,Good\n2,Bad\n", ["Good", "Bad"]),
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
    documents = Source(tmp_path / "a.csv")
    assert documents.whole().table["label"].to_pylist() == ["positive", "negative"]
    assert "Skipped line 4, a row of totals." in documents.notes


def test_one_damaged_byte_garbles_nothing_else():
    with pytest.warns(UserWarning, match="Windows-1252"):
        scores = kit.score(FILES / "one_damaged_byte.csv")
    assert [scores.explain(id).text for id in (0, 1)] == ["I didn’t like it. It wasn’t good.", "Worth the £5"]
    assert about(scores.notes, Topic.ENCODING)


def test_what_cannot_be_decoded_names_its_line(tmp_path):
    path = saved(tmp_path / "a.txt", b"Fine\n" * 5000 + "“Good”\n".encode() + b"Bad \xff\n")
    with pytest.raises(InputError, match=r"line 5,002 .* utf-8") as caught:
        Source(path)
    assert Option("encoding") in caught.value.note.parts


def test_an_encoding_can_be_named(tmp_path):
    path = saved(tmp_path / "a.txt", "I don’t like the café".encode("mac-roman"))
    assert texts(path, encoding="mac-roman") == ["I don’t like the café"]
    with pytest.raises(InputError, match="not known"):
        Source(path, encoding="klingon")


def test_a_header_in_doubt_is_asked_for(tmp_path):
    path = saved(tmp_path / "a.csv", "5,It was all very good.\n\nstars,review\n1,It was bad.\n2,Poor.\n")
    with pytest.raises(InputError) as caught:
        Source(path)
    assert Option("header", 2) in caught.value.note.parts
    assert texts(path, header=2) == ["It was bad.", "Poor."]
    assert texts(path, header="none", text="column2") == ["It was all very good.", "review", "It was bad.", "Poor."]
    with pytest.raises(InputError, match="past the last row"):
        Source(path, header=9)


def test_a_file_with_no_reviews_is_refused():
    with pytest.raises(InputError, match=r"No column .* text= to 'Item', 'Age', 'Rating' or 'Department'"):
        Source(FILES / "no_text.csv")


@pytest.mark.parametrize("rule", [",-,", "---,---,---"])
def test_a_row_of_dashes_under_the_header_is_no_review(tmp_path, rule):
    (tmp_path / "a.csv").write_text(f"shop,stars,review\n{rule}\nA,5,It is superb.\nB,1,-\n", encoding="utf-8")
    assert texts(tmp_path / "a.csv") == ["It is superb.", "-"]
