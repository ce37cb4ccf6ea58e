"""A settled hand as hero saw it, in the words that players use."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from sys import intern

from foldeq_xl.cards.strength import Strength, strength_of
from foldeq_xl.review.accounting.ledger import Ledger
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.positions import positions
from foldeq_xl.review.reading.hand import BOARD_SIZES
from foldeq_xl.review.reading.variants import HOLDEM

ANONYMOUS = "(anonymous players)"
IN_POSITION, OUT_OF_POSITION = "In position", "Out of position"
_POTS = ("Limped", "Raised", "3-bet", "4-bet+")


class Field(StrEnum):
    HEADS_UP = "Heads-up"
    MULTIWAY = "Multiway"
    ALL_IN_OPPONENT = "Opponent all in"
    """Folds cannot win this pot, so the spot says nothing about bluffing."""


class View:
    """Streets are counted from 0, and a turn is an index into a street's decisions."""

    def __init__(self, ledger: Ledger, hero: str) -> None:
        self.ledger, self.hero, self.hand = ledger, hero, ledger.hand
        self.streets = ledger.betting.decisions
        self.positions = positions(ledger.betting)
        self.cards = self.hand.hole_cards(hero)
        self.is_judged = self.hand.variant == HOLDEM
        self.own_decisions = [
            (street, turn, decision)
            for street, decisions in enumerate(self.streets)
            for turn, decision in enumerate(decisions)
            if decision.player == hero
        ]
        """Hero's decisions, as (street, turn, decision)."""
        self._big_blind = float(self.hand.big_blind)
        self._strengths: dict[tuple[int, str], Strength] = {}

    def last_raise(self, street: int, before: int | None = None) -> Event | None:
        """The last bet or raise of a street, or the last before a turn."""
        earlier = reversed(self.streets[street][:before])
        return next((each for each in earlier if each.choice is Choice.RAISE), None)

    def bb(self, chips: Decimal | float) -> float:
        return float(chips) / self._big_blind

    def board(self, street: int) -> tuple[str, ...]:
        return self.hand.board[: BOARD_SIZES[street]]

    def board_words(self, street: int) -> str:
        return intern(" ".join(self.board(street)))

    def strength(self, street: int, player: str) -> Strength:
        """Blank unless the variant is judged."""
        if (street, player) not in self._strengths:
            cards = self.hand.hole_cards(player) if self.is_judged else ()
            self._strengths[street, player] = strength_of(cards, self.board(street))
        return self._strengths[street, player]

    def name(self, player: str) -> str:
        return ANONYMOUS if self.hand.anonymous else player

    def seat(self, decision: Event) -> str:
        """Whether the player acts last after the flop, of those who have not folded."""
        is_last = next(reversed(decision.behind)) == decision.player
        return IN_POSITION if is_last else OUT_OF_POSITION

    @property
    def has_played(self) -> bool:
        """Whether hero put in a chip by choice."""
        return any(decision.added for _, _, decision in self.own_decisions)

    @cached_property
    def has_antes(self) -> bool:
        first = self.streets[0][0]
        return self.bb(first.pot - sum(first.in_front.values())) > 0.4

    @cached_property
    def pot_kind(self) -> str:
        if not self.streets[0]:
            return "Bomb pot"
        raises = sum(decision.choice is Choice.RAISE for decision in self.streets[0])
        return _POTS[min(raises, len(_POTS) - 1)]


def field_of(decision: Event) -> Field:
    """Whom a bet would have to get past."""
    if not all(decision.behind.values()):
        return Field.ALL_IN_OPPONENT
    return Field.HEADS_UP if len(decision.behind) == 2 else Field.MULTIWAY
