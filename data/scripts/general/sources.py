"""The public training text: sentences with people's labels, and whole reviews with their writers' verdicts.

``docs/model-card.md`` names each source. Whatever also stands in a set that is reported on is left out here.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

import kit
from data.scripts.build_datasets import annotated_sentences, lines, product_files, pros_cons
from kit.corpus.corpus import as_batches

CLASSES = ["negative", "neutral", "positive"]
# The share of belief in each class. A "sign" label says only which of negative and positive is the likelier.
TARGETS = {
    "negative": (1.0, 0.0, 0.0),
    "neutral": (0.0, 1.0, 0.0),
    "positive": (0.0, 0.0, 1.0),
    "mixed": (0.45, 0.1, 0.45),
    "unmarked": (0.1, 0.75, 0.15),  # No opinion was marked on it, which is less than calling it neutral.
}
TEST_CARS = 25_000
RECOGNISABLE_WORDS = 8  # Two writers may hit on the same sentence if it is shorter.


def plain(text: str) -> str:
    """The letters and digits alone, by which a text is known again in another set."""
    return re.sub(r"[\W_]+", "", text.lower()) or text


def is_development(texts: Iterable[str], one_in: int) -> np.ndarray:
    """A fixed share of the training rows, set aside for choosing settings."""
    return np.array([zlib.crc32(plain(text).encode("utf-8")) % one_in == 0 for text in texts])


def sentences_of(texts: pd.Series) -> pd.DataFrame:
    """Each sentence's ``text``, with the position (``id``) of the text that holds it."""
    return pd.concat([pd.DataFrame(batch.sentences())[["id", "text"]] for batch in as_batches(texts.tolist())])


def with_targets(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with a column for each class, from their ``label``."""
    return rows.assign(**dict(zip(CLASSES, np.array([TARGETS[label] for label in rows["label"]]).T, strict=True)))


@dataclass
class Sources:
    """``data`` holds the Parquet files that the model card lists, and ``nltk`` is ``nltk_data/corpora``."""

    data: Path
    nltk: Path

    def table(self, name: str, split: str | None = None) -> pd.DataFrame:
        """One file, or one split of it."""
        rows = pd.read_parquet(self.data / f"{name}.parquet")
        if name == "cars":
            rows["split"] = np.where(rows.index < TEST_CARS, "test", "train")
        return rows if split is None else rows[rows["split"] == split]

    @cached_property
    def held_out(self) -> set[str]:
        """The plain form of every text that is reported on, and of their longer sentences."""
        tested = ["statements", "opinions", "restaurant_topics", "reviews", "imdb", "cars"]
        texts = pd.concat(
            [
                *(self.table(name, "test")["text"] for name in tested),
                *(self.table(name)["text"] for name in ("sentences", "flights")),
                kit.datasets.polarity().sql("select text from documents")["text"],
            ]
        )
        sentences = sentences_of(texts)["text"]
        return set(map(plain, [*texts, *sentences[sentences.str.count(" ") >= RECOGNISABLE_WORDS]]))

    def unseen(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows whose text is not held out, each once."""
        keys = rows["text"].map(plain)
        kept = np.array([key not in self.held_out for key in keys]) & ~keys.duplicated().to_numpy()
        return rows[kept].reset_index(drop=True)

    def labelled(self) -> pd.DataFrame:
        """Short texts that people labelled: source, text, label, ``sign_only``, and a column for each class."""
        marked = self.table("opinions", "train").groupby(["source", "review", "sentence", "text"])["label"].agg(_merged)
        rated = self.table("restaurant_topics", "train").dropna(subset="rating")
        stars = rated["rating"].map({1: "negative", 2: "negative", 3: "mixed", 4: "positive", 5: "positive"})
        products = [
            (text, CLASSES[np.sign(strength) + 1])
            for file in product_files(self.nltk)
            for text, strength in annotated_sentences(file.read_text(encoding="utf-8"))
            if strength
        ]
        snippets = [
            (line, label)
            for label in ("positive", "negative")
            for line in lines(self.nltk / "sentence_polarity" / f"rt-polarity.{label[:3]}")
        ]
        plots = lines(self.nltk / "subjectivity" / "plot.tok.gt9.5000", "latin-1")
        parts = [
            self.table("statements", "train").query("source != 'sst'"),  # Its sentences are among the snippets.
            marked.reset_index().assign(source="opinions"),
            rated.assign(source="restaurants", label=stars),
            pd.DataFrame(products, columns=["text", "label"]).assign(source="products"),
            pd.DataFrame(snippets, columns=["text", "label"]).assign(source="snippets"),
            pd.DataFrame({"text": plots, "label": "neutral", "source": "plots"}),
            pros_cons(self.nltk).assign(source="pros_cons"),
        ]
        rows = self.unseen(pd.concat(part[["source", "text", "label"]] for part in parts).query("text != ''"))
        return with_targets(rows).assign(sign_only=rows["source"].isin(["snippets", "pros_cons"]))

    def reviews(self) -> pd.DataFrame:
        """Whole reviews: source, text, and the writer's verdict as ``label`` ("mixed" for middling stars) if known."""
        films, cars = self.table("imdb").query("split != 'test'"), self.table("cars", "train")
        others = self.table("reviews", "train")
        others = others.assign(source=others["source"].str.split("_").str[0])
        rows = pd.concat([films.assign(source="imdb"), cars.assign(source="cars"), others], ignore_index=True)
        rows.loc[rows["label"].isna() & rows["rating"].between(2.5, 3.25), "label"] = "mixed"
        rows = self.unseen(rows[["source", "text", "label"]])
        sentences = sentences_of(rows["text"])
        sentences = sentences[sentences["text"].str.count(" ") >= RECOGNISABLE_WORDS]
        copied = sentences["id"][np.array([plain(text) in self.held_out for text in sentences["text"]])]
        return rows.drop(index=copied.unique()).reset_index(drop=True)

    def lexicon(self) -> pd.DataFrame:
        """Hu and Liu's opinion words: text and label."""
        return pd.DataFrame(
            {"text": word, "label": label}
            for label in ("positive", "negative")
            for word in lines(self.nltk / "opinion_lexicon" / f"{label}-words.txt")
            if not word.startswith(";")
        )

    def peoples(self) -> set[str]:
        """The adjectives that WordNet spells with a capital, which are mostly those of nations and religions."""
        senses = (self.nltk / "wordnet" / "data.adj").read_text(encoding="latin-1").splitlines()
        return {word.lower() for sense in senses for word in re.findall(r" ([A-Z][a-z]+) \d ", sense.split("|")[0])}


def _merged(labels: pd.Series) -> str:
    """One label for a sentence, from those of the opinions that were marked on it."""
    found = set(labels.dropna())
    if "conflict" in found or {"positive", "negative"} <= found:
        return "mixed"
    return next((label for label in ("positive", "negative", "neutral") if label in found), "unmarked")
