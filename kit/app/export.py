"""Tables as CSV that a spreadsheet opens correctly."""

import codecs
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from kit.corpus.batches import language_notes
from kit.corpus.corpus import as_batches
from kit.files import replacing
from kit.reading.documents import Source
from kit.reading.names import unused
from kit.scoring.model import Model
from kit.scoring.scores import Scores

_FORMULA = r"\s*[=+\-@]|[\t\r]"
# A number, or one word such as the id -3sZ_x. With no bracket, bar or space, a spreadsheet has nothing to run.
_HARMLESS = r"\s*[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?\s*|[-+@]|[-+@][\w.-]*[A-Za-z_][\w.-]*"
_ADDED = ["score", "prediction", "evidence", "sentiment", "p_negative", "p_neutral", "p_positive", "mixed"]


def export(table: pd.DataFrame | Scores, path: str | Path) -> None:
    """Write a table, or scores beside their documents, as CSV for a spreadsheet.

    Scores are written a shard at a time. Any file already there is replaced only once the new one is whole.
    """
    path = Path(path).expanduser()
    if not isinstance(table, pd.DataFrame | Scores):
        raise TypeError(
            f"export takes Scores or a DataFrame, such as corpus.documents.df(), not {type(table).__name__}"
        )
    save_csv(scored_parts(table) if isinstance(table, Scores) else [table], path)


def save_csv(parts: Iterable[pd.DataFrame], path: Path) -> None:
    """Write the parts as one file."""
    if path.suffix.lower() not in (".csv", ".txt", ""):
        raise ValueError(f"{path.name} would be a CSV file; end its name in .csv")
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, draft.open("wb") as file:
        write_csv(parts, file)


def scored_rows(source: Source, model: Model, executor: Any, say: Callable[..., None]) -> Iterator[pd.DataFrame]:
    """A source's rows as they came, with their scores, a batch at a time. ``say`` then gets any notes."""
    foreign = 0
    for documents in source.batches():
        batches = as_batches(documents)
        scores = Scores(batches, model.ready_for(batches, executor), executor)
        foreign += scores.foreign
        yield with_scores(documents.as_given().to_pandas(integer_object_nulls=True), scores.documents)
    say(*language_notes(foreign, len(source)))


def scored_parts(scores: Scores) -> Iterator[pd.DataFrame]:
    """The documents with their scores, a batch at a time."""
    return (with_scores(rows, scored) for rows, scored in scores.by_batch())


def write_csv(parts: Iterable[pd.DataFrame], file: BinaryIO, *, marked: bool = True) -> None:
    """Write the parts as one table."""
    for number, part in enumerate(parts):
        file.write(csv_bytes(part, marked=marked and not number, header=not number))


def csv_bytes(table: pd.DataFrame, *, marked: bool = True, header: bool = True) -> bytes:
    """UTF-8, ``marked`` as such for Excel. Text that would run as a formula gets an apostrophe before it.

    >>> csv_bytes(pd.DataFrame({"text": ["=1+1", "-3"], "score": [-0.5, 2]}), marked=False)
    b"text,score\\r\\n'=1+1,-0.5\\r\\n-3,2.0\\r\\n"
    """
    table = table.reset_index() if any(table.index.names) else table
    safe = (
        table.apply(_as_text).set_axis(_as_text(pd.Series(table.columns, dtype=str)), axis=1)
        if len(table.columns)
        else table
    )
    return codecs.BOM_UTF8 * marked + safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8")


def with_scores(rows: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """The rows, then their scores. A column of theirs that has the name of one of those gets "input_"."""
    names = list(rows.columns)
    for place, name in enumerate(names):
        names[place] = unused(f"input_{name}", names) if name.casefold() in _ADDED else name
    renamed = rows.set_axis(names, axis=1)
    return pd.concat([renamed.reset_index(drop=True), documents[_ADDED].round(6)], axis=1)


def _as_text(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind in "biuf":
        return cells
    if cells.dtype.kind in "mM":  # pandas would leave the time off a whole batch of midnights.
        return cells.astype(object)
    if cells.dtype == object:  # Not Series.map, which would make floats of integers that have a gap among them.
        cells = pd.Series(list(map(_plain, cells)), cells.index, dtype=object)
    text = cells.astype(str).where(cells.notna(), "")  # pandas 2 would write "nan" or "None".
    doubtful = text.str.match(f"(?:{_FORMULA})").to_numpy(bool)
    some = text[doubtful]
    text[doubtful] = some.where(some.str.fullmatch(_HARMLESS), "'" + some).to_numpy()
    return text


def _plain(cell: object) -> object:
    """A list or a record as JSON."""
    if not pd.api.types.is_list_like(cell):
        return cell
    return json.dumps(
        cell, ensure_ascii=False, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)
    )
