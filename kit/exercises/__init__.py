"""The course's exercises: ``check`` marks an answer, and ``solution`` shows one."""

from kit.exercises import first_paper, in_practice, second_paper  # noqa: F401  (Importing them registers their checks.)
from kit.exercises.marking import check
from kit.exercises.solutions import solution

__all__ = ["check", "solution"]
