"""Makes a rough pose exact, by finding small blocks of the empty board near where they should be."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.blocks import Blocks
from vision.board.pose import BEND_TERMS, CORNERS, BoardPose, Window, cubic, project
from vision.image.pictures import Array, Picture, blur

SIDE = 384
"""Pixels along the board's longer side. Every length below is in these pixels."""
FAR, NEAR = 12, 3
"""How far a block is sought from a rough pose, and from a good one."""
MATCH = 0.6
"""The correlation at which a block counts as found."""
ENOUGH = 0.09
"""The share of blocks that must be found in place: a full board under two arms still shows this many."""


@dataclass(frozen=True)
class Fit:
    pose: BoardPose
    agreement: Array
    """For each block, from 0 where it is covered or wrong to 1."""

    @property
    def score(self) -> float:
        return float(self.agreement.mean())


class Aligner:
    def __init__(self, empty: Picture, window: Window) -> None:
        self.window = window.resized(SIDE / max(window.size))
        self.empty = blur(cv2.resize(empty, self.window.size, interpolation=cv2.INTER_AREA), 0.7)
        self.blocks = Blocks(self.empty)

    def align(self, picture: Picture, rough: BoardPose, reaches: tuple[int, ...] = (FAR, NEAR, NEAR)) -> Fit | None:
        fit = None
        for reach in reaches:
            before = fit.pose if fit else rough
            fit = self._step(picture, before, reach)
            if fit is None:
                return None
            if reach <= NEAR and _close(before, fit.pose):
                break
        return fit if fit and fit.score >= ENOUGH else None

    def in_place(self, picture: Picture, pose: BoardPose) -> Fit | None:
        """The board, if it has hardly moved. That takes one short search, where `align` takes a long one first."""
        fit = self.align(picture, pose, (NEAR,))
        return fit if fit and _close(pose, fit.pose) else None

    def drift(self, picture: Picture, pose: BoardPose) -> float | None:
        """How far the board has slid, in shares of its side, by a quick look at a few blocks. None if it is gone."""
        sample = np.arange(0, len(self.blocks), max(1, len(self.blocks) // 40))
        shifts, scores = self._seek(picture, pose, NEAR, sample)
        found = scores > 0.8
        if found.mean() < ENOUGH:
            return None
        return float(np.percentile(np.linalg.norm(shifts[found], axis=1), 70)) / SIDE

    def likeness(self, picture: Picture, pose: BoardPose) -> Array:
        """Each block's best correlation within a pixel of where it should be."""
        above = pose.warp(self.window.padded(1))(picture)
        return np.asarray(self.blocks.correlations(above, 1, np.arange(len(self.blocks))).max(axis=(1, 2)))

    def _seek(self, picture: Picture, pose: BoardPose, reach: int, which: Array) -> tuple[Array, Array]:
        return self.blocks.seek(blur(pose.warp(self.window.padded(reach))(picture), 0.7), reach, which)

    def _step(self, picture: Picture, pose: BoardPose, reach: int) -> Fit | None:
        blocks = np.arange(0, len(self.blocks), 2 if reach > NEAR and len(self.blocks) > 120 else 1)
        shifts, scores = self._seek(picture, pose, reach, blocks)
        found = scores > MATCH
        if found.sum() < 8:
            return None
        centres = self.blocks.centres[blocks][found]
        seen = centres + shifts[found]
        correction, inliers = cv2.findHomography(centres, seen, cv2.RANSAC, 2.5)
        if correction is None or inliers.sum() < 8:
            return None
        kept = inliers.ravel() > 0
        in_picture = pose.relative_to_picture(self.window.relative(seen[kept]))
        better = _through(self.window.relative(centres[kept]), in_picture, bent=reach <= NEAR)
        if better is None:
            return None
        expected = better.relative_to_picture(self.window.relative(centres[kept]))
        misses = self.window.pixels(pose.picture_to_relative(expected)) - seen[kept]
        agreement = np.zeros(len(blocks))
        in_place = np.linalg.norm(misses, axis=1) < 1
        agreement[np.flatnonzero(found)[kept]] = in_place * (scores[found][kept] - MATCH) / (1 - MATCH)
        return Fit(better, agreement)


def _close(one: BoardPose, other: BoardPose) -> bool:
    return bool(abs(one.picture_to_relative(other.corners) - CORNERS).max() * SIDE < NEAR / 2)


def _through(relative: Array, in_picture: Array, *, bent: bool) -> BoardPose | None:
    homography, _ = cv2.findHomography(relative, in_picture)
    if homography is None or not plausible(homography):
        return None
    if not bent:
        return BoardPose(homography)
    misses, terms = project(np.linalg.inv(homography), in_picture) - relative, cubic(relative)
    weights = np.ones(len(relative))
    for _ in range(4):
        weighted = terms.T * weights
        bend = np.linalg.solve(weighted @ terms + 0.05 * np.eye(BEND_TERMS), weighted @ misses)
        weights = 1 / (1 + (np.linalg.norm(misses - terms @ bend, axis=1) * SIDE / 0.5) ** 2)
    return BoardPose(homography, bend)


def plausible(homography: Array) -> bool:
    """Whether a camera above a table could see the board so: not mirrored, folded, tiny or edge on."""
    if not np.isfinite(homography).all():
        return False
    outline = BoardPose(homography).corners.astype(np.float32)
    sides = np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1)
    facing = cv2.isContourConvex(outline) and cv2.contourArea(outline, oriented=True) > 60 * 60
    return bool(facing and max(sides[:2] / sides[2:]) < 2.5 and max(sides[2:] / sides[:2]) < 2.5)
