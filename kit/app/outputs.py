"""What a command may write over: its own earlier output, and nothing else."""

from collections.abc import Sequence
from pathlib import Path

from kit.corpus.manifest import is_stored
from kit.files import is_output
from kit.reading.paths import listing
from kit.reading.table import Request


def check_outputs(outputs: Sequence[Path], source: Path, labels: Path | None = None) -> None:
    """Raise if an output would replace an input or a file of the user's, or if the labels would be read as reviews."""
    files = [] if is_stored(source) else listing(source, Request())[0].values()
    inputs = [file for file in files if isinstance(file, Path)]
    if labels is not None:
        if len(inputs) > 1 and any(map(labels.samefile, inputs)):
            raise ValueError(f"{labels} is among the files of reviews, and would be read as more of them; move it")
        inputs.append(labels)
    for output in filter(Path.exists, outputs):
        if any(map(output.samefile, inputs)):
            raise FileExistsError(f"{output} is the input, and would be overwritten; name another --out")
        if not is_output(output):
            raise FileExistsError(f"{output} is not a file that the kit wrote, so it is left alone; name another --out")
