"""Pictures of a taught box that are made to be looked at: its board straightened, and each piece cut out."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.pose import BoardPose, Window
from vision.edition import Edition
from vision.image.pictures import Array, Picture, blur, decode
from vision.sight import Point
from vision.teaching.taps import EMPTY_PHOTO

BOARD_SIDE = 1400
"""Pixels along the longer side: a tablet's stage at twice its density."""
PIECE_ZOOM = 3
SHARPENING = 0.7
"""Both are shown larger than the camera saw them."""
WHITE = 245
MOST_GAIN = 1.8
"""A board with nothing pale on it is dark, not dimly lit."""
MOST_CAST = 1.3
"""The ratio between red and blue that is put down to the lamp. Any more is the colour of the print."""
BLOCKS = 8
"""Along each side of the board. The palest print of each shows how much light falls there."""


@dataclass(frozen=True, eq=False)
class Cutout:
    picture: Picture
    round: bool


def board_aspect(edition: Edition) -> float:
    """Its width over its height."""
    window = edition.kit.board.window
    return window.size[0] / window.extent[0] / (window.size[1] / window.extent[1])


def place_points(edition: Edition) -> dict[str, Point]:
    """Relative to the board, whose corners are (0, 0) and (1, 1)."""
    board = edition.kit.board
    return {place: tuple(board.window.relative(at).tolist()) for place, at in board.places.items()}


def board_picture(edition: Edition) -> Picture:
    """Only what lies between the corners, so nothing of the table or the room."""
    aspect = board_aspect(edition)
    size = round(BOARD_SIDE * min(aspect, 1)), round(BOARD_SIDE / max(aspect, 1))
    photo = decode(edition.photos[EMPTY_PHOTO], EMPTY_PHOTO)
    above = BoardPose.from_corners(edition.taps.corners).warp(Window((0, 0), (1, 1), size)).smooth(photo)
    gains = cv2.resize(_evening_out(above[::4, ::4]), size)[..., None] * _balance(edition)
    return _sharpened(above * gains, 1.5)


def cutouts(edition: Edition) -> dict[str, Cutout]:
    """The first example of each piece. Later ones are corrections, taken in any light."""
    return dict(reversed([*_cutouts(edition)]))


def _cutouts(edition: Edition) -> Iterator[tuple[str, Cutout]]:
    balance = _balance(edition)
    for examples in filter(None, (edition.kit.pieces, edition.kit.cards)):
        shape = examples.shape
        for name, example in zip(examples.names, examples.pictures, strict=True):
            lit = example * balance * _gain(example)
            sharp = _sharpened(cv2.resize(lit, None, None, PIECE_ZOOM, PIECE_ZOOM, cv2.INTER_CUBIC), PIECE_ZOOM)
            # The very edge is half shadow.
            size = round((shape.width - 2) * PIECE_ZOOM), round((shape.height - 2) * PIECE_ZOOM)
            middle = (sharp.shape[1] - 1) / 2, (sharp.shape[0] - 1) / 2
            yield name, Cutout(cv2.getRectSubPix(sharp, size, middle), shape.round)


def _sharpened(picture: Array, sigma: float) -> Picture:
    return cv2.addWeighted(picture, 1 + SHARPENING, blur(picture, sigma), -SHARPENING, 0, dtype=cv2.CV_8U)


def _gain(pixels: Array) -> float:
    """What makes the palest print white."""
    return min(WHITE / max(float(np.percentile(pixels.max(axis=-1), 98)), 1), MOST_GAIN)


def _evening_out(above: Picture) -> Array:
    """The gain for each block. It is a plane, so that it follows the lamp and not the print."""
    gains = np.array(
        [[_gain(block) for block in np.array_split(row, BLOCKS, axis=1)] for row in np.array_split(above, BLOCKS)]
    )
    terms = np.dstack([*np.indices(gains.shape), np.ones_like(gains)])
    plane = terms @ np.linalg.lstsq(terms.reshape(-1, 3), gains.ravel(), rcond=None)[0]
    # Lowered to the blocks that have something white in them, which would otherwise burn out.
    return np.asarray(np.clip(plane + np.percentile(gains - plane, 25), 1, MOST_GAIN), np.float32)


def _balance(edition: Edition) -> Array:
    """The gain for each colour that takes the lamp's tint out of the empty board's photo, and so out of the pieces."""
    board = edition.kit.board
    pixels = board.empty[board.margin : -board.margin : 2, board.margin : -board.margin : 2].reshape(-1, 3)
    palest = pixels[pixels.min(axis=1) >= np.percentile(pixels.min(axis=1), 98)].mean(axis=0) + 1
    return np.asarray(np.minimum(palest.max() / palest, MOST_CAST), np.float32)
