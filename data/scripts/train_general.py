"""Train the general model and its story weights, from the CC BY 4.0 sets of the ``nltk_data`` collection.

python -m data.scripts.train_general FOLDER  # FOLDER is nltk_data/corpora

The 2,000 Polarity reviews are left out. The constants were tuned on the splits that docs/benchmarks.md names.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import optimize, sparse, special
from sklearn.linear_model import LogisticRegression

from data.scripts.build_datasets import annotated_sentences, lines, product_files, pros_cons
from kit.arrays import Floats, owners, to_numpy
from kit.corpus.corpus import as_batches
from kit.evaluation.overlap import fingerprints
from kit.orientation.cues import ROLES
from kit.orientation.emphasis import STORY_UNIT
from kit.orientation.model import Model
from kit.orientation.reader import NOT, TURNED, WordExtractor, candidates, multipliers
from kit.resources import DATA
from kit.text.tokenise import tokenise
from kit.text.words import STOP_WORDS, stems

FOLDER = DATA / "general"
# How much a text of each source counts. A label of 0 says that it holds no opinion.
SOURCES = {"pros_cons": 0.35, "sentence_polarity": 1.0, "product_reviews": 1.0, "plots": 0.6}
NO_OPINION = 0.3
# How freely each part of a weight may move: the standard deviation of its prior.
WORD, STEM, PAIR, NEGATED, LEXICON, SOURCE = 0.9, 0.9, 0.6, 0.5, 3.0, 0.3
OUTSIDE_LEXICON = 0.45
SHRINK = 0.1
NEGATIVE_SCALE = 0.91
"""Reviewers spend more words on faults than on virtues, and long reviews would lean negative without this."""
LEAST_TURNED = 0.4


def read_sources(folder: Path) -> dict[str, pd.DataFrame]:
    """Each source as texts with a label of 1, -1 or 0."""
    pros = pros_cons(folder)
    snippets = [
        (line, label)
        for ending, label in (("pos", 1), ("neg", -1))
        for line in lines(folder / "sentence_polarity" / f"rt-polarity.{ending}")
    ]
    sentences = [
        pair for file in product_files(folder) for pair in annotated_sentences(file.read_text(encoding="utf-8"))
    ]
    rows = {
        "pros_cons": list(zip(pros["text"], np.where(pros["label"] == "positive", 1, -1), strict=True)),
        "sentence_polarity": snippets,
        "product_reviews": [(text, np.sign(opinion)) for text, opinion in sentences],
        "plots": [(line, 0) for line in lines(folder / "subjectivity" / "plot.tok.gt9.5000", "latin-1")],
    }
    return {name: pd.DataFrame(pairs, columns=["text", "label"]) for name, pairs in rows.items()}


def read_lexicon(folder: Path) -> dict[str, int]:
    """Hu and Liu's words, as entries, with their signs."""
    return {
        " ".join(tokenise([word]).values("word")): sign
        for name, sign in (("positive", 1), ("negative", -1))
        for word in lines(folder / "opinion_lexicon" / f"{name}-words.txt")
        if not word.startswith(";")
    }


def story_weights(plots: list[str], opinions: list[str]) -> pa.Table:
    """A logistic regression that tells a sentence of a plot summary from a sentence of a review."""
    tokens = tokenise(plots + opinions)
    words = pc.dictionary_encode(tokens.column("word"))
    cells = (owners(tokens.document_tokens), to_numpy(words.indices)[tokens.types])
    counts = sparse.csr_array((to_numpy(tokens.column("is_word"))[tokens.types].astype(float), cells))
    is_plot = np.arange(counts.shape[0]) < len(plots)
    weights = shrunk(
        LogisticRegression(C=0.1, class_weight="balanced", max_iter=500).fit(counts, is_plot).coef_[0], 0.05
    )
    table = pa.table({"word": words.dictionary, "weight": np.round(weights * STORY_UNIT).astype(np.int32)})
    return table.filter(weights != 0).sort_by("word")


def shrunk(weights: Floats, amount: float) -> Floats:
    """Each weight moved towards zero, and small ones to it."""
    return np.sign(weights) * np.maximum(np.abs(weights) - amount, 0)


def sharing(entries: pd.DataFrame) -> sparse.csr_array:
    """The matrix that turns free parameters into weights.

    A word shares parameters with its turned form, with the words of its stem, and with the lexicon's words of its sign.
    So "charmless" and "NOT charming" get sound weights although the training text hardly has them.
    """
    single = ~entries["base"].str.contains(" ") | (entries["sign"] != 0)
    freedom = np.where(entries["sign"] != 0, 1, OUTSIDE_LEXICON)
    tied = single * freedom * np.where(entries["turned"], TURNED, 1)
    parts = [
        (np.where(single, entries["turned"] * freedom * NEGATED, PAIR), entries["phrase"]),
        (tied * WORD, entries["base"]),
        (tied * STEM, pd.Series(stems(pa.array(entries["base"].tolist())).to_pylist())),
        (entries["sign"].abs() * LEXICON, entries["sign"] * (1 + entries["turned"])),
    ]
    rows = np.arange(len(entries))
    matrix = sparse.hstack(
        [sparse.csr_array((values, (rows, pd.factorize(keys)[0]))) for values, keys in parts], format="csr"
    )
    matrix.eliminate_zeros()
    return matrix[:, np.unique(matrix.indices)]


def fit(sources: dict[str, pd.DataFrame], entries: pd.DataFrame) -> Floats:
    """A logistic regression. Each source also has weights of its own, which soak up its topics and are thrown away."""
    table = pa.table({"phrase": entries["phrase"].tolist(), "whole": entries["whole"]})
    blocks = [multipliers(as_batches(texts["text"]), table).tocsr() for texts in sources.values()]
    label = np.concatenate([texts["label"] for texts in sources.values()])
    worth = np.concatenate(
        [
            np.where((texts["label"] == 0) & (name != "plots"), NO_OPINION, SOURCES[name])
            for name, texts in sources.items()
        ]
    )
    shared, counts = sharing(entries), sparse.vstack(blocks, format="csr")
    own = sparse.block_diag(
        [sparse.hstack([block * SOURCE, np.full((block.shape[0], 1), 3.0)]) for block in blocks], format="csr"
    )
    own = sparse.diags_array(np.abs(label).astype(float)) @ own[:, np.unique(own.indices)]
    design, target = sparse.hstack([counts @ shared, own], format="csr"), (label + 1) / 2

    def loss(parameters: Floats) -> tuple[float, Floats]:
        odds = design @ parameters
        value = worth @ (np.logaddexp(0, odds) - target * odds) + parameters @ parameters / 2
        return value, design.T @ (worth * (special.expit(odds) - target)) + parameters

    solution = optimize.minimize(
        loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 1000}
    )
    return shared @ solution.x[: shared.shape[1]]


def train(sources: dict[str, pd.DataFrame], lexicon: dict[str, int]) -> Model:
    """The general model."""
    seen = candidates(as_batches(pd.concat(sources.values())["text"]), least=3).to_pylist()
    entries = pd.DataFrame({"phrase": sorted({*seen, *lexicon, *(f"{NOT} {word}" for word in lexicon)})})
    entries["turned"] = entries["phrase"].str.startswith(f"{NOT} ")
    entries["base"] = entries["phrase"].str.removeprefix(f"{NOT} ")
    # A number, or a word such as "terribly" whose work is to scale the next, is no opinion in itself.
    mute = entries["base"].isin(STOP_WORDS | ROLES["negation"] | ROLES["but"] | ROLES["although"] | {"!"})
    mute |= entries["base"].isin(ROLES["stronger"] - {"too"}) | entries["base"].str.contains(r"\d")
    entries = entries[~mute].reset_index(drop=True)
    entries["sign"] = entries["base"].map(lexicon).fillna(0).astype(int)
    entries["whole"] = (entries["sign"] != 0) & entries["base"].str.contains(" ")

    weight = shrunk(fit(sources, entries), SHRINK)
    entries["weight"] = np.where(weight < 0, weight * NEGATIVE_SCALE, weight)
    # However seldom the training text negates a word of the lexicon, doing so must turn it round.
    plain = entries["base"].map(entries[~entries["turned"]].set_index("base")["weight"])
    weak = entries["turned"] & (entries["sign"] * plain > 0) & (entries["weight"] / plain > -LEAST_TURNED)
    entries.loc[weak, "weight"] = -LEAST_TURNED * plain[weak]

    entries = entries[entries["weight"].round(3) != 0]
    table = pa.table(
        {"phrase": entries["phrase"].tolist(), "weight": entries["weight"].round(3), "whole": entries["whole"]}
    )
    about = {"method": "general", "trained_on": ["pros_cons", "product_reviews", "sentence_polarity"]}
    informal = pd.read_csv(FOLDER / "informal.csv", encoding="utf-8")
    added = {phrase: weight for weight, phrases in informal.itertuples(index=False) for phrase in phrases.split("|")}
    return Model(WordExtractor(), Model(WordExtractor(), table, about).edit(weights=added).table, about)


def main(folder: Path) -> None:
    """Write the story weights first, since the model's training reads text with them."""
    sources = read_sources(folder)
    quotes = lines(folder / "subjectivity" / "quote.tok.gt9.5000", "latin-1")
    opinions = [*quotes, *sources["sentence_polarity"]["text"], *sources["product_reviews"]["text"]]
    pq.write_table(
        story_weights(sources["plots"]["text"].tolist(), opinions), FOLDER / "story.parquet", compression="zstd"
    )
    train(sources, read_lexicon(folder)).save(FOLDER / "model.parquet")
    texts = pd.concat(texts for name, texts in sources.items() if name != "plots")["text"]
    np.savez_compressed(
        FOLDER / "seen.npz", sentences=np.unique(np.concatenate([fingerprints(batch) for batch in as_batches(texts)]))
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
