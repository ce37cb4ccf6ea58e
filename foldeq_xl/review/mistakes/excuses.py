"""What the files show that a solver does not know: time away, prizes, and how opponents play."""

import re
from collections.abc import Sequence

from foldeq_xl.review.play.changes import Change
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.situations import Unjudged
from foldeq_xl.review.statistics.findings import Findings
from foldeq_xl.review.tournaments.played import Played

_SATELLITE = re.compile(r"satel|\bsat\b|qualifi|\bseats?\b|\bstep\b|ticket", re.IGNORECASE)
_NEAR_THE_SEATS = 0.25
"""A finish within this share of a satellite's field means that its last hands were near the end."""
_NEAR_THE_MONEY = 0.6
"""A tournament of one table is like a final table once just this share of its players is left."""


class Excuses:
    def __init__(self, tournaments: Sequence[Played], findings: Findings) -> None:
        self._for_prizes = {
            result
            for played in tournaments
            for result in _final_table(played) + _late_satellite(played)
        }
        self.for_bounties = {
            result for played in tournaments if played.is_knockout for result in played.results
        }
        self._exploits = {
            (count.money, count.change.opposite)
            for count in findings.counts
            if count.advice and not count.question.is_about_hero
        }

    def excuse(self, result: Result, change: Change, is_fold: bool) -> Unjudged | None:
        """Why a decision that seems to call for this change may be no mistake."""
        if result.is_away and change.is_more:
            return Unjudged.AWAY
        if is_fold and result in self._for_prizes and result.players > 2:
            return Unjudged.PRIZES
        return Unjudged.OPPONENTS if (result.money, change) in self._exploits else None


def _final_table(played: Played) -> list[Result]:
    """The last hands, for as long as the table only shrank, if hero finished within it."""
    hands, finish = played.results, played.standing.finish
    if not hands or not finish or finish > hands[-1].players:
        return []
    start = len(hands) - 1
    while start and hands[start - 1].players >= hands[start].players:
        start -= 1
    most = _NEAR_THE_MONEY * played.entrants if played.entrants else hands[start].players
    return [hand for hand in hands[start:] if hand.players <= most]


def _late_satellite(played: Played) -> list[Result]:
    """The last third of hero's hands, if hero won a seat or came near one."""
    finish, entrants = played.standing.finish, played.entrants
    came_near = not finish or not entrants or finish <= _NEAR_THE_SEATS * entrants
    is_late = played.standing.tickets or (_SATELLITE.search(played.name) and came_near)
    return played.results[2 * len(played.results) // 3 :] if is_late else []
