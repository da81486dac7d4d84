"""Remembers the bare table in a zone, to tell a piece that has gone from one that is under an arm."""

import cv2
import numpy as np

from vision.image.light import difference
from vision.image.pictures import Array, blur, scaled, shrink

SETTLES = 10.0
"""Seconds after which something that has lain beside the pieces all along counts as part of the table."""


class Cloth:
    def __init__(self) -> None:
        self._bare: Array | None = None
        self._latest = self._first = np.zeros(0)
        self._known = self._latest_known = np.zeros(0, bool)
        self._latest_at = 0.0

    def foreign(self, above: Array, pieces: Array, within: Array) -> float:
        """The share of `within` that is neither table nor one of the `pieces`. Both are masks."""
        if self._bare is None:
            return 0.0
        now, judged = _small(above), _mask(within) & ~_mask(pieces) & self._known
        strange = _unlike(now, self._bare, self._known) & (
            _unlike(now, self._latest, self._known) | ~self._latest_known
        )
        # An arm that rested long enough to pass for table must not make the real table strange when it leaves.
        strange &= _unlike(now, self._first, self._known)
        return float(strange[judged].mean()) if judged.any() else 0.0

    def learn(self, above: Array, pieces: Array, t: float) -> None:
        """Take note of a look in which nothing hid the pieces."""
        now, free = _small(above), ~_mask(pieces)
        if self._bare is None:
            self._bare, self._first, self._known = now.copy(), now.copy(), free
        else:
            self._bare = scaled(self._bare, _gain(now, self._bare, self._known & free))
            keep = ~self._known | ~_unlike(now, self._bare, self._known & free)
            if t - self._latest_at > SETTLES:
                keep |= ~_unlike(now, self._latest, free)
            cv2.copyTo(now, (keep & free).view(np.uint8), self._bare)
            cv2.copyTo(now, (free & ~self._known).view(np.uint8), self._first)
            self._known = self._known | free
        self._latest, self._latest_known, self._latest_at = now, free, t


def _small(above: Array) -> Array:
    return blur(shrink(above, 3), 0.8)


def _mask(mask: Array) -> Array:
    rows, columns = (side // 3 for side in mask.shape)
    return np.asarray(mask[1::3, 1::3][:rows, :columns] > 0)


def _gain(now: Array, before: Array, where: Array) -> Array:
    """How the light differs, within what a lamp can do."""
    if not where.any():
        return np.ones(3, np.float32)
    some = np.flatnonzero(where)
    some = some[:: len(some) // 500 + 1]
    ratios = np.sort((now.reshape(-1, 3)[some] + 1) / (before.reshape(-1, 3)[some] + 1), axis=0)
    ratio = ratios[len(ratios) // 2]
    return np.asarray(np.clip(ratio.mean(), 0.6, 1.6) * np.clip(ratio / ratio.mean(), 0.92, 1.08), np.float32)


def _unlike(now: Array, before: Array, where: Array) -> Array:
    return np.asarray(difference(now, scaled(before, _gain(now, before, where))) > 0.9)
