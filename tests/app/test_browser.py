"""Notebooks and the workbench in a real browser."""

import random
import re

import pandas as pd

import kit
from kit.app.course import copy_course
from tests import browser
from tests.app.agreement import ran
from tests.app.conftest import HOSTILE
from tests.browser import expect, run

lab, page = browser.lab, browser.page


def test_tables_and_explanations_show_text_as_typed(page, lab):
    text = "<script>alert(1)</script> great for $5 and $10"
    cells = f"import kit\ntext = {text!r}\nkit.score(text).sentences[['text']]", "kit.score(text).explain(0)"
    run(page, lab, "typed.ipynb", *cells)
    for cell in range(2):
        expect(page.locator(".jp-OutputArea-output").nth(cell)).to_contain_text(text)
    page.wait_for_timeout(1500)  # MathJax would have run by now.
    assert page.locator(".jp-OutputArea mjx-container").count() == 0


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return pd.read_csv(started.value.path(), encoding="utf-8-sig")


def test_from_an_upload_to_a_themes_reviews_a_label_and_two_downloads(page, lab, reviews, monkeypatch):
    run(page, lab, "bench.ipynb", "import kit\nkit.explore()")
    padded = pd.read_csv(reviews, encoding="utf-8").assign(padding="x" * 300_000)  # Past Jupyter's usual 10 MB.
    padded.to_csv(reviews, index=False, encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(reviews)
    expect(page.get_by_text("read 42 reviews from mes avis é.csv")).to_be_visible()
    expect(page.get_by_label("Positive seeds")).to_be_hidden()

    page.locator(".claim summary").first.press("Enter")
    button = page.get_by_role("button", name=re.compile("Read all"))
    count = int(re.search(r"\d+", button.inner_text())[0])
    button.press("Enter")
    expect(page.locator(".review:visible")).to_have_count(count)
    page.get_by_label("Read", exact=True).select_option(index=0)
    expect(page.locator(".widget-tab-contents")).to_contain_text(HOSTILE)
    assert page.locator(".jp-OutputArea :is(mjx-container, img[src=x])").count() == 0

    page.get_by_role("tab", name="Phrases").click()
    name = page.locator(".mark-text text").filter(has_text=re.compile(r"^[a-z]+$")).nth(1)  # The first is open.
    phrase = name.text_content()
    name.click()
    expect(page.get_by_text(f"“{phrase}” weighs")).to_be_visible()

    page.get_by_role("tab", name="Label").click()
    page.get_by_role("button", name="negative").first.click()
    expect(page.get_by_text("You have given 1 label")).to_be_visible()
    expect(page.get_by_role("button", name="negative").first).to_be_focused()

    names = []
    page.on("download", lambda file: names.append(file.suggested_filename))
    with page.expect_download(lambda file: file.suggested_filename == "scores.csv"):
        for name in ("report.html", "scores.csv"):
            page.get_by_role("button", name=name).click()
    assert names == ["report.html", "scores.csv"]
    monkeypatch.chdir(lab[1])
    assert len(ran(page.locator(".kit pre").text_content())[0]["scores"]) == 42


def test_after_any_changes_the_screen_the_download_and_the_code_agree(page, lab, monkeypatch):
    sample = next(path for path in copy_course(lab[1]) if path.name == "sample_reviews.csv")
    pd.read_csv(sample)[20:].to_csv(lab[1] / "other.csv", index=False, encoding="utf-8")
    monkeypatch.chdir(lab[1])
    # The kernel answers messages in order, so once it has echoed this box, it has dealt with all that came before.
    echo = """import ipywidgets as w
ask, answer = w.Text(description='Ask'), w.Label()
w.dlink((ask, 'value'), (answer, 'value'), 'answer {}.'.format)
w.HBox([ask, answer])"""
    run(page, lab, "random.ipynb", "import kit\nkit.explore('sample_reviews.csv')", echo)
    page.get_by_text("Method", exact=True).first.click()
    seeds = ", ".join(kit.REVIEW_SEEDS.positive)
    typed = {"Positive seeds": [seeds, f"{seeds}, clean", "qwzx"], "or name one": [sample.name, "other.csv", "no.csv"]}
    chance, outcomes = random.Random(3), []
    for step in range(30):
        label = chance.choice(["Method", "Only where", "is", "Learn from", "Positive seeds", *typed])
        control = page.get_by_label(label, exact=True).first
        if not page.get_by_label("Only where").is_visible():
            enter(page, "or name one", sample.name)
        elif not (control.is_visible() and control.is_enabled()):
            continue
        elif label in typed:
            enter(page, label, chance.choice(typed[label]))
        else:
            control.select_option(index=chance.randrange(control.locator("option").count()))
        enter(page, "Ask", str(step))
        expect(page.get_by_text(f"answer {step}.")).to_be_visible()

        outcomes.append(page.locator(".kit [role=alert]").count())
        if outcomes[-1]:
            assert page.locator(".kit :is(h2, pre)").count() == 0
            expect(page.get_by_role("button", name="scores.csv")).to_be_hidden()
            continue
        documents, table = (
            ran(page.locator(".kit pre").text_content())[0]["scores"].documents,
            download(page, "scores.csv"),
        )
        assert (table["score"] - documents["score"]).abs().max(skipna=False) < 1e-5
        expected = [f"{(documents['prediction'] == side).sum()} {side}" for side in ("positive", "neutral", "negative")]
        assert page.locator(".kit .key").all_inner_texts() == expected
    assert 2 <= sum(outcomes) <= len(outcomes) - 10


def test_the_workbench_outlasts_a_reload_when_only_its_cell_was_run(page, lab):
    page.goto(f"{lab[0]}/doc/tree/08_your_own_data.ipynb?token=test")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'")
    page.locator(".jp-CodeCell", has_text="kit.explore(").first.locator(".cm-content").press("Control+Enter")
    expect(page.get_by_role("heading", name="What to fix", exact=True)).to_be_visible()
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    page.get_by_role("tab", name="Aspects").click()
    expect(page.get_by_text("Reviews that praise it")).to_be_visible()
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)
