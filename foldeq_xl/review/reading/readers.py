"""Every reader. A module in `sites` registers by defining `FORMAT`: a `Reader` or `TextFormat`."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache

from foldeq_xl.review.reading import sites
from foldeq_xl.review.reading.errors import BadHandError
from foldeq_xl.review.reading.reader import Found, FoundSummary, Passage, Reader
from foldeq_xl.review.reading.splitter import (
    SummaryText,
    TextFormat,
    first_line,
    split_text,
)
from foldeq_xl.review.reading.summaries import ggpoker, poker888, pokerstars, winamax, wpn
from foldeq_xl.review.reading.summaries.parts import SummaryFormat, SummaryLines
from foldeq_xl.review.sources.files import READ_ERRORS, Skipped, Source, unreadable

_SUMMARIES = [site.FORMAT for site in (ggpoker, poker888, pokerstars, winamax, wpn)]


def read_source(source: Source) -> Iterator[Found]:
    """The hands and tournament summaries in a source, or else why it holds none."""
    try:
        readers, is_empty = _readers_of(source), True
        for reader in readers:
            for found in reader.read(source):
                is_empty = False
                yield found
        if is_empty:
            yield Skipped(source.name, None, "", _why_empty(source, readers[0]))
    except READ_ERRORS as error:
        yield unreadable(source.name, error)


@cache
def formats() -> tuple[Reader | TextFormat, ...]:
    modules = (f"{sites.__name__}.{module.name}" for module in pkgutil.iter_modules(sites.__path__))
    return tuple(importlib.import_module(name).FORMAT for name in sorted(modules))


def text_formats() -> list[TextFormat]:
    return [each for each in formats() if isinstance(each, TextFormat)]


def site_names() -> list[str]:
    return sorted({each.name for each in formats()}, key=str.casefold)


def readers_for(text: str) -> list[Reader]:
    """The formats with a reader of their own, such as JSON or CSV, that recognise some text."""
    return [each for each in formats() if isinstance(each, Reader) and each.recognises(text)]


def _readers_of(source: Source) -> list[Reader]:
    """The readers for a source: several, if files of different formats have been joined."""
    known = list(dict.fromkeys(each for piece in source.pieces() for each in readers_for(piece)))
    if known and not any(map(_TEXT_SITES.recognises, source.pieces())):
        return known
    return [*known, _TEXT_SITES]


def _has_text_hands(text: str) -> bool:
    known: list[TextFormat | SummaryFormat] = [*text_formats(), *_SUMMARIES]
    return any(opening.search(text) for each in known for opening in each.openings)


def _text_hands(source: Source) -> Iterator[Found]:
    """Text sites are searched for together, because players join their files end to end."""

    @cache
    def is_all_ours() -> bool:
        """If not, stray text is another reader's, or the whole file is refused."""
        is_shared = any(map(readers_for, source.pieces()))
        return not is_shared and any(map(_has_text_hands, source.pieces()))

    with source.text() as stream:
        for found in split_text(stream, [*text_formats(), *_SUMMARIES]):
            if isinstance(found, Passage):
                yield found
            elif isinstance(found, SummaryText):
                yield _read_summary(source.name, found)
            elif is_all_ours():
                reason = f"Neither a hand nor a whole summary. It starts {first_line(found.text)}"
                yield Skipped(source.name, found.line, "", reason)


def _read_summary(file: str, found: SummaryText) -> FoundSummary | Skipped:
    try:
        return FoundSummary(file, found.line, found.format.read(SummaryLines(found.text, file)))
    except BadHandError as error:
        reason = f"A tournament summary from {found.format.name} that is not understood. {error}"
        return Skipped(file, found.line, "", reason)


_TEXT_SITES = Reader("Text", _has_text_hands, _text_hands)


def _why_empty(source: Source, reader: Reader) -> str:
    if reader is not _TEXT_SITES:
        return f"{reader.name} file with no hands in it"
    if not source.size:
        return "The file is empty"
    *others, last = site_names()
    return f"Not a spot log, nor hands in English from {', '.join(others)} or {last}"
