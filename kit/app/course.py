"""Handing a student their own copy of the notebooks."""

import shutil
from pathlib import Path

from kit.files import replacing
from kit.resources import NOTEBOOKS


def copy_course(folder: Path) -> list[Path]:
    """The course's files in ``folder``, in order, after copying in those that it lacks. None is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for notebook in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("*.csv")]):
        copies.append(folder / notebook.name)
        if not copies[-1].exists():
            with replacing(copies[-1]) as draft:
                shutil.copyfile(notebook, draft)
    return copies
