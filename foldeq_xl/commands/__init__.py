"""One module per ``foldeq`` command, each with ``add_parser(commands)`` and ``run(options)``.

A command imports what is slow to load inside ``run``, so that the others start quickly.
"""

import argparse
from typing import Any, TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


class CommandError(Exception):
    """A command cannot go on. The message is one line, worded for a player."""
