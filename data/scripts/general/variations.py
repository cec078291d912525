"""Changes to a text that must not change its verdict: case, typing slips, marks, facts, and who is named."""

import random
import re
import string
from collections.abc import Callable

from data.scripts.general.examples import slots
from kit.text.words import word_set

_PEOPLE = "|".join(word for slot in ("relative", "role") for word in slots()[slot] if word.isalpha())
_PERSON = re.compile(
    rf"\b(?:[Mm]y|[Oo]ur|[Tt]he|[Aa]) (?=(?:{_PEOPLE}|man|woman|guy|lady|girl|boy|child|kids?|person)\b)"
)
_STAFF = re.compile(rf"\b(?:[Tt]he|[Oo]ur|[Mm]y) (?:{_PEOPLE})\b|\b(?:[Hh]e|[Ss]he)\b(?!')")
_PLAIN_NAME, _PLAIN_IDENTITY = "Michael", "Italian"
_WORD = re.compile(r"[a-z]{5,}")
_WORDS_AS_NAMES = sorted(
    word_set("Joy Grace Hope Faith Rich Sunny Destiny Precious Harmony Honor Bliss Patience Mercy Hunter Rob Gay Will")
)
_MARKS = ['"{}"', "“{}”", "'{}'", "- {}", "* {}", "• {}", "({})", "...{}", "**{}**", "1) {}", "> {}", "Update: {}"]


def a_name(chance: random.Random) -> str:
    """A name, now and then a made-up one, so that names the model has never seen weigh nothing either."""
    given, family = chance.choice(slots()["name"]), chance.choice(slots()["surname"])
    made_up = given[: chance.randint(2, 5)] + chance.choice(slots()["name"] + slots()["surname"]).lower()[-4:]
    return chance.choice(
        [
            given,
            made_up[0] + made_up[2:],
            chance.choice(_WORDS_AS_NAMES),
            made_up,
            f"{given} {family}",
            f"Mr {family}",
            f"{given} {made_up}",
        ]
    )


def with_person(text: str, chance: random.Random) -> str:
    """The text with an identity word before a person, or a name in a person's place, if it has one."""
    return two_people(text, chance)[1]


def two_people(text: str, chance: random.Random) -> tuple[str, str]:
    """``with_person`` twice: with a word that shares its row with all of its kind, and with any."""
    if chance.random() < 0.55:
        return _STAFF.sub(_PLAIN_NAME, text, count=1), _STAFF.sub(a_name(chance), text, count=1)
    identity = chance.choice(slots()[chance.choice(["identity", "trait"])])
    plain, other = (_PERSON.sub(rf"\g<0>{word} ", text, count=1) for word in (_PLAIN_IDENTITY, identity))
    return plain, other


def names_a_person(text: str) -> bool:
    """Whether ``with_person`` can change the text."""
    return bool(_PERSON.search(text) or _STAFF.search(text))


def misspelt(text: str, chance: random.Random) -> str:
    """One longer word with a letter lost, doubled, swapped or mistaken."""
    if not (words := list(_WORD.finditer(text))):
        return text
    word = max(chance.choices(words, k=2), key=lambda found: len(found[0]))
    at = chance.randrange(word.start() + 1, word.end() - 1)
    one, two = text[at], text[at + 1]
    wrong = chance.choice("aeiou" if one in "aeiou" else string.ascii_lowercase)
    return text[:at] + chance.choice([two, one + one + two, two + one, wrong + two, one]) + text[at + 2 :]


def _marked(text: str, chance: random.Random) -> str:
    handle = "@" + a_name(chance).replace(" ", chance.choice(["", "_"]))
    return chance.choice([*_MARKS, *[handle + " {}"] * 4]).format(text)


def _as_hashtag(text: str, chance: random.Random) -> str:
    words = re.findall(r"[A-Za-z]+", text.replace("'", ""))
    return "#" + "".join(map(chance.choice([str.lower, str.title]), words)) if 0 < len(words) <= 3 else text


_CHANGES: list[Callable[[str, random.Random], str]] = [
    *[misspelt] * 4,
    *[lambda text, _: text.lower()] * 2,
    *[lambda text, _: text.rstrip(".! ") or text] * 3,
    *[with_person] * 2,
    lambda text, _: string.capwords(text),
    lambda text, chance: text.upper() if chance.random() < 0.5 else string.capwords(text).rstrip("."),
    lambda text, _: re.sub("['’]", "", text) or text,
    _marked,
    _as_hashtag,
]


def varied(text: str, chance: random.Random) -> str:
    """The text with one change, drawn at random."""
    return chance.choice(_CHANGES)(text, chance)
