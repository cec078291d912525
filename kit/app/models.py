"""The models that the commands and the workbench offer."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import kit
from kit.notes import Note, Topic
from kit.scoring.learning import TooFewLabels
from kit.scoring.model import Model
from kit.scoring.seeds import REVIEW_SEEDS, Seeds

METHODS = {"learn": "adapted to these reviews", "general": "the general model", "so-pmi": "SO-PMI (the first paper)"}
_TRANSFORMER = "transformer:"


@dataclass(frozen=True)
class Method:
    """How to make a model: ``name`` is one of ``METHODS``, "transformer:" and its name, or a saved model's path."""

    name: str = "learn"
    seeds: Seeds = REVIEW_SEEDS
    window: int = 10

    def model(self, corpus: Any, labels: Any = None) -> Model:
        """The model for this corpus. Only "learn" has a use for the labels."""
        if self.name.startswith(_TRANSFORMER):
            return kit.transformer(self.name.removeprefix(_TRANSFORMER))
        if self.name in METHODS:
            makers: dict[str, Callable[[], Model]] = {
                "general": kit.general_model,
                "learn": lambda: self._learned(corpus, labels),
                "so-pmi": lambda: kit.so_pmi(corpus, seeds=self.seeds, window=self.window),
            }
            return makers[self.name]()
        if not Path(self.name).exists():
            raise ValueError(
                f"the model {self.name!r} is not known; choose {', '.join(METHODS)} or a saved model's file"
            )
        return kit.load_model(self.name)

    def _learned(self, corpus: Any, labels: Any) -> Model:
        try:
            return kit.learn(corpus, labels=labels, seeds=self.seeds)
        except TooFewLabels as error:  # They can still measure a model.
            warnings.warn(Note(Topic.LABELS, error.note, ". The model learned from the text alone."), stacklevel=1)
            return kit.learn(corpus, seeds=self.seeds)

    def code(self, labels: str | None = None) -> str:
        """``model`` as a line of Python. ``labels`` is the Python for any that it learned from."""
        seeds = f"kit.Seeds({list(self.seeds.positive)!r}, {list(self.seeds.negative)!r})"
        seeded = "corpus" if self.seeds == REVIEW_SEEDS else f"corpus, seeds={seeds}"
        calls = {
            "general": "general_model()",
            "learn": f"learn({seeded}, labels={labels})" if labels else f"learn({seeded})",
            "so-pmi": f"so_pmi({seeded}, window={self.window})",
        }
        return f"model = kit.{calls[self.name]}"
