"""Seeks a whole board at every size and turn, in a thumbnail.

It serves a plain chequered board, whose corners are all alike and whose squares the pieces cover.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.board.pose import CORNERS, BoardPose
from vision.image.pictures import Array, Picture, blur

SIDE = 40
"""Pixels along the board's longer side."""
SIZES = 0.95 / 1.07 ** np.arange(14)
"""That side, in shares of the picture's shorter one."""
TURNS = np.arange(0, 180, 5)
"""Degrees. Such a board looks the same upside down."""
MOST = 4


def swept(empty: Picture, picture: Picture) -> Iterator[BoardPose]:
    """Rough poses, likeliest first."""
    board = _pattern(empty, SIDE / max(empty.shape[:2]))
    size, room = np.array(board.shape[::-1]), round(1.45 * SIDE)
    lays = [cv2.getRotationMatrix2D(((size - 1) / 2).tolist(), turn, 1) for turn in TURNS.tolist()]
    for lay in lays:
        lay[:, 2] += (room - size) / 2
    turned = [cv2.warpAffine(board, lay, (room, room)) for lay in lays]
    found, rim = [], (room - min(board.shape)) // 2
    for share in SIZES.tolist():
        scale = SIDE / (share * min(picture.shape[:2]))
        scene = np.pad(_pattern(picture, scale), rim)
        for lay, each in zip(lays, turned, strict=True):
            _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(scene, each, cv2.TM_CCORR))
            outline = (CORNERS * size - 0.5) @ lay[:, :2].T + lay[:, 2] + corner - rim
            found.append((score, (outline + 0.5) / scale))
    for _, corners in sorted(found, key=lambda pair: -pair[0])[:MOST]:
        yield BoardPose.from_corners(corners)


def _pattern(picture: Picture, scale: float) -> Array:
    """Local contrast, capped so that bright pieces cannot outvote the squares."""
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    logged = np.log(grey.astype(np.float32) + 20)
    return np.asarray(np.tanh((logged - blur(logged, 2.5)) * 6))
