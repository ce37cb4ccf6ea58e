"""Rebuild foldeq_xl/cards/tables/omaha_ranking.npy: each class of hands' place, from 0.

Classes are ranked by equity against three random hands. One hand of each class plays every deal
whose cards it does not need, from a fixed seed. That gives a standard error under 0.1%.

Usage: python scripts/build_omaha_ranking.py
"""

from pathlib import Path

import numpy as np

from foldeq_xl import cards
from foldeq_xl.cards.deck import Indexes, combos
from foldeq_xl.cards.evaluator import Boards
from foldeq_xl.cards.omaha.evaluator import strengths
from foldeq_xl.cards.omaha.hands import every_hand
from foldeq_xl.cards.omaha.ranking import classes

TABLE = Path(cards.__file__).parent / "tables" / "omaha_ranking.npy"
OPPONENTS = 3
BATCH, BATCHES = 250, 8_000
POT = 12
"""Chips that split evenly among one to four winners."""


def play(holes: Indexes, decks: Indexes) -> tuple[Indexes, Indexes]:
    """Each hand's chips, and the deals that it played, with a column of ``decks`` for each deal."""
    dealt = decks[: 5 + 4 * OPPONENTS]
    boards = Boards.completing((), dealt[:5])
    theirs = np.array([strengths(hole, boards) for hole in np.split(dealt[5:], OPPONENTS)])
    best = theirs.max(axis=0)
    split = (POT // (1 + (theirs == best).sum(axis=0))).astype(np.uint8)

    of_combo = strengths(combos().cards[:, :, None], boards)
    first, second = np.triu_indices(4, 1)
    ours = of_combo[combos().of_cards[holes[first], holes[second]]].max(axis=0)
    is_free = (dealt[:, None] != np.arange(52)[:, None]).all(axis=0)
    plays = is_free[holes].all(axis=0)
    chips = np.uint8(POT) * (ours > best) + split * (ours == best)
    return (chips * plays).sum(axis=1, dtype=np.uint16), plays.sum(axis=1, dtype=np.uint16)


def main() -> None:
    random = np.random.PCG64(2026)
    holes = every_hand().holes(np.unique(classes(), return_index=True)[1])
    totals = np.zeros((2, holes.shape[1]), dtype=np.int64)
    for _ in range(BATCHES):
        totals += play(holes, random.random_raw((52, BATCH)).argsort(axis=0))
    chips, played = totals
    order = np.argsort(-chips / played, kind="stable")
    np.save(TABLE, np.argsort(order).astype("<u2"))


if __name__ == "__main__":
    main()
