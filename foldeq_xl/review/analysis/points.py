"""The parts of a summary, which a sheet, a terminal and a page all show alike."""

from typing import NamedTuple


class Point(NamedTuple):
    headline: str
    figure: str = ""
    """A few words to set beside the headline, such as "-102 bb"."""
    text: str = ""
    small_print: str = ""


class Section(NamedTuple):
    title: str
    points: list[Point]
    note: str = ""
    """What the points rest on and where to find more, or why there are none."""


def big_blinds(amount: float) -> str:
    return f"{round(amount):+,} bb" if abs(amount) >= 9.5 else f"{amount:+.1f} bb"
