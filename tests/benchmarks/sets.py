"""The sets that accuracy is reported on. None of their rows is trained or tuned on."""

from pathlib import Path

import pandas as pd

import kit
from tests.benchmarks.harness import cars, imdb


def short_sets(data):
    """Three classes."""
    statements = pd.read_parquet(data / "statements.parquet").query("split == 'test'")
    sentences = pd.read_parquet(data / "sentences.parquet").rename(columns={"sentence_label": "label"})
    sources = {"DynaSent 1": "dynasent_r1", "DynaSent 2": "dynasent_r2", "tweets": "tweets"}
    sets = {name: statements[statements["source"] == source] for name, source in sources.items()}
    return _tidy(sets | {"sentences": sentences}, ["negative", "neutral", "positive"])


def review_sets(data):
    """Two classes, from the writers' stars."""
    reviews = pd.read_parquet(data / "reviews.parquet").query("split == 'test'")
    sets = {
        "IMDB": imdb(data, "test"),
        "cars": cars(data, "test"),
        "Amazon": reviews[reviews["source"].str.startswith("amazon")],
        "apps": reviews[reviews["source"] == "apps"],
        "Polarity": kit.datasets.polarity().sql("select text, label from documents"),
        "flights": pd.read_parquet(data / "flights.parquet"),
    }
    return _tidy(sets, ["negative", "positive"])


def hard_cases():
    return pd.read_csv(Path(__file__).parents[1] / "scoring/files/texts.csv", keep_default_na=False, encoding="utf-8")


def evenly(rows, each, seed=0):
    """Up to so many of each class."""
    return rows.sample(frac=1, random_state=seed).groupby("label").head(each).reset_index(drop=True)


def _tidy(sets, labels):
    return {
        name: rows.loc[rows["label"].isin(labels), ["text", "label"]].reset_index(drop=True)
        for name, rows in sets.items()
    }
