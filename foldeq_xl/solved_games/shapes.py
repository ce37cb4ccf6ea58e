"""The few facts that tell whether two decisions before the flop are alike."""

from enum import IntEnum
from typing import NamedTuple

from foldeq_xl.solvers.preflop.betting import State

COMMITTED = 0.5
"""The share of the effective stack from which the rest goes in too."""


class Role(IntEnum):
    """What the seat to act has done so far."""

    NOTHING, LIMPED, CALLED, RAISED = range(4)


class Shape(NamedTuple):
    """Amounts are in big blinds, or in straddles. Seats count back from the last to act."""

    raises: int
    role: Role
    is_for_stacks: bool
    callers: int
    """Since the last raise, or the limpers."""
    others: int
    """How many other players have entered the pot."""
    seat: int
    raiser: int
    in_position: bool
    """Against the last raiser."""
    pot: float
    to_call: float
    """Neither counts chips that the seat cannot match."""
    depth: float
    """The effective stack against the last raiser, or else against the deepest opponent."""

    @classmethod
    def of(cls, state: State) -> "Shape":
        seat, raisers, game = state.seat, state.raisers, state.game
        raiser = raisers[-1] if raisers else None
        depth = state.stack if raiser is None else min(state.stack, game.most[raiser])
        level = min(state.price, game.most[seat])
        pot = state.pot - sum(max(bet - level, 0) for bet in state.bets)
        role = Role.CALLED if state.bets[seat] > game.blind else Role.LIMPED

        def from_the_end(place: int) -> int:
            return (-place - (not game.seats.straddle)) % len(state.bets)

        return cls(
            min(len(raisers), 4),
            Role.RAISED if seat in raisers else role if seat in state.entered else Role.NOTHING,
            level >= COMMITTED * depth,
            state.callers,
            len(state.entered - {seat}),
            from_the_end(seat),
            0 if raiser is None else from_the_end(raiser),
            raiser is not None and state.acts_after(seat, raiser),
            pot / game.blind,
            (level - state.bets[seat]) / game.blind,
            depth / game.blind,
        )

    @property
    def odds(self) -> float:
        return self.to_call / (self.pot + self.to_call)
