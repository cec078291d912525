from datetime import date

import pandas as pd
import pytest

import kit
from kit.views import charts


def groups(cells, name="day", **options):
    return kit.score(pd.DataFrame({"text": "Good", name: cells})).groups(name, **options).tolist()


@pytest.mark.parametrize(
    "cells",
    [
        ["31/01/2024", "01/02/2024 10:30"],
        ["1/31/24 9:00", "2/1/24"],
        ["31-Jan-24", "01-Feb-24"],
        ["31.01.2024", "1.2.2024"],
        ["2024-01-05T23:59:59.120+02:00", "2024-02-03T00:00:00Z"],
        ["on 01/24/24 09:42 AM (PDT)", "on 02/03/24 11:02 PM (PST)"],
        ["Reviewed in the United States on January 3, 2024", "Reviewed in India on 1 February 2024"],
        ["January 2024", "Feb 2024"],
        ["2024-01", "2024-02"],
        ["Wed Jan 10 20:19:24 +0000 2024", "Thu Feb 01 00:19:24 -0800 2024"],
        ["01 31, 2024", "02 1, 2024"],
        ["5th January 2024", "2nd February 2024"],
        [1706659200, 1706745600],
        [1706659200000, 1706745600000],
        ["1706659200", "1706745600"],
        [20240131, 20240201],
    ],
)
def test_dates_as_exports_write_them(cells):
    assert groups(cells) == ["2024-01", "2024-02"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("customer", [1706659200, 1706745600]),
        ("day", ["Room 12", "Room 14"]),
        ("day", ["May", "June"]),
        ("version", ["1.2.3", "2.10.1"]),
        ("car", ["2012 Ford Focus 2.0", "2009 Mazda 3"]),
        ("size", ["10-12", "8-10"]),
    ],
)
def test_what_is_no_date_stays(name, cells):
    assert groups(cells, name) == cells


def test_a_few_bad_dates_lose_only_their_rows():
    found = groups(["13/01/2024"] * 20 + ["02/03/2024", "31/31/2024", "soon"])
    assert found[19:21] == ["2024-01", "2024-03"]
    assert pd.isna(found[21:]).all()


def test_dates_that_read_both_ways_are_never_guessed(tmp_path):
    cells = ["01/02/2024", "03/04/2024"]
    with pytest.raises(ValueError, match=r"'01/02/2024'.*dayfirst=True or dayfirst=False"):
        groups(cells)
    assert (groups(cells, dayfirst=True), groups(cells, dayfirst=False)) == (
        ["2024-02", "2024-04"],
        ["2024-01", "2024-03"],
    )
    bench = kit.explore(pd.DataFrame({"text": "Good", "day": cells}))
    assert bench.error is None
    assert b"the day or the month could come first" in bench.download("report.html")


@pytest.mark.parametrize(
    ("days", "each", "first"),
    [(60, 9, "2020-W01"), (60, 1, "2020-01"), (900, 1, "2020-01"), (3000, 1, "2020-Q1"), (6000, 1, "2020")],
)
def test_the_period_suits_the_span_and_is_drawn(days, each, first):
    reviews = pd.DataFrame({"text": "Good", "day": pd.date_range("2020", periods=days).repeat(each)})
    scores = kit.score(reviews)
    table = scores.by("day")
    assert table.index[0] == first
    assert len(scores.only("day", first)) == table["n"].iloc[0]
    assert len(scores.only("day", "2020-01")) == 31 * each
    assert scores.by("day", period="year")["n"].iloc[0] == min(days, 366) * each
    starts = charts.trend(table, title="", y="").data["start"]
    assert starts[0][:10] == ("2019-12-30" if "W" in first else "2020-01-01")


def test_amounts_are_banded_and_codes_are_not():
    scores = kit.score(pd.DataFrame({"text": "Good", "Age": [*range(18, 78), 999], "Store ID": range(61)}))
    assert scores.by("age")["n"].to_dict() == {
        "under 20": 2,
        **{f"{start} to {start + 9}": 10 for start in range(20, 70, 10)},
        "70 or more": 9,
    }
    assert (len(scores.only("age", "20 to 29")), len(scores.only("age", 34)), len(scores.by("store id"))) == (10, 1, 61)
    with pytest.raises(ValueError, match="needs dates"):
        scores.by("age", period="month")


def test_the_day_that_stands_for_a_missing_date_is_none():
    reviews = pd.DataFrame({"text": "Fine.", "date": ["2024-01-05", "2024-02-05", "1970-01-01"]})
    assert kit.score(reviews).groups("date").fillna("").tolist() == ["2024-01", "2024-02", ""]


def test_blank_and_missing_cells_are_one_group_that_can_be_opened():
    scores = kit.score(pd.DataFrame({"text": "Awful food.", "shop": ["a", None, " ", "a", None]}))
    assert scores.by("shop")["n"].tolist() == scores.aspects(["food"], by="shop")["n"].tolist() == [2, 3]
    for missing in (None, scores.by("shop").index[-1]):
        assert scores.only("shop", missing).documents["id"].tolist() == [1, 2, 4]


def test_a_band_with_no_reviews_has_no_row():
    scores = kit.score(pd.DataFrame({"text": "Good", "age": range(20, 80)}))
    assert scores.only("age", "30 to 39").by("age")["n"].to_dict() == {"30 to 39": 10}


@pytest.mark.parametrize("written", [lambda day: day, lambda day: int(day.isoformat().replace("-", ""))])
def test_a_stand_in_for_no_date_is_in_no_period(written):
    found = groups([written(day) for day in [date(9999, 12, 31), *[date(2024, 1, 5)] * 9]], period="year")
    assert pd.isna(found[0])
    assert found[1:] == ["2024"] * 9
