"""Who sat where in a hand."""

from foldeq_xl.core.positions import BIG_BLIND, LAST_SEATS, SMALL_BLIND, position_names
from foldeq_xl.review.accounting.replay import Betting


def positions(betting: Betting) -> dict[str, str]:
    """Each player's position. Heads-up, the button is the small blind."""
    small, big = _in_the_blinds(betting)
    others = [name for name in betting.players if name != small and name != big]
    seats = dict(zip(others, position_names(len(others) + 2)[:-2], strict=True))
    seats[big] = BIG_BLIND
    if small:
        seats[small] = SMALL_BLIND
    return seats


def preflop_order(positions: dict[str, str]) -> list[str]:
    """The players, ending with the big blind, heads-up too."""
    return sorted(positions, key=lambda name: order_of_play(positions[name]))


def order_of_play(position: str) -> tuple[int, str]:
    """A key that sorts positions as they act before the flop."""
    return LAST_SEATS.index(position) if position in LAST_SEATS else -1, position


def _in_the_blinds(betting: Betting) -> tuple[str | None, str]:
    """Who posted the blinds, or should have: a bomb pot or an all-in ante leaves them unposted."""
    players = betting.players
    small, big = betting.blinds.get("small blind"), betting.blinds.get("big blind")
    if big is None:
        small = small or players[0 if len(players) > 2 else 1]  # heads-up, it is the button
        big = players[(players.index(small) + 1) % len(players)]
    return small, big
