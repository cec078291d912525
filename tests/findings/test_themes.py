import numpy as np
import pandas as pd
import pytest
from scipy import stats

import kit
from kit.findings.differences import by_groups

WORDINGS = {
    "small": ["It is too small.", "Way too small for me.", "Sadly it is too tiny."],
    "big": ["It is too big.", "Way too large for me.", "Sadly it is too big."],
    "zip": ["The zipper broke.", "The zipper broke after a week.", "It came with a broken zipper."],
    "bare": ["Very disappointed.", "Never again!", "I hate this dress."],
    "none": ["Lovely fabric.", "The fabric is beautiful.", "It came on Monday."],
}
COSTS = {"small": -1, "big": -0.3, "zip": -2, "bare": 0, "none": 0}


@pytest.fixture(scope="module")
def reviews():
    rng = np.random.default_rng(0)
    kinds = pd.Series(rng.choice(list(WORDINGS), 600, p=[0.1, 0.2, 0.08, 0.22, 0.4]))
    shops = np.where((kinds == "zip") & (rng.random(600) < 0.8), "east", rng.choice(["east", "north", "west"], 600))
    rating = (4.5 + kinds.map(COSTS) + rng.normal(0, 0.3, 600)).clip(upper=5)
    return pd.DataFrame(
        {"text": [rng.choice(WORDINGS[kind]) for kind in kinds], "rating": rating, "shop": shops, "kind": kinds}
    )


def test_opposites_are_apart_verdicts_are_no_theme_and_cost_ranks_them(reviews):
    table, sizes = kit.score(reviews).themes(), reviews["kind"].value_counts()
    assert [name.split()[-1] for name in table.index] == ["broke", "small", "big"]
    assert table["reviews"].tolist() == sizes[["zip", "small", "big"]].tolist()
    assert table.attrs["no_theme"] == pytest.approx(sizes["bare"] / (600 - sizes["none"]))
    assert "association" in repr(table)
    assert table["aspect"].iloc[0] == "zipper"

    # The themes do not overlap here, so each cost is a difference of means, and its error has a closed form.
    own, rest = (reviews["rating"][reviews["kind"].isin(kinds)] for kinds in (["zip"], ["bare", "none"]))
    reach = 1.959964 * np.sqrt(own.var() / (len(own) - 1) + rest.var() / (len(rest) - 1))
    expected = own.mean() - rest.mean() + np.array([0, -reach, reach])
    assert table.iloc[0][["stars", "stars_low", "stars_high"]].tolist() == pytest.approx(expected)


def test_with_no_ratings_the_commonest_comes_first_in_any_batches(reviews, request):
    table = kit.score(reviews["text"]).themes()
    assert table["share"].is_monotonic_decreasing
    assert table["stars"].isna().all()
    request.getfixturevalue("small_batches")
    assert kit.score(reviews["text"]).themes().equals(table)
    assert "fabric" in kit.score(reviews["text"]).themes("positive").index[0]


def test_only_a_real_difference_is_marked(reviews):
    scores = kit.score(reviews)
    table = scores.themes(by="shop")
    assert table["differs"].iloc[:3].tolist() == ["more", "less", "less"]
    assert set(table["differs"].iloc[3:]) == {""}
    east = reviews["kind"][reviews["shop"] == "east"]
    interval = stats.binomtest(int((east == "zip").sum()), len(east)).proportion_ci(method="wilson")
    assert table.iloc[0][["n", "share_low", "share_high"]].tolist() == pytest.approx([len(east), *interval])
    assert scores.aspects(by="shop").loc[("zipper", "east"), "criticised_differs"] == "more"


def test_random_groups_are_seldom_marked():
    rng, items = np.random.default_rng(0), pd.Index(range(10), name="theme")
    said = pd.DataFrame({"item": rng.integers(10, size=900), "document": rng.integers(1000, size=900)})
    tables = (by_groups(said, items, pd.Series(rng.integers(8, size=1000))) for _ in range(100))
    assert sum((table["differs"] != "").any() for table in tables) <= 5


def test_ten_reviews_get_their_complaints_listed():
    table = kit.score(["The zipper broke."] * 5 + ["Lovely."] * 4 + ["Superb, but the belt is awful."]).themes()
    assert table["reviews"].to_dict() == {"The zipper broke": 5, "the belt is awful": 1}
    assert "too few for themes" in table.notes[0]
    assert kit.score([]).themes().empty


def test_all_the_faults_of_one_rare_thing_are_one_theme():
    faults = [
        "The shuttle was always late.",
        "The shuttle never turned up.",
        "Our shuttle was unreliable.",
        "Awful shuttle.",
    ]
    texts = faults * 5 + ["I will never fly this airline again.", "Avoid the airline."] * 10 + ["Lovely food."] * 300
    [(name, reviews)] = kit.score(texts).themes()["reviews"].items()
    assert "shuttle" in name and reviews == 20
