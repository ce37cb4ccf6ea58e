"""Whether a decision before the flop was a mistake, given the prices, and how to say so.

Only folding against playing on is judged, and an open limp. Verdicts on calling against raising are
wrong too often.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from foldeq_xl.cards.deck import HAND_NAMES
from foldeq_xl.core.positions import BIG_BLIND, SMALL_BLIND
from foldeq_xl.core.wording import counted
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.mistake import Fault
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob, Prices
from foldeq_xl.review.play.changes import Change, Topic
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.situations import Situation
from foldeq_xl.solved_games.shapes import Role
from foldeq_xl.solvers.preflop.betting import Move

MARGIN, AGAINST_A_RERAISE, MULTIWAY, ASSUMED = 0.05, 0.08, 0.1, 0.12
"""A mistake loses more than this share of the pot."""
PLACES = {hand: place for place, hand in enumerate(HAND_NAMES)}

SMALLEST_LOSS = 0.1
"""In big blinds. First in, the margin alone would fault opens that good players make."""
_NEARLY_PLAYABLE = 0.02
"""If some way of playing on loses less than this, the fault would be in the way, not the hand."""
_BLINDS, _USUAL_DEPTH = (SMALL_BLIND, BIG_BLIND), 60
_LIMPS_UP_TO = 30
"""With antes and no more big blinds than this, good players have limps."""
_WHERE = {
    Topic.OPEN_EARLY: "first in before the CO",
    Topic.OPEN_LATE: "first in from the CO or BTN",
    Topic.OPEN_SMALL_BLIND: "first in from the small blind",
    Topic.JOIN_LIMPERS: "behind limpers",
    Topic.FACE_A_RAISE: "against a raise",
    Topic.DEFEND: "in the big blind",
    Topic.FACE_A_RERAISE: "against a re-raise",
    Topic.CALL_A_SHOVE: "against an all-in",
    Topic.SHOVE: "all in",
}


class PreflopDecision(NamedTuple):
    """One of hero's, with a choice between folding and playing on."""

    result: Result
    play: Play
    situation: Situation
    is_raked: bool

    @property
    def hand(self) -> int:
        return PLACES[self.result.starting_hand]

    @property
    def job(self) -> PreflopJob:
        return PreflopJob.of(self.situation, self.is_raked)

    @property
    def pot(self) -> float:
        """In big blinds."""
        return self.situation.shape.pot * self.situation.blind

    @property
    def should_raise_or_fold(self) -> bool:
        shape = self.situation.shape
        return not shape.raises and not shape.callers and self.play.position not in _BLINDS

    @property
    def is_open_limp(self) -> bool:
        may_limp = self.situation.has_antes and self.situation.shape.depth <= _LIMPS_UP_TO
        return self.should_raise_or_fold and self.play.choice is Choice.CALL and not may_limp

    def margin(self, is_assumed: bool = False) -> float:
        shape = self.situation.shape
        if is_assumed or self.situation.is_oversized:
            return ASSUMED
        if shape.others > 1 or shape.callers or shape.role is Role.LIMPED:
            return MULTIWAY
        return AGAINST_A_RERAISE if shape.raises > 1 else max(MARGIN, SMALLEST_LOSS / self.pot)

    def loss(self, prices: Prices) -> float:
        """In pots. If it is negative, that is how far the decision is from being the wrong one."""
        calling, raising = float(prices.calling[self.hand]), float(prices.raising[self.hand])
        best = max(calling, raising)
        if self.play.choice is Choice.FOLD:
            return raising if self.should_raise_or_fold else best
        if self.is_open_limp:
            return max(max(raising, 0) - calling, MARGIN)
        if prices.shoving is not None and prices.shoving[self.hand] < 0:
            return -float(prices.shoving[self.hand])
        if best > -_NEARLY_PLAYABLE:
            return -best
        return -(calling if self.play.choice is Choice.CALL else raising)

    def fault(self, prices: Prices) -> Fault:
        """For a decision that loses more than the margin."""
        can_raise = (prices.raising != prices.calling).any()
        calls, raises = (prices.calling > 0) & (not self.should_raise_or_fold), prices.raising > 0
        better = plays_words(calls[self.hand], can_raise and raises[self.hand])
        if better != "Fold" and self.situation.did.move is Move.ALL_IN:
            better = "Play it for less"
        where = next((f"Against {hands}," for _, hands in self.job.locks), "Here")
        why = f"{where} the solver plays {edge_words(calls | raises, self.hand)}."
        return self.faulted(better, why, self.loss(prices) * self.pot)

    def faulted(self, better: str, why: str, cost: float) -> Fault:
        folded, topic = self.play.choice is Choice.FOLD, self._topic()
        kind = f"{'folds good' if folded else 'plays weak'} hands {_WHERE.get(topic)}"
        if topic is Topic.LIMP:
            kind, why = "limps first in", f"A limp cannot win the blinds at once. {why}"
        spot, did = self._spot_words(), self._did_words()
        return Fault(Change(topic, folded), kind, spot, did, better, why, cost, self.job)

    def _topic(self) -> Topic:
        shape = self.situation.shape
        if self.is_open_limp:
            return Topic.LIMP
        if shape.raises and shape.is_for_stacks:
            return Topic.CALL_A_SHOVE
        if self.situation.did.move is Move.ALL_IN:
            return Topic.SHOVE
        if shape.raises > 1:
            return Topic.FACE_A_RERAISE
        if shape.raises:
            return Topic.DEFEND if self.play.position == BIG_BLIND else Topic.FACE_A_RAISE
        return Topic.JOIN_LIMPERS if shape.callers else Topic.of_opening(self.play.position)

    def _spot_words(self) -> str:
        """Such as "CO first in" or "BB v BTN raise to 2.5bb and 1 caller, 40bb deep"."""
        play, shape = self.play, self.situation.shape
        action = "first in"
        if play.faced:
            name = "raise" if shape.raises == 1 else f"{shape.raises + 1}-bet"
            name = "all in for about" if self.situation.faces_all_in else f"{name} to"
            action = f"v {play.faced.position} {name} {self.situation.price:g}bb"
            action += f" and {counted(shape.callers, 'caller')}" * bool(shape.callers)
        elif shape.callers:
            action = f"behind {counted(shape.callers, 'limper')}"
        depth = shape.depth * self.situation.blind
        is_short = depth < _USUAL_DEPTH and not self.situation.faces_all_in
        return f"{play.position} {action}" + f", {depth:.0f}bb deep" * is_short

    def _did_words(self) -> str:
        did = self.situation.did
        if self.play.choice is Choice.RAISE:
            return "Went all in" if did.move is Move.ALL_IN else f"Raised to {did.to:g}bb"
        if self.play.choice is Choice.FOLD:
            return "Folded"
        return "Called" if self.situation.shape.raises else "Limped"


def plays_words(calls: float, raises: float) -> str:
    options = ["call"] * bool(calls) + ["raise"] * bool(raises)
    return " or ".join(options).capitalize() or "Fold"


def edge_words(plays: NDArray[Any], hand: int) -> str:
    """Where a range stops among hands like this one: "pairs down to 66"."""
    name = HAND_NAMES[hand]
    if name[0] == name[1]:
        family, alike = "pairs", [each for each in PLACES if each[0] == each[1]]
    else:
        family = f"{'suited' if name[2] == 's' else 'offsuit'} {name[0]}-high hands"
        alike = [each for each in PLACES if each[0] == name[0] and each[2:] == name[2]]
    played = [each for each in alike if plays[PLACES[each]]]
    if not played:
        return f"no {family}"
    if played == alike[: len(played)]:
        return f"all {family}" if played == alike else f"{family} down to {played[-1]}"
    return f"these {family}: {', '.join(played)}"
