"""Lines of play as people type them, such as "CO raise 2.2, BTN call, BB"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from foldeq_xl.cards import charts
from foldeq_xl.cards.deck import Cells, check_length, filled_cells, plain
from foldeq_xl.core.errors import DomainError, WrongKindError
from foldeq_xl.core.numerals import quote
from foldeq_xl.core.positions import seat_at, seat_name
from foldeq_xl.solvers.preflop.betting import Action, Move, State

_AMOUNT = r"(?:(?: to)? (?P<to>\d*\.?\d+) ?(?:bb)?)"
_MOVES = {
    Move.FOLD: "folds?",
    Move.CHECK: "checks?",
    Move.CALL: "calls?(?: all[- ]?in)?|limps?|completes?",
    Move.ALL_IN: "(?:(?:raises?|goes) )?all[- ]?in|shoves?|jams?|push(?:es)?",
    Move.RAISE: f"(?:raises?|opens?|[345][- ]?bets?|squeezes?){_AMOUNT}?",
}
_CHART_NAME = re.compile(r" (?:vs?\.?|versus) |\brfi\b")
_EXAMPLE = '"CO raise 2.2, BTN call, BB"'


class Phrase(NamedTuple):
    """What a line says of one seat. A seat alone has no move, and a raise may have no amount."""

    seat: int
    move: Move | None
    to: float | None
    typed: str


def read_phrases(name: str, cells: Cells, seats: int) -> list[Phrase]:
    text = ",".join(map(str, filled_cells(cells)))
    check_length(name, len(text))
    if comma := re.search(r"\d,\d", text):
        raise WrongKindError(f"{name} has {quote(comma[0])}; type a decimal point")
    if _CHART_NAME.search(words := " ".join(plain(text).replace(",", " ").split())):
        text = charts.line_of(charts.read_name(name, words))
    parts = (" ".join(part.split()) for part in re.split(r"[,;>\n]", text))
    phrases = [_phrase(name, part, seats) for part in parts if part]
    if not phrases:
        raise WrongKindError(f"{name} is blank; it must be what has happened, such as {_EXAMPLE}")
    if bare := next((phrase for phrase in phrases[:-1] if not phrase.move), None):
        raise WrongKindError(f"{name} must say what {bare.typed} does, as in {_EXAMPLE}")
    return phrases


def _phrase(name: str, typed: str, seats: int) -> Phrase:
    who, _, deed = plain(typed).partition(" ")
    if position := seat_name(who.removesuffix(":")):
        seat = seat_at(position, seats)
        if not deed:
            return Phrase(seat, None, None, typed)
        for move, pattern in _MOVES.items():
            if found := re.fullmatch(pattern, deed):
                to = found.groupdict().get("to")
                return Phrase(seat, move, float(to) if to else None, typed)
    raise WrongKindError(
        f"{name} has {quote(typed)}, which is not a seat and then fold, check, limp, call, "
        f"raise or all in, as in {_EXAMPLE}"
    )


def passed_over(name: str, state: State, phrase: Phrase) -> Iterator[State]:
    """The decisions at which seats fold before a phrase's, and last its own."""
    if phrase.seat not in state.waiting:
        raise _impossible(name, state, phrase)
    while state.waiting and state.seat != phrase.seat:
        yield state
        if state.can_check:
            raise _impossible(name, state, phrase)
        state = state.after(state.fold())
    if not state.waiting or phrase.seat != state.seat:
        raise _impossible(name, state, phrase)
    yield state


def action_of(name: str, state: State, phrase: Phrase, usual: list[Action]) -> Action:
    """What a phrase does. A raise with no amount is the smallest of the ``usual`` raises."""
    stay, seats = state.stay(), state.game.seats
    can_raise = state.stack > state.price
    match phrase.move:
        case Move.FOLD if stay.move is Move.CALL:
            return state.fold()
        case Move.CHECK | Move.CALL if stay.move is phrase.move:
            if not (state.raisers and re.search("limp|complete", phrase.typed.lower())):
                return stay
        case Move.ALL_IN:
            return state.all_in()
        case Move.RAISE if can_raise and phrase.to is None:
            return next(action for action in usual if action.to > state.price)
        case Move.RAISE if can_raise and phrase.to is not None:
            least = min(state.price + state.least_raise, state.stack)
            if least - 1e-9 <= phrase.to <= seats.stacks[state.seat]:
                return state.raise_to(phrase.to)
    raise _impossible(name, state, phrase)


def words_of(state: State) -> str:
    """The line so far, as it would be typed."""
    return ", ".join(f"{state.game.names[action.seat]} {action}" for action in state.line)


def _impossible(name: str, state: State, phrase: Phrase) -> DomainError:
    after = f'after "{words_of(state)}"' if state.line else "first"
    problem = f"{name} has {quote(phrase.typed)} {after}"
    if not state.waiting:
        return DomainError(f"{problem}, when nobody is left to act")
    options = ["check"] if state.can_check else ["fold", "call" if state.raisers else "limp"]
    if (least := state.price + state.least_raise) < state.stack:
        options.append(f"raise to {least:g} or more")
    if state.stack > state.price:
        options.append(f"go all in for {state.all_in().to:g}")
    *others, last = options
    who = state.game.names[state.seat]
    return DomainError(f"{problem}, where {who} is to act and can {', '.join(others)} or {last}")
