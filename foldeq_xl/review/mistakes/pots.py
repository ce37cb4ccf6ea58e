"""A big pot, one decision of hero's at a time, and the job that would price it."""

from decimal import Decimal
from typing import NamedTuple

from foldeq_xl.cards.showdown import pot_shares
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.mistakes.pot_games import StreetBetting
from foldeq_xl.review.mistakes.pot_prices import PotJob
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.rows import Rows
from foldeq_xl.review.play.situations import UNSTATED_STACK, Seating, Unjudged
from foldeq_xl.review.play.story import action_words, leading_up_to
from foldeq_xl.review.play.view import Field, View
from foldeq_xl.review.reading.hand import ZERO


class PotStep(NamedTuple):
    """A play, with what only the whole hand can tell of it."""

    play: Play
    before: str
    """What the others did on this street, since hero last acted."""
    did: str
    stack_to_pot: float | None
    hindsight: float | None
    """Hero's equity at this point, against the cards that were shown."""
    is_heads_up: bool
    """Whether its street began with just two players."""

    @property
    def equity_needed(self) -> float | None:
        return self.play.pot_odds if self.play.faced else None

    @property
    def folds_needed(self) -> float | None:
        can_win = self.play.choice is Choice.RAISE and self.play.field is not Field.ALL_IN_OPPONENT
        return self.play.break_even if can_win else None


class BigPot(NamedTuple):
    result: Result
    size: float
    """In big blinds."""
    shown: str
    """The cards of the opponents who stayed to the end, where they are known."""
    steps: list[PotStep]
    job: PotJob | Unjudged


def pot_of(view: View, rows: Rows, is_raked: bool) -> BigPot:
    rivals = [name for name in view.ledger.betting.contenders if name != view.hero]
    shown = {name: cards for name in rivals if (cards := view.hand.hole_cards(name))}
    holes = ["".join(cards) for cards in (view.cards, *shown.values())]
    has_hindsight = shown and view.cards and view.hand.variant.has_equity
    hindsight = {
        street: float(pot_shares(holes, "".join(view.board(street)), [range(len(holes))])[0, 0])
        for street in {street for street, _, _ in view.own_decisions if has_hindsight}
    }
    steps = [
        PotStep(
            play,
            leading_up_to(view, street, turn),
            action_words(view, event),
            float(_stack(event)) / play.pot if play.pot and _stack(event).is_finite() else None,
            hindsight.get(street),
            len(view.streets[street][0].behind) == 2,
        )
        for play, (street, turn, event) in zip(rows.plays, view.own_decisions, strict=True)
    ]
    words = ", ".join(f"{view.positions[name]} {' '.join(shown[name])}" for name in shown)
    unjudged = Unjudged.MULTIWAY if view.is_judged else Unjudged.VARIANT
    job = _job(view, is_raked) if rows.is_heads_up else unjudged
    return BigPot(rows.result, rows.stake, words, steps, job)


def _stack(event: Event) -> Decimal:
    """The most that the player can still put in and have matched."""
    level = min(event.reach(event.player), max(map(event.reach, event.opponents)))
    return max(level - event.in_front[event.player], ZERO)


def _job(view: View, is_raked: bool) -> PotJob | Unjudged:
    if not view.cards:
        return Unjudged.UNKNOWN_CARDS
    entered = [
        turn for turn, event in enumerate(view.streets[0]) if event.choice is not Choice.FOLD
    ]
    if not entered:
        return Unjudged.UNUSUAL
    table = Seating(view)
    if isinstance(situation := table.situation(entered[-1]), Unjudged):
        return situation
    streets = [(street, events) for street, events in enumerate(view.streets) if street and events]
    heads_up = [(street, events) for street, events in streets if len(events[0].behind) == 2]
    players = list(heads_up[0][1][0].behind)
    if any(
        event.player != players[turn % 2]
        for _, events in heads_up
        for turn, event in enumerate(events)
    ):
        return Unjudged.UNUSUAL
    return PotJob(
        PreflopJob.of_table(situation, is_raked),
        situation.did,
        tuple(map(table.seat_of, players)),
        players.index(view.hero),
        " ".join(view.cards),
        tuple(
            view.board_words(street) * bool(view.last_raise(street))
            for street, _ in streets[: -len(heads_up)]
        ),
        tuple(_round(view, *each) for each in heads_up),
    )


def _round(view: View, street: int, events: list[Event]) -> StreetBetting:
    stack = view.bb(stack) if (stack := _stack(events[0])).is_finite() else UNSTATED_STACK
    moves = tuple((event.choice, min(view.bb(event.level), stack)) for event in events)
    return StreetBetting(view.board_words(street), view.bb(events[0].pot), stack, moves)
