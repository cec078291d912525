"""One palette for every chart and highlight, from Okabe and Ito's colour-blind-safe set."""

POSITIVE, NEGATIVE = "#0072b2", "#d55e00"
NEUTRAL = "#7a7a7a"
OTHERS = ["#009e73", "#cc79a7", "#e69f00", "#333333", "#56b4e9"]
"""For series that are not polarities."""


def tint(colour: str, opacity: float) -> str:
    """A see-through colour, which leaves text legible on a light page and on a dark one.

    >>> tint(POSITIVE, 0.5)
    'rgba(0, 114, 178, 0.50)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity:.2f})"
