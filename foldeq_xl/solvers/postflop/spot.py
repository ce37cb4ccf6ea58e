"""A spot as the cells give it, and the answers that every street's functions share."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldeq_xl.cards.deck import (
    COMBOS,
    Cards,
    Cells,
    Indexes,
    combo_names,
    combos,
    filled_cells,
    read_board,
)
from foldeq_xl.cards.heads_up import check_can_meet
from foldeq_xl.cards.notation import WEIGHT_DECIMALS
from foldeq_xl.cards.range_tables import COMBO, HOLDING, WEIGHT, holdings_of
from foldeq_xl.cards.ranges import read_live_range
from foldeq_xl.cards.spelling import write_range
from foldeq_xl.core import budget
from foldeq_xl.core.domains import (
    AMOUNT,
    LARGEST,
    POSITIVE,
    Floats,
    Numbers,
    Texts,
    each_number,
    each_text,
)
from foldeq_xl.core.errors import DomainError, FoldeqError, NoAnswerError
from foldeq_xl.core.tables import Column, Format, Table
from foldeq_xl.solvers.postflop.betting import Move, Rules, State
from foldeq_xl.solvers.postflop.lines import NEXT_STREET, LineReader, Place
from foldeq_xl.solvers.postflop.locks import read_locks
from foldeq_xl.solvers.postflop.plans import Plan, PostflopQuestion
from foldeq_xl.solvers.postflop.sizes import (
    BET_SIZE,
    RAISE_MULTIPLE,
    read_bet_sizes,
    read_raise_multiple,
)
from foldeq_xl.solvers.postflop.solution import HandFigures, Solution
from foldeq_xl.solvers.postflop.solving import solved

_UNMET = "where the combo never meets this line, or too seldom for its play to be settled"
_EQUITY = Column("Equity", Format.SHARE, _UNMET)
STRATEGY = (COMBO, HOLDING, WEIGHT, _EQUITY, Column("EV", Format.AMOUNT, _UNMET))
ACTION_EVS = (COMBO,)
_NEVER = "where the opponent never plays this line against the combo"
SUMMARY = (
    Column("Line", Format.TEXT),
    Column("Player", Format.TEXT),
    Column("Action", Format.TEXT),
    Column("Chips", Format.AMOUNT),
    Column(
        "Frequency", Format.SHARE, "where the player never plays the line, or locks rule it out"
    ),
    Column("Folds won", Format.SHARE, "except for a bet or raise"),
    Column("Folds needed", Format.SHARE, "except for a bet or raise"),
)


class _Asked(NamedTuple):
    """One game of a spot. A line is read before the game is solved, so a typo fails at once."""

    question: PostflopQuestion
    lines: LineReader


class Spot:
    """The pot, the stack and the raise may be arrays, which make a game for each element."""

    def __init__(
        self,
        cards: tuple[int, ...],
        oop: Cells,
        ip: Cells,
        board: Cells,
        pot: ArrayLike,
        stack: ArrayLike,
        bet_sizes: Cells,
        raise_multiple: ArrayLike | None,
        locks: Cells,
        later_sizes: Cells,
    ) -> None:
        """``cards`` is the sizes that the board may be."""
        self._board, self._locks = tuple(sorted(read_board(board, sizes=cards))), locks
        self._oop = read_live_range("oop", oop, self._board)
        self._ip = read_live_range("ip", ip, self._board)
        check_can_meet("oop and ip", self._oop, self._ip)
        self._sizes = self._later_sizes = read_bet_sizes(bet_sizes)
        if any(True for _ in filled_cells(later_sizes)):
            self._later_sizes = read_bet_sizes(later_sizes, "later_sizes")
        if isinstance(raise_multiple, str):
            raise_multiple = read_raise_multiple(raise_multiple)
        self._numbers = (
            POSITIVE.check("pot", pot),
            POSITIVE.check("stack", stack),
            RAISE_MULTIPLE.check("raise_multiple", 0 if raise_multiple is None else raise_multiple),
        )

    def ev(self) -> Numbers:
        def value(pot: float, stack: float, raise_multiple: float) -> float:
            question, _ = self._ask(pot, stack, raise_multiple)
            return pot * round(solved(question).value, WEIGHT_DECIMALS)

        return each_number(value, *self._affordable_numbers())

    def range(self, line: Cells) -> Texts:
        def text(pot: float, stack: float, raise_multiple: float) -> str:
            question, lines = self._ask(pot, stack, raise_multiple)
            place = _with_its_card(lines.read("line", line))
            solution, weights = solved(question), self._oop
            if place.last:
                _check_possible(solution, place.last, place.dealt)
                weights = np.zeros(COMBOS, dtype=np.float64)
                taking = solution.range_taking(place.last, place.state.line[-1], place.dealt)
                weights[solution.hands.held[place.last.player]] = taking
            return write_range(np.round(weights * combos().without(place.dealt), WEIGHT_DECIMALS))

        return each_text(text, *self._affordable_numbers())

    def summary(self) -> Table:
        question, lines = self._only_game()
        solution = solved(question)
        frequencies = {state: solution.frequencies(state) for state in lines.start.decisions()}
        rows = []
        for state, shares in frequencies.items():
            for action, share in zip(state.options(), shares, strict=True):
                folds = np.nan, np.nan
                if action.move in (Move.BET, Move.RAISE):
                    won = frequencies[state.after(action)][0]
                    folds = won, action.added / (state.pot + action.added)
                chips = round(action.added * lines.pot, WEIGHT_DECIMALS - 3)
                words = str(Place(state)), state.player.name, str(action)
                rows.append((*words, chips, share, *folds))
        return Table.of(SUMMARY, *zip(*rows, strict=True))

    def strategy(self, line: Cells) -> Table:
        place, pot, held, figures = self._hands_after(line)
        here = np.flatnonzero(figures.weight)
        if not here.size:
            raise NoAnswerError(f'{place.state.player.name} never plays "{place}" in this solution')
        weight, equity, ev, strategy, _ = (
            each[..., here].round(WEIGHT_DECIMALS) for each in figures
        )
        return Table.of(
            (*STRATEGY, *_action_columns(place, Format.SHARE)),
            combo_names(held[here]),
            holdings_of(held[here], self._board + place.dealt),
            weight,
            equity,
            ev * pot,
            *strategy,
        ).largest_first(_EQUITY)

    def action_evs(self, line: Cells) -> Table:
        """The strategy's combos in its order, and then those that it plays otherwise."""
        place, pot, held, figures = self._hands_after(line)
        order = np.lexsort((-figures.equity.round(WEIGHT_DECIMALS), figures.weight == 0))
        order = order[combos().without(place.dealt)[held[order]]]
        evs = figures.action_evs[:, order].round(WEIGHT_DECIMALS) * pot
        if place.state.options()[0].move is Move.FOLD:
            evs[0] = 0
        columns = _action_columns(place, Format.AMOUNT, _NEVER)
        return Table.of((*ACTION_EVS, *columns), combo_names(held[order]), *evs)

    def _hands_after(self, line: Cells) -> tuple[Place, float, Indexes, HandFigures]:
        """The decision, the starting pot, and the acting player's combos with their figures."""
        question, lines = self._only_game()
        state, dealt, _ = place = _at_a_decision(lines.read("line", line))
        solution = solved(question)
        _check_possible(solution, state, dealt)
        return (
            place,
            lines.pot,
            solution.hands.held[state.player],
            solution.hand_figures(state, dealt),
        )

    def _ask(self, pot: float, stack: float, raise_multiple: float) -> _Asked:
        if 0 < raise_multiple <= 1:
            raise DomainError(
                f"raise_multiple must be {RAISE_MULTIPLE.words}, not {raise_multiple:g}"
            )
        depth = min(stack / pot, LARGEST)
        if depth < BET_SIZE.low:
            raise DomainError(f"stack must be at least {BET_SIZE.low:.2%} of the pot")
        sizes = [*self._sizes, *self._later_sizes]
        if min(depth, max(sizes, default=0)) > BET_SIZE.high:
            raise DomainError(f"bet_sizes must be {BET_SIZE.words}, and all in is more")
        rules = Rules.of(
            6 - len(self._board), depth, self._sizes, raise_multiple, self._later_sizes
        )
        lines = LineReader(State(rules), self._board, pot, sizes)
        locks = read_locks(self._locks, lines)
        ranges = self._oop.tobytes(), self._ip.tobytes()
        return _Asked(PostflopQuestion(rules, *ranges, self._board, locks), lines)

    def _only_game(self) -> _Asked:
        names = "pot", "stack", "raise_multiple"
        return self._ask(*map(AMOUNT.check_one, names, self._numbers))

    def _affordable_numbers(self) -> tuple[Floats, ...]:
        """The numbers, unless their games are together over the budget."""
        questions = set()
        if (cells := np.broadcast(*self._numbers)).size > 1:
            for cell in cells:
                with suppress(FoldeqError):  # that cell reports its own error later
                    questions.add(self._ask(*map(float, cell)).question)
        if len(questions) > 1:
            work = sum(Plan.of(question).usual_work for question in questions)
            budget.check(work, f"give each of these {len(questions)} games its own formula")
        return self._numbers


def _action_columns(place: Place, format: Format, gap: str = "") -> list[Column]:
    return [Column(str(action).capitalize(), format, gap) for action in place.state.options()]


def _check_possible(solution: Solution, state: State, dealt: Cards) -> None:
    if solution.is_ruled_out(state, dealt):
        raise NoAnswerError(
            f'{state.player.other.name} has no hand that can play "{Place(state, dealt)}", '
            f"so {state.player.name} has nothing to answer"
        )


def _with_its_card(place: Place) -> Place:
    if place.state.street and not place.dealt:
        raise _no_card(place.state)
    return place


def _at_a_decision(place: Place) -> Place:
    if (river := place.state.next_street()) and river.options():
        if river.rules.streets == 3:
            raise DomainError(
                f'line must end at a decision, and "{place}" ends the flop; {NEXT_STREET}'
            )
        raise _no_card(river)
    if not place.state.options():
        raise DomainError(f'line must end where a player is to act, and "{place}" ends the hand')
    return _with_its_card(place)


def _no_card(river: State) -> DomainError:
    turn = ", ".join(map(str, river.earlier))
    return DomainError(f'line must name the river card after "{turn}", as in "{turn}, 7h"')
