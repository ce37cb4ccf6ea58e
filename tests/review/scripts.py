"""Hands from a short script of who does what, for tests that are about play and not formats."""

from datetime import datetime
from decimal import Decimal

from foldeq_xl.review.accounting.ledger import settle
from foldeq_xl.review.accounting.replay import Betting, Choice
from foldeq_xl.review.play.lines import Aggression
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.rows import rows_of
from foldeq_xl.review.play.view import Field, View
from foldeq_xl.review.reading.hand import (
    BOARD_SIZES,
    TOURNAMENT_CHIPS,
    Award,
    Deed,
    Hand,
    Seat,
    Street,
    Tournament,
)

SIX = ("BTN", "SB", "BB", "UTG", "HJ", "CO")
HEADS_UP = ("SB", "BB")
NOON = datetime(2026, 1, 1, 12)
_MOVES = {"folds": "fold", "checks": "check", "calls": "call", "bets": "bet", "to": "raise to"}


def played(script, hero, **details):
    """The record of one hand. See `seen` for the arguments."""
    return record_of_views(seen(script, hero, **details))


def record_of_views(*views):
    return Record(rows_of(view) for view in views)


def seen(
    script,
    hero,
    *,
    cards="Ah Qh",
    board="Kh 7h 2c 3s 9d",
    table=SIX,
    stacks=(),
    wins=None,
    rake=0,
    time=NOON,
    money="USD",
):
    """Hero's view of a 1/2 hand such as "CO to 6, BB calls 4 | BB checks, CO bets 5, BB folds".

    Players are named by position, and have 200 chips. Before the flop, those whom the script
    never names fold in turn. The pot goes to ``wins``, or to the first player left.
    """
    hand = Hand("Test", "1", time, money, Decimal(1), Decimal(2), button=1, rake=Decimal(rake))
    hand.tournament = Tournament("7") if money == TOURNAMENT_CHIPS else None
    stacks = dict(stacks)
    hand.seats = {name: Seat(n, Decimal(stacks.get(name, 200))) for n, name in enumerate(table, 1)}
    hand.dealt = {hero: tuple(cards.split())}
    first, *later = (
        [_action(deed) for deed in part.split(",") if deed.strip()] for part in script.split("|")
    )
    hand.streets = [_with_blinds_and_folds(first, table), *later]
    if len(Betting(hand).contenders) > 1:
        hand.streets += [[] for _ in BOARD_SIZES[len(hand.streets) :]]
    hand.board = tuple(board.split()[: BOARD_SIZES[len(hand.streets) - 1]])

    betting = Betting(hand)
    second, most = sorted(betting.live.values())[-2:]
    winners = wins.split() if wins else betting.contenders[:1]
    pot = betting.pot - (most - second) - rake
    hand.awards = [Award(name, pot / len(winners)) for name in winners]
    return View(settle(hand), hero)


def spots(folds, bets, *, money="USD", site="Test", **changes):
    """Heads-up flop bets of 5 into 10, of which the first ``folds`` won at once."""
    row = LogRow("row 1", NOON, site, "", None, money)
    plain = Play(row, Street.FLOP, Choice.RAISE, Aggression.BET, Field.HEADS_UP, "", 10, 5, 5)
    return [plain._replace(folded=number < folds, **changes) for number in range(bets)]


def _action(deed):
    name, verb, *amount = deed.split()
    return Deed(name, _MOVES.get(verb, "straddle to"), *map(Decimal, amount))


def _with_blinds_and_folds(actions, table):
    after_big = table.index("BB") + 1
    waiting = [*table[after_big:], *table[:after_big]]
    named = {action.player for action in actions}
    whole = [Deed("SB", "small blind", Decimal(1)), Deed("BB", "big blind", Decimal(2))]
    for action in actions:
        while action.player in waiting and action.move != "straddle to":
            name = waiting.pop(0)
            whole += [Deed(name, "fold")] * (name not in named)
        whole.append(action)
    walker = ["BB"] * (not any(action.amount for action in actions))
    return whole + [Deed(name, "fold") for name in waiting if name not in {*named, *walker}]
