import re
import subprocess
import sys

from tests import browser
from tests.browser import expect

page = browser.page


def opened(page, source, folder):
    subprocess.run([sys.executable, "-m", "kit", "report", source, "--out", folder], check=True, capture_output=True)
    page.goto((folder / "report.html").as_uri())


def test_users_text_stays_text(page, reviews, tmp_path):
    opened(page, reviews, tmp_path / "out")
    assert all(text in page.text_content("body") for text in ("<script>alert(1)</script>", "$5 and $10", "<img src=y>"))
    assert page.locator("script, img").count() == 0


def test_it_reads_on_a_laptop_on_a_phone_by_keyboard_and_on_paper(page, shops, tmp_path):
    opened(page, shops, tmp_path)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.get_by_text("Since 2023-01").last).to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 800})
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".claim li").first).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    sizes = "[...document.querySelectorAll('body *')].map(one => parseFloat(getComputedStyle(one).fontSize))"
    assert min(page.evaluate(sizes)) >= 12

    page.reload()
    page.emulate_media(media="print")
    expect(page.locator(".on-paper li").first).to_be_visible()
    page.evaluate("document.querySelector('footer').remove()")
    margins = dict.fromkeys(["top", "right", "bottom", "left"], "0.75in")
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter", margin=margins))) <= 4
