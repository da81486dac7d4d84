"""Keeps hold of the board from frame to frame, and tells a bumped board from a knocked camera."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.pose import BoardPose
from vision.image.pictures import Array, Picture, blur
from vision.kit import Board


@dataclass(frozen=True)
class PoseLimits:
    slid: float = 0.0012
    """A slide, as a share of the board's side, that is worth aligning for: about a fiftieth of a piece."""
    search_every: float = 2.0
    """Seconds between searches for a board that is not there. A search costs as much as a hundred frames."""
    steady: float = 6.0
    """Seconds for which a pose must hold to count as where the board lies. A torn frame's does not."""
    jump: float = 0.01
    """Of the picture's height. A board that seems to have moved further may have been turned as well."""
    undecided: float = 3.0
    """Seconds to wait for hidden pieces to show which way round the board lies."""


LIMITS = PoseLimits()
THUMBNAIL = 320


class _Placement(NamedTuple):
    pose: BoardPose
    table: BoardPose
    thumbnail: Array

    def distance(self, pose: BoardPose) -> float:
        return float(abs(self.pose.corners - pose.corners).max())


class PoseTracker:
    def __init__(self, board: Board, way_round: Callable[[Picture, BoardPose], BoardPose | None]) -> None:
        """`way_round` turns a pose if the pieces say so, and gives None if they cannot say yet."""
        self._way_round, self._undecided_since = way_round, np.inf
        self._locator = board.locator
        self._last: _Placement | None = None
        self._steady: _Placement | None = None
        self._search_at = self._moved_at = -np.inf
        self._holding = False

    @property
    def pose(self) -> BoardPose | None:
        return self._last.pose if self._last else None

    @property
    def table(self) -> BoardPose | None:
        """Where the board first lay. It follows the camera but not the board, so the zones stay on the table."""
        return self._last.table if self._last else None

    def holds(self, picture: Picture, t: float, *, interrupted: bool = False) -> bool:
        """Whether `pose` is true of this picture, after mending it if need be.

        If the view was `interrupted`, the camera may now hang the other way up, though the board looks unmoved.
        """
        drift = self._locator.aligner.drift(picture, self.pose) if self.pose else None
        if self._last and drift is not None and drift < LIMITS.slid:
            if interrupted and (turned := self._turned(picture, self._last.pose, t)) is not self._last.pose:
                return self._take(turned, picture, t)
            self._last, self._holding = self._last._replace(thumbnail=_thumbnail(picture)), True
            if t - self._moved_at > LIMITS.steady:
                self._steady = self._last
            return True
        fit = self.pose and self._locator.follow(picture, self.pose)
        if fit is None and self._holding:
            # Most likely a head or a blurred frame, which will be gone before a search could end.
            self._search_at = t + LIMITS.search_every / 4
        if fit is None and t >= self._search_at:
            self._search_at = t + LIMITS.search_every
            fit = self._locator.find(picture, self.pose)
        pose = fit.pose if fit else None
        jumped = pose is not None and (self._last is None or self._last.distance(pose) > LIMITS.jump * len(picture))
        if pose and (interrupted or jumped):
            self._holding &= not jumped
            pose = self._turned(picture, pose, t)
        return self._take(pose, picture, t)

    def _turned(self, picture: Picture, pose: BoardPose, t: float) -> BoardPose | None:
        turned = self._way_round(picture, pose)
        if turned is None and not self._holding and t - self._undecided_since < LIMITS.undecided:
            self._undecided_since = min(self._undecided_since, t)
            return None
        self._undecided_since = np.inf
        return turned or pose

    def _take(self, pose: BoardPose | None, picture: Picture, t: float) -> bool:
        self._holding = pose is not None
        if pose:
            self._move_to(pose, picture)
            self._moved_at = t
        return self._holding

    def _move_to(self, pose: BoardPose, picture: Picture) -> None:
        now = _thumbnail(picture)
        if self._last is None or self._steady is None or self._last.thumbnail.shape != now.shape:
            self._last = self._steady = _Placement(pose, pose, now)
            return
        # Once the board is back near where it lay, whatever torn or swinging frames showed meanwhile is forgotten.
        before = min(self._last, self._steady, key=lambda placement: placement.distance(pose))
        motion, table = pose.homography @ np.linalg.inv(before.pose.homography), before.table
        if _whole_picture_moved(before.thumbnail, now, motion, pose, THUMBNAIL / picture.shape[1]):
            table = BoardPose(motion @ table.homography, table.bend)
        self._last = _Placement(pose, table, now)


def _thumbnail(picture: Picture) -> Array:
    size = (THUMBNAIL, round(THUMBNAIL * picture.shape[0] / picture.shape[1]))
    return cv2.cvtColor(cv2.resize(picture, size), cv2.COLOR_BGR2GRAY)


def _whole_picture_moved(before: Array, now: Array, motion: Array, pose: BoardPose, scale: float) -> bool:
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
