"""The Winning Poker Network's summaries: JSON that names neither the player nor the buy-in.

The site files them in a folder with the player's name, and puts the buy-in in the file's name.
"""

import re
from collections import defaultdict
from decimal import Decimal
from pathlib import PureWindowsPath

from foldeq_xl.review.reading.hand import NO_TIME, ZERO
from foldeq_xl.review.reading.json_fields import (
    Fields,
    amount_in,
    first_object,
    objects_in,
    text_in,
)
from foldeq_xl.review.reading.summaries.parts import (
    Standing,
    SummaryFormat,
    SummaryLines,
    Terms,
    TournamentSummary,
)
from foldeq_xl.review.reading.times import read_iso_time
from foldeq_xl.review.reading.tournaments import is_knockout

_PLACES = "tournament_finishes_and_winnings"
_OPENING = re.compile(rf'\{{(?=[^{{}}]{{0,1000}}"{_PLACES}")')
_FILE_NAME = re.compile(r"T(?P<number>\d+) .* (?P<price>\$[\d.,]+ \+ \$[\d.,]*\d)\.ots")


def read(page: SummaryLines) -> TournamentSummary:
    fields, _ = first_object(page.text)
    number = text_in(fields, "tournament_number").removeprefix("T#")
    if not number:
        raise page.lacks("the number")
    path = PureWindowsPath(page.file)  # which takes either kind of slash
    named = _FILE_NAME.search(path.name)
    buy_in = page.amount(named["price"]) if named and named["number"] == number else None

    entries = defaultdict(list)
    for entry in objects_in(fields, _PLACES):
        entries[text_in(entry, "player_name")].append(entry)
    players = {name: _standing(own, buy_in) for name, own in entries.items()}
    hero = path.parent.name if path.parent.name in players else ""
    start, name = text_in(fields, "start_date_utc"), text_in(fields, "tournament_name")
    terms = Terms(
        text_in(fields, "currency") or page.money,
        buy_in,
        int(amount_in(fields, "player_count")) or None,
        amount_in(fields, "prize_pool") or None,
        is_knockout(f"{name} {path.name}", ""),
    )
    return TournamentSummary(
        "WPN",
        number,
        name,
        read_iso_time(start) if start else NO_TIME,
        terms,
        hero,
        players[hero] if hero else Standing(note="The summary does not say which player you are"),
        players=None if hero else players,
    )


def _standing(entries: list[Fields], buy_in: Decimal | None) -> Standing:
    won, tickets = (
        sum((amount_in(entry, name) for entry in entries), ZERO)
        for name in ("prize", "ticket_value")
    )
    finish = min(int(amount_in(entry, "finish_position")) for entry in entries) or None
    if buy_in is None:
        return Standing(None, finish, won, tickets, note="The buy-in is not in the file's name")
    return Standing(buy_in * len(entries), finish, won, tickets, entries=len(entries))


FORMAT = SummaryFormat("WPN", (_OPENING,), read)
