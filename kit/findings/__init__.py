"""What scores say: aspects, themes, groups, phrases and contrary text. All come from the contributions."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """A module here, loaded on first use. That lets ``Scores``, which lies above them, offer them as its methods."""
    if name not in ("aspects", "groups", "opinions", "phrases", "queries", "themes"):
        raise AttributeError(name)
    return import_module(f"kit.findings.{name}")
