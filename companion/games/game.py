"""What every game offers to the referee, the table and the page."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from companion.words import Phrase

Notation = Mapping[str, Any]
Layout = Mapping[str, tuple[str, ...]]
"""The pieces on each place that holds any."""


@dataclass(frozen=True)
class Breach:
    """The rule that a move breaks, and how to mend it."""

    kind: str
    rule: Phrase
    remedy: Phrase
    places: tuple[str, ...] = ()
    """Where the page should point."""


@dataclass(frozen=True)
class Move:
    """One player's whole turn. It says where pieces went, so amending an earlier move leaves it true."""

    player: str


@dataclass(frozen=True)
class Chore:
    """Something that changes the position without being a turn, such as the pile becoming the deck."""


Step = Move | Chore


class Position(ABC):
    """A game at one moment. Positions are frozen values."""

    players: tuple[str, ...]
    turn: str

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """What should lie on the board."""

    @abstractmethod
    def legal_moves(self) -> Iterator[Move]: ...

    @abstractmethod
    def breach(self, move: Any) -> Breach | None:
        """The first rule that the move breaks, if any."""

    @abstractmethod
    def after(self, step: Any) -> Self:
        """The position after a step, legal or not: a foul that the players allow counts like any other move."""
