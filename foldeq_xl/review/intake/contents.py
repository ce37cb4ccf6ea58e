"""What a review holds, once everything has been read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from foldeq_xl.core.numerals import quote
from foldeq_xl.core.wording import counted, listed
from foldeq_xl.review.intake.biggest import Biggest
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.play.results import Result
from foldeq_xl.review.reading.hand import NO_TIME
from foldeq_xl.review.sources.files import Skipped
from foldeq_xl.review.spot_logs.spots import EXAMPLE
from foldeq_xl.review.tournaments.played import Played

_REASONS_GIVEN = 4


@dataclass
class Contents:
    record: Record = field(default_factory=Record)
    typed_spots: list[Play] = field(default_factory=list)
    tournaments: list[Played] = field(default_factory=list)
    """In time order."""
    biggest: Biggest = field(default_factory=Biggest)
    skipped: list[Skipped] = field(default_factory=list)
    other_games: int = 0
    """How many of the skipped hands are of games that are not read."""
    needs_hero: bool = False
    """Whether hands were skipped that naming a hero might bring in."""
    likely_heroes: list[tuple[str, int]] = field(default_factory=list)
    """Who played the most of the hands that had no hero, and in how many."""
    duplicates: int = 0
    sat_out: int = 0
    """Hands at hero's table that hero was not dealt into."""
    unused_columns: set[str] = field(default_factory=set)
    """Headings that a player may have meant for villain's call."""

    @property
    def results(self) -> list[Result]:
        """In time order."""
        return self.record.results

    @property
    def is_empty(self) -> bool:
        return not (self.results or self.typed_spots or self.tournaments)

    def spots(self) -> list[Play]:
        return self.record.bets + self.typed_spots

    def warnings(self) -> Iterator[str]:
        """Warnings about data that was counted but may distort the figures."""
        if unraked := [result for result in self.results if result.hides_rake]:
            sites, hands = listed(result.site for result in unraked), counted(len(unraked), "hand")
            yield f"{sites} left the rake out of {hands}, so Net overstates wins."
        notes = (spot.result.note for spot in self.typed_spots if isinstance(spot.result, LogRow))
        if examples := sum(note.startswith(EXAMPLE) for note in notes):
            yield f"The log holds only {counted(examples, 'example row')}, and none of yours."
        for heading in sorted(self.unused_columns):
            yield f"The column {quote(heading)} is taken as your own price, not as villain's call."

    def remarks(self) -> Iterator[str]:
        """What was not counted, through nobody's fault."""
        if self.duplicates:
            yield f"{counted(self.duplicates, 'duplicate')} counted once"
        if self.sat_out:
            yield f"{counted(self.sat_out, 'hand')} not counted, as you were not dealt in"

    def why_empty(self) -> str:
        """The commonest reasons for skipping, each with the first file that it applies to."""
        counts = Counter(each.reason for each in self.skipped)
        firsts = {each.reason: each.file for each in reversed(self.skipped)}
        reasons = [
            f"{firsts[reason]}{f' (and {count - 1:,} more like it)' * (count > 1)}. {reason}"
            for reason, count in counts.most_common(_REASONS_GIVEN)
        ]
        return f"nothing to review in {'. Nor in '.join(reasons)}"

    def count_skipped(self) -> str:
        """Such as "12 skipped, of which 9 are other games"."""
        words, others = f"{len(self.skipped):,} skipped", self.other_games
        if others:
            kind = "are other games" if others > 1 else "is another game"
            words += f", of which {others:,} {kind}"
        return words

    def describe(self) -> str:
        """Such as "500 hands by Hero on PokerStars, 2025-03-01 to 2025-03-02"."""
        parts, results = [], self.results
        if results:
            heroes, sites = listed(r.hero for r in results), listed(r.site for r in results)
            parts.append(f"{counted(len(results), 'hand')} by {heroes} on {sites}")
            if first := next((r.time for r in results if r.time != NO_TIME), None):
                days = {str(time.date()) for time in (first, results[-1].time)}
                parts[0] += f", {' to '.join(sorted(days))}"
        if self.tournaments:
            sites = "" if results else f" on {listed(one.site for one in self.tournaments)}"
            parts.append(counted(len(self.tournaments), "tournament") + sites)
        if self.typed_spots:
            parts.append(counted(len(self.typed_spots), "typed spot"))
        return "; ".join(parts) or "No hands could be reviewed"
