"""Looks on each tile for a small copy of something that is printed on the board, such as a table's flag."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.image.pictures import Array, Picture, blur
from vision.sight import Point

EMBLEM = (0.5, 0.34)
"""Of a square: the width and height of the middle of an emblem on the board."""
SIZES = (0.36, 0.44, 0.54, 0.66)
"""Of its size on the board: those that it may have on a tile."""


def misfits(empty: Picture, emblems: Sequence[Point], above: Picture, tiles: Sequence[Point], side: float) -> Array:
    """For each tile and each emblem, by how many grey levels the likest patch of the tile differs from it.

    The points are the middles of squares that are `side` pixels wide. A tile may lie any way round.
    """
    cut = round(EMBLEM[0] * side), round(EMBLEM[1] * side)
    faces = np.hstack([cv2.getRectSubPix(above, (round(side),) * 2, at) for at in tiles]).astype(np.float32)
    found = np.full((len(tiles), len(emblems)), np.inf)
    for number, at in enumerate(emblems):
        emblem = cv2.getRectSubPix(empty, cut, at).astype(np.float32)
        for size in SIZES:
            small = blur(cv2.resize(emblem, None, None, size, size, cv2.INTER_AREA), 0.7)
            for turned in (np.ascontiguousarray(np.rot90(small, quarters)) for quarters in range(4)):
                squares = cv2.matchTemplate(faces, turned, cv2.TM_SQDIFF).min(axis=0) / turned.size
                by_tile = np.pad(squares, (0, turned.shape[1] - 1), "edge").reshape(len(tiles), -1)
                found[:, number] = np.minimum(found[:, number], by_tile[:, : 1 - turned.shape[1]].min(axis=1))
    return np.asarray(np.sqrt(np.maximum(found, 0)))
