"""What the referee has to say besides the moves: a turn begun, a foul, a doubt, a piece to put right."""

from dataclasses import dataclass, field

from companion.games.game import Breach, Layout, Move, Step
from companion.words import Phrase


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
    culprit_known: bool = True
    """False if it may as well be another player's, so that the page must name nobody."""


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
