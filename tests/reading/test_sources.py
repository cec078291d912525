import gzip
import zipfile
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

import kit
from kit.notes import Topic, about
from kit.reading.documents import Source
from tests.reading.shortcuts import saved, table, texts


@pytest.mark.parametrize(
    "review", ["good/bad acting, 7/10", "Great.", ".", "..", "/", "why?", "N/A", "10/10", "", "a" * 300]
)
def test_one_review(review):
    assert table(review).to_pydict() == {"id": [0], "text": [review], "label": [None]}


@pytest.mark.parametrize("path", ["my reviews.csv", "missing/reviews", "missing/*.tsv", "reviews.cvs"])
def test_a_missing_path_is_not_a_review(path):
    with pytest.raises(FileNotFoundError):
        Source(path)


def test_empty_list():
    assert table([]).shape == (0, 3)


def test_folder(tmp_path):
    for name in ["pos/a.txt", "neg/b.txt", "README.txt", "pos/.hidden.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(name[:3].encode("utf-8"))
    assert table(tmp_path).to_pydict() == {
        "id": [0, 1],
        "text": ["neg", "pos"],
        "label": ["negative", "positive"],
        "file": ["neg/b.txt", "pos/a.txt"],
    }


@pytest.mark.parametrize("pattern", ["", "*.*"])
def test_several_tables(tmp_path, pattern):
    folder = tmp_path / "café [2024]"
    folder.mkdir()
    (folder / "a.csv").write_text("Review,stars\nGood,5\n", encoding="utf-8")
    pd.DataFrame({"stars": [1], "review": ["Bad"]}).to_parquet(folder / "b.parquet")
    rows = table(str(folder / pattern)).to_pydict()
    assert (rows["text"], rows["rating"], rows["file"]) == (["Good", "Bad"], [5, 1], ["a.csv", "b.parquet"])


def test_unknown_type(tmp_path):
    (tmp_path / "a.pdf").touch()
    with pytest.raises(ValueError, match=r"'\.csv'"):
        Source(tmp_path / "a.pdf")


def test_chosen_columns_and_the_source(tmp_path):
    (tmp_path / "a.csv").write_text("ID,Review,Stars\n1,Good,5.0\n", encoding="utf-8")
    documents = Source(tmp_path / "a.csv")
    assert documents.chosen == {"text": ["Review"], "label": [], "rating": ["Stars"], "id": ["ID"]}
    assert documents.whole().as_given().to_pydict() == {"ID": ["1"], "Review": ["Good"], "Stars": ["5.0"]}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook(tmp_path):
    rows = [
        ["March export"],
        [],
        ["id", "Review", "Stars", "day", "seen"],
        ["007", "Lovely café", 5.0, date(2024, 3, 1), date(2024, 3, 1)],
        [8, 10, "1,5", None, datetime(2024, 3, 2, 9, 30)],
    ]
    documents = Source(workbook(tmp_path / "a.xlsx", About=[["comment"], ["Ours"]], Data=rows))
    assert documents.whole().table.to_pydict() == {
        "id": ["007", "8"],
        "text": ["Lovely café", "10"],
        "label": ["positive", "negative"],
        "rating": [5.0, 1.5],
        "day": [date(2024, 3, 1), None],
        "seen": [datetime(2024, 3, 1), datetime(2024, 3, 2, 9, 30)],
    }
    assert "the sheet 'Data' and not 'About'" in about(documents.notes, Topic.FILES)[0]
    assert documents.notes[1] == "Skipped 1 blank row."
    assert table(tmp_path / "a.xlsx", text="comment")["text"].to_pylist() == ["Ours"]


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_from_pandas(tmp_path, orient):
    pd.DataFrame({"review": ["Good", "Bad"], "stars": [5, 1]}).to_json(tmp_path / "a.json", orient=orient)
    rows = table(tmp_path / "a.json")
    assert rows.select(["text", "rating"]).to_pydict() == {"text": ["Good", "Bad"], "rating": [5.0, 1.0]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '["Good", "Bad"]'),
        ("a.json", '{"count": 2, "data": {"reviews": [{"text": "Good"}, {"text": "Bad"}]}}'),
        ("a.json", '{"text": ["Good", "Bad"], "stars": [5, 1]}'),
        ("a.json", '{"r1": {"text": "Good"}, "r2": {"text": "Bad"}}'),
        ("a.json", '{"text": "Good"}\n{"text": "Bad"}\n'),
        ("a.jsonl", '{"text": "Good"}\r{"text": "Bad"}\r'),
        ("a.jsonl", '[{"text": "Good"},\n{"text": "Bad"}]'),
        ("a.jsonl.gz", '{"text": "Good"}\n{"text": "Bad"}\n'),
        ("a.CSV.gz", "stars,text\n5,Good\n1,Bad\n"),
        ("a.txt.gz", "Good\nBad\n"),
    ],
)
def test_shapes_of_json_and_gzip(tmp_path, name, content):
    data = content.encode("utf-8")
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert table(tmp_path / name)["text"].to_pylist() == ["Good", "Bad"]


def test_nested_json_and_blank_lines(tmp_path):
    content = '{"text": "Good", "by": {"age": 30}}\n\n{"text": "Bad", "by": null}\n'
    (tmp_path / "a.jsonl").write_text(content, encoding="utf-8")
    documents = Source(tmp_path / "a.jsonl")
    assert documents.whole().as_given().to_pydict() == {"text": ["Good", "Bad"], "by.age": [30, None]}
    assert documents.notes[0] == "Skipped 1 blank row."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", b"PK\x03\x04 cut short"),
        ("a.zip", b"PK\x03\x04 cut short"),
        ("a.xls", b"not a workbook"),
        ("a.ods", b""),
        ("a.parquet", b"PAR1 cut short"),
        ("a.csv.gz", gzip.compress(b"text\nGood\n")[:-9]),
        ("a.csv.gz", b"text\nGood\n"),
        ("a.json", b'[{"text": "Go'),
        ("a.json", b'{"train": [{"text": "Good"}], "test": [{"text": "Bad"}]}'),
        ("a.json", b'{"r1": {"text": "Good"}, "r1": {"text": "Bad"}}'),
    ],
    ids=range(10),
)
def test_a_damaged_or_ambiguous_file_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=rf"^Cannot read '{name}': .*$"):
        Source(tmp_path / name)


def test_limit_on_files(tmp_path, monkeypatch):
    monkeypatch.setattr("kit.reading.formats.MAX_WHOLE_BYTES", 10_000)
    (tmp_path / "a.json").write_bytes(b"a" * 10_001)
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(b"a" * 10_001))
    for path in [tmp_path / "a.json", tmp_path / "a.json.gz", workbook(tmp_path / "a.xlsx", Data=[["a" * 10_001]])]:
        with pytest.raises(ValueError, match="more than the limit"):
            Source(path)


def test_limit_on_documents(monkeypatch):
    monkeypatch.setattr("kit.reading.documents.MAX_DOCUMENT_CHARACTERS", 4)
    with pytest.raises(ValueError, match="Row 2 is over the limit of 4 characters"):
        table(["café", "cafés"])


def test_a_zip_is_read_as_a_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("é/b.jsonl", '{"review": "Bad"}')
        archive.writestr("README.txt", "Not a review")
        archive.writestr("é/a.parquet", pd.DataFrame({"review": ["Good"]}).to_parquet())
        archive.write(workbook(tmp_path / "c.xlsx", Data=[["review"], ["Fine"]]), "é/c.xlsx")
    rows = table(tmp_path / "a.zip").to_pydict()
    assert (rows["text"], rows["file"]) == (["Good", "Bad", "Fine"], ["é/a.parquet", "é/b.jsonl", "é/c.xlsx"])
    assert texts(tmp_path / "*.zip") == rows["text"]


@pytest.mark.parametrize("pattern", ["", "**/*"])
def test_partitions_keep_their_columns_and_markers_are_not_reviews(tmp_path, pattern):
    frame = pd.DataFrame(
        {"text": ["Bad", "Good"], "label": ["neg", "pos"], "shop": ["a/b", None], "year": [2020, 2021]}
    )
    frame.to_parquet(tmp_path, partition_cols=["label", "shop", "year"])
    for name in ["_SUCCESS", "_started_1", "_committed_1", "label=pos/_SUCCESS", ".a.crc", "_delta_log/0.json"]:
        saved(tmp_path / name, "{}")
    assert table(tmp_path / pattern).drop_columns(["id", "file"]).to_pydict() == {
        "text": ["Bad", "Good"],
        "label": ["negative", "positive"],
        "shop": ["a/b", None],
        "year": [2020, 2021],
    }


def test_odd_nested_values_are_stored(tmp_path):
    path = saved(tmp_path / "a.json", '[{"text": "Good", "images": [{}], "x": {}}, {"text": "Bad", "images": []}]')
    assert kit.read(path).sql("select images from documents")["images"].tolist() == ["[{}]", "[]"]


def test_a_cell_with_an_error_is_a_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Data=[["review"], ["Good"], ["#NAME?"], ["Bad"]])
    assert openpyxl.load_workbook(path)["Data"]["A3"].data_type == "e"
    assert texts(path) == ["Good", "#NAME?", "Bad"]
