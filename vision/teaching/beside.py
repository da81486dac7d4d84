"""Finds rows of tiles on the table beside a board, before anyone has said where to look."""

import cv2
import numpy as np

from vision.board.pose import BoardPose, Window
from vision.image.pictures import Array, Picture

SIDE = 200
"""Pixels along the board while the table around it is searched."""
REACH = 70
"""Pixels of table beside the board."""
SHADES = 8
"""Of each of the three colours, in the tally of the cloth's colours."""
COMMON = 0.9
"""The colours that make up this share of the table are the cloth's, however it is patterned."""
PLAINLY = 0.25
"""By this share of its area, a row must be less like the cloth than what lies beyond its ends and behind it."""
SLACK = (1.0, 0.4)
"""Tiles: the room that a zone leaves beyond each end of its row, and before and behind it."""


def rows_beside(picture: Picture, pose: BoardPose, tile: float, tiles: int) -> list[Array]:
    """The corners of a zone round each row of `tiles` tiles, clockwise from the bottom of the board.

    `tile` is a tile's width. It and the corners are relative to the board, which is about square.
    """
    window = Window((0, 0), (1, 1), (SIDE, SIDE)).padded(REACH)
    warp = pose.warp(window)
    beside = np.asarray(((warp.sources >= 0) & (warp.sources < picture.shape[1::-1])).all(axis=2))
    beside[REACH:-REACH, REACH:-REACH] = False
    if not beside.any():
        return []
    unlike = _unlike_the_cloth(warp.smooth(picture), beside)
    pixels = np.stack(np.meshgrid(*map(np.arange, window.size)), axis=-1)
    zones = []
    for quarter in range(4):
        # Each side in turn is brought to the bottom.
        strip, where = (np.rot90(each, quarter)[-REACH:, REACH:-REACH] for each in (unlike, pixels))
        if (row := _row(strip, round(tile * SIDE), tiles)) is not None:
            origin, along, outwards = where[0, 0], where[0, 1] - where[0, 0], where[1, 0] - where[0, 0]
            zones.append(window.relative(origin + row[:, :1] * along + row[:, 1:] * outwards))
    return zones


def _unlike_the_cloth(above: Picture, beside: Array) -> Array:
    shades = above.astype(int) * SHADES // 256 @ (SHADES**2, SHADES, 1)
    tally = np.bincount(shades[beside], minlength=SHADES**3)
    commonest = np.argsort(-tally)
    cloth = commonest[: np.searchsorted(tally[commonest].cumsum(), COMMON * tally.sum()) + 1]
    return np.asarray(~np.isin(shades, cloth) & beside, np.float32)


def _row(strip: Array, tile: int, tiles: int) -> Array | None:
    """The corners of a zone, in a strip that has the board's edge along its top."""
    length = min(round(1.1 * tile * tiles), SIDE - 2 * tile)
    # The board's own rim runs on beyond a row's ends, and an arm goes on behind it.
    rim = np.percentile(cv2.blur(strip, (tile, 1)), 15, axis=1, keepdims=True).astype(np.float32)
    inside = cv2.blur(strip - rim, (length, tile), borderType=cv2.BORDER_CONSTANT)
    behind = np.pad(inside, ((0, tile + 2), (0, 0)))[tile + 2 :]
    _, plainness, _, (x, y) = cv2.minMaxLoc(inside - np.maximum(behind, 0))
    if plainness < PLAINLY:
        return None
    across, down = length / 2 + SLACK[0] * tile, (0.5 + SLACK[1]) * tile
    top = max(y - down, 0)
    return np.array([(x - across, top), (x + across, top), (x + across, y + down), (x - across, y + down)])
