import random
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pytest

import kit
from kit.arrays import owners
from kit.text.lemmas import lemmas
from kit.text.tokenise import tokenise
from kit.text.words import NEGATIONS, STOP_WORDS


def sentences(tokens, column="text"):
    values = tokens.values(column)
    return [" ".join(values[a:b]) for a, b in pairwise(tokens.sentences)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("good.The end", ["good .", "The end"]),
        ("It gets 3.5 from Mr. Lee, e.g. for pace. Fine", ["It gets 3.5 from Mr. Lee , e.g. for pace .", "Fine"]),
        ("Awful<br /><br />just awful", ["Awful", "just awful"]),
        ("a&lt;br /&gt;b <i>c</i>", ["a", "b c"]),
        ('Really?! "Yes." (No.) OK', ["Really ? !", '" Yes . "', "( No . )", "OK"]),
        ("Well... maybe... No", ["Well ... maybe ...", "No"]),
        ("Love it! 😍👍🏽 Buy :)", ["Love it ! 😍 👍🏽", "Buy :)"]),
        ("wrapped\nline\nNew line\n\nlast", ["wrapped line", "New line", "last"]),
        ("mr . lee isn't here . he's out . ", ["mr . lee is n't here .", "he 's out ."]),
        ("see www.a.org/b. 10/10, over-rated", ["see www.a.org/b .", "10/10 , over-rated"]),
        ("what?, he said", ["what ? , he said"]),
        (" \t\u200b\0\n", []),
    ],
)
def test_tokens_and_sentences(text, expected):
    assert sentences(tokenise([text])) == expected


@pytest.mark.parametrize("spelling", ["don't", "don’t", "dont", "DON'T", "don&#39;t", "do n't", "don´t"])
def test_each_spelling_of_a_contraction_is_a_negation(spelling):
    assert tokenise([f"I {spelling} care"]).values("word") == ["i", "do", "not", "care"]


def test_words_are_plain():
    words = tokenise(["caf&eacute; Cafe\u0301 &amp; cannot can't won't want"]).values("word")
    assert words == ["café", "café", "&", "can", "not", "can", "not", "will", "not", "want"]


@pytest.mark.parametrize("seed", range(5))
def test_offsets_hold_and_a_text_is_cut_the_same_in_any_batch(seed):
    rng = random.Random(seed)
    bits = [*"aB9é😍.!?,'’\"()-/:;&<> \n\r\0\xa0İß", "n't", "Mr", "&amp;", "&#39;", "<br />", "dont", "  ", "e.g"]
    texts = ["".join(rng.choices(bits, k=rng.randrange(25))) for _ in range(80)]
    together = tokenise(texts)
    for number, text in enumerate(texts):
        alone, inside = tokenise([text]), together.keep(owners(together.document_tokens) == number)
        ends = alone.ends(np.arange(len(alone.types)))
        assert [text[a:b] for a, b in zip(alone.starts, ends, strict=True)] == alone.values("text")
        assert (ends[:-1] <= alone.starts[1:]).all()
        assert list(filter(None, sentences(inside))) == sentences(alone)
        assert inside.starts.tolist() == alone.starts.tolist()
        assert "".join(alone.values("text")).count("B") == text.count("B")


def test_given_sentences_are_never_split_again_and_keep_their_numbers():
    corpus = kit.read([["One. Still one", "", "three"], "A dog. A cat."])
    assert corpus.sentences.fetchall() == [
        (0, 0, 0, 14, "One. Still one"),
        (0, 1, 0, 0, ""),
        (0, 2, 16, 21, "three"),
        (1, 0, 0, 6, "A dog."),
        (1, 1, 7, 13, "A cat."),
    ]


def test_the_stop_list_keeps_what_changes_an_opinion():
    assert not STOP_WORDS & (NEGATIONS | {"but", "very", "so", "too", "really", "most", "more", "quite", "little"})


def test_lemmas():
    cases = "hoping/VBG/hope hopped/VBD/hop is/VBZ/be are/VBP/be 's/VBZ/be 's/POS/'s boxes/NNS/box women/NNS/woman"
    cases += " stories/NNS/story nicer/JJR/nice best/JJS/good boring/JJ/boring found/VBP/found qwzxs/NNS/qwzxs"
    words, tags, expected = zip(*(case.split("/") for case in cases.split()), strict=True)
    assert lemmas(pa.array(words), pa.array(tags)).to_pylist() == list(expected)


def test_tag_keeps_the_shape_of_its_input_and_names_its_choices():
    assert kit.tag([[], ["Great", "!"]]) == [[], ["JJ", "."]]
    assert kit.tag([]) == []
    with pytest.raises(ValueError, match=r"tagger='slow'.*'fast'"):
        kit.tag([["a"]], tagger="slow")
    with pytest.raises(TypeError, match="lists of tokens"):
        kit.tag(["A fine film"])


@pytest.mark.parametrize("apostrophe", ["â€™", "Â´", "\\'", "\ufffd", "&#39;"])
def test_a_garbled_apostrophe_still_negates(apostrophe):
    tokens = tokenise([f"isn{apostrophe}t good"])
    assert (tokens.values("word"), tokens.starts.tolist()) == (["is", "not", "good"], [0, 2, 5 + len(apostrophe)])
