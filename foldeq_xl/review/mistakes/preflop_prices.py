"""What folding, calling and raising are worth before the flop: solved, or from a like spot."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

from foldeq_xl.core.domains import Floats
from foldeq_xl.review.play.situations import Situation
from foldeq_xl.solved_games.nearest import estimate
from foldeq_xl.solved_games.shapes import Role, Shape
from foldeq_xl.solvers.preflop.api import follow
from foldeq_xl.solvers.preflop.betting import RAISES, Move
from foldeq_xl.solvers.preflop.following import Point
from foldeq_xl.solvers.preflop.game import USUAL_RAKE, read_game

_TIGHT_RAISES = (
    "77+,A9s+,KTs+,QTs+,JTs,ATo+,KJo+",
    "88+,ATs+,KQs,AKo",
    "QQ+,AK",
    "KK+,QQ:0.5,AKs,AKo:0.5",
)
"""A rule of thumb for a tight player's first raise, 3-bet, 4-bet and any later raise."""
_WILD_SHOVES = _TIGHT_RAISES[0]
"""What is tight for an open is wild for a huge all-in."""


class Prices(NamedTuple):
    """For each of the 169 hands, in pots, against folding."""

    calling: Floats
    raising: Floats
    """By the best raise."""
    shoving: Floats | None = None
    is_assumed: bool = False
    """Whether a raiser's range is a typical one, and not solved."""


@dataclass(frozen=True)
class PreflopJob:
    spot: str
    game: str
    stacks: tuple[float, ...]
    locks: tuple[tuple[str, str], ...] = ()
    prices_a_shove: bool = False

    usual_seconds: ClassVar = 0.25

    @classmethod
    def of(cls, situation: Situation, is_raked: bool) -> "PreflopJob":
        hands = _real_raiser(situation)
        locks = ((situation.last_raise, hands),) if hands else ()
        job = cls.of_table(situation, is_raked)
        return replace(job, locks=locks, prices_a_shove=situation.did.move is Move.ALL_IN)

    @classmethod
    def of_table(cls, situation: Situation, is_raked: bool) -> "PreflopJob":
        return cls(situation.spot, situation.game + f", {USUAL_RAKE}" * is_raked, situation.stacks)

    def point(self) -> Point:
        return follow(
            self.spot, read_game(self.game, self.stacks), self.locks, ends_in_action=False
        )[0]

    def answer(self) -> Prices:
        point = self.point()
        state, (actions, _, gains, _) = point.state, point.answer()
        pot = Shape.of(state).pot * state.game.blind
        calling = point.gains_of(state.stay())
        raises = gains[[action.move in RAISES for action in actions]]
        return Prices(
            calling / pot,
            (raises.max(axis=0) if len(raises) else calling) / pot,
            point.gains_of(state.all_in()) / pot if self.prices_a_shove else None,
            any(action.move in RAISES for action in point.assumed),
        )


def _real_raiser(situation: Situation) -> str | None:
    """The range to give the last raiser where the solver's would be unfair to hero.

    The solver has only the very best behind a huge all-in, and would fault every call. It raises
    limpers and callers far more widely than people do, and 4-bets more, and would fault good folds.
    """
    shape = situation.shape
    if situation.did.move is not Move.FOLD:
        return _WILD_SHOVES if situation.is_oversized and situation.faces_all_in else None
    is_crowded = shape.others > 1 or shape.role in (Role.LIMPED, Role.CALLED)
    if (shape.raises and is_crowded and not shape.is_for_stacks) or shape.raises > 2:
        return _TIGHT_RAISES[min(shape.raises, len(_TIGHT_RAISES)) - 1]
    return None


nearest = lru_cache(maxsize=1 << 12)(estimate)
