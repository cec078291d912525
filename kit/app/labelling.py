"""The workbench's tab for labelling a sample, and seeing how well the model does on it."""

import ipywidgets as widgets
import pandas as pd

from kit.app.analysis import Analysis
from kit.app.controls import row
from kit.app.panel import counter
from kit.app.state import Results, State
from kit.app.tabs import Pressed, Shown, Tab
from kit.app.templates import drawn
from kit.scoring.learning import FEWEST_LABELS

CLASSES = ("positive", "neutral", "negative")
A_PAGE, A_SHEET = 5, 100


class Labelling(Tab):
    """No score is shown beside a review, so that none can sway its label."""

    title = "Label"

    def __init__(self, pressed: Pressed) -> None:
        self.learn = widgets.Button(description="Learn from my labels", layout={"width": "auto"})
        self.upload = widgets.FileUpload(description="Upload labels")
        super().__init__(pressed, row(self.learn, self.upload), label_page=counter("Page"))

    def draw(self, state: State, results: Results) -> Shown:
        analysis, labels = results.analysis(state), dict(state.labels)
        self.learn.disabled = len(labels) < FEWEST_LABELS or state.taught == state.labels
        rows, pages = self._paged("label_page", len(analysis.sample), A_PAGE)
        checked = results.validation(state, analysis.scores, fewest=1)
        checked = checked if checked and checked.chosen else None
        html = drawn(
            "to_label",
            rows=analysis.sample[rows].assign(label=lambda rows: rows["id"].map(labels)),
            classes=CLASSES,
            pages=pages,
            count=len(labels),
            fewest=FEWEST_LABELS,
            checked=checked,
            about=analysis.scores.model.about,
        )
        if checked is None:
            return Shown(html, analysis.scores.documents, "scores.documents")
        own = {id: label for id, label in state.labels if id in analysis.by_id.index}
        return Shown(
            html,
            checked.table,
            f"labels = {own!r}\nkit.compare({{'kit': scores}}, corpus, labels=labels)[['n', 'accuracy']]",
        )


def sheet(analysis: Analysis, state: State) -> pd.DataFrame:
    """The start of the sample, to fill in elsewhere, with every label that these reviews have been given."""
    labels = dict(state.labels)
    ids = dict.fromkeys([*analysis.sample["id"][:A_SHEET], *(id for id in labels if id in analysis.by_id.index)])
    return analysis.by_id.loc[list(ids), ["text"]].assign(label=[labels.get(id, "") for id in ids])
