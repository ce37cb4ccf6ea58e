"""The things that a review may tell a player to do differently.

A mistake and a finding that call for the same change are one piece of advice.
"""

from enum import Enum
from typing import NamedTuple

from foldeq_xl.core.positions import SMALL_BLIND

LATE_SEATS = ("CO", "BTN")


class Topic(Enum):
    """Something to do less or more, with the advice for each."""

    LIMP = "Raise or fold when you are first in", ""
    OPEN_EARLY = "Open fewer hands before the CO", "Open more hands before the CO"
    OPEN_LATE = "Open fewer hands from the CO and BTN", "Open more hands from the CO and BTN"
    OPEN_SMALL_BLIND = (
        "Play fewer hands first in from the small blind",
        "Play more hands first in from the small blind",
    )
    JOIN_LIMPERS = "Play fewer hands behind limpers", "Play more hands behind limpers"
    FACE_A_RAISE = (
        "Play fewer hands against a raise, outside the big blind",
        "Play more hands against a raise, outside the big blind",
    )
    DEFEND = "Fold the big blind more often", "Defend the big blind more often"
    THREE_BET = "3-bet only strong hands", "3-bet more often"
    FACE_A_RERAISE = "Fold more often to re-raises", "Fold less often to re-raises"
    SHOVE = "Shove fewer hands", "Shove more hands with a short stack"
    CALL_A_SHOVE = "Call fewer all-ins", "Call more all-ins"

    C_BET = "C-bet less often with nothing", "C-bet more often with nothing"
    STAB = (
        "Bluff the flop and turn less when they check",
        "Bluff the flop and turn when they show weakness",
    )
    BLUFF_RIVER = (
        "Bluff the river less, even when they check",
        "Bluff the river when they show weakness",
    )
    BARREL_TURN = "Give up more bluffs on the turn", "Keep bluffing on the turn"
    BARREL_RIVER = "Give up more bluffs on the river", "Keep bluffing on the river"
    BLUFF_RAISE = (
        "Raise after the flop only with strong hands",
        "Raise their bets as a bluff more often",
    )
    FACE_A_BET = "Fold more often on the flop and turn", "Fold less often on the flop and turn"
    CALL_BIG = (
        "Fold to big river bets and raises without a strong hand",
        "Call big river bets more often",
    )
    CALL_SMALL = "Fold weak hands to small river bets too", "Call small river bets more often"
    VALUE = "Keep the pot smaller with medium hands", "Bet and raise your good hands"
    VALUE_SIZE = "", "Bet more on the river with two pair or better"

    @classmethod
    def of_opening(cls, position: str) -> "Topic":
        if position == SMALL_BLIND:
            return cls.OPEN_SMALL_BLIND
        return cls.OPEN_LATE if position in LATE_SEATS else cls.OPEN_EARLY


class Change(NamedTuple):
    topic: Topic
    is_more: bool

    @property
    def opposite(self) -> "Change":
        return Change(self.topic, not self.is_more)

    def __str__(self) -> str:
        return self.topic.value[self.is_more]
