"""All-in equity between ranges: exact wherever that is quick, and sampled where it is not."""

from collections.abc import Sequence

import numpy as np

from foldeq_xl.cards.deck import COMBOS, Cards, Cells, combos, read_board_and_dead
from foldeq_xl.cards.enumeration import every_deal, exact_equities
from foldeq_xl.cards.heads_up import cannot_meet, pots_against, unblocked
from foldeq_xl.cards.ranges import read_live_range
from foldeq_xl.cards.sampling import STANDARD_ERROR, sampled_equities
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError, WrongKindError

MAX_PLAYERS = 9
MAX_ERROR = 0.02
"""A sampled equity with a larger standard error than this is refused."""

_DECIMALS = 14
"""Enough to drop rounding noise, so that an even matchup passes a sheet's test for >= 50%."""


def range_equity(hero: Cells, villain: Cells, board: Cells = "", dead: Cells = "") -> float:
    """Hero's share of the pot when all in, ties included.

    It is exact, except that wide ranges before the flop with dead cards are sampled to 0.1%.

    >>> round(range_equity("TT", "JJ+,AK"), 4)
    0.3365
    """
    players = {"hero": hero, "villain": villain}
    return float(_equities("hero and villain", players, board, dead, STANDARD_ERROR)[0, 0])


def multiway_equity(players: Sequence[Cells], board: Cells = "", dead: Cells = "") -> Floats:
    """A row for each of 2 to 9 ranges: its equity, and the standard error, which is 0 if exact.

    >>> multiway_equity(["AhKh", "QsQd", "7c6c"]).round(4).tolist()
    [[0.3779, 0.0], [0.3957, 0.0], [0.2263, 0.0]]
    """
    return _equities("players", name_players(players), board, dead, MAX_ERROR)


def name_players(players: Sequence[Cells]) -> dict[str, Cells]:
    """Each player's range, by its name in errors."""
    if isinstance(players, str) or not np.iterable(players):
        raise WrongKindError("players must be a list of ranges, one for each player")
    named = {f"range {seat} of players": hands for seat, hands in enumerate(players, 1)}
    if not 2 <= len(named) <= MAX_PLAYERS:
        raise DomainError(f"players must be 2 to {MAX_PLAYERS} ranges, not {len(named)}")
    return named


def equity_grid(villain: Cells) -> tuple[Floats, Floats]:
    """Each starting hand's preflop equity against a range, and the combos of it left to face.

    Both are 13 x 13, as `HAND_NAMES`. The combos are a mean over the hand's suits. Equity is NaN
    for a hand that blocks the whole range.

    >>> equity, left = equity_grid("JJ+,AK")
    >>> round(float(equity[4, 4]), 4), float(left[4, 4]), float(left[0, 0])
    (0.3365, 40.0, 27.0)
    """
    table, weights = combos(), read_live_range("villain", villain)
    faced = table.by_hand(unblocked(weights))
    won = table.by_hand(pots_against(np.arange(COMBOS, dtype=np.intp), weights))
    sizes = table.by_hand(np.ones(COMBOS, dtype=np.float64))
    return won / np.where(faced > 0, faced, np.nan), faced / sizes


def _equities(
    name: str, players: dict[str, Cells], board_cells: Cells, dead_cells: Cells, max_error: float
) -> Floats:
    board, dead = read_board_and_dead(board_cells, dead_cells, players=len(players))
    ranges = [read_live_range(player, cells, board, dead) for player, cells in players.items()]

    # Narrowest first is quickest, and a fixed order gives the same sample however players are
    # seated.
    seats = sorted(
        range(len(ranges)),
        key=lambda seat: (np.count_nonzero(ranges[seat]), ranges[seat].tobytes()),
    )
    rows = _solve([ranges[seat] for seat in seats], board, dead)
    return reseated(name, rows, seats, max_error)


def reseated(name: str, rows: Floats | None, seats: list[int], max_error: float) -> Floats:
    """Rows found in the order of ``seats``, in the players' own. None or a rough one is refused."""
    if rows is None:
        raise cannot_meet(name)
    if not rows[:, 1].max() <= max_error:
        raise DomainError(
            f"{name} cannot be sampled to within {max_error:.1%}: their likeliest hands need the "
            "same cards; use fewer hands, or weights that are more alike"
        )
    return np.round(rows[np.argsort(seats)], _DECIMALS)


def _solve(ranges: list[Floats], board: Cards, dead: Cards) -> Floats | None:
    """Rows of equity and standard error, by the quickest method that applies; None if no deal."""
    if len(ranges) == 2 and (board or not dead):
        hero, villain = ranges
        faced = hero @ unblocked(villain)
        if not faced:
            return None
        equity = hero @ pots_against(np.flatnonzero(hero), villain, board, dead) / faced
        return np.array([[equity, 0], [1 - equity, 0]], dtype=np.float64)

    deals = every_deal(ranges, board, dead)
    if deals is None:
        return sampled_equities(ranges, board, dead)
    if not deals.size:
        return None
    equities = exact_equities(ranges, deals, board, dead)
    return np.column_stack([equities, np.zeros_like(equities)])
