"""Tells pieces of one paint apart by their outlines, where those show: a wooden animal that lies on its side."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import PIECE, lay_of, mesh, placed, sample

TURNS = np.arange(36) * 2 * np.pi / 36
POINTS = mesh(1.4 * PIECE, 1.4 * PIECE, 2).reshape(-1, 2)
NOISE = 0.05
"""The misfit that a ragged edge alone gives."""
SHARPNESS = ((0.13, 0.24), (6.0, 0.0))
"""Two misfits of the best outline, and the power of the ratio of misfits at each. A standing animal fits none."""
CARVED = 0.88
"""The share of its hull that a cut-out fills at the most. Turned pieces fill more, and differ only as they lean."""


class Silhouettes:
    def __init__(self, names: Sequence[str], masks: Array) -> None:
        self._names = names
        pixels = [np.argwhere(mask)[:, ::-1].astype(np.float32) for mask in masks]
        self.areas = np.array([len(each) for each in pixels])
        self.lengths = np.array([length_of(each) for each in pixels])
        hulls = [cv2.contourArea(hull := cv2.convexHull(each)) + cv2.arcLength(hull, True) / 2 + 1 for each in pixels]
        self.carved = bool(np.median(self.areas / hulls) < CARVED)
        turned = placed(POINTS, np.array([lay_of((0, 0), turn) for turn in TURNS]))
        both_sides = np.concatenate([turned, turned * np.array([-1, 1], np.float32)])
        self._bank = np.array(
            [
                sample(mask.astype(np.float32), both_sides + each.mean(axis=0))
                for mask, each in zip(masks, pixels, strict=True)
            ]
        )

    def odds(self, shares: Array, middle: Array, scale: float) -> dict[str, float]:
        """The probability of each name, for a mask that is `scale` times smaller and has its `middle` here."""
        seen = sample(shares.astype(np.float32), POINTS[None] / scale + middle)[0]
        shared = np.minimum(self._bank, seen).sum(axis=2)
        misfits = 1 - (shared / (self._bank.sum(axis=2) + seen.sum() - shared)).max(axis=1)
        power = np.interp(misfits.min(), *SHARPNESS)
        odds: dict[str, float] = {}
        for name, misfit in zip(self._names, misfits.tolist(), strict=True):
            odds[name] = max(odds.get(name, 0), float(((misfits.min() + NOISE) / (misfit + NOISE)) ** power))
        return {name: each / sum(odds.values()) for name, each in odds.items()}


def length_of(pixels: Array) -> float:
    """Across the smallest circle around them."""
    return 2 * float(cv2.minEnclosingCircle(pixels.astype(np.float32))[1]) + 1
