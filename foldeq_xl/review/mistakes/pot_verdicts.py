"""Whether a decision after the flop was a mistake, given its actions' EVs, and how to say so."""

from math import isnan
from typing import NamedTuple

from foldeq_xl.cards.strength import Purpose
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.mistakes.mistake import Fault
from foldeq_xl.review.mistakes.pot_prices import Priced
from foldeq_xl.review.play.changes import Change, Topic
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.questions import question_of_a_bet, question_of_a_river_bet
from foldeq_xl.review.play.situations import Unjudged
from foldeq_xl.review.reading.hand import Street

MARGINS = {Street.FLOP: 0.05, Street.TURN: 0.05, Street.RIVER: 0.1}
"""A mistake loses more than this share of the pot."""
FOR_VALUE = 3
"""The margin is so many times wider for a bet or raise with top pair or better."""
_TIED = 0.01
"""In pots."""
_DOING = {
    "fold": "folding",
    "check": "checking",
    "call": "calling",
    "bet": "betting",
    "raise": "raising",
}


class Weighed(NamedTuple):
    best: str
    words: str
    fault: Fault | None = None


def weigh(play: Play, priced: Priced, did: str, spot: str) -> Weighed | Unjudged:
    evs, pot = priced.evs, play.in_bb(play.pot) or 0
    if any(map(isnan, evs.values())):
        return Unjudged.RARE_LINE
    best = max(evs, key=evs.__getitem__)
    better, loss = _name(play, best), evs[best] - evs[play.choice]
    margin = MARGINS[play.street or Street.RIVER] * pot
    if loss <= _TIED * pot:
        tied = (_name(play, each) for each in evs if evs[best] - evs[each] <= _TIED * pot)
        words = "Sound." if priced.doubt == 1 else "No mistake found, but the ranges are a guess."
        return Weighed(" or ".join(tied), words)
    gains = f"{_DOING[better]} makes {loss:.1f}bb more"
    if but := _what_makes_it_close(play, best, loss / margin, priced.doubt):
        return Weighed(better, f"Close: {gains}, {but}.")
    why = f"{gains.capitalize()}, which is {loss / pot:.0%} of the pot."
    kind = f"{did.split()[0]} when {_DOING[better]} is better"
    fault = Fault(_change(play, best), kind, spot, did, better, why, loss)
    return Weighed(better, f"Mistake: {gains}.", fault)


def _what_makes_it_close(play: Play, best: Choice, margins: float, doubt: int) -> str:
    if margins <= 1:
        return "which is within the margin"
    if margins <= doubt:
        return "but the ranges on this line are a guess"
    if play.choice is Choice.FOLD and is_bluff_catch(play):
        return "but only if they bluff as often as the solver"
    is_value = play.strength.purpose is Purpose.VALUE
    if play.choice is Choice.RAISE and is_value and margins <= FOR_VALUE * doubt:
        return "but people call more and bluff less than the solver"
    if best is Choice.RAISE and not is_value:
        return "but only if they play against it as the solver does"
    return ""


def is_bluff_catch(play: Play) -> bool:
    is_answer = play.street is Street.RIVER and play.faced and play.choice is not Choice.RAISE
    return bool(is_answer and play.strength.only_beats_bluffs)


def _name(play: Play, choice: Choice) -> str:
    return play.action.lower() if choice is Choice.RAISE else choice.lower()


def _change(play: Play, best: Choice) -> Change:
    if (
        play.faced
        and (best is Choice.FOLD or play.choice is Choice.FOLD)
        and play.choice is not Choice.RAISE
    ):
        is_river = play.street is Street.RIVER
        topic = question_of_a_river_bet(play.faced).topic if is_river else Topic.FACE_A_BET
        return Change(topic, play.choice is Choice.FOLD)
    topic, question = Topic.VALUE, question_of_a_bet(play)
    if play.strength.purpose in (Purpose.BLUFF, Purpose.SEMI_BLUFF):
        topic = (
            question.topic
            if question
            else Topic.BLUFF_RIVER
            if play.street is Street.RIVER
            else Topic.STAB
        )
    return Change(topic, best is Choice.RAISE)
