"""What the reader reports: what lies where, how surely, and what is hidden. Plain values, with no OpenCV in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

Point = tuple[float, float]

BACK = "back-"
"""How the name of a card's back begins."""
SURE = 0.5
"""A piece read with at least this sureness is more likely there than not."""


@dataclass(frozen=True)
class Seen:
    """One piece on the table."""

    piece: str
    sureness: float
    """The probability that this very piece is there."""
    at: Point = (0.0, 0.0)
    """Its centre on the table, in widths of a playing piece."""
    angle: float = 0.0
    """Degrees clockwise from how it lay when taught."""
    rivals: tuple[str, ...] = ()
    """Other pieces that fit nearly as well, best first."""
    presence: float = 0.0
    """The probability that it is this piece or one of its rivals, where that is more than its sureness."""
    rival_sureness: tuple[float, ...] = ()
    """The probability of each rival. With `sureness`, they add up to `presence`."""
    fit: float = 1.0
    """How like its example it looks, from 0 to 1. A finger or glare lowers this long before it lowers `sureness`."""

    @property
    def face_down(self) -> bool:
        return self.piece.startswith(BACK)

    @property
    def chances(self) -> dict[str, float]:
        """The probability of each piece that it may be."""
        return {self.piece: self.sureness} | dict(zip(self.rivals, self.rival_sureness, strict=False))

    @property
    def is_a_piece(self) -> bool:
        """Rather than a trick of the light, whichever piece it may be."""
        return max(self.sureness, self.presence) >= SURE


@dataclass(frozen=True)
class Spot:
    """A place on the board or a zone beside it, as it was last read."""

    pieces: tuple[Seen, ...] = ()
    """A pile lists only its top card."""
    hidden: bool = False
    """Something covers it or moves over it now, so `pieces` is what was known before."""
    since: float = 0.0
    """The second from which it has looked as it did when it was read.

    For a pile, it is when its top card was first seen, and so tells that card from another of the same face.
    """

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seen.piece for seen in self.pieces)


class Trouble(StrEnum):
    """Why nothing can be read."""

    DARK = "dark"
    NO_BOARD = "no-board"


@dataclass(frozen=True)
class Sight:
    """The whole table at one moment. While nothing changes, successive sights share their mappings."""

    t: float
    places: Mapping[str, Spot] = field(default_factory=dict)
    zones: Mapping[str, Spot] = field(default_factory=dict)
    trouble: Trouble | None = None
    cards: tuple[Seen, ...] = ()
    """The cards that lie still around the board, face up or down, but for the pile. One under an arm stays listed."""
    board: tuple[Point, Point] = ((0.0, 0.0), (0.0, 0.0))
    """The board's top left and bottom right corners, measured as `Seen.at` is."""


class Holds(StrEnum):
    """What a zone is for."""

    PILE = "pile"
    TILES = "tiles"


@dataclass(frozen=True)
class Zone:
    """A patch of the table beside the board."""

    holds: Holds
    corners: tuple[Point, ...] = ()
    """A pile with none is found by the cards that are laid on it, and is empty until then."""
    relative: bool = False
    """False: pixels of the first frame. True: the board's top left corner is (0, 0) and its bottom right (1, 1)."""
