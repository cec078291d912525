import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import kit

REVIEWS = pd.DataFrame(
    {
        "text": ["Great.", "Good and sturdy.", "Awful.", "", "Awful and flimsy.", "Awful, flimsy, rude."],
        "Shop Name": ["a", "a", "a", "a", "b", None],
        "day": ["2024-01-05", "2024-01-30", "2024-02-01", "2024-02-02", "2024-02-03", ""],
    }
)


def test_by_group_agrees_with_scipy():
    scores = kit.score(REVIEWS)
    table, values = scores.by("shop name"), scores.documents["sentiment"][:3]
    interval = stats.ttest_1samp(values, 0).confidence_interval()
    assert table.loc["a"].tolist() == pytest.approx([4, 0.75, values.mean(), *np.clip(interval, -1, 1), 2 / 3])
    many = kit.score(pd.concat([REVIEWS[:3]] * 9, ignore_index=True))
    interval = stats.ttest_1samp(many.documents["sentiment"], 0).confidence_interval()
    assert many.by("shop name").loc["a", ["low", "high"]].tolist() == pytest.approx(list(interval))
    assert table["n"].tolist() == [4, 1, 1]


@pytest.mark.parametrize("convert", [lambda days: days, pd.to_datetime])
def test_dates_are_grouped_by_month(convert):
    table = kit.score(kit.read(REVIEWS.assign(day=convert(REVIEWS["day"])))).by("day")
    assert table["n"].iloc[:2].to_dict() == {"2024-01": 2, "2024-02": 3}
    assert table["n"].sum() == 6


def test_separating_phrases_worked_by_hand(small_batches):
    reviews = pd.DataFrame(
        {"text": ["sturdy, sturdy"] * 30 + ["flimsy"] * 30 + ["sturdy"] * 10, "shop": ["a"] * 30 + ["b"] * 40}
    )
    table = kit.score(reviews).separating("shop", "a", "b")
    assert table[["share in a", "share in b"]].to_dict("split")["data"] == [[1, 0.25], [0, 0.75]]
    z = math.log((30.5 / 0.5) / (10.5 / 30.5)) / math.sqrt(2 / 30.5 + 1 / 0.5 + 1 / 10.5)
    assert table["z"]["sturdy"] == pytest.approx(z)


def test_unknown_groups_are_named():
    with pytest.raises(ValueError, match=r"group='brand'.*'Shop Name'"):
        kit.score(REVIEWS).by("brand")
    with pytest.raises(ValueError, match=r"second='z'.*'a' or 'b'"):
        kit.score(REVIEWS).separating("shop name", "a", "z")


def test_one_groups_scores_are_those_of_its_reviews_alone(small_batches):
    reviews = kit.datasets.product_reviews().sql("select id, text, product from documents where id % 25 = 0")
    name = reviews["product"][8]
    some, alone = kit.score(reviews).only("product", name), kit.score(reviews[reviews["product"] == name])
    for view in (
        lambda s: s.documents,
        lambda s: s.phrases,
        lambda s: s.aspects(),
        lambda s: s.mentions(),
        lambda s: s.themes(),
        lambda s: s.by_aspect(["price"]),
        lambda s: s.totals(),
        lambda s: s.passages(s.totals().index[0]),
    ):
        pd.testing.assert_frame_equal(view(some), view(alone))
    by_entry = alone.phrases.groupby("entry").agg(documents=("id", "nunique"), contribution=("contribution", "sum"))
    assert alone.totals().sort_index()[list(by_entry)].equals(by_entry)
    assert some.explain(some.documents["id"][1]).text == alone.explain(alone.documents["id"][1]).text


def test_other_languages_get_no_prediction_and_are_reported():
    texts = [
        "Das Essen war die Hölle und der Service auch.",
        "Le service est horrible et la chambre est sale.",
        "Great.",
    ]
    with pytest.warns(UserWarning, match=r"Most of the text is not English \(2 of 3"):
        assert kit.score(texts).documents["prediction"].isna().tolist() == [True, True, False]
    assert kit.read(texts).notes[-1].topic == "mostly_foreign"


def test_awkward_group_columns():
    days = [f"2024-01-{day}" for day in range(10, 19)] + ["N/A"]
    scores = kit.score(
        pd.DataFrame({"text": "Good", "day": days, "label": None, "Stars": 5, "tags": [["a", "b"]] * 10})
    )
    assert scores.by("day")["n"].tolist() == [9, 1]
    assert (scores.by("Stars").index.tolist(), scores.by("label").index.tolist()) == ([5], ["positive"])
    with pytest.raises(ValueError, match="'tags' holds lists"):
        scores.by("tags")
