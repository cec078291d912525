"""The frame that every widget shares: controls above, and below them a view that follows the controls."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from kit.views import text, theme

View = tuple[Any, list[Any]]
"""A result, and what shows it: Altair charts and escaped HTML."""

_LABELS = {"description_width": "8.5em"}


class Panel(widgets.VBox):
    """Calls ``view`` with the controls' values whenever one moves. ``controls`` and ``result`` are there for code."""

    def __init__(self, view: Callable[..., View], **controls: widgets.ValueWidget) -> None:
        self.controls, self._view = controls, view
        self.result: Any = None
        self.error: str | None = None
        self.output = widgets.Output()
        super().__init__([widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"}), self.output])
        for control in controls.values():
            control.observe(self._redraw, "value")
        self._redraw()

    def __repr__(self) -> str:
        return f"<Run this cell for live controls: {', '.join(self.controls)}>"

    def set(self, **values: Any) -> Any:
        """Move controls, as a reader would, and return the new result."""
        for name, value in values.items():
            self.controls[name].value = value
        return self.result

    def _redraw(self, _change: object = None) -> None:
        try:
            self.result, shown = self._view(**{name: control.value for name, control in self.controls.items()})
            self.error = None
        except ValueError as error:  # A slip in a control; anything else is a fault, and must fail the cell.
            self.result, self.error, shown = None, str(error), [text.note(f"⚠ {error}")]
        show(self.output, shown)


def show(output: widgets.Output, items: list[Any]) -> None:
    """Put charts and escaped HTML in an output area, in place of what it held."""
    bundles = [{"text/html": item} if isinstance(item, str) else theme.live(item.to_dict()) for item in items]
    drawing = {theme.VEGA_LITE: {"embed_options": {"renderer": "svg"}}}  # Unlike a canvas, it can be read aloud.
    output.outputs = tuple({"output_type": "display_data", "data": data, "metadata": drawing} for data in bundles)


def box(label: str, value: str, *, wide: bool = False) -> widgets.Text:
    """A text box that takes effect on Enter."""
    layout = {"width": "48em"} if wide else {}
    return widgets.Text(value, description=label, continuous_update=False, style=_LABELS, layout=layout)


def slider(label: str, value: int, low: int, high: int) -> widgets.IntSlider:
    """A slider that takes effect when it is let go."""
    return widgets.IntSlider(value, low, high, description=label, continuous_update=False, style=_LABELS)


def percent_slider(label: str, value: float) -> widgets.SelectionSlider:
    """A slider over the supports worth trying, in percent."""
    steps = [(f"{step}%", step) for step in (0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.2, 0.5, 1)]
    return widgets.SelectionSlider(
        options=steps, value=value, description=label, continuous_update=False, style=_LABELS
    )


def range_slider(label: str, value: tuple[int, int], low: int, high: int) -> widgets.IntRangeSlider:
    """A slider with two ends."""
    return widgets.IntRangeSlider(
        value=value, min=low, max=high, description=label, continuous_update=False, style=_LABELS
    )


def counter(label: str) -> widgets.BoundedIntText:
    """A number from 1 up, with arrows to step through."""
    return widgets.BoundedIntText(1, min=1, max=10**9, description=label, style=_LABELS)


def menu(label: str, options: Any, **settings: Any) -> widgets.Dropdown:
    """A drop-down list, starting at its first option."""
    return widgets.Dropdown(options=options, description=label, style=_LABELS, **settings)
