import pandas as pd
import pytest

from kit.corpus.sources import read_documents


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
