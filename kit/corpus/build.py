"""Turning a source into a stored corpus."""

from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from kit.corpus.batches import language_notes, split
from kit.corpus.manifest import Manifest, writing
from kit.corpus.shards import write_shard
from kit.reading.documents import Source
from kit.work import each


def build(source: Source, folder: Path, tagger: str | None, executor: Any) -> None:
    """Store the source as shards. Those that an earlier try finished are kept, and the manifest is written last."""
    numbered = enumerate(batch for documents in source.batches() for batch in split(documents, remember=False))
    first = list(islice(numbered, 3))  # A small source shows no progress bar.
    manifest, store = Manifest(tagger), partial(write_shard, folder=folder, tagger=tagger)
    with writing(folder, manifest, resumable=True):
        batches = chain(first, numbered) if len(first) == 3 else first
        manifest.shards += each(store, batches, label="Reading", executor=executor)
        foreign = sum(entry["foreign"] for entry in manifest.shards)
        manifest.notes += [*source.notes, *language_notes(foreign, len(source))]
