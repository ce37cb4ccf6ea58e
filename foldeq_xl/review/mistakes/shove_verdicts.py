"""What the solver's gain says of a push-or-fold decision, and what could overturn it."""

from typing import NamedTuple

from foldeq_xl.core.positions import BIG_BLIND, SMALL_BLIND
from foldeq_xl.review.mistakes.mistake import Fault
from foldeq_xl.review.play.changes import Change, Topic
from foldeq_xl.review.play.short_stacks import ShortStack
from foldeq_xl.solvers.push_fold.judge import Gain

SMALLEST_LOSS = 0.15
"""In big blinds. A rule of thumb: opponents who stray from the equilibrium matter more."""
_RAISES_SMALL_FROM = 10
"""From this many big blinds, good players also open with a small raise or a limp."""
_BLINDED_OUT = 5
"""Up to this many big blinds, the next hands' blinds cost more than one hand's solve can see."""
_OUTWEIGHS_PRIZES = 0.5
"""A rule of thumb: a gain of this share of the stack pays for all but the worst ICM pressure."""
_LAST_TWO = "If you two are the last players, prizes do not change that."
"""Both are then sure of second prize, and a share of the chips is the chance of the rest."""


class Shove(NamedTuple):
    """A row of the Shoves sheet. Amounts are in big blinds, and None where it is not judged."""

    decision: ShortStack
    verdict: str
    gain: float | None = None
    """Of going all in, over folding."""
    fault: Fault | None = None

    @property
    def lost(self) -> float | None:
        if self.gain is None:
            return None
        return self.fault.cost if self.fault else 0.0


def not_judged(decision: ShortStack, reason: str) -> Shove:
    return Shove(decision, f"Not judged: {reason}.")


def judged(decision: ShortStack, gain: Gain, has_bounties: bool) -> Shove:
    all_in_is_better, size = gain.big_blinds > 0, abs(gain.big_blinds)
    if size <= max(gain.error, SMALLEST_LOSS):
        verdict = f"Close: either play will do in chips. {_what_tips_it(decision, has_bounties)}"
        return Shove(decision, verdict, gain.big_blinds)
    if all_in_is_better:
        caveat = _against_all_in(decision, size, has_bounties)
    else:
        caveat = _against_folding(decision, has_bounties)
    if all_in_is_better != decision.folded:
        return Shove(decision, f"{_approval(decision)} {caveat}", gain.big_blinds)
    kind, better, why = _criticism(decision)
    change = Change(Topic.CALL_A_SHOVE if decision.is_call else Topic.SHOVE, decision.folded)
    why = f"{why} {caveat}"
    sentences = why[0].upper() + why[1:]
    fault = Fault(change, kind, _spot_words(decision), decision.did, better, sentences, size)
    return Shove(decision, f"Mistake: {why}", gain.big_blinds, fault)


def _could_raise_small(decision: ShortStack) -> bool:
    return not decision.is_call and decision.stack >= _RAISES_SMALL_FROM


def _approval(decision: ShortStack) -> str:
    if not _could_raise_small(decision):
        return "Right in chips."
    other = "going all in" if decision.folded else "folding"
    return f"Right in chips, against {other}; a small raise is not weighed."


def _criticism(decision: ShortStack) -> tuple[str, str, str]:
    """The kind of mistake, the better play, and why."""
    if decision.is_call:
        if decision.folded:
            better = "Call" if decision.result.position == BIG_BLIND else "Go all in"
            return "folds to all-ins too often", better, "too good to fold at this price."
        return "calls all-ins too wide", "Fold", "too weak against the hands that should be all in."
    is_deep = _could_raise_small(decision)
    if decision.folded:
        kind = "folds hands that should open"
        if is_deep:
            why = "too good to fold. All in beats folding, and a small raise may do better still."
            return kind, "Raise small or go all in", why
        return kind, "Go all in", "too good to fold with this stack."
    better = "Fold, or play it for less" if is_deep else "Fold"
    return "shoves too wide", better, "too weak to risk this many chips."


def _against_all_in(decision: ShortStack, gain: float, has_bounties: bool) -> str:
    if decision.is_heads_up:
        return _LAST_TWO
    if gain >= _OUTWEIGHS_PRIZES * decision.stack:
        return "Only a severe bubble, as in a satellite, could make that a fold."
    if decision.is_call or not has_bounties:
        return "Near the money or a pay jump, a fold may be right."
    return "Near the money or a pay jump, a fold may be right. A bounty on you draws more calls."


def _against_folding(decision: ShortStack, has_bounties: bool) -> str:
    if decision.is_heads_up:
        return _LAST_TWO
    is_in_a_blind = decision.result.position in (SMALL_BLIND, BIG_BLIND)
    if (
        not (decision.is_call or is_in_a_blind or decision.covers)
        and decision.stack <= _BLINDED_OUT
    ):
        return "Prizes seldom overturn that, but the blinds coming may justify a small loss."
    if decision.covers and has_bounties:
        return f"A bounty may justify a {'call' if decision.is_call else 'shove'}."
    if decision.covers and not decision.is_call:
        return "Near the money, shorter stacks who must fold may justify a shove."
    return "Prizes seldom overturn that."


def _what_tips_it(decision: ShortStack, has_bounties: bool) -> str:
    if decision.is_heads_up:
        return _LAST_TWO
    bounty = " A bounty favours playing." * (decision.covers and has_bounties)
    if decision.covers and not decision.is_call:
        return f"Near the money, fold if a call could bust you.{bounty}"
    return f"Prizes favour folding.{bounty}"


def _spot_words(decision: ShortStack) -> str:
    """Such as "CO first in, 9bb deep"."""
    action = f"v {decision.facing}" if decision.facing else "first in"
    return f"{decision.result.position} {action}, {round(decision.stack, 1):g}bb deep"
