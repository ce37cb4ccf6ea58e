"""A range on a board, as tables: by holding, by combo and by next card."""

import numpy as np

from foldeq_xl.cards.deck import (
    CARD_NAMES,
    Cards,
    Cells,
    Indexes,
    combo_names,
    combos,
    read_board,
    read_board_and_dead,
)
from foldeq_xl.cards.descriptions import DRAWS, MADE_HANDS, words_for
from foldeq_xl.cards.enumeration import preflop_equities
from foldeq_xl.cards.heads_up import check_can_meet, combo_equities, pots_against, unblocked
from foldeq_xl.cards.holdings import Texture
from foldeq_xl.cards.ranges import read_live_range, read_villain
from foldeq_xl.cards.shove import single_stakes
from foldeq_xl.core.betting import foldeq_ev
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.tables import Column, Format, Table

COMBO, HOLDING = Column("Combo", Format.TEXT), Column("Holding", Format.TEXT)
WEIGHT = Column("Weight", Format.AMOUNT)

_BLOCKS_ALL = "for a combo that blocks all of villain's range"
_EQUITY = Column("Equity", Format.SHARE, _BLOCKS_ALL)
_CARD_EQUITY = Column("Equity", Format.SHARE)
_GAIN = Column("Gain", Format.AMOUNT, _BLOCKS_ALL)

BREAKDOWN = (
    HOLDING,
    Column("Kind", Format.TEXT),
    Column("Combos", Format.AMOUNT),
    Column("Share", Format.SHARE),
)
BY_COMBO = (COMBO, WEIGHT, _EQUITY, HOLDING)
BY_CARD = (Column("Card", Format.TEXT), _CARD_EQUITY, Column("Change", Format.SHARE))
BET_AGAINST_CHECK = (
    COMBO,
    HOLDING,
    Column("Folds", Format.SHARE, _BLOCKS_ALL),
    Column("Equity called", Format.SHARE, "for a combo that is never called"),
    Column("EV bet", Format.AMOUNT, _BLOCKS_ALL),
    Column("EV check", Format.AMOUNT, _BLOCKS_ALL),
    _GAIN,
)


def range_breakdown(hands: Cells, board: Cells, dead: Cells = "") -> Table:
    """The combos that make each hand, best first, and then those with each draw.

    >>> table = range_breakdown("AA,KK,AhQh", "Kh7h2c")
    >>> [(name, float(combos)) for name, _, combos, _ in zip(*table) if combos][:3]
    [('set', 3.0), ('overpair', 6.0), ('ace high', 1.0)]
    """
    cards, gone = read_board_and_dead(board, dead, sizes=(3, 4, 5))
    weights, texture = read_live_range("hands", hands, cards, gone), Texture(cards)
    counts = dict.fromkeys((*MADE_HANDS, *DRAWS), 0.0)
    for combo in np.flatnonzero(weights):
        reading, words = words_for(texture, *combos().cards[:, combo].tolist())
        for name in (reading.made, *words.intersection(DRAWS)):
            counts[name] += weights[combo]
    kinds = ["Made"] * len(MADE_HANDS) + ["Draw"] * len(DRAWS)
    sizes = np.round(list(counts.values()), 10)
    return Table.of(BREAKDOWN, list(counts), kinds, sizes, np.minimum(sizes / weights.sum(), 1))


def combo_equity(hands: Cells, villain: Cells, board: Cells = "", dead: Cells = "") -> Table:
    """Each combo's exact all-in equity against a range, best first.

    >>> table = combo_equity("AhQh,AsQs", "KK", "Kh7h2c3s")
    >>> table.combo[0], round(float(table.equity[0]) * 44), table.holding[0]
    ('AhQh', 7, 'ace high, flush draw')
    """
    cards, gone = read_board_and_dead(board, dead)
    ours = read_live_range("hands", hands, cards, gone)
    theirs = read_live_range("villain", villain, cards, gone)
    check_can_meet("hands and villain", ours, theirs)
    held = np.flatnonzero(ours)
    if gone and not cards:
        equities = preflop_equities(held, theirs, gone)
    else:
        equities = combo_equities(held, theirs, cards, gone)
    table = Table.of(BY_COMBO, combo_names(held), ours[held], equities, holdings_of(held, cards))
    return table.largest_first(_EQUITY)


def next_card_equity(hero: Cells, villain: Cells, board: Cells) -> Table:
    """Hero's equity after each card that can come, best first, and its change from now.

    >>> table = next_card_equity("AhQh", "KsKd", "Kh7h2c3s")
    >>> len(table.card), table.card[0], float(table.equity[0])
    (44, 'Jh', 1.0)
    """
    cards = read_board(board, sizes=(3, 4))
    ours, theirs = read_live_range("hero", hero, cards), read_live_range("villain", villain, cards)
    check_can_meet("hero and villain", ours, theirs)
    outcomes = {}
    for card in sorted(set(range(52)) - set(cards), key=lambda card: -(card % 13)):
        left = combos().without((card,))
        if deals := float(ours * left @ unblocked(theirs * left)):
            won = pots_against(np.flatnonzero(ours * left), theirs * left, (*cards, card))
            outcomes[CARD_NAMES[card]] = ours @ won, deals
    won, dealt = np.array(list(outcomes.values())).T
    equities, now = np.round(won / dealt, 14), won.sum() / dealt.sum()
    table = Table.of(BY_CARD, list(outcomes), equities, np.round(equities - now, 12))
    return table.largest_first(_CARD_EQUITY)


def bet_or_check(
    pot: float,
    bet: float,
    hands: Cells,
    villain_range: Cells,
    continuing_range: Cells,
    board: Cells,
    villain_call: float | None = None,
) -> Table:
    """What each combo gains by betting rather than checking it down, with its own blockers.

    gain = shove_ev - pot * equity against villain_range

    >>> table = bet_or_check(100, 50, "AsAh,5s5h,3s3h", "KQ,44", "KQ", "Ks9d7c8h2s")
    >>> [(combo, round(float(gain), 1)) for combo, gain in zip(table.combo, table.gain)]
    [('AsAh', 33.3), ('3s3h', 0.0), ('5s5h', -33.3)]
    """
    pot, bet, villain_call = single_stakes(pot, bet, villain_call)
    cards = read_board(board, sizes=(3, 4, 5))
    ours = read_live_range("hands", hands, cards)
    theirs, calling = read_villain(villain_range, continuing_range, cards)
    check_can_meet("hands and villain_range", ours, theirs)

    held = np.flatnonzero(ours)
    checked, called = (combo_equities(held, each, cards) for each in (theirs, calling))
    faced = unblocked(theirs)[held]
    folds = 1 - unblocked(calling)[held] / np.where(faced > 0, faced, np.nan)
    bets = foldeq_ev(pot, bet, np.nan_to_num(folds), np.nan_to_num(called), villain_call)
    betting: Floats = np.where(faced > 0, bets, np.nan)
    gains = np.round((betting - pot * checked) / pot, 12) * pot
    names, holdings = combo_names(held), holdings_of(held, cards)
    table = Table.of(
        BET_AGAINST_CHECK, names, holdings, folds, called, betting, pot * checked, gains
    )
    return table.largest_first(_GAIN)


def holdings_of(held: Indexes, board: Cards) -> list[str]:
    """Such as "top pair, flush draw". Before the flop there is nothing to say."""
    if not board:
        return [""] * len(held)
    readings = map(Texture(board).read, *combos().cards[:, held].tolist())
    return [", ".join((reading.made, *reading.draws)) for reading in readings]
