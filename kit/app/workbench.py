"""The workbench: a file at the top, the method's controls below it, and a tab for each kind of finding."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

import kit
from kit.app import tabs
from kit.app.downloads import Downloads
from kit.app.export import csv_bytes
from kit.app.findings import METHODS, Material, Method
from kit.app.panel import box, menu, slider
from kit.app.picker import Picker, uploaded
from kit.app.report import FILES, makers
from kit.app.wording import as_control
from kit.files import Scratch
from kit.notes import worded
from kit.reading.paths import is_path
from kit.text.taggers import tagger_name
from kit.views import text

_SAMPLE = "to_label.csv"
_MOST_VALUES = 200  # In the filter's list, commonest first.
_FOR_A_NEW_FILE = {"labels": "", "column": "", "patterns": False, "phrase": "", "id": "", "number": 1, "page": 1}
_WRAPPED = {"flex_flow": "row wrap"}


class Workbench(widgets.VBox):
    """``controls`` holds every control by name, ``scores`` what is being shown, and ``code`` the Python for it."""

    def __init__(self, source: Any = None, tagger: Any = "fast") -> None:
        self.scores: kit.Scores | None = None
        self.code = ""
        self.error: str | None = None
        self._material: Material | None = None
        self._scored: tuple[tuple[Method, str], kit.Scores] | None = None
        self._sample: tuple[Any, ...] = ()  # The uploaded labels, and their temporary folder.
        self._filter: tuple[Any, ...] = ()
        self._name, self._reading, self._busy = "", "", False

        self.picker = Picker(self._working, self._take, tagger if isinstance(tagger, str) else tagger_name(tagger))
        self.tabs = [tabs.Overview(), tabs.Phrases(), tabs.Aspects(), tabs.Reviews(), tabs.Unexpected()]
        self.tab = widgets.Tab(self.tabs, titles=[tab.title for tab in self.tabs])
        settings = {
            "method": menu("Method", [(label, name) for name, label in METHODS.items()]),
            "window": slider("Window", 10, 1, 30),
            "positive": box("Positive seeds", ", ".join(kit.REVIEW_SEEDS.positive), wide=True),
            "negative": box("Negative seeds", ", ".join(kit.REVIEW_SEEDS.negative), wide=True),
            "labels": menu("Labels", []),
            "column": menu("Only where", []),
            "value": menu("is", []),
        }
        self.sample = widgets.FileUpload(description="Upload labels", tooltip=f"{_SAMPLE}, once you have filled it in")
        self.controls = settings | {name: control for tab in self.tabs for name, control in tab.controls.items()}
        self._status, self._notes, self._python, self._bars = (
            widgets.HTML(),
            widgets.HTML(),
            widgets.HTML(),
            widgets.Output(),
        )
        python = widgets.Accordion([self._python], titles=["The Python for this view"])
        downloads = widgets.HBox(
            [widgets.Label("Download:"), Downloads([*FILES, _SAMPLE], self.download)], layout=_WRAPPED
        )
        rows = [
            widgets.HBox([settings[name] for name in pair], layout=_WRAPPED)
            for pair in (("method", "window"), ("positive", "negative"), ("column", "value"))
        ]
        rows.insert(2, widgets.HBox([settings["labels"], self.sample], layout=_WRAPPED))
        self._results = widgets.VBox([self._notes, *rows, self.tab, downloads, python], layout={"display": "none"})
        super().__init__([self.picker, self._status, self._bars, self._results])

        for control in self.controls.values():
            control.observe(self._changed, "value")
        self.tab.observe(self._changed, "selected_index")
        self.sample.observe(self._labelled, "value")
        if is_path(source):
            self.picker.path.value = os.fspath(source)
        elif isinstance(source, kit.Corpus):
            self.picker.offer(source, "your corpus", "# corpus is the one that you gave to kit.explore")
        elif source is not None:
            self.picker.offer(
                source, "your reviews", "# reviews is what you gave to kit.explore\ncorpus = kit.read(reviews"
            )

    def __repr__(self) -> str:
        return "<Run this cell to open the workbench>"

    def download(self, name: str) -> bytes | None:
        """One of the files on offer, for the reviews being shown."""
        with self._working(f"Making {name}"):
            if self._material is None or self.scores is None:
                raise ValueError("open a file first")
            if name == _SAMPLE:
                rows = self._material.documents
                return csv_bytes(kit.sample(rows[rows["id"].isin(self.scores.documents["id"])][["id", "text"]]))
            group = " where {} is {}".format(*self._filter[1:]) if self._filter[1] else ""
            return makers(self._material, self.scores, self._name + group)[name]()
        return None

    @contextmanager
    def _working(self, message: str) -> Iterator[None]:
        """Show progress, and then any error or warning, in the page. Whatever goes wrong, the controls still work."""
        self._status.value, self._busy, self.error = f"<progress></progress>{text.note(message + '…')}", True, None
        with self._bars, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                yield
            except KeyboardInterrupt:
                self.error = "Stopped. Move any control to go on."
            except (ImportError, OSError, ValueError) as error:
                self.error = worded(error, as_control)
            except Exception as error:
                self.error = f"{type(error).__name__}: {error}"
        said = [worded(warning.message, as_control) for warning in caught if warning.category is UserWarning]
        messages = dict.fromkeys(filter(None, [self.error, *said]))
        self._status.value, self._busy = "".join(text.note(f"⚠ {message}") for message in messages), False
        self._bars.outputs = ()

    def _take(self, corpus: kit.Corpus, name: str, code: str) -> None:
        self._material, self._name, self._reading = Material(corpus), name, code
        self.scores, self._scored, self._filter = None, None, ()
        self.controls["column"].options = [
            ("(all reviews)", ""),
            *((column, column) for column in self._material.columns),
        ]
        own = [("learn from the file’s labels or stars", "label")] if self._material.labels else []
        self.controls["labels"].options = [("learn from none", ""), *own]
        for control, value in _FOR_A_NEW_FILE.items():
            self.controls[control].value = value
        for tab in self.tabs:
            tab.prepare(self._material)
            tab.output.outputs = ()
        self._notes.value = text.note(
            " ".join(
                [f"Read {len(corpus):,} reviews from {name}.", *(note.worded(as_control) for note in corpus.notes)]
            )
        )
        self._results.layout.display = None
        scores = self._redraw(self._material)
        for tab in self.tabs:  # While the first tab is being read, so that the others open at once.
            if tab is not self.tabs[self.tab.selected_index]:
                tab.draw(self._material, scores)

    def _labelled(self, _change: object) -> None:
        for file in self.sample.value if self._material else ():
            with self._working(f"Learning from {file['name']}"):
                assert self._material is not None
                path, control = uploaded(file, folder := Scratch()), self.controls["labels"]
                self._material.use(path)
                self._sample, self._scored = (path, folder), None
                control.options = [*(one for one in control.options if one[1] in ("", "label")), (path.name, path.name)]
                control.value, self.controls["method"].value = path.name, "learn"
                self._redraw(self._material)

    def _changed(self, _change: object) -> None:
        if self._material is not None and not self._busy:
            with self._working("Working"):
                self._redraw(self._material)

    def _redraw(self, material: Material) -> kit.Scores:
        """Do again only what the controls have outdated, and draw only the tab that is open."""
        name, column, choice = (self.controls[control] for control in ("method", "column", "value"))
        self.controls["window"].disabled = name.value != "so-pmi"
        self.controls["positive"].disabled = self.controls["negative"].disabled = name.value == "general"
        method = Method("general")
        if name.value != "general":
            seeds = kit.Seeds(self.controls["positive"].value, self.controls["negative"].value)
            method = Method(name.value, seeds, self.controls["window"].value)
        labels = self.controls["labels"].value
        if self._scored is None or self._scored[0] != (method, labels):
            material.use(self._sample[0] if labels not in ("", "label") else labels or None)
            self._scored = (
                (method, labels),
                kit.score(material.corpus, method.model(material.corpus, material.to_learn)),
            )
        whole = self._scored[1]

        if self._filter[1:2] != (column.value,):
            values = (
                whole.groups(column.value).value_counts().index[:_MOST_VALUES].sort_values().tolist()
                if column.value
                else []
            )
            choice.options = [(str(value)[:60], value) for value in values]
            choice.value, choice.disabled = next(iter(values), None), not values
        if self.scores is None or self._filter != (whole, column.value, choice.value):
            self.scores = whole.only(column.value, choice.value) if column.value else whole
            self._filter = (whole, column.value, choice.value)

        only = f".only({column.value!r}, {choice.value!r})" if column.value else ""
        view = self.tabs[self.tab.selected_index].draw(material, self.scores)
        self.code = "\n".join(
            [
                "import kit",
                "",
                self._reading,
                method.code(labels if "labels" in whole.model.about else None),
                f"scores = kit.score(corpus, model){only}",
                view,
            ]
        )
        self._python.value = text.code(self.code)
        return self.scores
