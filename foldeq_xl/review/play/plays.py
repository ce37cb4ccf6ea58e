"""The one record of a decision, for any player. Sheets, questions and judges all select from it."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from foldeq_xl.cards.strength import Strength
from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.lines import Aggression, LineName, aggression, call_line, raise_line
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.play.situations import Situation, Unjudged
from foldeq_xl.review.play.view import Field, View, field_of
from foldeq_xl.review.reading.hand import STREETS, ZERO, Street
from foldeq_xl.review.reading.variants import HOLDEM, Variant

_UNKNOWN = Strength()


class LogRow(NamedTuple):
    """What a spot log has in place of a hand's `Result`."""

    hand: str
    time: datetime | str
    site: str
    note: str
    equity: float | None
    money: str = ""
    variant: Variant = HOLDEM
    position: str = ""
    cards: str = ""
    shown: str = ""
    big_blind: None = None
    net: None = None


class Play(NamedTuple):
    """Amounts are in the hand's money, and leave out chips that could not be matched.

    A typed spot leaves blank what only a history knows.
    """

    result: Result | LogRow
    street: Street | None
    choice: Choice
    action: Aggression
    """What a bet or raise here is, or would have been."""
    field: Field
    villain: str
    """Blank unless there is just one opponent."""
    pot: float
    """With any bet that the player faces."""
    added: float
    villain_call: float = 0.0
    """The least that an opponent must add to match a bet or raise."""
    folded: bool = False
    """Whether a bet or raise won the pot at once."""
    strength: Strength = _UNKNOWN
    """Blank unless the player is hero, or showed their cards after betting the river."""
    response: Choice | None = None
    """The strongest answer that a bet or raise got."""
    line: LineName | None = None
    """As ``action``, in finer words."""
    to_call: float = 0.0
    faced: "Play | None" = None
    """The bet or raise that the player must answer."""
    is_hero: bool = True
    name: str = ""
    position: str = ""
    turn: int = 0
    """Its place among the street's decisions."""
    opponents: int | None = None
    board: str = ""
    seat: str = ""
    pot_kind: str = ""
    is_weak_spot: bool = False
    """Whether a bet here is a stab, or the first after a street with no bet."""
    gain: float | None = None
    """Big blinds won or lost from this decision on."""
    situation: Situation | Unjudged | None = None
    """For hero before the flop."""

    @property
    def size(self) -> float:
        """The chips added, in pots."""
        return self.added / self.pot

    @property
    def break_even(self) -> float:
        return self.added / (self.pot + self.added)

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.pot + self.to_call)

    def in_bb(self, chips: float | Decimal | None) -> float | None:
        big_blind = self.result.big_blind
        return float(chips) / float(big_blind) if big_blind and chips is not None else None


def play_at(view: View, street: int, turn: int, result: Result, answers: bool = True) -> Play:
    """``answers`` is whether to describe the bet that it faces, which takes as long again."""
    event = view.streets[street][turn]
    player, opponents, field = event.player, event.opponents, field_of(event)
    is_hero, own = player == view.hero, event.in_front[player]
    level = min(event.price, event.reach(player))
    pot, added, villain_call, response, faced = event.pot, event.added, ZERO, None, None
    if level < event.price:
        pot -= sum(max(chips - level, ZERO) for chips in event.in_front.values())
    if event.choice is Choice.RAISE:
        added, villain_call = _effective_amounts(event)
        response = _response(event, view.streets[street][turn + 1 :])
    if event.raises and answers:
        bets = (at for at in range(turn) if view.streets[street][at].choice is Choice.RAISE)
        faced = play_at(view, street, max(bets), result, answers=False)
    is_preflop_call = not street and event.choice is Choice.CALL
    line = call_line(event) if is_preflop_call else raise_line(view, street, turn)
    is_read = is_hero or (street == len(STREETS) - 1 and response is Choice.CALL)
    is_unbet = street > 1 and not view.last_raise(street - 1)
    return Play(
        result,
        STREETS[street],
        event.choice,
        aggression(street, event),
        field,
        view.name(opponents[0]) if len(opponents) == 1 else "",
        float(pot),
        float(added),
        float(villain_call),
        response is Choice.FOLD and field is not Field.ALL_IN_OPPONENT,
        view.strength(street, player) if is_read else _UNKNOWN,
        response,
        line,
        float(level - own),
        faced,
        is_hero,
        view.name(player),
        view.positions[player],
        turn,
        len(opponents),
        view.board_words(street),
        view.seat(event),
        view.pot_kind if street else "",
        bool(street) and not event.raises and (line is LineName.STAB or is_unbet),
        view.bb(view.ledger.nets[player] + event.staked),
    )


def _effective_amounts(bet: Event) -> tuple[Decimal, Decimal]:
    """The chips that the deepest opponent could match, and the cheapest way to match them all."""
    mine = bet.in_front[bet.player]
    reach = {name: bet.reach(name) for name in bet.opponents}
    level = max(mine, min(bet.level, max(reach.values(), default=mine)))
    already_in = [bet.in_front[name] for name in reach if reach[name] >= level]
    return level - mine, max(level - max(already_in, default=level), ZERO)


def _response(bet: Event, later: list[Event]) -> Choice | None:
    answers = {event.choice for event in later}
    for choice in (Choice.RAISE, Choice.CALL):
        if choice in answers:
            return choice
    return Choice.FOLD if any(bet.behind[name] for name in bet.opponents) else None
