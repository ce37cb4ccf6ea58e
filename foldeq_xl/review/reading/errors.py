"""Why a hand cannot be counted, in words for the player."""

from foldeq_xl.core.numerals import quote


class BadHandError(Exception):
    """A hand that cannot be counted. The message is the reason that the player is shown."""


class OtherGameError(BadHandError):
    def __init__(self, game: str) -> None:
        super().__init__(
            f"Another game, {game}: only no-limit hold'em and pot-limit or no-limit Omaha are read"
        )


class CancelledError(BadHandError):
    """A hand that the site called off."""


class CutOffError(BadHandError):
    """A hand that is not all there. Its message says so."""


def abandoned() -> CancelledError:
    return CancelledError("The hand was cancelled: it was abandoned before the deal")


def lost_symbols(text: str) -> BadHandError:
    return BadHandError(
        f"The cards in {quote(text, 80)} lost their suits or ranks when the file was saved in "
        "another encoding, such as Windows-1252. Use the site's own file, or save it as UTF-8"
    )


def not_understood(line: str, what: str = "the line") -> BadHandError:
    return BadHandError(f"Cannot read {what} {quote(line, 160)}")


def perhaps_cut(last_line: str, error: BadHandError) -> BadHandError:
    """The error, with a cut as its likely cause, unless its cause is known."""
    if isinstance(error, OtherGameError | CancelledError | CutOffError):
        return error
    return CutOffError(f"{error}. The hand may be cut off after {quote(last_line, 80)}")
