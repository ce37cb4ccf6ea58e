"""What calling and re-raising are worth before the flop, heads-up, for each starting hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.deck import COMBOS, Cells, combos, filled_cells
from foldeq_xl.cards.flop_share import heads_up_share
from foldeq_xl.cards.heads_up import pots_against, unblocked
from foldeq_xl.cards.ranges import read_live_range, read_range
from foldeq_xl.core.domains import AMOUNT, POSITIVE, ROUNDING, Domain, Floats
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote

RULE_OF_THUMB = "rule of thumb"
REALISATION = Domain("from 0% to 500%", low=0, high=5)

_IS_IN_POSITION = {"ip": True, "in position": True, "oop": False, "out of position": False}
_ROUNDS, _BLUR = 6, 0.02
"""In finding the hands that you play. One that gains or loses this share of the pot is mixed."""
_RAISES_INSTEAD = 0.55
"""A hand with more equity is left out of those with which you call."""


def call_grid(
    pot: float,
    to_call: float,
    stack: float,
    villain_range: Cells,
    position: Cells,
    rake_called: float = 0.0,
    realisation: ArrayLike = RULE_OF_THUMB,
) -> Floats:
    """Each starting hand's EV of calling, against folding: 13 x 13, NaN if it cannot be dealt.

    EV = share * (pot + to_call - rake_called) - to_call

    The button opens to 2.5. From the big blind, 54s is a call and 72o is not:

    >>> evs = call_grid(4, 1.5, 99, "BTN open", "OOP", 0.275)
    >>> bool(evs[9, 10] > 0), bool(evs[12, 7] < 0)
    (True, True)
    """
    pot, to_call = POSITIVE.check_one("pot", pot), AMOUNT.check_one("to_call", to_call)
    if to_call > pot:
        raise DomainError("to_call is more than pot, which includes the bet that you face")
    flop = _AfterTheCall.read(
        pot + to_call, "to_call", to_call, stack, position, rake_called, realisation
    )
    villain = _Against.of(read_live_range("villain_range", villain_range))
    evs = flop.evs(villain, lambda worth: worth - to_call, has_raised=False)
    return np.where(villain.combos > 0, evs, np.nan)


def reraise_grid(
    pot: float,
    bet: float,
    villain_call: float,
    stack: float,
    villain_range: Cells,
    calling_range: Cells,
    raising_range: Cells,
    position: Cells,
    rake_called: float = 0.0,
    realisation: ArrayLike = RULE_OF_THUMB,
) -> Floats:
    """Each starting hand's EV of raising, against folding: 13 x 13, NaN if it cannot be dealt.

    EV = folds * pot + calls * (the flop's worth - bet) + raises * max(-bet, EV for stacks)

    The big blind 3-bets a button open to 11. Aces gain, and 72o loses:

    >>> answers = "BTN open", "BTN call 3-bet v BB", "BTN 4-bet v BB"
    >>> evs = reraise_grid(4, 10, 8.5, 99, *answers, "OOP")
    >>> bool(evs[0, 0] > 4), bool(evs[12, 7] < 0)
    (True, True)
    """
    pot, bet = POSITIVE.check_one("pot", pot), AMOUNT.check_one("bet", bet)
    villain_call = AMOUNT.check_one("villain_call", villain_call)
    if villain_call > bet * (1 + ROUNDING):
        raise DomainError("villain_call is more than bet, though villain has raised already")
    called_pot = pot + bet + villain_call
    flop = _AfterTheCall.read(called_pot, "bet", bet, stack, position, rake_called, realisation)

    held = read_live_range("villain_range", villain_range)
    raising = np.minimum(held, read_range("raising_range", raising_range))
    calling = np.minimum(held - raising, read_range("calling_range", calling_range))
    calls, raises = _Against.of(calling), _Against.of(raising)
    dealt = combos().by_hand(unblocked(held))

    for_stacks = raises.equity * (flop.pot + 2 * flop.behind - flop.rake) - flop.behind
    uncalled = (dealt - calls.combos - raises.combos) * pot
    uncalled += raises.combos * (np.maximum(for_stacks, 0) - bet)
    dealt[dealt <= 0] = np.nan
    return flop.evs(
        calls, lambda worth: (uncalled + calls.combos * (worth - bet)) / dealt, has_raised=True
    )


class _Against(NamedTuple):
    """A range as each of hero's starting hands meets it."""

    weights: Floats
    """Of each of its own starting hands."""
    combos: Floats
    """The weight that hero's cards leave, summed over the hand's suits."""
    equity: Floats
    """0 where they leave none."""

    @classmethod
    def of(cls, weights: Floats) -> "_Against":
        left = combos().by_hand(unblocked(weights))
        won = combos().by_hand(pots_against(np.arange(COMBOS, dtype=np.intp), weights))
        by_hand = combos().by_hand(weights) / combos().by_hand(np.ones_like(weights))
        return cls(by_hand.ravel(), left, won / np.where(left > 0, left, 1))


class _AfterTheCall(NamedTuple):
    """The table once the last bet is called."""

    pot: float
    behind: float
    rake: float
    in_position: bool
    realisation: Floats | None
    """None for the rule of thumb."""

    @classmethod
    def read(
        cls,
        pot: float,
        cost_name: str,
        cost: float,
        stack: float,
        position: Cells,
        rake: float,
        realisation: ArrayLike,
    ) -> "_AfterTheCall":
        stack, rake = POSITIVE.check_one("stack", stack), AMOUNT.check_one("rake_called", rake)
        if cost > stack * (1 + ROUNDING):
            raise DomainError(f"{cost_name} is more than stack; count only the effective stack")
        if rake > pot:
            raise DomainError("rake_called is more than the final pot")
        behind = stack - cost if cost < stack * (1 - ROUNDING) else 0.0
        return cls(pot, behind, rake, _read_position(position), _read_realisation(realisation))

    def evs(self, villain: _Against, ev: Callable[[Floats], Floats], has_raised: bool) -> Floats:
        """Each hand's EV, given how that follows from the chips it collects on the flop.

        What a hand collects depends a little on your other hands: those that make the same play.
        """
        pot = self.pot - self.rake
        if not self.behind:
            return ev(villain.equity * pot)
        if self.realisation is not None:
            return ev(np.minimum(villain.equity * self.realisation, 1) * pot)
        may_play = (has_raised | (villain.equity < _RAISES_INSTEAD)).ravel()
        played, spr = may_play * 1.0, self.behind / self.pot
        for _ in range(_ROUNDS):
            shares = heads_up_share(played, villain.weights, spr, self.in_position, has_raised)
            evs = ev(shares.reshape(13, 13) * pot)
            gains = np.nan_to_num(evs.ravel() / (_BLUR * self.pot))
            best = gains.max(where=may_play, initial=gains.min())
            played = may_play * (played + 1 + np.tanh(gains - min(best, 0))) / 3
        return evs


def _read_position(cells: Cells) -> bool:
    typed = " ".join(" ".join(map(str, filled_cells(cells))).split())
    if typed.lower() not in _IS_IN_POSITION:
        raise WrongKindError(f'position must be "IP" or "OOP", after the flop, not {quote(typed)}')
    return _IS_IN_POSITION[typed.lower()]


def _read_realisation(given: ArrayLike | None) -> Floats | None:
    if given is None or (isinstance(given, str) and given in ("", RULE_OF_THUMB)):
        return None
    shares = REALISATION.check("realisation", given)
    if shares.shape not in ((), (13, 13)):
        raise WrongKindError("realisation must be one number, or a 13 x 13 grid")
    return shares
