"""Widgets, the workbench, the report and the command line, which put the rest together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kit.app.workbench import Workbench


def explore(source: Any = None, *, tagger: Any = "fast") -> Workbench:
    """The workbench, on a corpus or anything that ``kit.read`` takes. With no source, it asks for a file."""
    from kit.app.workbench import Workbench  # Imports Altair and the widgets, which are slow to load.

    return Workbench(source, tagger)
