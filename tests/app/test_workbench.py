import random
import re
from pathlib import Path

import pandas as pd
import pytest

import kit
from tests.app.agreement import check_agreement, downloaded, on_screen, ran

pytestmark = pytest.mark.filterwarnings("ignore:the corpus never has", "ignore:the labels", "ignore:min_support")
SEEDS = ", ".join(kit.REVIEW_SEEDS.positive)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def move(bench, tab=None, **values):
    if tab is not None:
        bench.tab.selected_index = bench.tab.titles.index(tab)
    for name, value in values.items():
        bench.controls[name].value = value
    return on_screen(bench)


def press(bench, control, value):
    bench.tabs[bench.tab.selected_index].page._handle_custom_msg([control, value], [])


def upload(control, name, content):
    control.value = [
        {"name": name, "type": "", "size": 0, "last_modified": pd.Timestamp(0), "content": memoryview(content)}
    ]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_screen_the_downloads_and_the_code_agree(reviews, seed):
    chance, bench, errors = random.Random(seed), kit.explore(reviews), 0
    pd.read_csv(reviews)[20:].drop(columns="stars").to_csv("other.csv", index=False, encoding="utf-8")
    typed = {
        "positive": [SEEDS, f"{SEEDS}, clean", "great, lovely", "qwzx", ""],
        "aspects": ["", "room, staff", "food: breakfast, coffee; noise", "a: b: c"],
        "id": ["", "", "25", "nobody"],
        "phrase": ["", "noisy", "qwzx"],
        "window": [3, 10],
        "page": [1, 2, 99],
    }
    menus = ["method", "taught", "column", "value", "by", "subject", "patterns"]
    for _ in range(40):
        step = chance.choice([*typed, *menus, *["tab"] * 5, "file", "reset", "label"])
        if step in typed:
            bench.controls[step].value = chance.choice(typed[step])
        elif step in menus and bench.controls[step].options:
            bench.controls[step].index = chance.randrange(len(bench.controls[step].options))
        elif step == "tab":
            bench.tab.selected_index = chance.randrange(len(bench.tabs))
        elif step == "file":
            bench.picker.path.value = chance.choice([str(reviews), "other.csv", "absent.csv"])
        elif step == "reset":
            bench.settings.reset.click()
        elif step == "label":
            press(bench, "label", f"{chance.randrange(3)}:{chance.choice(['positive', 'neutral', 'negative'])}")
        assert not re.match(r"\w+Error", bench.error or "")
        errors += bench.error is not None
        check_agreement(bench)
    assert 0 < errors < 40


def test_every_tab_agrees_under_a_filter_and_a_seed_of_ones_own(reviews):
    bench = kit.explore(reviews)
    move(bench, column="hotel", value="Garden", positive=f"{SEEDS}, clean")
    move(bench, value="Station")
    assert (bench.error, len(bench.scores)) == (None, 15)
    for tab in bench.tab.titles:
        assert move(bench, tab)
        check_agreement(bench)
    assert set(downloaded(bench, "mentions.csv")["id"]) <= set(downloaded(bench, "to_label.csv")["id"])
    assert "where hotel is Station" in bench.download("report.html").decode("utf-8")


def test_a_seed_error_shows_nothing_and_a_second_file_starts_afresh(reviews):
    bench = kit.explore(reviews)
    move(bench, "Phrases", positive="graet")
    assert "perhaps 'great'" in bench.error and "kit." not in bench.error
    check_agreement(bench)
    upload(bench.picker.upload, "zoo.csv", b"text\nA splendid zebra.\n")
    assert "splendid" in on_screen(bench)


def test_an_upload_is_kept_for_the_code_and_replaces_nothing():
    bench, codes = kit.explore(), []
    for text in ("A splendid zebra.", "An awful emu."):
        upload(bench.picker.upload, "zoo.csv", f"text\n{text}\n".encode())
        codes.append(bench.code)
    assert [ran(code)[0]["scores"].documents["prediction"][0] for code in codes] == ["positive", "negative"]
    assert Path("uploads/zoo.csv").read_text(encoding="utf-8") == "text\nA splendid zebra.\n"


def test_a_theme_opens_to_all_of_its_reviews_a_page_at_a_time(shops):
    bench, table = kit.explore(shops), pd.read_csv(shops)
    press(bench, "subject", re.search(r'value="(theme:negative:zipper[^"]*)"', on_screen(bench))[1])
    seen = []
    while True:
        seen += re.findall(r'data-control="id" value="(\w+)"', on_screen(bench))
        if not (onward := re.search(r'value="(\d+)">Next page', on_screen(bench))):
            break
        press(bench, "page", onward[1])
    assert seen == table["id"][table["text"].str.contains("zipper")].tolist()
    press(bench, "id", seen[0])
    assert f"Document {seen[0]}: negative" in on_screen(bench)


def test_a_long_list_of_values_says_so_and_can_be_searched(shops):
    bench = kit.explore(shops)
    move(bench, "Groups", column="product")
    assert "200 of 240" in bench.settings.filter.children[-1].value
    assert "dress 99" not in bench.controls["value"]._options_values
    move(bench, search="DRESS 99")
    assert bench.scores.documents["id"].tolist() == [f"r{number}" for number in range(99, 1200, 240)]
    assert not move(bench, search="shoe") and "no value with “shoe”" in bench.error


def test_labelling_measures_and_then_teaches(reviews):
    bench, stars = kit.explore(reviews), pd.read_csv(reviews)["stars"]
    move(bench, "Label")
    mine = {id: "positive" if stars[id] > 3 else "negative" for id in kit.sample(reviews)["id"][:24]}
    press(bench, "label", "0:neutral")
    for place, label in enumerate(mine.values()):
        assert bench.labelling.learn.disabled == (max(place, 1) < 20)
        press(bench, "label", f"{place}:{label}")
    accuracy = kit.compare({"": bench.scores}, reviews, labels=mine)["accuracy"].iloc[0]
    assert f"agrees with {accuracy:.1%}" in on_screen(bench)
    bench.labelling.learn.click()
    assert bench.scores.model.digest == kit.learn(reviews, labels=mine).digest
    assert "Learning from 24 labels" in on_screen(bench) and "had not seen it" in on_screen(bench)
    check_agreement(bench)

    sheet, digest = bench.download("to_label.csv"), bench.scores.model.digest
    bench.picker.offer(["Another file."])
    bench.picker.offer(reviews)
    assert "You have given 24 labels" in on_screen(bench)
    bench = kit.explore(reviews)
    upload(bench.labelling.upload, "mine.csv", sheet)
    assert bench.scores.model.digest == digest
    upload(bench.labelling.upload, "mine.csv", sheet.replace(b",positive", b",good"))
    assert "the labels hold 'good'" in bench.error and bench.scores.model.digest == digest


def test_the_papers_sentences_are_shown_and_downloaded():
    corpus = kit.datasets.product_reviews()
    bench = kit.explore(corpus)
    sizes = []
    for change in ({"method": "general"}, {"patterns": True}, {"percent": 0.2}):
        move(bench, "Against the grain", **change)
        sizes.append(len(downloaded(bench, "unexpected.csv")))
        assert len(ran(bench.code, corpus=corpus)[1]) == sizes[-1] == len(bench.result)
    assert len(set(sizes)) == 3


def test_columns_can_be_chosen_and_declined():
    survey = {"likes": ["the kind staff", "a nice bed"], "dislikes": ["a rude porter", "no hot water"], "stars": [9, 2]}
    pd.DataFrame(survey).to_csv("survey.csv", index=False)
    bench = kit.explore("survey.csv")
    assert "'likes' or 'dislikes'" in bench.error
    for role, column in {"title": "likes", "text": "dislikes", "rating": "stars"}.items():
        bench.picker.columns[role].value = column
    bench.picker.confirm.click()
    assert "“Rating cut”" in bench.error
    bench.picker.cut.value = "4, 7"
    bench.picker.confirm.click()
    assert bench.scores.explain(0).text == "the kind staff\n\na rude porter"
    assert "average rating is 5.5" in on_screen(bench)
    bench.picker.cut.value, bench.picker.columns["rating"].value = "", False
    bench.picker.confirm.click()
    assert "rating=False" in bench.code and "average rating" not in on_screen(bench)
    check_agreement(bench)


def test_dates_that_read_both_ways_ask_for_a_control_that_is_there():
    pd.DataFrame({"text": "Good", "day": ["01/02/2024", "03/04/2024"]}).to_csv("days.csv", index=False)
    bench = kit.explore("days.csv")
    move(bench, "Groups", column="day")
    assert "set “Dates” to “day first” or to “month first”" in bench.error
    assert "2024-02" in move(bench, dayfirst=True)
    check_agreement(bench)


def test_a_stanza_tagger(reviews):
    pytest.importorskip("stanza")
    bench = kit.explore(reviews, tagger="stanza-compact")
    move(bench, "Aspects", method="so-pmi")
    assert bench.scores.batches[0].tagger == "stanza-compact"
    assert "tagger='stanza-compact'" in bench.code and "room" in bench.result.index
    check_agreement(bench)


@pytest.mark.parametrize(
    "texts", [[""], ["qwzx", "12"], ["Das Essen war nicht gut und die Bedienung war sehr langsam."] * 2]
)
def test_every_tab_copes_with_nothing_to_show(texts):
    bench = kit.explore(texts)
    for tab in bench.tab.titles:
        assert move(bench, tab) and bench.error is None
    assert b"got no prediction" in bench.download("report.html")


def test_ids_and_groups_that_are_not_strings_or_numbers():
    days = pd.date_range("2024", periods=40)
    table = {
        "id": days,
        "text": ["Superb.", "Awful."] * 20,
        "waited": pd.to_timedelta(days.day % 2, "h"),
        "new": days.day < 9,
    }
    pd.DataFrame(table).to_parquet("odd.parquet")
    bench = kit.explore("odd.parquet")
    assert "By new" in move(bench, "Groups", by="new")
    move(bench, "Reviews", column="waited")
    press(bench, "id", re.search(r'data-control="id" value="([^"]+)"', on_screen(bench))[1])
    assert "Document 2024-01-02" in on_screen(bench)
    check_agreement(bench)
    move(bench, "Label")
    press(bench, "label", "0:negative")
    upload(bench.labelling.upload, "mine.csv", bench.download("to_label.csv"))
    assert "You have given 1 label" in on_screen(bench) and "from the text alone" in bench.status.html
    check_agreement(bench)
