"""A declaration's closed form as a named LAMBDA for Excel 365, with guards on every argument.

Guards are sums of comparisons, because OR would collapse a range that should broadcast and a sum
passes errors on. They lean on the order in which spreadsheets compare: numbers come before all
text, so ``x>=""`` is true of text, of TRUE and FALSE and of blanks, and false of any number.
"""

import re
from dataclasses import dataclass, field

from foldeq_xl.catalog.formula import (
    IF,
    OUT_OF_DOMAIN,
    WRONG_KIND,
    Expr,
    Term,
    cases,
    let,
    total,
    variable,
    xl,
)
from foldeq_xl.catalog.function import Arg, Function
from foldeq_xl.catalog.kinds import CellLayout
from foldeq_xl.core.domains import Domain

_ELEMENTWISE = {"ABS", "EXP", "IF", "LN", "NA", "SQRT"}
"""Worksheet functions that every engine applies to each element of an array."""


def as_lambda(function: Function) -> Expr:
    """The formula that the function's defined name holds."""
    guards = _Guards()
    values = [guards.admit(arg) for arg in function.args]
    if function.faults:
        guards.outside.append(function.faults(*values))

    body = function.cell(*values)
    if all(arg.kind.broadcasts for arg in function.args):
        body = _broadcast(function, body, values)
    if function.returns.follows_first_argument:
        body = _along(variable(function.args[0].name), body)

    checked = cases(
        (total(*guards.wrong_kind), WRONG_KIND),
        (total(*guards.outside), OUT_OF_DOMAIN),
        otherwise=body,
    )
    parameters = (
        Expr(f"_xlop.{arg.name}") if arg.optional else variable(arg.name) for arg in function.args
    )
    return xl.LAMBDA(*parameters, let(*guards.bindings, result=checked))


def lambda_help(function: Function) -> str:
    """The comment on the defined name, which Excel shows while the user types it."""
    defaults = [f"{arg.name}: {arg.default_words}" for arg in function.args if arg.optional]
    return function.help + (f" Defaults: {', '.join(defaults)}." if defaults else "")


@dataclass
class _Guards:
    """The checks on a LAMBDA's arguments, and the tidied values that its formula works on."""

    bindings: list[tuple[Expr, Expr]] = field(default_factory=list)
    wrong_kind: list[Expr] = field(default_factory=list)
    outside: list[Expr] = field(default_factory=list)

    def admit(self, arg: Arg) -> Expr:
        given, domain = variable(arg.name), arg.kind.each_number
        if domain is None:
            return given
        guard = {
            CellLayout.CELL: self._number,
            CellLayout.LIST: self._column,
            CellLayout.TABLE: self._share_table,
        }
        return guard[arg.kind.layout](arg, given, domain)

    def _number(self, arg: Arg, given: Expr, domain: Domain) -> Expr:
        value = given
        default: Term | None = arg.default if isinstance(arg.default, float) else None
        if isinstance(arg.default, Arg):
            default = variable(arg.default.name) * arg.share_copied
        if default is not None:
            blank = (xl.ISOMITTED(given), default), (given.equals(""), default)
            value = self._bind(arg, cases(*blank, otherwise=given))
        self.wrong_kind.append(value >= "")
        self._bound(domain, value, value)
        if domain.whole:
            self.outside.append(value.differs(xl.INT(value)))
        return value

    def _column(self, arg: Arg, given: Expr, domain: Domain) -> Expr:
        count, rows, columns = xl.SUM(IF(given < "", 1, 0)), xl.ROWS(given), xl.COLUMNS(given)
        last_filled = xl.MAX(given.differs("") * xl.SEQUENCE(rows, columns))
        self.wrong_kind += [count.equals(0), last_filled > count, xl.MIN(rows, columns) > 1]
        self._bound(domain, xl.MIN(given), xl.MAX(given))
        return self._bind(arg, xl.TAKE(xl.TOCOL(given), count))

    def _share_table(self, arg: Arg, given: Expr, domain: Domain) -> Expr:
        diagonal = xl.SEQUENCE(xl.ROWS(given)).equals(xl.SEQUENCE(1, xl.COLUMNS(given)))
        table = self._bind(arg, cases((diagonal, 0), (given.equals(""), 0), otherwise=given))
        self.wrong_kind.append(xl.SUM(IF(table >= "", 1, 0)))
        self._bound(domain, xl.MIN(table), xl.MAX(table))
        return table

    def _bind(self, arg: Arg, value: Expr) -> Expr:
        name = variable(f"{arg.name}_used")
        self.bindings.append((name, value))
        return name

    def _bound(self, domain: Domain, least: Expr, most: Expr) -> None:
        too_low = least <= domain.low if domain.above_low else least < domain.low
        self.outside += [too_low, most > domain.high]


def _broadcast(function: Function, body: Expr, values: list[Expr]) -> Expr:
    """``body``, mapped over its arguments if it calls a function that may not take arrays."""
    if set(re.findall(r"([\w.]+)\(", body.text)) <= _ELEMENTWISE:
        return body
    zeros = variable("zeros")
    elements = [variable(f"one_{arg.name}") for arg in function.args]
    each = xl.LAMBDA(*elements, function.cell(*elements))
    return let(
        (zeros, IF(total(*values) > 0, 0, 0)),
        result=xl.MAP(*(value + zeros for value in values), each),
    )


def _along(given: Expr, column: Expr) -> Expr:
    answer = variable("answer")
    return let((answer, column), result=IF(xl.COLUMNS(given) > 1, xl.TRANSPOSE(answer), answer))
