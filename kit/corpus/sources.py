"""From whatever the user has (a DataFrame, strings, files or a folder) to one table of documents."""

import glob
import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.checks import listed
from kit.corpus import columns as cols
from kit.corpus.columns import Columns, key
from kit.corpus.delimited import read_delimited
from kit.corpus.labels import POLARITY_WORDS, RATING_CUT, labels_from_ratings, normalise_labels, read_ratings


@dataclass(frozen=True)
class Documents:
    """A source as a table, with a row for each input row, in order.

    ``table`` has id, text, label, rating if there is one, and then the source's other columns. ``breaks`` has, for a
    cell that held a list of sentences, the character offset at which each starts; it is None if no cell did.
    ``notes`` says what was decided for the user.
    """

    table: pa.Table
    breaks: pa.Array | None
    notes: tuple[str, ...]


@dataclass
class Reading:
    """What the steps of one call share."""

    names: frozenset[str]  # the columns that the user named, which help to find a header
    notes: list[str] = field(default_factory=list)
    untyped: set[str] = field(default_factory=set)  # columns from delimited files, where numbers arrive as strings
    files: dict[str, set[str]] = field(default_factory=dict)  # the columns of each of several files


def read_documents(
    source: object,
    *,
    text: str | int | Sequence[str] | None = None,
    label: str | int | None = None,
    rating: str | int | None = None,
    id: str | int | None = None,
) -> Documents:
    """The documents in a file, folder, glob, DataFrame, Series, list of strings or single string.

    The options name columns; ``text`` may name several, to be joined.

    >>> documents = read_documents(pd.DataFrame({"Review": ["Superb.", "Dull."], "Stars": [5, 1]}))
    >>> documents.table.to_pydict()
    {'id': [0, 1], 'text': ['Superb.', 'Dull.'], 'label': ['positive', 'negative'], 'rating': [5.0, 1.0]}
    >>> documents.notes[0]
    "Took the text from 'Review'."
    """
    parts: list[object] = [] if text is None else list(text) if isinstance(text, list | tuple) else [text]
    reading = Reading(frozenset(key(name) for name in [*parts, label, rating, id] if name is not None))
    columns, notes = _load(source, reading), reading.notes

    text_names = [cols.find(columns, "text", part) for part in parts]
    options = {"label": label, "rating": rating, "id": id}
    named = {role: cols.find(columns, role, name) for role, name in options.items() if name is not None}
    if not text_names:
        free = {name: values for name, values in columns.items() if name not in named.values()} or columns
        text_names = [next(iter(free)) if len(free) == 1 else cols.find_text(free)]
        if len(columns) > 1:
            notes.append(f"Took the text from {text_names[0]!r}.")
    for file, present in reading.files.items():
        if present.isdisjoint(text_names):
            raise ValueError(f"{file} has no column {listed(text_names)}; it has {listed(sorted(present), last='and')}")
    texts, breaks = cols.join_text([columns[name] for name in text_names])

    chosen = {role: (name, columns[name]) for role, name in named.items()}
    rest = {name: values for name, values in columns.items() if name not in (*text_names, *named.values())}
    ids = _ids(chosen.get("id"), rest, reading)
    labels = normalise_labels(chosen["label"][1]) if "label" in chosen else _find_labels(rest, notes)
    ratings, labels = _ratings(chosen.get("rating"), rest, labels, notes)
    table = {
        "id": pa.array(np.arange(len(texts), dtype=np.int64)) if ids is None else ids,
        "text": texts,
        "label": pa.nulls(len(texts), pa.string()) if labels is None else labels,
        **({} if ratings is None else {"rating": ratings}),
    }
    for name, values in rest.items():
        kept = cols.unused(name, ["rating", *table, *(other for other in rest if other != name)])
        if kept != name:
            notes.append(f"Kept the column {name!r} as {kept!r}.")
        table[kept] = cols.as_numbers(values) if name in reading.untyped else cols.as_arrow(values)
    return Documents(pa.table(table), breaks, tuple(dict.fromkeys(notes)))


def _called(columns: Columns, names: Iterable[str]) -> list[str]:
    """The columns that have one of the names, best name first."""
    return [column for name in names for column in columns if key(column) == name]


def _ids(named: tuple[str, Any] | None, rest: Columns, reading: Reading) -> pa.Array | None:
    """The ids in the named column, or in one called id, which is then taken out of ``rest``."""
    for name, values in [named] if named else [(name, rest[name]) for name in _called(rest, ["id"])]:
        ids = cols.as_numbers(values, decimals=False) if name in reading.untyped else cols.as_arrow(values)
        if not (problem := cols.id_problem(ids)):
            rest.pop(name, None)
            return ids
        if named:
            raise ValueError(f"id={name!r} {problem}; give each row its own id, or leave id= out to number the rows")
        reading.notes.append(f"Numbered the rows from 0, because the column {name!r} {problem}.")
    return None


def _find_labels(rest: Columns, notes: list[str]) -> pa.Array | None:
    """The labels in a column called label, or in a likely one that holds polarity; it is taken out of ``rest``."""
    for name in _called(rest, cols.LABEL_NAMES):
        labels = normalise_labels(rest[name])
        if key(name) == "label" or {"positive", "negative"} & set(labels.unique().to_pylist()):
            notes.append(f"Took the labels from {name!r}.")
            del rest[name]
            return labels
    return None


def _ratings(
    named: tuple[str, Any] | None, rest: Columns, labels: pa.Array | None, notes: list[str]
) -> tuple[pa.Array | None, pa.Array | None]:
    """The ratings and the labels, which come from the ratings if there are none yet."""
    for name, values in [named] if named else [(name, rest[name]) for name in _called(rest, cols.RATING_NAMES)]:
        try:
            ratings, out_of_five = read_ratings(values)
        except ValueError as error:
            if named:
                raise ValueError(f"rating={name!r} {error}") from None
            notes.append(f"Took no ratings from {name!r}: it {error}.")
            continue
        if not named:
            notes.append(f"Took the ratings from {name!r}.")
            del rest[name]
        if labels is None and out_of_five:
            labels = labels_from_ratings(ratings)
            notes.append(f"Made labels from the ratings: {RATING_CUT}.")
        elif labels is None:
            advice = "is not on a five-star scale; add a column of 'positive' and 'negative' and name it with label="
            if named:
                raise ValueError(f"rating={name!r} {advice}")
            notes.append(f"Made no labels: {name!r} {advice}.")
        return ratings, labels
    return None, labels


def _load(source: object, reading: Reading) -> Columns:
    """The source's columns, as they come."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        return _read_path(Path(source).expanduser(), reading)
    if isinstance(source, pd.DataFrame):
        # A named index is data, such as the id after set_index("id").
        index = [(name, pd.Series(source.index.get_level_values(name))) for name in source.index.names if name]
        return cols.name_columns([*source.items(), *index]) or {"text": []}
    if isinstance(source, pa.Table):
        return cols.name_columns(zip(source.column_names, source.columns, strict=True))
    if isinstance(source, (pd.Series, *cols.ARROW)):
        return {"text": source}
    # Iterating over a mapping, bytes or another library's table would give its keys, numbers or columns.
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes) or hasattr(source, "columns"):
        kind = type(source).__name__
        raise TypeError(f"Cannot read reviews from {kind}; pass a path, a pandas DataFrame or a list of strings")
    items: list[Any] = [source] if isinstance(source, str) else list(source)
    if items and all(isinstance(item, os.PathLike) for item in items):
        return _read_files({str(item): Path(item) for item in items}, reading)
    return _from_records(items) if items and all(isinstance(item, dict) for item in items) else {"text": items}


def _is_path(string: str) -> bool:
    """Whether the string names a file, or was meant to: a mistyped path must not be scored as a review."""
    if "\n" in string or len(string) > 1000 or not string.strip(". "):
        return string in (".", "..")
    if os.path.exists(string):  # noqa: PTH110, as Path.exists raises on a review too long to be a file name
        return True
    types = "|".join(suffix[1:] for suffix in READERS)
    if re.search(rf"\S\.({types}|xlsx?|json|zip|gz)$|^(~|\.\.?|[a-z]:)?[/\\][\w.\\]", string, re.IGNORECASE):
        return True
    if " " in string:
        folder = re.match(r"(.*\w)[/\\][^ ]*$", string)
        return folder is not None and os.path.isdir(folder[1])  # noqa: PTH112
    return re.search(r"[\w*]\.[a-z]{3,4}$|[^\W\d]{2}\w*[/\\]([\w*]|$)", string) is not None


def _read_path(path: Path, reading: Reading) -> Columns:
    if path.is_dir():
        return _read_folder(path, reading)
    if path.exists():
        return _read_file(path, reading)
    # Brackets are more often part of a name, as in "reviews [2024]", than a character class.
    for pattern in (str(path).replace("[", "[[]"), str(path)):
        matches = [Path(match) for match in glob.glob(pattern, recursive=True)]  # noqa: PTH207
        if files := [match.absolute() for match in matches if match.is_file()]:
            return _read_files(_in_order(files, Path(os.path.commonpath([file.parent for file in files]))), reading)
    raise FileNotFoundError(f"No file or folder matches '{path}'. If this is a review, put it in a list")


def _in_order(files: Iterable[Path], root: Path) -> dict[str, Path]:
    """The files by relative path, in an order that does not depend on the operating system."""
    named = {unicodedata.normalize("NFC", file.relative_to(root).as_posix()): file for file in files}
    return dict(sorted(named.items()))


def _read_folder(folder: Path, reading: Reading) -> Columns:
    """A document for each text file, labelled by its subfolder; or the rows of the table files, if they are more."""
    files = _in_order((path for path in folder.rglob("*") if path.is_file()), folder)
    files = {name: path for name, path in files.items() if not re.search(r"(^|/)(\.|~\$|__MACOSX/)", name)}
    content = {
        name: path for name, path in files.items() if path.stem.casefold() not in ("readme", "license", "licence")
    }
    texts = {name: path for name, path in content.items() if path.suffix.lower() in (".txt", ".text", ".md", "")}
    tables = {name: path for name, path in content.items() if name not in texts and path.suffix.lower() in READERS}
    used = tables if len(tables) >= len(texts) else texts
    if not used:
        raise ValueError(f"The folder '{folder}' holds no {listed(READERS)} files")
    if ignored := [name for name in files if name not in used]:
        reading.notes.append(f"Did not read {listed(ignored, last='or', most=5)}.")
    if used is tables:
        return _read_files(tables, reading)
    columns: Columns = {"text": [_decode(path) for path in texts.values()], "file": list(texts)}
    if any("/" in name for name in texts):
        columns["label"] = [_folder_label(name) for name in texts]
    return columns


def _folder_label(name: str) -> str:
    """The folder that names a polarity, as in train/pos/1.txt, or else the whole path to the file's folder."""
    folders = name.split("/")[:-1]
    return next((folder for folder in folders if folder.casefold() in POLARITY_WORDS), "/".join(folders))


def _read_files(files: dict[str, Path], reading: Reading) -> Columns:
    """The files' rows, one file after another, with a column that says where each came from."""
    spellings: dict[str, str] = {}
    tables: list[Columns] = []
    origins: list[str] = []
    for file, path in files.items():
        own = Reading(reading.names)
        columns, table = _read_file(path, own), Columns()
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


def _read_file(path: Path, reading: Reading) -> Columns:
    if path.suffix.lower() not in READERS:
        raise ValueError(f"Cannot read '{path.name}'; save it as one of the known types: {listed(READERS)}")
    try:
        return READERS[path.suffix.lower()](path, reading)
    except ValueError as error:
        raise ValueError(f"Cannot read '{path.name}': {error}") from None


def _decode(path: Path) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Reviews look like noise to the library's statistics ("£5!!!"), so it is given a token sample: among so few
    # candidates, it is enough that one decodes the whole file.
    match = from_bytes(
        path.read_bytes(),
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match)[:4]:
        raise ValueError(f"'{path.name}' is not text in a known encoding; save it as UTF-8")
    return str(match)


def _read_delimited(path: Path, reading: Reading, *, plain: bool = False) -> Columns:
    columns = read_delimited(_decode(path), names=reading.names, plain=plain, notes=reading.notes)
    reading.untyped.update(columns)
    return columns


def _read_parquet(path: Path, reading: Reading) -> Columns:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        table = file.read()
    return _load(
        table.drop_columns([name for name in table.column_names if name.startswith("__index_level_")]), reading
    )


def _read_json_lines(path: Path, reading: Reading) -> Columns:
    records = []
    for number, line in enumerate(_decode(path).split("\n"), start=1):
        try:
            records += [json.loads(line, strict=False)] if line.strip() else []
        except json.JSONDecodeError as error:
            raise ValueError(f"line {number:,} is not a whole JSON value ({error.msg})") from None
    return _from_records([record if isinstance(record, dict) else {"text": record} for record in records])


def _from_records(records: list[dict[str, object]]) -> Columns:
    names = dict.fromkeys(name for record in records for name in record) or {"text": None}
    return cols.name_columns((name, [record.get(name) for record in records]) for name in names)


READERS: dict[str, Callable[[Path, Reading], Columns]] = {
    ".csv": _read_delimited,
    ".tsv": _read_delimited,
    ".txt": partial(_read_delimited, plain=True),
    ".parquet": _read_parquet,
    ".jsonl": _read_json_lines,
    ".ndjson": _read_json_lines,
}
