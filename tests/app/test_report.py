import html
import re

import pandas as pd
import pytest
from typer.testing import CliRunner

import kit
from kit.app.aspect_names import given_aspects
from kit.app.cli import app


def report(source, folder, *options):
    done = CliRunner().invoke(
        app, ["report", str(source), "--out", str(folder), "--model", "general", *map(str, options)]
    )
    if done.exception:
        raise done.exception
    return (folder / "report.html").read_text(encoding="utf-8")


def words(page, start="<body", end="</body>"):
    part = page[page.index(start) :]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", part[: part.index(end)])).split())


@pytest.fixture(scope="module")
def made(shops, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    return report(shops, folder), folder


def test_what_to_fix_can_be_counted_again_from_the_linked_files(made):
    page, folder = made
    tables = {name: pd.read_csv(folder / name, encoding="utf-8-sig") for name in re.findall(r'href="(\w+\.csv)"', page)}
    assert len(tables) == 4
    mentions, scores = tables["mentions.csv"], tables["scores.csv"].set_index("id")
    counts = mentions.groupby(["polarity", "theme"])["id"].nunique()
    assert counts["negative"].sum() == scores["text"].str.count("broke|small").sum()
    for (_, theme), count in counts.items():
        assert re.search(rf"{theme} [\d.]+% \({count}\)", words(page, "What to fix", "What differs"))
    assert words(page, "What to fix", "What people like").count("−2.0") == 2
    for quote, id in re.findall(r"“([^”<]*)” <small>id (r\d+)", page):
        assert quote in scores["text"][id]


def test_the_headlines_are_the_planted_ones(made, shops):
    table, said = pd.read_csv(shops), words(made[0], "What differs", "What people talk")
    there = table["text"][table["shop"].str.endswith("B")].str.contains("zipper")
    assert re.search(rf"town of B – \d+% complain “zipper broke”[^(]*\({there.sum()} of {len(there)};", said)
    assert re.search(r"Since 2023-01 , \d+% complain “too small”, up from", said)
    assert not re.search("votes|extra|dress|rating|1999", said)


def test_no_column_or_period_vanishes_without_a_word(made):
    said = words(made[0])
    for expected in (
        "“Helpful votes” (readers’ votes)",
        "The 8 largest of 240 groups",
        "Left out: 1 review with no real date",
        "By extra 3",
        "town of A",
        "town of C",
    ):
        assert expected in said
    assert re.search(r"Not drawn: \d+ periods? with under 20 reviews", said)
    assert re.search(r'class="dates"><span>2021-', made[0])
    assert not re.search(r"/ADJ|\w=|kit\.", said)


def test_named_columns_and_aspects(shops, tmp_path):
    page = report(shops, tmp_path, "--by", "helpful VOTES", "--date", "date", "--aspects", "fastening: zipper; parking")
    said = words(page)
    assert "By Helpful votes" in said and "By shop" not in said
    assert re.search(r"parking 0 praise it 0 criticise it No opinion is about this", said)
    assert set(pd.read_csv(tmp_path / "mentions.csv")["aspect"].dropna()) == {"fastening"}
    for options, message in {("--date", "shop"): "does not hold dates", ("--by", "colour"): "'shop'"}.items():
        with pytest.raises(ValueError, match=message):
            report(shops, tmp_path, *options)


def test_dates_that_read_both_ways_need_a_word(tmp_path):
    kit.export(pd.DataFrame({"text": "Good", "day": ["01/02/2024", "03/04/2024"]}), tmp_path / "in.csv")
    assert "set --dayfirst or --no-dayfirst" in report(tmp_path / "in.csv", tmp_path / "out")
    assert "2024-04" in report(tmp_path / "in.csv", tmp_path / "out", "--dayfirst")


def test_ten_reviews_get_their_complaints_and_no_headline(reviews, tmp_path):
    pd.read_csv(reviews)[:10].to_csv(reviews, index=False, encoding="utf-8")
    said = words(report(reviews, tmp_path / "out"), "What to fix", "What people talk")
    assert "too few or too varied for themes" in said and "too few reviews to tell" in said
    assert "“The room was tiny and noisy” id 1" in said


def test_a_groups_size_is_of_the_reviews_that_were_judged(tmp_path):
    kit.export(
        pd.DataFrame({"text": ["Superb."] * 5 + ["123"] * 3 + ["Awful."] * 6, "shop": list("a" * 8 + "b" * 6)}),
        tmp_path / "in.csv",
    )
    assert re.search(r"a 5 100% \S+ b 6 0%", words(report(tmp_path / "in.csv", tmp_path / "out")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeffprice\r\ncafé: meal, taste\r\n"),
        ("a.json", '{"price": [], "café": ["meal", "taste"]}'),
        ("a.csv", 'Aspect;praised;Words\nprice;1;\ncafé;2;"meal, taste"\n'),
    ],
)
def test_aspects_from_a_file(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert given_aspects(str(tmp_path / name)) == {"price": [], "café": ["meal", "taste"]}
    with pytest.raises((OSError, ValueError), match="absent"):
        given_aspects(str(tmp_path / f"absent{name}"))


def test_only_what_was_tested_is_said_not_to_differ_and_thin_periods_stay_in_a_row(tmp_path):
    rows = pd.RangeIndex(120)
    table = {"text": ["Superb.", "Awful.", ""] * 40, "stars": [5, 1, 1] * 40, "half": rows < 60, "shop": rows // 12}
    pd.DataFrame(table | {"day": [f"2024-{1 + row % 11:02}-13" for row in rows], "tags": [["a"]] * 120}).to_parquet(
        tmp_path / "in.parquet"
    )
    said = words(report(tmp_path / "in.parquet", tmp_path / "out"))
    assert "more than chance, by half. By day or shop, there are too few reviews to tell" in said
    assert re.findall(r"2024-(\d\d)", said) == [f"{month:02}" for month in range(1, 12)]
    assert "agree with 100% of 80 clear ratings" in said and "“tags” (lists or records)" in said
