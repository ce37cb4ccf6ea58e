"""Counts and lists, as they read in a sentence."""

from collections import Counter
from collections.abc import Iterable

_MAX_NAMES = 4


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def listed(names: Iterable[str]) -> str:
    """The commonest few, joined as in a sentence."""
    *others, last = [name for name, _ in Counter(iter(names)).most_common()]
    if len(others) >= _MAX_NAMES:
        others, last = others[: _MAX_NAMES - 1], f"{len(others) + 2 - _MAX_NAMES} others"
    return f"{', '.join(others)} and {last}" if others else last
