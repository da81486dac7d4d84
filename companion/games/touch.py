"""How a turn is put together from taps, and how the page names what can be tapped."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from companion.games.game import Chore, Position, Step
from companion.words import Phrase, Value

P = TypeVar("P", bound=Position)

Taps = tuple[str, ...]
"""The turn so far. It comes back from a page, so a game ignores what it cannot make sense of."""


@dataclass(frozen=True)
class Tap:
    """Where one more tap leads: on through the turn, or with a step to its end."""

    taps: Taps = ()
    step: Step | None = None
    words: Phrase | None = None
    """For a button that is neither a piece nor a place. Without them, it tells its step."""


@dataclass(frozen=True)
class Offer:
    """Everything that can be tapped next."""

    prompt: Phrase | None = None
    pieces: Mapping[str, Tap] = field(default_factory=dict)
    places: Mapping[str, Tap] = field(default_factory=dict)
    buttons: tuple[Tap, ...] = ()
    chosen: Taps = ()
    """The pieces that have been picked up; the first is the one to give hints for."""
    placed: tuple[tuple[str, str], ...] = ()
    """The places and pieces that have been put down."""


@dataclass(frozen=True)
class Row:
    """Cards or tiles beside the board, which the players can set right as a whole."""

    title: Phrase
    pieces: tuple[str, ...]
    """As far as they are known."""
    choices: Collection[str]
    most: int
    chore: Callable[[tuple[str, ...]], Chore]
    """The step that says that these pieces lie there."""


def hand_row(player: str) -> str:
    """The name of a player's hand among a game's rows."""
    return f"hands.{player}"


class Touch(Generic[P]):
    """As it stands, this gives each legal move a button, which will do for a game with few."""

    def offer(self, position: P, taps: Taps) -> Offer:
        return Offer(buttons=() if position.over else tuple(Tap(step=move) for move in position.legal_moves()))

    def rows(self, position: P) -> Mapping[str, Row]:
        return {}

    def taps_of(self, move: Any) -> Taps:
        """The taps that lead up to a move, all but the last."""
        return ()

    def places_of(self, move: Any) -> Collection[str]:
        """Where a move put something."""
        return ()

    def piece_words(self, position: P, piece: str) -> Value:
        return piece

    def place_words(self, position: P, place: str) -> Value:
        return place
