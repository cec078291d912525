"""The workbench and the report in a real browser."""

import re
import subprocess
import sys

import pandas as pd

from kit.app.course import copy_course
from tests import browser
from tests.app.conftest import HOSTILE
from tests.browser import expect, run

lab, page = browser.lab, browser.page


def test_charts_draw_and_a_slider_changes_the_result(page, lab):
    run(page, lab, copy_course(lab[1])[1].name)
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text("[13]:")
    expect(page.locator(".vega-embed :is(canvas, svg.marks)")).to_have_count(2)
    expect(page.get_by_text("official Jupyter news")).to_have_count(0)
    wide = page.get_by_text("it is within 10 words").inner_text()
    page.locator(".noUi-handle").press("Home")
    narrow = page.get_by_text("it is within 1 words").inner_text()
    assert int(narrow.split("; in ")[1].split()[0]) < int(wide.split("; in ")[1].split()[0])


def test_an_upload_a_click_and_a_download_in_the_workbench(page, lab, reviews):
    run(page, lab, "bench.ipynb", "import kit\nkit.explore()")
    padded = pd.read_csv(reviews, encoding="utf-8").assign(padding="x" * 300_000)  # Past Jupyter's usual 10 MB.
    padded.to_csv(reviews, index=False, encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(reviews)
    expect(page.get_by_text("Read 42 reviews from mes avis é.csv")).to_be_visible()
    expect(page.locator(".vega-embed :is(canvas, svg.marks):visible")).to_have_count(2)

    page.get_by_role("tab", name="Phrases").click()
    name = page.locator(".mark-text text").filter(has_text=re.compile(r"^[a-z]+$")).nth(1)  # The first is open.
    phrase = name.text_content()
    name.click()
    expect(page.get_by_text(f"“{phrase}” weighs")).to_be_visible()
    expect(page.locator("li b", has_text=phrase).first).to_be_visible()

    page.get_by_role("tab", name="Reviews").click()
    expect(page.locator(".widget-tab-contents")).to_contain_text(HOSTILE)
    assert page.locator(".jp-OutputArea :is(mjx-container, img[src=x])").count() == 0

    page.get_by_label("Positive seeds").fill("qwzx")
    page.get_by_label("Positive seeds").press("Enter")
    expect(page.get_by_text("never has the seed")).to_be_visible()
    page.get_by_label("Method").select_option(label="the general model")
    expect(page.get_by_text("never has the seed")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="scores.csv").click()
    assert len(pd.read_csv(download.value.path(), encoding="utf-8-sig")) == 42


def test_tables_and_explanations_show_text_as_typed(page, lab):
    text = "<script>alert(1)</script> great for $5 and $10"
    run(
        page,
        lab,
        "typed.ipynb",
        f"import kit\ntext = {text!r}\nkit.score(text).sentences[['text']]",
        "kit.score(text).explain(0)",
    )
    for cell in range(2):
        expect(page.locator(".jp-OutputArea-output").nth(cell)).to_contain_text(text)
    page.wait_for_timeout(1500)  # MathJax would have run by now.
    assert page.locator(".jp-OutputArea mjx-container").count() == 0


def test_the_report_draws_offline(page, reviews, tmp_path):
    subprocess.run([sys.executable, "-m", "kit", "report", reviews, "--out", tmp_path], check=True, capture_output=True)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("figure svg:visible").count() >= 5
    assert "<script>alert(1)</script>" in page.text_content("body")
    assert "$5 and $10" in page.text_content("body")
    assert page.locator("script, img").count() == 0
    page.locator("summary").first.click()
    expect(page.locator("details li").first).to_be_visible()
