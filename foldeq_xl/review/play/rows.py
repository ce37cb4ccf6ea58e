"""All that a review keeps of one hand."""

from collections.abc import Sequence
from typing import NamedTuple

from foldeq_xl.review.play.plays import Play, play_at
from foldeq_xl.review.play.questions import Case, cases_of
from foldeq_xl.review.play.results import Result, result_of
from foldeq_xl.review.play.short_stacks import ShortStack, short_stack_at
from foldeq_xl.review.play.situations import Seating, Unjudged
from foldeq_xl.review.play.view import View


class Rows(NamedTuple):
    result: Result
    plays: Sequence[Play]
    """Hero's."""
    short_stacks: Sequence[ShortStack]
    cases: Sequence[Case]
    stake: float
    """In big blinds: the pot once hero's last decision was made and matched, whoever won it."""
    is_heads_up: bool
    """Whether hero had a hold'em decision after the flop, on a street that two players began."""


def rows_of(view: View) -> Rows:
    result = result_of(view)
    plays = hero_plays(view, result)
    preflop = [play for play in plays if play.situation]
    result.preflop = ", ".join(str(play.line) for play in preflop if play.added)
    stake = max((view.bb(_pot_played_for(each)) for each in plays), default=0)
    if not view.is_judged:
        return Rows(result, plays, [], [], stake, is_heads_up=False)
    short_stacks = [each for play in preflop if (each := short_stack_at(view, play.turn, result))]
    others = [
        play_at(view, street, turn, result)
        for street, events in enumerate(view.streets)
        for turn, event in enumerate(events)
        if event.raises and len(event.behind) == 2 and event.player != view.hero
    ]
    is_heads_up = any(
        street and len(view.streets[street][0].behind) == 2 for street, _, _ in view.own_decisions
    )
    return Rows(result, plays, short_stacks, cases_of(view, plays + others), stake, is_heads_up)


def _pot_played_for(play: Play) -> float:
    return play.pot + play.added + play.villain_call if play.added else play.pot - play.to_call


def hero_plays(view: View, result: Result) -> list[Play]:
    plays, table = [], Seating(view) if view.own_decisions and view.streets[0] else None
    for street, turn, _ in view.own_decisions:
        play = play_at(view, street, turn, result)
        if table and not street:
            play = play._replace(situation=_why_unjudged(view, play) or table.situation(turn))
        plays.append(play)
    return plays


def _why_unjudged(view: View, play: Play) -> Unjudged | None:
    if not view.is_judged:
        return Unjudged.VARIANT
    if not play.to_call:
        return Unjudged.FREE
    return None if view.cards else Unjudged.UNKNOWN_CARDS
