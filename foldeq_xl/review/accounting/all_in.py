"""What a player would have won with average luck in an all-in."""

from foldeq_xl.cards.showdown import pot_shares
from foldeq_xl.review.accounting.ledger import Ledger
from foldeq_xl.review.reading.hand import BOARD_SIZES


def all_in_ev(ledger: Ledger, hero: str) -> float:
    """Hero's share of each pot after rake, less what hero put in.

    This applies when the betting ended with cards to come and every remaining hand is known, but
    not in hi/lo or on two boards. Otherwise the result is hero's net. An "all-in" tag is not
    needed, and cash-outs are ignored.
    """
    hand, contenders = ledger.hand, ledger.betting.contenders
    board = hand.board[: BOARD_SIZES[ledger.betting.last_street]]
    if hero not in contenders or len(contenders) < 2 or len(board) == BOARD_SIZES[-1]:
        return float(ledger.nets[hero])
    holes = ["".join(hand.hole_cards(name)) for name in contenders]
    if not all(holes) or not hand.variant.has_equity:
        return float(ledger.nets[hero])

    pots = [pot for pot in ledger.pots_after_rake() if hero in pot.eligible]
    eligible = [[contenders.index(name) for name in pot.eligible] for pot in pots]
    shares = pot_shares(holes, "".join(board), eligible)[:, contenders.index(hero)]
    expected = sum(float(pot.amount) * share for pot, share in zip(pots, shares, strict=True))
    return float(expected) - float(ledger.put_in(hero))
