"""How a game's table reads: what a game tells the referee about the pieces that the camera sees."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from companion.games.game import Breach, Layout, Move, Position, Step
from companion.games.record import Record
from companion.words import Phrase
from vision.sight import Sight


@dataclass(frozen=True)
class Errand:
    """One thing to do so that the table matches the record."""

    words: Phrase
    place: str
    """A place or a zone."""
    piece: str | None = None
    """What belongs there; nothing if the place is to be cleared."""


@dataclass(frozen=True)
class Begun:
    """A legal beginning of a turn, which the player may take any time to finish."""

    card: str | None = None
    """Turned over, and waiting for its move."""
    pieces: Layout = field(default_factory=dict)
    """Pieces that have moved ahead of the rest of the turn."""
    player: str | None = None
    """Keeps the turn: their move is in the record already, and they may still add to it."""


@dataclass(frozen=True)
class Foul:
    player: str
    breach: Breach
    move: Move | None = None
    """What to book if the players allow it. Without one, they can only correct the board that is seen."""


@dataclass(frozen=True)
class Doubt:
    """A move of the record that is only the best of several readings."""

    step: int
    """Its index among the record's steps."""
    words: Phrase
    place: str
    """The place or zone whose picture helps to answer."""
    choices: tuple[Step, ...]
    """Three at most; the first is the one in the record."""


@dataclass(frozen=True)
class Reading:
    """The best explanation of the table as it lies now."""

    record: Record[Position]
    """The whole game, with the open turn if that is whole and legal."""
    begun: Begun | None = None
    foul: Foul | None = None
    """A reading that nothing can complete. The referee calls it only once it has lain still."""
    doubts: tuple[Doubt, ...] = ()
    reminders: tuple[Errand, ...] = ()
    """Chores that are owed, and no foul."""
    setting_up: bool = False
    """Nobody has played yet, and the pieces are not where they start."""
    lost: bool = False
    """No play explains the table."""
    strained: bool = False
    """The record goes against something that was seen, and is no ground for an accusation."""
    settled: bool = True
    """False while something that could still change this reading is hidden or owed, such as a last draw."""


class Follower(ABC):
    """Follows one game from a record that the table matches."""

    @abstractmethod
    def errands(self, sight: Sight) -> tuple[Errand, ...]:
        """What keeps the table from matching the record that stands."""

    @abstractmethod
    def read(self, sight: Sight) -> Reading:
        """Explain the next sight. Called for every frame, so an unchanged table must cost next to nothing."""
