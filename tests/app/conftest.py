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
