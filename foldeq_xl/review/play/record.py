"""The rows of all the hands, gathered by kind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial

from foldeq_xl.review.accounting.replay import Choice
from foldeq_xl.review.play.questions import Case, Question
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.rows import Rows
from foldeq_xl.review.reading.hand import NO_TIME, Street

SESSION_GAP = timedelta(hours=1)
IDLE_HANDS = 25
"""A player who puts no chip in for so many hands running is taken to be away."""


class Cases:
    """Those of one question, each with its hand. As pairs they take four times the memory."""

    def __init__(self) -> None:
        self.cases: list[Case] = []
        self._hands: list[Result] = []

    def add(self, case: Case, hand: Result) -> None:
        self.cases.append(case)
        self._hands.append(hand)

    def with_hands(self) -> Iterator[tuple[Case, Result]]:
        return zip(self.cases, self._hands, strict=True)


class Record:
    """Everything is in time order. Hands with no time get no session."""

    def __init__(self, hands: Iterable[Rows] = ()) -> None:
        hands = sorted(hands, key=lambda rows: rows.result.order)
        self.results = [rows.result for rows in hands]
        self.plays = [play for rows in hands for play in rows.plays]
        self.bets = [play for play in self.plays if play.choice is Choice.RAISE]
        self.faced = [
            each for each in self.plays if each.faced and each.street is not Street.PREFLOP
        ]
        """Hero's answers to bets after the flop."""
        self.short_stacks = [each for rows in hands for each in rows.short_stacks]
        self.heads_up_pots = sum(rows.is_heads_up for rows in hands)
        self.raked = {result.money for result in self.results if result.rake or result.hides_rake}
        """The kinds of money in which a rake is taken."""

        session, last = 0, NO_TIME
        is_mixed = len({result.variant for result in self.results}) > 1
        for result in self.results:
            result.is_among_others = is_mixed
            session += result.time - last > SESSION_GAP
            result.session, last = session or None, result.time
        _mark_time_away(hands)

        self.asked: dict[str, dict[Question, Cases]] = defaultdict(partial(defaultdict, Cases))
        """By the kind of money. Time away says nothing of how hero plays, so it is left out."""
        for rows in hands:
            result, asked = rows.result, self.asked[rows.result.money]
            for case in rows.cases:
                if not (result.is_away and case.question.is_about_hero):
                    asked[case.question].add(case, result)


def _mark_time_away(hands: list[Rows]) -> None:
    idle: dict[object, list[Result]] = defaultdict(list)
    for rows in hands:
        result = rows.result
        run = idle[result.tournament or (result.session, result.game)]
        if any(play.added for play in rows.plays):
            run.clear()
            continue
        run.append(result)
        if len(run) >= IDLE_HANDS:
            for each in run if len(run) == IDLE_HANDS else run[-1:]:
                each.is_away = True
