"""A reader for the CoNLL-U files of Universal Dependencies."""

import gzip
from pathlib import Path


def read_conllu(path: Path) -> list[list[tuple[str, str, str]]]:
    """The sentences of a plain or gzipped file, each a list of (form, Penn tag, lemma)."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    sentences = []
    for block in data.decode("utf-8").replace("\r\n", "\n").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        # Only words have a whole number: this leaves out comments, ranges (1-2) and empty nodes (8.1).
        words = [(row[1], row[4], row[2]) for row in rows if row[0].isdigit()]
        if words:
            sentences.append(words)
    return sentences
