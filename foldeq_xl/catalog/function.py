"""The record in which a function is declared, once, for every host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from foldeq_xl.catalog.formula import Expr, Term
from foldeq_xl.catalog.kinds import MAX_CELLS, Block, Number
from foldeq_xl.catalog.returns import AnswerKind


@dataclass(frozen=True)
class Arg:
    """An argument. It is optional if it has a default: a value, or an earlier argument to copy."""

    name: str
    kind: Number | Block
    help: str
    default: "float | str | tuple[()] | Arg | None" = None
    share_copied: float = 1.0
    """When the default is an earlier argument, the share of it to use."""

    @property
    def optional(self) -> bool:
        return self.default is not None

    @property
    def default_words(self) -> str:
        if isinstance(self.default, Arg):
            share = "" if self.share_copied == 1 else f"{self.share_copied:.0%} of "
            return share + self.default.name
        return f"{self.default:g}" if isinstance(self.default, float) else self.default or "blank"

    @property
    def full_help(self) -> str:
        """The help with its default, as a function wizard shows it."""
        return f"{self.help} Default: {self.default_words}." if self.optional else self.help

    def or_else(self, default: "float | str | Arg") -> "Arg":
        """The same argument, made optional."""
        return replace(self, default=default)


@dataclass(frozen=True)
class Example:
    """A player's question, and the arguments that answer it. A tuple is a list, or rows."""

    question: str
    args: tuple[Any, ...]

    @property
    def cells(self) -> tuple[Any, ...]:
        """The arguments as a spreadsheet gets them, with each list as a column.

        A column is typed ``{70;30}``. Where the decimal mark is a comma, the row ``{70,30}``
        would silently be the one number 70.3.
        """
        return tuple(
            tuple(row if isinstance(row, tuple) else (row,) for row in value)
            if isinstance(value, tuple)
            else value
            for value in self.args
        )


@dataclass(frozen=True)
class Function:
    """A cell function. It is named after ``compute``, which takes the same arguments."""

    compute: Callable[..., Any]
    help: str
    args: tuple[Arg, ...]
    returns: AnswerKind
    example: Example
    formula: Callable[..., Expr] | None = None
    """The closed form, if there is one, from one `Expr` per argument. Lists arrive as columns."""
    faults: Callable[..., Expr] | None = None
    """A formula that is nonzero when the arguments are each valid but impossible together."""
    max_cells: int = MAX_CELLS
    """The most cells in a spilled result. Slow functions set it lower."""
    name: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.compute.__name__.upper())

    @property
    def signature(self) -> str:
        """For example ``POT_ODDS(pot, to_call, [rake_called])``."""
        names = (f"[{arg.name}]" if arg.optional else arg.name for arg in self.args)
        return f"{self.name}({', '.join(names)})"

    @property
    def columns_help(self) -> str:
        """A table's headings, and when their cells are empty."""
        columns = self.returns.columns
        gaps = ""
        for gap in dict.fromkeys(column.gap for column in columns if column.gap):
            *others, last = (column.heading for column in columns if column.gap == gap)
            subject = f"{', '.join(others)} and {last} are" if others else f"{last} is"
            gaps += f" {subject} empty {gap}."
        return f"Columns: {', '.join(column.heading for column in columns)}.{gaps}"

    @property
    def example_call(self) -> str:
        """The example as it is typed, without the equals sign: ``FE_CRIT(40, 30, 25%)``."""
        typed = map(_literal, self.args, self.example.cells)
        return f"{self.name}({', '.join(typed)})"

    def cell(self, *terms: "Term | None") -> Expr:
        """The closed form over the given cells, with defaults filled in, for a plain workbook."""
        if self.formula is None:
            raise TypeError(f"{self.name} has no closed form")
        bound: dict[str, Expr] = {}
        padded = terms + (None,) * (len(self.args) - len(terms))
        for arg, term in zip(self.args, padded, strict=True):
            value = arg.default if term is None else term
            if value is None or isinstance(value, tuple):
                raise TypeError(f"{self.name} needs {arg.name}")
            if isinstance(value, Arg):
                value = bound[value.name] * arg.share_copied
            bound[arg.name] = Expr.of(value)
        return self.formula(*bound.values())


@dataclass(frozen=True)
class Topic:
    """Functions that belong under one heading."""

    title: str
    note: str
    functions: tuple[Function, ...]

    @classmethod
    def of(cls, title: str, note: str, namespace: Mapping[str, Any]) -> "Topic":
        """Every function that a module declares, in order. Pass its ``globals()``."""
        return cls(title, note, tuple(v for v in namespace.values() if isinstance(v, Function)))


def _literal(arg: Arg, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return "{" + ";".join(",".join(str(Expr.of(cell)) for cell in row) for row in value) + "}"
    if isinstance(arg.kind, Number) and arg.kind.domain.is_share and not isinstance(value, str):
        return f"{value * 100:.12g}%"
    return str(Expr.of(value))
