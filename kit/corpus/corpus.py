"""The corpus: reading one, storing it, and the questions that it answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
import pyarrow as pa

from kit.checks import whole_number
from kit.corpus.batches import REMEMBERED_BYTES, Batch, split
from kit.corpus.build import build
from kit.corpus.concordance import concordance
from kit.corpus.hits import Search
from kit.corpus.manifest import is_stored, read_manifest, writing
from kit.corpus.shards import Shard
from kit.corpus.tables import Database
from kit.files import Scratch
from kit.notes import InputError, Note, Option, Topic
from kit.reading.documents import Documents, Source
from kit.text.taggers import tagger_name
from kit.work import each

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

Words = str | Sequence[str]


class Corpus:
    """Documents with their sentences and tokens. ``kit.read`` and ``kit.load`` make one; it never changes."""

    def __init__(self, folder: Path, *, owner: object = None) -> None:
        self._manifest = read_manifest(folder)
        self.tagger = self._manifest.tagger
        self.notes = tuple(self._manifest.notes)
        """What was decided while reading, such as which column holds the text."""
        remember = sum(entry["text_bytes"] for entry in self._manifest.shards) <= REMEMBERED_BYTES
        self.shards = [
            Shard(folder, entry, self.tagger, remember=remember, owner=owner) for entry in self._manifest.shards
        ]

    def __len__(self) -> int:
        return sum(shard.size for shard in self.shards)

    def __repr__(self) -> str:
        tokens = sum(entry["tokens"] for entry in self._manifest.shards)
        return "\n".join(
            [f"Corpus of {len(self):,} documents and {tokens:,} tokens, tagger={self.tagger!r}", *self.notes]
        )

    def save(self, folder: str | Path) -> None:
        """Store the corpus in a new folder, an empty one, or in place of another corpus."""
        target = Path(folder).expanduser().resolve()
        with writing(target, self._manifest):
            list(each(lambda shard: shard.copy_to(target), self.shards, label="Saving", long=24))

    @property
    def documents(self) -> DuckDBPyRelation:
        """id, text, label, and the source's other columns."""
        return self._database.relation("documents")

    @property
    def sentences(self) -> DuckDBPyRelation:
        """id, sentence (from 0), start, end, text."""
        return self._database.relation("sentences")

    @property
    def tokens(self) -> DuckDBPyRelation:
        """id, sentence, position (in the document), text, word, stem, lemma, tag, is_word, start, end."""
        return self._database.relation("tokens")

    def sql(self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None) -> pd.DataFrame:
        """The result of a query over the three tables. Pass text as ``parameters``, never inside the query.

        >>> read(["A good film.", "Good grief!"]).sql("select count(*) as n from tokens where word = ?", ["good"])
           n
        0  2
        """
        with self._database.cursor() as cursor:
            return cursor.execute(query, parameters).df()

    def hits(
        self,
        phrase: str,
        *,
        near: Words | None = None,
        window: int = 10,
        match: str = "stem",
        drop_stop_words: bool = False,
    ) -> int:
        """The number of documents that hold the phrase, within ``window`` words of one of ``near`` if that is given.

        >>> corpus = read(["A very good film. Great fun.", "Very good, I suppose."])
        >>> corpus.hits("very good"), corpus.hits("very good", near=["great"], window=2)
        (2, 1)
        """
        table = self.hit_table(
            [phrase], near={"hits": near}, window=window, match=match, drop_stop_words=drop_stop_words
        )
        return int(table.iloc[0, 0])

    def hit_table(
        self,
        phrases: Words,
        *,
        near: Mapping[str, Words | None] | Words | None = None,
        window: int = 10,
        match: str = "stem",
        drop_stop_words: bool = False,
        executor: Any = None,
    ) -> pd.DataFrame:
        """``hits`` for many phrases in one pass: a row for each phrase, a column for each key of ``near``.

        >>> corpus = read(["A great, funny film.", "An awful plot in a funny film."])
        >>> corpus.hit_table(["funny film"], near={"good": ["great"], "bad": ["awful"], "all": None}, window=3)
                    good  bad  all
        phrase
        funny film     1    0    2
        """
        search = Search(window, drop_stop_words, executor)
        phrases = [phrases] if isinstance(phrases, str) else list(phrases)
        sets = near if isinstance(near, Mapping) else {"hits": near}
        seeds = [None if words is None else search.parse(words, match) for words in sets.values()]
        counts = search.count(self.shards, search.parse(phrases, match), seeds)
        return pd.DataFrame(counts, index=pd.Index(phrases, name="phrase"), columns=list(sets))

    def concordance(
        self,
        phrase: str,
        *,
        near: Words | None = None,
        window: int = 10,
        match: str = "stem",
        drop_stop_words: bool = False,
        limit: int | None = None,
    ) -> pd.DataFrame:
        """Each occurrence that ``hits`` counts, or the first ``limit``: id, left, match, right, start, end.

        >>> read(["Not a good film, sadly."]).concordance("good films")
           id    left      match     right  start  end
        0   0  Not a   good film  , sadly.      6   15
        """
        if limit is not None:
            whole_number("limit", limit)
        search = Search(window, drop_stop_words)
        seeds = None if near is None else search.parse(near, match)
        return concordance(self.shards, search, search.parse([phrase], match), seeds, limit)

    @cached_property
    def _database(self) -> Database:
        return Database(self.shards)


def read(
    source: Any,
    *,
    text: Words | None = None,
    label: str | Literal[False] | None = None,
    rating: str | Literal[False] | None = None,
    id: str | Literal[False] | None = None,
    cut: tuple[float, float] | None = None,
    encoding: str | None = None,
    header: int | str | None = None,
    tagger: Any = "fast",
    store: str | Path | None = None,
    executor: Any = None,
) -> Corpus:
    """A corpus of the documents in a file, folder, glob, DataFrame, Series, list or string.

    ``text``, ``label``, ``rating`` and ``id`` name columns, and the last three may be False, for none.
    ``cut=(low, high)`` makes the labels from the ratings.
    ``encoding`` is that of text files. ``header`` is the number of the header's row, from 0, or "none".
    ``tagger`` is "fast", "stanza" or "stanza-compact"; None skips tagging, which a query corpus does not need. The
    corpus is built in the folder ``store``, where a stopped build resumes, or in a temporary one. ``executor`` is
    a ``concurrent.futures`` executor or a Dask client.

    >>> read(["A fine film.", "Dull!"])
    Corpus of 2 documents and 6 tokens, tagger='fast'
    """
    tagger = None if tagger is None else tagger_name(tagger)
    source = Path(source) if isinstance(source, str) and source in (".", "..") else source  # Elsewhere, a review.
    options: dict[str, Any] = {"text": text, "label": label, "rating": rating, "id": id, "cut": cut}
    options |= {"encoding": encoding, "header": header}
    if is_stored(source):
        if any(option is not None for option in (*options.values(), store)):
            raise ValueError(f"{source} is a stored corpus, whose columns are settled; open it with kit.load")
        return load(source)
    scratch = Scratch() if store is None else None
    folder = scratch.path if scratch else Path(str(store)).expanduser().resolve()
    build(source if isinstance(source, Source) else Source(source, **options), folder, tagger, executor)
    return Corpus(folder, owner=scratch)


def load(folder: str | Path) -> Corpus:
    """The corpus that ``save`` or ``store=`` put in this folder."""
    return Corpus(Path(folder).expanduser().resolve())


def as_corpus(source: Any) -> Corpus:
    """The corpus itself, or ``read(source)``."""
    return source if isinstance(source, Corpus) else read(source)


def as_batches(source: Any, **options: Any) -> Sequence[Batch]:
    """A corpus's shards, or any other source in batches, without the cost of storing it."""
    return batches_and_notes(source, **options)[0]


def batches_and_notes(source: Any, **options: Any) -> tuple[Sequence[Batch], Sequence[Note]]:
    """``as_batches``, and what was decided in reading a source that was not yet a corpus."""
    source = load(source) if is_stored(source) else source
    if isinstance(source, Documents):
        return split(source), ()
    if not isinstance(source, Corpus):
        source = Source(source, **options)
        return split(source.whole()), source.notes
    for name, value in options.items():
        if value is not None:
            raise InputError(
                Topic.COLUMNS, Option(name, value), " cannot apply to a corpus, which has been read already"
            )
    return source.shards, ()


def documents_of(batches: Sequence[Batch], columns: list[str] | None = None) -> pd.DataFrame:
    """Columns of the documents table, in order."""
    return pa.concat_tables(batch.documents(columns) for batch in batches).to_pandas()
