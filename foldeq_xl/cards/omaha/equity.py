"""All-in equity in Omaha: exact wherever that is quick, and sampled where it is not."""

from collections.abc import Sequence
from itertools import combinations

from foldeq_xl.cards.deck import (
    Cards,
    Cells,
    check_apart,
    plain,
    read_board_and_dead,
    read_cards,
    spell_cards,
)
from foldeq_xl.cards.equity import MAX_ERROR, name_players, reseated
from foldeq_xl.cards.omaha.enumeration import exact_equities, is_quick
from foldeq_xl.cards.omaha.hands import Hands, every_hand
from foldeq_xl.cards.omaha.ranges import range_text, read_range
from foldeq_xl.cards.omaha.sampling import sampled_equities
from foldeq_xl.cards.omaha.showdown import HAND_SIZES
from foldeq_xl.core.domains import Floats
from foldeq_xl.core.errors import DomainError


def omaha_equity(players: Sequence[Cells], board: Cells = "", dead: Cells = "") -> Floats:
    """A row for each of 2 to 9 Omaha players: equity, and the standard error, which is 0 if exact.

    >>> omaha_equity(["AsAhKsKh", "JdTd9c8c"]).round(4).tolist()
    [[0.6148, 0.0], [0.3852, 0.0]]
    """
    texts = {name: range_text(name, cells) for name, cells in name_players(players).items()}
    dealt, gone = read_board_and_dead(board, dead, players=len(texts))
    known = _known_hands(texts, dealt, gone)
    size = _hand_size(known, len(texts), gone)
    places = {"on the board": dealt, "in dead": gone, "in another hand": sum(known.values(), ())}

    listed: dict[int, Hands] = {}
    for seat, (name, text) in enumerate(texts.items()):
        if name in known:
            listed[seat] = Hands.of([[card] for card in known[name]])
        elif text not in ("*", "*" * size):
            if size != 4:
                raise DomainError(f"{name} must be {size} cards or *, as ranges are for four cards")
            listed[seat] = _live_range(name, text, places)

    # Narrowest first is quickest, and a fixed order gives the same sample however players sit.
    seats = sorted(listed, key=lambda seat: (len(listed[seat].bits), listed[seat].bits.tobytes()))
    others = [seat for seat in range(len(texts)) if seat not in listed]
    ranges = everyone = [listed[seat] for seat in seats]
    if others and size == 4:
        everyone = ranges + [every_hand().without(sum(places.values(), ()))] * len(others)
    if len(everyone) == len(texts) and is_quick(everyone, dealt):
        rows = exact_equities(everyone, dealt, gone)
    else:
        rows = sampled_equities(ranges, len(texts), size, dealt, gone)
    return reseated("players", rows, seats + others, MAX_ERROR)


def _known_hands(texts: dict[str, str], board: Cards, dead: Cards) -> dict[str, Cards]:
    """The players whose every card is given. Fewer than four cards are a range."""
    known = {
        name: read_cards(name, text)
        for name, text in texts.items()
        if len(spell_cards(plain(text)) or ()) >= min(HAND_SIZES)
    }
    for one, other in combinations([*known.items(), ("board", board), ("dead", dead)], 2):
        check_apart(*one, *other)
    return known


def _hand_size(known: dict[str, Cards], players: int, dead: Cards) -> int:
    size, *others = sorted({len(hole) for hole in known.values()} or {4}, reverse=True)
    if size not in HAND_SIZES:
        raise DomainError(f"each hand of players must be 4, 5 or 6 cards, not {size}")
    if others:
        raise DomainError(f"players must have hands of one size, not {others[0]} and {size} cards")
    if players * size + 5 + len(dead) > 52:
        cause = "dead leaves" if dead else "the deck has"
        raise DomainError(f"{cause} too few cards to deal {players} hands of {size} and a board")
    return size


def _live_range(name: str, text: str, places: dict[str, Cards]) -> Hands:
    """A range less the hands that seen cards rule out. At least one must be left."""
    hands = read_range(name, text)
    if not len(hands.bits):
        raise DomainError(f"{name} must hold at least one hand")
    for place, cards in places.items():
        hands = hands.without(cards)
        if not len(hands.bits):
            raise DomainError(f"{name} cannot be dealt: it needs a card that is {place}")
    return hands
