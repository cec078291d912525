"""The course and the report in a real browser, with every request that leaves this machine blocked."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
import pandas as pd
import pytest

from kit.app.course import copy_course
from tests.app.conftest import HOSTILE

BROWSER = os.environ.get("KIT_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
if BROWSER is None and not os.environ.get("KIT_NEEDS_BROWSER"):
    pytest.skip("no browser: install chromium, or set KIT_BROWSER to Chrome's path", allow_module_level=True)
api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright, from the test extra")
expect = api.expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 60_000


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """(address, folder) of a running ``kit lab``."""
    folder, home = tmp_path_factory.mktemp("mon cours é"), tmp_path_factory.mktemp("jupyter")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}), encoding="utf-8")
    names = ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=test"]
    command = [sys.executable, "-m", "kit", "lab", str(folder), *options, "--LabApp.expose_app_in_browser=True"]
    with (home / "log").open("wb") as log:
        server = subprocess.Popen(
            command, env=os.environ | {name: str(home / name) for name in names}, stdout=log, stderr=log
        )
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(120):
            try:
                direct.open(f"http://127.0.0.1:{port}/api", timeout=5).close()
                break
            except OSError:
                time.sleep(0.5)
        yield f"http://127.0.0.1:{port}", folder
    finally:
        server.terminate()
        server.wait(30)


@pytest.fixture
def page():
    """A page that fails its test if it asks for anything from outside, or runs a review's script."""
    outside, alerts = [], []

    def only_here(route):
        if route.request.url.startswith(("http://127.0.0.1:", "file:")):
            return route.continue_()
        outside.append(route.request.url)
        return route.abort()

    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 2400})
        expect.set_options(timeout=PATIENCE)
        page.set_default_timeout(PATIENCE)
        page.route("**/*", only_here)
        page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
        yield page
        browser.close()
    assert (outside, alerts) == ([], [])


def run(page, lab, name, *cells):
    """Open a notebook, made of these cells if any are given, and run it."""
    address, folder = lab
    if cells:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel), folder / name
        )
    page.goto(f"{address}/doc/tree/{name}?token=test")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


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
