"""Slow, literal readings of the definitions, and small random corpora to try them on."""

import random
from collections import namedtuple
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from kit.text.words import NEGATIONS, STOP_WORDS

Token = namedtuple("Token", "sentence word stem tag lemma is_word start end")

# Two words share a stem, some are stop words, and some are punctuation.
WORDS = "good bad film films great awful very not the of is plot acting really dull works , ! ? . .".split()  # noqa: SIM905


def random_reviews(seed, size=25, longest=30, words=WORDS):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(words, k=rng.randrange(longest))) for _ in range(size)]
    return pd.DataFrame({"text": texts, "label": rng.choices(["positive", "negative"], k=size)})


def documents(corpus, drop_stop_words=False):
    """Each document as a list of Token, from the tokens table."""
    found = {id: [] for id in corpus.sql("select id from documents")["id"]}
    for id, *fields in corpus.sql("from tokens")[["id", *Token._fields]].itertuples(index=False):
        if not (drop_stop_words and fields[1] in STOP_WORDS):
            found[id].append(Token(*fields))
    return list(found.values())


def occurrences(document, terms, match):
    return [
        (i, i + len(terms) - 1)
        for i in range(len(document) - len(terms) + 1)
        if terms
        and [getattr(token, match) for token in document[i : i + len(terms)]] == list(terms)
        and document[i].sentence == document[i + len(terms) - 1].sentence
    ]


def near_occurrences(document, terms, seeds, window, match="stem"):
    """``terms`` and each of ``seeds`` are lists of stems (or words); ``seeds=None`` means anywhere."""

    def close(left, right):
        return left < right and 1 + sum(token.is_word for token in document[left + 1 : right]) <= window

    spans = [span for seed in seeds or [] for span in occurrences(document, seed, match)]
    return [
        (first, last)
        for first, last in occurrences(document, terms, match)
        if seeds is None or any(close(last, begin) or close(end, first) for begin, end in spans)
    ]


def hits(documents, terms, seeds=None, window=10, match="stem"):
    return sum(bool(near_occurrences(document, terms, seeds, window, match)) for document in documents)


def paper_tag(token):
    """The tag as the first paper has it, or None where a bi-tag may not hold the token."""
    if not token.is_word:
        return token.word if token.word in "?!" else None
    if token.word in STOP_WORDS or token.tag.startswith("NNP") or not token.tag[0].isalpha():
        return None
    if token.tag in ("SYM", "NFP", "ADD", "LS", "GW", "AFX", "HYPH", "XX"):
        return None
    return {"JJ": "J", "RB": "R"}.get(token.tag[:2], "VB" if token.tag == "VBP" else token.tag)


def sequences(corpus):
    """((id, sentence), label, items) for each stretch between the marks that end a sentence in the second paper."""
    labels, found = corpus.sql("select label from documents")["label"], []
    for id, document in enumerate(documents(corpus)):
        for before, token in zip([None, *document], document, strict=False):
            if before is None or before.sentence != token.sentence or before.word in ";.?!":
                found.append(((id, token.sentence), labels[id], []))
            word_class = {"JJ": "ADJ", "RB": "ADV", "NN": "N", "VB": "V"}.get(token.tag[:2])
            if token.word in NEGATIONS or word_class:
                found[-1][2].append("NEG" if token.word in NEGATIONS else f"{token.lemma}/{word_class}")
    return found


def holds(items, pattern):
    rest = iter(items)
    return all(any(fnmatchcase(item, wanted) for item in rest) for wanted in pattern.split())


def lstm_outputs(inputs, recurrent, hidden, to_gist, from_gist, output):
    """The textbook LSTM, each way over one passage, and the layers above it. The stored gates' weights are halved."""
    units, states = recurrent.shape[1], []
    for way, order in enumerate([slice(None), slice(None, None, -1)]):
        state, memory, found = np.zeros(units), np.zeros(units), []
        for own in inputs[order, 4 * units * way : 4 * units * (way + 1)]:
            *gates, candidate = (own + state @ recurrent[way]).reshape(4, units)
            enter, keep, leave = 1 / (1 + np.exp(-2 * np.array(gates)))
            memory = keep * memory + enter * np.tanh(candidate)
            state = leave * np.tanh(memory)
            found.append(state)
        states.append(np.reshape(found, (-1, units))[order])
    layers = inputs[:, 8 * units :] + np.hstack(states) @ hidden
    active = np.maximum(layers, 0)
    gist = np.maximum([*active.max(0, initial=0), *active.sum(0) / max(len(inputs), 1), 1] @ to_gist, 0)
    return np.maximum(layers + [*gist, 1] @ from_gist, 0) @ output.T
