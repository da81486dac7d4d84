"""How a game's turns show on the table. With its rules, this is all that the tracker is told of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from companion.games.game import Chore, Move, Position
from companion.words import Phrase

P = TypeVar("P", bound=Position)


class Arrival(NamedTuple):
    """A piece that has shown on a place where the record does not have it."""

    place: str
    piece: str
    after: float
    """The last second at which the place was seen without it."""
    t: float
    """The second at which it showed."""


class HandShown(NamedTuple):
    """A player's open hand as it lies now."""

    tiles: tuple[str, ...]
    at_rest: bool
    """It has not changed for long enough that nobody can be in the midst of playing or drawing."""
    full: bool
    """It has held no more tiles than this in its last few turns."""
    just_drawn: bool
    """Its latest change brought a tile."""


class Appearance(ABC, Generic[P]):
    """What a move does to the board follows from the rules. A game with no cards and no hands needs three methods."""

    pile: ClassVar[str | None] = None
    """The zone onto which every turn lays a card."""
    named_pieces: ClassVar[bool] = False
    """Every piece is the only one of its name, and stays on the board."""

    @abstractmethod
    def pieces(self, position: P) -> Collection[str]:
        """All that can lie on the board in this game. Whatever else the camera sees there is ignored."""

    @abstractmethod
    def moves(self, position: P, player: str, card: str | None, arrivals: Sequence[Arrival]) -> Iterable[Move]:
        """The moves by this player, legal or not, that play this card and put just these pieces on the board."""

    @abstractmethod
    def put(self, position: P, piece: str, place: str) -> Phrase:
        """Asks the players to put a piece where the record has it."""

    def remove(self, position: P, piece: str) -> Phrase:
        """Asks the players to take off a piece that the record has nowhere."""
        return Phrase("Take the marked piece off the board.")

    def chance(self, position: P, card: str | None, place: str, piece: str) -> float:
        """How likely it is that the player in turn may put this piece here, and has then not finished.

        It is above 0 wherever they may put it. Without it, no move is guessed that ends out of sight.
        """
        return 0.0

    def displaced(self, position: P, place: str, piece: str) -> bool:
        """Whether the turn that is due could send this piece here by moving another, as by eating it."""
        return False

    def most_placed(self, position: P) -> int:
        """How many pieces one turn may put on the board."""
        return 1

    def mistakes(self, position: P, foul: Any) -> float:
        """How many separate slips it takes to make this foul."""
        return 1

    def forced(self, position: P) -> Move | None:
        """A move that shows nowhere, and that the player in turn is known to have no choice about."""
        return None

    def may_go_on(self, after: P, move: Any) -> bool:
        """Whether the player may still add to a move that is whole as it stands."""
        return False

    # For a game with a pile

    def top(self, position: P) -> str | None:
        """The card that should lie face up on the pile."""
        return None

    def odds(self, position: P) -> Mapping[str, float]:
        """For every card of the game, how likely it is to be the next one played."""
        return {}

    def gathered(self, position: P) -> tuple[Chore, bool] | None:
        """The chore that takes the pile away, and whether this is a time for it."""
        return None

    # For a game with open hands

    def hand(self, player: str) -> str | None:
        """The zone in which a player's tiles lie."""
        return None

    def hand_size(self, position: P, player: str) -> int:
        """How many tiles the player draws up to."""
        return 0

    def held(self, position: P) -> Mapping[str, tuple[str, ...]]:
        """The tiles that each player is known to hold."""
        return {}

    def noted(self, position: P, latest: Any, hands: Mapping[str, HandShown]) -> Chore | None:
        """An aside for what these hands add to the position. `latest` is the latest move, or None."""
        return None

    def undrawn(self, position: P) -> Collection[str]:
        """The players who should hold a tile that has not been noted yet."""
        return ()
