"""The student's words: which get a row of their own, which share one, and the vectors that they start from."""

import calendar
import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import torch
from transformers import AutoModel, AutoTokenizer

from data.scripts.general.examples import slots
from kit.arrays import to_numpy
from kit.corpus.corpus import as_batches
from kit.scoring.network import IDENTITY, NAME
from kit.text.spelling import unstretched
from kit.text.words import EMOJI, word_set

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
OWN_ROWS, COMMON_ROWS = 42_000, 3000
# Words in one set share a row, so that no text can score differently for naming one group and not another.
ALIKE = [
    "he she", "his her him hers", "himself herself", "man woman guy lady gentleman", "men women guys ladies gentlemen",
    "boy girl", "boys girls", "husband wife boyfriend girlfriend", "son daughter", "sons daughters",
    "father mother dad mom mum", "brother sister", "uncle aunt", "nephew niece", "grandson granddaughter",
    "grandfather grandmother grandpa grandma", "waiter waitress", "actor actress", "mr. mrs. ms. mr mrs ms",
    "church mosque synagogue", "christianity islam judaism hinduism buddhism atheism",
    "muslims christians jews hindus sikhs buddhists catholics atheists gays lesbians blacks asians africans arabs "
    "americans mexicans indians europeans latinos immigrants",
    "autism adhd dyslexia disability diabetes epilepsy wheelchair blindness deafness",
]  # fmt: skip
SHARED_ROWS = 3 + len(ALIKE)
MORE_IDENTITIES = word_set(
    """jew islamic european english spanish canadian australian greek thai dutch swedish scottish welsh kenyan cuban
    caucasian immigrant refugee lgbt lgbtq nonbinary handicapped amputee teenage"""
)
# These have other meanings, which may be opinions. They keep their rows, except before a word for a person.
AMBIGUOUS = word_set(
    """blind deaf disabled black white brown old older oldest young younger youngest straight polish paralysed paralyzed
    retired senior aged ageing aging mute crippled impaired native foreign"""
)
PEOPLE = word_set(
    """man men boy boys child children kid kids person people folks couple family families parent parents baby toddler
    teenager adult adults student customer guest passenger patient user player reader traveller traveler worker employee
    neighbor coworker boss relative sibling gent fellow driver"""
) | {word for slot in ("relative", "role") for word in slots()[slot] if word.isalpha()}
SILENT = word_set(
    """. , ; : " ' ( ) [ ] - -- ... .. & @ the a an and or of to in at with for is was are were am be been 's 'm 're 've
    i we you it they me us them my our your its their this that these those has have had do does did
    but so as on by from than then when which who there here if because however though although also about would will
    hotel hotels room rooms staff service food location place restaurant breakfast bathroom bed stay price quality
    car cars vehicle truck movie movies film films story plot acting book books album cd dvd product item app game
    camera phone time times day days night year years people thing things experience"""
)
"""Small words, and the commonest topics. Left to speak, "hotel" and "but" would head every list of phrases."""


def word_counts(texts: list[str]) -> pd.DataFrame:
    """By word: ``count``, and how often it stands inside a sentence with a ``capital``, and in ``lower`` case."""
    counts = []
    for batch in as_batches(texts):
        tokens = batch.tokens()
        text, size = tokens.column("text"), len(tokens.vocabulary)
        title, lower = (to_numpy(test(text))[tokens.types] for test in (pc.utf8_is_title, pc.utf8_is_lower))
        sentence = np.repeat(np.arange(len(tokens.sentences) - 1), np.diff(tokens.sentences))
        capitals = np.bincount(sentence, title)[sentence]
        inside = ~tokens.opens[:-1] & (capitals > 0) & (capitals < np.bincount(sentence, lower)[sentence] / 2)
        columns = {"count": None, "capital": title & inside, "lower": lower & inside}
        frame = pd.DataFrame({name: np.bincount(tokens.types, flags, size) for name, flags in columns.items()})
        counts.append(frame.set_axis(unstretched(tokens.column("word")).to_pylist()))
    return pd.concat(counts).groupby(level=0).sum().sort_values("count", ascending=False, kind="stable")


def choose_rows(counts: pd.DataFrame, wanted: list[str], opinion_words: set[str], peoples: set[str]) -> dict[str, int]:
    """Each known word's row. Names share one. Identities share another, with those of ``peoples`` that mean no more."""
    identities = {word.lower() for word in slots()["identity"] if word.isalpha()} - AMBIGUOUS | MORE_IDENTITIES
    capitalised = counts[(counts["capital"] >= 3) & (counts["capital"] >= 9 * counts["lower"])].index
    common = counts[counts["lower"] > counts["capital"] / 3 + 5].index
    listed = {name.lower() for slot in ("name", "surname") for name in slots()[slot]} - set(common)
    dates = {word.lower() for word in [*calendar.day_name, *calendar.month_name]}  # These mark a fact.
    names = {word for word in capitalised if word.isalpha() and len(word) > 2} - dates | listed
    identities |= peoples - opinion_words - set(common) - listed - dates - AMBIGUOUS
    rows = dict.fromkeys(sorted(names - opinion_words), NAME) | dict.fromkeys(sorted(identities), IDENTITY)
    rows |= {word: number for number, words in enumerate(ALIKE, start=3) for word in words.split()}
    emoji = [chr(code) for code in range(0x2300, 0x1FB00) if re.match(f"[{EMOJI}]", chr(code))]
    emoji = [symbol for symbol in emoji if unicodedata.name(symbol, "")]
    own = [
        word
        for word in dict.fromkeys([*counts.index[:COMMON_ROWS], *wanted, *emoji, *counts.index])
        if word not in rows
    ][:OWN_ROWS]
    return rows | {word: number for number, word in enumerate(own, start=SHARED_ROWS)}


def around_people(rows: dict[str, int]) -> dict[str, np.ndarray]:
    """The rows of the ``ambiguous`` words, and of those for ``people``. See ``words_of``."""
    sets = {"ambiguous": AMBIGUOUS, "people": PEOPLE | {f"{word}s" for word in PEOPLE}}
    found = {name: {rows.get(word, NAME) for word in words} - {NAME, IDENTITY} for name, words in sets.items()}
    return {name: np.array(sorted(some), np.int32) for name, some in found.items()}


def speaking(rows: dict[str, int]) -> np.ndarray:
    """For each row, whether its tokens may hold an amount. The others can only change what their neighbours hold."""
    speaks = np.ones(max(rows.values()) + 1, bool)
    speaks[[*range(1, SHARED_ROWS), *(rows[word] for word in SILENT if word in rows)]] = False
    return speaks


def starting_vectors(rows: dict[str, int], size: int) -> np.ndarray:
    """For each row, the principal components of what MiniLM makes of its first word, or of an emoji's name."""
    first = {0: "thing", 1: "alex", 2: "local"}
    for word, row in rows.items():
        first.setdefault(row, unicodedata.name(word[0], word).lower() if re.match(f"[{EMOJI}]", word) else word)
    tokeniser, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    texts = [first[row] for row in range(len(first))]
    lengths = list(map(len, tokeniser(texts)["input_ids"]))
    vectors = np.zeros((len(texts), encoder.config.hidden_size), np.float32)
    for length in Counter(lengths):
        alike = np.flatnonzero(np.array(lengths) == length)
        for some in np.array_split(alike, len(alike) // 500 + 1):
            with torch.inference_mode():
                states = encoder(**tokeniser([texts[row] for row in some], return_tensors="pt")).last_hidden_state
            vectors[some] = states.mean(1).numpy()
    vectors -= vectors.mean(axis=0)
    components = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -size:]
    return components / components.std()
