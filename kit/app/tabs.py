"""The workbench's tabs. Each has controls of its own, and draws itself from the scores that it is given."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

import kit
from kit.app import sections
from kit.app.findings import Material
from kit.app.panel import box, counter, menu, percent_slider, show
from kit.views import text

if TYPE_CHECKING:
    from collections.abc import Callable

_A_PAGE = 5


class Tab(widgets.VBox):
    """``draw`` fills ``output``, and returns the Python that gives the same result from ``scores``."""

    title = ""

    def __init__(self, *above: widgets.Widget, **controls: widgets.ValueWidget) -> None:
        self.controls, self.output = controls, widgets.Output()
        super().__init__([widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"}), *above, self.output])

    def prepare(self, material: Material) -> None:
        """Fit the controls to a new corpus."""

    def draw(self, material: Material, scores: kit.Scores) -> str:
        raise NotImplementedError


class Overview(Tab):
    title = "Scores"

    def __init__(self) -> None:
        super().__init__(by=menu("Group by", []))

    def prepare(self, material: Material) -> None:
        columns = sorted(material.columns, key=lambda name: name in ("label", "rating"))
        self.controls["by"].options = columns
        self.controls["by"].value = next(iter(columns), None)

    def draw(self, material: Material, scores: kit.Scores) -> str:
        column = self.controls["by"].value
        show(
            self.output,
            sections.overview(material, scores) + (sections.by_column(scores, column) if column else []),
        )
        return f"scores.by({column!r})" if column else "scores.documents"


class Phrases(Tab):
    title = "Phrases"

    def __init__(self) -> None:
        alt.JupyterChart.enable_offline()
        self.map = alt.JupyterChart(alt.Chart().mark_point())
        self._mapped: kit.Scores | None = None
        self._totals = pd.DataFrame()
        super().__init__(self.map, phrase=box("Phrase", ""))
        self.controls["phrase"].placeholder = "click a point, or type"

    def draw(self, material: Material, scores: kit.Scores) -> str:
        if scores is not self._mapped:
            self._mapped, self._totals = scores, scores.totals()
            self.map.chart = sections.phrase_map(self._totals)
            self.map.selections.observe(self._clicked, ["pick"])  # A new chart has new selections.
        typed = self.controls["phrase"].value.strip() or next(iter(self._totals.index), "")
        phrase = typed
        if typed and typed not in self._totals.index:
            with suppress(ValueError):  # SO-PMI has no entry for a single word.
                phrase = scores.model.entry(typed)
        if phrase not in self._totals.index:
            show(self.output, [text.note(f"“{typed}” carries no weight in these reviews.")])
            return "scores.totals()"
        documents, weight = self._totals.loc[phrase, ["documents", "weight"]]
        heading = f"“{phrase}” weighs {weight:+.2f}, and is in {documents:,.0f} of the reviews:"
        show(self.output, [text.note(heading), text.passages(scores.passages(phrase))])
        return f"scores.passages({phrase!r})"

    def _clicked(self, change: Any) -> None:
        for point in change.new.value or []:
            self.controls["phrase"].value = point["phrase"]


class Aspects(Tab):
    title = "Praise and criticism"

    def draw(self, material: Material, scores: kit.Scores) -> str:
        show(self.output, sections.aspects(scores))
        return "scores.aspects(k=12)"


class Reviews(Tab):
    title = "Reviews"

    def __init__(self) -> None:
        orders = ["in order", "most negative first", "most positive first"]
        super().__init__(order=menu("Browse", orders), number=counter("Review"), id=box("or its id", ""))

    def draw(self, material: Material, scores: kit.Scores) -> str:
        documents, order, typed = scores.documents, self.controls["order"].value, self.controls["id"].value.strip()
        if typed:
            documents = documents[documents["id"].astype(str) == typed]
            if documents.empty:
                raise ValueError(f"none of these reviews has the id {typed!r}")
        elif order != "in order":
            documents = documents.sort_values("score", ascending="negative" in order, kind="stable")
        id = documents["id"].tolist()[min(self.controls["number"].value, len(documents)) - 1]
        show(self.output, [scores.explain(id)._repr_html_()])
        return f"scores.explain({id!r})"


class Unexpected(Tab):
    title = "Against the grain"

    def __init__(self) -> None:
        ways = [("the model", False), ("class patterns (second paper)", True)]
        super().__init__(patterns=menu("Find by", ways), percent=percent_slider("Support", 0.05), page=counter("Page"))

    def prepare(self, material: Material) -> None:
        def by_patterns(support: float) -> pd.DataFrame:
            opposed = kit.unexpected_patterns(
                kit.mine_patterns(material.corpus, min_support=support), kinds="opposition"
            )
            return kit.unexpected_sentences(material.corpus, opposed).sort_values(
                "support", ascending=False, kind="stable"
            )

        self._by_patterns: Callable[[float], pd.DataFrame] = lru_cache(maxsize=2)(by_patterns)

    def draw(self, material: Material, scores: kit.Scores) -> str:
        patterns, support = self.controls["patterns"].value, round(self.controls["percent"].value / 100, 6)
        self.controls["percent"].disabled = not patterns
        found = self._by_patterns(support) if patterns else material.unexpected(scores)
        found = found[found["id"].isin(scores.documents["id"])]
        first = min(self.controls["page"].value - 1, max(len(found) - 1, 0) // _A_PAGE) * _A_PAGE
        in_review = text.contradiction if patterns else text.against_the_grain
        passages = [in_review(material.texts[row["id"]], row) for _, row in found[first : first + _A_PAGE].iterrows()]
        show(self.output, [text.note(f"{len(found):,} sentences seem to go against their review."), *passages])
        mined = f"kit.unexpected_patterns(kit.mine_patterns(corpus, min_support={support}), kinds='opposition')"
        call = f"kit.unexpected_sentences(corpus, {mined})" if patterns else "kit.rank_unexpected(corpus, model)"
        return f"found = {call}\nfound[found['id'].isin(scores.documents['id'])]"
