"""Scripted hands, taken through the whole analysis without a file."""

from dataclasses import replace
from datetime import timedelta

from foldeq_xl.review.analysis.analysis import Analysis
from foldeq_xl.review.intake.biggest import Biggest
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.rows import rows_of
from foldeq_xl.review.tournaments.played import join
from tests.review.scripts import NOON, seen


class _Views(Biggest):
    """There is no text to read again, so it keeps each hand's view in its place."""

    def view_of(self, result):
        return self._hands[result][1]


def holding(hand, hero, script, **details):
    """Hero's view with a starting hand such as "95o"."""
    cards = f"{hand[0]}s {hand[1]}{'s' if hand.endswith('s') else 'd'}"
    return seen(script, hero, cards=cards, board="Kh 7h 2c 3c 9h", **details)


def analysed(*views, own_charts=None, pots=0, solve=True):
    """The hands are numbered from 1, and are a minute apart."""
    hands, biggest = [rows_of(view) for view in views], _Views()
    for number, (view, rows) in enumerate(zip(views, hands, strict=True), 1):
        rows.result.hand, rows.result.time = str(number), NOON + timedelta(minutes=number)
        biggest.offer(rows, view, None)
    contents = Contents(Record(hands), biggest=biggest)
    contents = replace(contents, tournaments=join([], contents.results))
    analysis = Analysis(contents, own_charts, pots)
    if solve:
        list(analysis.solve())
    return analysis


def section(analysis, title):
    (found,) = (each for each in analysis.sections if each.title == title)
    return found
