"""The top of the workbench: choosing a file, and confirming its columns."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets

from kit.app.panel import box, menu
from kit.corpus.corpus import Corpus, read
from kit.corpus.sources import column_names, read_documents
from kit.text.taggers import NAMES

_ROLES = {"text": "Text", "title": "Title", "label": "Label", "rating": "Rating", "id": "Id"}


class Picker(widgets.VBox):
    """Calls ``chosen(corpus, name, code)`` with each corpus that it reads, inside ``working(message)``."""

    def __init__(
        self,
        working: Callable[[str], AbstractContextManager[None]],
        chosen: Callable[[Corpus, str, str], None],
        tagger: str,
    ) -> None:
        self._working, self._chosen = working, chosen
        self._source: Any = None
        self._name, self._code = "", ""
        self._uploads: tempfile.TemporaryDirectory[str] | None = None
        self.upload = widgets.FileUpload(description="Upload a file")
        self.path = box("or name one", "", wide=True)
        self.path.placeholder = "reviews.csv, then Enter"
        self.columns = {role: menu(label, []) for role, label in _ROLES.items()}
        self.cut = box("Rating cut", "")
        self.cut.placeholder = "2, 4 on a scale of five"
        self.tagger = menu("Tagger", list(dict.fromkeys([tagger, *NAMES])), value=tagger)
        self.confirm = widgets.Button(description="Use these columns", button_style="primary")
        self._form = widgets.HBox(
            [*self.columns.values(), self.cut, self.tagger, self.confirm],
            layout={"flex_flow": "row wrap", "display": "none"},
        )
        super().__init__([widgets.HBox([self.upload, self.path], layout={"flex_flow": "row wrap"}), self._form])
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._named, "value")
        self.confirm.on_click(self._confirmed)

    def offer(self, source: Any, name: str, code: str) -> None:
        """Offer the source's columns, and read it at once if its text column is plain to see."""
        with self._working(f"Reading {name}"):
            if isinstance(source, Corpus):
                self._chosen(source, name, code)
                return
            self._form.layout.display = "none"
            try:
                chosen, problem = read_documents(source).chosen, None
            except ValueError as error:
                chosen, problem = {}, error
            names = column_names(source)
            self._source, self._name, self._code = source, name, code
            for role, control in self.columns.items():
                control.options = [
                    ("(none)" if role == "title" else "(automatic)", ""),
                    *((name, name) for name in names),
                ]
                control.value = next(iter(chosen.get(role, [])), "")
            self._form.layout.display, self.cut.value = None, ""
            if problem is not None:
                raise ValueError(str(problem).replace("pass text= with", "choose one under Text:"))
            self._read({})

    def _named(self, _change: object) -> None:
        if name := self.path.value.strip().strip('"'):  # Windows copies a path with its quotes.
            self.offer(Path(name), Path(name).name, f"corpus = kit.read({name!r}")

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            name = PureWindowsPath(file["name"]).name
            self._uploads = tempfile.TemporaryDirectory(prefix="kit-upload-")
            path = Path(self._uploads.name) / name
            path.write_bytes(file["content"])
            self.offer(path, name, f"corpus = kit.read({name!r}")

    def _confirmed(self, _button: object) -> None:
        with self._working(f"Reading {self._name}"):
            options: dict[str, Any] = {role: control.value for role, control in self.columns.items() if control.value}
            if "title" in options:
                if "text" not in options:
                    raise ValueError("choose the Text column too, for the title to be joined to")
                options["text"] = [options.pop("title"), options["text"]]
            if self.cut.value.strip():
                options["cut"] = _numbers(self.cut.value)
            self._read(options)

    def _read(self, options: dict[str, Any]) -> None:
        options = options | ({} if self.tagger.value == "fast" else {"tagger": self.tagger.value})
        arguments = "".join(f", {name}={value!r}" for name, value in options.items())
        self._chosen(read(self._source, **options), self._name, f"{self._code}{arguments})")


def _numbers(typed: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, typed.replace(",", " ").split()))
    except ValueError:
        raise ValueError(f"the rating cut {typed!r} must be two numbers, such as 4, 7") from None
