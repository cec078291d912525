"""Worked solutions. They stay with the kit and are not copied beside the notebooks, so nobody sees one by accident."""

import re
from typing import Any

from kit.resources import NOTEBOOKS


def solutions() -> dict[str, str]:
    """Each solution's Markdown, by its exercise's number."""
    page = (NOTEBOOKS / "solutions.md").read_text(encoding="utf-8")
    parts = re.split(r"^## (\d\d\.\d)\n", page, flags=re.MULTILINE)[1:]
    return {number: text.strip() for number, text in zip(parts[::2], parts[1::2], strict=True)}


def solution(number: str) -> Any:
    """The worked solution of an exercise, to show in a notebook.

    >>> solution("07.1").data
    'Both tags must be right...'
    """
    from IPython.display import Markdown

    return Markdown(
        solutions().get(str(number), "There is no such exercise. Give its number in quotes, such as `'01.2'`.")
    )
