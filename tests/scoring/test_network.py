import math

import numpy as np
import pyarrow as pa
import pytest

from kit.scoring import kernels
from kit.scoring.network import IDENTITY, Network, letter_groups, passages_of, words_of
from kit.scoring.phrasing import phrases_of
from kit.text.tokenise import tokenise
from tests.oracles import lstm_outputs


@pytest.mark.parametrize("seed", range(3))
def test_the_kernel_is_an_lstm(seed):
    rng, units, hidden = np.random.default_rng(seed), kernels.UNITS, kernels.HIDDEN

    def some(*shape):
        return rng.normal(0, 0.25, shape).astype(np.float32)

    vectors, matrix, bias = some(9, kernels.SIZE), some(kernels.SIZE, kernels.INPUTS), some(kernels.INPUTS)
    recurrent, above = some(2, units, 4 * units), some(2 * units, hidden)
    rest = some(2 * hidden + 1, kernels.GIST) / 4, some(kernels.GIST + 1, hidden) / 4, some(3, hidden)
    sizes = np.array([*sorted(rng.integers(1, 30, 5 + seed), reverse=True), 1, 0])
    edges = np.cumsum([0, *sizes])
    types = rng.integers(0, 9, edges[-1], dtype=np.int32)
    passages = np.split(types, edges[1:-1])
    expected = [lstm_outputs(vectors[passage] @ matrix + bias, recurrent, above, *rest) for passage in passages]
    inputs, both = kernels.products(vectors, matrix, bias), np.hstack([np.vstack(recurrent), above])
    found = kernels.read(types, edges[:-1], sizes, inputs, both, *rest)
    assert found == pytest.approx(np.vstack(expected), abs=1e-3)


def test_groups_of_letters_are_hashed_by_fnv():
    def bucket(text):
        code = 2166136261
        for byte in text.encode("utf-8"):
            code = (code ^ byte) * 16777619 % 2**32
        return code % 1000

    groups, edges = letter_groups(pa.array(["a", "bad"]), 1000)
    assert edges.tolist() == [0, 1, 7]
    assert groups.tolist() == list(map(bucket, ["<a>", "<ba", "<bad", "<bad>", "bad", "bad>", "ad>"]))


def test_a_question_is_read_with_its_answer_but_not_with_the_next_review():
    edges, document = passages_of(tokenise(["Again? No. Why?", "", "Fine."]))
    assert (edges.tolist(), document.tolist()) == ([0, 4, 6, 8], [0, 0, 2])


def test_a_word_with_other_meanings_is_an_identity_only_before_a_person():
    read = words_of(tokenise(["Blind son, blind spot, blind", "son"]), {"blind": 7, "son": 8}, [7], [8])
    assert read.rows[read.types].tolist() == [IDENTITY, 8, 0, 7, 0, 0, 7, 8]
    assert read.cases[read.types[0]] == 0


def test_shares_worked_by_hand():
    numbers = {"neutral": 1, "opening": 0, "closing": 0, "damping": 0.75}
    network = Network({name: np.array(value) for name, value in numbers.items()})
    # One opinion; then a fact and two opinions, the second of which has the highest weight, e squared.
    sizes, importance = np.array([9.0, 0, 9, 9]), np.array([1.0, 0, 0, 99])
    shares = network.shares(sizes, importance, np.array([0, 1, 1, 1]))
    second = 2**-0.75 / ((1 + math.e**2) / 2)
    assert shares == pytest.approx([1, second, second, second * math.e**2], rel=1e-3)


@pytest.mark.parametrize(
    ("text", "amounts", "expected"),
    [
        ("It is not very good.", {"not": -4, "good": 1}, ["not very good"]),
        ("I don't like it", {"not": -3}, ["do not like"]),
        ("not at all bad, nice", {"bad": 1, "nice": 2}, ["not at all bad", "nice"]),
        ("a waste of money", {"waste": -3, "money": -1}, ["waste of money"]),
        ("nice but awful soup", {"nice": 1, "awful": -3, "soup": 1}, ["nice", "awful soup"]),
        ("no. good", {"no": -1, "good": -1}, ["no", "good"]),
        ("a chair", {}, []),
    ],
)
def test_tokens_are_joined_into_phrases(text, amounts, expected):
    tokens = tokenise([text])
    values = np.array([amounts.get(word, 0.0) for word in tokens.values("word")])
    assert tokens.join("word", *phrases_of(tokens, values, np.zeros(len(values), bool))).to_pylist() == expected
