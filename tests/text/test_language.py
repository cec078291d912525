"""Every review here is model-written."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import kit
from kit.text.language import foreign
from kit.text.tokenise import tokenise

FOREIGN = [
    "Muy bueno, excelente hotel",
    "El hotel es horrible",
    "No me gusta nada",
    "PESIMO SERVICIO",
    "Le film était très mauvais",
    "Service horrible, très déçu",
    "C'est nul",
    "Das Essen war die Hölle",
    "Super, tolles Produkt",
    "Der Film war super",
    "Ottimo prodotto, lo consiglio",
    "Il film è terribile",
    "Produto muito bom, chegou rápido",
    "O hotel é top",
    "Het hotel was super",
    "De service is slecht",
    "Mycket bra service",
    "Maden var ikke god",
    "Veldig god mat",
    "Super produkt, polecam",
    "To jest fatalny hotel",
    "Ürün çok güzel",
    "Barang bagus, fast delivery",
    "Phone bahut accha hai",
    "Bakwas movie hai, paisa barbaad",
    "Отличный телефон Samsung, всё super",
    "这个手机很好用 good",
    "このiPhoneは最高です",
    "배송이 빠르고 좋아요 Nike",
    "المنتج ممتاز جدا good",
    "यह phone बहुत अच्छा है",
    "อาหารอร่อยมาก wifi",
    "Πολύ καλό hotel",
    # These languages have no word list.
    "Hotelli oli siisti ja henkilökunta ystävällistä, mutta aamiainen oli huono",
    "A szálloda nagyon szép volt, de a reggeli borzalmas és drága",
    "Sản phẩm rất tốt, giao hàng nhanh",
    "Chakula kilikuwa kitamu sana lakini huduma ilikuwa mbaya, tulisubiri saa mbili kabla ya kuhudumiwa mezani",
]
ENGLISH = [
    "Lovely café, and the crème brûlée was perfect",
    "crème brûlée",
    "Great pico de gallo",
    "La La Land rocks",
    "Die Hard rules",
    "Das Boot is a classic",
    "Y Tu Mamá También rocks",
    "Penélope Cruz, Pedro Almodóvar: wow",
    "Nice chili con carne",
    "Pasta al dente, fresh pico de gallo",
    "Los Angeles to Las Vegas, no problems",
    "Lexus ES 350",
    "Camry LE, Civic Si, Kia EX",
    "Samsung Xiaomi Huawei Oppo Vivo Realme OnePlus Asus Lenovo Anker Logitech Razer",
    "sooooo goooood",
    "meh",
    "WORST HOTEL EVER",
    "terible servise, awfull fud",
    "ngl dis bussin fr fr no cap",
    "da bomb yo",
    "wat tha, dem fries",
    "Horrible hotel",
    "We loved the 寿司 here",
    "ok ¯\\_(ツ)_/¯",
    "bad ಠ_ಠ",
    "👍👍👍",
    "10/10",
    "...",
    " ",
    "",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_foreign(text: str) -> None:
    assert foreign(tokenise([text])).tolist() == [True]


@pytest.mark.parametrize("text", ENGLISH)
def test_odd_english_is_not_foreign(text: str) -> None:
    assert foreign(tokenise([text])).tolist() == [False]


def test_no_documents() -> None:
    flags = foreign(tokenise([]))
    assert flags.shape == (0,) and flags.dtype == bool


def test_hardly_any_scoring_example_is_foreign() -> None:
    texts = pd.read_csv(Path(__file__).parents[1] / "scoring/files/texts.csv", keep_default_na=False)["text"]
    assert foreign(tokenise(texts.tolist())).sum() <= 1  # A list of Spanish dishes.


def test_false_alarms_are_rare_in_terse_english() -> None:
    texts = kit.datasets.pros_cons().documents.df()["text"].tolist()
    assert foreign(tokenise(texts)).mean() < 1 / 2000


def test_an_answer_does_not_depend_on_the_batch() -> None:
    random = np.random.default_rng(0)
    words = " ".join(FOREIGN + ENGLISH).split()
    texts = FOREIGN + ENGLISH + [" ".join(random.choice(words, random.integers(12))) for _ in range(200)]
    alone = np.array([foreign(tokenise([text]))[0] for text in texts])
    for size in 2, 5, 30, 500:
        chosen = random.integers(len(texts), size=size)
        assert foreign(tokenise([texts[number] for number in chosen])).tolist() == alone[chosen].tolist()
