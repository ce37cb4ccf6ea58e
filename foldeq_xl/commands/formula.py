"""A formula as it is typed in a cell: calls of our functions, on numbers, text and arrays."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from foldeq_xl.commands import CommandError
from foldeq_xl.core.numerals import quote

Constant: TypeAlias = float | str | bool
Argument: TypeAlias = "Constant | list[list[Constant]] | Call | None"

_MAX_CALLS = 64
_TEXT = re.compile(r'"(?:[^"]|"")*"' + r"|'[^']*'")
_NUMBER = r"([-+]?(?:\d+(?:{0}\d*)?|{0}\d+)(?:[eE][-+]?\d{{1,3}})?)\s*(%?)"
_OPENING = r"[+@]?([A-Za-z_][\w.]*)\s*\("


@dataclass(frozen=True)
class Call:
    name: str
    arguments: list[Argument]
    """None stands for one that is left out."""


def parse(formula: str) -> Call:
    """Read ``=FE_CRIT(40,30,25%)``. Where ``;`` separates arguments, a comma is a decimal mark."""
    formula = formula.strip()
    if formula.startswith("{=") and formula.endswith("}"):  # as an array formula is shown
        formula = formula[1:-1]
    return _FormulaReader(formula.removeprefix("=")).whole()


class _FormulaReader:
    def __init__(self, formula: str) -> None:
        self._rest = formula.strip()
        bare = _TEXT.sub('""', formula)
        if bare.count("(") > _MAX_CALLS:
            raise CommandError(f"the formula has over {_MAX_CALLS} calls")
        self._separator = ";" if ";" in re.sub(r"\{[^{}]*\}", "", bare) else ","
        has_points = re.search(r"\d\.\d|\d,\d+%?,\d", bare)  # so its commas are no decimal marks
        self._decimal_comma = self._separator == ";" and not has_points

    def whole(self) -> Call:
        if not (opening := self._take(_OPENING)):
            raise self._error("a function, as in =FE_CRIT(40,30,25%)")
        call = self._call(opening[1])
        if self._rest:
            raise self._error("nothing more")
        return call

    def _call(self, name: str) -> Call:
        arguments = [self._argument()]
        while self._take(self._separator):
            arguments.append(self._argument())
        if not self._take(r"\)"):
            raise self._error(f'"{self._separator}" or ")"')
        return Call(name, [] if arguments == [None] else arguments)

    def _argument(self) -> Argument:
        if self._rest[:1] in (self._separator, ")", ""):
            return None
        if opening := self._take(_OPENING):
            return self._call(opening[1])
        if self._take(r"\{"):
            return self._array()
        return self._constant("[.,]" if self._decimal_comma else r"\.")

    def _array(self) -> list[list[Constant]]:
        if self._decimal_comma and (pair := re.match(r"[^}\"']*?(\d+,\d+)", self._rest)):
            raise CommandError(
                f"{pair[1]} could be one number or two; "
                "write decimals with a point, and put a space after a comma between numbers"
            )
        rows = [[self._constant(r"\.")]]
        while not self._take(r"\}"):
            if self._take(";"):
                rows.append([])
            elif not self._take(r"[,\\]"):
                raise self._error('",", ";" or "}"')
            rows[-1].append(self._constant(r"\."))
        return rows

    def _constant(self, decimal_mark: str) -> Constant:
        if text := self._take(_TEXT.pattern):
            return text[0][1:-1].replace('""', '"')
        if truth := self._take(r"(?i)(TRUE|FALSE)\b"):
            return truth[0].upper() == "TRUE"
        if number := self._take(_NUMBER.format(decimal_mark) + r"(?![\w.])"):
            return float(Decimal(number[1].replace(",", ".")).scaleb(-2 if number[2] else 0))
        raise self._error(
            "a number, or text in quotes. There are no cells to refer to; "
            "if the shell removes double quotes, write text as 'AA,KK'"
        )

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest):
            self._rest = self._rest[found.end() :].lstrip()
        return found

    def _error(self, expected: str) -> CommandError:
        if self._rest.startswith(tuple("+-*/^&")):
            expected += " (calc does no arithmetic)"
        where = quote(self._rest) if self._rest else "its end"
        return CommandError(f"cannot read the formula at {where}: expected {expected}")
