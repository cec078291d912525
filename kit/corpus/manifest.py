"""The manifest says which shards make up a corpus. Replacing it is the one step that changes what a folder holds."""

import errno
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kit.corpus.shards import TABLES, Entry, shard_file
from kit.files import replacing
from kit.notes import Note, Option, Topic
from kit.reading.paths import is_path

FORMAT, VERSION = "opinion-kit corpus", 1
_SHARD_FILE = re.compile(r"\.?([0-9a-f]{16})\.[a-z]+\.parquet(\.\w+\.part)?")


@dataclass
class Manifest:
    """A corpus with no shards is one whose first build has not finished."""

    tagger: str | None = None
    notes: list[Note] = field(default_factory=list)
    shards: list[Entry] = field(default_factory=list)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a whole corpus, or an error that says what is wrong with the folder."""
    if not folder.exists():
        raise FileNotFoundError(f"there is no corpus at {folder}")
    manifest = _parse(folder)
    if manifest is None:
        raise ValueError(f"{folder} is not a stored corpus: it has no manifest.json of one. For text, use kit.read")
    if not manifest.shards:
        raise ValueError(f"the corpus in {folder} was never finished; run the same command again to go on with it")
    for file in (shard_file(folder, entry["name"], table) for entry in manifest.shards for table in TABLES):
        if not file.is_file():
            raise ValueError(f"the shard {file} is missing; build the corpus again")
    return manifest


@contextmanager
def writing(folder: Path, manifest: Manifest, *, resumable: bool = False) -> Iterator[None]:
    """Let the block add shard files, then make ``manifest`` the folder's. Until then any old corpus stays whole.

    If the block fails, its files are removed, unless they are wanted for another try (``resumable``).
    """
    from filelock import FileLock, Timeout

    if _parse(folder) is None:
        if folder.exists() and (folder.is_file() or any(not path.name.startswith(".") for path in folder.iterdir())):
            raise FileExistsError(f"{folder} exists and is not a corpus, so it is left alone; name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)  # The system lets go of it if this process is killed.
    try:
        lock.acquire()
    except Timeout:
        raise FileExistsError(f"another run is writing to {folder}; wait for it, or name another folder") from None
    try:
        if _parse(folder) is None:
            _write(folder, Manifest())  # Claims the folder, so that an interrupted first save can be run again.
        (folder / "shards").mkdir(exist_ok=True)
        yield
        _write(folder, manifest)
        resumable = False
    except OSError as error:
        if error.errno != errno.ENOSPC and "No space left" not in str(error):
            raise
        raise OSError(
            f"the disk that holds {folder} is full. Nothing stored was harmed; make room and run this again"
        ) from error
    finally:
        try:
            if not resumable:
                _sweep(folder)
        finally:
            lock.release()


def is_stored(source: Any) -> bool:
    """Whether this is the path of a corpus folder, finished or not."""
    return is_path(source) and os.path.isdir(source) and _parse(Path(source)) is not None  # noqa: PTH112


def _parse(folder: Path) -> Manifest | None:
    try:
        fields = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
        if fields["format"] != FORMAT:
            return None
        version = int(fields["version"])
        if version <= VERSION:
            notes = fields.get("note_parts") or [[Topic.OTHER, note] for note in fields["notes"]]
            return Manifest(fields["tagger"], [_note(*parts) for parts in notes], fields["shards"])
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None
    raise ValueError(f"{folder} is in corpus format {version}; this release reads up to {VERSION}. Upgrade opinion-kit")


def _note(topic: str, *parts: Any) -> Note:
    return Note(Topic(topic), *(part if isinstance(part, str) else Option(*part) for part in parts))


def _write(folder: Path, manifest: Manifest) -> None:
    with replacing(folder / "manifest.json") as draft:
        fields = {"format": FORMAT, "version": VERSION, **vars(manifest)}
        fields["note_parts"] = [[note.topic, *note.parts] for note in manifest.notes]
        draft.write_text(json.dumps(fields, indent=1) + "\n", encoding="utf-8")


def _sweep(folder: Path) -> None:
    """Delete the shard files that the manifest does not name, and nothing else."""
    manifest = _parse(folder)
    if manifest is None:
        return
    wanted = {entry["name"] for entry in manifest.shards}
    for path in (folder / "shards").iterdir():
        named = _SHARD_FILE.fullmatch(path.name)
        if named and (named[1] not in wanted or named[2]):
            with suppress(OSError):  # Windows will not delete a file that is being read; the next save will.
                path.unlink()
