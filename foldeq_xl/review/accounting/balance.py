"""The checks that every chip is explained."""

import re
from decimal import ROUND_UP, Decimal
from itertools import pairwise
from typing import NamedTuple

from foldeq_xl.cards.showdown import pot_shares
from foldeq_xl.core.numerals import quote
from foldeq_xl.review.accounting.replay import Betting
from foldeq_xl.review.reading.errors import BadHandError, abandoned
from foldeq_xl.review.reading.hand import ZERO, Hand

HIGHEST_RAKE = Decimal("0.1")
"""As a share of the pot.

The highest rate that these sites publish is 6.67%, before jackpot fees.
"""
HIGHEST_CAP = 10
"""The most rake in a `_CAPPED` currency, unless one big blind is more. Published caps reach $5."""
_CAPPED = ("USD", "EUR", "GBP")
_MOVES_CHIPS = re.compile(
    r" (?:post|blind|call|bet|raise|all-in|win|collect|result)s?(?:ed)? .*\d", re.I
)
_CENT = Decimal("0.01")
_BET_TOLERANCE = Decimal("0.00001")
"""In partypoker tournaments, large bets can differ by this share from the totals it pays out on."""

Refunds = dict[str, Decimal]


class Balance(NamedTuple):
    rake: Decimal
    returned: Refunds
    """The chips handed back outside the pot."""
    forfeited: Decimal


def check_bets(hand: Hand, betting: Betting, uncalled: Refunds) -> None:
    """Check calls against the price, and each player's bets against the site's own total.

    Calls are checked only where balancing the pot could miss a misreading: when the rake is not
    stated, or the format is ambiguous.
    """
    is_ambiguous = hand.other_move_meanings or hand.other_versions
    if (call := betting.odd_call) and (is_ambiguous or not hand.states_rake):
        raise BadHandError(f"{quote(call.player)} calls {call.amount}, which is not the price")
    for player, stated in hand.stated_bets.items():
        live, dead = betting.live.get(player, ZERO), betting.dead.get(player, ZERO)
        extra = stated - live - dead
        if -extra in (0, uncalled.get(player)):
            continue
        if not hand.tournament or abs(extra) > _BET_TOLERANCE * live:
            raise BadHandError(
                f"Does not balance: {quote(player)} puts in {live + dead}, given as {stated}"
            )
        betting.dead[player] += extra
        betting.pot += extra


def balance(hand: Hand, betting: Betting, uncalled: Refunds) -> Balance:
    won, forfeited = sum((award.amount for award in hand.awards), ZERO), hand.forfeited
    refund = sum(uncalled.values())
    is_unpaid = hand.keeps_cashed_out_pot and won in (0, refund)
    if is_unpaid and _won_after_cashing_out(hand, betting.contenders):
        forfeited = betting.pot - refund - hand.rake
    won += forfeited
    if hand.states_rake or hand.tournament:
        rake, returned = hand.rake, _refunds(hand, betting, uncalled, won)
    else:
        rake, returned = _rake_left_over(hand, betting, uncalled, won)
    if hand.total_pot not in (None, won, won + rake, betting.pot):
        raise BadHandError(
            f"Does not balance: the total pot is given as {hand.total_pot}, "
            f"but winnings and rake come to {won + rake}"
        )
    return Balance(rake, returned, forfeited)


def _won_after_cashing_out(hand: Hand, contenders: list[str]) -> bool:
    """Whether the cards show that every winner had cashed out, so that the site kept the pot.

    Without this check, a missing line of winnings would look the same.
    """
    holes = ["".join(hand.hole_cards(name)) for name in contenders]
    if not hand.cash_outs or len(holes) < 2 or not all(holes) or not hand.variant.has_equity:
        return False
    (shares,) = pot_shares(holes, "".join(hand.board), [range(len(holes))])
    return all(name in hand.cash_outs for name, won in zip(contenders, shares, strict=True) if won)


def rounding_in(hand: Hand) -> Decimal:
    """The allowed rounding error.

    If fractions of a tournament chip were bet, each award was rounded to a whole one.
    """
    if hand.tournament and any(action.amount % 1 for street in hand.streets for action in street):
        return Decimal(len(hand.awards)) / 2
    return ZERO


def _refunds(hand: Hand, betting: Betting, uncalled: Refunds, won: Decimal) -> Refunds:
    missing = betting.pot - won - hand.rake - sum(hand.returned.values())
    if missing and not hand.returned and missing == sum(uncalled.values()):
        return uncalled  # some sites and exporters leave the line out
    if missing and abs(missing) > rounding_in(hand):
        raise BadHandError(
            f"Does not balance: {betting.pot} went in, but winnings, rake and returned bets "
            f"come to {betting.pot - missing}"
        )
    return hand.returned


def _rake_left_over(
    hand: Hand, betting: Betting, uncalled: Refunds, won: Decimal
) -> tuple[Decimal, Refunds]:
    """The rake and refunds of a hand that does not state its rake.

    An uncalled bet with no line of its own may or may not be in the winnings, so both are tried.
    """
    _check_no_bet_is_missing(hand, betting)
    matched = betting.pot - sum(uncalled.values())
    most = (matched * HIGHEST_RAKE).quantize(_CENT, ROUND_UP)
    if hand.money in _CAPPED:
        most = min(most, max(hand.big_blind, Decimal(HIGHEST_CAP)))

    ways: list[Refunds] = [uncalled]
    if hand.returned and hand.returned != uncalled:
        raise BadHandError("Does not balance: the bet returned is not the one that went uncalled")
    paid = {name: sum(a.amount for a in hand.awards if a.player == name) for name in uncalled}
    if not hand.returned and all(paid[name] >= bet for name, bet in uncalled.items()):
        ways.insert(0 if hand.awards_hold_refund else 1, {})
    rakes = [betting.pot - won - sum(returned.values()) for returned in ways]
    for rake, returned in zip(rakes, ways, strict=True):
        if 0 <= rake <= most:
            return rake, returned
    raise BadHandError(
        f"Does not balance: {matched} was at stake and {matched - min(rakes, key=abs)} was won, "
        "and the difference is no plausible rake"
    )


def _check_no_bet_is_missing(hand: Hand, betting: Betting) -> None:
    """Refuse a hand that may be missing a small bet, which would be mistaken for rake."""
    if any(map(_MOVES_CHIPS.search, hand.unread)):
        raise BadHandError("With no rake stated, the chips cannot be shown to balance")
    first, second, *others = players = betting.players
    small, big = betting.blinds.get("small blind"), betting.blinds.get("big blind")
    is_unplayed = not any(each.added for street in betting.decisions for each in street)
    if small and not big and is_unplayed and not (hand.dealt or hand.board or hand.unread):
        raise abandoned()
    if (small and not big) or (others and big == second and not small and hand.button):
        raise BadHandError(f"A blind is missing, next to {quote(small or first)}")
    for street, decisions in zip(hand.streets, betting.decisions, strict=False):
        if stranger := next((each.player for each in street if each.player not in players), None):
            raise BadHandError(f"{quote(stranger)} acts without having been dealt in")
        for before, after in pairwise(decisions):
            if before.player == after.player:
                raise BadHandError(f"{quote(after.player)} acts twice in a row")
