"""Paths, globs, folders and zip files: which files they mean."""

import glob
import os
import re
import unicodedata
from pathlib import Path, PurePath

from kit.checks import listed
from kit.files import is_output
from kit.notes import Topic
from kit.reading.formats import READERS, File, file_type
from kit.reading.names import key
from kit.reading.table import Request
from kit.text.words import word_set

# Files that describe a data set and are not part of it, as key() spells them.
_NOT_DATA = word_set("readme license licence citation metadata datasetmetadata datasetinfo datapackage")
# Folders, hidden files, Office's locks, macOS's forks, and Spark's markers and logs.
_MARKER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|_[^./]*$|_(temporary|delta_log|spark_metadata)/|$)")


def is_path(source: object) -> bool:
    """Whether this names a file, or was meant to: a mistyped path must not be scored as a review."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    if "\n" in source or len(source) > 1000 or not (re.search(r"\w", source) or source in ("./", "../", ".\\")):
        return False
    if os.path.exists(source):  # noqa: PTH110, as Path.exists raises on a review too long to be a file name
        return True
    types = "|".join(suffix[1:] for suffix in READERS)
    if re.search(rf"\S\.({types}|zip|gz)$|^(~|\.\.?|[a-z]:)?[/\\][\w.\\]", source, re.IGNORECASE):
        return True
    if " " in source:
        folder = re.match(r"(.*\w)[/\\][^ ]*$", source)
        return folder is not None and os.path.isdir(folder[1])  # noqa: PTH112
    return re.search(r"[\w*]\.[a-z]{3,4}$|[^\W\d]{2}\w*[/\\]([\w*]|$)", source) is not None


def listing(path: Path | list[Path], request: Request) -> tuple[dict[str, File], bool]:
    """The files that are meant, by relative path, and whether each is one document and not a table."""
    if isinstance(path, list):
        return {str(file): file for one in path for file in _matches(one)}, False
    if (path := path.expanduser()).is_dir():
        return in_folder(
            path, [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()], request
        )
    if path.is_file():
        return {"": path}, False
    files = [file.absolute() for file in _matches(path)]
    root = Path(os.path.commonpath([file.parent for file in files]))
    return _data(root, [file.relative_to(root).as_posix() for file in files], request), False


def in_folder(folder: File, names: list[str], request: Request) -> tuple[dict[str, File], bool]:
    """``listing`` for a folder or a zip file: its text files, or its table files if they are more."""
    files = _data(folder, names, request)
    types = {name: file_type(file) for name, file in files.items() if key(PurePath(name).stem) not in _NOT_DATA}
    texts = {name: files[name] for name, kind in types.items() if kind in (".txt", ".text", ".md", "")}
    tables = {name: files[name] for name, kind in types.items() if kind in READERS and name not in texts}
    if not (used := max(tables, texts, key=len)):
        raise ValueError(f"there is no {listed(READERS)} file in '{folder}'")
    if ignored := [name for name in files if name not in used]:
        request.note(Topic.FILES, f"Did not read {listed(ignored, last='or', most=5)}.")
    return used, used is texts


def _matches(pattern: Path) -> list[Path]:
    # Brackets are more often part of a name, as in "reviews [2024]", than a character class.
    for spelling in (str(pattern).replace("[", "[[]"), str(pattern)):
        if files := sorted(filter(Path.is_file, map(Path, glob.glob(spelling, recursive=True)))):  # noqa: PTH207
            return files
    raise FileNotFoundError(f"No file or folder matches '{pattern}'")


def _data(root: File, names: list[str], request: Request) -> dict[str, File]:
    """The files in an order that is the same on every system, less markers and what the kit wrote among them."""
    files = {unicodedata.normalize("NFC", name): root / name for name in names if not _MARKER.search(name)}
    written = {name for name, file in files.items() if isinstance(file, Path) and is_output(file)}
    if written := written if len(written) < len(files) else set():
        request.note(Topic.FILES, f"Did not read the kit's own {listed(sorted(written), last='and', most=5)}.")
    return {name: files[name] for name in sorted(files.keys() - written)}
