"""The workbench's controls for the method and the filter, and the state that they stand for."""

from functools import lru_cache
from typing import Any

import ipywidgets as widgets

import kit
from kit.app.analysis import plain_columns
from kit.app.controls import offer, row, visible
from kit.app.models import METHODS, Method
from kit.app.panel import box, menu, slider
from kit.app.state import Opened, Pairs, State
from kit.app.templates import name
from kit.corpus.labelled import has_labels
from kit.findings.groups import column_values, grouped

MOST_VALUES = 200
"""In the filter's list. The commonest are listed, and the others can be searched for."""
QUICK_TO_LEARN = 5000
"""A larger corpus opens on the general model, since adapting to it would more than double the wait."""
_TEXT_ALONE = ("the text alone", "")


class Settings:
    """``method`` is folded away, and ``filter`` stays in view."""

    def __init__(self) -> None:
        self.controls: dict[str, Any] = {
            "method": menu("Method", [(label, name) for name, label in METHODS.items()]),
            "taught": menu("Learn from", [_TEXT_ALONE]),
            "window": slider("Window", 10, 1, 30),
            "positive": box("Positive seeds", "", wide=True),
            "negative": box("Negative seeds", "", wide=True),
            "dayfirst": menu("Dates", [("(automatic)", ""), ("day first", True), ("month first", False)]),
            "column": menu("Only where", []),
            "value": menu("is", []),
            "search": box("Find a value", ""),
        }
        self.reset, self._notice = widgets.Button(description="Reset the seeds"), widgets.Label()
        method, taught, window, positive, negative, dayfirst, *narrowing = self.controls.values()
        self.method = widgets.VBox([row(method, taught, window), positive, negative, row(self.reset, dayfirst)])
        self.filter = row(*narrowing, self._notice)
        self._values = lru_cache(maxsize=1)(_values)

    def reset_seeds(self) -> None:
        for pole in ("positive", "negative"):
            self.controls[pole].value = ", ".join(getattr(kit.REVIEW_SEEDS, pole))

    def prepare(self, opened: Opened) -> None:
        """Start afresh, for a new corpus."""
        corpus, controls = opened.corpus, self.controls
        offer(
            controls["taught"],
            [_TEXT_ALONE, *[("the file’s stars or labels too", "label")] * has_labels(corpus.shards)],
        )
        offer(controls["column"], [("(all reviews)", ""), *((column, column) for column in plain_columns(corpus))])
        for control in ("taught", "dayfirst", "column", "search"):
            controls[control].value = ""
        controls["method"].value = "learn" if len(corpus) <= QUICK_TO_LEARN else "general"
        self.reset_seeds()

    def teach(self, labels: Pairs) -> None:
        """Have the model learn from these labels of the user's."""
        taught = self.controls["taught"]
        offer(
            taught,
            [
                *(one for one in taught.options if isinstance(one[1], str)),
                (f"{len(labels):,} of my labels too", labels),
            ],
        )
        taught.value, self.controls["method"].value = labels, "learn"

    def state(self, opened: Opened, labels: Pairs, aspects: str) -> State:
        """What the controls say. One that has no say under the chosen method is disabled."""
        now = {name: control.value for name, control in self.controls.items()}
        dayfirst, chosen = None if now["dayfirst"] == "" else now["dayfirst"], now["method"]
        self.controls["window"].disabled, self.controls["taught"].disabled = chosen != "so-pmi", chosen != "learn"
        self.controls["positive"].disabled = self.controls["negative"].disabled = chosen == "general"
        self._list_values(opened, now["column"], dayfirst)
        method = Method(chosen)
        if chosen != "general":
            method = Method(chosen, kit.Seeds(now["positive"], now["negative"]), now["window"])
        taught, value = now["taught"] if chosen == "learn" else "", self.controls["value"].value
        return State(opened, method, taught, labels, now["column"], value, dayfirst, aspects)

    def _list_values(self, opened: Opened, column: str, dayfirst: bool | None) -> None:
        choice, search, found = self.controls["value"], self.controls["search"], list[tuple[int, Any]]()
        values = found
        try:
            found = values = self._values(opened, column, dayfirst) if column else []
            if len(values) > MOST_VALUES:
                found = [one for one in values if search.value.strip().casefold() in str(one[1]).casefold()]
        finally:
            offer(choice, [(name(value), value) for _, value in sorted(found[:MOST_VALUES])])
            visible(choice, column)
            visible(search, len(values) > MOST_VALUES)
            cut = f"The list has the commonest {MOST_VALUES} of {len(found):,} values."
            self._notice.value = cut * (len(found) > MOST_VALUES)
        if column and not found:
            raise ValueError(f"“{column}” has no value" + f" with “{search.value}” in it" * bool(values))


def _values(opened: Opened, column: str, dayfirst: bool | None) -> list[tuple[int, Any]]:
    """A column's groups, the commonest first, each after its place in their natural order."""
    sizes = grouped(column_values(opened.corpus.shards, column), None, dayfirst).value_counts().sort_index()
    values = sizes.index.tolist()
    return [(place, values[place]) for place in (-sizes.to_numpy()).argsort(kind="stable").tolist()]
