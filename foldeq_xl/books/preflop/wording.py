"""What has happened in a spot, and what a raise would be, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from foldeq_xl.cards.charts import RAISES


class PastAction(NamedTuple):
    seat: str
    move: str
    """One of "call", "raise" and "all in"."""
    to: float


def story(you: str, actions: Sequence[PastAction]) -> str:
    """
    >>> story("BTN", [PastAction("BTN", "raise", 2), PastAction("BB", "all in", 19)])
    'You open to 2bb, BB 3-bets all in.'
    """
    steps = []
    for verb, (seat, move, to) in zip(RAISES, actions, strict=False):
        verb, size = ("limp", "") if move == "call" else (verb, f" to {to:g}bb")
        who = f"you {verb}" if seat == you else f"{seat} {verb}s"
        steps.append(who + (" all in" if move == "all in" else size))
    words = ", ".join(steps) or "nobody has entered the pot"
    return f"{words[0].upper()}{words[1:]}."


def raise_words(raises: int, to: float, is_limped: bool = False) -> str:
    """For the raise that follows so many others. A size of 0 is all in."""
    verb = "raise" if is_limped else RAISES[raises]
    return f"{verb} to {to:g}bb" if to else f"{verb} all in"
