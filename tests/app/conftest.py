import numpy as np
import pandas as pd
import pytest

from kit.resources import NOTEBOOKS

HOSTILE = (  # The most positive review there is, so that every view is sure to show it.
    '=1+1 Wonderful, superb, "great"! <script>alert(1)</script> <img src=x onerror=alert(2)> $5 and $10. Excellent!'
)


@pytest.fixture
def reviews(tmp_path):
    """The course's sample, after one review and one hotel name that a page or spreadsheet might obey."""
    table = pd.read_csv(NOTEBOOKS / "sample_reviews.csv", keep_default_na=False)
    table.loc[0, ["hotel", "stars", "review"]] = ["<img src=y>", 5, HOSTILE]
    path = tmp_path / "mes avis é.csv"
    table.to_csv(path, index=False, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def shops(tmp_path_factory):
    """1,200 made-up reviews. Zippers break in one shop, sizes shrink in 2023, and the other columns are traps."""
    rng, size = np.random.default_rng(0), 1200
    shop = rng.choice([f"{'A shop with a very long name, in the town of '}{town}" for town in "ABC"], size)
    days = pd.Timestamp("2021") + pd.to_timedelta(rng.integers(1095, size=size), "D")
    zipper = rng.random(size) < np.where(np.char.endswith(shop, "B"), 0.3, 0.03)
    small = rng.random(size) < np.where(days.year == 2023, 0.3, 0.05)
    praise = rng.choice(["The fabric is lovely and soft.", "Very fast delivery.", "Beautiful colour."], size)
    text = pd.Series(np.where(zipper, "The zipper broke after a week. ", "")) + np.where(small, "It is too small. ", "")
    table = pd.DataFrame(
        {
            "id": [f"r{number}" for number in range(size)],
            "text": text.where(text != "", praise),
            "stars": 5 - 2 * zipper - 2 * small,
            "shop": shop,
            "date": ["soon", "1999-01-01", "1999-01-02", *days[3:].strftime("%Y-%m-%d")],
            "Helpful votes": rng.poisson(1 + 5 * zipper),
            "product": [f"dress {number % 240}" for number in range(size)],
            **{f"extra {number}": rng.choice(["x", "y"], size) for number in range(4)},
        }
    )
    path = tmp_path_factory.mktemp("shops") / "shops.csv"
    table.to_csv(path, index=False, encoding="utf-8")
    return path
