"""Rebuild foldeq_xl/cards/tables/ranking.txt: each hand's equity against three random hands.

Every board is dealt. The opponents are sampled, from a fixed seed, to about 0.01%.

Usage: python scripts/build_ranking.py
"""

from pathlib import Path

import numpy as np
from distinct_boards import distinct_boards

from foldeq_xl.cards import ranking
from foldeq_xl.cards.deck import COMBOS, HAND_NAMES, combos

TABLE = Path(ranking.__file__).parent / "tables" / "ranking.txt"
OPPONENTS = 3
SHUFFLES = 6
DEALS_PER_SHUFFLE = 47 // (2 * OPPONENTS)
POT = 12
"""Chips that split evenly among one to four winners."""


def main() -> None:
    table, random = combos(), np.random.PCG64(2026)
    won, played = np.zeros(COMBOS, dtype=np.int64), np.zeros(COMBOS, dtype=np.int64)
    for twins, boards, strengths in distinct_boards(batch=64):
        on_board = boards[:, None, None] >> np.arange(52, dtype=np.int64) & 1 == 1
        keys = random.random_raw((len(boards), SHUFFLES, 52)) >> np.uint64(1)
        decks = np.where(on_board, np.uint64(1 << 63), keys).argsort()
        cards = decks[..., : DEALS_PER_SHUFFLE * 2 * OPPONENTS].reshape(len(boards), -1, 2)
        opponents = table.of_cards[cards[..., 0], cards[..., 1]]

        by_deal = (len(boards), -1, OPPONENTS)
        theirs = np.take_along_axis(strengths, opponents, axis=1).reshape(by_deal)
        best = theirs.max(axis=2, keepdims=True)
        split = (POT // (1 + (theirs == best).sum(axis=2, keepdims=True))).astype(np.uint8)
        gone = table.bits[opponents].reshape(by_deal).sum(axis=2, keepdims=True)
        is_dealt = (gone | boards[:, None, None]) & table.bits == 0

        ours = strengths[:, None]
        chips = np.uint8(POT) * (ours > best) + split * (ours == best)
        won += twins * (chips * is_dealt).sum(axis=(0, 1), dtype=np.int32).astype(np.int64)
        played += twins * is_dealt.sum(axis=(0, 1), dtype=np.int32).astype(np.int64)

    equities = np.bincount(table.hand, won) / np.bincount(table.hand, POT * played)
    lines = [f"{HAND_NAMES[hand]} {equities[hand]:.4f}\n" for hand in np.argsort(-equities)]
    TABLE.write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
