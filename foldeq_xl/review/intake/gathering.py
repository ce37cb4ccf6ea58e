"""Reading everything that a player points to, into one review."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import tee
from typing import NamedTuple

from foldeq_xl.core.numerals import quote
from foldeq_xl.core.wording import counted
from foldeq_xl.files import FileError
from foldeq_xl.review.intake.biggest import Biggest
from foldeq_xl.review.intake.contents import Contents
from foldeq_xl.review.intake.digest import Counted, Digest, HeroAbsent, Heroes, Refused, digest
from foldeq_xl.review.intake.sharing import Sharing
from foldeq_xl.review.play.plays import LogRow, Play
from foldeq_xl.review.play.record import Record
from foldeq_xl.review.reading.reader import Found, FoundSummary, Passage
from foldeq_xl.review.reading.readers import read_source, readers_for
from foldeq_xl.review.sources import limits
from foldeq_xl.review.sources.files import File, FileKind, Skipped, Source, open_sources
from foldeq_xl.review.spot_logs.files import could_be_a_log, read_tables
from foldeq_xl.review.spot_logs.spots import read_spots
from foldeq_xl.review.spot_logs.tables import LogTable
from foldeq_xl.review.tournaments.played import join
from foldeq_xl.review.tournaments.summaries import Summaries

Progress = Callable[[float], None]
"""Called with the share of the work that is done."""

_LIKELY_HEROES = 10
_MIN_BYTES_TO_COUNT_FIRST = 300_000_000
_MIN_BYTES_FOR_WORKERS = 15_000_000
"""In bytes. For less input, worker processes take longer to start than they save."""


class NoHeroError(FileError):
    """There are hands, but none of them is known to be hero's."""

    def __init__(
        self, problem: str, players: Sequence[tuple[str, int]] = (), played: str = "hand"
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.players = players
        """The likely names, each with its number of hands or tournaments."""
        self.played = played

    def __str__(self) -> str:
        likely = (f"{quote(name)} ({counted(n, self.played)})" for name, n in self.players[:5])
        return f"{self.problem}. Likely names: {', '.join(likely)}"


def read_contents(
    files: Sequence[File],
    heroes: Sequence[str] = (),
    progress: Progress = lambda done: None,
    workers: int = 1,
) -> Contents:
    """Read the hands of ``heroes``, or by default of whoever was dealt cards in each hand.

    With ``workers`` above 1, hands are parsed in other processes.
    """
    size = _measure(files)
    reading = _Reading(heroes, workers if size > _MIN_BYTES_FOR_WORKERS else 1)
    reading.read_all(files, lambda done: progress(min(done / size, 1.0)))
    reading.read_other_sites(files)
    reading.read_unowned(files)
    return reading.finish()


def _measure(files: Sequence[File]) -> int:
    """The total bytes to read. This quick pass refuses oversized input before the long work."""
    size = 1
    for count, source in enumerate(open_sources(files), start=1):
        size += source.size if isinstance(source, Source) else 0
        limits.check_bytes(size)
        limits.check_files(count)
    if size > _MIN_BYTES_TO_COUNT_FIRST:
        sources = open_sources(files)
        texts = (
            each for each in sources if isinstance(each, Source) and each.form is FileKind.TEXT
        )
        found = (each for source in texts for each in _found_in(source))
        for hands, _ in enumerate((each for each in found if isinstance(each, Passage)), 1):
            limits.check_rows(hands, "hands")
    return size


def _found_in(source: Source) -> Iterable[Found | LogTable]:
    """Some sites export hands as CSV, so a table is a spot log only if none of them claims it."""
    if not readers_for(source.start) and could_be_a_log(source):
        return read_tables(source)
    return read_source(source)


def _digests(hands: Iterable[Passage], heroes: Heroes, workers: int) -> Iterator[Digest]:
    if workers < 2:
        return map(partial(digest, heroes), hands)
    from foldeq_xl.review.intake.workers import map_in_order  # a browser has no processes

    return map_in_order(partial(digest, heroes), hands, workers)


def _is_fuller(copy: Counted, kept: Counted) -> bool:
    """Whether a second copy tells more of the same hero's hand."""
    return copy.rows.result.hero == kept.rows.result.hero and copy.detail > kept.detail


class _Placed(NamedTuple):
    """A hand's text, and its place."""

    file: str
    number: int
    """The hand's index within the file."""
    passage: Passage


class _Reading:
    """The state of a review while its files are being read."""

    def __init__(self, named: Sequence[str], workers: int) -> None:
        self.contents = Contents()
        self._named, self._workers = named, workers
        self._without_hero: list[tuple[_Placed, HeroAbsent]] = []
        """Hands that may be read again, once others have shown who hero is. They keep no text."""
        self._files_with_hero: set[str] = set()
        self._named_on: set[str] = set()
        """The sites on which one of the named players was found."""
        self._biggest, self._sharing = Biggest(), Sharing()
        self._kept: dict[int, int] = {}
        """By fingerprint, the place of each counted hand in `_hands`."""
        self._hands: list[Counted] = []
        """Without their fingerprints, which `_kept` has."""
        self._refused_in: dict[int, str] = {}
        """The first file that held each refused hand."""
        self._typed: Counter[Play] = Counter()
        self._summaries: list[FoundSummary] = []

    def read_all(self, files: Sequence[File], progress: Callable[[int], None]) -> None:
        self._take_hands(self._hands_in(files, progress), Heroes(self._named, {}))
        self._named_on = set(self._heroes_by_site()) if self._named else set()

    def read_other_sites(self, files: Sequence[File]) -> None:
        """A name given for one site leaves the others to their owners.

        But an opponent's name asks for that player alone, and one that is found nowhere is a slip.
        An anonymous site has no name to give, so it is always left to its owner.
        """
        is_own_name = self._named_on and not any(hand.is_opponent for hand in self._hands)

        def is_elsewhere(hand: HeroAbsent) -> bool:
            return hand.site not in self._named_on and bool(is_own_name or hand.is_anonymous)

        if self._named:
            self._read_again(files, is_elsewhere, Heroes((), {}))

    def read_unowned(self, files: Sequence[File]) -> None:
        """Read again the hands that dealt no cards, now that hero's names are known."""
        known = self._heroes_by_site()

        def has_hero(hand: HeroAbsent) -> bool:
            return not set(known.get(hand.site, ())).isdisjoint(hand.players)

        self._read_again(files, has_hero, Heroes((), known))

    def finish(self) -> Contents:
        contents = self.contents
        others = self._list_hands_without_hero()
        contents.likely_heroes = others.most_common(_LIKELY_HEROES)
        contents.record = Record(hand.rows for hand in self._hands)
        summaries = Summaries(self._summaries, contents.results, self._named)
        contents.tournaments = join(summaries.kept, contents.results)
        contents.duplicates += summaries.duplicates
        contents.skipped += summaries.skipped
        if not contents.results and not contents.typed_spots:
            self._explain_emptiness(summaries.candidates)
        limits.check_rows(len(contents.spots()), "bets and raises")
        limits.check_rows(len(contents.record.faced), "bets faced")
        contents.biggest = self._biggest
        contents.skipped.sort(key=lambda skipped: (skipped.file, skipped.line or 0))
        return contents

    def _heroes_by_site(self) -> dict[str, list[str]]:
        """Those with the most hands first."""
        known = defaultdict(list)
        results = (hand.rows.result for hand in self._hands)
        for (site, name), _ in Counter((each.site, each.hero) for each in results).most_common():
            known[site].append(name)
        return dict(known)

    def _read_again(
        self, files: Sequence[File], is_wanted: Callable[[HeroAbsent], bool], heroes: Heroes
    ) -> None:
        wanted, waiting, self._without_hero = defaultdict(set), self._without_hero, []
        for placed, absent in waiting:
            if is_wanted(absent):
                wanted[placed.file].add(placed.number)
            else:
                self._without_hero.append((placed, absent))
        hands = (
            _Placed(source.name, number, found)
            for source in open_sources(files if wanted else ())
            if isinstance(source, Source) and source.name in wanted
            for number, found in enumerate(_found_in(source))
            if isinstance(found, Passage) and number in wanted[source.name]
        )
        if wanted:
            self._take_hands(hands, heroes)

    def _hands_in(
        self, files: Sequence[File], progress: Callable[[int], None]
    ) -> Iterator[_Placed]:
        """Yield each hand's text. Whatever else is found is taken in on the way."""
        hands = bytes_done = 0
        for source in open_sources(files):
            if isinstance(source, Skipped):
                self.contents.skipped.append(source)
                continue
            read = 0
            for number, found in enumerate(_found_in(source)):
                if isinstance(found, Passage):
                    limits.check_rows(hands := hands + 1, "hands")
                    progress(bytes_done + (read := read + len(found.text)))
                    yield _Placed(source.name, number, found)
                elif isinstance(found, FoundSummary):
                    self._summaries.append(found)
                else:
                    self._take_log(found)
            bytes_done += source.size

    def _take_hands(self, hands: Iterable[_Placed], heroes: Heroes) -> None:
        to_digest, to_take = tee(hands)
        digests = _digests((placed.passage for placed in to_digest), heroes, self._workers)
        for outcome, placed in zip(digests, to_take, strict=True):
            if isinstance(outcome, Refused):
                self._refuse(placed, outcome)
            elif isinstance(outcome, HeroAbsent):
                textless = placed._replace(passage=placed.passage._replace(text=""))
                self._without_hero.append((textless, outcome))
            else:
                self._files_with_hero.add(placed.file)
                self._count(placed, outcome, heroes)

    def _count(self, placed: _Placed, hand: Counted, heroes: Heroes) -> None:
        """A hand counts once, in its fullest copy."""
        places = self._places_of(fingerprints := hand.fingerprints)
        hand = hand._replace(rows=self._sharing.compact(hand.rows), fingerprints=())
        if not places:
            self._kept |= dict.fromkeys(fingerprints, len(self._hands))
            self._hands.append(hand)
            self._biggest.offer(hand.rows, placed.passage, heroes)
        self.contents.duplicates += bool(places)
        for place in places:
            if _is_fuller(hand, self._hands[place]):
                self._biggest.withdraw(self._hands[place].rows.result)
                self._biggest.offer(hand.rows, placed.passage, heroes)
                self._hands[place] = hand

    def _places_of(self, fingerprints: Iterable[int]) -> set[int]:
        """Where in `_hands` this hand is counted already."""
        return {self._kept[each] for each in fingerprints if each in self._kept}

    def _list_hands_without_hero(self) -> Counter[str]:
        """Skip those that might be hero's under another name, and count who played in them."""
        others: Counter[str] = Counter()
        known, seen = self._heroes_by_site(), set(self._kept if self._without_hero else ())
        for placed, absent in self._without_hero:
            is_seated = not set(known.get(absent.site, ())).isdisjoint(absent.seated)
            is_watching = placed.file in self._files_with_hero and absent.site in known
            if not seen.isdisjoint(absent.fingerprints):
                self.contents.duplicates += 1
            elif (is_seated or is_watching) and not (
                absent.has_owner or absent.has_unclaimed_cards
            ):
                self.contents.sat_out += 1
            else:
                others.update(sorted(absent.players))
                self.contents.needs_hero |= absent.site not in self._named_on
                self._skip(placed, self._why_absent(absent))
            seen.update(absent.fingerprints)
        return others

    def _refuse(self, placed: _Placed, refused: Refused) -> None:
        """List a hand once. Fragments of one file that have no id may be of different hands."""
        first_file = self._refused_in.get(refused.fingerprint)
        if first_file and (placed.passage.hand_id or first_file != placed.file):
            self.contents.duplicates += 1
            return
        self._refused_in[refused.fingerprint] = placed.file
        self.contents.other_games += refused.is_other_game
        self._skip(placed, refused.reason)

    def _skip(self, placed: _Placed, reason: str) -> None:
        passage = placed.passage
        self.contents.skipped.append(Skipped(placed.file, passage.line, passage.hand_id, reason))

    def _why_absent(self, absent: HeroAbsent) -> str:
        if self._named and (absent.has_owner or absent.site in self._named_on):
            return f"{' or '.join(map(quote, self._named))} is not in this hand"
        if absent.has_unclaimed_cards:
            return "The log does not show which player you are; name yourself as hero"
        return "You were not dealt into this hand; name another player as hero"

    def _take_log(self, table: LogTable | Skipped) -> None:
        """Add a log's rows.

        A dated row identical to one in an earlier log counts as a duplicate.
        """
        here: Counter[Play] = Counter()
        for row in [table] if isinstance(table, Skipped) else read_spots(table):
            if isinstance(row, Skipped):
                self.contents.skipped.append(row)
                continue
            assert isinstance(row.result, LogRow)
            here[key := row._replace(result=row.result._replace(hand=""))] += 1
            if row.result.time and here[key] <= self._typed[key]:
                self.contents.duplicates += 1
            else:
                self.contents.typed_spots.append(row)
        self._typed |= here
        if here and isinstance(table, LogTable) and "own_price" in table.columns:
            self.contents.unused_columns.add(table.heading("own_price"))

    def _explain_emptiness(self, summary_owners: Counter[str]) -> None:
        """Raise to say why no hand was reviewed, unless there is something else to show."""
        contents, names = self.contents, " or ".join(map(quote, self._named))
        if players := contents.likely_heroes:
            unowned = "no hand shows whose cards were dealt, so there is no hero"
            raise NoHeroError(f"no hand has a player called {names}" if names else unowned, players)
        if summary_owners:
            several = "the tournament summaries belong to several players"
            problem = f"no summary belongs to {names}" if names else several
            raise NoHeroError(problem, summary_owners.most_common(_LIKELY_HEROES), "tournament")
        if contents.is_empty and not contents.skipped:
            raise FileError("there are no files to review there")
        if contents.is_empty and not any(entry.line for entry in contents.skipped):
            raise FileError(contents.why_empty())
