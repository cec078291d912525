"""Make each word's two vectors: its meaning, from MiniLM, and its usage, from the words around it in reviews.

python -m data.scripts.build_vectors DATA NLTK

DATA holds the Parquet files that docs/model-card.md lists, and NLTK is nltk_data/corpora. It takes five minutes.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd
from transformers import AutoModel, AutoTokenizer

from data.scripts.general import pool, vocabulary
from data.scripts.general.sources import Sources, sentences_of
from data.scripts.general.teacher import by_length
from kit.arrays import owners
from kit.corpus.corpus import as_batches
from kit.resources import DATA
from kit.text.tokenise import tokenise

WORDS, SIZE, USAGE, WINDOW, CONTEXTS = 28_000, 128, 96, 3, 8000
CLAUSES = {"amazon": 50_000, "hotels": 25_000, "cars": 18_000, "apps": 14_000, "imdb": 8000, "restaurants": 9000}
HOLD = 0.5
"""How firmly a word is held to the vector that it has alone, as a number of clauses."""


def encoded(texts: list[str]) -> np.ndarray:
    """MiniLM's vector for each text, of length one."""
    tokeniser = AutoTokenizer.from_pretrained(vocabulary.ENCODER)
    encoder = AutoModel.from_pretrained(vocabulary.ENCODER, dtype=torch.bfloat16).eval()
    pieces = tokeniser(texts, truncation=True, max_length=48)["input_ids"]
    vectors = torch.zeros(len(texts), encoder.config.hidden_size)
    for batch in by_length(pieces, 1500):
        inputs = tokeniser.pad({"input_ids": [pieces[row] for row in batch]}, return_tensors="pt")
        with torch.no_grad():
            vectors[batch] = (encoder(**inputs)[0].float() * inputs["attention_mask"][..., None]).sum(1)
    return torch.nn.functional.normalize(vectors).numpy()


def clauses_of(reviews: pd.DataFrame) -> list[str]:
    """Some of each source's."""
    reviews = reviews.sample(frac=1, random_state=0).groupby("source").head(12_000).reset_index(drop=True)
    rows = sentences_of(reviews["text"]).join(reviews["source"], on="id")
    rows = rows.assign(text=rows["text"].str.split(pool.CLAUSE_END, regex=True)).explode("text")
    rows = (
        rows[rows["text"].str.split().str.len().between(2, 16)].drop_duplicates("text").sample(frac=1, random_state=0)
    )
    return rows["text"][rows.groupby("source").cumcount().to_numpy() < rows["source"].map(CLAUSES).to_numpy()].tolist()


def fitted(words: pd.Series, clauses: list[str]) -> np.ndarray:
    """Vectors that add up to about what MiniLM makes of a whole clause: ridge regression, by conjugate gradients.

    ``words`` has each word's count, and a common one starts small.
    """
    goal, alone = encoded(clauses), encoded(words.index.tolist())
    goal, alone = goal - goal.mean(0), alone - alone.mean(0)
    axes = np.linalg.eigh(goal.T @ goal / len(goal) + alone.T @ alone / len(alone))[1][:, ::-1][:, :SIZE]
    goal, start = goal @ axes, alone @ axes / (1 + 500 * (words / words.sum()).to_numpy())[:, None]
    tokens = tokenise(clauses)
    column, row = words.index.get_indexer(tokens.values("word")), owners(tokens.document_tokens)
    column, row = column[column >= 0], row[column >= 0]
    counts = csr_array((np.bincount(row)[row] ** -0.5, (row, column)), (len(clauses), len(words)))
    scale = ((counts * counts).sum(axis=0) + HOLD)[:, None]
    vectors, rest = start.copy(), counts.T @ (goal - counts @ start)
    way, size = rest / scale, (rest**2 / scale).sum(0)
    for _ in range(30):
        moved = counts.T @ (counts @ way) + HOLD * way
        step = size / (way * moved).sum(0)
        vectors, rest = vectors + step * way, rest - step * moved
        size, before = (rest**2 / scale).sum(0), size
        way = rest / scale + size / before * way
    return vectors


def usage(words: pd.Index, texts: list[str]) -> np.ndarray:
    """The main axes of each word's positive PMI with the commonest words (Levy, Goldberg and Dagan 2015)."""
    counts = csr_array((len(words), CONTEXTS), dtype=np.float32)
    for batch in as_batches(texts):
        tokens = batch.tokens()
        row = words.get_indexer(pd.Index(tokens.column("word").to_pandas()))[tokens.types]
        row, sentence = row[row >= 0], owners(tokens.sentences)[row >= 0]
        for gap in range(1, WINDOW + 1):
            near = sentence[gap:] == sentence[:-gap]
            pairs = np.stack([row[gap:][near], row[:-gap][near]])
            pairs = np.hstack([pairs, pairs[::-1]])
            pairs = pairs[:, pairs[1] < CONTEXTS]
            counts += csr_array((np.full(pairs.shape[1], 1 / gap, np.float32), pairs), counts.shape)
    cells, contexts = counts.tocoo(), counts.sum(axis=0) ** 0.75
    cells.data = np.log(cells.data * contexts.sum() / (counts.sum(axis=1)[cells.row] * contexts[cells.col])).clip(min=0)
    vectors, sizes, _ = randomized_svd(cells.tocsr(), USAGE + 1, n_iter=6, random_state=0)
    return (vectors * sizes**0.25)[:, 1:]  # The first says only how common a word is.


def save(words: pd.Index, meaning: np.ndarray, used: np.ndarray) -> None:
    """Each number is rounded to a byte. Only a meaning's length matters."""
    scales = np.abs(meaning).max(axis=1) / 31
    np.savez_compressed(
        DATA / "vectors.npz",
        words=np.frombuffer("\n".join(words).encode("utf-8"), np.uint8),
        vectors=np.rint(meaning / scales[:, None]).astype(np.int8),
        scales=scales.astype(np.float32),
        usage=np.rint(15 * used / np.abs(used).max(axis=1, keepdims=True).clip(min=1e-9)).astype(np.int8),
    )


if __name__ == "__main__":
    sources = Sources(*map(Path, sys.argv[1:]))
    reviews = pd.concat([sources.reviews(), sources.table("restaurant_topics", "train").assign(source="restaurants")])
    # Film reviews are long and full of names, so only some of them have a say.
    some = reviews[reviews.groupby("source").cumcount() < np.where(reviews["source"] == "imdb", 8000, len(reviews))]
    counts = vocabulary.word_counts(some["text"].tolist())["count"]
    words = counts[counts.index.str.fullmatch(r"[a-zà-ÿ]+(-[a-z]+)?")].head(WORDS)
    save(words.index, fitted(words, clauses_of(reviews)), usage(words.index, some["text"].tolist()))
