"""The one replay of the betting: who put in what, who is still in, and every decision made."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.errors import BadHandError, CancelledError
from foldeq_xl.review.reading.hand import STREETS, ZERO, Deed, Hand

_TOTALS = ("raise to", "call to", "post to", "straddle to")
_BLINDS = ("small blind", "big blind")


class Choice(StrEnum):
    FOLD = "Fold"
    CHECK = "Check"
    CALL = "Call"
    RAISE = "Raise"
    """Includes the first bet of a street. An all-in for no more than the price is a call."""


@dataclass(slots=True)
class Event:
    """What a player chose, and the table just before it."""

    player: str
    choice: Choice
    added: Decimal
    raises: int
    """The bets and raises so far on this street. Blinds and straddles are neither."""
    price: Decimal
    """The live chips that it takes to stay in on this street."""
    pot: Decimal
    staked: Decimal
    """All that the player has put in during the hand."""
    in_front: dict[str, Decimal]
    """Each player's live chips on this street."""
    behind: dict[str, Decimal]
    """The stack left to each player who has not folded."""

    @property
    def opponents(self) -> list[str]:
        return [name for name in self.behind if name != self.player]

    @property
    def level(self) -> Decimal:
        """The player's live chips on this street afterwards."""
        return self.in_front[self.player] + self.added

    @property
    def could_raise(self) -> bool:
        """Whether the player and at least one opponent both had more chips than the price."""
        if self.reach(self.player) > self.price:
            for name in self.behind:
                if name != self.player and self.reach(name) > self.price:
                    return True
        return False

    def reach(self, player: str) -> Decimal:
        """The most that a player can have in on this street."""
        return self.in_front[player] + self.behind[player]


class Betting:
    """The chips of a hand after its last action."""

    def __init__(self, hand: Hand) -> None:
        self.players = hand.players()
        if len(self.players) < 2:
            raise CancelledError("Fewer than two players took part, as when a hand is cancelled")
        self.behind = {name: hand.seats[name].stack for name in self.players}
        self.live = dict.fromkeys(self.players, ZERO)
        self.dead = dict.fromkeys(self.players, ZERO)
        self.pot = hand.house_money
        self.blinds: dict[str, str] = {}
        """Who posted the "small blind" and the "big blind" from those seats."""
        self.decisions: list[list[Event]] = [[] for _ in STREETS]
        """One list per street."""
        self.odd_call: Deed | None = None
        """The first call whose amount is not the price, which suggests that we misread the hand."""
        self.last_street = 0
        """The street on which the betting ended."""
        self.big_blind = hand.big_blind
        self._missed_small_blind_is_live = hand.missed_small_blind_is_live
        self.must_balance_exactly = hand.states_rake or bool(hand.tournament)
        # If only antes went in, an unmatched ante is returned like an uncalled bet.
        self._antes_are_live = all(
            each.move == "dead" for street in hand.streets for each in street
        )
        for street, actions in enumerate(hand.streets):
            if actions:
                _Round(self, street).play(actions)

    @property
    def contenders(self) -> list[str]:
        """Those who never folded."""
        return list(self.behind)

    def live_part(self, player: str, move: str, amount: Decimal) -> Decimal:
        """How much of a forced bet counts towards a call."""
        if move == "dead":
            return amount if self._antes_are_live else ZERO
        if move == "small blind" and not self._is_small_blind(player):
            return amount if self._missed_small_blind_is_live else ZERO
        if move == "post":
            return self.big_blind if amount >= self.big_blind else ZERO
        self.blinds.setdefault(move, player)
        return amount

    def _is_small_blind(self, player: str) -> bool:
        """A small blind from any other seat makes up for a missed one."""
        if "small blind" in self.blinds:
            return False
        big = self.blinds.get("big blind")
        return big is None or self.players[self.players.index(big) - 1] == player


class _Round:
    """The betting on one street, which moves the chips of the whole hand as it is played."""

    def __init__(self, betting: Betting, street: int) -> None:
        self._betting, self._street, self._behind = betting, street, betting.behind
        self._in_front = dict.fromkeys(betting.behind, ZERO)
        self._price, self._raises = ZERO, 0
        self._answered: set[str] = set()
        """Those who have acted since the last raise."""

    def play(self, actions: list[Deed]) -> None:
        behind = self._behind
        if sum(map(bool, behind.values())) > 1:  # checks after the others are all in do not count
            self._betting.last_street = self._street
        for action in actions:
            if action.move == "fold":
                self._fold(action.player)
            else:
                self._stay_in(action)
        # Some histories have no line for the fold of a player who left the table.
        for player in [name for name in behind if name not in self._answered]:
            if behind[player] and self._in_front[player] < self._price:
                self._fold(player)

    def _fold(self, player: str) -> None:
        if len(self._behind) > 1 and player in self._behind:
            self._record(player, Choice.FOLD)
            del self._behind[player]

    def _stay_in(self, action: Deed) -> None:
        betting, player, move = self._betting, action.player, action.move
        live = added = self._chips_added(action)
        if action.all_in:  # trust the all-in over the stated stack
            self._behind[player] = added

        if move == "check":
            self._check(player)
        elif move == "call" or move == "call to":
            self._call(action, added)
        elif move == "bet" or move == "raise to":
            self._bet(player, added)
        else:
            live = betting.live_part(player, move, added)
            betting.dead[player] += added - live
            self._price = max(self._price, self._in_front[player] + live)

        self._in_front[player] += live
        betting.live[player] += live
        betting.pot += added
        self._behind[player] -= added

    def _chips_added(self, action: Deed) -> Decimal:
        player, move, amount, _ = action
        if player not in self._behind:
            street = STREETS[self._street].lower()
            raise BadHandError(f"{quote(player)} acts on the {street} while out of the hand")
        stack = self._behind[player]
        if move in _TOTALS:
            amount -= self._in_front[player]
        elif move in _BLINDS and self._betting.must_balance_exactly:
            amount = min(amount, stack)  # some sites write a short blind in full
        if not 0 <= amount <= stack:
            raise BadHandError(f"{quote(player)} puts in {amount} with a stack of {stack}")
        return amount

    def _check(self, player: str) -> None:
        if self._raises and self._in_front[player] < self._price and self._behind[player]:
            raise BadHandError(f"{quote(player)} checks when facing a bet")
        self._record(player, Choice.CHECK)

    def _call(self, action: Deed, added: Decimal) -> None:
        player = action.player
        level = self._in_front[player] + added
        is_short = level < self._price and added != self._behind[player]
        if (is_short or level > self._largest_call()) and not self._betting.odd_call:
            self._betting.odd_call = Deed(player, action.move, added)
        self._record(player, Choice.CALL if added else Choice.CHECK, added)

    def _bet(self, player: str, added: Decimal) -> None:
        level = self._in_front[player] + added
        if level <= self._largest_call():
            self._record(player, Choice.CALL if added else Choice.CHECK, added)
        elif self._betting.pot:
            self._answered.clear()
            self._record(player, Choice.RAISE, added)
            self._raises += 1
        else:
            raise BadHandError("Nobody posts a blind or an ante")
        self._price = max(self._price, level)

    def _largest_call(self) -> Decimal:
        """If the big blind is short, a full blind is a call too."""
        return self._price if self._street else max(self._price, self._betting.big_blind)

    def _record(self, player: str, choice: Choice, added: Decimal = ZERO) -> None:
        """A player with no chips left makes no decision."""
        betting = self._betting
        if self._behind[player]:
            staked = betting.live[player] + betting.dead[player]
            table = self._raises, self._price, betting.pot, staked
            chips = self._in_front.copy(), self._behind.copy()
            betting.decisions[self._street].append(Event(player, choice, added, *table, *chips))
        self._answered.add(player)
