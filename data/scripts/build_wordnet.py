"""Write the parts of WordNet 3.0 that the kit uses as Parquet.

python data/scripts/build_wordnet.py FOLDER    # FOLDER holds data.adj, index.adj, adj.exc and the rest
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from kit.resources import DATA

FILES = {"ADJ": "adj", "ADV": "adv", "N": "noun", "V": "verb"}
CLASS_OF = {"a": "ADJ", "s": "ADJ", "r": "ADV", "n": "N", "v": "V"}
RELATIONS = {"&": "similar", "@": "hypernym"}


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence at the top or the gloss at the end."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.split(" | ")[0].split()


def main(folder: Path) -> None:
    """Write senses, exceptions, antonyms and links between synsets."""
    synsets = {(name, row[0]): row for name, file in FILES.items() for row in records(folder / f"data.{file}")}
    number = {key: n for n, key in enumerate(synsets)}

    def lemma(key: tuple[str, str], place: str) -> str:
        return re.sub(r"\(.*", "", synsets[key][2 + 2 * int(place, 16)]).lower()

    antonyms, links = [], []
    for key, row in synsets.items():
        first = 5 + 2 * int(row[3], 16)
        for at in range(first, first + 4 * int(row[first - 1]), 4):
            symbol, offset, letter, places = row[at : at + 4]
            target = (CLASS_OF[letter], offset)
            if symbol == "!":
                antonyms.append((key[0], lemma(key, places[:2]), lemma(target, places[2:]), number[key]))
            elif symbol in RELATIONS:
                links.append((RELATIONS[symbol], number[key], number[target]))

    senses = [
        (name, row[0], rank, number[name, offset])
        for name, file in FILES.items()
        for row in records(folder / f"index.{file}")
        if "_" not in row[0]
        for rank, offset in enumerate(row[-int(row[2]) :], start=1)
    ]
    exceptions = [(name, *row[:2]) for name, file in FILES.items() for row in records(folder / f"{file}.exc")]
    tables = {
        "senses": pd.DataFrame(senses, columns=["class", "lemma", "sense", "synset"]),
        "exceptions": pd.DataFrame(
            [row for row in exceptions if "_" not in row[1]], columns=["class", "form", "lemma"]
        ),
        "antonyms": pd.DataFrame(
            [row for row in antonyms if "_" not in row[1] + row[2]], columns=["class", "lemma", "antonym", "synset"]
        ),
        "links": pd.DataFrame(links, columns=["relation", "synset", "target"]),
    }
    (DATA / "wordnet").mkdir(exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(DATA / "wordnet" / f"{name}.parquet", index=False, compression="zstd", compression_level=19)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
