"""Semantic orientation by pointwise mutual information: equation 5 and Fig. 2 of the first paper."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kit.arrays import distinct, owner_of, places, to_numpy, union
from kit.checks import choose
from kit.corpus.batches import Batch
from kit.corpus.corpus import Corpus, as_corpus
from kit.corpus.hits import Search
from kit.corpus.phrases import MATCHES, Phrases
from kit.orientation.patterns import MANUAL_PATTERNS, Extracted, checked, extract, parse
from kit.scoring.seeds import REVIEW_SEEDS, Seeds, check_seeds, seed_words
from kit.scoring.tables import Extractor, PhraseTable, Spans
from kit.text.taggers import annotate, tagger_name
from kit.text.tokenise import tokenise
from kit.text.tokens import Tokens
from kit.work import each

AGGREGATIONS = ("sum", "mean", "weighted")


@dataclass(frozen=True)
class PatternExtractor(Extractor):
    """Phrases that fit tag patterns, known by their stems. A document's phrases are a set."""

    kind = "patterns"
    clear = 3.0
    patterns: tuple[str, ...]
    drop_stop_words: bool
    aggregation: str
    tagger: str

    def extracted(self, batch: Batch) -> tuple[Tokens, Extracted]:
        """Every phrase that fits a pattern, with or without a weight."""
        tokens = batch.tokens(self.tagger)
        tokens = tokens.without_stop_words if self.drop_stop_words else tokens
        return tokens, tokens.derived(extract, self.patterns)

    def keys(self, batch: Batch) -> pa.Array:
        """The distinct stems of those phrases."""
        return self.extracted(batch)[1].keys

    def spans(self, batch: Batch, model: PhraseTable) -> Spans:
        tokens, found = self.extracted(batch)
        row = places(found.keys, model.table["phrase"])[found.key]
        first, length, row = found.first[row >= 0], found.length[row >= 0], row[row >= 0]
        document = owner_of(tokens.document_tokens, first)

        # Repeats share the phrase's one vote, so that each is highlighted and each sentence gets its part.
        _, member = distinct(document * len(model.table) + row)
        multiplier = 1 / np.bincount(member)[member]
        if self.aggregation == "weighted":
            hits = to_numpy(model.table["positive_hits"])[row] + to_numpy(model.table["negative_hits"])[row]
            multiplier *= np.log2(1 + np.maximum(hits, 1))  # A user's own phrase has none.
        if self.aggregation != "sum":
            multiplier /= np.bincount(document, multiplier)[document]
        return Spans(tokens, first, length, document, row, multiplier)

    def entries(self, phrase: str, weight: float) -> dict[str, dict[str, Any]]:
        tokens = annotate(tokenise([phrase]), None)
        tokens = tokens.without_stop_words if self.drop_stop_words else tokens
        if len(tokens.types) not in {len(parse(pattern)[0]) for pattern in self.patterns}:
            raise ValueError(
                f"{phrase!r} can never be found by this model, as none of its patterns is that long or short"
            )
        return {" ".join(tokens.values("stem")): {"weight": weight, "positive_hits": 0, "negative_hits": 0}}

    def describe(self, about: dict[str, Any]) -> tuple[str, list[str]]:
        method = (
            "semantic orientation by pointwise mutual information (Turney 2002; Mukras, Wiratunga and Lothian), with "
            f"hits counted in {about['query_documents']:,} documents, a window of {about['window']} words, smoothing "
            f"of {about['smoothing']} and {seed_words(about)}"
        )
        return method, [
            "Mukras, Wiratunga and Lothian, Selecting Bi-Tags for Sentiment Analysis of Text.",
            "Turney (2002), Thumbs Up or Thumbs Down?, ACL.",
        ]


class SoPmi(PhraseTable):
    """A model that holds its query corpus, and counts hits for the phrases that it meets."""

    extractor: PatternExtractor

    def __init__(
        self,
        query: Corpus,
        extractor: PatternExtractor,
        seeds: Seeds,
        search: Search,
        seed_match: str,
        smoothing: float,
    ) -> None:
        self.extractor, self._query, self._search, self._smoothing = extractor, query, search, smoothing
        self.clear = extractor.clear
        self._poles = [search.parse(pole, seed_match) for pole in (seeds.positive, seeds.negative)]
        self.seed_hits = tuple(search.count_any(query.shards, pole) for pole in self._poles)
        """The documents of the query corpus that hold a positive seed, and a negative one."""
        self.about = {
            "method": "SO-PMI",
            "query_documents": len(query),
            **{f"{pole}_seeds": list(words) for pole, words in asdict(seeds).items()},
            "seed_hits": list(self.seed_hits),
            "seed_match": seed_match,
            "window": int(search.window),
            "smoothing": smoothing,
            **asdict(extractor),
        }

    @cached_property
    def table(self) -> pa.Table:
        """Every phrase with a NEAR hit that is as long as a pattern, which is all that any text could need."""
        lengths = sorted({len(parse(pattern)[0]) for pattern in self.extractor.patterns})
        return self._weigh(self._search.neighbours(self._query.shards, self._poles, lengths))

    def ready_for(self, batches: Sequence[Batch], executor: Any = None) -> PhraseTable:
        keys = union(each(self.extractor.keys, batches, label="Extracting", executor=executor))
        return PhraseTable(self.extractor, self._weigh(keys), self.about)

    def with_fewer_patterns(
        self, batches: Sequence[Batch], choices: Iterable[tuple[str, ...]]
    ) -> Iterator[PhraseTable]:
        """A model for these batches with each choice of its patterns. Hits are counted only once."""
        table = self.ready_for(batches).table
        return (PhraseTable(replace(self.extractor, patterns=patterns), table, self.about) for patterns in choices)

    def orientation(self, phrases: str | Sequence[str]) -> pd.DataFrame:
        """The NEAR hits and ``weight`` of any phrases, whatever their tags. With no hit, the weight is missing."""
        phrases = [phrases] if isinstance(phrases, str) else list(phrases)
        columns = self._columns(self._search.parse(phrases, "stem"))
        return pd.DataFrame(columns, index=pd.Index(phrases, name="phrase"))

    def _weigh(self, keys: pa.Array) -> pa.Table:
        columns = self._columns(Phrases.from_keys(keys, "stem"))
        return pa.table({"phrase": keys, **columns}).filter(~np.isnan(columns["weight"])).combine_chunks()

    def _columns(self, phrases: Phrases) -> dict[str, np.ndarray]:
        positive, negative = self._search.count(self._query.shards, phrases, self._poles).T
        odds = (positive + self._smoothing) * self.seed_hits[1] / ((negative + self._smoothing) * self.seed_hits[0])
        weight = np.where(positive + negative > 0, np.log2(odds), np.nan)
        return {"weight": weight, "positive_hits": positive, "negative_hits": negative}


def so_pmi(
    query: Any,
    *,
    patterns: str | Iterable[str] = MANUAL_PATTERNS,
    seeds: Seeds = REVIEW_SEEDS,
    window: int = 10,
    drop_stop_words: bool = False,
    aggregation: str = "sum",
    smoothing: float = 0.01,
    seed_match: str = "stem",
    tagger: Any = None,
    executor: Any = None,
) -> SoPmi:
    """A model that weighs each phrase by how often the query corpus has it NEAR each set of seeds.

    A document's score is the ``"sum"`` of its distinct phrases' weights, their ``"mean"``, or a mean ``"weighted"``
    by log2(1 + hits). ``smoothing`` is added to both NEAR counts. Phrases match on stems, and so do seeds unless
    ``seed_match="word"``, which keeps "wonderful" apart from "wonder". Text to be scored is tagged by ``tagger``,
    which by default is the query corpus's. ``executor`` counts the hits.

    >>> query = ["superb, with a clever plot", "a clever plot; superb", "awful: a clever plot, wasted", "awful"]
    >>> so_pmi(query, seeds=Seeds("superb", "awful")).orientation("clever plot").round(2)
                 weight  positive_hits  negative_hits
    phrase
    clever plot    0.99              2              1
    """
    choose("aggregation", aggregation, AGGREGATIONS)
    choose("seed_match", seed_match, MATCHES)
    if not isinstance(smoothing, Real) or not 0 < smoothing < math.inf:
        raise ValueError(
            f"smoothing={smoothing!r} must be above 0, or a phrase seen near one pole would weigh infinitely"
        )
    search, patterns, corpus = Search(window, bool(drop_stop_words), executor), checked(patterns), as_corpus(query)
    check_seeds(seeds, corpus.shards, search, seed_match)
    needed = (corpus.tagger or "fast") if tagger is None else tagger_name(tagger)
    extractor = PatternExtractor(patterns, search.drop_stop_words, aggregation, needed)
    return SoPmi(corpus, extractor, seeds, search, seed_match, float(smoothing))
