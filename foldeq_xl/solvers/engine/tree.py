"""How a game is described to the engine. The players are 0 and 1.

Everything in the tree is public. Hands are private, and are never branches. Nor are the outcomes
of a deal: an array has a column for each hand on each *runout*, which is one way that the deals so
far can have gone.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldeq_xl.solvers.row_sums import Array

Node: TypeAlias = "DecisionNode | ChanceNode | TerminalNode"


class TerminalNode(NamedTuple):
    """The end. What one player wins, the other loses."""

    fixed: float = 0.0
    """What player 0 wins, whatever the hands."""
    stake: float = 0.0
    """What the better hand wins."""


class Lock:
    """Play that is fixed in advance. What it leaves of each hand is shared by the free actions."""

    def __init__(self, shares: Array, is_free: NDArray[np.bool_]) -> None:
        self.shares = shares
        """By action and column: how often it is taken. 0 for a free action."""
        self.is_free = is_free
        self.left = np.maximum(1 - shares.sum(axis=0), 0)
        self.has_choice = is_free.any(axis=0)


class DecisionNode(NamedTuple):
    name: Hashable
    player: int
    children: Sequence[Node]
    """One for each action."""
    lock: Lock | None = None


class ChanceNode(NamedTuple):
    """A public deal. Play goes on in the same way after each outcome."""

    child: Node
    stake: float = 0.0
    """What the better hand would win if nobody bet again."""


class Matchups(Protocol):
    """How the two players' hands compare, once a certain number of deals have been made."""

    columns: tuple[int, int]
    """Each player's."""

    def against(self, player: int, theirs: Array, folds: slice, shown: slice) -> Array:
        """How a player's hands fare against several ranges, with a row for each.

        For each row of ``folds``, the result has the weight that each hand leaves *unblocked*.
        Then, for each that is ``shown``, its *margin*: the weight it beats less what beats it.
        """


class Deal(Protocol):
    """How the columns before a deal become those after it. Each array has a row for each line."""

    def forward(self, player: int, reach: Array) -> Array: ...

    def back(self, player: int, values: Array, staked: Array) -> Array:
        """The values before the deal, on average over its outcomes.

        ``staked`` is the opponent's reach before it, times `ChanceNode.stake`. A deal that lumps
        hands together uses that to make up for the margins that it blurs.
        """
