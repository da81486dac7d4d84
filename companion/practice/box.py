"""A practice box: a board and its pieces, of any game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from companion.practice.geometry import Pixels, Point
from companion.practice.mishaps import Mishap, Mishaps

DOTS = 3.0
"""Pixels to the millimetre of a board's art: more than any simulated camera resolves. Pieces get twice as many."""


@dataclass(frozen=True, eq=False)
class Piece:
    """One kind of piece. Lengths are millimetres."""

    face: Pixels
    """What is printed on top, with its outline as the alpha channel."""
    size: tuple[float, float]
    height: float
    colour: str = "#b9ad94"
    """Of its sides."""
    profile: tuple[tuple[float, float], ...] = ()
    """For a piece that stands upright, as turned on a lathe: height and radius, from the foot up."""
    handle: bool = False
    copies: int = 1
    card: bool = False
    back: str | None = None
    """The piece that shows when this one lies face down."""
    sleeved: bool = False
    outline: tuple[Point, ...] = ()
    """For a piece that is sawn out of a plank: its side view, anticlockwise. `profile` is then only its room."""
    thickness: float = 0.0
    """Of that plank."""

    @property
    def width(self) -> float:
        """How much room it takes on the table."""
        return 2 * max(radius for _, radius in self.profile) if self.profile else self.size[0]


@dataclass(frozen=True, eq=False)
class Box:
    game: str | None
    board: Pixels
    size: tuple[float, float]
    places: Mapping[str, Point]
    """The middle of each place that can hold a piece. Those of a track are in its order."""
    place_width: float
    pieces: Mapping[str, Piece]
    grid: tuple[int, int] | None = None
    """Rows and columns, or None for a track."""
    border: float = 0.0
    """From the board's edge to its grid."""
    margin: tuple[float, float] = (70.0, 70.0)
    """How much table the camera must see beside the board and above it, for the zones."""
    ridge: float = 0.0
    """How high the fold stands off the table."""

    def folded(self) -> "Box":
        """With a crease down the middle, worn white."""
        board, middle = self.board.copy(), self.board.shape[1] // 2
        dots = board.shape[1] / self.size[0]
        wear = np.random.default_rng(0).uniform(0.2, 0.9, (len(board) // 8, 1)).astype(np.float32)
        frayed = cv2.resize(wear, (1, len(board)))[..., None]
        crease = board[:, middle - round(1.3 * dots) : middle + round(1.3 * dots)]
        crease[:] = crease * (1 - frayed) + 235 * frayed
        board[:, middle - 1 : middle + 1] //= 3
        return replace(self, board=board)

    def worn(self, mishaps: Mishaps, rng: Random) -> "Box":
        """What has become of it since it was taught."""
        box = self.faded(rng) if Mishap.DRIFTED_COLOURS in mishaps else self
        box = box.sleeved() if Mishap.SHINING_SLEEVES in mishaps else box
        return replace(box, ridge=rng.uniform(3, 6)) if Mishap.FOLD in mishaps else box

    def faded(self, rng: Random) -> "Box":
        """As after a summer on the window sill: the inks have shifted, and one side has bleached more."""
        inks = np.eye(3) * 0.82 + np.array([[rng.uniform(-0.03, 0.14) for _ in range(3)] for _ in range(3)])
        shifted = cv2.transform(self.board, inks).astype(np.float32)
        bleach = np.linspace(0.04, 0.22, shifted.shape[1], dtype=np.float32)[:: rng.choice((1, -1)), None]
        return replace(self, board=(shifted * (1 - bleach) + np.array((185, 220, 230)) * bleach).astype(np.uint8))

    def sleeved(self) -> "Box":
        return replace(self, pieces={name: replace(piece, sleeved=piece.card) for name, piece in self.pieces.items()})
