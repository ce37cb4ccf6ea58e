"""The Open Hand History standard: JSON objects under the key "ohh", one after another."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from foldeq_xl.core.numerals import quote
from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.errors import BadHandError, not_understood
from foldeq_xl.review.reading.hand import (
    BOARD_SIZES,
    CHIPS,
    NO_TIME,
    PLAY_MONEY,
    STREETS,
    ZERO,
    Award,
    Deed,
    Hand,
    Move,
    Seat,
    Tournament,
)
from foldeq_xl.review.reading.json_fields import (
    Fields,
    amount_in,
    cards_in,
    field_in,
    first_object,
    objects_in,
    text_in,
)
from foldeq_xl.review.reading.notation import currency_of
from foldeq_xl.review.reading.reader import Passage, Reader
from foldeq_xl.review.reading.splitter import cut_before
from foldeq_xl.review.reading.times import read_iso_time
from foldeq_xl.review.reading.transcript import deal
from foldeq_xl.review.reading.variants import variant_named
from foldeq_xl.review.sources.files import Source

_KEY = re.compile(r'"ohh"\s*:\s*(?=\{)')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([\w-]*)')

_MOVES: dict[str, Move] = {
    "post ante": "dead", "post dead": "dead", "post sb": "small blind", "post bb": "big blind",
    "post extra blind": "post", "straddle": "straddle to", "fold": "fold", "check": "check",
    "call": "call", "bet": "bet", "raise": "bet",
}  # fmt: skip
_AS_TOTALS: tuple[dict[Move, Move], ...] = (
    {"bet": "raise to"},
    {"bet": "raise to", "call": "call to"},
)
"""The standard gives the chips added. Other writers give totals for raises, or for calls too."""
_NO_PART_OF_THE_HAND = ("added chips", "sits down", "stands up", "player adjustment")
_MONEY = {"": CHIPS, "CHIPS": CHIPS, "XPM": PLAY_MONEY, "PPC": PLAY_MONEY}


def _passages(source: Source) -> Iterator[Passage]:
    with source.text() as stream:
        for line, is_hand, text in cut_before(stream, _KEY):
            if is_hand:
                number = _NUMBER.search(text)
                yield Passage(line, number[1] if number else "", text, _read)


def _read(text: str) -> Hand:
    fields, _ = first_object(text)
    hand = _read_header(fields)
    names = _read_players(hand, fields)
    _read_rounds(hand, names, objects_in(fields, "rounds"))
    _read_pots(hand, names, objects_in(fields, "pots"))
    _read_bonuses(hand, names, objects_in(fields, "pots"))
    if not hand.big_blind:
        take_blinds_from_posts(hand)
    preflop = list(_with_posts_added_up(hand))
    if preflop == hand.streets[0]:
        return hand
    return replace(hand, streets=[preflop, *hand.streets[1:]], other_versions=[hand])


def _with_posts_added_up(hand: Hand) -> Iterator[Deed]:
    """By the standard, a straddle or an extra blind is live and adds to the player's blind."""
    posted: dict[str, Decimal] = {}
    for action in hand.streets[0]:
        total = posted.get(action.player, ZERO) + action.amount
        if action.move == "post" and total <= hand.big_blind:
            action = action._replace(move="post to")
        if action.move in ("small blind", "big blind", "post to", "straddle to"):
            posted[action.player] = total
        yield action._replace(amount=total) if action.move.endswith(" to") else action


def _tournament(fields: Fields) -> Tournament | None:
    if not fields.get("tournament", fields.get("tournament_info")):
        return None
    facts = field_in(fields, "tournament_info", dict, {})
    parts = (amount_in(facts, f"{part}_amount") for part in ("buyin", "fee", "bounty_fee"))
    currency = text_in(facts, "currency").upper()
    return Tournament(
        text_in(facts, "tournament_number"),
        text_in(facts, "name"),
        _MONEY.get(currency, currency) if currency else "",
        sum(parts, ZERO) if "buyin_amount" in facts else None,
    )


def _read_header(fields: Fields) -> Hand:
    game, limit = (
        text_in(fields, "game_type"),
        text_in(field_in(fields, "bet_limit", dict, {}), "bet_type"),
    )
    if not game:
        raise BadHandError("The hand has no game_type")
    variant = variant_named(f"{limit} {game}")
    currency, time = text_in(fields, "currency").upper(), text_in(fields, "start_date_utc")
    tournament = _tournament(fields)
    return Hand(
        text_in(fields, "site_name") or "Open Hand History",
        text_in(fields, "game_number"),
        read_iso_time(time) if time else NO_TIME,
        CHIPS if tournament else _MONEY.get(currency) or _currency(currency),
        amount_in(fields, "small_blind_amount"),
        amount_in(fields, "big_blind_amount"),
        tournament,
        variant,
        anonymous="Anonymous" in field_in(fields, "flags", list, []),
        button=int(amount_in(fields, "dealer_seat")),
        other_move_meanings=_AS_TOTALS,
    )


def _currency(written: str) -> str:
    return written if written.isalpha() else currency_of(written)


def _read_players(hand: Hand, fields: Fields) -> dict[str, str]:
    """Seat the players, and return their names by id. An id is not a seat number."""
    names = {}
    for player in objects_in(fields, "players"):
        name = text_in(player, "name") or f"(seat {text_in(player, 'seat')})"
        names[text_in(player, "id")] = name
        if name in hand.seats:
            raise BadHandError(f"{quote(name)} is in two seats")
        hand.seats[name] = Seat(int(amount_in(player, "seat")), amount_in(player, "starting_stack"))
        if cards := cards_in(player):
            hand.dealt[name] = cards
    hand.owner = names.get(text_in(fields, "hero_player_id"), "")
    return names


def _read_rounds(hand: Hand, names: dict[str, str], rounds: list[Fields]) -> None:
    is_later_run = False
    for round in rounds:
        street = text_in(round, "street").title()
        if street in STREETS[1:]:
            is_later_run = is_later_run or street in STREETS[: len(hand.streets)]
            if not is_later_run and (cards := cards_in(round)):
                deal(hand, street, cards, f"The round {street}")
        made = len(hand.streets[-1])
        for action in sorted(
            objects_in(round, "actions"), key=lambda a: amount_in(a, "action_number")
        ):
            _read_action(hand, names, action)
        if is_later_run and len(hand.streets[-1]) > made:
            hand.play_two_boards()

    # Some writers go on to deal cards that nobody was left to see.
    while len(hand.never_folded()) == 1 and not hand.streets[-1]:
        del hand.streets[-1]
        hand.board = hand.board[: BOARD_SIZES[len(hand.streets) - 1]]


def _read_action(hand: Hand, names: dict[str, str], action: Fields) -> None:
    verb = text_in(action, "action").lower()
    if verb == "add to pot":
        hand.house_money += amount_in(action, "amount")
    elif verb not in _NO_PART_OF_THE_HAND:
        name, amount = _player(names, action), amount_in(action, "amount")
        if verb in _MOVES:
            if "amount" not in action and verb not in ("fold", "check"):
                raise BadHandError(f"A {quote(verb)} by {quote(name)} has no amount")
            all_in = action.get("is_allin") is True
            hand.streets[-1].append(Deed(name, _MOVES[verb], amount, all_in))
        elif verb.startswith("dealt card"):
            hand.dealt |= {name: cards} if (cards := cards_in(action)) else {}
        elif verb.startswith(("shows", "mucks")):
            hand.show(name, cards_in(action))
        elif verb == "payout":
            hand.cash_outs[name] = hand.cash_outs.get(name, ZERO) + amount
        elif amount:
            raise not_understood(text_in(action, "action"), "the action")


def _read_pots(hand: Hand, names: dict[str, str], pots: list[Fields]) -> None:
    """Read the pots, whose amounts are before rake.

    A cashed-out player's win is listed but unpaid.
    """
    paid_out = set(hand.cash_outs)
    for pot in pots:
        hand.rake += amount_in(pot, "rake") + amount_in(pot, "jackpot")
        for win in _wins(pot):
            name, won = _player(names, win), amount_in(win, "win_amount")
            if cashed := amount_in(win, "cashout_amount"):
                hand.cash_outs[name] = cashed + (
                    ZERO if name in paid_out else hand.cash_outs.get(name, ZERO)
                )
                hand.forfeited += won
            elif won and name in paid_out:
                raise BadHandError(
                    f"{quote(name)} has a Payout and a win, and may have been paid either"
                )
            elif won:
                hand.awards.append(Award(name, won, int(amount_in(pot, "number"))))
    hand.states_rake = any(pot.get("rake") is not None for pot in pots)
    if not hand.states_rake:
        hand.rake = ZERO
    if all("amount" in pot for pot in pots):
        hand.total_pot = sum((amount_in(pot, "amount") for pot in pots), ZERO)


def _read_bonuses(hand: Hand, names: dict[str, str], pots: list[Fields]) -> None:
    """Money that the site pays on top of the pot. In a tournament it is a prize, not chips."""
    for win in (win for pot in pots for win in _wins(pot)):
        if not hand.tournament and (bonus := amount_in(win, "bonus_amount")):
            name = _player(names, win)
            hand.cash_outs[name] = hand.cash_outs.get(name, ZERO) + bonus


def _wins(pot: Fields) -> list[Fields]:
    return objects_in(pot, "player_wins") or objects_in(pot, "players_wins")


def _player(names: dict[str, str], fields: Fields) -> str:
    if (player_id := text_in(fields, "player_id")) not in names:
        raise BadHandError(f"No player has the id {quote(player_id)}")
    return names[player_id]


FORMAT = Reader("Open Hand History", lambda text: bool(_KEY.search(text)), _passages)
