"""A source gives the same documents, types and notes however its rows fall into parts."""

import csv
import gzip
import io
import json
import random
from datetime import date, datetime

import pandas as pd
import pyarrow as pa
import pytest

import kit
from kit.app.export import scored_rows, write_csv
from kit.reading import formats
from kit.reading import table as tables
from kit.reading.documents import Source
from tests.reading.shortcuts import saved

CELLS = [10001, "02134", True, 7, 9.99, 10.0, 2**60, 2**70, "unrated", "", None, [], ["a"], [1], [{}], {"b": 1}, "5"]
TIMES = [date(2024, 1, 2), datetime(2024, 1, 2), datetime(2024, 1, 2, 9, 30)]


def in_parts_of(rows, monkeypatch):
    """Every part but the first few also goes through the temporary file."""
    for module, name, value in [(tables, "PART_ROWS", rows), (formats, "PART_ROWS", rows)]:
        monkeypatch.setattr(module, name, value)
    monkeypatch.setattr(tables, "PART_BYTES", 30 * rows)
    monkeypatch.setattr(tables, "HELD_BYTES", 300)


def result(source):
    source, written = Source(source, text="review"), io.BytesIO()
    batches = list(source.batches())
    write_csv(scored_rows(source, kit.general_model(), None, print), written)
    rows = pa.concat_tables(documents.table for documents in batches)  # This fails unless they have one schema.
    return rows.schema, rows.to_pylist(), source.notes, written.getvalue()


def records(seed, cells):
    """Each column holds one kind of cell, but for a few rows; some rows lack it."""
    rng, rows = random.Random(seed), [{} for _ in range(14)]
    for number, row in enumerate(rows):
        row |= {"review": "".join(rng.choices(["good film", "café", ", ", '"', "\n", " bad. ", "5"], k=4))}
        row |= {"id": number, "stars": rng.choice([1, 2, 3, 4]), "sentiment": rng.choice([0, 1])}
    for name in ["a", "b", "c", "A", "file"]:
        usual = rng.choice(cells)
        for row in rows[rng.choice([0, 0, 9]) :]:
            row[name] = usual if rng.random() < 0.85 else rng.choice(cells)
    rows[-1] |= rng.choice([{"id": 0}, {"stars": 5}, {"stars": "unrated"}, {"stars": "?!"}, {"sentiment": 2}])
    return rows


def written(rows, path):
    if path.suffix == ".parquet":
        pd.DataFrame(rows).astype(str).to_parquet(path)
        return path
    if ".csv" not in path.name:
        return saved(path, "\n".join(map(json.dumps, rows)))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[-1]))
    writer.writeheader()
    writer.writerows(rows)
    return saved(path, gzip.compress(text.getvalue().encode("utf-16")) if path.suffix == ".gz" else text.getvalue())


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.jsonl", "a.parquet", "generator"])
@pytest.mark.parametrize("seed", range(6))
def test_the_size_of_parts_changes_nothing(tmp_path, monkeypatch, name, seed):
    rows = records(seed, CELLS + TIMES * 4 * (name == "generator"))
    path = None if name == "generator" else written(rows, tmp_path / name)
    whole = result(path or iter(rows))
    assert [row["text"] for row in whole[1]] == [row["review"] for row in rows]
    for size in (1, 3, 8):
        in_parts_of(size, monkeypatch)
        assert len(list(Source(path or iter(rows), text="review").batches())) > 1
        assert result(path or iter(rows)) == whole


@pytest.mark.parametrize("size", [1, 100])
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([10001, "02134"], ["10001", "02134"]),
        ([True, 7], ["true", "7"]),
        ([10, 9.99], [10.0, 9.99]),
        ([2**60 + 1, 0.5], [str(2**60 + 1), "0.5"]),
        ([4, "unrated"], ["4", "unrated"]),
        ([None, "late"], [None, "late"]),
        ([[], [1]], [[], [1]]),
        (TIMES[::2], TIMES[1:]),
    ],
)
def test_a_late_value_changes_the_type_and_no_value(monkeypatch, size, given, expected):
    in_parts_of(size, monkeypatch)
    corpus = kit.read(({"text": "Good"} | ({} if cell is None else {"x": cell}) for cell in given), tagger=None)
    assert corpus.documents.select("x").fetchall() == [(cell,) for cell in expected]


def test_files_whose_columns_differ_are_aligned_by_name(tmp_path, monkeypatch):
    in_parts_of(1, monkeypatch)
    saved(tmp_path / "a.csv", "review,zip,n\nGood,10001,1\n")
    saved(tmp_path / "b.csv", "N,reply,Review,zip\n2.5,Thanks,Bad,02134\n")
    assert kit.read(tmp_path, tagger=None).sql("select * exclude (id, label) from documents").fillna("").to_dict(
        "list"
    ) == {
        "text": ["Good", "Bad"],
        "zip": ["10001", "02134"],
        "n": [1, 2.5],
        "reply": ["", "Thanks"],
        "file": ["a.csv", "b.csv"],
    }


def test_generators_of_texts_and_of_frames(monkeypatch):
    in_parts_of(2, monkeypatch)
    frame = pd.DataFrame({"review": list("abcde")})
    for source in (iter("abcde"), (frame[first : first + 2] for first in (0, 2, 4))):
        assert kit.read(source, tagger=None).documents.select("id, text").fetchall() == list(enumerate("abcde"))
    assert len(kit.read(iter([]))) == 0


def test_an_error_names_its_line_in_the_whole_file(tmp_path, monkeypatch):
    in_parts_of(7, monkeypatch)
    with pytest.raises(ValueError, match="line 82 has 3 fields"):
        kit.read(saved(tmp_path / "a.csv", "stars,text\n" + "5,a good film\n" * 80 + "5,good, bad\n"))
