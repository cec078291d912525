"""This project's own examples of the hard kinds, which a language model wrote and labelled, and its templates."""

import csv
import random
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from data.scripts.general.sources import with_targets
from kit.resources import DATA

FOLDER = DATA / "general"
LABELS = {"+": "positive", "-": "negative", "0": "neutral", "+-": "mixed"}
PARAPHRASE = 0.6
"""Two texts with this share of their words and word pairs in common (Jaccard's index) say much the same."""


def read_examples(path: Path) -> pd.DataFrame:
    """kind, label and text."""
    rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, keep_default_na=False, encoding="utf-8")
    return rows.assign(label=rows["label"].map(LABELS))


@cache
def slots() -> dict[str, list[str]]:
    """The words that may fill each slot of a template."""
    rows = (FOLDER / "slots.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {slot: words.split("|") for slot, words in (row.split("\t") for row in rows)}


def filled(template: str, chance: random.Random) -> str:
    """One reading of a template, in which {a|b} is a choice and <slot> is one of that slot's words."""
    text = re.sub(r"\{([^{}]*)\}", lambda choice: chance.choice(choice[1].split("|")), template)
    text = " ".join(re.sub(r"<(\w+)>", lambda slot: chance.choice(slots()[slot[1]]), text).split())
    return text[:1].upper() + text[1:]


def written(names: Sequence[str] = ("*",)) -> pd.DataFrame:
    """The examples that were written one by one, from all files or those named, with a column for each class."""
    paths = sorted(path for name in names for path in (FOLDER / "examples").glob(f"{name}.tsv"))
    rows = pd.concat(map(read_examples, paths), ignore_index=True)
    return with_targets(rows.assign(source="written", sign_only=False))


def from_templates(each: int, seed: int) -> pd.DataFrame:
    """Up to ``each`` readings of every template."""
    templates, chance = read_examples(FOLDER / "templates.tsv"), random.Random(seed)
    rows = templates.loc[templates.index.repeat(each)]
    rows = rows.assign(text=[filled(template, chance) for template in rows["text"]], source="templates")
    return with_targets(rows.drop_duplicates("text").assign(sign_only=False)).reset_index(drop=True)


def unlike(rows: pd.DataFrame, cases: list[str]) -> pd.DataFrame:
    """The rows that are neither one of the test cases nor a close paraphrase of one."""
    from sklearn.feature_extraction.text import CountVectorizer

    pattern = r"\w+|[\U0001f000-\U0001faff\u2600-\u27bf]"
    counter = CountVectorizer(token_pattern=pattern, ngram_range=(1, 2), binary=True, preprocessor=_without_apostrophes)
    terms = counter.fit_transform([*cases, *rows["text"]])
    sizes = np.asarray(terms.sum(axis=1)).ravel()
    shared = (terms[len(cases) :] @ terms[: len(cases)].T).tocoo()
    overlap = shared.data / (sizes[len(cases) + shared.row] + sizes[shared.col] - shared.data)
    kept = ~rows["text"].isin(cases).to_numpy()
    kept[shared.row[overlap >= PARAPHRASE]] = False
    return rows[kept].reset_index(drop=True)


def _without_apostrophes(text: str) -> str:
    return re.sub("['’]", "", text.lower())
