"""The fixed questions that a review asks of many hands, and which decisions count towards each.

The sound ranges are model-written, and were set with real histories in view.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from foldeq_xl.cards.holdings import Rung
from foldeq_xl.cards.strength import Purpose
from foldeq_xl.core.positions import BIG_BLIND, SMALL_BLIND
from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.play.chances import STEALING_SEATS
from foldeq_xl.review.play.changes import LATE_SEATS, Topic
from foldeq_xl.review.play.lines import Aggression, LineName
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.view import IN_POSITION, Field, View
from foldeq_xl.review.reading.hand import ZERO, Street

BIG_BET = 0.6
"""In pots."""
_SHALLOWEST, _LARGEST_STEAL = 20, 3


class Question(Enum):
    """Each has its words, its topic, and whether a high count means "do more of that"."""

    FOLD_TO_C_BET = "They fold to a c-bet", Topic.C_BET, True
    FOLD_WHEN_WEAK = "They fold in a weak spot on the flop or turn", Topic.STAB, True
    FOLD_RIVER_WHEN_WEAK = "They fold in a weak spot on the river", Topic.BLUFF_RIVER, True
    FOLD_TO_TURN_BARREL = "They fold to a turn barrel", Topic.BARREL_TURN, True
    FOLD_TO_RIVER_BARREL = "They fold to a river barrel", Topic.BARREL_RIVER, True
    FOLD_TO_RAISE = "They fold to a raise after the flop", Topic.BLUFF_RAISE, True
    BLUFF_BIG = "They show no pair after a river raise, or a bet over 0.6 pot", Topic.CALL_BIG, True
    BLUFF_SMALL = "They show no pair after a smaller river bet", Topic.CALL_SMALL, True
    FOLD_TO_STEAL = "They fold the big blind to a steal", Topic.OPEN_LATE, True
    FOLD_TO_THREE_BET = "They fold an open to a 3-bet", Topic.THREE_BET, True
    LIMP = "You open-limp, outside the small blind", Topic.LIMP, False
    OPEN_EARLY = "You open before the CO", Topic.OPEN_EARLY, False
    OPEN_LATE = "You open from the CO or BTN", Topic.OPEN_LATE, False
    OPEN_SMALL_BLIND = (
        "You raise first in from the SB (with antes, play)",
        Topic.OPEN_SMALL_BLIND,
        False,
    )
    COLD_CALL = "You call an open outside the big blind", Topic.FACE_A_RAISE, False
    THREE_BET = "You 3-bet", Topic.THREE_BET, False
    FOLD_BIG_BLIND = "You fold the big blind to a steal", Topic.DEFEND, True
    CALL_THREE_BET = "You call a 3-bet heads-up", Topic.FACE_A_RERAISE, False
    C_BET_AIR = "You c-bet air in position", Topic.C_BET, False
    FOLD_TO_BET = "You fold to a flop or turn bet", Topic.FACE_A_BET, True
    CHECK_BACK_VALUE = "You check back the river with value", Topic.VALUE, True
    BET_SMALL = (
        "You bet 0.6 pot or less on the river with two pair or better",
        Topic.VALUE_SIZE,
        True,
    )

    def __init__(self, words: str, topic: Topic, high_means_more: bool) -> None:
        self.words, self.topic, self.high_means_more = words, topic, high_means_more
        self.is_about_hero = words.startswith("You")
        self.is_about_calling = topic in (Topic.CALL_BIG, Topic.CALL_SMALL)
        is_preflop = topic in (Topic.OPEN_LATE, Topic.THREE_BET)
        self.is_about_bluffing = not (self.is_about_hero or self.is_about_calling or is_preflop)


_PREFLOP_RANGES = {
    Question.FOLD_TO_STEAL: ((35, 65), (15, 50)),
    Question.FOLD_TO_THREE_BET: ((30, 65),),
    Question.LIMP: ((0, 5),),
    Question.OPEN_EARLY: ((12, 27),),
    Question.OPEN_LATE: ((28, 50), (30, 50)),
    Question.OPEN_SMALL_BLIND: ((33, 70), (55, 100)),
    Question.COLD_CALL: ((0, 10), (0, 18)),
    Question.THREE_BET: ((6, 16),),
    Question.FOLD_BIG_BLIND: ((35, 65), (15, 50)),
    Question.CALL_THREE_BET: ((15, 45), (15, 55)),
}
"""In percent. Any second range is for a game with antes."""


class Case(NamedTuple):
    """One decision that counts towards a question."""

    question: Question
    is_yes: bool
    low: float
    high: float
    """The sound share of yeses, for a decision like this."""
    has_hero: bool
    """Whether hero made it, or was the opponent."""
    pot: float
    """In big blinds."""


def cases_of(view: View, plays: Iterable[Play]) -> list[Case]:
    """``plays`` has hero's decisions, and those of others who face a bet heads-up."""
    cases = []
    for play in plays:
        has_hero = play.is_hero or bool(play.faced and play.faced.is_hero)
        pot = round(view.bb(play.pot), 1)
        if play.street is not Street.PREFLOP:
            asked = _of_hero(view, play) if play.is_hero else _of_opponent(play)
            cases += [Case(*each, has_hero, pot) for each in (*asked, *_of_a_shown_bet(play))]
        elif _is_usual_game(view, play):
            for question, is_yes in _before_the_flop(view, play):
                cases.append(_preflop_case(question, is_yes, view.has_antes, has_hero, pot))
    return cases


def is_air(play: Play) -> bool:
    """No pair and no draw; nor ace high, on the river."""
    strength = play.strength
    is_ace_high = play.street is Street.RIVER and strength.only_beats_bluffs
    return strength.purpose is Purpose.BLUFF and not is_ace_high


def question_of_a_bet(bet: Play) -> Question | None:
    """What an opponent's answer to a heads-up bet after the flop would count towards."""
    is_river = bet.street is Street.RIVER
    if bet.action is Aggression.RAISE:
        return Question.FOLD_TO_RAISE
    if bet.is_weak_spot:
        return Question.FOLD_RIVER_WHEN_WEAK if is_river else Question.FOLD_WHEN_WEAK
    if bet.line is LineName.BARREL:
        return Question.FOLD_TO_RIVER_BARREL if is_river else Question.FOLD_TO_TURN_BARREL
    return Question.FOLD_TO_C_BET if bet.line is LineName.C_BET else None


def question_of_a_river_bet(bet: Play) -> Question:
    """What its cards would count towards, if it were called."""
    is_big = bet.action is Aggression.RAISE or bet.size > BIG_BET
    return Question.BLUFF_BIG if is_big else Question.BLUFF_SMALL


_Asked = tuple[Question, bool, float, float]


def _of_opponent(play: Play) -> Iterator[_Asked]:
    assert play.faced
    if not (question := question_of_a_bet(bet := play.faced)):
        return
    is_barrel = question in (Question.FOLD_TO_TURN_BARREL, Question.FOLD_TO_RIVER_BARREL)
    low, check_is_worth = bet.break_even - 0.05, 0.05 if is_barrel else 0.2
    high = (bet.added + check_is_worth * bet.pot) / (bet.pot + bet.added)
    if question is Question.FOLD_TO_RAISE:
        high = bet.break_even + 0.1
    elif bet.street is Street.RIVER:
        low = bet.break_even
    yield question, play.choice is Choice.FOLD, low, high


def _of_a_shown_bet(call: Play) -> Iterator[_Asked]:
    bet, is_heads_up = call.faced, call.opponents == 1
    if bet and not bet.is_hero and bet.strength.purpose and is_heads_up:
        question, odds = question_of_a_river_bet(bet), call.pot_odds
        low = odds - (0.05 if question is Question.BLUFF_BIG else 0.1)
        yield question, bet.strength.rung < Rung.UNDERPAIR, low, odds + 0.05


def _of_hero(view: View, play: Play) -> Iterator[_Asked]:
    if play.opponents != 1:
        return
    is_river, has_bet = play.street is Street.RIVER, play.choice is Choice.RAISE
    if bet := play.faced:
        if not is_river and bet.action is Aggression.BET:
            folds = play.choice is Choice.FOLD
            yield Question.FOLD_TO_BET, folds, bet.break_even - 0.03, bet.break_even + 0.18
    elif view.hero in view.hand.dealt and play.field is Field.HEADS_UP:
        is_last = play.seat == IN_POSITION
        if play.line is LineName.C_BET and is_last and is_air(play):
            yield Question.C_BET_AIR, has_bet, 0.4, 0.85
        if is_river and play.strength.purpose is Purpose.VALUE:
            if is_last:
                yield Question.CHECK_BACK_VALUE, not has_bet, 0, 0.3
            event = view.streets[-1][play.turn]
            could_bet_more = event.level < min(map(event.reach, event.behind))
            if has_bet and could_bet_more and play.strength.rung >= Rung.TWO_PAIR:
                yield Question.BET_SMALL, play.size <= BIG_BET, 0, 0.35


def _is_usual_game(view: View, play: Play) -> bool:
    first, event = view.streets[0][0], view.streets[0][play.turn]
    rivals = [event.reach(name) for name in event.opponents]
    depth = view.bb(min(event.reach(event.player), max(rivals, default=ZERO)))
    return len(view.positions) > 2 and depth >= _SHALLOWEST and view.bb(first.price) <= 1


def _before_the_flop(view: View, play: Play) -> Iterator[tuple[Question, bool]]:
    entered = [each for each in view.streets[0][: play.turn] if each.choice is not Choice.FOLD]
    folds, calls, raises = (
        play.choice is each for each in (Choice.FOLD, Choice.CALL, Choice.RAISE)
    )
    bet, seat, player = play.faced, play.position, view.streets[0][play.turn].player
    if not entered and play.to_call:
        if seat == SMALL_BLIND:
            yield Question.OPEN_SMALL_BLIND, not folds if view.has_antes else raises
        else:
            yield Question.LIMP, calls
            yield Question.OPEN_LATE if seat in LATE_SEATS else Question.OPEN_EARLY, raises
    elif bet and bet.line is LineName.OPEN:
        is_steal = bet.position in STEALING_SEATS and len(entered) == 1
        if seat == BIG_BLIND and is_steal and view.bb(entered[0].level) <= _LARGEST_STEAL:
            yield Question.FOLD_BIG_BLIND if play.is_hero else Question.FOLD_TO_STEAL, folds
        if play.is_hero and play.field is not Field.ALL_IN_OPPONENT:
            yield Question.THREE_BET, raises
            if seat != BIG_BLIND and len(entered) == 1:
                yield Question.COLD_CALL, calls
    elif play.field is Field.HEADS_UP and [each.player for each in entered[:-1]] == [player]:
        if bet and bet.line is LineName.THREE_BET and play.is_hero:
            yield Question.CALL_THREE_BET, calls
        elif bet and bet.line is LineName.THREE_BET:
            yield Question.FOLD_TO_THREE_BET, folds


@lru_cache(maxsize=1 << 12)
def _preflop_case(
    question: Question, is_yes: bool, has_antes: bool, has_hero: bool, pot: float
) -> Case:
    """Most hands have some of these, and they seldom differ, so they are shared."""
    low, high = _PREFLOP_RANGES[question][-1 if has_antes else 0]
    return Case(question, is_yes, low / 100, high / 100, has_hero, pot)
