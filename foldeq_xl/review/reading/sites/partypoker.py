"""partypoker. Its older layout has no summary and states no rake; the newer one has both."""

import re
from collections.abc import Container
from dataclasses import replace
from decimal import Decimal

from foldeq_xl.review.reading.blinds import take_blinds_from_posts
from foldeq_xl.review.reading.dialect import CARDS, LOCAL_AMOUNT, LOCAL_SEAT, Dialect
from foldeq_xl.review.reading.errors import not_understood
from foldeq_xl.review.reading.hand import (
    PLAY_MONEY,
    UNKNOWN_STACK,
    ZERO,
    Award,
    Deed,
    Hand,
    Move,
    Seat,
    Tournament,
)
from foldeq_xl.review.reading.notation import (
    LOCAL_MONEY,
    currency_of,
    read_cards,
    read_local_money,
)
from foldeq_xl.review.reading.splitter import TextFormat
from foldeq_xl.review.reading.summary import check_board, cut_off, ends_mid_line, without_next_title
from foldeq_xl.review.reading.times import in_utc, month_number, time_of
from foldeq_xl.review.reading.tournaments import (
    find_tournament,
)
from foldeq_xl.review.reading.transcript import read_play
from foldeq_xl.review.reading.variants import variant_named

_OPENING = re.compile(r"\*\*\*\*\*? Hand History [Ff]or Game ")
_ID = re.compile(r"Game (\w+)")
_TIME = re.compile(r"([A-Za-z]{3})[a-z]* (\d\d?),? (\d\d?):(\d\d):(\d\d) (\S*) ?(\d{4})$")
_TOURNAMENT = re.compile(r"Trny|Tourney|Tournament #|Buy-?in")
_TOURNAMENT_FACTS = (
    re.compile(r"(?m)^Table (?P<name>.*?)\((?P<number>\d+)\) Table"),
    re.compile(r"(?:Trny: ?|Tournament #)(?P<number>\d+)"),
    re.compile(r"(?:Hold.?em|Omaha(?: Hi(?:-Lo)?)?) (?P<price>.*) Buy-in"),
    re.compile(r"\(Buyin (?P<price>[^()]*)\)"),
)
_CASH_BLINDS = re.compile(rf"({LOCAL_MONEY})/({LOCAL_MONEY}) ")
_LEVEL = re.compile(rf"(?:Blinds|Blinds-Antes|Stakes) ?\(({LOCAL_MONEY})/({LOCAL_MONEY})")
_NOISE = re.compile(r"Total number of |Trny: ?\d|Blinds(?:-Antes)? ?\(|Creating \w+ Pot|>You have")
_LATE_ARRIVAL = re.compile(r"(.+) posts big blind ")
_HIDDEN_NAME = re.compile(r"Hero|Player\d+")

_RAKE = re.compile(rf"Rake: ({LOCAL_MONEY})")
_BALANCE = re.compile(rf"(?: Cashed out +| )balance {LOCAL_MONEY}, ")
_FIGURE = re.compile(rf"\b(bet|collected|lost) ({LOCAL_MONEY})")

_WINS = rf"wins{LOCAL_AMOUNT}(?: ?chips)?"
_DIALECT = Dialect(
    {
        rf"(?:raises|bets|is all-in +){LOCAL_AMOUNT}(?: to {LOCAL_MONEY})?": "bet",
        rf"calls{LOCAL_AMOUNT}": "call",
        rf"posts small blind{LOCAL_AMOUNT}": "small blind",
        rf"posts big blind{LOCAL_AMOUNT}": "big blind",
        rf"posts big blind \+ dead{LOCAL_AMOUNT}": "post",
        rf"posts ante(?: of)?{LOCAL_AMOUNT}": "dead",
        rf"{_WINS}(?: from +(?:the )?main pot.*| with .*)?": "collect",
        rf"{_WINS} from +(?:the )?(?P<side>side) pot #?(?P<pot>\d)?.*": "collect",
        rf"(?:shows|does ?n[o']t show) ?{CARDS}.*": "show",
        rf"Cashout Amount is{LOCAL_AMOUNT}": "receive",
        r"is all-in": "all in",
        r"does not show cards|(?:Cash-out Premium|opted for|probabi\w+ is) .*": "nothing",
    },
    seat=LOCAL_SEAT,
    money=read_local_money,
)


def read(lines: list[str]) -> Hand:
    lines = without_next_title(lines)
    end = lines.index("** Summary **") if "** Summary **" in lines else len(lines)
    play, summary = lines[1:end], lines[end + 1 :]
    if not any(line.startswith("**") or " wins " in line for line in lines[1:]):
        raise cut_off(lines)
    hand = _read_header(lines[0], play)
    read_play(hand, _seat_everyone(hand, play), _DIALECT)
    if summary:
        _read_summary(hand, summary)
    else:
        hand.states_rake, hand.awards_hold_refund = False, True
    # The older layout ends with an amount and its currency. No currency means it was cut off.
    ends_too_soon = re.search(r" wins \D+[\d.,]+$", lines[-1]) and f" {hand.money} " in "".join(
        play
    )
    if ends_too_soon or not (hand.awards or hand.cash_outs):
        raise cut_off(lines)

    if not hand.big_blind:
        take_blinds_from_posts(hand)
    elif not any(action.move == "big blind" for action in hand.streets[0]):
        _post_unwritten_blinds(hand, play)

    # A second small blind is live in the older layout. The calls show if it was not.
    if sum(action.move == "small blind" for action in hand.streets[0]) > 1:
        hand.missed_small_blind_is_live = not summary
        hand.other_versions = [replace(hand, missed_small_blind_is_live=bool(summary))]
    accounted_for = set(hand.stated_bets) if summary else {won.player for won in hand.awards}
    if not accounted_for >= (set(hand.players()) if summary else hand.never_folded()):
        hand.broken_end = lines[-1]
    return hand


def _is_cut(hand: Hand, text: str) -> bool:
    """Whether the summary stops before a showdown's cards, which are nowhere else."""
    _, has_summary, summary = text.partition("** Summary **")
    if not has_summary or len(contenders := hand.never_folded()) < 2:
        return False
    whole_lines = summary.rstrip().rpartition("\n")[0] if ends_mid_line(text) else summary
    listed = {_BALANCE.split(line.strip())[0] for line in whole_lines.split("\n")}
    return any(not hand.hole_cards(name) for name in contenders - listed)


def _read_header(title: str, play: list[str]) -> Hand:
    """Read the header. A single amount before the game's name is the buy-in, not a blind."""
    hand_id = _ID.search(title)
    header = next((line for line in play[:4] if _TIME.search(line)), "".join(play[:1]))
    if not hand_id or not (written := _TIME.search(header)):
        raise not_understood(header or title, "a date and time in")
    variant = variant_named(header[: written.start()], states_limit=True)

    month, day, hour, minute, second, zone, year = written.groups()
    time = in_utc(time_of(header, year, month_number(month), day, hour, minute, second), zone)
    # When the level changes, the header lags behind the line under the seats.
    tournament = _tournament(header, play)
    levels = _LEVEL.findall(" ".join([header, *filter(_NOISE.match, play)])) if tournament else []
    if not levels and "/" in header:
        levels = _CASH_BLINDS.findall(header)[:1]
    small, big = map(read_local_money, levels[-1]) if levels else (ZERO, ZERO)
    return Hand("partypoker", hand_id[1], time, _money(play), small, big, tournament, variant)


def _tournament(header: str, play: list[str]) -> Tournament | None:
    if not _TOURNAMENT.search(header):
        return None
    return find_tournament("\n".join(play[:4]), *_TOURNAMENT_FACTS) or Tournament()


def _money(play: list[str]) -> str:
    if any("Play Money" in line for line in play[:4]):
        return PLAY_MONEY
    stacks = (found[3] for line in play if (found := re.match(LOCAL_SEAT, line)))
    return currency_of(next(stacks, ""))


def _seat_everyone(hand: Hand, play: list[str]) -> list[str]:
    """Seat the players and return the lines that matter.

    A player who has just joined may have no seat, or a stack of 0.
    """
    lines = [
        line
        for joined in play  # the Mac client runs this line into the next
        for line in joined.split(" is sitting out")
        if line and not _NOISE.match(line)
    ]
    listed = (line for line in lines if line.startswith(("Seat ", "seat ")))
    seats = dict(filter(None, map(_DIALECT.seat, listed)))
    for name, seat in seats.items():
        hand.seats[name] = seat if seat.stack else Seat(seat.number, UNKNOWN_STACK)
    lines = [line for line in lines if ": " not in line or not _is_chat(line, seats)]

    for place, line in enumerate(lines):
        if (
            " posts " in line
            and (post := _LATE_ARRIVAL.match(line))
            and f"{post[1]} has joined the table." in lines
        ):
            hand.seats.setdefault(
                post[1], Seat(_seat_before(hand, post[1], lines[place:]), UNKNOWN_STACK)
            )
    return lines


def _is_chat(line: str, players: Container[str]) -> bool:
    speaker = line.partition(": ")[0]
    return speaker in players or " " not in speaker


def _seat_before(hand: Hand, late_arrival: str, lines: list[str]) -> int:
    """A seat for a late arrival: that of the player who acts before, or just before the first."""
    turns = (re.match(r"(.+) (?:folds|checks|calls|raises|is all-In)", line) for line in lines)
    names = list(dict.fromkeys(turn[1] for turn in turns if turn))
    place = names.index(late_arrival) if late_arrival in names else 0
    neighbours = [hand.seats[name].number for name in names if name in hand.seats] or [0]
    return neighbours[min(place, len(neighbours)) - 1] if place else neighbours[0] - 1


def _post_unwritten_blinds(hand: Hand, play: list[str]) -> None:
    """Add the blinds that some tournaments omit. A seated player may not have been dealt in."""
    actions = hand.streets[0]
    antes = [action for action in actions if action.move == "dead"]
    if not hand.tournament or any(action.move == "small blind" for action in actions):
        return
    named = (
        {each.player for each in actions} | {won.player for won in hand.awards} | set(hand.shown)
    )
    players = hand.clockwise(named)
    blinds: list[tuple[Move, Decimal]] = [
        ("small blind", hand.small_blind),
        ("big blind", hand.big_blind),
    ]
    if any("no Small Blind" in line for line in play):
        del blinds[0]
    elif len(players) == 2:
        players.reverse()
    stacks = {name: hand.seats[name].stack for name in players}
    for ante in antes:
        stacks[ante.player] -= ante.amount
    actions[len(antes) : len(antes)] = [
        Deed(name, move, min(blind, stacks[name]))
        for name, (move, blind) in zip(players, blinds, strict=False)
    ]


def _read_summary(hand: Hand, summary: list[str]) -> None:
    """What a player collected includes any uncalled bet, and any cash-out."""
    check_board(hand, summary)
    hand.rake = sum(map(read_local_money, _RAKE.findall("\n".join(summary[:3]))), ZERO)
    hand.keeps_cashed_out_pot = True
    hand.anonymous = all(map(_HIDDEN_NAME.fullmatch, hand.seats))
    for line in summary:
        name, *results = _BALANCE.split(line, maxsplit=1)
        if not results or name not in hand.seats:
            continue
        figures = {word: read_local_money(amount) for word, amount in _FIGURE.findall(results[0])}
        hand.stated_bets[name] = figures.get("bet", figures.get("lost", ZERO))
        if won := figures.get("collected", ZERO) - hand.cash_outs.get(name, ZERO):
            hand.awards.append(Award(name, won))
        if cards := re.search(CARDS, results[0]):
            hand.show(name, read_cards(cards[0]))


FORMAT = TextFormat("partypoker", (_OPENING,), read, _is_cut)
