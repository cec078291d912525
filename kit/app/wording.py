"""How the command line and the workbench name the options that a note or an error speaks of."""

from kit.checks import listed
from kit.notes import Option

CONTROLS = {
    "text": "Text",
    "label": "Label",
    "rating": "Rating",
    "id": "Id",
    "cut": "Rating cut",
    "encoding": "Encoding",
    "header": "Header row",
    "aspects": "Your aspects",
}
"""The workbench's label for each option that a message may name."""


def typed_row(typed: str) -> int | str:
    """The header's row as ``kit.read`` takes it: a number, or the word that was typed."""
    return int(typed) if typed.isdecimal() else typed


def as_flag(option: Option) -> str:
    """The option as it is typed in a command.

    >>> as_flag(Option("text", ["title", "body"])), as_flag(Option("cut", (1, 3))), as_flag(Option("cut"))
    ('--text "title" --text "body"', '--cut 1 3', '--cut')
    """
    name, value = option
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    if isinstance(value, list):
        return " ".join(as_flag(Option(name, one)) for one in value)
    values = value if isinstance(value, tuple) else () if value is None else (value,)
    return " ".join([f"--{name}", *(f'"{one}"' if isinstance(one, str) else f"{one:g}" for one in values)])


def as_control(option: Option) -> str:
    """The option as the workbench shows it.

    >>> as_control(Option("text", ["title", "body"])), as_control(Option("header", 2))
    ("“Title” and “Text” ('title' and 'body')", '“Header row” (2)')
    """
    name, value = option
    if name == "dayfirst":
        return "“Dates” to “day first”" if value else "to “month first”"
    label = "“Title” and “Text”" if isinstance(value, list) else f"“{CONTROLS.get(name, name.capitalize())}”"
    values = value if isinstance(value, list | tuple) else [value]
    return label if value is None else f"{label} ({listed(values, last='and')})"
