"""A student in JupyterLab runs a notebook down to its widget, does what "Try it" says, and then runs the rest."""

import re

import pytest

from tests import browser
from tests.browser import expect
from tests.course.running import LEFT_OUT, PATHS, cells

lab, page = browser.lab, browser.page

NOTEBOOK = "jupyterapp.shell.currentWidget"
CHART = ".jp-Cell-outputArea > .jp-OutputArea-child > .jp-OutputArea-output > .vega-embed :is(canvas, svg.marks)"


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """PyTorch's threads wait on each other for minutes if they must share two cores with a browser."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


def command(page, name, **arguments):
    """Run one of JupyterLab's commands. Awaiting it in the page would wait for ever if the server had died."""
    start = "([name, given]) => { done = false; jupyterapp.commands.execute(name, given).then(() => done = true) }"
    page.evaluate(start, [name, arguments])
    page.wait_for_function("done", timeout=3 * browser.PATIENCE)


def wait_for_kernel(page, name):
    session = f"window.jupyterapp && {NOTEBOOK}?.sessionContext"
    page.wait_for_function(f"{session}?.path == {name!r} && {session}.session?.kernel?.status == 'idle'")


def enter(area, label, text):
    area.get_by_label(label, exact=True).fill(text)
    area.get_by_label(label, exact=True).press("Enter")


def choose(area, label, option):
    area.get_by_label(label, exact=True).select_option(label=option)


def drag(area, label, text):
    """Set a slider, through the number beside it."""
    readout = area.locator(".widget-slider", has_text=label).locator(".widget-readout")
    readout.fill(text)
    readout.press("Enter")


def shows(area, text):
    """Wait for this text, or for a chart with it in its title."""
    expect(area.get_by_text(text).first).to_be_visible()


def tour(area):
    enter(area, "Your text", "I loved this film")
    shows(area, "Document 0: positive")
    enter(area, "Your text", "Perfect, if you need a nap")
    shows(area, "if you need a nap")


def hits(area):
    wide = area.get_by_text("it is within 10 words").inner_text()
    drag(area, "Window", "2")
    narrow = area.get_by_text("it is within 2 words").inner_text()
    assert int(narrow.split("; in ")[1].split()[0]) < int(wide.split("; in ")[1].split()[0])
    enter(area, "Phrase", "love story")
    enter(area, "Near", "")
    shows(area, "documents hold “love story”.")


def bitags(area):
    choose(area, "Background", "Reuters")
    shows(area, "By DF, Reuters ranks CD NNS first")
    choose(area, "Background", "Polarity")
    choose(area, "Heuristic", "CHI")
    drag(area, "k", "15")
    shows(area, "By CHI, Polarity ranks NN ? first")
    expect(area.locator(".mark-rect path")).to_have_count(15)


def scoring(area):
    title = area.get_by_text("get a prediction")
    for action, *values in [
        (choose, "Aggregation", "weighted"),
        (drag, "Window", "2"),
        (enter, "Positive seeds", "excellent"),
        (enter, "Negative seeds", "awful"),
    ]:
        before = title.text_content()
        action(area, *values)
        expect(title).not_to_have_text(before)


def patterns(area):
    support = area.locator(".noUi-handle").first
    support.press("Home")
    shows(area, "most often of the model ADJ-N")
    for _ in range(4):
        support.press("ArrowRight")
    drag(area, "Lengths", "4 – 5")
    shows(area, re.compile(r"most often of the model (\w+-){3}"))


def unexpected_sentences(area):
    for number in range(2, 11):
        area.get_by_label("Sentence").press("ArrowUp")
        shows(area, f"Sentence {number} of")
    choose(area, "Kinds", "negation")
    shows(area, "(+ NEG)")
    choose(area, "Kinds", "opposition")
    shows(area, "→")
    count = area.get_by_text("Sentence 10 of")
    before = count.inner_text()
    choose(area, "Opposites", "also similar-to")
    expect(count).not_to_have_text(before)


def learning(area):
    choose(area, "Start from", "seeds alone")
    enter(area, "Positive seeds", "funny, hilarious, comedy")
    enter(area, "Negative seeds", "scary, horror, frightening")
    shows(area, "horror")
    expect(area.get_by_label("Start from")).to_have_value("seeds alone")


def taggers(area):
    enter(area, "Your sentence", "The old man the boats")
    shows(area, "boats")


def aspects(area):
    enter(area, "Aspects", "battery, screen, sound")
    expect(area.locator("tbody tr")).to_have_count(3)
    enter(area, "Aspects", "battery, screen, sound, manual")
    expect(area.locator("tbody tr")).to_have_count(4)


def samples(area):
    point = area.locator(".mark-symbol path").last
    for step in [lambda: drag(area, "Labels", "50")] + [lambda: area.get_by_label("Draw").press("ArrowUp")] * 9:
        before = point.get_attribute("aria-label")
        step()
        expect(point).not_to_have_attribute("aria-label", before)


def workbench(area):
    area.locator("summary").first.click()
    expect(area.locator("details[open] li").first).to_be_visible()
    area.get_by_role("tab", name="Aspects").click()
    enter(area, "Your aspects", "breakfast, wifi, parking")
    expect(area.locator("summary:visible")).to_have_count(3)
    area.get_by_role("tab", name="Label").click()
    area.get_by_role("button", name="positive").first.click()
    expect(area.locator("button[aria-pressed=true]")).to_have_count(1)
    with area.page.expect_file_chooser() as chooser:
        area.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": b"review\nGreat tea.\nCold soup.\n"})
    shows(area, "2 reviews from mine.csv")


TRIES = [tour, hits, bitags, scoring, patterns, unexpected_sentences, learning, taggers, workbench, aspects, samples]


def work_through(page, number, try_it):
    after = next(index for index, cell in enumerate(cells(number)) if "model not found" in cell.source)
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {after}")
    command(page, "notebook:run-all-above")
    area = page.locator(".jp-Notebook .jp-Cell").nth(after - 1).locator(".jp-Cell-outputArea")
    try_it(area)
    expect(area.get_by_text("⚠")).to_have_count(0)

    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {after}")
    command(page, "notebook:run-all-below")
    code = [cell for cell in page.evaluate(f"{NOTEBOOK}.model.toJSON()")["cells"] if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert not [output for output in outputs if output["output_type"] == "error" or output.get("name") == "stderr"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    charts = sum("image/png" in output.get("data", {}) for output in outputs)
    assert charts
    expect(page.locator(CHART)).to_have_count(charts)


def test_doing_what_the_text_invites_breaks_no_later_cell(page, lab):
    """The notebooks share one page, since loading JupyterLab takes longer than running most of them."""
    page.goto(f"{lab[0]}/doc/tree/{PATHS['00'].name}?token=test")
    wait_for_kernel(page, PATHS["00"].name)
    for (number, path), try_it in zip(PATHS.items(), TRIES, strict=True):
        if number in LEFT_OUT:
            continue
        command(page, "docmanager:open", path=path.name)
        wait_for_kernel(page, path.name)
        work_through(page, number, try_it)
        page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        page.evaluate(f"{NOTEBOOK}.dispose()")
    expect(page.get_by_text("official Jupyter news")).to_have_count(0)
