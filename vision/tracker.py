"""Keeps hold of the board from frame to frame, and tells a bumped board from a knocked camera."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.kit import Board
from vision.pictures import Array, Picture, blur
from vision.pose import CORNERS, Pose

SLID = 0.0012
"""A slide, as a share of the board's side, that is worth aligning for: about a fiftieth of a piece."""
SEARCH_EVERY = 2.0
"""Seconds between searches for a board that is not there. A search costs as much as a hundred frames."""
STEADY = 6.0
"""Seconds for which a pose must hold to count as where the board lies. A torn frame's does not."""
THUMBNAIL = 320


class _Steady(NamedTuple):
    pose: Pose
    table: Pose

    def is_back_after(self, last: Pose, pose: Pose) -> bool:
        """Whether the board has been away and lies here again. Then nothing moved, whatever the frames showed."""
        was, now = (abs(self.pose.picture_to_relative(each.corners) - CORNERS).max() for each in (last, pose))
        return bool(now < 3 * SLID < was)


class Tracker:
    def __init__(self, board: Board) -> None:
        self._locator = board.locator
        self.pose: Pose | None = None
        self.table: Pose | None = None
        """Where the board first lay. It follows the camera but not the board, so the zones stay on the table."""
        self._before: Array | None = None
        self._steady: _Steady | None = None
        self._search_at = self._moved_at = -np.inf
        self._holding = False

    def holds(self, picture: Picture, t: float) -> bool:
        """Whether `pose` is true of this picture, after mending it if need be."""
        drift = self._locator.aligner.drift(picture, self.pose) if self.pose else None
        if drift is not None and drift < SLID:
            if self.pose and self.table and t - self._moved_at > STEADY:
                self._steady = _Steady(self.pose, self.table)
            self._before, self._holding = _thumbnail(picture), True
            return True
        fit = self.pose and self._locator.follow(picture, self.pose)
        if fit is None and self._holding:
            # Most likely a head or a blurred frame, which will be gone before a search could end.
            self._search_at = t + SEARCH_EVERY / 4
        if fit is None and t >= self._search_at:
            self._search_at = t + SEARCH_EVERY
            fit = self._locator.find(picture, self.pose)
        self._holding = fit is not None
        if fit:
            self._move_to(fit.pose, picture)
            self._moved_at = t
        return self._holding

    def _move_to(self, pose: Pose, picture: Picture) -> None:
        now = _thumbnail(picture)
        if self.pose is None or self.table is None or self._before is None or self._before.shape != now.shape:
            self.table, self._steady = pose, _Steady(pose, pose)
        elif self._steady and self._steady.is_back_after(self.pose, pose):
            self.table = self._steady.table
        else:
            motion = pose.homography @ np.linalg.inv(self.pose.homography)
            if _whole_picture_moved(self._before, now, motion, pose, THUMBNAIL / picture.shape[1]):
                self.table = Pose(motion @ self.table.homography, self.table.bend)
        self.pose, self._before = pose, now


def _thumbnail(picture: Picture) -> Array:
    size = (THUMBNAIL, round(THUMBNAIL * picture.shape[0] / picture.shape[1]))
    return cv2.cvtColor(cv2.resize(picture, size), cv2.COLOR_BGR2GRAY)


def _whole_picture_moved(before: Array, now: Array, motion: Array, pose: Pose, scale: float) -> bool:
    """Whether the table around the board went along with it."""
    zoom = np.diag([scale, scale, 1])
    size = now.shape[::-1]
    first, second = (blur(each, 1) - blur(each, 5) for each in (np.log1p(x.astype(np.float32)) for x in (before, now)))
    moved = cv2.warpPerspective(first, zoom @ motion @ np.linalg.inv(zoom), size, borderValue=(np.nan,))
    around = np.isfinite(moved).astype(np.uint8)
    outline = pose.relative_to_picture([(-0.1, -0.1), (1.1, -0.1), (1.1, 1.1), (-0.1, 1.1)]) * scale
    cv2.fillConvexPoly(around, outline.astype(np.int32), (0,))
    along, behind = (np.minimum(abs(each - second), 0.1)[around > 0].sum() for each in (moved, first))
    return bool(along < behind)
