"""The bundled general model. ``docs/model-card.md`` says what it was trained on."""

from functools import cache

from kit.resources import DATA
from kit.scoring.model import Model
from kit.scoring.storage import load_model


@cache
def general_model() -> Model:
    """The model that ``kit.score`` uses unless it is given another.

    >>> weights = general_model().weights["weight"]
    >>> bool(weights["superb"] > 0 > weights["awful"])
    True
    """
    return load_model(DATA / "general" / "model.parquet")
