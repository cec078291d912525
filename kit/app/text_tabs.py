"""The workbench's tabs that lead to the reviews' own words."""

import warnings
from contextlib import suppress
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import pandas as pd
from markupsafe import Markup

import kit
from kit.app import sections
from kit.app.analysis import Analysis, has_themes
from kit.app.controls import offer
from kit.app.panel import box, counter, menu, percent_slider
from kit.app.state import Results, State
from kit.app.tabs import Pressed, Shown, Tab
from kit.app.templates import drawn, name
from kit.corpus.labelled import has_labels
from kit.findings.contrary import CLEARLY
from kit.notes import counted
from kit.views import text

A_PAGE = 10
_MAPPED = 120  # Phrases
_SIDES = {"negative": "Complaint", "positive": "Praise"}


class Reviews(Tab):
    """A subject is "theme" or "aspect", a polarity and a name, with colons between; or else an order to read all in."""

    title = "Reviews"

    def __init__(self, pressed: Pressed) -> None:
        subject = menu("Read", [], layout={"width": "32em"})
        super().__init__(pressed, subject=subject, page=counter("Page"), id=box("or an id", ""))

    def prepare(self) -> None:
        self.choose("")

    def choose(self, subject: str) -> None:
        """Choose a subject, though the menu may not list it until it is next drawn."""
        offer(self.controls["subject"], [(subject, subject)])
        self.controls["id"].value = ""

    def draw(self, state: State, results: Results) -> Shown:
        analysis = results.analysis(state)
        offer(self.controls["subject"], _subjects(analysis))
        documents, subject = analysis.scores.documents, self.controls["subject"].value
        if typed := self.controls["id"].value.strip():
            ids = [id for id in documents["id"].tolist() if str(id).strip() == typed]
            if not ids:
                raise ValueError(f"none of these reviews has the id “{typed}”")
            explanation = analysis.scores.explain(ids[0])
            html = Markup(explanation._repr_html_()) + drawn("back")
            return Shown(html, explanation.phrases, f"scores.explain({ids[0]!r}).phrases")

        if ":" in subject:
            kind, polarity, about = subject.split(":", 2)
            said = found = analysis.said(polarity, **{kind: about})
            wanted = f"(mentions['polarity'] == {polarity!r}) & (mentions[{kind!r}] == {about!r})"
            code = f"mentions = scores.mentions({state.names})\nmentions[{wanted}]"
        else:
            said, found, code = analysis.mentions, documents, "scores.documents"
            if subject:
                found = documents.sort_values("score", ascending=subject == "negative", kind="stable")
                code += f".sort_values('score', ascending={subject == 'negative'}, kind='stable')"
        ids = found["id"].unique()
        rows, pages = self._paged("page", len(ids), A_PAGE)
        reviews = [(id, analysis.by_id.loc[id], _marked(analysis, said, id)) for id in ids[rows].tolist()]
        return Shown(drawn("reviews", heading=counted(len(ids), "review"), rows=reviews) + pages, found, code)


def _subjects(analysis: Analysis) -> list[tuple[str, str]]:
    found = [("all, in order", ""), ("all, most negative first", "negative"), ("all, most positive first", "positive")]
    for (polarity, side), themes in zip(_SIDES.items(), (analysis.complaints, analysis.praise), strict=True):
        found += [(f"{side}: {theme}", f"theme:{polarity}:{theme}") for theme in themes.index if has_themes(themes)]
    for aspect in analysis.aspects.index:
        found += [
            (f"{name(aspect)}: {side.lower()}", f"aspect:{polarity}:{aspect}") for polarity, side in _SIDES.items()
        ]
    return found


def _marked(analysis: Analysis, said: pd.DataFrame, id: Any) -> Markup:
    """A review, with these mentions of it highlighted."""
    own = said[said["id"] == id].drop_duplicates("start")
    marks = [(row.start, row.end, 1 if row.polarity == "positive" else -1, row.polarity) for row in own.itertuples()]
    return Markup(text.highlighted(analysis.by_id["text"][id], marks, full=6))


class Phrases(Tab):
    title = "Phrases"

    def __init__(self, pressed: Pressed) -> None:
        self._map, self._mapped = widgets.VBox(), None
        super().__init__(pressed, self._map, phrase=box("Phrase", ""))
        self.controls["phrase"].placeholder = "click a point, or type"

    def prepare(self) -> None:
        self.controls["phrase"].value = ""

    def clear(self) -> None:
        super().clear()
        for chart in self._map.children:
            chart.close()
        self._map.children, self._mapped = [], None

    def draw(self, state: State, results: Results) -> Shown:
        analysis = results.analysis(state)
        scores, totals = analysis.scores, analysis.totals
        if analysis is not self._mapped:
            self._draw_map(analysis)
        phrase = typed = self.controls["phrase"].value.strip() or next(iter(analysis.phrases.index), "")
        if typed and typed not in totals.index:
            with suppress(ValueError):  # SO-PMI has no entry for a single word.
                phrase = scores.model.entry(typed)
        if phrase not in totals.index:
            none = f"“{typed}” carries no weight in these reviews." if typed else "No phrase was found."
            return Shown(text.note(none), totals, "scores.totals()")
        (documents, weight), passages = totals.loc[phrase, ["documents", "weight"]], scores.passages(phrase)
        heading = f"“{phrase}” weighs {weight:+.2f}, and is in {documents:,.0f} of the reviews:"
        return Shown(text.note(heading) + text.passages(passages), passages, f"scores.passages({phrase!r})")

    def _draw_map(self, analysis: Any) -> None:
        import altair as alt  # Slow to load, and no other tab needs it.

        from kit.views import charts

        self.clear()
        if len(phrases := analysis.phrases[:_MAPPED]):
            alt.JupyterChart.enable_offline()
            chart = alt.JupyterChart(
                charts.phrase_map(phrases, title=f"“{phrases.index[0][:60]}” moves the scores most"),
                embed_options={"renderer": "svg"},
            )
            chart.selections.observe(self._clicked, ["pick"])
            self._map.children = [chart]
        self._mapped = analysis

    def _clicked(self, change: Any) -> None:
        for point in change.new.value or []:
            self.controls["phrase"].value = point["phrase"]


class Unexpected(Tab):
    title = "Against the grain"

    def __init__(self, pressed: Pressed) -> None:
        ways = menu("Find by", [("the chosen method", False), ("class patterns (second paper)", True)])
        super().__init__(pressed, patterns=ways, percent=percent_slider("Support", 0.05), grain_page=counter("Page"))
        self._by_patterns = lru_cache(maxsize=1)(_by_patterns)

    def prepare(self) -> None:
        self.controls["patterns"].value = False

    def rows(self, analysis: Analysis) -> tuple[pd.DataFrame, str]:
        """The sentences, which are also the download, and the Python for them."""
        shown = "found['id'].isin(scores.documents['id'])"
        if not self.controls["patterns"].value:
            code = f"found = kit.rank_unexpected(corpus, model)\nfound[(found['surprise'] > {CLEARLY}) & {shown}]"
            return analysis.unexpected, code
        if not has_labels(analysis.corpus.shards):
            raise ValueError("class patterns are found from stars or labels, and these reviews have none")
        support = round(self.controls["percent"].value / 100, 6)
        found = self._by_patterns(analysis.corpus, support)
        code = (
            f"opposed = kit.unexpected_patterns(kit.mine_patterns(corpus, min_support={support}), kinds='opposition')\n"
            "found = kit.unexpected_sentences(corpus, opposed).sort_values('support', ascending=False, kind='stable')\n"
        )
        return found[found["id"].isin(analysis.by_id.index)], f"{code}found[{shown}]"

    def draw(self, state: State, results: Results) -> Shown:
        analysis, patterns = results.analysis(state), self.controls["patterns"].value
        self.controls["percent"].disabled = not patterns
        found, code = self.rows(analysis)
        rows, pages = self._paged("grain_page", len(found), A_PAGE)
        if patterns:
            html = Markup(
                "".join(text.contradiction(analysis.by_id["text"][row["id"]], row) for _, row in found[rows].iterrows())
            )
        else:
            html = sections.contrary(analysis, found[rows], live=True)
        heading = Markup(text.note(f"Sentences that seem to go against their review: {len(found):,}."))
        return Shown(heading + html + pages, found, code)


def _by_patterns(corpus: kit.Corpus, support: float) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore"):  # In a small file, a pattern needs two sentences at any support.
        opposed = kit.unexpected_patterns(kit.mine_patterns(corpus, min_support=support), kinds="opposition")
    return kit.unexpected_sentences(corpus, opposed).sort_values("support", ascending=False, kind="stable")
