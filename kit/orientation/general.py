"""The bundled general model. ``docs/model-card.md`` says what it was trained on."""

from functools import cache

import kit.orientation.reader  # noqa: F401  (It makes the model's extractor known.)
from kit.orientation.model import Model, load_model
from kit.resources import DATA


@cache
def general_model() -> Model:
    """The model that ``kit.score`` uses unless it is given another.

    >>> weights = general_model().weights["weight"]
    >>> bool(weights["superb"] > 0 > weights["NOT superb"])
    True
    """
    return load_model(DATA / "general" / "model.parquet")
