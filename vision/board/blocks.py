"""Small blocks of the empty board's print, and the search for them in a picture from above."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.image.pictures import Array, Picture

BLOCK = 22
"""Pixels along a block's side."""
MOST = 220


class Blocks:
    def __init__(self, empty: Picture) -> None:
        self._corners = _distinct(empty)
        self.centres = self._corners + (BLOCK - 1) / 2
        prints = _squares(empty, self._corners, BLOCK).astype(np.float32).reshape(-1, BLOCK, BLOCK, 3)
        prints -= prints.mean(axis=(1, 2), keepdims=True)
        prints /= np.sqrt((prints**2).sum(axis=(1, 2, 3), keepdims=True))
        self._prints = prints.reshape(-1, 1, BLOCK, 3 * BLOCK).swapaxes(2, 3).copy()

    def __len__(self) -> int:
        return len(self._corners)

    def seek(self, above: Picture, reach: int, which: Array) -> tuple[Array, Array]:
        """How far some blocks have moved, and how well they fit there. The picture has a margin of `reach`."""
        return _peaks(self.correlations(above, reach, which), reach)

    def correlations(self, above: Picture, reach: int, which: Array) -> Array:
        """What `cv2.matchTemplate` gives for each block with TM_CCOEFF_NORMED, in a third of the time."""
        side = BLOCK + 2 * reach
        around = _squares(above, self._corners[which], side)
        strips = sliding_window_view(around.astype(np.float32), 3 * BLOCK, axis=2)[:, :, ::3].swapaxes(1, 2)
        # Every row of a strip against every row of its block. The diagonals sum to the block's shifts up and down.
        products = np.einsum("bxyii->byx", sliding_window_view(strips @ self._prints[which], BLOCK, axis=2))
        contrast = _contrast(around.reshape(-1, side, 3)).reshape(-1, side, side)
        return np.asarray(products / contrast[:, : 2 * reach + 1, : 2 * reach + 1])


def _squares(picture: Array, corners: Array, side: int) -> Array:
    """The squares with these top left corners. A row's channels lie side by side."""
    rows = picture.reshape(len(picture), -1)
    channels = rows.shape[1] // picture.shape[1]
    return np.asarray(sliding_window_view(rows, (side, channels * side))[corners[:, 1], channels * corners[:, 0]])


def _contrast(picture: Picture) -> Array:
    """For the block whose top left corner is at each pixel, the length of its pattern. Never 0."""
    means = cv2.boxFilter(picture, cv2.CV_32F, (BLOCK, BLOCK), anchor=(0, 0))
    squares = cv2.sqrBoxFilter(picture, cv2.CV_32F, (BLOCK, BLOCK), anchor=(0, 0))
    return np.asarray(BLOCK * np.sqrt(np.maximum(cv2.transform(squares - means * means, np.ones((1, 3))), 0.1)))


def _distinct(empty: Picture) -> Array:
    """Top left corners of blocks, spread over the board, that have detail in both directions."""
    detail = sum(cv2.cornerMinEigenVal(np.ascontiguousarray(empty[..., c]), BLOCK - 6) for c in range(3))
    rows, columns = empty.shape[0] - BLOCK, empty.shape[1] - BLOCK
    at_corner = np.asarray(detail)[BLOCK // 2 : BLOCK // 2 + rows, BLOCK // 2 : BLOCK // 2 + columns]
    cell = int(np.ceil(np.sqrt(rows * columns / MOST)))
    least = max(2e-5, 0.03 * np.percentile(at_corner[::8, ::8], 80))
    corners = []
    for top in range(0, rows, cell):
        for left in range(0, columns, cell):
            _, best, _, (x, y) = cv2.minMaxLoc(at_corner[top : top + cell * 2 // 3, left : left + cell * 2 // 3])
            if best > least:
                corners.append((left + x, top + y))
    return np.array(corners, int).reshape(-1, 2)


def _peaks(maps: Array, reach: int) -> tuple[Array, Array]:
    """Each map's peak to a fraction of a pixel. One on the map's edge is no peak."""
    each, last = np.arange(len(maps)), 2 * reach
    y, x = np.divmod(maps.reshape(len(maps), -1).argmax(axis=1), last + 1)
    inside = (x > 0) & (x < last) & (y > 0) & (y < last)
    y, x = np.clip(y, 1, last - 1), np.clip(x, 1, last - 1)
    top = maps[each, y, x]

    def vertex(before: Array, after: Array) -> Array:
        return np.asarray(np.clip((after - before) / np.maximum(2 * (2 * top - before - after), 1e-6), -0.5, 0.5))

    across = x + vertex(maps[each, y, x - 1], maps[each, y, x + 1])
    down = y + vertex(maps[each, y - 1, x], maps[each, y + 1, x])
    return np.stack([across, down], 1) - reach, top * inside
