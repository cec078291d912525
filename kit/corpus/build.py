"""Turning a stream of documents into a stored corpus."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from kit.checks import listed
from kit.corpus.batches import RawBatch, language_notes, split
from kit.corpus.manifest import Manifest, writing
from kit.corpus.shards import shard_file, write_shard
from kit.corpus.sources import Documents
from kit.corpus.tables import repeated_ids
from kit.work import each

_MOST_NOTES = 50


def build(parts: Iterator[Documents], folder: Path, tagger: str | None, executor: Any) -> None:
    """Store the parts as shards. Those that an earlier try finished are kept, and the manifest is written last."""
    first = list(islice(parts, 2))  # So that a source that cannot be read leaves no folder behind.
    in_parts, has_ids, notes = len(first) > 1, bool(first[0].chosen["id"]), dict[str, None]()

    def batches(parts: Iterable[Documents]) -> Iterator[RawBatch]:
        for documents in parts:
            notes.update(dict.fromkeys(documents.notes[: max(_MOST_NOTES - len(notes), 0)]))
            yield from split(documents, remember=False)

    numbered = enumerate(batches(chain(first, parts)))
    manifest = Manifest(tagger)
    with writing(folder, manifest, resumable=True):
        store = partial(write_shard, folder=folder, tagger=tagger)
        manifest.shards += each(
            store, numbered if in_parts else list(numbered), label="Reading", long=3, executor=executor
        )
        files = [shard_file(folder, entry["name"], "documents") for entry in manifest.shards]
        if in_parts and has_ids and (repeated := repeated_ids(files)):
            raise ValueError(f"the ids {listed(repeated, last='and')} are repeated; give each row its own")
        foreign, documents = (sum(entry[count] for entry in manifest.shards) for count in ("foreign", "documents"))
        manifest.notes += [*notes, *language_notes(foreign, documents)]
