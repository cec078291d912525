"""Writing files so that none is ever seen half written, and knowing the kit's own from the user's."""

import re
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

# How the kit's files begin: the header of scored rows or of one of a report's tables, or its title.
_OUTPUT = re.compile(
    rb"(\xef\xbb\xbf)?([^\r]*,score,prediction,evidence(,sentiment,p_negative,p_neutral,p_positive,mixed)?"
    rb"|phrase,documents,weight,contribution"
    rb"|id,start,end,text,polarity,contribution,aspect,theme"
    rb"|id,sentence,text,surprise,why,polarity,start,end(,polarity_from)?)\r\n"
    rb"|<!doctype html>[\s\S]*<title>What the reviews say: "
)


class Scratch:
    """A private temporary folder that is removed when nothing refers to this object, or at exit."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="kit-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


def is_output(path: Path) -> bool:
    """Whether ``kit score`` or ``kit report`` wrote this file, to judge by how it begins."""
    if path.suffix.lower() not in (".csv", ".txt", "", ".html") or not path.is_file():
        return False
    with path.open("rb") as file:
        return _OUTPUT.match(file.read(2**16)) is not None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path to write to, which takes the place of ``path`` only if the block finishes."""
    with replacing_all([path]) as [draft]:
        yield draft


@contextmanager
def replacing_all(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """As ``replacing``, for files that belong together. If one is locked, all of the old ones stay."""
    drafts, spares = ([_beside(path) for path in paths] for _ in range(2))
    try:
        yield drafts
        with ExitStack() as undo:
            for path, draft, spare in zip(paths[:-1], drafts, spares, strict=False):
                if path.exists():
                    path.replace(spare)
                    undo.callback(spare.replace, path)
                draft.replace(path)
                undo.callback(path.unlink)
            drafts[-1].replace(paths[-1])  # One step, so it needs no undoing.
            undo.pop_all()
        drafts += spares
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
