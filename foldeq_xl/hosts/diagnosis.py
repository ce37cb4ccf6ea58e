"""What a check of the set-up found."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    FINE = "ok"
    NOTE = "note"
    FAULT = "FIX"


@dataclass(frozen=True)
class Diagnosis:
    status: Status
    fact: str
    cure: str = ""


def fine(fact: str) -> Diagnosis:
    return Diagnosis(Status.FINE, fact)


def note(fact: str, advice: str = "") -> Diagnosis:
    """Worth knowing, though nothing is broken."""
    return Diagnosis(Status.NOTE, fact, advice)


def fault(fact: str, cure: str) -> Diagnosis:
    return Diagnosis(Status.FAULT, fact, cure)
