"""Exact shares of the pot for hands whose cards are known."""

from collections.abc import Sequence

import numpy as np

from foldeq_xl.cards.all_boards import AllBoards
from foldeq_xl.cards.deck import Cards, check_apart, combos, read_board, read_cards
from foldeq_xl.cards.evaluator import Boards, pots_won
from foldeq_xl.cards.omaha import showdown as omaha
from foldeq_xl.cards.preflop import BOARDS, margins
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError

_MOST_HELD = 52 - 5


def pot_shares(hands: Sequence[str], board: str, pots: Sequence[Sequence[int]]) -> Floats:
    """Each hand's share (columns) of each pot (rows), over every way the board can finish.

    ``pots[k]`` lists the places in ``hands`` of those that can win pot ``k``. Every hand's cards
    are out of the deck for every pot. Hands of two cards play hold'em, and those of four to six
    play Omaha high.

    >>> pot_shares(["AsAh", "KsKh", "7c7d"], "Kd7h2c3s", [[0, 1, 2], [0, 2]]).round(3).tolist()
    [[0.048, 0.929, 0.024], [0.048, 0.0, 0.952]]
    """
    holes = _read_holes(hands)
    held, dealt = sum(holes, ()), read_board(board)
    if len(set(held)) < len(held):
        read_cards("hands", hands)  # raises, naming the repeated card
    check_apart("hands", held, "board", dealt)
    if len(held) > _MOST_HELD:
        most = _MOST_HELD // len(holes[0])
        raise DomainError(f"hands must leave five cards for the board: {most} at most")

    shares = np.zeros((len(pots), len(holes)), dtype=np.float64)
    for row, pot in zip(shares, pots, strict=True):
        seats = sorted(set(pot))
        if not seats or seats[0] < 0 or seats[-1] >= len(holes):
            raise DomainError(f"each of pots must list places in hands, from 0 to {len(holes) - 1}")
        row[seats] = _shares([holes[seat] for seat in seats], dealt, held)
    return shares


def _read_holes(hands: Sequence[str]) -> list[Cards]:
    holes = [read_cards("each of hands", hand) for hand in hands]
    for hole in holes:
        if len(hole) not in (2, *omaha.HAND_SIZES):
            raise DomainError(f"each of hands must be two cards, or four to six, not {len(hole)}")
        if len(hole) != len(holes[0]):
            raise DomainError(
                f"hands must be of one size, not {len(holes[0])} and {len(hole)} cards"
            )
    return holes


def _shares(holes: list[Cards], board: Cards, held: Cards) -> Floats:
    if len(holes) == 1:
        return np.ones(1, dtype=np.float64)
    if len(holes[0]) in omaha.HAND_SIZES:
        return omaha.shares(holes, board, held)
    players = [combos().of_cards[hole] for hole in holes]
    if board:
        runouts = Boards.runouts(board, held)
        strengths = runouts.strengths(np.array(players, dtype=np.intp)[:, None])
        return pots_won(strengths, 1 / len(runouts.bits))
    if len(held) == 4:
        lead = margins().item(*players) / (2 * BOARDS)
        return np.array([0.5 + lead, 0.5 - lead], dtype=np.float64)
    out_of_play = tuple(card for card in held if all(card not in hole for hole in holes))
    return AllBoards(out_of_play).shares(players)
