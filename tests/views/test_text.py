from html.parser import HTMLParser

import pandas as pd

import kit
from kit.mathjax import table_html
from kit.views import charts, text, theme
from kit.views.colours import NEGATIVE, POSITIVE, tint

HOSTILE = '<script>alert(1)</script> a clever plot, $5 and $10 &amp; "a thin story" <img src=x onerror=y>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


def test_review_text_and_ids_appear_as_typed(toy_model):
    corpus = kit.read(pd.DataFrame({"id": ["<img src=z>"], "text": [HOSTILE]}))
    scores = kit.score(corpus, toy_model)
    explanation = scores.explain("<img src=z>")._repr_html_()
    passages = corpus.concordance("clever plot")
    assert HOSTILE in Page(explanation).text
    for html in (explanation, scores._repr_html_(), text.passages(passages), table_html(passages)):
        assert not {"script", "img"} & {tag for tag, _ in Page(html).tags}
        assert "mathjax_ignore" in html
        assert "<img src=z>" in Page(html).text


def test_phrases_are_coloured_by_contribution_with_their_hits(toy_model):
    page = Page(kit.score([HOSTILE], toy_model).explain(0)._repr_html_())
    clever, thin = (attributes for tag, attributes in page.tags if tag == "span")
    assert clever["title"] == "clever plot: +0.99, 2 positive hits, 1 negative hits"
    assert tint(POSITIVE, 0.29) in clever["style"]
    assert tint(NEGATIVE, 0.60) in thin["style"]


def test_overlapping_marks_add_up_and_lose_no_text():
    page = Page(text.highlighted("a b c d", [(0, 3, 1.0, "x"), (2, 5, -2.0, "y")]))
    assert page.text == "a b c d"
    marks = [(attributes["title"], "wavy" in attributes["style"]) for tag, attributes in page.tags if tag == "span"]
    assert marks == [("x", False), ("x\ny", True), ("y", True)]


def test_a_chart_comes_live_and_as_a_picture():
    bundle = charts.bars(pd.Series({"a": 1.0}), title="t", x="x", y="y")._repr_mimebundle_()
    assert bundle["image/png"][1:4] == b"PNG"
    assert list(bundle[theme.VEGA_LITE]["datasets"].values()) == [[{"name": "a", "value": 1.0}]]
