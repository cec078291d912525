import numpy as np
import pandas as pd
import pytest
from scipy import stats

from kit.findings.columns import why_not
from kit.findings.groups import grouped
from kit.findings.headlines import headlines

MONTHS = [f"2024-{month:02}" for month in range(1, 13)]


def found(marks, *groupings):
    return headlines(pd.DataFrame(marks), groupings, two_sided="happy")


def test_a_real_difference_and_a_lasting_change_are_found_with_their_counts():
    rng = np.random.default_rng(0)
    shop, month = (
        pd.Series(rng.choice(names, 3000), name=name) for name, names in {"shop": list("abcd"), "month": MONTHS}.items()
    )
    marks = {
        "happy": rng.random(3000) < np.where(shop == "c", 0.5, 0.8),
        "zip broke": rng.random(3000) < np.where(month >= "2024-08", 0.2, 0.03),
        "too small": rng.random(3000) < 0.1,
    }
    table = found(marks, shop, month).set_index("group")
    assert table.loc[["c", "2024-08"], ["subject", "since"]].to_numpy().tolist() == [
        ["happy", False],
        ["zip broke", True],
    ]
    assert "too small" not in set(table["subject"])
    late, said = month >= "2024-08", marks["zip broke"]
    expected = [said[late].sum(), late.sum(), said[~late].sum(), (~late).sum()]
    assert table.loc["2024-08", ["reviews", "n", "others", "others_n"]].tolist() == expected


def test_a_claim_is_fishers_test_over_the_number_of_tests():
    shop = pd.Series(["a"] * 100 + ["b"] * 100, name="shop")
    for count in range(10, 35):
        marks = {"rude": np.concatenate([np.arange(100) < count, np.arange(100) < 10])}
        p = stats.fisher_exact([[count, 100 - count], [10, 90]], alternative="greater").pvalue
        assert found(marks, shop)["group"].tolist() == ["a"] * int(p < 0.025 / 2)


def test_blanks_and_small_groups_make_no_headline_and_two_groups_make_one():
    shop = pd.Series([None] * 100 + ["tiny"] * 14 + ["a"] * 200 + ["b"] * 200, name="shop")
    assert found({"happy": (shop.index >= 114) & (shop.index % 5 > 0)}, shop).empty
    shop = shop[114:]
    assert found({"happy": (shop == "a") | (shop.index % 2 == 0)}, shop)["group"].tolist() == ["b"]


def test_noise_seldom_makes_a_headline():
    rng = np.random.default_rng(1)
    groupings = [pd.Series(rng.choice(names, 800), name=str(len(names))) for names in (MONTHS, range(9), [0, 1])]
    runs = [found({name: rng.random(800) < 0.3 for name in ("happy", "a", "b")}, *groupings) for _ in range(60)]
    assert sum(not table.empty for table in runs) <= 3


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("Positive Feedback Count", lambda rows: rows % 7, "votes"),
        ("Recommended IND", lambda rows: rows % 3 == 0, "verdict"),
        ("legroom", lambda rows: 1 + 4 * (rows % 2), "verdict"),
        ("column1", lambda rows: rows, "a number for each row"),
        ("Title", lambda rows: np.where(rows < 40, "Love it " + (rows % 2).astype(str), rows.astype(str)), "too few"),
        ("country", lambda rows: rows * 0, "only one"),
        ("Store ID", lambda rows: rows % 2, None),
        ("Operating system", lambda rows: np.where(rows % 3, "ios", "android"), None),
        ("Age", lambda rows: 20 + rows // 4, None),
        ("Start date", lambda rows: pd.Timestamp("2020") + pd.to_timedelta(rows, "D"), None),
    ],
)
def test_which_columns_are_worth_comparing(name, cells, reason):
    rows = pd.Series(range(200))
    values = pd.Series(cells(rows), name=name)
    why = why_not(values, grouped(values), rows % 2 - 0.5)
    assert why is None if reason is None else reason in why
