"""A whole hand in one line, in big blinds, with players named by position."""

from functools import lru_cache

from foldeq_xl.review.accounting.replay import Choice, Event
from foldeq_xl.review.play.view import View
from foldeq_xl.review.reading.hand import BOARD_SIZES, STREETS


def tell(view: View) -> str:
    """The hand's story, leaving out opponents who fold without putting in a chip by choice."""
    names = view.positions | {view.hero: "Hero"}
    parts = [", ".join(_before_the_flop(view, names))]
    for street in range(1, len(view.hand.streets)):
        new = slice(BOARD_SIZES[street - 1], BOARD_SIZES[street])
        part = f"{STREETS[street]} {' '.join(view.hand.board[new])}"
        if view.hand.variant.has_two_boards and (second := view.hand.second_board[new]):
            part += f" and {' '.join(second)}"
        if decisions := view.streets[street]:
            play = ", ".join(
                [f"{names[each.player]} {action_words(view, each)}" for each in decisions]
            )
            part += f" (pot {_amount(view.bb(decisions[0].pot))}): {play}"
        parts.append(part)
    winners = [names[name] for name in view.ledger.winners()]
    if winners:
        parts.append(" and ".join(winners) + (" wins" if len(winners) == 1 else " share the pot"))
    return " | ".join(filter(None, parts))


def shown_cards(view: View) -> str:
    """Such as "BB 7s 7d, CO Ah Kd". Those who only fold are left out, even if dealt face up."""
    hand = view.hand
    known = hand.shown | hand.dealt
    if known.keys() <= {view.hero}:
        return ""
    played = {each.player for each in view.streets[0] if each.choice is not Choice.FOLD}
    of_interest = {*played, *hand.shown, *view.ledger.betting.contenders} & known.keys()
    return ", ".join(
        f"{view.positions[name]} {' '.join(known[name])}"
        for name in view.ledger.betting.players
        if name in of_interest and name != view.hero
    )


def leading_up_to(view: View, street: int, turn: int) -> str:
    """What the others did on a street between hero's last turn and this one, folds aside."""
    told: list[str] = []
    for decision in view.streets[street][:turn]:
        if decision.player == view.hero:
            told.clear()
        elif decision.choice is not Choice.FOLD:
            told.append(f"{view.positions[decision.player]} {action_words(view, decision)}")
    return ", ".join(told)


def _before_the_flop(view: View, names: dict[str, str]) -> list[str]:
    told = [
        f"{names[player]} straddles {_amount(view.bb(amount))}"
        for player, move, amount, _ in view.hand.streets[0]
        if move == "straddle to"
    ]
    if added := view.hand.house_money:
        told.insert(0, f"The house adds {_amount(view.bb(added))}")
    met: set[str] = set()
    for decision in view.streets[0]:
        player = decision.player
        name = names[player]
        if player == view.hero and player not in met:
            name += f" ({view.positions[player]})"
        elif decision.choice is Choice.FOLD and player not in met:
            continue
        met.add(player)
        told.append(f"{name} {action_words(view, decision)}")
    if view.streets[0] and not met:
        told.append("Everyone folds")
    return told


def action_words(view: View, decision: Event) -> str:
    if decision.choice is Choice.FOLD:
        return "folds"
    if decision.choice is Choice.CHECK:
        return "checks"
    if decision.choice is Choice.RAISE:
        verb = "raises to" if decision.price else "bets"
        words = f"{verb} {_amount(view.bb(decision.level))}"
    elif decision.raises:
        words = f"calls {_amount(view.bb(decision.added))}"
    else:
        words = "limps"
    is_all_in = decision.added == decision.behind[decision.player]
    return f"{words} all in" if is_all_in else words


@lru_cache(maxsize=1 << 12)
def _amount(big_blinds: float) -> str:
    return f"{big_blinds:.1f}".removesuffix(".0") if big_blinds >= 0.1 else f"{big_blinds:.1g}"
