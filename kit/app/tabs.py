"""The workbench's tabs of findings. Each has controls of its own, and draws itself from what it is given."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets
from markupsafe import Markup

from kit.app import sections
from kit.app.analysis import Analysis, has_themes, plain_columns
from kit.app.controls import offer, row
from kit.app.page import Page
from kit.app.panel import box, menu
from kit.app.state import Results, State
from kit.app.templates import drawn
from kit.app.wording import CONTROLS, as_control

Pressed = Callable[[str, str], None]


class Shown(NamedTuple):
    """A tab's HTML, the table that it is made from, and the Python that gives that from ``scores``."""

    html: str
    result: Any
    code: str


class Tab(widgets.VBox):
    """``page`` holds all of a tab that is not a control."""

    title = ""

    def __init__(self, pressed: Pressed, *above: widgets.Widget, **controls: widgets.ValueWidget) -> None:
        self.controls, self.page = controls, Page(pressed)
        super().__init__([row(*controls.values()), *above, self.page])

    def prepare(self) -> None:
        """Start afresh, for a new corpus."""

    def clear(self) -> None:
        """Show nothing."""
        self.page.html = ""

    def draw(self, state: State, results: Results) -> Shown:
        raise NotImplementedError

    def _paged(self, control: str, count: int, size: int) -> tuple[slice, Markup]:
        """The rows that are on the chosen page, and the buttons to its neighbours."""
        counter = self.controls[control]
        counter.max = max(-(-count // size), 1)
        first = (counter.value - 1) * size
        return slice(first, first + size), drawn("pages", control=control, page=counter.value, last=counter.max)


class Findings(Tab):
    title = "Findings"

    def draw(self, state: State, results: Results) -> Shown:
        analysis = results.analysis(state)
        feeling = sections.feeling(analysis, results.validation(state, analysis.scores), as_control)
        if "complaints" not in vars(analysis):  # Something to read while the themes are found.
            self.page.html = feeling + drawn("working", message="Finding what to fix")
        html = feeling + sections.findings(analysis, live=True) + sections.lesser_complaints(analysis, live=True)
        if has_themes(analysis.complaints):
            return Shown(html, analysis.complaints[: sections.TOP], f"scores.themes(k={sections.TOP})")
        return Shown(html, analysis.mentions, f"scores.mentions({state.names})")


class Aspects(Tab):
    title = "Aspects"

    def __init__(self, pressed: Pressed) -> None:
        super().__init__(pressed, aspects=box(CONTROLS["aspects"], "", wide=True))
        self.controls["aspects"].placeholder = "price, noise; food: meal, taste"

    def draw(self, state: State, results: Results) -> Shown:
        analysis = results.analysis(state)
        return Shown(sections.aspects(analysis, live=True), analysis.aspects, f"scores.aspects({state.names})")


class Groups(Tab):
    title = "Groups"

    def __init__(self, pressed: Pressed) -> None:
        super().__init__(pressed, by=menu("Group by", []))

    def prepare(self) -> None:
        self.controls["by"].options = []

    def draw(self, state: State, results: Results) -> Shown:
        analysis: Analysis = results.analysis(state)
        columns = dict.fromkeys([*analysis.compared[0], *sorted(plain_columns(analysis.corpus), key="rating".__ne__)])
        offer(self.controls["by"], [(column, column) for column in columns])
        if not (column := self.controls["by"].value):
            return Shown(sections.differences(analysis, []), analysis.scores.documents, "scores.documents")
        groups = analysis.groups(column)
        claims = sections.differences(analysis, [groups]) if column in analysis.compared[0] else Markup()
        html = claims + drawn("legend") + sections.groups(analysis, groups) + sections.left_out(analysis, as_control)
        table = analysis.scores.by(column, dayfirst=state.dayfirst)
        return Shown(html, table, f"scores.by({column!r}{state.dates})")
