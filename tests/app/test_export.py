import csv

import numpy as np
import pandas as pd
import pytest

import kit
from kit.app.export import with_scores


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    texts = ["=1+1", "+cmd|x", "-2+3", " @SUM(A1)", "\tx", "-4", 'café, "so"\nnice', None]
    kit.export(pd.DataFrame({"=name": texts, "score": -0.5}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    expected = ["'=name", "'=1+1", "'+cmd|x", "'-2+3", "' @SUM(A1)", "'\tx", "-4", 'café, "so"\nnice', ""]
    assert rows(tmp_path / "out.csv") == [[cell, "score" if cell == "'=name" else "-0.5"] for cell in expected]


def test_an_id_that_cannot_run_still_joins(tmp_path):
    ids = ["-3s52C4zL_DHRK0", "--aB-9", "@handle", "+44", "-"]
    kit.export(pd.DataFrame({"id": ids}), tmp_path / "out.csv")
    assert rows(tmp_path / "out.csv")[1:] == [[id] for id in ids]


def test_a_users_own_score_column_is_kept():
    table = with_scores(pd.DataFrame({"Score": [7], "input_score": [1]}), kit.score("Good").documents)
    assert table.columns[:5].tolist() == ["input_Score_2", "input_score", "score", "prediction", "evidence"]


def test_a_sample_is_blind_seeded_and_comes_back_as_labels(tmp_path):
    reviews = pd.DataFrame({"id": [f"{n:03}" for n in range(20)], "text": ["Great.", "Awful."] * 10, "stars": 3})
    sample = kit.sample(reviews, n=6, seed=1)
    assert sample.equals(kit.sample(reviews, n=6, seed=1)) and not sample.equals(kit.sample(reviews, n=6))
    assert list(sample) == ["id", "text", "label"] and set(sample["label"]) == {""}

    # As a spreadsheet would save it: semicolons, no leading zeros, and one row left blank.
    filled = sample.assign(
        id=sample["id"].astype(int), label=sample["text"].map({"Great.": "Pos", "Awful.": "negative"})
    )
    filled.loc[0, "label"] = ""
    filled.to_csv(tmp_path / "done.csv", sep=";", index=False)
    table = kit.compare({"kit": kit.score(reviews)}, reviews, labels=tmp_path / "done.csv")
    assert table[["n", "accuracy"]].iloc[0].tolist() == [5, 1]
    with pytest.raises(ValueError, match="'postive'"):
        kit.compare({"kit": kit.score(reviews)}, reviews, labels=filled.assign(label="postive"))


def test_lists_new_folders_and_wrong_names(tmp_path):
    kit.export(pd.DataFrame({"tags": [np.array(["b", "é"])]}), tmp_path / "new" / "out.csv")
    assert rows(tmp_path / "new" / "out.csv") == [["tags"], ['["b", "é"]']]
    with pytest.raises(ValueError, match=r"end its name in \.csv"):
        kit.export(pd.DataFrame(), tmp_path / "out.xlsx")
