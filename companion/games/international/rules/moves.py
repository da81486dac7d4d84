"""What can happen in Café International."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.games.game import Chore, Move


class Guest(NamedTuple):
    chair: str
    tile: str


@dataclass(frozen=True)
class Seat(Move):
    guests: tuple[Guest, ...]
    """In the order in which they sat down."""


@dataclass(frozen=True)
class Bar(Move):
    tile: str
    stool: str


@dataclass(frozen=True)
class Swap(Move):
    """The tile takes the chair of a joker, which goes into the hand."""

    chair: str
    tile: str


@dataclass(frozen=True)
class Pass(Move):
    pass


Turn = Seat | Bar | Swap | Pass


@dataclass(frozen=True)
class HandsSeen(Chore):
    """The whole hands of some players, after their draws. What the hands and the board lack is in the bag."""

    aside = True
    hands: tuple[tuple[str, tuple[str, ...]], ...]
    full: bool = False
    """Their players draw up to this many tiles from now on, whatever the turns so far would make it."""

    @classmethod
    def of(cls, hands: Mapping[str, Iterable[str]], *, full: bool = False) -> Self:
        return cls(tuple(sorted((player, tuple(sorted(tiles))) for player, tiles in hands.items())), full)


def tiles_of(move: Turn) -> tuple[str, ...]:
    """What a turn takes out of the hand."""
    match move:
        case Seat():
            return tuple(tile for _, tile in move.guests)
        case Bar() | Swap():
            return (move.tile,)
    return ()
