"""The blinds of a hand whose header does not name them."""

from decimal import Decimal
from itertools import takewhile

from foldeq_xl.review.reading.hand import ZERO, Deed, Hand

_UNEVEN_STAKES = ((Decimal("0.02"), Decimal("0.05")), (Decimal("0.10"), Decimal("0.25")))
_BIG_OF, _SMALL_OF = dict(_UNEVEN_STAKES), {big: small for small, big in _UNEVEN_STAKES}


def take_blinds_from_posts(hand: Hand) -> None:
    """Set the blinds from the posts.

    A missing or short blind is inferred from the other, or as a last resort from the antes.
    """
    first = {action.move: action for action in reversed(hand.streets[0])}
    posts = first.get("small blind"), first.get("big blind")
    small, big = (post.amount if post and not _is_all_in(hand, post) else ZERO for post in posts)
    if not big:
        antes = [action.amount for action in hand.streets[0] if action.move == "dead"]
        posted = [post.amount for post in posts if post] or [min(antes, default=ZERO)]
        limps = takewhile(lambda each: each.move not in ("bet", "raise to"), hand.streets[0])
        posted += [each.amount for each in limps if each.move.startswith("call")]
        big = max(_BIG_OF.get(small, 2 * small), *posted)
    hand.small_blind, hand.big_blind = small or _SMALL_OF.get(big, big / 2), big


def _is_all_in(hand: Hand, post: Deed) -> bool:
    antes = (each for each in hand.streets[0] if each.player == post.player and each.move == "dead")
    seat = hand.seats.get(post.player)
    return post.all_in or bool(seat and post.amount + sum(a.amount for a in antes) >= seat.stack)
