"""The names that players give to a way of putting chips in."""

from enum import StrEnum

from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.view import View


class Aggression(StrEnum):
    """The broad kind of a bet or raise."""

    OPEN = "Open"
    THREE_BET = "3-bet"
    FOUR_BET = "4-bet+"
    BET = "Bet"
    RAISE = "Raise"


class LineName(StrEnum):
    OPEN = "Open"
    ISOLATION = "Raise limpers"
    THREE_BET = "3-bet"
    FOUR_BET = "4-bet+"
    LIMP = "Limp"
    CALL = "Call a raise"
    CALL_THREE_BET = "Call a 3-bet"
    CALL_FOUR_BET = "Call a 4-bet+"

    C_BET = "C-bet"
    DELAYED_C_BET = "Delayed c-bet"
    BARREL = "Barrel"
    LEAD = "Lead"
    STAB = "Stab"
    """A bet when checked to, by a player who did not bet the street before."""
    CHECK_RAISE = "Check-raise"
    RAISE = "Raise"


_CALLS = (LineName.LIMP, LineName.CALL, LineName.CALL_THREE_BET, LineName.CALL_FOUR_BET)


def aggression(street: int, decision: Event) -> Aggression:
    """What a bet or raise is, or would have been."""
    if street:
        return Aggression.RAISE if decision.raises else Aggression.BET
    return (Aggression.OPEN, Aggression.THREE_BET, Aggression.FOUR_BET)[min(decision.raises, 2)]


def call_line(decision: Event) -> LineName:
    """The name of a preflop call."""
    return _CALLS[min(decision.raises, len(_CALLS) - 1)]


def raise_line(view: View, street: int, turn: int) -> LineName:
    """What any player's bet or raise at this turn is, or would have been."""
    *earlier, decision = view.streets[street][: turn + 1]
    if not street:
        if decision.raises:
            return LineName.THREE_BET if decision.raises == 1 else LineName.FOUR_BET
        return (
            LineName.OPEN
            if all(each.choice is Choice.FOLD for each in earlier)
            else LineName.ISOLATION
        )
    player = decision.player
    if decision.raises:
        own = [each.choice for each in earlier if each.player == player]
        return LineName.CHECK_RAISE if own == [Choice.CHECK] else LineName.RAISE

    leader = _last_to_raise(view, street - 1)
    if leader == player:
        return LineName.C_BET if street == 1 else LineName.BARREL
    if street == 2 and not leader and _last_to_raise(view, 0) == player:
        return LineName.DELAYED_C_BET
    checked = {each.player for each in earlier}
    leader_is_to_act = decision.behind.get(leader) and leader not in checked
    return LineName.LEAD if leader_is_to_act or not checked else LineName.STAB


def _last_to_raise(view: View, street: int) -> str:
    return last.player if (last := view.last_raise(street)) else ""
