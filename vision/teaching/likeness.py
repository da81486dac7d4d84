"""Pictures of a taught box that are made to be looked at: its board straightened, and each piece cut out."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.pose import Pose, Window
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
    above = Pose.from_corners(edition.taps.corners).warp(Window((0, 0), (1, 1), size)).smooth(photo)
    return _sharpened(above, _gain(above[::8, ::8]), 1.5)


def cutouts(edition: Edition) -> dict[str, Cutout]:
    """The first example of each piece. Later ones are corrections, taken in any light."""
    return dict(reversed([*_cutouts(edition)]))


def _cutouts(edition: Edition) -> Iterator[tuple[str, Cutout]]:
    for examples in filter(None, (edition.kit.pieces, edition.kit.cards)):
        shape, gain = examples.shape, _gain(examples.pictures)
        for name, example in zip(examples.names, examples.pictures, strict=True):
            large = cv2.resize(example, None, None, PIECE_ZOOM, PIECE_ZOOM, cv2.INTER_CUBIC)
            sharp = _sharpened(large, gain, PIECE_ZOOM)
            # The very edge is half shadow.
            size = round((shape.width - 2) * PIECE_ZOOM), round((shape.height - 2) * PIECE_ZOOM)
            middle = (sharp.shape[1] - 1) / 2, (sharp.shape[0] - 1) / 2
            yield name, Cutout(cv2.getRectSubPix(sharp, size, middle), shape.round)


def _sharpened(picture: Array, gain: float, sigma: float) -> Picture:
    return cv2.addWeighted(
        picture, gain * (1 + SHARPENING), blur(picture, sigma), -gain * SHARPENING, 0, dtype=cv2.CV_8U
    )


def _gain(pixels: Array) -> float:
    """What makes the palest print white."""
    return min(WHITE / max(float(np.percentile(pixels.max(axis=-1), 99)), 1), MOST_GAIN)
