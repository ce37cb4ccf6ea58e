"""What cells ask about a hand before the flop. Amounts are in big blinds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards import charts, ranges
from foldeq_xl.cards.deck import HAND_NAMES, Cells, filled_cells
from foldeq_xl.cards.spelling import write_hands
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError
from foldeq_xl.core.tables import Column, Format, Table
from foldeq_xl.solvers.preflop.betting import RAISES, Action, State
from foldeq_xl.solvers.preflop.following import Point
from foldeq_xl.solvers.preflop.game import Game, read_game
from foldeq_xl.solvers.preflop.locks import Locks
from foldeq_xl.solvers.preflop.spots import action_of, passed_over, read_phrases

STRATEGY = (Column("Hand", Format.TEXT), Column("Weight", Format.SHARE))
SUMMARY = (
    Column("Action", Format.TEXT),
    Column("Frequency", Format.SHARE),
    Column("Folds won", Format.SHARE, "except for a raise"),
    Column("Folds needed", Format.SHARE, "except for a raise"),
    Column("Range", Format.TEXT),
)
_WEIGHT_DECIMALS, _EV_DIGITS = 4, 5


def preflop_strategy(
    spot: Cells,
    game: Cells = "",
    stacks: ArrayLike = (),
    payouts: ArrayLike = (),
    others: Any = (),
    locks: Cells = (),
) -> Table:
    """How often each starting hand takes each action, and what that gains against folding.

    With 18 big blinds in the cutoff, aces raise small:

    >>> table = preflop_strategy("CO", "9 max 18bb, bb ante")
    >>> table._fields[2:5], table.hand[0], float(table.raise_2[0])
    (('fold', 'raise_2', 'all_in'), 'AA', 1.0)
    """
    point, _ = follow(spot, read_game(game, stacks, payouts, others), locks, ends_in_action=False)
    actions, strategy, gains, _ = point.answer()
    shown = slice(point.state.can_check, None)
    return Table.of(
        (
            *STRATEGY,
            *(Column(str(action), Format.SHARE) for action in actions[shown]),
            *(Column(f"EV {action}", Format.AMOUNT) for action in actions[1:]),
        ),
        HAND_NAMES,
        point.weights.round(_WEIGHT_DECIMALS),
        *strategy[shown],
        *_rounded(gains[1:]),
    )


def preflop_summary(
    spot: Cells,
    game: Cells = "",
    stacks: ArrayLike = (),
    payouts: ArrayLike = (),
    others: Any = (),
    locks: Cells = (),
) -> Table:
    """A row for each action of the seat to act.

    >>> preflop_summary("BTN raise, BB").action.tolist()
    ['fold', 'call', 'raise 11']
    """
    point, _ = follow(spot, read_game(game, stacks, payouts, others), locks, ends_in_action=False)
    state, deals, rows = point.state, point.deals, []
    actions, strategy, _, folds_won = point.answer()
    for action, hands, folds in zip(actions, strategy, folds_won, strict=True):
        won = needed = np.nan
        if action.move in RAISES:
            raising = deals * hands if (deals * hands).any() else deals
            added = min(action.to, state.stack) - state.bets[state.seat]
            won, needed = raising @ folds / raising.sum(), added / (state.pot + added)
        rows.append((str(action), min(hands @ deals, 1), won, needed, _text(point.weights * hands)))
    return Table.of(SUMMARY, *zip(*rows[state.can_check :], strict=True))


def preflop_grid(
    spot: Cells,
    game: Cells = "",
    stacks: ArrayLike = (),
    payouts: ArrayLike = (),
    others: Any = (),
    locks: Cells = (),
) -> Floats:
    """What each hand gains by the spot's last action, against folding, as a 13 x 13 grid.

    With 22 big blinds, re-shoving over a button open pays with 55 and not with 72o:

    >>> gains = preflop_grid("BTN raise, BB all in", "9 max 22bb, bb ante")
    >>> bool(gains[9, 9] > 1), bool(gains[12, 7] < 0)
    (True, True)
    """
    point, action = follow(spot, read_game(game, stacks, payouts, others), locks)
    assert action
    return _rounded(point.gains_of(action)).reshape(13, 13)


def preflop_range(
    spot: Cells,
    game: Cells = "",
    stacks: ArrayLike = (),
    payouts: ArrayLike = (),
    others: Any = (),
    locks: Cells = (),
) -> str:
    """Weighted range text with which the spot's last action is taken.

    A chart's name alone gives that baseline chart, which is model-written and no solver's output.

    >>> preflop_range("BB 5-bet v UTG")
    'KK+,QQ:0.5,AKs,AKo:0.5'
    """
    typed = " ".join(map(str, filled_cells(spot))).replace(",", " ")
    if charts.is_name(typed) and not any(filled_cells([game, stacks, payouts, others, locks])):
        return ranges.preflop_range(typed)
    point, action = follow(spot, read_game(game, stacks, payouts, others), locks)
    assert action
    return _text(point.weights * point.taking(action).hands)


def follow(
    spot: Cells, game: Game, locks: Cells = (), *, ends_in_action: bool = True
) -> tuple[Point, Action | None]:
    """The spot's last decision, and the action that it ends with.

    The whole line is read before anything is solved, so that a slip fails at once.
    """
    state = start = State.first(game)
    known, phrases = Locks.read(locks, start), read_phrases("spot", spot, len(game.seats))
    actions = []
    for phrase in phrases:
        *folding, state = passed_over("spot", state, phrase)
        actions += [each.fold() for each in folding]
        if phrase.move:
            actions.append(action_of("spot", state, phrase, known.usual(state)))
            state = state.after(actions[-1])
    if ends_in_action and not phrases[-1].move:
        raise DomainError(f'spot must end with an action, as in "{phrases[-1].typed} raise"')
    if phrases[-1].move and not ends_in_action:
        if not state.waiting:
            raise DomainError("spot must end with the seat to act, and nobody is left to")
        seat = game.names[state.seat]
        raise DomainError(
            f'spot must end with the seat to act, as in "{phrases[-1].typed}, {seat}"'
        )

    last = actions.pop() if ends_in_action else None
    point = Point.first(start, known)
    for action in actions:
        point = point.after(action)
    return point, last


def _text(weights: Floats) -> str:
    return write_hands(weights.round(_WEIGHT_DECIMALS))


def _rounded(gains: Floats) -> Floats:
    """Without the digits that are only the noise of single precision."""
    largest = np.abs(gains).max()
    return gains.round(_EV_DIGITS - int(np.ceil(np.log10(largest)))) if largest else gains
