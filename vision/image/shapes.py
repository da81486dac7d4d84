"""The shapes of pieces, and the examples that were cut from the teaching photos."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.image.pictures import Array

PIECE = 40
"""Pixels across a playing piece once the table is seen from above. Every box is scaled to this."""
BORDER = 6
"""Pixels kept round each example, so that it can be turned and blurred."""
_CIRCLE = np.array([(cos(turn), sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24, endpoint=False)])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@dataclass(frozen=True)
class Shape:
    width: float
    height: float
    round: bool = False
    printed: bool = True
    """If not, the pieces are known by their paint and silhouettes, and this is a disc that would hold any of them."""

    def depth(self, points: Array) -> Array:
        """How far inside the outline each point lies, in pixels; negative outside it."""
        if self.round:
            return np.asarray(self.width / 2 - np.hypot(points[..., 0], points[..., 1]))
        return np.asarray(np.minimum(self.width / 2 - abs(points[..., 0]), self.height / 2 - abs(points[..., 1])))

    def trust(self, points: Array) -> Array:
        """From 0 at the edge, where side and shadow differ from place to place, to 1 on the face."""
        # A disc is thick for its size, and carries its picture well inside the rim.
        edge = 0.09 if self.round else 0.05
        return np.clip((self.depth(points) / self.width - edge) / 0.07, 0, 1).astype(np.float32)

    def outline(self, grown: float = 0) -> Array:
        return np.asarray((_CIRCLE if self.round else _SQUARE) * (self.width / 2 + grown, self.height / 2 + grown))

    def paint(self, mask: Array, lay: Array, grown: float = 0, value: int = 1) -> None:
        cv2.fillConvexPoly(mask, np.round(placed(self.outline(grown), lay)).astype(np.int32), (value,))


@dataclass(frozen=True, eq=False)
class Examples:
    shape: Shape
    names: tuple[str, ...]
    pictures: Array
    """One for each name, centred and square to its outline, in the light of the empty board's photo.

    Sixteen bits deep, since a white piece in the light of a dark board's photo is brighter than 255.
    Around a plain piece they are black.
    """
    height: float = 0.0
    """Pixels from the board up to the face. It is measured for upright pawns only."""


def lay_of(at: ArrayLike, angle: float) -> Array:
    """The matrix that takes a piece's own coordinates to a picture's. The angle is in radians."""
    x, y = np.asarray(at).tolist()
    return np.array([[cos(angle), -sin(angle), x], [sin(angle), cos(angle), y]], np.float32)


def placed(points: Array, lay: Array) -> Array:
    # One product is three times as fast as a product and a sum, which numpy would do two numbers at a time.
    padded = np.ones((*points.shape[:-1], 3), points.dtype)
    padded[..., 0], padded[..., 1] = points[..., 0], points[..., 1]
    return np.asarray(padded @ np.ascontiguousarray(np.swapaxes(lay, -1, -2)))


def sample(picture: Array, points: Array) -> Array:
    """The picture's values at a two-dimensional array of points."""
    sources = np.ascontiguousarray(points, np.float32)
    return cv2.remap(picture, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@lru_cache(32)
def mesh(width: float, height: float, step: float = 1) -> Array:
    """Points that cover a rectangle centred on the origin."""
    across, down = ((np.arange(n := int(side / step) | 1) - (n - 1) / 2) * step for side in (width, height))
    points = np.stack(np.meshgrid(across, down), -1).astype(np.float32)
    points.flags.writeable = False  # every caller gets the same array
    return points
