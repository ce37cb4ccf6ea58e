"""The logs in one file, which may be an earlier review that the player has added sheets to."""

from dataclasses import dataclass

from foldeq_xl.review.sources.files import READ_ERRORS, FileKind, Skipped, Source, unreadable
from foldeq_xl.review.spot_logs.sheets import UnreadableError, open_sheets
from foldeq_xl.review.spot_logs.tables import LogTable, find_tables
from foldeq_xl.review.spot_logs.text_rows import delimiter_of

REVIEW_SHEETS = frozenset(
    {"Summary", "Findings", "Examples", "Stats", "Preflop", "Fold rates", "Opponents", "Defence"}
    | {"Sessions", "Big pots", "Facing", "Spots", "Hands", "Skipped", "Chart data", "About"}
    | {"Preflop check", "Replay", "Bet or check", "Shoves", "Tournaments", "Profit data"}
)
_ALWAYS_IN_A_REVIEW = {"Summary", "Spots", "Skipped"}
_NO_LOG = "No sheet has the columns Pot, Bet and Folded?"


@dataclass(frozen=True)
class LogFile:
    found: list[LogTable | Skipped]
    """Its tables, and what looks like spots outside them."""
    is_review: bool = False
    added_sheets: tuple[str, ...] = ()
    """If it is a review, the sheets that the player added."""


def read_logs(source: Source) -> LogFile:
    try:
        with open_sheets(source) as sheets:
            is_review = {sheet.title for sheet in sheets} >= _ALWAYS_IN_A_REVIEW
            theirs = [one for one in sheets if not (is_review and one.title in REVIEW_SHEETS)]
            found = [each for sheet in theirs for each in find_tables(sheet)]
    except UnreadableError as error:
        return LogFile([Skipped(source.name, None, "", str(error))])
    return LogFile(found, is_review, tuple(sheet.title for sheet in theirs if is_review))


def could_be_a_log(source: Source) -> bool:
    return source.form is not FileKind.TEXT or delimiter_of(source.start) is not None


def read_tables(source: Source) -> list[LogTable | Skipped]:
    """The tables of spots in a source, or else why it holds none."""
    try:
        logs = read_logs(source)
    except READ_ERRORS as error:
        return [unreadable(source.name, error)]
    reason = "An earlier review, not a spot log" if logs.is_review else _NO_LOG
    return logs.found or [Skipped(source.name, None, "", reason)]
