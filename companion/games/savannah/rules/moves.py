"""What can happen in Savannah Café."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from companion.games.game import Chore, Move
from companion.games.savannah.rules.pieces import Pawn


@dataclass(frozen=True)
class Play(Move):
    """A card turned onto the discards, and the pawn that was moved for it, rightly or not."""

    card: str
    pawn: Pawn | None = None
    to: int = 0
    """The space on which the pawn stopped."""


@dataclass(frozen=True)
class Recycled(Chore):
    """The discards become the deck."""


@dataclass(frozen=True)
class DiscardsSet(Chore):
    """The players say what lies on the discards, first played first."""

    tells_the_past = True
    pile: tuple[str, ...]


@dataclass(frozen=True)
class CardsShown(Chore):
    """The whole hands of some players who play with their cards face up."""

    aside = True
    hands: tuple[tuple[str, tuple[str, ...]], ...]

    @classmethod
    def of(cls, hands: Mapping[str, Iterable[str]]) -> Self:
        return cls(tuple(sorted((player, tuple(sorted(cards))) for player, cards in hands.items())))
