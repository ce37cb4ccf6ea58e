"""One hand as a site wrote it down, in words that no longer depend on the site."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from foldeq_xl.review.reading.errors import (
    BadHandError,
    OtherGameError,
    not_understood,
    perhaps_cut,
)
from foldeq_xl.review.reading.variants import HOLDEM, Variant

ZERO = Decimal(0)
UNKNOWN_STACK = Decimal("Infinity")

PLAY_MONEY = "Play money"
TOURNAMENT_CHIPS = "Tournament chips"
CHIPS = "Chips"
"""The money of a cash game that names no currency."""
NO_TIME = datetime.min


class Street(StrEnum):
    PREFLOP = "Preflop"
    FLOP = "Flop"
    TURN = "Turn"
    RIVER = "River"


STREETS = tuple(Street)
BOARD_SIZES = (0, 3, 4, 5)

Move: TypeAlias = Literal[
    "dead",  # an ante or a missed small blind: in the pot, but no part of a call
    "small blind",
    "big blind",
    "post",  # the price of coming in: one big blind is live, anything else dead
    "post to",  # all live; the amount includes any small blind already posted
    "straddle to",
    "fold",
    "check",
    "call",
    "call to",
    "bet",  # any chips added by choice; the ledger tells a bet from a raise or an all-in call
    "raise to",
]


class Seat(NamedTuple):
    number: int
    stack: Decimal


class Deed(NamedTuple):
    """``amount`` is the chips added, or the street's total for a move that ends in "to"."""

    player: str
    move: Move
    amount: Decimal = ZERO
    all_in: bool = False


class Award(NamedTuple):
    """Chips won from a pot. ``pot`` is 0 for the main pot, or when the site does not say."""

    player: str
    amount: Decimal
    pot: int = 0


class Unclaimed(NamedTuple):
    """The cards of the history's owner, where it does not say who that is."""

    cards: tuple[str, ...]
    claimants: frozenset[str]
    """The players who have not been ruled out."""


class Tournament(NamedTuple):
    """What a hand says of its tournament. What it does not say is blank or None."""

    number: str = ""
    name: str = ""
    money: str = ""
    """Of the buy-in: a currency code or `PLAY_MONEY`."""
    buy_in: Decimal | None = None
    """The price of one entry, with the fee and any bounty."""
    is_knockout: bool = False


class Outcome(NamedTuple):
    """What one hand announces about a player's tournament. None is something not stated in cash."""

    finish: int | None = None
    prize: Decimal | None = ZERO
    bounties: Decimal | None = ZERO
    paid: Decimal | None = ZERO
    """For rebuys and add-ons."""


@dataclass(slots=True)
class Hand:
    """What a reader found. Nothing here has been checked until the ledger has settled it."""

    site: str
    id: str
    time: datetime
    """UTC, unless the site names no time zone; or `NO_TIME`."""
    money: str
    """The unit of the amounts: a currency code, `PLAY_MONEY` or `CHIPS`. In a tournament it
    becomes `TOURNAMENT_CHIPS`, whatever sign the site puts on them."""
    small_blind: Decimal
    big_blind: Decimal
    tournament: Tournament | None = None
    """None in a cash game."""
    variant: Variant = HOLDEM
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    anonymous: bool = False
    """Whether the opponents' names are placeholders."""
    button: int = 0
    seats: dict[str, Seat] = field(default_factory=dict)
    timed_out: set[str] = field(default_factory=set)
    sitting_out: set[str] = field(default_factory=set)
    """Those whom the list of seats marks so. In a tournament they are still dealt in."""
    dealt: dict[str, tuple[str, ...]] = field(default_factory=dict)
    owner: str = ""
    """Whose history it is, if it says."""
    owner_alias: str = ""
    """What to call an owner whose name changes with each hand."""
    unclaimed: Unclaimed | None = None
    shown: dict[str, tuple[str, ...]] = field(default_factory=dict)
    board: tuple[str, ...] = ()
    """The first board, if the hand was run more than once."""
    second_board: tuple[str, ...] = ()
    """Only a hand on two boards makes use of it."""
    streets: list[list[Deed]] = field(default_factory=lambda: [[]])
    house_money: Decimal = ZERO
    """Chips that the site added to the pot."""
    returned: dict[str, Decimal] = field(default_factory=dict)
    awards: list[Award] = field(default_factory=list)
    forfeited: Decimal = ZERO
    """Winnings that the site kept because the winner had cashed out."""
    keeps_cashed_out_pot: bool = False
    """Whether the site may keep such winnings without saying so."""
    stated_pots: list[Decimal] = field(default_factory=list)
    """The main pot and each side pot after rake, for when the awards leave one out."""
    cash_outs: dict[str, Decimal] = field(default_factory=dict)
    """Money between a player and the site, outside the pot; negative when the player pays."""
    rake: Decimal = ZERO
    """With jackpot fees and all else that the site took from the pot."""
    states_rake: bool = True
    """If False, the ledger treats the unexplained chips as rake, provided that is plausible."""
    awards_hold_refund: bool = False
    """When no rake is stated: whether the site usually includes an uncalled bet in the winnings."""
    hides_rake: bool = False
    """Whether the history pays out the whole pot although rake was taken."""
    total_pot: Decimal | None = None
    """The site's own figure, which is before rake on some sites and after it on others."""
    stated_bets: dict[str, Decimal] = field(default_factory=dict)
    """All that each player put in, where the site adds it up."""
    other_move_meanings: Sequence[Mapping[Move, Move]] = ()
    """Other meanings of the moves, for formats whose writers disagree. Tried in order."""
    other_versions: Sequence["Hand"] = ()
    """What else the text may mean, if this does not settle. Tried in order."""
    missed_small_blind_is_live: bool = False
    """Whether a small blind posted from another seat counts towards a call."""
    broken_end: str = ""
    """The last line, if the text stops as a cut one would. If the hand does not settle, the
    error says so."""
    unread: list[str] = field(default_factory=list)
    """Skipped lines that may matter. If the hand does not settle, the error quotes one."""

    def __post_init__(self) -> None:
        if self.tournament:
            self.money = TOURNAMENT_CHIPS

    def players(self) -> list[str]:
        """Those who were dealt in, clockwise from the button's left."""
        return self.clockwise({action.player for action in self.streets[0]})

    def never_folded(self) -> set[str]:
        moves = [action for street in self.streets for action in street]
        return {each.player for each in moves} - {a.player for a in moves if a.move == "fold"}

    def clockwise(self, names: Container[str]) -> list[str]:
        seats = self.seats
        return sorted(
            (name for name in seats if name in names),
            key=lambda name: (seats[name].number <= self.button, seats[name].number),
        )

    def show(self, player: str, cards: tuple[str, ...]) -> None:
        """Record shown cards. A player may show a few at a time."""
        before = self.shown.get(player, ())
        together = tuple(dict.fromkeys(before + cards))
        if len(cards) < len(together) <= self.variant.hole_cards:
            self.shown[player] = together
        elif len(cards) > len(before):
            self.shown[player] = cards

    def deal_second_board(self, cards: tuple[str, ...]) -> None:
        self.second_board = tuple(dict.fromkeys(self.second_board + cards))

    def play_two_boards(self) -> None:
        self.variant = self.variant._replace(has_two_boards=True)

    def whose(self) -> str:
        """The owner, or else the one player whose cards were seen at the deal, or else blank."""
        return self.owner or (next(iter(self.dealt)) if len(self.dealt) == 1 else "")

    def hole_cards(self, player: str) -> tuple[str, ...]:
        """All of a player's cards, or none."""
        cards = self.dealt.get(player) or self.shown.get(player, ())
        return cards if len(cards) == self.variant.hole_cards else ()


def explained(hand: Hand, error: BadHandError) -> BadHandError:
    """The error, with its likely causes: a cut, and the first unread line with a number in it."""
    if hand.broken_end:
        error = perhaps_cut(hand.broken_end, error)
    if not hand.unread or isinstance(error, OtherGameError):
        return error
    line = max(hand.unread, key=lambda line: any(map(str.isdigit, line.partition(" ")[2])))
    return BadHandError(f"{not_understood(line)}. Without it: {error}")
