"""The top of the workbench: choosing a file, and confirming its columns."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets

from kit.app.panel import box, menu
from kit.app.wording import CONTROLS, typed_row
from kit.corpus.corpus import Corpus, read
from kit.files import Scratch
from kit.reading.documents import Source
from kit.reading.sources import parts_of
from kit.reading.table import Request, Table
from kit.text.taggers import NAMES

_ROLES = ("text", "title", "label", "rating", "id")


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
        self._uploads: Scratch | None = None
        self.upload = widgets.FileUpload(description="Upload a file")
        self.path = box("or name one", "", wide=True)
        self.path.placeholder = "reviews.csv, then Enter"
        self.columns = {role: menu(CONTROLS.get(role, "Title"), []) for role in _ROLES}
        self.cut = box(CONTROLS["cut"], "")
        self.cut.placeholder = "2, 4 on a scale of five"
        self.encoding, self.header = box(CONTROLS["encoding"], ""), box(CONTROLS["header"], "")
        self.encoding.placeholder, self.header.placeholder = "automatic, or cp1252…", "automatic, 0, 1… or none"
        self._layout: dict[str, Any] = {}
        self.tagger = menu("Tagger", list(dict.fromkeys([tagger, *NAMES])), value=tagger)
        self.confirm = widgets.Button(description="Use these columns", button_style="primary")
        self._form = widgets.HBox(
            [*self.columns.values(), self.cut, self.encoding, self.header, self.tagger, self.confirm],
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
            self._source, self._name, self._code = source, name, code
            self._form.layout.display = None
            self.cut.value = self.encoding.value = self.header.value = ""
            self._offer_columns({})
            self._read({})

    def _offer_columns(self, layout: dict[str, Any]) -> None:
        """Fill the menus with the columns that this encoding and header give, and select those that would be taken."""
        self._layout, names, chosen = layout, list[str](), dict[str, list[str]]()
        try:
            source = Source(self._source, **layout)
            names, chosen = source.names, source.chosen
        except ValueError:  # The columns may be plain to see, though their roles are not.
            names = list(Table(parts_of(self._source, Request(**layout))).columns)
            raise
        finally:
            for role, control in self.columns.items():
                unset = "(none)" if role == "title" else "(automatic)"
                control.options = [(unset, ""), *((name, name) for name in names)]
                control.value = next(iter(chosen.get(role, [])), "")

    def _named(self, _change: object) -> None:
        if name := self.path.value.strip().strip('"'):  # Windows copies a path with its quotes.
            self.offer(Path(name), Path(name).name, f"corpus = kit.read({name!r}")

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            self._uploads = Scratch()
            path = uploaded(file, self._uploads)
            self.offer(path, path.name, f"corpus = kit.read({path.name!r}")

    def _confirmed(self, _button: object) -> None:
        with self._working(f"Reading {self._name}"):
            typed = {"encoding": self.encoding.value.strip(), "header": typed_row(self.header.value.strip())}
            if (layout := {name: value for name, value in typed.items() if value != ""}) != self._layout:
                self._offer_columns(layout)
            options = {role: control.value for role, control in self.columns.items() if control.value} | layout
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


def uploaded(file: Any, folder: Scratch) -> Path:
    """An upload as a file in the folder."""
    path = folder.path / PureWindowsPath(file["name"]).name
    path.write_bytes(file["content"])
    return path


def _numbers(typed: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, typed.replace(",", " ").split()))
    except ValueError:
        raise ValueError(f"the rating cut {typed!r} must be two numbers, such as 4, 7") from None
