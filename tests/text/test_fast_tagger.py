"""The bundled tagger: what it says, and that the kernel says the same as a plain sum of weights."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest

from kit.resources import DATA
from kit.text import tagger_features as features
from kit.text.fast_tagger import NO_TAG, WIDTH, feature_row, load, predict

TEXT = "The the battery Battery is was n't has to very sharp SHARP works broke I it 's and in 12 , . ! “ 👍 é zorbly"
WORDS = [*TEXT.split(), "", "x" * 300]


def tag(*sentences):
    tokens = pa.array([form for sentence in sentences for form in sentence], pa.string()).dictionary_encode()
    bounds = np.cumsum([0, *map(len, sentences)])
    return predict(tokens.dictionary, tokens.indices.to_numpy(), bounds).to_pylist()


def random_sentences(seed):
    rng = random.Random(seed)
    return [rng.choices(WORDS, k=rng.randrange(12)) for _ in range(60)]


def oracle(sentence):
    """Add up every feature of every token, with nothing worked out beforehand."""
    model = load()
    names = model.tags.to_pylist()
    keys, contents = features.describe(pa.array(sentence, pa.string()), model.treebank, model.wordnet)
    casing = sum(bit for bit in (features.SMALL, features.CAPITAL) if any(bits & bit for bits in contents))

    def key(position, attribute):
        return int(keys[position if 0 <= position < len(sentence) else -1, attribute])

    history, verb = [NO_TAG, NO_TAG], 0
    for i in range(len(sentence)):
        contexts = [0, history[-1], history[-2] * WIDTH + history[-1], casing, verb]
        facts = [(key(i + d, a), 0, 0, salt) for d, a, salt in features.SINGLES.tolist()]
        facts += [(key(i + d, a), key(i + e, b), contexts[c], salt) for d, a, e, b, c, salt in features.PAIRS.tolist()]
        rows = [model.weights[feature_row.py_func(*fact)].tolist() for fact in facts]
        scores = [sum(column) for column in zip(model.bars[contents[i]].tolist(), *rows, strict=True)]
        history.append(scores.index(max(scores)))
        if names[history[-1]].startswith(("VB", "MD", "TO")):
            verb = key(i, features.WORD)
    return [names[number] for number in history[2:]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The battery lasts a very long time .", "DT NN VBZ DT RB JJ NN ."),
        ("the zoom is really sluggish and the menus are confusing", "DT NN VBZ RB JJ CC DT NNS VBP JJ"),
        ("i do nt like the flimsy strap ! !", "PRP VBP RB VB DT JJ NN . ."),
        ("it 's a surprisingly sturdy tripod", "PRP VBZ DT RB JJ NN"),
        ("THIS IS A TERRIBLE CAMERA", "DT VBZ DT JJ NN"),
        ("We ca n't recommend Canon .", "PRP MD RB VB NNP ."),
    ],
)
def test_review_sentences(text, expected):
    assert tag(text.split()) == expected.split()


def test_kernel_agrees_with_the_oracle():
    sentences = random_sentences(1)
    assert tag(*sentences) == [name for sentence in sentences for name in oracle(sentence)]


def test_tags_do_not_depend_on_the_batch():
    sentences = random_sentences(2)
    assert tag(*sentences) == [name for sentence in sentences for name in tag(sentence)]


def test_threads_agree():
    batches = [random_sentences(seed) for seed in range(8)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda batch: tag(*batch), batches)) == [tag(*batch) for batch in batches]


def test_curly_quotes_tag_like_straight_ones():
    curly = "It ’s a “ pro ” lens , but ‘ sharp ’ it is n’t"
    assert tag(curly.split()) == tag(curly.translate(str.maketrans("‘’“”", "''\"\"")).split())


@pytest.mark.parametrize("emoji", ["👍", "👍🏽", "❤️", "★", "👨‍👩‍👧", "🇫🇷", "1️⃣"])
def test_emoji_are_symbols_even_where_a_noun_or_adjective_fits(emoji):
    assert set(tag(["a", emoji, "lens", "and", "the", emoji])[1::4]) <= {"NFP", "SYM"}


@pytest.mark.parametrize("mark", ["‽", "§", "¿", "、", "`", "\\", "^", "}{"])
def test_odd_marks_are_not_content_words(mark):
    assert not tag(["the", mark, "is", "good"])[1].startswith(("NN", "JJ", "VB", "RB"))


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string()])
def test_forms_may_be_sliced_repeated_or_unused(kind):
    forms = pa.array(["cut", "lens", "a", "unused", "a", "good"], kind)[1:]
    tags = predict(forms, np.array([3, 4, 0, 1, 0], dtype=np.int32), np.array([0, 3, 5]))
    assert tags.indices.type == pa.int8()
    assert tags.to_pylist() == tag(["a", "good", "lens"], ["a", "lens"])


def test_no_tokens():
    assert tag() == tag([], []) == []


def test_a_very_long_sentence():
    assert tag(["a", "good", "lens", "and"] * 25_000) == ["DT", "JJ", "NN", "CC"] * 25_000


@pytest.mark.parametrize(
    ("types", "bounds"), [([1], [0, 1]), ([-1], [0, 1]), ([0], [0, 2]), ([0], [0, 2, 1]), ([0], [])]
)
def test_indices_out_of_range_are_refused(types, bounds):
    with pytest.raises(ValueError, match="must be"):
        predict(pa.array(["a"]), np.array(types), np.array(bounds))


def test_the_weights_are_small():
    assert (DATA / "tagger.npz").stat().st_size < 4_000_000
