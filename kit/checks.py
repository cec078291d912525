"""Argument checks whose errors name the argument, the value and the choices."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from kit.notes import InputError, Option, Topic


def choose(name: str, value: object, choices: Iterable[object]) -> None:
    """Raise unless ``value`` is one of ``choices``.

    >>> choose("by", "tfidf", ["df", "ig", "chi"])
    Traceback (most recent call last):
    kit.notes.InputError: by='tfidf' is not known; choose 'df', 'ig' or 'chi'
    """
    choices = list(choices)
    if value not in choices:
        raise InputError(Topic.OTHER, Option(name, value), f" is not known; choose {listed(choices)}")


def whole_number(name: str, value: object, *, least: int = 1) -> None:
    """Raise unless ``value`` is an integer of at least ``least``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(Topic.OTHER, Option(name, value), f" must be a whole number of at least {least}")


def several(values: Any) -> tuple[Any, ...]:
    """One value or many, as a tuple without repeats.

    >>> several("ADJ"), several([2, 3, 2])
    (('ADJ',), (2, 3))
    """
    return tuple(dict.fromkeys(values)) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)


def has_columns(name: str, table: object, columns: list[str], maker: str) -> None:
    """Raise unless ``table`` is a DataFrame with these columns."""
    if not set(columns) <= set(getattr(table, "columns", [])):
        raise ValueError(f"{name} must be a table from {maker}, with the columns {listed(columns, last='and')}")


def listed(values: Iterable[object], *, last: str = "or", most: int = 60) -> str:
    """The values as a phrase for a message.

    >>> listed(["a", "b", "c"], last="and")
    "'a', 'b' and 'c'"
    """
    shown = [repr(value) for value in values]
    if len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
