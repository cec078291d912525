"""What the kit tells its user, as values. Python, the command line and the workbench each word their options."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple


class Topic(StrEnum):
    """What a note or an error is about."""

    FILES = auto()
    ENCODING = auto()
    ROWS = auto()
    COLUMNS = auto()
    LABELS = auto()
    SOME_FOREIGN = auto()
    MOSTLY_FOREIGN = auto()
    OTHER = auto()


class Option(NamedTuple):
    """An option that a message names, with its value if the message gives one."""

    name: str
    value: Any = None

    def __str__(self) -> str:
        return f"{self.name}=" + ("" if self.value is None else repr(self.value))


class Note(str):
    """A message. As a string it is worded for Python.

    >>> note = Note(Topic.LABELS, "Set ", Option("cut", (1, 3)), ".")
    >>> note, note.worded(lambda option: f"--{option.name}")
    ('Set cut=(1, 3).', 'Set --cut.')
    """

    topic: Topic
    parts: tuple[str | Option, ...]

    def __new__(cls, topic: Topic, *parts: str | Option) -> Note:
        note = super().__new__(cls, "".join(map(str, parts)))
        note.topic = topic
        note.parts = tuple(inner for part in parts for inner in (part.parts if isinstance(part, Note) else [part]))
        return note

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.topic, *self.parts

    def worded(self, spell: Callable[[Option], str]) -> str:
        """The message, with each option as ``spell`` names it."""
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.parts)


class InputError(ValueError):
    """Something that the user can put right. ``note`` says what, and how."""

    def __init__(self, topic: Topic, *parts: str | Option) -> None:
        super().__init__(topic, *parts)
        self.note = Note(topic, *parts)

    def __str__(self) -> str:
        return str(self.note)


def worded(message: object, spell: Callable[[Option], str]) -> str:
    """Any note, warning or error as text, with options as ``spell`` names them."""
    if isinstance(message, InputError):
        message = message.note
    elif isinstance(message, Warning) and message.args:
        message = message.args[0]
    return message.worded(spell) if isinstance(message, Note) else str(message)


def about(notes: Iterable[Note], *topics: Topic) -> list[Note]:
    """The notes on these topics."""
    return [note for note in notes if note.topic in topics]


def counted(count: int, noun: str) -> str:
    """``"1 row"`` or ``"1,200 rows"``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
