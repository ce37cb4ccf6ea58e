"""Cutting a history into hands, a piece at a time, so that a file of any size can be read."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple, TextIO, TypeVar

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.errors import BadHandError, perhaps_cut
from foldeq_xl.review.reading.hand import Hand
from foldeq_xl.review.reading.reader import Passage
from foldeq_xl.review.reading.summaries.parts import SummaryFormat
from foldeq_xl.review.reading.summary import cut_off, ends_mid_line

Kind = TypeVar("Kind")

_CHUNK_SIZE = 1 << 18
_LONGEST_HAND = 1 << 17
_LONGEST_SUMMARY = 1 << 23
"""A summary may list every entrant."""
_LONGEST_LINE = 500

_SUMMARY = re.compile(r"\*\* S(?:UMMARY|ummary) \*\*|------ Summary ------")
_LANDMARKS = (" is the button", "*** HOLE CARDS", "*** PRE-FLOP", "*** SUMMARY", "- Summary -")
_TITLES = re.compile(
    r"#Game No ?:.*|Game #\d+ starts.*|[* ]+# ?\d+[* ]+|.*(?:Transcript|History) for .*", re.I
)
"""What sites put between hands, and above those that they send by e-mail."""
_GAPS = re.compile(r"\n(?:[ \t]*\n)*")
_ID = re.compile(r"(?:#|Game ID: |Game )([A-Z]{0,3}\d[\w-]{0,60})")


class TextFormat(NamedTuple):
    """A site that writes each hand as lines of text."""

    name: str
    openings: tuple[re.Pattern[str], ...]
    """Patterns for the start of a hand.

    They search whole files, so for speed begin them with literal text. A pattern with a group
    called ``line`` is a last resort, and the hand starts at the beginning of the matched line.
    """
    read: Callable[[list[str]], Hand]
    """The hand in these trimmed lines, or a `BadHandError`."""
    is_cut: Callable[[Hand, str], bool] | None = None
    """Whether the hand's text stops before something that the ledger would not miss."""


class StrayText(NamedTuple):
    """Text that has figures in it, but no sign of a hand."""

    line: int
    text: str


class SummaryText(NamedTuple):
    line: int
    format: SummaryFormat
    text: str


def split_text(
    stream: TextIO, formats: Sequence[TextFormat | SummaryFormat]
) -> Iterator[Passage | SummaryText | StrayText]:
    """Every hand and summary in a stream, even one that starts in the middle of a cut-off line."""
    for line, format, text in _cut(stream, partial(_openings, formats)):
        if isinstance(format, SummaryFormat):
            end = _part_of_a_hand(text, 0) or len(text)
            yield SummaryText(line, format, text[:end])
            line, format, text = line + text.count("\n", 0, end), None, text[end:]
        yield from _passages(line, format, text)


def cut_before(stream: TextIO, opening: re.Pattern[str]) -> Iterator[tuple[int, bool, str]]:
    """Split before each match, into (line number, whether it starts with a match, text)."""

    def openings(text: str, start: int) -> list[tuple[int, bool]]:
        overlap = max(start - _LONGEST_LINE, bool(start))  # a match may span two pieces
        return [(found.start(), True) for found in opening.finditer(text, overlap)]

    return ((line, bool(opens), text) for line, opens, text in _cut(stream, openings))


def _cut(
    stream: TextIO, openings: Callable[[str, int], Sequence[tuple[int, Kind]]]
) -> Iterator[tuple[int, Kind | None, str]]:
    line, text = 1, ""
    kind: Kind | None = None
    while piece := stream.read(_CHUNK_SIZE) + stream.readline(_CHUNK_SIZE):
        searched = len(text)
        text += piece.replace("\ufeff", "").replace("\0", "").replace("\xa0", " ")
        start = 0
        for position, next_kind in openings(text, searched):
            yield line, kind, text[start:position]
            line += text.count("\n", start, position)
            start, kind = position, next_kind
        text = text[start:]
        if len(text) > (_LONGEST_SUMMARY if isinstance(kind, SummaryFormat) else _LONGEST_HAND):
            yield line, kind, text
            line, kind, text = line + text.count("\n"), None, ""
    yield line, kind, text


def _openings(
    formats: Sequence[TextFormat | SummaryFormat], text: str, start: int
) -> list[tuple[int, TextFormat | SummaryFormat]]:
    exact, last_resorts = {}, {}
    for format in formats:
        for opening in format.openings:
            for found in opening.finditer(text, start):
                line_start = max(text.rfind("\n", start, found.start()) + 1, start)
                if text.find(' said, "', line_start, found.start()) >= 0:
                    continue
                if found.lastgroup:
                    last_resorts[line_start] = format
                else:
                    exact[found.start()] = line_start, format
    for line_start, _ in exact.values():
        last_resorts.pop(line_start, None)
    return sorted((last_resorts | {at: format for at, (_, format) in exact.items()}).items())


def _passages(line: int, format: TextFormat | None, text: str) -> Iterator[Passage | StrayText]:
    """The hand at the start of the text, then whatever else is there, which will be refused."""
    while text:
        summary = _SUMMARY.search(text)
        if format or summary:
            end = _end_of_hand(text, summary.end() if summary else text.find(" wins "))
        else:
            end = len(text)
        piece, text = text[:end], text[end:]
        if format:
            found = _ID.search(piece[:_LONGEST_LINE].rpartition("HandId: ")[2])
            parse = _parser(format.read, format.is_cut)
            yield Passage(line, found[1] if found else "", piece[:_LONGEST_HAND], parse)
        elif _may_matter(piece):
            start = len(piece) - len(piece.lstrip("\n"))
            stray = StrayText(line + start, piece[start:_LONGEST_HAND])
            is_a_hand = _part_of_a_hand(piece, 0) is not None
            yield Passage(stray.line, "", stray.text, _refuse) if is_a_hand else stray
        line, format = line + piece.count("\n"), None


def _end_of_hand(text: str, result: int) -> int:
    """After its result, a hand ends at a gap wider than any within it, or at part of another."""
    if result < 0:
        return len(text)
    first_gap = text.find("\n\n", result)
    if first_gap >= 0 and text[first_gap:].strip():
        widest = max((gap.count("\n") for gap in _GAPS.findall(text, 0, result)), default=1)
        for gap in _GAPS.finditer(text, first_gap):
            if gap[0].count("\n") > widest and _may_matter(text[gap.end() :]):
                return min(gap.end(), _part_of_a_hand(text, result) or len(text))
    return _part_of_a_hand(text, result) or len(text)


def _may_matter(text: str) -> bool:
    """Text with no figure in it cannot be about money or a place."""
    return bool(re.search(r"\d", _TITLES.sub("", text))) or _part_of_a_hand(text, 0) is not None


@cache
def _parser(
    read: Callable[[list[str]], Hand], is_cut: Callable[[Hand, str], bool] | None
) -> Callable[[str], Hand]:
    """One for all the hands of a format, so that a worker is sent it once in each batch."""
    return partial(_read_lines, read, is_cut)


def _read_lines(
    read: Callable[[list[str]], Hand], is_cut: Callable[[Hand, str], bool] | None, text: str
) -> Hand:
    lines = [line for raw in text.split("\n") if (line := raw.strip(" \t"))]
    if max(map(len, lines)) > _LONGEST_LINE:
        lines = [line[:_LONGEST_LINE] for line in lines]
    try:
        hand = read(lines)
    except BadHandError as error:
        raise (perhaps_cut(lines[-1], error) if ends_mid_line(text) else error) from None
    if is_cut and is_cut(hand, text):
        raise cut_off(lines)
    if ends_mid_line(text):
        hand.broken_end = lines[-1]
    return hand


def first_line(text: str) -> str:
    return quote(text.strip().partition("\n")[0], 160)


def _refuse(text: str) -> Hand:
    raise BadHandError(f"Part of a hand, or a hand from another site. It starts {first_line(text)}")


def _part_of_a_hand(text: str, start: int) -> int | None:
    """The start of the next paragraph that contains one of the `_LANDMARKS` of a hand."""
    found = [place for mark in _LANDMARKS if (place := text.find(mark, start)) >= 0]
    if not found:
        return None
    paragraph = text.rfind("\n\n", start, min(found))
    if paragraph >= 0:
        return paragraph + 2
    return max(text.rfind("\n", start, min(found)) + 1, start) if start else 0
