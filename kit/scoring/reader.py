"""The reader: the network as a model, with a table on top for the phrases that were learned or that a user set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, Ints, bounds, owner_of, owners, ranges, to_numpy
from kit.checks import several
from kit.corpus.batches import Batch
from kit.scoring.model import Contents, Model, contribution_table
from kit.scoring.network import Network, heard
from kit.scoring.phrasing import phrases_of
from kit.scoring.tables import PhraseTable, Spans
from kit.scoring.verdicts import three_chances
from kit.scoring.words import NOT, WordExtractor, lesson, no_words
from kit.text.tokenise import tokenise
from kit.text.tokens import Tokens
from kit.text.words import EMOJI, describe

_SAYS_SOMETHING = rf"[\pL{EMOJI}]|^[:;=]-?[()/]|^<3|^\d[\d.]*/\d+$"  # A word, an emoji, an emoticon or a rating.
EVEN = np.array([1.0, 1.0, 0.0])
"""The balance of a reader that has learned nothing."""
_REFERENCES = [
    "Liu and others (2019), RoBERTa: A Robustly Optimized BERT Pretraining Approach.",
    "Opinion Kit's model card, which credits each source of training text.",
]


class Reading(NamedTuple):
    """What the network makes of a batch: for each phrase its tokens and amounts, and for each sentence its share."""

    first: Ints
    length: Ints
    weight: Floats
    strength: Floats
    shares: Floats
    amounts: Floats
    """For each token."""


class Reader(Model):
    """A learned phrase adds to what the network says. A user's own (``whole``) takes the place of it."""

    def __init__(self, network: Network, added: PhraseTable, balance: Floats = EVEN) -> None:
        self.network, self.added, self.about, self.neutral = network, added, added.about, added.neutral
        self.clear = network.number("clear")
        self.faint, self.taught = 0.4 * self.clear, added.taught
        self.balance = balance
        """What praise and criticism are multiplied by, and what is added to the logit of neutral."""
        self.neutral_logit = network.number("neutral") + self.balance[2]

    @staticmethod
    def of(network: Network, about: dict[str, Any]) -> Reader:
        """A reader with nothing on top. The network weighs long and closing sentences, so the table does not."""
        return Reader(network, no_words(WordExtractor(long_sentence=(10, 0), closing=(0, 2, 10, 20)), about))

    def rebalanced(self, added: PhraseTable, *balance: float) -> Reader:
        """The same network under another table, and with another ``balance``."""
        return Reader(self.network, added, np.round(balance, 3) + 0.0)

    def readable(self, batch: Batch) -> Flags:
        tokens = batch.tokens()
        return super().readable(batch) & tokens.derived(_has_words, self.network)

    def read(self, batch: Batch, spans: Spans | None = None) -> Reading:
        """Run the network. ``spans`` are those of the table on top."""
        tokens = batch.tokens()
        at, said, passages, document, importance = tokens.derived(heard, self.network)
        amounts, overruled = np.zeros(len(tokens.types)), np.zeros(len(tokens.types), bool)
        amounts[at] = said * self.readable(batch)[owner_of(tokens.sentences, at)]
        sizes = np.zeros(len(importance))
        if spans is not None:
            own = np.flatnonzero(to_numpy(self.added.table["whole"])[spans.row])
            covered = ranges(spans.first[own], spans.length[own])
            overruled[covered], amounts[covered] = True, 0
            weights = to_numpy(self.added.table["weight"])[spans.row[own]]
            np.add.at(sizes, owner_of(passages, spans.first[own]), np.abs(weights))
        sizes += np.bincount(owner_of(passages, at), np.abs(amounts[at]), len(sizes))
        shares = self.network.shares(sizes, importance, document)
        passage = np.minimum(owner_of(passages, tokens.sentences[:-1]), len(shares) - 1)
        first, length = phrases_of(tokens, amounts, overruled)
        inside, phrase = amounts[ranges(first, length)], owners(bounds(length))
        weight, strength = (np.bincount(phrase, sizes, len(first)).astype(float) for sizes in (inside, np.abs(inside)))
        return Reading(first, length, weight, strength, shares[passage], amounts)

    def contributions(self, batch: Batch) -> pa.Table:
        tokens, spans = batch.tokens(), self.added.spans(batch) if len(self.added.table) else None
        first, length, weight, strength, shares, _ = self.read(batch, spans)
        share = shares[owner_of(tokens.sentences, first)]
        multiplier = share * np.where(weight < 0, self.balance[1], self.balance[0])
        table = contribution_table(tokens, first, length, weight, multiplier, share=share, strength=strength * share)
        if spans is None:
            return table
        both = pa.concat_tables([table, self._on_top(batch, spans, shares)], promote_options="default")
        return both.sort_by([("document", "ascending"), ("start", "ascending")])

    def _on_top(self, batch: Batch, spans: Spans, shares: Floats) -> pa.Table:
        """A learned phrase only tips the balance, so it makes no fact an opinion. A user's is an opinion in itself."""
        rows, sentence = self.added.table.take(spans.row), owner_of(spans.tokens.sentences, spans.first)
        weight, share = to_numpy(rows["weight"]), shares[sentence]
        strength = to_numpy(rows["whole"]) * (np.abs(weight) * spans.multiplier + 2 * self.neutral_logit)
        more = {"entry": rows["phrase"], "share": share, "strength": strength * share}
        table = contribution_table(spans.tokens, spans.first, spans.length, weight, spans.multiplier * share, **more)
        return table.filter(self.readable(batch)[sentence] & (weight != 0))

    def probabilities(self, score: Floats, strength: Floats) -> Floats:
        return three_chances(score, strength, self.neutral_logit)

    @property
    def weights(self) -> pd.DataFrame:
        """Each word's score as a text of its own, and the phrases on top."""
        table = self.added.weights.join(self._alone.rename("alone"), how="outer")
        table = table.fillna({"weight": 0.0, "learned": 0.0}).assign(whole=table["whole"].eq(True))
        table["weight"] += table.pop("alone").fillna(0).where(~table["whole"], 0)
        return table.rename_axis("phrase").sort_values("weight", ascending=False, kind="stable")

    @cached_property
    def _alone(self) -> pd.Series:
        words = list(self.network.rows)
        edges: Ints = np.arange(len(words) + 1)
        tokens = Tokens(describe(pa.array(words)), edges[:-1], np.zeros(len(words), int), edges, edges)
        return pd.Series(self.network.read(tokens, edges)[0], words)[_has_words(tokens, self.network)]

    def edit(
        self,
        *,
        weights: Mapping[str, float] | None = None,
        remove: str | Iterable[str] = (),
        neutral: float | None = None,
    ) -> Reader:
        """See ``Model.edit``. A phrase that is removed counts for nothing, whatever the network makes of it.

        >>> import kit
        >>> model = kit.general_model().edit(weights={"sick": 2}, remove="cheap", neutral=0.5)
        >>> kit.score(["Sick", "Not sick", "Cheap"], model).documents["score"].round(1).tolist()
        [2.0, -1.2, 0.0]
        """
        edited = self.added.edit(weights={**dict.fromkeys(several(remove), 0), **(weights or {})}, neutral=neutral)
        for phrase in several(remove):
            known = set(self.added.entry(phrase).split()) - {NOT} <= self.network.rows.keys()
            if not known and not pc.any(pc.equal(self.added.table["phrase"], self.added.entry(phrase))).as_py():
                raise ValueError(f"remove={phrase!r} is not in the model; choose from model.weights.index")
        return Reader(self.network, edited, self.balance)

    def entry(self, phrase: str) -> str:
        return " ".join(tokenise([phrase]).values("word"))

    def describe(self) -> tuple[str, list[str]]:
        general = (
            "its general model, a small recurrent network that reads each sentence in both directions, distilled from "
            "RoBERTa (Liu and others 2019) and trained on public labelled text and on model-labelled examples"
        )
        return general + (
            f", adapted to {lesson(self.about)}" if self.about["method"] == "learned" else ""
        ), _REFERENCES

    def contents(self) -> Contents:
        balance = {} if np.array_equal(self.balance, EVEN) else {"balance": self.balance}
        return self.added.contents()._replace(kind="reader", arrays=self.network.arrays | balance)


def _has_words(tokens: Tokens, network: Network) -> Flags:
    """For each sentence, whether it is more than numbers, punctuation and strings of letters that no one could say."""
    word = tokens.column("word")
    is_alphabetic = to_numpy(pc.ascii_is_alpha(word))
    says = is_alphabetic & to_numpy(pc.match_substring_regex(word, "[aeiouy]"))
    unsure = is_alphabetic & ~says
    says[unsure] = [short in network.rows for short in word.filter(unsure).to_pylist()]  # "thx", "grr"
    says[~is_alphabetic] = to_numpy(pc.match_substring_regex(word.filter(~is_alphabetic), _SAYS_SOMETHING))
    return np.diff(bounds(says.take(tokens.types))[tokens.sentences]) > 0
