"""Tournament hands as PokerStars writes them, for the tests and the benchmark of shoves."""

from datetime import datetime, timedelta

from foldeq_xl.solvers.push_fold.judge import PushFoldSpot

BIG_BLIND = 100
_START = datetime(2026, 1, 1, 12)


def hand_text(
    stacks,
    hero,
    hand,
    bets,
    *,
    small=50,
    ante=0,
    bb_ante=0,
    ante_first=False,
    away=(),
    number=1,
    bounty=False,
):
    """Seats count from 0 in order of action, so the big blind is last.

    ``bets`` has the level that each seat bets to, capped by its stack. The other seats fold.
    Nobody acts twice: a player who is left short of the price then folds.
    """
    seats = range(len(stacks))
    names = ["Hero" if seat == hero else f"P{seat}" for seat in seats]
    left, live, lines = list(stacks), [0 for _ in seats], []

    def post(seat, what, amount):
        if amount := min(amount, left[seat]):
            left[seat] -= amount
            live[seat] += 0 if what == "the ante" else amount
            lines.append(f"{names[seat]}: posts {what} {amount}")

    for seat in seats:
        post(seat, "the ante", ante)
    blind = 0 if ante_first else BIG_BLIND
    post(-1, "the ante", min(bb_ante, max(left[-1] - blind, 0)))
    post(-2, "small blind", small)
    post(-1, "big blind", BIG_BLIND)
    suit = "h" if hand.endswith("s") else "d"
    lines += ["*** HOLE CARDS ***", f"Dealt to Hero [{hand[0]}h {hand[1]}{suit}]"]

    still_in = list(seats)
    for seat, may_bet in [(seat, may_bet) for may_bet in (True, False) for seat in seats]:
        price = max(live)
        if may_bet and left[seat] and seat in bets:
            level = min(bets[seat], live[seat] + left[seat])
            added = level - live[seat]
            deed = f"raises {level - price} to {level}" if level > price else f"calls {added}"
            left[seat], live[seat] = left[seat] - added, level
            lines.append(f"{names[seat]}: {deed}{'' if left[seat] else ' and is all-in'}")
        elif seat in still_in and left[seat] and live[seat] < price:
            still_in.remove(seat)
            lines.append(f"{names[seat]}: folds")

    winner = max(still_in, key=live.__getitem__)
    if uncalled := live[winner] - sorted(live)[-2]:
        lines.append(f"Uncalled bet ({uncalled}) returned to {names[winner]}")
    if len(still_in) > 1:
        lines += ["*** FLOP *** [2c 7c 9s]", "*** TURN *** [2c 7c 9s] [Js]"]
        lines += ["*** RIVER *** [2c 7c 9s Js] [4s]", "*** SHOW DOWN ***"]
    pot = sum(stacks) - sum(left) - uncalled
    button = len(stacks) - (2 if small and len(stacks) > 2 else 1)
    buy_in = "$1+$1+$0.10" if bounty else "$1+$0.10"
    return "\n".join(
        [
            f"PokerStars Hand #{number}: Tournament #77, {buy_in} USD Hold'em No Limit - Level V "
            f"(50/{BIG_BLIND}) - {_START + timedelta(minutes=number):%Y/%m/%d %H:%M:%S} ET",
            f"Table '77 1' 9-max Seat #{button} is the button",
            *(
                f"Seat {seat + 1}: {names[seat]} ({stacks[seat]} in chips)"
                + (" is sitting out" if seat in away else "")
                for seat in seats
            ),
            *lines,
            f"{names[winner]} collected {pot} from pot",
            "*** SUMMARY ***",
            f"Total pot {pot} | Rake 0\n\n\n",
        ]
    )


def text_of(spot: PushFoldSpot, number: int) -> str:
    """A hand in which hero meets this spot, and goes all in with any ace or pair."""
    *stacks, small, ante, bb_ante = (
        round(chips / spot.big_blind * BIG_BLIND)
        for chips in (*spot.stacks, spot.small_blind, spot.ante, spot.bb_ante)
    )
    goes_all_in = spot.hand[0] in ("A", spot.hand[1])
    all_in = [*spot.all_in, spot.seat] if goes_all_in else spot.all_in
    bets = {seat: stacks[seat] for seat in all_in}
    posts = {"small": small, "ante": ante, "bb_ante": bb_ante}
    return hand_text(stacks, spot.seat, spot.hand, bets, number=number, **posts)
