"""Rebuild foldeq_xl/cards/tables/preflop.npy by playing every combo against every other.

Usage: python scripts/build_preflop_table.py
"""

from pathlib import Path

import numpy as np
from distinct_boards import distinct_boards

from foldeq_xl.cards import preflop
from foldeq_xl.cards.deck import COMBOS

TABLE = Path(preflop.__file__).parent / "tables" / "preflop.npy"
BATCH = 255
"""The most boards whose wins one byte can count."""


def main() -> None:
    wins = np.zeros((COMBOS, COMBOS), dtype=np.int64)
    for twins, _, table in distinct_boards(BATCH):
        batch_wins = np.zeros((COMBOS, COMBOS), dtype=np.uint8)
        # A combo that the board blocks has strength 0 and beats nothing. Nothing may beat it.
        beatable = np.where(table == 0, np.iinfo(np.uint16).max, table)
        for heroes, villains in zip(table, beatable, strict=True):
            batch_wins += (heroes[:, None] > villains).view(np.uint8)
        wins += twins * batch_wins.astype(np.int64)

    # One board stood for all its twins. The mean over renamed suits puts the others back.
    heroes, villains = preflop.distinct_matchups()
    renamed = preflop.renamed_combos()
    margins = (wins - wins.T)[renamed[:, heroes], renamed[:, villains]].sum(axis=0) // len(renamed)
    np.save(TABLE, margins.astype("<i4"))


if __name__ == "__main__":
    main()
