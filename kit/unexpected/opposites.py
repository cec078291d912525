"""Which items contradict which: WordNet's antonyms, similar-to links and sister terms, and a user's own pairs."""

from collections.abc import Iterable, Mapping
from functools import cache

import pandas as pd

from kit.checks import choose, several
from kit.text import wordnet

_LARGEST_FAMILY = 30  # The kinds of "person" or "act" are hundreds, and have nothing in common.
_OPEN_CLASSES = ("ADJ", "ADV", "N", "V")


def opposite_items(*, similar: bool, sisters: bool, own: Mapping[str, str | Iterable[str]] | None) -> pd.DataFrame:
    """Each ``item`` with each ``opposite``. Opposition goes both ways."""
    known = _from_wordnet(bool(similar), bool(sisters))
    if not own:
        return known
    if not isinstance(own, Mapping):
        raise TypeError(f"opposites={own!r} must map words to their opposites, as in {{'great': ['awful', 'dull']}}")
    pairs = [pair for word, others in own.items() for other in several(others) for pair in _own_pairs(word, other)]
    return _both_ways(known, pd.DataFrame(pairs, columns=known.columns))


@cache
def _from_wordnet(similar: bool, sisters: bool) -> pd.DataFrame:
    antonyms = wordnet.table("antonyms")
    antonyms = antonyms[antonyms["class"].isin(["ADJ", "ADV"])]
    found = [_items(antonyms, "lemma", "antonym")]
    links, senses = wordnet.table("links"), wordnet.table("senses")
    if similar:
        # "Great" has no antonym, but is similar to "good", which has.
        heads = links[links["relation"] == "similar"].merge(senses, on="synset")
        found.append(
            _items(
                heads.merge(antonyms[["synset", "antonym"]], left_on="target", right_on="synset"), "lemma", "antonym"
            )
        )
    if sisters:
        nouns = senses[(senses["class"] == "N") & (senses["sense"] == 1)]
        family = links[links["relation"] == "hypernym"].merge(nouns, on="synset")
        family = family[family.groupby("target")["synset"].transform("nunique") <= _LARGEST_FAMILY]
        pairs = family.merge(family, on=["target", "class"])
        found.append(_items(pairs[pairs["synset_x"] != pairs["synset_y"]], "lemma_x", "lemma_y"))
    return _both_ways(*found)


def _items(rows: pd.DataFrame, left: str, right: str) -> pd.DataFrame:
    return pd.DataFrame({"item": rows[left] + "/" + rows["class"], "opposite": rows[right] + "/" + rows["class"]})


def _both_ways(*tables: pd.DataFrame) -> pd.DataFrame:
    pairs = pd.concat(tables)
    pairs = pd.concat([pairs, pairs.set_axis(["opposite", "item"], axis=1)])
    return (
        pairs[pairs["item"] != pairs["opposite"]].drop_duplicates().sort_values(["item", "opposite"], ignore_index=True)
    )


def _own_pairs(word: str, other: str) -> list[tuple[str, str]]:
    """Items for a user's pair. With no class given, as in "buy/V", the pair holds in every class."""
    for given in (word, other):
        if not isinstance(given, str) or len(given.split()) != 1:
            raise ValueError(f"{given!r} in opposites= must be one lemma, such as 'great' or 'great/ADJ'")
    (lemma, _, first), (opposite, _, second) = word.strip().partition("/"), other.strip().partition("/")
    for word_class in filter(None, (first, second)):
        choose("the class in opposites", word_class.upper(), _OPEN_CLASSES)
    classes = [(first or second, second or first)] if first or second else [(name, name) for name in _OPEN_CLASSES]
    return [(f"{lemma.lower()}/{a.upper()}", f"{opposite.lower()}/{b.upper()}") for a, b in classes]
