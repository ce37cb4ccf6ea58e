"""What a hand is good for on a board: value, a showdown, a draw or nothing."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from foldeq_xl.cards.deck import ALL_RANKS, CARD_NAMES, RANKS
from foldeq_xl.cards.holdings import Reading, Rung, Texture

_CARDS = {name: card for card, name in enumerate(CARD_NAMES)}
_STRAIGHTS = (0b1_0000_0000_1111, *(0b11111 << low for low in range(9)))
_BETTER_FLUSHES = 2
"""With four of a suit on the board, a flush is value if at most this many single cards beat it."""


class Purpose(StrEnum):
    """The purpose of a bet, judged from the cards."""

    BLUFF = "Bluff"
    SEMI_BLUFF = "Semi-bluff"
    MARGINAL = "Marginal"
    VALUE = "Value"


class Strength(NamedTuple):
    words: str = ""
    """Such as "ace high, flush draw"."""
    kind: str = ""
    """Made hand, Draw or Air. Any pair with a hole card is a made hand."""
    purpose: Purpose | None = None
    only_beats_bluffs: bool = False
    """Against a river bet: ace high or one pair, or a better hand that the board has overtaken."""
    rung: Rung = min(Rung)


@cache
def starting_hand(cards: tuple[str, ...]) -> str:
    """Such as "AQs", "T9o" or "77"."""
    if not cards:
        return ""
    high, low = sorted(cards, key=lambda card: RANKS.index(card[0]), reverse=True)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def strength_of(cards: tuple[str, ...], board: tuple[str, ...]) -> Strength:
    if not cards or not board:
        return Strength(starting_hand(cards))
    texture, hole = Texture(tuple(_CARDS[card] for card in board)), [_CARDS[card] for card in cards]
    reading = texture.read(*hole)
    purpose = _purpose(texture, hole, reading)
    is_counterfeited = cards[0][0] == cards[1][0] and reading.rung < Rung.UNDERPAIR
    return Strength(
        words=", ".join(("plays the board" if is_counterfeited else reading.made, *reading.draws)),
        kind="Made hand" if reading.rung >= Rung.UNDERPAIR else "Draw" if reading.draws else "Air",
        purpose=purpose,
        only_beats_bluffs=reading.rung >= Rung.ACE_HIGH
        and (purpose != Purpose.VALUE or Rung.UNDERPAIR <= reading.rung <= Rung.OVERPAIR),
        rung=reading.rung,
    )


def _purpose(board: Texture, hole: list[int], reading: Reading) -> Purpose:
    _, rung, draws = reading
    if rung == Rung.ACE_HIGH and 4 in board.counts:
        return Purpose.VALUE
    if rung < Rung.UNDERPAIR:
        return Purpose.SEMI_BLUFF if draws else Purpose.BLUFF
    if rung >= Rung.TOP_PAIR and not _is_overtaken(board, hole, rung):
        return Purpose.VALUE
    has_good_draw = bool(draws) and draws != ("gutshot",)
    return Purpose.SEMI_BLUFF if has_good_draw and rung < Rung.SECOND_PAIR else Purpose.MARGINAL


def _is_overtaken(board: Texture, hole: list[int], rung: Rung) -> bool:
    """Whether the board lets many opponents make a better hand with just one hole card."""
    ranks = [card % 13 for card in hole]
    # Trips on the board, so hero adds only the pair.
    if rung == Rung.FULL_HOUSE and 3 in board.counts:
        pair = max(rank for rank in ranks if board.counts[rank] or ranks[0] == ranks[1])
        rivals = board.ranks if ranks[0] == ranks[1] else _beside_the_trips(board)
        return pair < rivals[0]
    pairs = [rank for rank in board.ranks if board.counts[rank] == 2]
    if len(pairs) == 2 and (rung < Rung.FULL_HOUSE or ranks[0] == ranks[1] < pairs[1]):
        return rung < Rung.QUADS
    if rung >= Rung.NUT_FLUSH:
        return False
    suit = max(range(4), key=lambda suit: board.suits[suit].bit_count())
    if board.suits[suit].bit_count() >= 4:
        best = max((card % 13 for card in hole if card // 13 == suit), default=-1)
        return (
            best < 0 or ((ALL_RANKS & ~board.suits[suit]) >> best + 1).bit_count() > _BETTER_FLUSHES
        )
    return rung <= Rung.STRAIGHT and _loses_to_a_one_card_straight(board, ranks)


def _loses_to_a_one_card_straight(board: Texture, ranks: list[int]) -> bool:
    held = board.rank_set | 1 << ranks[0] | 1 << ranks[1]
    for straight in reversed(_STRAIGHTS):
        if held & straight == straight:
            return False
        if (board.rank_set & straight).bit_count() >= 4:
            return True
    return False


def _beside_the_trips(board: Texture) -> list[int]:
    return [rank for rank in board.ranks if board.counts[rank] < 3]
