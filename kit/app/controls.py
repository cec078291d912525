"""What the workbench's parts share in laying out and filling their controls."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Side by side, as far as they fit."""
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})


def visible(widget: widgets.DOMWidget, shown: object) -> None:
    """Show it, or hide it."""
    widget.layout.display = None if shown else "none"


def offer(menu: widgets.Dropdown, options: Iterable[tuple[str, Any]]) -> None:
    """Give a menu these (label, value). It keeps its value if that is among them, and otherwise takes the first."""
    options, chosen = tuple(options), menu.value
    if options != menu.options:
        menu.options = options
        values = [value for _, value in options]
        menu.index = values.index(chosen) if chosen in values else 0 if values else None
