"""What the referee makes of the table."""

from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.following import Begun, Doubt, Errand, Foul
from companion.games.game import Layout, Position
from companion.games.record import Record


class Phase(StrEnum):
    WAITING = "waiting"
    """For the table to match the record, or for play to go on: at the start, after a restart, after an undo."""
    WATCHING = "watching"
    CANT_SEE = "cant-see"
    LOST = "lost"
    """No play explains the table. It lasts until the pieces are put back, or the next turn is played."""
    ENDED = "ended"


@dataclass(frozen=True)
class Verdict:
    """A whole state, not a change: the table logs whatever differs from the verdict before."""

    phase: Phase
    record: Record[Position]
    """The same object for as long as no step is added or withdrawn."""
    begun: Begun | None = None
    foul: Foul | None = None
    doubts: tuple[Doubt, ...] = ()
    """The moves that are only the best of several readings, until later play settles them."""
    errands: tuple[Errand, ...] = ()
    seen: Layout = field(default_factory=dict)
    """The board as the camera sees it, while waiting or lost, for the players to correct and accept."""
