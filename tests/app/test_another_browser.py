"""The workbench, and the report that it hands over, in Firefox. Playwright drives only a build of its own."""

import shutil
import time

import nbformat
import pytest

from tests import browser

FIREFOX, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
if not (FIREFOX and DRIVER):
    pytest.skip("no Firefox: install it and geckodriver", allow_module_level=True)
webdriver = pytest.importorskip("selenium.webdriver")

lab = browser.lab


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    for name, value in {"folderList": 2, "dir": str(tmp_path), "alwaysOpenPanel": False}.items():
        options.set_preference(f"browser.download.{name}", value)
    options.set_preference("dom.disable_beforeunload", True)
    options.set_preference("toolkit.shutdown.fastShutdownStage", 3)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        driver.set_window_size(1280, 1800)
        driver.implicitly_wait(browser.PATIENCE / 1000)
        yield driver


def eventually(condition):
    deadline = time.monotonic() + browser.PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_from_findings_to_reviews_to_two_downloads_and_the_report(firefox, lab, tmp_path):
    def find(path):
        return firefox.find_element("xpath", path)

    cells = [nbformat.v4.new_code_cell("import kit\nkit.explore('sample_reviews.csv')")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab[1] / "firefox.ipynb")
    firefox.get(f"{lab[0]}/doc/tree/firefox.ipynb?token=test")
    status = "return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
    eventually(lambda: firefox.execute_script(status) == "idle")
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")

    find("//li[@role='tab'][.='Findings']")
    theme = find("//summary/b").get_attribute("textContent")
    find("//summary[b]").click()
    find("//button[starts-with(., 'Read all')]").click()
    assert find("//div[@class='review']").is_displayed()
    for name in ("report.html", "mentions.csv"):
        find(f"//button[.='{name}']").click()
    mentions = tmp_path / "mentions.csv"
    eventually(lambda: mentions.exists() and theme in mentions.read_text(encoding="utf-8"))

    firefox.switch_to.new_window()
    firefox.get((tmp_path / "report.html").as_uri())
    firefox.set_window_size(500, 900)
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert not find("//details//li").is_displayed()
    find("//summary").send_keys(webdriver.Keys.ENTER)
    assert find("//summary/b").get_attribute("textContent") == theme and find("//details//li").is_displayed()
