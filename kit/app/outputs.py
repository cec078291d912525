"""What a command may write over: its own earlier output, and nothing else."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from kit.checks import listed
from kit.corpus.manifest import is_stored
from kit.files import is_output
from kit.reading.paths import listing
from kit.reading.table import Request


def check_outputs(outputs: Sequence[Path], source: Path, labels: Path | None = None) -> None:
    """Raise if an output would replace an input or a file of the user's, or if the labels would be read as reviews."""
    inputs = _inputs(source)
    if labels is not None:
        if len(inputs) > 1 and any(map(labels.samefile, inputs)):
            raise ValueError(f"{labels} is among the files of reviews, and would be read as more of them; move it")
        inputs.append(labels)
    existing = list(filter(Path.exists, outputs))
    # A report's page has the fingerprints of its tables, by which an edited one is known. Those of 0.1.0 have none.
    pages = b"".join(path.read_bytes() for path in existing if path.suffix == ".html")
    written = re.search(rb'<meta name="kit-tables" content="([\w ]*)">', pages)
    for output in existing:
        if any(map(output.samefile, inputs)):
            raise FileExistsError(f"{output} is the input, and would be overwritten; name another --out")
        edited = written and output.suffix == ".csv" and fingerprint(output).encode("ascii") not in written[1]
        if edited or not is_output(output):
            raise FileExistsError(f"{output} is not as the kit wrote it, so it is left alone; name another --out")


def keeping_columns(parts: Iterable[pd.DataFrame], out: Path) -> Iterator[pd.DataFrame]:
    """The parts, unless the file that they would replace has a column that they lack, as if the user had added it."""
    old = pd.read_csv(out, nrows=0, encoding="utf-8-sig").columns if out.exists() else []
    for part in parts:
        if lost := [name for name in old if name not in part and name.removeprefix("'") not in part]:
            raise FileExistsError(
                f"{out} also has {listed(lost, last='and', most=3)}, so it is left alone; name another --out"
            )
        yield part


def check_sample(out: Path, source: Path) -> None:
    """Raise if the sample would replace any file, or would later be read as more of the reviews."""
    if out.exists():
        raise FileExistsError(f"{out} exists and may hold your labels, so it is left alone; name a new file")
    if out.resolve().is_relative_to(source.resolve()) or out.resolve().match(str(source.resolve())):
        raise ValueError(f"{out} would be among the files of reviews, and be read as more of them; put it elsewhere")


def fingerprint(path: Path) -> str:
    """A hash of the file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _inputs(source: Path) -> list[Path]:
    files = [] if is_stored(source) else listing(source, Request())[0].values()
    return [file for file in files if isinstance(file, Path)]
