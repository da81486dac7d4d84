"""What a game supplies so that the computer can take a seat at it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from companion.games.game import Move, Position
from companion.games.levels import Level
from companion.games.touch import Offer, Taps
from companion.words import Phrase

P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class InView:
    """The cards that anyone at the table can see and the position does not hold. Each is a face or a back."""

    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    deck_top: str | None = None
    robbed: bool = False
    """A rival has taken one of the face-up cards of the player on turn, earlier in this game."""


@dataclass(frozen=True)
class Draw:
    """How a turn's card is taken: from the deck, or from a rival who gets the deck's card for it."""

    rival: str | None = None
    card: str | None = None
    """The face or back to take from the rival. Without one, any of their cards will do."""


@dataclass(frozen=True)
class Suggestion:
    choice: Move | Draw
    words: Phrase
    """What the computer does."""
    reason: Phrase
    """Why. It tells of nothing but what lies in view."""


class Computer(ABC, Generic[P]):
    @abstractmethod
    def hand(self, position: P, player: str) -> tuple[str, ...] | None:
        """As the position has it. None unless all of it is known."""

    @abstractmethod
    def asking(self, position: P, in_view: InView, draw: Draw | None, taps: Taps) -> Offer:
        """The taps that tell what the player on turn holds, or what they have got by this draw."""

    @abstractmethod
    def suggestion(self, position: P, in_view: InView, level: Level, seed: int) -> Suggestion | None:
        """For the player on turn, and the same for the same arguments. None until their whole hand is known."""
