import gzip
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

from kit.corpus.sources import column_names, read_documents


@pytest.mark.parametrize("review", ["good/bad acting, 7/10", "Great.", "why?", "N/A", "10/10", "", "a" * 300])
def test_one_review(review):
    assert read_documents(review).table.to_pydict() == {"id": [0], "text": [review], "label": [None]}


@pytest.mark.parametrize("path", ["my reviews.csv", "missing/reviews", "missing/*.tsv", "reviews.cvs"])
def test_a_missing_path_is_not_a_review(path):
    with pytest.raises(FileNotFoundError):
        read_documents(path)


def test_empty_list():
    assert read_documents([]).table.shape == (0, 3)


def test_folder(tmp_path):
    for name in ["pos/a.txt", "neg/b.txt", "README.txt", "pos/.hidden.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(name[:3].encode("utf-8"))
    assert read_documents(tmp_path).table.to_pydict() == {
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
    table = read_documents(str(folder / pattern)).table.to_pydict()
    assert (table["text"], table["rating"], table["file"]) == (["Good", "Bad"], [5, 1], ["a.csv", "b.parquet"])


def test_unknown_type(tmp_path):
    (tmp_path / "a.pdf").touch()
    with pytest.raises(ValueError, match=r"'\.csv'"):
        read_documents(tmp_path / "a.pdf")


def test_chosen_columns_and_the_source(tmp_path):
    (tmp_path / "a.csv").write_text("ID,Review,Stars\n1,Good,5.0\n", encoding="utf-8")
    documents = read_documents(tmp_path / "a.csv")
    assert documents.chosen == {"text": ["Review"], "label": [], "rating": ["Stars"], "id": ["ID"]}
    assert documents.source().to_pydict() == {"ID": ["1"], "Review": ["Good"], "Stars": ["5.0"]}
    assert column_names(tmp_path / "a.csv") == ["ID", "Review", "Stars"]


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
    documents = read_documents(workbook(tmp_path / "a.xlsx", About=[["comment"], ["Ours"]], Data=rows))
    assert documents.table.to_pydict() == {
        "id": ["007", "8"],
        "text": ["Lovely café", "10"],
        "label": ["positive", "negative"],
        "rating": [5.0, 1.5],
        "day": [date(2024, 3, 1), None],
        "seen": [datetime(2024, 3, 1), datetime(2024, 3, 2, 9, 30)],
    }
    assert documents.notes[0].startswith("Read the sheet 'Data' and not 'About'")
    assert documents.notes[1] == "Skipped 1 blank row."
    assert read_documents(tmp_path / "a.xlsx", text="comment").table["text"].to_pylist() == ["Ours"]


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_from_pandas(tmp_path, orient):
    pd.DataFrame({"review": ["Good", "Bad"], "stars": [5, 1]}).to_json(tmp_path / "a.json", orient=orient)
    table = read_documents(tmp_path / "a.json").table
    assert table.select(["text", "rating"]).to_pydict() == {"text": ["Good", "Bad"], "rating": [5.0, 1.0]}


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
    assert read_documents(tmp_path / name).table["text"].to_pylist() == ["Good", "Bad"]


def test_nested_json_and_blank_lines(tmp_path):
    content = '{"text": "Good", "by": {"age": 30}}\n\n{"text": "Bad", "by": null}\n'
    (tmp_path / "a.jsonl").write_text(content, encoding="utf-8")
    documents = read_documents(tmp_path / "a.jsonl")
    assert documents.source().to_pydict() == {"text": ["Good", "Bad"], "by.age": [30, None]}
    assert documents.notes[0] == "Skipped 1 blank row."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", b"PK\x03\x04 cut short"),
        ("a.xls", b"not a workbook"),
        ("a.ods", b""),
        ("a.parquet", b"PAR1 cut short"),
        ("a.csv.gz", gzip.compress(b"text\nGood\n")[:-9]),
        ("a.csv.gz", b"text\nGood\n"),
        ("a.json", b'[{"text": "Go'),
        ("a.json", b'{"train": [{"text": "Good"}], "test": [{"text": "Bad"}]}'),
        ("a.json", b'{"r1": {"text": "Good"}, "r1": {"text": "Bad"}}'),
    ],
    ids=range(9),
)
def test_a_damaged_or_ambiguous_file_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=rf"^Cannot read '{name}': .*$"):
        read_documents(tmp_path / name)


def test_limit_on_files(tmp_path, monkeypatch):
    monkeypatch.setattr("kit.corpus.formats.MAX_FILE_BYTES", 10_000)
    (tmp_path / "a.txt").write_bytes(b"a" * 10_001)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a" * 10_001))
    for path in [tmp_path / "a.txt", tmp_path / "a.txt.gz", workbook(tmp_path / "a.xlsx", Data=[["a" * 10_001]])]:
        with pytest.raises(ValueError, match="more than the limit"):
            read_documents(path)


def test_limit_on_documents(monkeypatch):
    monkeypatch.setattr("kit.corpus.sources.MAX_DOCUMENT_CHARACTERS", 4)
    with pytest.raises(ValueError, match="Row 2 is over the limit of 4 characters"):
        read_documents(["café", "cafés"])
