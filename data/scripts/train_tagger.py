"""Train the fast tagger on the English Web Treebank (EWT) and WordNet 3.0.

    python data/scripts/train_tagger.py TRAIN.conllu DEV.conllu WORDNET_FOLDER data/tagger.npz --test TEST.conllu

The learner is an averaged perceptron with a margin and feature dropout.
"""

import argparse
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from conllu import read_conllu
from numba import njit

from kit.text.fast_tagger import NO_TAG, WIDTH, Model, feature_row, predict_with, unpack, verb_tags
from kit.text.tagger_features import (
    CAPITAL,
    EXACT,
    PAIRS,
    REACH,
    ROW_BITS,
    SINGLES,
    SMALL,
    WORD,
    Lexicon,
    describe,
    hash_strings,
    respell,
)

Sentence = list[tuple[str, str, str]]

FOLDS = 10
EPOCHS = 60
MARGIN = 350  # Training goes on until the right tag leads by this much.
DROPOUT = 0.15  # The share of features hidden each time, so that the rest learn to stand in for them.
SMALLEST_WEIGHT = 1.5  # Smaller ones are dropped, which keeps the file quick to load.
# How often a sentence is shown as written, in lower case and in capitals.
CASINGS: dict[Callable[[str], str], float] = {str: 0.75, str.lower: 0.22, str.upper: 0.03}


def make_lexicon(facts: dict[tuple[str, int], tuple[str, str]]) -> Lexicon:
    """A lexicon from facts listed by (spelling, 0 or EXACT)."""
    hashes = hash_strings(pa.array([word for word, _ in facts])) ^ np.array([flip for _, flip in facts], dtype=np.int32)
    words, places = np.unique(hashes, return_index=True)
    keys = [[zlib.crc32(fact.encode("utf-8")) >> 1 for fact in pair] for pair in facts.values()]
    return Lexicon(words, np.array(keys, dtype=np.int32)[places])


def treebank_lexicon(sentences: list[Sentence]) -> Lexicon:
    """The tags that each word has at least one time in twenty, and its commonest tag. Rare words are marked "?"."""
    tokens = [token for sentence in sentences for token in sentence]
    forms = respell(pa.array([form for form, _, _ in tokens])).to_pylist()
    counts: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for form, (_, tag, _) in zip(forms, tokens, strict=True):
        counts[form.lower(), 0][tag] += 1
        counts[form, EXACT][tag] += 1
    facts = {}
    for word, tags in counts.items():
        seen = sorted(tag for tag, count in tags.items() if 20 * count >= tags.total())
        facts[word] = (" ".join(seen) + "?" * (tags.total() < 3), tags.most_common(1)[0][0])
    return make_lexicon(facts)


def inflect(base: str, part: str) -> list[tuple[str, str]]:
    """The regular forms of a word, with their tags. Some are not English, which is harmless: they never occur."""
    stem = re.sub(r"(?<=[^aeiou])y$", "i", base).removesuffix("e")
    with_s = stem + "es" if re.search(r"(s|x|z|ch|sh|[^aeiou]y)$", base) else base + "s"
    if part == "noun":
        return [(base, "NN"), (with_s, "NNS")]
    if part == "verb":
        with_ing = re.sub(r"(?<=[^eoy])e$", "", base) + "ing"
        return [(base, "VB"), (with_s, "VBZ"), (stem + "ed", "VBD"), (with_ing, "VBG")]
    if part == "adj":
        return [(base, "JJ"), (stem + "er", "JJR"), (stem + "est", "JJS")] if len(base) < 8 else [(base, "JJ")]
    return [(base, "RB")]


def irregular_tag(form: str, part: str) -> str:
    if part == "verb":
        return "VBG" if form.endswith("ing") else "VBZ" if form.endswith("s") else "VBD"
    return "NNS" if part == "noun" else "JJS" if form.endswith("st") else "JJR"


def wordnet_lexicon(folder: Path) -> Lexicon:
    """The tags that WordNet allows each word, and the two that its senses and their counts favour."""

    def rows(name: str) -> list[list[str]]:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
        return [line.split() for line in lines if not line.startswith(" ")]

    uses: Counter[tuple[str, str]] = Counter()
    for sense, _, times in rows("cntlist.rev"):
        base, code = sense.split("%")
        uses[base, {"1": "noun", "2": "verb", "4": "adv"}.get(code[0], "adj")] += int(times)

    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for part in ("noun", "verb", "adj", "adv"):
        # The data files keep capitals, which tell names from common nouns.
        spellings = (word for row in rows(f"data.{part}") for word in row[4 : 4 + 2 * int(row[3], 16) : 2])
        senses = Counter(word.split("(")[0] for word in spellings if "_" not in word)
        for base, count in senses.items():
            if part == "noun" and not base.islower():
                votes[base.lower()]["NNP"] += count
                continue
            for form, tag in inflect(base.lower(), part):
                votes[form][tag] += count + uses[base.lower(), part]
        for form, base, *_ in rows(f"{part}.exc"):
            if form != base and "_" not in form:
                votes[form][irregular_tag(form, part)] += senses[base] + uses[base, part]

    facts = {}
    for word, tags in votes.items():
        likely = [tag for tag, count in tags.most_common(2) if 4 * count >= max(tags.values())]
        facts[word, 0] = (" ".join(sorted(tags)), " ".join(likely))
    return make_lexicon(facts)


def split_marks(sentence: Sentence) -> Sentence:
    """The sentence with each ! and ? as a token of its own, as the kit's tokeniser gives them."""
    return [
        (piece, tag, lemma)
        for form, tag, lemma in sentence
        for piece in (form if re.fullmatch(r"[!?]+", form) else [form])
    ]


def encode(sentences: list[Sentence], casing: Callable[[str], str]) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The forms, types and sentence bounds that the tagger takes."""
    tokens = pa.array([casing(form) for sentence in sentences for form, _, _ in sentence]).dictionary_encode()
    return tokens.dictionary, tokens.indices.to_numpy(), np.cumsum([0, *map(len, sentences)])


def make_examples(sentences: list[Sentence], wordnet: Lexicon) -> list[list[tuple[np.ndarray, int]]]:
    """For each sentence and each casing: the keys of its tokens between rows for the edges, and its casing bits.

    A sentence is described by a lexicon made from the other folds. With its own tags in the lexicon, the model would
    trust the lexicon blindly and never meet an unknown word.
    """
    examples: list[list[tuple[np.ndarray, int]]] = [[] for _ in sentences]
    # Folds are runs of sentences, so that a name used all through one document is still unknown.
    for fold in np.array_split(np.arange(len(sentences)), FOLDS):
        start, stop = fold[0], fold[-1] + 1
        treebank = treebank_lexicon(sentences[:start] + sentences[stop:])
        for casing in CASINGS:
            forms, types, bounds = encode(sentences[start:stop], casing)
            keys, contents = describe(forms, treebank, wordnet)
            for number, words in zip(fold, np.split(types, bounds[1:-1]), strict=True):
                padded = np.concatenate([[-1] * REACH, words, [-1] * REACH])
                examples[number].append((keys[padded], int(np.bitwise_or.reduce(contents[words])) & (SMALL | CAPITAL)))
    return examples


@njit
def learn(
    keys: np.ndarray,
    casing: int,
    gold: np.ndarray,
    verbs: np.ndarray,
    kept: np.ndarray,
    weights: np.ndarray,
    lags: np.ndarray,
    step: int,
) -> None:
    """Learn from one sentence. After n steps, the average of the weights so far is weights - lags / n."""
    rows = np.empty(len(SINGLES) + len(PAIRS), dtype=np.int64)
    last = before = NO_TAG
    verb = 0
    for i in range(len(gold)):
        contexts = (0, last, before * WIDTH + last, casing, verb)
        for f in range(len(SINGLES)):
            rows[f] = feature_row(keys[REACH + i + SINGLES[f, 0], SINGLES[f, 1]], 0, 0, SINGLES[f, 2])
        for f in range(len(PAIRS)):
            first = keys[REACH + i + PAIRS[f, 0], PAIRS[f, 1]]
            second = keys[REACH + i + PAIRS[f, 2], PAIRS[f, 3]]
            rows[len(SINGLES) + f] = feature_row(first, second, contexts[PAIRS[f, 4]], PAIRS[f, 5])
        active = rows[kept[i]]
        scores = np.zeros(WIDTH, dtype=np.int32)
        for row in active:
            for tag in range(WIDTH):
                scores[tag] += weights[row, tag]
        # The history is the model's own guesses, as it will be in use.
        before, last = last, int(scores.argmax())
        if verbs[last]:
            verb = int(keys[REACH + i, WORD])
        scores[gold[i]] -= MARGIN
        rival = scores.argmax()
        if rival != gold[i]:
            for row in active:
                weights[row, gold[i]] += 1
                weights[row, rival] -= 1
                lags[row, gold[i]] += step
                lags[row, rival] -= step


def train(sentences: list[Sentence], wordnet: Lexicon, seed: int) -> dict[str, np.ndarray]:
    """The arrays of tagger.npz."""
    tags = sorted({tag for sentence in sentences for _, tag, _ in sentence})
    golds = [np.array([tags.index(tag) for _, tag, _ in sentence]) for sentence in sentences]
    examples = make_examples(sentences, wordnet)
    verbs = verb_tags(tags)
    rng = np.random.default_rng(seed)
    weights = np.zeros((2**ROW_BITS, WIDTH), dtype=np.int16)
    lags = np.zeros(weights.shape, dtype=np.int64)
    order = np.concatenate([rng.permutation(len(sentences)) for _ in range(EPOCHS)])
    casings = rng.choice(len(CASINGS), len(order), p=list(CASINGS.values()))
    for step, (number, casing) in enumerate(zip(order, casings, strict=True)):
        kept = rng.random((len(golds[number]), len(SINGLES) + len(PAIRS)), dtype=np.float32) >= DROPOUT
        keys, bits = examples[number][casing]
        learn(keys, bits, golds[number], verbs, kept, weights, lags, step)

    average = (weights - lags / len(order)).ravel()
    cells = np.flatnonzero(np.abs(average) >= SMALLEST_WEIGHT)
    treebank = treebank_lexicon(sentences)
    return {
        "tags": np.array(tags),
        # The gaps between cells compress far better than their positions.
        "gaps": np.diff(cells, prepend=0).astype(np.int32),
        "weights": np.rint(average[cells] * 127 / np.abs(average).max()).astype(np.int8),
        "treebank_words": treebank.words,
        "treebank_facts": treebank.facts,
        "wordnet_words": wordnet.words,
        "wordnet_facts": wordnet.facts,
    }


def accuracy(model: Model, sentences: list[Sentence], casing: Callable[[str], str]) -> float:
    guesses = predict_with(model, *encode(sentences, casing)).to_pylist()
    return float(np.mean(np.array(guesses) == [tag for sentence in sentences for _, tag, _ in sentence]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("train", "dev", "wordnet", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--test", type=Path, help="leave this out while tuning")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    sentences = [split_marks(sentence) for sentence in read_conllu(args.train)]
    stored = train(sentences, wordnet_lexicon(args.wordnet), args.seed)
    np.savez_compressed(args.output, allow_pickle=False, **stored)
    model = unpack(stored)
    for name, path in (("dev", args.dev), ("test", args.test)):
        if path is not None:
            cased, lower, upper = (accuracy(model, read_conllu(path), casing) for casing in CASINGS)
            print(f"{name}: {cased:.2%} as written, {lower:.2%} in lower case, {upper:.2%} in capitals")


if __name__ == "__main__":
    main()
