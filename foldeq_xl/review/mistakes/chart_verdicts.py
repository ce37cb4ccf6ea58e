"""A player's own charts as the standard, in the spots that they were made for."""

from typing import NamedTuple

import numpy as np

from foldeq_xl.cards.charts import SEATS, SPOTS, PreflopSpot, usual_sizes
from foldeq_xl.core.domains import Floats
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.mistake import Fault
from foldeq_xl.review.mistakes.own_charts import Charts, baseline_weights
from foldeq_xl.review.mistakes.preflop_verdicts import PreflopDecision, edge_words, plays_words
from foldeq_xl.solved_games.shapes import Role

_SHALLOWEST = 60
_NEAR_IN_SIZE = 0.25


class Chart(NamedTuple):
    """How often each hand that comes to a spot calls, and raises."""

    calls: Floats
    raises: Floats

    def fault(self, decision: PreflopDecision, cost: float) -> Fault | None:
        plays = (self.calls + self.raises).round(2)
        played, folded = plays[decision.hand], decision.play.choice is Choice.FOLD
        if played != folded and not decision.is_open_limp:  # it is not always played the other way
            return None
        better = plays_words(self.calls[decision.hand], self.raises[decision.hand])
        why = f"Here your chart plays {edge_words(plays, decision.hand)}."
        return decision.faulted(better, why, cost)


def chart_for(decision: PreflopDecision, own: Charts) -> Chart | None:
    """None unless the player has a chart for this spot, and would come to it with this hand."""
    spot = _spot_of(decision) if own else None
    if not spot or not own.keys() & {spot.calling, spot.raising}:
        return None
    calls, raises = (_weights(name, own) for name in (spot.calling, spot.raising))
    # A player may have replaced the earlier chart and not this one.
    arrives = np.maximum(_weights(spot.before.raising, own) if spot.before else 1, calls + raises)
    if not arrives[decision.hand]:
        return None
    return Chart(calls / np.maximum(arrives, 1e-9), raises / np.maximum(arrives, 1e-9))


def _weights(name: str | None, own: Charts) -> Floats:
    if name is None:
        return np.zeros(169)
    return own[name] if name in own else baseline_weights(name)


def _spot_of(decision: PreflopDecision) -> PreflopSpot | None:
    situation, shape = decision.situation, decision.situation.shape
    is_usual = situation.seats > 2 and situation.blind == 1 and not situation.has_antes
    is_usual &= shape.depth >= _SHALLOWEST and not decision.result.tournament
    role = Role.RAISED if shape.raises > 1 else Role.NOTHING
    has_two = shape.others == bool(shape.raises) and not shape.callers and shape.role == role
    if not (is_usual and has_two) or max(shape.seat, shape.raiser) >= len(SEATS):
        return None
    seat, raiser = SEATS[-1 - shape.seat], SEATS[-1 - shape.raiser]
    spot = PreflopSpot(seat, shape.raises, raiser if shape.raises else "")
    if spot not in SPOTS or not shape.raises:
        return spot if spot in SPOTS else None
    usual = usual_sizes(*((seat, raiser) if shape.raises == 2 else (raiser, seat)))[
        shape.raises - 1
    ]
    return spot if abs(situation.price / usual - 1) <= _NEAR_IN_SIZE else None
