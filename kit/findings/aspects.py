"""What is praised and what is criticised: each opinion is credited to the noun that it is about."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Ints, owner_of, to_numpy
from kit.checks import whole_number
from kit.corpus.batches import Batch
from kit.scoring.kept import Contributions, token_bounds
from kit.text.tokens import Tokens
from kit.text.words import NEGATIONS, STOP_WORDS, among, word_set
from kit.work import each

_VAGUE = word_set("thing lot bit way one something anything everything nothing kind sort time day week month year part")
_FAULTS = word_set("problem issue complaint trouble flaw failure defect fault disappointment mess waste")
# These lean one way in a model, but say nothing about a noun by themselves.
_MUTE = word_set(
    "feel seem look need get only just even instead actually simply little other more less enough such much"
)
_SIDES = {"praised": "praise", "criticised": "criticism"}
_LEAST = 0.5  # The weakest opinion that counts, as a share of a clear one.
_IDEAL_LENGTH = 70  # Characters in an example.


def find_mentions(kept: Contributions, clear: float) -> pd.DataFrame:
    """A row for each opinion that has a noun. ``document`` counts through the corpus, ``sentence`` in its ``batch``."""

    def of_batch(number: int) -> pd.DataFrame:
        return _mentions(kept.batches[number].held(), kept.of(number), _LEAST * clear)

    parts, offsets = each(of_batch, range(len(kept.batches)), label="Finding aspects"), kept.edges
    mentions = pd.concat(
        [part.assign(batch=n, document=part["document"] + offsets[n]) for n, part in enumerate(parts)],
        ignore_index=True,
    )
    return mentions.assign(side=np.where(mentions["value"] > 0, *_SIDES))


def aspects(batches: Sequence[Batch], mentions: pd.DataFrame, counted: Flags, k: int) -> pd.DataFrame:
    """See ``Scores.aspects``."""
    whole_number("k", k)
    mentions = mentions[counted[mentions["document"]]]
    counts = mentions.drop_duplicates(["aspect", "side", "document"]).groupby(["aspect", "side"]).size()
    table = counts.unstack(fill_value=0).reindex(columns=list(_SIDES), fill_value=0).rename_axis(columns=None)
    table = table.loc[table.sum(axis=1).nlargest(k).index]
    chosen = mentions[mentions["aspect"].isin(table.index)]
    for side, name in _SIDES.items():
        said = chosen[chosen["side"] == side]
        words = said.groupby(["aspect", "opinion"]).size().sort_values(ascending=False, kind="stable").reset_index()
        table[f"{name}_words"] = words.groupby("aspect").head(3).groupby("aspect")["opinion"].agg(", ".join)
    for side, name in _SIDES.items():
        best = (
            chosen[chosen["side"] == side]
            .sort_values("fitness", ascending=False, kind="stable")
            .drop_duplicates("aspect")
        )
        texts = {
            aspect: text
            for number, rows in best.groupby("batch")
            for aspect, text in zip(
                rows["aspect"], batches[number].sentences(rows["sentence"].to_numpy())["text"].to_pylist(), strict=True
            )
        }
        table[f"{name}_example"] = pd.Series(texts, dtype=str)
    return table


def _mentions(batch: Batch, table: pa.Table, least: float) -> pd.DataFrame:
    """A row for each opinion word that has a noun."""
    tagged = batch.tokens(batch.tagger or "fast")
    (first, last), alone = token_bounds(tagged, table), to_numpy(table["contribution"]) / to_numpy(table["share"])

    def tagged_as(*prefixes: str) -> Flags:
        return to_numpy(pc.is_in(pc.utf8_slice_codeunits(tagged.column("tag"), 0, 2), pa.array(prefixes)))[tagged.types]

    noun, adjective, word = tagged_as("NN"), tagged_as("JJ"), tagged.column("word")
    telling = adjective | tagged_as("VB") | among(tagged.column("lemma"), _FAULTS)[tagged.types]
    telling |= tagged_as("RB") & to_numpy(pc.match_substring_regex(word, "ly$|^well$"))[tagged.types]
    mute = (
        among(tagged.column("lemma"), _MUTE)
        | among(word, STOP_WORDS)
        | among(tagged.column("tag"), word_set("NNP NNPS"))
    )
    telling &= ~mute[tagged.types]

    # A phrase's opinion lies in its last word that can hold one, or in the word after a closing "too".
    last += among(word, word_set("too"))[tagged.types[last]] & ~tagged.opens[last + 1]
    holder = np.maximum.accumulate(np.where(telling, np.arange(len(noun)), -1))[last]
    held = holder >= first
    strength, begin = np.bincount(holder[held], to_numpy(table["weight"])[held], len(noun)), np.arange(len(noun))
    turning = np.append(np.flatnonzero(among(word, NEGATIONS | {"too"})[tagged.types]), len(noun))
    np.minimum.at(begin, holder[held], turning[np.searchsorted(turning, first[held])])
    at = np.flatnonzero(np.abs(strength) >= least)

    target = _targets(tagged, at, noun, adjective, tagged_as("VB"), tagged_as("PR"))
    at, target = at[target >= 0], target[target >= 0]
    # A compound is named by its last two nouns: "battery life".
    paired = noun[target - 1] & ~tagged.opens[target] & (target - 1 != at) & (np.abs(strength[target - 1]) < least)
    sentence = owner_of(tagged.sentences, at)
    sentence_score = np.bincount(to_numpy(table["sentence"]), alone, len(tagged.sentences))[sentence]
    length = tagged.ends(tagged.sentences[sentence + 1] - 1) - tagged.starts[tagged.sentences[sentence]]
    mentions = pd.DataFrame(
        {
            "aspect": tagged.join("lemma", target - paired, 1 + paired).to_pandas(),
            "opinion": tagged.join("word", begin[at], at - begin[at] + 1).to_pandas(),
            "value": strength[at],
            "document": owner_of(tagged.document_tokens, at),
            "sentence": sentence,
            # The best example is short, agrees with the opinion as a whole, and has it close to the noun.
            "fitness": np.tanh(sentence_score * np.sign(strength[at]))
            - np.abs(length / _IDEAL_LENGTH - 1) / 2
            - np.abs(target - at) / 5,
        }
    )
    return mentions[~mentions["aspect"].isin(_VAGUE | _FAULTS | STOP_WORDS)]


def _targets(tokens: Tokens, at: Ints, noun: Flags, adjective: Flags, verb: Flags, pronoun: Flags) -> Ints:
    """For each opinion word, the last token of the noun that it is about, or -1."""

    def word_in(words: str) -> Flags:
        return among(tokens.column("word"), word_set(words))[tokens.types]

    def reach(start: Ints, step: int, passable: Flags, most: int) -> Ints:
        """The first noun from each start in one direction, within the sentence, over passable tokens only."""
        found, place, alive = np.full(len(start), -1), start, np.ones(len(start), bool)
        for _ in range(most):
            alive &= ~tokens.opens[place + (step > 0)]
            place = np.where(alive, place + step, place)
            found = np.where(alive & noun[place], place, found)
            alive &= ~noun[place] & passable[place]
        return found

    determiner = word_in("the a an this that these those my our its their your his her")
    described = reach(at, 1, adjective | word_in("-"), 3)  # "a bright new screen"
    governed = reach(at, 1, adjective | determiner | word_in("with"), 4)  # "love the screen", "trouble with the screen"
    stops = (pronoun & ~determiner) | word_in("but because that which who this to . : ; ( )")
    subject = reach(at, -1, ~stops & ~determiner, 6)  # "the screen is not very bright"
    linked = word_in("with")[np.minimum(at + 1, len(noun) - 1)]
    forward = np.where(adjective[at] & ~linked, described, np.where(verb[at] | linked, governed, -1))
    for _ in range(2):  # On to the head of a compound.
        forward += (forward >= 0) & ~tokens.opens[forward + 1] & noun[np.minimum(forward + 1, len(noun) - 1)]
    return np.where(forward >= 0, forward, np.where(noun[at] & (subject != at - 1), -1, subject))
