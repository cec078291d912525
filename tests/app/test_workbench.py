import io

import pandas as pd
import pytest

import kit


def shown(bench):
    return str(bench.tabs[bench.tab.selected_index].output.outputs)


def move(bench, **values):
    before = shown(bench)
    for name, value in values.items():
        bench.controls[name].value = value
    assert bench.error is None
    assert shown(bench) != before


@pytest.mark.filterwarnings("ignore:the corpus never has")
def test_each_control_changes_the_view_and_the_code_reproduces_it(reviews):
    bench = kit.explore(reviews)
    steps = [
        (0, {"by": "hotel"}),
        (0, {"method": "so-pmi"}),
        (0, {"window": 3}),
        (0, {"positive": "great, lovely", "negative": "rude"}),
        (0, {"method": "general"}),
        (0, {"column": "hotel", "value": "Station"}),
        (1, {"phrase": "noisy"}),
        (2, {"value": "Garden"}),
        (3, {"order": "most negative first"}),
        (3, {"number": 2}),
        (4, {"column": "date"}),
        (4, {"column": "", "patterns": True}),
    ]
    for tab, change in steps:
        bench.tab.selected_index = tab
        move(bench, **change)
        names = {}
        exec(bench.code, names)
        assert names["scores"].documents.equals(bench.scores.documents)


def test_labels_teach_the_model_and_a_bad_sheet_changes_nothing(reviews, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = kit.explore(reviews)
    move(bench, labels="label")
    assert bench.scores.model.digest == kit.learn(reviews, labels="stars").digest

    def upload(sheet):
        kit.export(sheet, "mine.csv")
        file = {"name": "mine.csv", "type": "", "size": 0, "last_modified": pd.Timestamp(0)}
        bench.sample.value = [file | {"content": memoryview((tmp_path / "mine.csv").read_bytes())}]

    sheet = pd.read_csv(io.BytesIO(bench.download("to_label.csv")))[:30]
    upload(sheet.assign(label=["pos", "neg", "neutral"] * 10))
    assert bench.error is None
    assert "judged by a version that had not seen it" in shown(bench)
    names, digest = {}, bench.scores.model.digest
    exec(bench.code, names)
    assert names["model"].digest == digest

    upload(sheet.assign(label="good"))
    assert "the labels hold 'good'" in bench.error
    move(bench, labels="")
    move(bench, labels="mine.csv")
    assert bench.scores.model.digest == digest


def test_support_changes_the_papers_sentences():
    bench = kit.explore(kit.datasets.product_reviews())
    bench.tab.selected_index = 4
    for change in ({"page": 2}, {"patterns": True}, {"percent": 0.2}):
        move(bench, **change)


def test_errors_show_in_the_page_and_it_stays_usable(reviews, tmp_path):
    bench = kit.explore(tmp_path / "absent.csv")
    assert "absent.csv" in bench.error

    pd.DataFrame(
        {"likes": ["the kind staff", "a nice bed"], "dislikes": ["a rude porter", "no hot water"], "mark": [9, 2]}
    ).to_csv(tmp_path / "survey.csv", index=False)
    bench.picker.path.value = str(tmp_path / "survey.csv")
    assert "'likes' or 'dislikes'" in bench.error
    for role, column in {"title": "likes", "text": "dislikes", "rating": "mark"}.items():
        bench.picker.columns[role].value = column
    bench.picker.confirm.click()
    assert "cut" in bench.error
    bench.picker.cut.value = "4, 7"
    bench.picker.confirm.click()
    assert bench.scores.explain(0).text == "the kind staff\n\na rude porter"
    assert "agrees with" in shown(bench)

    bench.picker.path.value = str(reviews)
    bench.controls["positive"].value = "graet"
    assert "perhaps 'great'" in bench.error
    move(bench, method="general", by="hotel")
    assert len(bench.scores) == 42


def test_downloads_follow_the_filter(reviews):
    bench = kit.explore(pd.read_csv(reviews, encoding="utf-8"))
    move(bench, column="hotel", value="Station")
    for name in ("scores.csv", "to_label.csv"):
        table = pd.read_csv(io.BytesIO(bench.download(name)))
        assert sorted(table["id"]) == bench.scores.documents["id"].tolist()
    assert "15 reviews" in bench.download("report.html").decode("utf-8")


@pytest.mark.parametrize(
    "texts", [[""], ["qwzx", "12"], ["Das Essen war nicht gut und die Bedienung war sehr langsam."] * 2]
)
def test_every_tab_copes_with_nothing_to_show(texts):
    bench = kit.explore(texts)
    for tab in range(len(bench.tabs)):
        bench.tab.selected_index = tab
        assert bench.error is None and shown(bench) != "()"
    assert b"0 positive, 0 negative" in bench.download("report.html")
