"""From whatever the user has (a DataFrame, strings, files or a folder) to a stream of parts."""

import os
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import replace
from itertools import chain
from pathlib import Path
from sys import getsizeof
from typing import Any
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa

from kit.reading.cells import layers
from kit.reading.formats import File, file_type, from_arrow, opened, read_file, read_text
from kit.reading.labels import POLARITY_WORDS
from kit.reading.names import distinct_names
from kit.reading.paths import in_folder, is_path, listing
from kit.reading.records import from_records
from kit.reading.table import Part, Request, in_parts


def parts_of(source: Any, request: Request) -> Iterator[Part]:
    """The source's rows, in order."""
    if is_path(source):
        yield from _of_files(*listing(Path(source), request), request)
    elif isinstance(source, pd.DataFrame):
        # A named index is data, such as the id after set_index("id").
        index = [(name, pd.Series(source.index.get_level_values(name))) for name in source.index.names if name]
        columns = [*source.items(), *index]
        names = distinct_names(name for name, _ in columns)
        yield Part({name: layers(cells) for name, (_, cells) in zip(names, columns, strict=True)}, len(source))
    elif isinstance(source, pa.Table | pa.RecordBatch):
        yield from_arrow(source)
    elif isinstance(source, pd.Series | pa.Array | pa.ChunkedArray):
        yield Part({"text": layers(source)}, len(source))
    # Iterating over a mapping, bytes or another library's table would give its keys, numbers or columns.
    elif not isinstance(source, Iterable) or isinstance(source, Mapping | bytes) or hasattr(source, "columns"):
        kind = type(source).__name__
        raise TypeError(f"Cannot read reviews from {kind}; pass a path, a pandas DataFrame or a list of strings")
    else:
        items = iter([source] if isinstance(source, str) else source)
        for first in items:  # The first item says what they all are.
            every = chain([first], items)
            if isinstance(first, os.PathLike):
                yield from _of_files(*listing(list(map(Path, every)), request), request)
            elif isinstance(first, pd.DataFrame | pa.Table):
                yield from (part for table in every for part in parts_of(table, request))
            else:
                yield from map(from_records, [list(every)] if isinstance(source, Sized) else in_parts(every, getsizeof))


def _of_files(files: dict[str, File], one_each: bool, request: Request) -> Iterator[Part]:
    if one_each:
        labelled = any("/" in name for name in files)
        records = (
            {"text": read_text(file, request), "file": name} | ({"label": _folder_label(name)} if labelled else {})
            for name, file in files.items()
        )
        yield from map(from_records, in_parts(records, lambda record: len(record["text"])))
    for name, file in () if one_each else files.items():
        own = replace(request, notes=[])
        # A partitioned data set keeps columns in its folders' names, as in label=pos/part-0.parquet.
        pairs = (map(unquote, folder.split("=", 1)) for folder in name.split("/")[:-1] if "=" in folder[1:])
        partition = {column: None if value == "__HIVE_DEFAULT_PARTITION__" else value for column, value in pairs}
        for part in _of_zip(file, own) if file_type(file) == ".zip" else read_file(file, own):
            added = {
                column: layers([value] * part.size) for column, value in partition.items() if column not in part.columns
            }
            origin = "/".join(filter(None, [name, part.file]))
            yield Part(part.columns | added, part.size, part.untyped.union(added), origin)
        for note in own.notes:
            request.note(note.topic, name and f"{name}: ", note)


def _of_zip(file: File, request: Request) -> Iterator[Part]:
    with opened(file) as stream, zipfile.ZipFile(stream) as archive:
        files, one_each = in_folder(zipfile.Path(archive), archive.namelist(), request)
        # A file that was zipped alone is read as that file.
        yield from _of_files(files, one_each, request) if len(files) > 1 else read_file(files.popitem()[1], request)


def _folder_label(name: str) -> str:
    """The folder that names a polarity, as in train/pos/1.txt, or else the whole path to the file's folder."""
    folders = name.split("/")[:-1]
    return next((folder for folder in folders if folder.casefold() in POLARITY_WORDS), "/".join(folders))
