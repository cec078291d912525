import pandas as pd
import pytest

from kit.corpus.sources import read_documents


def test_odd_cells():
    table = read_documents(pd.Series(["N/A", None, float("nan"), pd.NA, 5, "a\ud83d"], dtype=object)).table
    assert table["text"].to_pylist() == ["N/A", "", "", "", "5", "a\ufffd"]


def test_lists_of_sentences():
    documents = read_documents([["Café.", "", "Bad."], "whole"])
    assert documents.table["text"].to_pylist() == ["Café.\n\nBad.", "whole"]
    assert documents.breaks.to_pylist() == [[0, 6, 7], None]


def test_joining_and_collisions():
    frame = pd.DataFrame({"Title": ["A", None], "body": pd.Categorical(["b", "c"]), "Text": 1, "ID": 7, 3: [1, "x"]})
    table = read_documents(frame, text=["title", " BODY"]).table
    assert table["text"].to_pylist() == ["A\n\nb", "c"]
    assert table.column_names == ["id", "text", "label", "Text_2", "ID_2", "3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "'pros' or 'cons'"), ({"text": "x"}, "text='x'.*'pros'"), ({"text": "pros", "id": "n"}, "repeats '7'")],
)
def test_errors(options, message):
    with pytest.raises(ValueError, match=message):
        read_documents(pd.DataFrame({"pros": "very good", "cons": "very bad", "n": [7, 7]}), **options)


def test_leading_zeros(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,zip,votes\n007,Good,01234,3\n8,Bad,2,\n", encoding="utf-8")
    table = read_documents(tmp_path / "a.csv").table.to_pydict()
    assert (table["id"], table["zip"], table["votes"]) == (["007", "8"], ["01234", "2"], [3, None])
