"""The unlabelled text that the teacher labels for the student: sentences, clauses, short reviews and single words."""

import random
import re
from collections import Counter

import numpy as np
import pandas as pd

from data.scripts.general.sources import is_development, sentences_of

SENTENCES = {"amazon": 200_000, "imdb": 130_000, "hotels": 110_000, "cars": 90_000, "apps": 30_000}
CLAUSES, SHORT_REVIEWS, WORDS = 70_000, 25_000, 25_000
MOST_WORDS = 40
RECOMBINED = {"tweets": 45_000, "dynasent_r1": 24_000, "dynasent_r2": 8000, "restaurants": 8000}
"""These kinds of text are scarce, so more is made of them."""
DRAWN = 565_313
"""Only so many of all those are labelled, which makes 605,000 with the rest of people's. Two cores do 200 a second."""
# Sentences with these are three times as likely to be drawn: a small network needs most examples of them.
HARD = re.compile(
    r"n[’']t\b|\?|\b(?:not|no|never|nothing|none|without|hardly|barely|cannot|dont|cant|wish|would|could|should|if|"
    r"unless|than|too|enough|but|although|though|despite|except|please|needs?|expected|hoping|supposed|stars?)\b",
    re.IGNORECASE,
)
CLAUSE_END = r"[,;:()]| - | (?:but|although|because|so|and) "


def draw(labelled: pd.DataFrame, reviews: pd.DataFrame) -> pd.DataFrame:
    """source and text, in random order. People's labels are among them, so that the teacher can soften those."""
    chance = np.random.default_rng(0)
    sentences = sentences_of(reviews["text"]).drop_duplicates("text").reset_index(drop=True)
    sentences = sentences.join(reviews[["source", "label"]], on="id")
    words = sentences["text"].str.count(" ") + 1
    # Short ones cost less to label, and complaints are scarce among the reviews of cars and hotels.
    odds = np.where(sentences["text"].str.contains(HARD), 3, 1) / (words + 8)
    odds *= np.where(sentences["label"].isin(["negative", "mixed"]), 2, 1)
    order = np.argsort(chance.exponential(size=len(odds)) / odds.to_numpy())
    sentences = sentences.iloc[order][(words <= MOST_WORDS).to_numpy()[order]]
    taken = sentences.groupby("source").cumcount() < sentences["source"].map(SENTENCES)

    clauses = sentences["text"][~taken].head(10 * CLAUSES).str.split(CLAUSE_END, regex=True).explode().str.strip()
    clauses = clauses[clauses.str.count(" ").between(1, 6)].drop_duplicates()
    short = reviews[reviews["text"].str.count(" ").between(4, MOST_WORDS)]
    counts = Counter(word for text in sentences["text"] for word in re.findall(r"\b[a-z]{3,}\b", text))
    parts = [
        sentences[taken],
        pd.DataFrame({"source": "clauses", "text": clauses.sample(CLAUSES, random_state=0)}),
        short.sample(min(SHORT_REVIEWS, len(short)), random_state=0),
        pd.DataFrame({"source": "words", "text": [word.title() + "." for word, _ in counts.most_common(WORDS)]}),
        labelled,
    ]
    pool = pd.concat(part[["source", "text"]] for part in parts[::-1]).drop_duplicates("text")
    pool = pool.sample(frac=1, random_state=0).reset_index(drop=True)
    return pool[(pool.index < DRAWN) | pool["source"].isin(labelled["source"])]


def recombined(labelled: pd.DataFrame) -> pd.DataFrame:
    """source and text: parts of texts, halves of two joined, and texts with words changed (Tang et al. 2019)."""
    chance, rows = random.Random(0), []
    for source, count in RECOMBINED.items():
        texts = labelled["text"][(labelled["source"] == source) & ~is_development(labelled["text"], 10)].str.split()
        texts = [words for words in texts if len(words) >= 4]
        long_words = [word for words in texts for word in words if len(word) > 4]
        for _ in range(count):
            one, other = chance.choices(texts, k=2)
            cut, size = chance.randint(1, len(one) - 3), chance.randint(3, 12)
            changed = [chance.choice(long_words) if len(word) > 4 and chance.random() < 0.3 else word for word in one]
            ways = [one[cut - 1 : cut - 1 + size], one[: cut + 1] + other[-size:], changed]
            rows.append(("recombined", " ".join(chance.choice(ways))))
    return pd.DataFrame(rows, columns=["source", "text"]).drop_duplicates().sample(frac=1, random_state=0)
