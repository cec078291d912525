"""All that the workbench's user has chosen. The screen, the downloads and the code are each made from this alone."""

import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import kit
from kit.app.analysis import Analysis
from kit.app.aspect_names import typed_aspects
from kit.app.models import Method
from kit.app.validation import Validation, validation
from kit.corpus.corpus import Corpus
from kit.scoring.learning import FEWEST_LABELS

_IMPORTS = {
    "datetime": "import datetime",
    "decimal": "from decimal import Decimal",
    "pandas": "from pandas import Timedelta, Timestamp",
}
Pairs = tuple[tuple[Any, str], ...]
"""Labels as (id, label), which unlike a dict cannot change."""


@dataclass(frozen=True, eq=False)
class Opened:
    """A corpus, what the user calls it, and the Python that reads it."""

    corpus: Corpus
    name: str
    code: str


@dataclass(frozen=True)
class State:
    """``labels`` are the user's own. ``taught`` is what the model learns from: some of those, "label", or nothing."""

    opened: Opened
    method: Method
    taught: Pairs | str
    labels: Pairs
    column: str
    value: Any
    dayfirst: bool | None
    aspects: str

    @property
    def dates(self) -> str:
        """The argument that says which way round the dates are, if the user has."""
        return "" if self.dayfirst is None else f", dayfirst={self.dayfirst}"

    @property
    def names(self) -> str:
        """The argument that names the user's aspects."""
        names = typed_aspects(self.aspects)
        return "" if names is None else repr(names if any(names.values()) else list(names))

    def code(self, scores: kit.Scores) -> str:
        """The Python that makes ``corpus``, ``model`` and these scores. Labels that were too few are left out."""
        only = f".only({self.column!r}, {self.value!r}{self.dates})" if self.column else ""
        model = self.method.code(repr(_labels(self.taught)) if "labels" in scores.model.about else None)
        # An id or a group may be a date, which is written with its type's name.
        kinds = {type(value) for value in [self.value, *scores.documents["id"][:1].tolist()]}
        imports = sorted({_IMPORTS[module] for kind in kinds if (module := kind.__module__.split(".")[0]) in _IMPORTS})
        return "\n".join(
            [*imports, "import kit", "", self.opened.code, model, f"scores = kit.score(corpus, model){only}"]
        )


class Results:
    """What follows from a state. Each slow step is done again only when something that it depends on has changed."""

    def __init__(self) -> None:
        self._scored, self._only = lru_cache(maxsize=2)(_scored), lru_cache(maxsize=2)(kit.Scores.only)
        self._analysis, self._validation = lru_cache(maxsize=2)(_analysis), lru_cache(maxsize=2)(_validation)

    def analysis(self, state: State) -> Analysis:
        """Any warning from making the model is given again each time, since it still holds."""
        whole, warned = self._scored(state.opened, state.method, state.taught)
        for message in warned:
            warnings.warn(message, stacklevel=1)
        scores = self._only(whole, state.column, state.value, dayfirst=state.dayfirst) if state.column else whole
        title = state.opened.name + f" where {state.column} is {state.value}" * bool(state.column)
        return self._analysis(state.opened, scores, title, state.aspects, state.dayfirst)

    def validation(self, state: State, scores: kit.Scores, *, fewest: int = FEWEST_LABELS) -> Validation | None:
        """Against the user's labels, if there are so many, and otherwise against the file's."""
        usable = len(state.labels) >= fewest and any(label in ("positive", "negative") for _, label in state.labels)
        return self._validation(state.opened, scores, state.labels if usable else ())


def _labels(given: Pairs | str) -> Any:
    """As ``kit.learn`` takes them."""
    return (given if isinstance(given, str) else dict(given)) or None


def _scored(opened: Opened, method: Method, taught: Pairs | str) -> tuple[kit.Scores, list[Any]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        scores = kit.score(opened.corpus, method.model(opened.corpus, _labels(taught)))
    return scores, [warning.message for warning in caught]


def _analysis(opened: Opened, scores: kit.Scores, title: str, aspects: str, dayfirst: bool | None) -> Analysis:
    return Analysis(opened.corpus, scores, title, typed_aspects(aspects), dayfirst=dayfirst)


def _validation(opened: Opened, scores: kit.Scores, labels: Pairs) -> Validation | None:
    return validation(opened.corpus, scores, _labels(labels))
