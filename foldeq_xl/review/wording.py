"""A review in a few words, for its first sheet and for the terminal."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from foldeq_xl.review.session import Review

_MOST_NAMES = 4


def describe(review: Review) -> str:
    """Such as "500 hands by Hero on PokerStars, 2025-03-01 to 2025-03-02"."""
    parts, results = [], review.results
    if results:
        heroes, sites = listed(r.hero for r in results), listed(r.site for r in results)
        days = _days(results[0].time, results[-1].time)
        parts.append(f"{counted(len(results), 'hand')} by {heroes} on {sites}, {days}")
    if review.typed_spots:
        parts.append(counted(len(review.typed_spots), "typed spot"))
    return "; ".join(parts) or "No hands could be reviewed"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listed(names: Iterable[str]) -> str:
    """The commonest few, joined as in a sentence."""
    *others, last = [name for name, _ in Counter(names).most_common()]
    if len(others) >= _MOST_NAMES:
        others, last = others[: _MOST_NAMES - 1], f"{len(others) + 2 - _MOST_NAMES} others"
    return f"{', '.join(others)} and {last}" if others else last


def _days(first: datetime, last: datetime) -> str:
    return " to ".join(dict.fromkeys(time.date().isoformat() for time in (first, last)))
