"""What a check of the set-up found."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    FINE = "ok"
    NOTE = "note"
    FAULT = "FIX"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    fact: str
    cure: str = ""


def fine(fact: str) -> Finding:
    return Finding(Verdict.FINE, fact)


def note(fact: str, advice: str = "") -> Finding:
    """Worth knowing, though nothing is broken."""
    return Finding(Verdict.NOTE, fact, advice)


def fault(fact: str, cure: str) -> Finding:
    return Finding(Verdict.FAULT, fact, cure)
