"""The accounts of one hand, in exact money. A hand that does not balance is refused."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from foldeq_xl.cards.showdown import pot_shares
from foldeq_xl.core.numerals import quote
from foldeq_xl.review.accounting.balance import balance, check_bets, rounding_in
from foldeq_xl.review.accounting.replay import Betting
from foldeq_xl.review.reading.errors import (
    BadHandError,
    CancelledError,
    CutOffError,
    OtherGameError,
)
from foldeq_xl.review.reading.hand import BOARD_SIZES, UNKNOWN_STACK, ZERO, Hand, explained
from foldeq_xl.review.reading.variants import OMAHA_SIZES


class Pot(NamedTuple):
    amount: Decimal
    eligible: list[str]


@dataclass(frozen=True, slots=True)
class Ledger:
    hand: Hand
    betting: Betting
    nets: dict[str, Decimal]
    """What each player who was dealt in won or lost, cash-outs included."""
    uncalled: dict[str, Decimal]
    """The part of the last bet that nobody matched, whatever the site says about it."""
    rake: Decimal
    forfeited: Decimal

    def put_in(self, player: str) -> Decimal:
        """The chips that a player left in the pot."""
        betting = self.betting
        return betting.live[player] + betting.dead[player] - self.uncalled.get(player, ZERO)

    def collected(self, player: str) -> Decimal:
        """What a player took from the pot, without their own uncalled bet or any cash-out."""
        return self.nets[player] + self.put_in(player) - self.hand.cash_outs.get(player, ZERO)

    def winners(self) -> list[str]:
        contenders = self.betting.contenders
        return contenders if len(contenders) == 1 else list(filter(self.collected, contenders))

    def rake_paid(self, player: str) -> Decimal:
        """The rake and fees, shared in proportion to what each player collected."""
        if not self.rake or not (won := self.collected(player)):
            return ZERO
        return self.rake * won / sum(map(self.collected, self.nets), self.forfeited)

    def pots(self) -> list[Pot]:
        """The main pot and then the side pots, before rake."""
        dead = self.betting.dead
        live = {name: self.put_in(name) - dead[name] for name in dead}
        # Dead money belongs to the main pot, unless a player was all in for part of an ante.
        claims = {
            name: (live[name], UNKNOWN_STACK if live[name] or behind else dead[name])
            for name, behind in self.betting.behind.items()
        }
        levels = sorted(set(claims.values()))
        pots, counted = [], ZERO
        for level in levels:
            most_live, most_dead = level if level != levels[-1] else (UNKNOWN_STACK, UNKNOWN_STACK)
            reached = self.hand.house_money + sum(
                min(live[name], most_live) + min(dead[name], most_dead) for name in live
            )
            pots.append(Pot(reached - counted, [name for name in claims if claims[name] >= level]))
            counted = reached
        return pots

    def pots_after_rake(self) -> list[Pot]:
        """Each pot as it was paid out or, if that is unknown, less its proportion of the rake."""
        pots = self.pots()
        whole = sum((pot.amount for pot in pots), ZERO)
        left = whole - self.rake
        paid = self.hand.stated_pots or self._collected_by_pot(left)
        if len(paid) == len(pots) and sum(paid) == left:
            stated = [Pot(amount, pot.eligible) for amount, pot in zip(paid, pots, strict=True)]
            if all(0 <= net.amount <= pot.amount for net, pot in zip(stated, pots, strict=True)):
                return stated
        return [Pot(pot.amount * left / whole, pot.eligible) for pot in pots]

    def _collected_by_pot(self, at_stake: Decimal) -> list[Decimal]:
        """What each pot paid, main pot first, less any uncalled bet included in the last."""
        by_pot: dict[int, Decimal] = {}
        for award in self.hand.awards:
            by_pot[award.pot] = by_pot.get(award.pot, ZERO) + award.amount
        paid = [by_pot[number] for number in sorted(by_pot)]
        if paid and not self.hand.returned and sum(paid) > at_stake:
            paid[-1] -= sum(self.uncalled.values())
        return [amount for amount in paid if amount]


def settle(hand: Hand) -> Ledger:
    """Replay a hand and check that the chips out equal the chips in."""
    try:
        return _settle(hand)
    except BadHandError as error:
        for alternative in _alternatives(hand):
            with suppress(BadHandError):
                return _settle(alternative)
        raise explained(hand, error) from None


def _alternatives(hand: Hand) -> Iterator[Hand]:
    for meanings in hand.other_move_meanings:
        streets = [
            [each._replace(move=meanings.get(each.move, each.move)) for each in street]
            for street in hand.streets
        ]
        yield replace(hand, streets=streets)
    for version in hand.other_versions:
        yield version
        yield from _alternatives(version)


def _settle(hand: Hand) -> Ledger:
    if hand.big_blind <= 0:
        raise BadHandError("The big blind is 0")
    if len(hand.streets) > len(BOARD_SIZES):
        raise BadHandError("The hand goes on after the river")
    betting = Betting(hand)
    if not betting.pot:
        raise CancelledError("The pot is empty, as when a hand is cancelled")
    _check_cards(hand, betting)
    uncalled = _uncalled(betting)
    check_bets(hand, betting, uncalled)
    rake, returned, forfeited = balance(hand, betting, uncalled)

    dead = betting.dead
    nets = {name: ZERO - live - dead[name] for name, live in betting.live.items()}
    incomes = [*returned.items(), *hand.cash_outs.items(), *(award[:2] for award in hand.awards)]
    for player, amount in incomes:
        if player not in nets:
            raise BadHandError(f"{quote(player)} is paid without having played")
        nets[player] += amount

    ledger = Ledger(hand, betting, nets, uncalled, rake, forfeited)
    _check_winners(ledger, returned)
    if rake and not hand.states_rake and len(betting.behind) > 2:
        _check_every_pot_is_paid(ledger)
    return ledger


def _uncalled(betting: Betting) -> dict[str, Decimal]:
    live = betting.live
    second, first = sorted(live, key=live.__getitem__)[-2:]
    return {first: live[first] - live[second]} if live[first] > live[second] else {}


def _check_winners(ledger: Ledger, returned: dict[str, Decimal]) -> None:
    """Nobody may take more than the pots they were in, and their own uncalled bet."""
    hand, contenders = ledger.hand, ledger.betting.behind
    taken = dict(returned)
    for player, amount, _ in hand.awards:
        taken[player] = taken.get(player, ZERO) + amount
    if taken.keys() <= contenders.keys() and (len(contenders) == 1 or all(contenders.values())):
        return  # there is one pot, and it went to players who were in it
    pots, rounding = ledger.pots(), rounding_in(hand)
    for player, amount in taken.items():
        claim = sum(pot.amount for pot in pots if player in pot.eligible)
        if amount > claim + ledger.uncalled.get(player, ZERO) + rounding:
            raise BadHandError(f"{quote(player)} is paid {amount}, more than they could win")


def _check_every_pot_is_paid(ledger: Ledger) -> None:
    """Where no rake is stated, a small pot whose winner's line is missing would pass for rake."""
    hand, pots = ledger.hand, ledger.pots()
    if len(pots) == 1:
        return
    paid = {award.player for award in hand.awards} | set(hand.cash_outs)
    for pot in (pot for pot in pots if 0 < pot.amount <= ledger.rake):
        winners = pot.eligible
        holes = ["".join(hand.hole_cards(name)) for name in winners]
        if len(winners) > 1 and all(holes) and hand.variant.has_equity:
            (shares,) = pot_shares(holes, "".join(hand.board), [range(len(holes))])
            winners = [name for name, share in zip(winners, shares, strict=True) if share]
        if paid.isdisjoint(winners):
            raise CutOffError(f"Nobody is paid a pot of {pot.amount}, as when a hand is cut off")


def _check_cards(hand: Hand, betting: Betting) -> None:
    if len(hand.board) != BOARD_SIZES[len(hand.streets) - 1]:
        raise BadHandError("The board has the wrong number of cards")
    if len(betting.behind) > 1 and len(hand.board) < BOARD_SIZES[-1]:
        raise BadHandError("The hand stops before the river with several players still in")
    cards = list(hand.board)
    for player, hole in (hand.shown | hand.dealt).items():
        if len(hole) > hand.variant.hole_cards:
            if not (hand.variant.is_omaha and len(hole) in OMAHA_SIZES):
                raise OtherGameError(f"one with {len(hole)} hole cards")
            hand.variant = hand.variant._replace(hole_cards=len(hole))  # its name may not say
        if not set(hand.shown.get(player, ())) <= set(hole):
            raise BadHandError(f"{quote(player)} shows cards other than those dealt")
        cards += hole
    if len(set(cards)) < len(cards):
        raise BadHandError(f"The card {max(cards, key=cards.count)} is dealt twice")
