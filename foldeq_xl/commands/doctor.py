"""``foldeq doctor``: find what keeps the functions from working, and give the cure."""

import argparse
import platform
import sys
from collections.abc import Iterable
from pathlib import Path

from foldeq_xl import __version__
from foldeq_xl.commands import Commands
from foldeq_xl.hosts.diagnosis import Diagnosis, Status, note
from foldeq_xl.hosts.excel import ELSEWHERE, STARTER


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("doctor", help="check the set-up of Excel and Calc")
    parser.add_argument(
        "workbook",
        nargs="?",
        type=Path,
        help=f"a workbook to check as well; default: {STARTER}, if it is here",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Changes nothing. The status is 1 if something needs fixing."""
    from foldeq_xl.hosts.calc import office
    from foldeq_xl.hosts.excel import diagnosis
    from foldeq_xl.hosts.excel.fallback import workbook

    path = options.workbook or (STARTER if STARTER.is_file() else None)
    book = workbook.read(path.expanduser()) if path else None

    print(f"foldeq_xl {__version__}, in Python {platform.python_version()} at {sys.executable}")
    excel: Iterable[Diagnosis]
    if platform.system() == "Windows":
        excel = diagnosis.findings(book)
    else:
        excel = [note("Excel runs Python functions only on Windows.", f"Instead: {ELSEWHERE}.")]
    faults = _report("Excel", excel)
    if book:
        faults += _report(str(book.path), book.findings())
    faults += _report("LibreOffice Calc", office.findings())
    print(f"\n{faults} to fix." if faults else "\nFound nothing to fix.")
    return int(faults > 0)


def _report(title: str, findings: Iterable[Diagnosis]) -> int:
    print(f"\n{title}")
    faults = 0
    for finding in findings:
        print(f"  {finding.status:<5} {finding.fact}")
        if finding.cure:
            print(f"        {finding.cure}")
        faults += finding.status is Status.FAULT
    return faults
