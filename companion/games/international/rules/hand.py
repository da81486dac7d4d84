"""A player's tiles, whether or not anyone has seen them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from companion.games.international.rules.tiles import is_joker

LEFTOVER_COST = 5
COSTLY_JOKER_COST = 10


@dataclass(frozen=True)
class Hand:
    size: int
    """What the player draws up to."""
    known: tuple[str, ...] = ()
    unknown: int = 0

    @property
    def count(self) -> int:
        return len(self.known) + self.unknown

    def may_hold(self, tiles: Iterable[str]) -> bool:
        return (Counter(tiles) - Counter(self.known)).total() <= self.unknown

    def without(self, tiles: Iterable[str]) -> Self:
        known, unknown = list(self.known), self.unknown
        for tile in tiles:
            if tile in known:
                known.remove(tile)
            elif unknown:
                unknown -= 1
            elif known:
                # The tile was not where it had been seen, so the hand was misread: only its count still holds.
                known, unknown = [], len(known) - 1
        return replace(self, known=tuple(known), unknown=unknown)

    def holding(self, tile: str) -> Self:
        return replace(self, known=tuple(sorted((*self.known, tile))))

    def shrunk(self, by: int) -> Self:
        return replace(self, size=max(self.size - by, 0))

    def cost(self, *, costly_joker: bool) -> int:
        """What the tiles cost at the end. One that nobody has seen counts as an ordinary guest."""
        jokers = sum(map(is_joker, self.known)) if costly_joker else 0
        return LEFTOVER_COST * (self.count - jokers) + COSTLY_JOKER_COST * jokers
