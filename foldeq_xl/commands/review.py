"""``foldeq review``: turn hand histories and spot logs into one workbook."""

import argparse
import gc
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import NoReturn

from foldeq_xl.commands import CommandError, Commands
from foldeq_xl.process import RARE_COLLECTION

_NAME_A_HERO = "Name the player to review with --hero"
_QUIET_SECONDS = 2
_MAX_WORKERS = 3
"""The main process cannot supply hands fast enough for more."""


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("review", help="review hand histories or a spot log")
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="files, folders or zip archives"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("review.xlsx"), metavar="FILE", help="default: review.xlsx"
    )
    parser.add_argument(
        "--hero",
        action="append",
        default=[],
        metavar="NAME",
        help="whose play to review; repeat it for each site. Default: whoever was dealt cards",
    )
    parser.add_argument(
        "--ranges",
        type=Path,
        metavar="FILE",
        help="your own preflop charts, laid out as the Charts sheet of preflop.xlsx",
    )
    parser.add_argument(
        "--pots",
        type=int,
        default=10,
        metavar="N",
        help="judge the N biggest heads-up pots; default: 10",
    )
    parser.add_argument(
        "--quick", action="store_true", help="solve nothing: a few seconds, and fewer verdicts"
    )
    parser.add_argument("--force", action="store_true", help="replace an earlier, unedited review")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from foldeq_xl.hand_review import NoHeroError, review_hands

    try:
        with _rare_garbage_collection(), _progress_bar() as progress:
            review = review_hands(
                options.paths,
                options.hero,
                ranges=options.ranges,
                progress=progress,
                workers=min(os.cpu_count() or 1, _MAX_WORKERS),
                save_to=options.out,
                replace=options.force,
                pots=options.pots,
                quick=options.quick,
            )
    except NoHeroError as error:
        raise CommandError(f"{error}. {_NAME_A_HERO}") from error
    print(review)
    if review.contents.needs_hero:
        print(_NAME_A_HERO)
    print(f"wrote {options.out.expanduser()}")
    return 0


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(RARE_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A progress bar that appears only in a terminal, and only after `_QUIET_SECONDS`."""
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% {bar} {remaining} left"
    with ExitStack() as stack:

        @cache
        def bar_of(stage: str) -> "tqdm[NoReturn]":
            stack.close()  # the bar of the stage before
            return stack.enter_context(
                tqdm(
                    desc=stage,
                    total=1000,
                    bar_format=look,
                    delay=_QUIET_SECONDS,
                    disable=None,
                    leave=False,
                )
            )

        def advance(stage: str, done: float) -> None:
            bar = bar_of(stage)
            if step := int(done * 1000) - bar.n:
                bar.update(step)

        yield advance
