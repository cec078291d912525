"""The workbench: a file at the top, settings folded away, and a tab for each kind of finding.

Whatever the user does ends in ``_refresh``, which reads the controls into a ``State`` and shows only what follows from
it. If that fails, nothing is shown but the reason.
"""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

import kit
from kit.app import report, tabs, text_tabs
from kit.app.controls import row, visible
from kit.app.downloads import Downloads
from kit.app.export import csv_bytes
from kit.app.labelling import Labelling, sheet
from kit.app.page import Page
from kit.app.picker import Picker, saved
from kit.app.settings import Settings
from kit.app.state import Opened, Results, State
from kit.app.templates import drawn
from kit.app.wording import as_control
from kit.corpus.corpus import documents_of
from kit.corpus.labelled import labels_of
from kit.files import Scratch
from kit.notes import worded
from kit.reading.paths import is_path
from kit.text.taggers import tagger_name
from kit.views import text
from kit.work import shown_meanwhile

SAMPLE = "to_label.csv"


class Workbench(widgets.VBox):
    """``controls`` has every control by name, ``scores`` and ``result`` are shown, and ``code`` gives those."""

    def __init__(self, source: Any = None, tagger: Any = "fast") -> None:
        self.scores: kit.Scores | None = None
        self.result: Any = None
        self.code = ""
        self.error: str | None = None
        self._opened: Opened | None = None
        self._state: State | None = None
        self._results, self._busy, self._on_screen = Results(), False, False
        self._labels: dict[Any, str] = {}
        self._labels_by_file: dict[int, dict[Any, str]] = {}  # So that opening another file loses none.

        self.picker = Picker(self._open, tagger if isinstance(tagger, str) else tagger_name(tagger))
        self.settings, pressed = Settings(), self._pressed
        self.reviews, self.unexpected = text_tabs.Reviews(pressed), text_tabs.Unexpected(pressed)
        self.labelling = Labelling(pressed)
        self.tabs = [
            *(kind(pressed) for kind in (tabs.Findings, tabs.Aspects, tabs.Groups)),
            *(self.reviews, text_tabs.Phrases(pressed), self.unexpected, self.labelling),
        ]
        self.tab = widgets.Tab(self.tabs, titles=[tab.title for tab in self.tabs])
        self.controls = self.settings.controls | {name: one for tab in self.tabs for name, one in tab.controls.items()}
        self.status, self._notes, self._python, self._bars = Page(), Page(), Page(), widgets.Output()
        self._folded = widgets.Accordion(
            [widgets.VBox([self._notes, self.picker.form]), self.settings.method], titles=["Columns", "Method"]
        )
        self._downloads = row(widgets.Label("Download:"), Downloads([*report.FILES, SAMPLE], self.download))
        python = widgets.Accordion([self._python], titles=["The Python for this view"])
        self._body = widgets.VBox([self.settings.filter, self.tab, self._downloads, python])
        self.status.layout.min_height = "2em"  # So that nothing jumps from under the pointer when progress shows.
        super().__init__([self.picker, self._folded, self.status, self._bars, self._body])
        self.add_class("kit-workbench")
        for part in (self._folded, self._body):
            visible(part, False)

        self._listen()
        if source is not None:
            with shown_meanwhile(widgets.VBox([self.status, self.tabs[0].page])):  # Until the cell shows all of it.
                if is_path(source):
                    self.picker.path.value = os.fspath(source)
                else:
                    self.picker.offer(source)
        self._on_screen = True

    def __repr__(self) -> str:
        return "<Run this cell to open the workbench>"

    def download(self, name: str) -> bytes | None:
        """One of the files on offer, for what is being shown."""
        if (state := self._state) is None:
            return None
        made, before = None, (self.status.html, self.error)
        with self._working(f"Making {name}"):
            analysis = self._results.analysis(state)
            if name == SAMPLE:
                made = csv_bytes(sheet(analysis, state))
            elif name == "unexpected.csv":
                made = csv_bytes(self.unexpected.rows(analysis)[0].round({"surprise": 3}))
            else:
                made = report.content(name, analysis, self._results.validation(state, analysis.scores))
        if made is not None:  # What was said of the open tab still holds.
            self.status.html, self.error = before
        return made

    def _listen(self) -> None:
        for name, control in self.controls.items():
            action = partial(self.controls["id"].set_trait, "value", "") if name in ("subject", "page") else None
            change = partial(self._change, action, keep_page=name.endswith("page") or name == "id")
            control.observe(lambda _, change=change: change(), "value")
        self.tab.observe(lambda _: self._change(keep_page=True), "selected_index")
        self.settings.reset.on_click(lambda _: self._change(self.settings.reset_seeds))
        self.labelling.learn.on_click(lambda _: self._change(self._teach, keep_page=True))
        self.labelling.upload.observe(lambda _: self._change(self._take_labels, keep_page=True), "value")

    @contextmanager
    def _working(self, message: str) -> Iterator[None]:
        """Show progress, and then any error or warning, in the page. Whatever goes wrong, the controls still work."""
        self.status.html, self._busy, error = drawn("working", message=message), True, None
        with self._bars if self._on_screen else nullcontext(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                yield
            except KeyboardInterrupt:
                error = "Stopped. Move any control to go on."
            except (ImportError, OSError, ValueError) as problem:
                error = worded(problem, as_control)
            except Exception as fault:
                error = f"{type(fault).__name__}: {fault}"
        said = [worded(warning.message, as_control) for warning in caught if warning.category is UserWarning]
        self.status.html = drawn("messages", error=error, warnings=list(dict.fromkeys(said)))
        self.error, self._busy, self._bars.outputs = error, False, ()

    def _open(self, read: Callable[[], Opened]) -> None:
        self._opened, self._results, self._notes.html = None, Results(), ""
        self._folded.titles = ["Columns", "Method"]
        self._show_nothing()
        visible(self._body, False)
        with self._working("Reading"):
            opened = read()
            if not len(opened.corpus):
                raise ValueError("there are no reviews in it")
            documents = documents_of(opened.corpus.shards, ["id", "text"])
            self._labels = self._labels_by_file.setdefault(int(pd.util.hash_pandas_object(documents).sum()), {})
            self.settings.prepare(opened)
            for tab in self.tabs:
                tab.prepare()
            self.controls["label_page"].value = 1
            self._notes.html = text.note(" ".join(worded(note, as_control) for note in opened.corpus.notes))
            self._folded.titles = [f"Columns: read {len(opened.corpus):,} reviews from {opened.name}", "Method"]
            self._opened = opened
        self._folded.selected_index = None if self._opened else 0
        visible(self._folded, True)
        visible(self._body, self._opened)
        self._change()

    def _change(self, action: Callable[[], object] | None = None, *, keep_page: bool = False) -> None:
        """Do what the user asked, if that is more than moving a control, and show the result."""
        if self._busy or self._opened is None:
            return
        with self._working("Working"):
            if action is not None:
                action()  # If it fails, it has changed nothing, and what is on the screen still holds.
            if not keep_page:
                self.controls["page"].value = self.controls["grain_page"].value = 1
            self._refresh(self._opened)

    def _refresh(self, opened: Opened) -> None:
        tab = self.tabs[self.tab.selected_index]
        try:
            state = self.settings.state(opened, tuple(self._labels.items()), self.controls["aspects"].value)
            self.add_class("kit-busy")
            self.scores, self._state = self._results.analysis(state).scores, state
        except BaseException:
            self._show_nothing()
            raise
        finally:
            self.remove_class("kit-busy")
        visible(self._downloads, True)
        shown = tabs.Shown("", self.scores.documents, "scores.documents")
        try:
            shown = tab.draw(state, self._results)
        finally:  # A slip in a tab's own control leaves that tab empty, and the scores stand.
            for other in self.tabs:
                if other is not tab or not shown.html:
                    other.clear()
            tab.page.html, self.result, self.code = shown.html, shown.result, f"{state.code(self.scores)}\n{shown.code}"
            self._python.html = text.code(self.code)

    def _show_nothing(self) -> None:
        self._state, self.scores, self.result, self.code, self._python.html = None, None, None, "", ""
        visible(self._downloads, False)
        for tab in self.tabs:
            tab.clear()

    def _pressed(self, control: str, value: str) -> None:
        """A button in a tab's page."""

        def act() -> None:
            if control == "label":
                self._label(*value.split(":"))
            elif control.endswith("page"):
                self.controls[control].value = int(value)
            else:
                self.tab.selected_index = self.tabs.index(self.reviews)
                if control == "subject":
                    self.reviews.choose(value)
                else:
                    self.controls["id"].value = value

        self._change(act, keep_page=control != "subject")

    def _label(self, place: str, label: str) -> None:
        """Give a review of the sample this label, or take it back."""
        if self._state is not None:
            id = self._results.analysis(self._state).sample["id"].tolist()[int(place)]
            if self._labels.pop(id, None) != label:
                self._labels[id] = label

    def _teach(self) -> None:
        self.settings.teach(tuple(self._labels.items()))

    def _take_labels(self) -> None:
        assert self._opened is not None
        files, self.labelling.upload.value = self.labelling.upload.value, ()
        for file in files:
            corpus, folder = self._opened.corpus, Scratch()
            self._labels |= labels_of(corpus, corpus.shards, saved(file, folder.path)).by_id.dropna().to_dict()
            self._teach()
