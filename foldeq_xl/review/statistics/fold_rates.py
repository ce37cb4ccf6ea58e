"""How often hero's bets got folds, against how often a pure bluff needed them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import fsum
from typing import Generic, NamedTuple, TypeVar

from foldeq_xl.cards.strength import Purpose
from foldeq_xl.review.play.lines import Aggression
from foldeq_xl.review.play.plays import Play
from foldeq_xl.review.play.view import Field
from foldeq_xl.review.reading.hand import Street
from foldeq_xl.review.reading.variants import Variant
from foldeq_xl.review.statistics.groups import (
    GameKind,
    Size,
    average,
    game_of,
    grouped,
    in_order,
    size_of,
)


class Stage(StrEnum):
    PREFLOP = "Preflop"
    AFTER_FLOP = "After the flop"
    NOT_GIVEN = "Street not given"


class KindOfBet(NamedTuple):
    game: GameKind
    money: str
    field: Field
    street: Street | None
    action: Aggression
    size: Size
    variant: Variant


class Opponent(NamedTuple):
    name: str
    site: str
    game: GameKind
    money: str
    stage: Stage
    variant: Variant


Key = TypeVar("Key")


@dataclass(frozen=True, eq=False)
class FoldRate(Generic[Key]):
    """A group of bets. The rates are undefined if it is empty."""

    key: Key
    spots: list[Play]

    @property
    def bets(self) -> int:
        return len(self.spots)

    @cached_property
    def folds(self) -> int:
        return sum(spot.folded for spot in self.spots)

    @property
    def rate(self) -> float:
        return self.folds / self.bets

    @cached_property
    def needed(self) -> float:
        """The mean of the bets' own break-even rates."""
        return fsum(spot.break_even for spot in self.spots) / self.bets

    @property
    def is_preflop(self) -> bool:
        return self.spots[0].street is Street.PREFLOP

    @property
    def gain(self) -> float | None:
        """Big blinds that each bet really won, to the end of its hand."""
        return average(spot.gain for spot in self.spots)

    def made_for(self, purpose: Purpose) -> "FoldRate[Key]":
        return FoldRate(self.key, [spot for spot in self.spots if spot.strength.purpose is purpose])


def by_situation(spots: Iterable[Play]) -> list[FoldRate[KindOfBet]]:
    """In the order of play, heads-up before multiway."""
    groups = grouped((s for s in spots if s.field is not Field.ALL_IN_OPPONENT), _situation)
    in_turn = sorted(groups, key=lambda kind: (kind.variant, in_order(kind)))
    return [FoldRate(key, groups[key]) for key in in_turn]


def by_opponent(spots: Iterable[Play]) -> list[FoldRate[Opponent]]:
    """Heads-up bets only, where one player's fold decides it. The largest samples come first."""
    spellings: dict[str, str] = {}

    def opponent(spot: Play) -> Opponent:
        name, game = spot.villain, game_of(spot.result.money)
        if game is GameKind.TYPED:
            name = spellings.setdefault(name.casefold(), name)
        result, stage = spot.result, stage_of(spot.street)
        return Opponent(name, result.site, game, result.money, stage, result.variant)

    groups = grouped((s for s in spots if s.field is Field.HEADS_UP and s.villain), opponent)
    rates = [FoldRate(key, group) for key, group in groups.items()]
    return sorted(rates, key=lambda rate: (-rate.bets, rate.key))


def stage_of(street: Street | None) -> Stage:
    if street is None:
        return Stage.NOT_GIVEN
    return Stage.PREFLOP if street is Street.PREFLOP else Stage.AFTER_FLOP


def _situation(spot: Play) -> KindOfBet:
    money, variant, size = spot.result.money, spot.result.variant, size_of(spot.size)
    return KindOfBet(game_of(money), money, spot.field, spot.street, spot.action, size, variant)
