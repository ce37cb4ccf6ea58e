"""Formulas that open a solved spot. They are text to paste, as a review needs no add-in."""

from foldeq_xl.catalog.formula import Expr
from foldeq_xl.review.mistakes.pot_prices import Priced
from foldeq_xl.review.mistakes.preflop_prices import PreflopJob


def preflop_formula(job: PreflopJob | None) -> str:
    return (
        _call("PREFLOP_STRATEGY", job.spot, job.game, job.stacks, "", "", job.locks) if job else ""
    )


def postflop_formula(priced: Priced, oop: Expr, ip: Expr) -> str:
    """Ranges are too long to stand in a formula, so it refers to the cells that hold them."""
    *game, locks, later_sizes = priced.game[2:]
    return _call("ACTION_EV", oop, ip, *game, priced.line, locks, later_sizes)


def _call(function: str, *arguments: object) -> str:
    return f"={function}({','.join(map(_written, arguments)).rstrip(',')})"


def _written(value: object) -> str:
    """A tuple is a row of cells, or rows of them. What is empty is left out."""
    if value in ("", ()):
        return ""
    if isinstance(value, tuple):
        rows = value if isinstance(value[0], tuple) else [value]
        return "{" + ";".join(",".join(map(_written, row)) for row in rows) + "}"
    assert isinstance(value, Expr | float | int | str)
    return Expr.of(value).text
