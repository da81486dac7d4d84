"""Quick checks on one step of a teaching, so that a slip is caught where it is made."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.board.pose import BoardPose, Window
from vision.image.light import LightMeter
from vision.image.pictures import Picture, blur
from vision.image.shapes import PIECE, Shape, mesh, sample
from vision.pieces.outline import Comparison
from vision.sight import Point

SKETCH = 160
"""Pixels along each side of a picture that is checked for print."""
PRINT = (3.0, 0.01)
"""Levels of fine contrast, and the share of the picture that must have them. A board has ten times as much."""
ABOVE = Window((0, 0), (1, 1), (720, 720))
AROUND = Shape(44, 44, round=True)
"""In pixels of `ABOVE`: about a square of a fine grid."""
BARE = 0.01
"""The share of that which any piece changes, even a blank tile on a square of its own colour."""


def is_blank(picture: Picture) -> bool:
    """Whether it shows too little to hold a board: a wall, a covered lens, or the dark."""
    sketch = cv2.resize(picture, (SKETCH, SKETCH), interpolation=cv2.INTER_AREA).astype(np.float32)
    return bool((abs(blur(sketch, 0.8) - blur(sketch, 3)).max(axis=2) > PRINT[0]).mean() < PRINT[1])


def bare_marks(
    empty: Picture, taught: BoardPose, picture: Picture, pose: BoardPose, marks: Mapping[str, Point]
) -> list[str]:
    """The marks in a picture under which only the empty board shows, or no board at all."""
    before, above = taught.warp(ABOVE).smooth(empty), pose.warp(ABOVE).smooth(picture)
    light = LightMeter(before, PIECE).measure(above)
    changed, near = Comparison(light.removed(above), light.faded(before)).changed, mesh(AROUND.width, AROUND.height, 2)

    def is_bare(mark: Point) -> bool:
        at = pose.picture_to_relative(mark)
        around = sample(changed, near + ABOVE.pixels(at))[AROUND.depth(near) > 0]
        return bool(abs(at - 0.5).max() > 0.5 or around.mean() < BARE)

    return [name for name, mark in marks.items() if is_bare(mark)]
