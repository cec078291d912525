"""Marking an answer. Whatever a student hands in, the result is a line of advice and never a traceback."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

Check = Callable[[Any], None]
"""It returns if the answer is right, and otherwise raises ``NotYet``."""

CHECKS: dict[str, Check] = {}
TWO_PLACES = 0.0051
"""How far a number may be out, so that one rounded to two decimal places is right."""


class NotYet(Exception):
    """What is wrong with an answer, and what to look at."""


@dataclass(frozen=True, repr=False)
class Mark:
    """Whether an answer is right, and if not, what to look at."""

    right: bool
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        from kit.views.text import note

        return note(self.message)


def check(number: str, answer: Any = ...) -> Mark:
    """Mark the answer to an exercise.

    >>> check("07.1", 0.9)
    ✓ 07.1 is right.
    >>> check("07.1", "most")
    ✗ 07.1: The answer should be a number, not 'most'.
    """
    if not isinstance(number, str) or number not in CHECKS:
        return Mark(False, f"There is no check for {_shown(number)}. Give its number in quotes, such as '01.2'.")
    if answer is ...:
        return Mark(False, f"{number}: Put your answer in place of the three dots, and run the cell again.")
    try:
        CHECKS[number](answer)
    except NotYet as advice:
        return Mark(False, f"{number}: {advice}" if isinstance(advice, _Untouched) else f"✗ {number}: {advice}")
    except Exception as error:  # The kit refused the answer, and its message says why.
        return Mark(False, f"✗ {number}: That could not be used. {error}")
    return Mark(True, f"✓ {number} is right.")


class _Untouched(NotYet):
    """The exercise has not been tried, so it is not marked as wrong."""


def exercise(number: str) -> Callable[[Check], Check]:
    """Registers a function as the check of this exercise."""
    return lambda function: CHECKS.setdefault(number, function)


def require(holds: Any, advice: str) -> None:
    """Give this advice unless the condition holds."""
    if not holds:
        raise NotYet(advice)


def of_kind(answer: Any, kind: Any, wanted: str) -> Any:
    """The answer, if it is of this type. ``wanted`` is the type in words."""
    require(isinstance(answer, kind), f"The answer should be {wanted}, not {_shown(answer)}.")
    return answer


def called(function: Any, *arguments: Any) -> Any:
    """What the student's function returns."""
    require(callable(function), "Give the check your function itself: its name, with no brackets after it.")
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        given = ", ".join(map(_shown, arguments))
        raise NotYet(f"Given {given}, your function stopped with {type(error).__name__}: {error}") from error
    if result is ...:
        raise _Untouched("Put your code in place of the three dots, and run the cell again.")
    require(result is not None, "Your function gave nothing back. Does it end with return?")
    return result


def expect(
    answer: Any, right: Any, hint: str, *slips: tuple[Any, str], within: float = TWO_PLACES, case: Iterable[Any] = ()
) -> None:
    """Give advice unless the answer is ``right``: that of the slip which leads to it, or else the ``hint``.

    ``case`` is what the student's function was given, if the answer came from one.
    """
    if isinstance(right, bool):
        of_kind(answer, bool | np.bool_, "True or False")
    elif isinstance(right, Real):
        of_kind(answer, Real, "a number")
    else:
        of_kind(answer, type(right), "text in quotes" if isinstance(right, str) else f"a {type(right).__name__}")

    def matches(value: Any) -> bool:
        return abs(float(answer) - float(value)) <= within if isinstance(right, Real) else answer == value

    if not matches(right):
        given = ", ".join(map(_shown, case))
        opening = f"Given {given}, your function gave {_shown(answer)}." if given else f"It is not {_shown(answer)}."
        raise NotYet(f"{opening} {next((advice for value, advice in slips if matches(value)), hint)}")


def _shown(value: Any) -> str:
    """A value, short enough for a message."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return f"{value:.4g}"
    if value is None or isinstance(value, str | int | list | tuple):
        return reprlib.repr(value)
    return f"a {type(value).__name__}"
