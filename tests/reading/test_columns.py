import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import kit
from kit.notes import InputError, Option
from kit.reading.documents import Source
from tests.reading.shortcuts import table, texts


def test_odd_cells():
    rows = table(pd.Series(["N/A", None, float("nan"), pd.NA, 5, "a\ud83d"], dtype=object))
    assert rows["text"].to_pylist() == ["N/A", "", "", "", "5", "a\ufffd"]


def test_lists_of_sentences():
    documents = Source([["Café.", "", "Bad."], "whole"])
    assert documents.whole().table["text"].to_pylist() == ["Café.\n\nBad.", "whole"]
    assert documents.whole().breaks.to_pylist() == [[0, 6, 7], None]


def test_joining_and_collisions():
    frame = pd.DataFrame({"Title": ["A", None], "body": pd.Categorical(["b", "c"]), "Text": 1, "ID": 7, 3: [1, "x"]})
    rows = table(frame, text=["title", " BODY"])
    assert rows["text"].to_pylist() == ["A\n\nb", "c"]
    assert rows.column_names == ["id", "text", "label", "Text_2", "ID_2", "3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "'pros', 'cons' or 'n'"), ({"text": "x"}, "text='x'.*'pros'"), ({"text": "pros", "id": "n"}, "repeats '7'")],
)
def test_errors(options, message):
    with pytest.raises(ValueError, match=message):
        Source(pd.DataFrame({"pros": "very good", "cons": "very bad", "n": [7, 7]}), **options)


def test_leading_zeros(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,zip,votes\n007,Good,01234,3\n8,Bad,2,\n", encoding="utf-8")
    rows = table(tmp_path / "a.csv").to_pydict()
    assert (rows["id"], rows["zip"], rows["votes"]) == (["007", "8"], ["01234", "2"], [3, None])


PROSE = ["The room was dirty and cold", "A lovely stay with a great breakfast"]
OTHER = ["Thank you, and do come back and stay with us again very soon", "We are sorry to hear all of that from you"]


@pytest.mark.parametrize(
    "others",
    [
        {"Comments": ["", None]},
        {"Management Response": OTHER},
        {"owner_comment": OTHER},
        {"replyContent": OTHER},
        {"Title": OTHER},
        {"Hotel": ["The Grand Plaza Hotel", "Best Western City Inn"]},
        {"band": pd.cut([20, 50], [0, 30, 60]), "month": pd.period_range("2024-01", periods=2, freq="M")},
        {"Reviews": [10, 12]},
        {"Department": ["Tops", "Dresses"]},
    ],
)
def test_what_is_not_the_review(others):
    assert texts(pd.DataFrame(others | {"Q7": PROSE})) == PROSE


@pytest.mark.parametrize(
    "names",
    [("Q1", "Q2"), ("Positive_Review", "Negative_Review"), ("Review", "Comments"), ("snippet", "response_text")],
)
def test_two_columns_that_could_be_the_review_are_asked_about(names):
    with pytest.raises(InputError, match=f"to '{names[0]}' or '{names[1]}'"):
        Source(pd.DataFrame(dict(zip(names, (PROSE, [text * 5 for text in OTHER]), strict=True))))


def test_reviews_nested_in_other_records_are_refused():
    with pytest.raises(InputError, match="'reviews' holds records"):
        Source([{"name": "Ritz", "reviews": [{"text": text} for text in PROSE]}])


def test_an_unused_title_is_pointed_out():
    notes = Source(pd.DataFrame({"Review Title": ["Bad", "Good"], "Review": PROSE})).notes
    assert [note for note in notes if Option("text", ["Review Title", "Review"]) in note.parts]


def test_other_encodings_of_strings(tmp_path):
    columns = {"review": pa.array(PROSE, pa.string_view()), "shop": pa.array(["a", "b"]).dictionary_encode()}
    expected = [[PROSE[0], "a"], [PROSE[1], "b"]]
    assert kit.read(pa.table(columns)).sql("select text, shop from documents").values.tolist() == expected
    # PyArrow 18 cannot write a view to Parquet.
    pq.write_table(pa.table(columns | {"review": pa.array(PROSE).dictionary_encode()}), tmp_path / "a.parquet")
    assert kit.read(tmp_path / "a.parquet").sql("select text, shop from documents").values.tolist() == expected


def test_a_role_that_is_declined_is_not_found():
    table = pd.DataFrame({"id": [7, 9], "text": ["Superb.", "Dull."], "sentiment": ["pos", "neg"], "stars": [1, 5]})
    starred = kit.read(table, label=False).documents.df()
    assert starred[["id", "label", "sentiment"]].to_numpy().tolist() == [[7, "negative", "pos"], [9, "positive", "neg"]]
    bare = kit.read(table, label=False, rating=False, id=False).documents.df()
    assert bare["label"].isna().all()
    assert bare[["id", "id_2", "stars"]].to_numpy().tolist() == [[0, 7, 1], [1, 9, 5]]
