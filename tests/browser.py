"""Fixtures for a real browser, with every request that leaves this machine blocked."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
import pytest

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
    names = ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR")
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
