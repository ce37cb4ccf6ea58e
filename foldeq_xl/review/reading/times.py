"""Dates and times as hand histories spell them, moved to UTC where the zone is known."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from foldeq_xl.review.reading.errors import not_understood

YEAR_FIRST = re.compile(
    r" \[?(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?):(\d\d?)(?: \(?([A-Z]+|[+-]\d\d\b))?"
)
_LOCAL = re.compile(
    r"(\d{4}|\d\d?)[-/. ]+(\d\d?|[A-Za-z]{3})[-/. ]+(\d{4}|\d\d?)\.?[ T]+"
    r"(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?: ?([AP]M))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEARS = range(1990, 2201)
_ZONES = {
    "ET": "America/New_York", "EST": "America/New_York", "EDT": "America/New_York",
    "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles",
    "BRT": "America/Sao_Paulo", "ART": "America/Argentina/Buenos_Aires", "WET": "Europe/Lisbon",
    "BST": "Europe/London", "CET": "Europe/Paris", "CEST": "Europe/Paris", "EET": "Europe/Helsinki",
    "EEST": "Europe/Helsinki", "MSK": "Europe/Moscow", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo",
    "MEZ": "Europe/Berlin", "MESZ": "Europe/Berlin", "AET": "Australia/Sydney",
    "KST": "Asia/Seoul", "PST": "America/Los_Angeles", "PDT": "America/Los_Angeles",
    "NZT": "Pacific/Auckland",
}  # fmt: skip
"""Sites use one abbreviation all year, even for zones with summer time."""


def read_time(text: str) -> datetime:
    """The last time in the text that has its year first."""
    if not (found := YEAR_FIRST.findall(text)):
        raise not_understood(text, "a date and time in")
    *parts, zone = found[-1]
    return in_utc(time_of(text, *parts), zone)


def read_local_time(text: str) -> datetime:
    """A time with the year or day first. The month is first if only that fits, or with AM or PM."""
    if not (found := _LOCAL.search(text)):
        raise not_understood(text, "a date and time in")
    year, name, day, hour, minute, second, half = found.groups("0")
    month = int(name) if name.isdigit() else month_number(name)
    if len(day) == 4:
        year, day = day, year
    if month > 12 or (half != "0" and int(day) <= 12 and len(found[3]) == 4 and name.isdigit()):
        month, day = int(day), name
    if half != "0":
        hour = str(int(hour) % 12 + 12 * (half == "PM"))
    return time_of(text, year, month, day, hour, minute, second)


def read_iso_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:  # a spreadsheet may have saved it in its own way
        return read_local_time(text)
    if time.year not in _YEARS:
        raise not_understood(text, "a date and time in")
    return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time


def time_of(text: str, *parts: str | int) -> datetime:
    """The time from its parts, year to second.

    ``text`` is quoted in the error if they are invalid.
    """
    year, month, day, hour, minute, second = map(int, parts)
    try:
        if year in _YEARS:
            return datetime(year, month, day, hour, minute, second)
    except ValueError:
        pass
    raise not_understood(text, "a date and time in")


def month_number(name: str) -> int:
    """The month from 1 to 12, or 0 for a name that is not English."""
    return _MONTHS.index(name.lower()) + 1 if name.lower() in _MONTHS else 0


def in_utc(time: datetime, zone: str) -> datetime:
    """Convert to UTC. A time in an unknown zone is returned unchanged."""
    if zone in _ZONES:
        return time.replace(tzinfo=ZoneInfo(_ZONES[zone])).astimezone(UTC).replace(tzinfo=None)
    return time - timedelta(hours=int(zone)) if re.fullmatch(r"[+-]\d\d", zone) else time
