"""Everything on and above the table at one moment. Plain values: a film is a list of them."""

from dataclasses import dataclass, field
from enum import Enum, auto

from companion.practice.box import Piece
from companion.practice.geometry import Point, Pose
from companion.practice.room import FilmedRoom

FRAME_SECONDS = 0.2


@dataclass(frozen=True)
class Thing:
    """A piece, or a mug, where it is."""

    piece: Piece
    pose: Pose
    z: float = 0.0
    """Millimetres from the table to its underside."""
    fallen: bool = False


class Gesture(Enum):
    PINCH = auto()
    POINT = auto()
    FLAT = auto()


@dataclass(frozen=True)
class Person:
    shoulder: Point
    skin: str
    sleeve: str
    build: float = 1.0
    """Against a grown-up's hand."""
    striped: bool = False


@dataclass(frozen=True)
class Arm:
    person: Person
    tip: Point
    """Where the fingers meet."""
    z: float = 20.0
    gesture: Gesture = Gesture.PINCH
    speed: Point = (0.0, 0.0)
    """Millimetres since the frame before."""


class Flaw(Enum):
    """What spoils a whole frame."""

    BLACK = auto()
    BLURRED = auto()
    TORN = auto()
    COVERED = auto()
    """Someone's head is between the camera and the table."""


@dataclass(frozen=True)
class Scene:
    room: FilmedRoom
    board: Pose = field(default_factory=Pose)
    things: tuple[Thing, ...] = ()
    """Later ones lie on earlier ones."""
    arms: tuple[Arm, ...] = ()
    leds: tuple[str, ...] = ()
    """The colours that shine from the panel."""
    flaw: Flaw | None = None
