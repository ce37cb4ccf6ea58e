"""The order in which Omaha hands join "the top 15%": by equity against three random hands."""

from functools import cache
from importlib.resources import files
from io import BytesIO

import numpy as np

from foldeq_xl.cards.deck import ALL_RANKS, Indexes
from foldeq_xl.cards.omaha.hands import Chosen, every_hand


def top_hands(share: float) -> Chosen:
    """The best whole classes nearest to a share of all hands. Any share above 0 has the first."""
    places, sizes = _ranking()
    return places <= (np.abs(sizes - share * len(places)).argmin() if share else -1)


def classes() -> Indexes:
    """Each hand's class, of 16,432. Hands of a class differ only in the names of their suits."""
    shifts = 13 * np.arange(4, dtype=np.int64)
    suits = np.sort(every_hand().bits[:, None] >> shifts & ALL_RANKS)
    return np.unique((suits << shifts).sum(axis=1), return_inverse=True)[1]


@cache
def _ranking() -> tuple[Indexes, Indexes]:
    """The place of each hand's class, and the number of hands down to each place."""
    table = files("foldeq_xl.cards") / "tables" / "omaha_ranking.npy"
    places = np.load(BytesIO(table.read_bytes())).astype(np.intp)[classes()]
    return places, np.cumsum(np.bincount(places))
