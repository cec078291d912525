"""Paths, globs and folders: which files they mean, and those files' rows as one table."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa

from kit.checks import listed
from kit.corpus import columns as cols
from kit.corpus.columns import Columns, key
from kit.corpus.formats import READERS, Reading, file_type, read_file, read_text
from kit.corpus.labels import POLARITY_WORDS

# Files that describe a data set and are not part of it, as key() spells them.
NOT_DATA = ("readme", "license", "licence", "metadata", "datasetmetadata", "datasetinfo", "datapackage")


def is_path(string: str) -> bool:
    """Whether the string names a file, or was meant to: a mistyped path must not be scored as a review."""
    if "\n" in string or len(string) > 1000 or not string.strip(". "):
        return string in (".", "..")
    if os.path.exists(string):  # noqa: PTH110, as Path.exists raises on a review too long to be a file name
        return True
    types = "|".join(suffix[1:] for suffix in READERS)
    if re.search(rf"\S\.({types}|zip|gz)$|^(~|\.\.?|[a-z]:)?[/\\][\w.\\]", string, re.IGNORECASE):
        return True
    if " " in string:
        folder = re.match(r"(.*\w)[/\\][^ ]*$", string)
        return folder is not None and os.path.isdir(folder[1])  # noqa: PTH112
    return re.search(r"[\w*]\.[a-z]{3,4}$|[^\W\d]{2}\w*[/\\]([\w*]|$)", string) is not None


def read_path(path: Path, reading: Reading) -> Columns:
    """The columns of a file, a folder or a glob."""
    if path.is_file():
        return read_file(path, reading)
    files, one_each = listing(path, reading)
    return read_texts(files, reading) if one_each else read_files(files, reading)


def listing(path: Path, reading: Reading) -> tuple[dict[str, Path], bool]:
    """The files of a folder or a glob, by relative path, and whether each is one document and not a table."""
    if path.is_dir():
        return _list_folder(path, reading)
    # Brackets are more often part of a name, as in "reviews [2024]", than a character class.
    for pattern in (str(path).replace("[", "[[]"), str(path)):
        matches = [Path(match) for match in glob.glob(pattern, recursive=True)]  # noqa: PTH207
        if files := [match.absolute() for match in matches if match.is_file()]:
            return _in_order(files, Path(os.path.commonpath([file.parent for file in files]))), False
    raise FileNotFoundError(f"No file or folder matches '{path}'. If this is a review, put it in a list")


def _in_order(files: Iterable[Path], root: Path) -> dict[str, Path]:
    """The files by relative path, in an order that does not depend on the operating system."""
    named = {unicodedata.normalize("NFC", file.relative_to(root).as_posix()): file for file in files}
    return dict(sorted(named.items()))


def _list_folder(folder: Path, reading: Reading) -> tuple[dict[str, Path], bool]:
    """A folder's text files, or its table files if they are more."""
    files = _in_order((path for path in folder.rglob("*") if path.is_file()), folder)
    files = {name: path for name, path in files.items() if not re.search(r"(^|/)(\.|~\$|__MACOSX/)", name)}
    content = {name: path for name, path in files.items() if key(path.stem) not in NOT_DATA}
    texts = {name: path for name, path in content.items() if file_type(path) in (".txt", ".text", ".md", "")}
    tables = {name: path for name, path in content.items() if name not in texts and file_type(path) in READERS}
    used = tables if len(tables) >= len(texts) else texts
    if not used:
        raise ValueError(f"The folder '{folder}' holds no {listed(READERS)} files")
    if ignored := [name for name in files if name not in used]:
        reading.notes.append(f"Did not read {listed(ignored, last='or', most=5)}.")
    return used, used is texts


def read_texts(texts: dict[str, Path], reading: Reading) -> Columns:
    """A document for each file, labelled by its subfolder."""
    columns: Columns = {"text": [read_text(path, reading) for path in texts.values()], "file": list(texts)}
    if any("/" in name for name in texts):
        columns["label"] = [_folder_label(name) for name in texts]
    return columns


def _folder_label(name: str) -> str:
    """The folder that names a polarity, as in train/pos/1.txt, or else the whole path to the file's folder."""
    folders = name.split("/")[:-1]
    return next((folder for folder in folders if folder.casefold() in POLARITY_WORDS), "/".join(folders))


def read_files(files: dict[str, Path], reading: Reading) -> Columns:
    """The files' rows, one file after another, with a column that says where each came from."""
    spellings: dict[str, str] = {}
    tables: list[Columns] = []
    origins: list[str] = []
    for file, path in files.items():
        own = Reading(reading.names)
        columns, table = read_file(path, own), Columns()
        for name, values in columns.items():
            shared = cols.unused(spellings.setdefault(key(name), name), table)
            table[shared] = values
            reading.untyped.update([shared] if name in own.untyped else [])
        reading.notes += [f"{file}: {note}" for note in own.notes]
        if length := len(next(iter(table.values()))):
            reading.files[file] = set(table)
            tables.append(table)
            origins += [file] * length
    stacked = {name: _stack(tables, name) for name in dict.fromkeys(name for table in tables for name in table)}
    return cols.name_columns([*(stacked or {"text": []}).items(), ("file", origins)])


def _stack(tables: list[Columns], name: str) -> Any:
    """One column of several tables, null where a table lacks it; Python objects if the tables differ on its type."""
    pieces = [table.get(name, [None] * len(next(iter(table.values())))) for table in tables]
    if all(isinstance(piece, cols.ARROW) and piece.type == getattr(pieces[0], "type", None) for piece in pieces):
        return pa.chunked_array([cols.as_arrow(piece) for piece in pieces])
    return [cell for piece in pieces for cell in (piece if isinstance(piece, list) else piece.to_pylist())]
