"""The top of the workbench: choosing a file, and confirming its columns."""

import os
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets

from kit.app.controls import offer, row, visible
from kit.app.panel import box, menu
from kit.app.state import Opened
from kit.app.wording import CONTROLS, typed_row
from kit.corpus.corpus import Corpus, read
from kit.corpus.manifest import is_stored
from kit.reading.documents import Source
from kit.reading.sources import parts_of
from kit.reading.table import Request, Table
from kit.text.taggers import NAMES

UPLOADS = Path("uploads")
_AUTOMATIC, _NONE = ("(automatic)", ""), ("(none)", False)
_UNSET = {"text": [_AUTOMATIC], "title": [("(none)", "")]} | {
    role: [_AUTOMATIC, _NONE] for role in ("label", "rating", "id")
}


class Picker(widgets.VBox):
    """Each time that the user chooses something to read, calls ``chosen`` with a function that reads it."""

    def __init__(self, chosen: Callable[[Callable[[], Opened]], None], tagger: str) -> None:
        self._chosen = chosen
        self._source: Any = None
        self._layout: dict[str, Any] = {}
        self._found: dict[str, Any] = {}
        self.upload = widgets.FileUpload(description="Upload a file")
        self.path = box("or name one", "", wide=True)
        self.path.placeholder = "reviews.csv, then Enter"
        self.columns = {role: menu(CONTROLS.get(role, "Title"), []) for role in _UNSET}
        self.cut = box(CONTROLS["cut"], "")
        self.cut.placeholder = "2, 4 on a scale of five"
        self.encoding, self.header = box(CONTROLS["encoding"], ""), box(CONTROLS["header"], "")
        self.encoding.placeholder, self.header.placeholder = "automatic, or cp1252…", "automatic, 0, 1… or none"
        self.tagger = menu("Tagger", list(dict.fromkeys([tagger, *NAMES])), value=tagger)
        self.confirm = widgets.Button(description="Use these columns", button_style="primary")
        self.form = row(*self.columns.values(), self.cut, self.encoding, self.header, self.tagger, self.confirm)
        """For the workbench to put among its settings."""
        visible(self.form, False)
        super().__init__([row(self.upload, self.path)])
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._named, "value")
        self.confirm.on_click(lambda _button: chosen(self._confirmed))

    def offer(self, source: Any) -> None:
        """Read a corpus, a path or anything else that ``kit.read`` takes, with the columns that are found."""
        self._chosen(lambda: self._first_reading(source))

    def _first_reading(self, source: Any) -> Opened:
        self._source = source
        visible(self.form, not (isinstance(source, Corpus) or is_stored(source)))
        if isinstance(source, Corpus):
            return Opened(source, "your corpus", "# corpus is the one that you gave to kit.explore")
        self.cut.value = self.encoding.value = self.header.value = ""
        return self._read(source if is_stored(source) else self._offer_columns({}), {})

    def _offer_columns(self, layout: dict[str, Any]) -> Source:
        """Fill the menus with the columns that this encoding and header give, and select those that would be taken."""
        self._layout, names, chosen = layout, list[str](), dict[str, list[str]]()
        try:
            source = Source(self._source, **layout)
            names, chosen = source.names, source.chosen
            return source
        except ValueError:  # The columns may be plain to see, though their roles are not.
            names = list(Table(parts_of(self._source, Request(**layout))).columns)
            raise
        finally:
            for role, control in self.columns.items():
                offer(control, [*_UNSET[role], *((name, name) for name in names)])
                control.value = self._found[role] = next(iter(chosen.get(role, [])), "")

    def _named(self, _change: object) -> None:
        if name := self.path.value.strip().strip('"'):  # Windows copies a path with its quotes.
            self.offer(Path(name))

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            self.path.value, self.upload.value = "", ()  # Emptied, so that the same file can be chosen again.
            self._chosen(lambda file=file: self._first_reading(_kept(file)))  # type: ignore[misc]

    def _confirmed(self) -> Opened:
        typed = {"encoding": self.encoding.value.strip(), "header": typed_row(self.header.value.strip())}
        if (layout := {name: value for name, value in typed.items() if value != ""}) != self._layout:
            self._offer_columns(layout)
        chosen = {role: control.value for role, control in self.columns.items()}
        options = {role: value for role, value in chosen.items() if value not in ("", self._found[role])} | layout
        if "title" in options:
            if not chosen["text"]:
                raise ValueError("choose the Text column too, for the title to be joined to")
            options["text"] = [options.pop("title"), chosen["text"]]
        if self.cut.value.strip():
            options["cut"] = _numbers(self.cut.value)
        return self._read(self._source, options)

    def _read(self, source: Any, options: dict[str, Any]) -> Opened:
        options = options | ({} if self.tagger.value == "fast" else {"tagger": self.tagger.value})
        corpus, arguments = read(source, **options), "".join(f", {name}={value!r}" for name, value in options.items())
        if isinstance(self._source, Path):
            return Opened(corpus, self._source.name, f"corpus = kit.read({_spelled(self._source)!r}{arguments})")
        code = f"# reviews is what you gave to kit.explore\ncorpus = kit.read(reviews{arguments})"
        return Opened(corpus, "your reviews", code)


def saved(file: Any, folder: Path) -> Path:
    """An upload as a file in the folder. One of that name that holds something else is left alone."""
    name = PureWindowsPath(file["name"]).name
    paths = (folder / (str(number) * (number > 1)) / name for number in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == file["content"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file["content"])
    return path


def _kept(file: Any) -> Path:
    """Beside the notebook, so that the Python for a view finds it, tomorrow too."""
    return saved(file, UPLOADS if os.access(Path.cwd(), os.W_OK) else Path(tempfile.mkdtemp(prefix="kit-")))


def _spelled(path: Path) -> str:
    """As a string that is still taken for a path: a folder's name alone would be a review."""
    return path.as_posix() + "/" * path.is_dir()


def _numbers(typed: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, typed.replace(",", " ").split()))
    except ValueError:
        raise ValueError(f"the rating cut {typed!r} must be two numbers, such as 4, 7") from None
