"""Notices, on a very small picture, which places move and which look different from when they were read."""

import cv2
import numpy as np

from vision.light import DUSK
from vision.pictures import Array, Picture, shrink
from vision.pose import Pose, Window

SCALE = 0.25
"""The small picture's size beside the one that is read: ten pixels to a piece."""
STEP = 0.13
"""The change in a pixel's log brightness, in any colour, that is more than noise."""


class Glimpse:
    """A window of the table, cheaply and small."""

    def __init__(self, pose: Pose, window: Window) -> None:
        self._warp = pose.warp(window.resized(2 * SCALE))

    def __call__(self, picture: Picture) -> Array:
        """In logs, so that a change of light adds the same to every pixel."""
        return cv2.log(cv2.blur(shrink(self._warp(picture), 2), (2, 2)).astype(np.float32) + DUSK)


class Gate:
    """Watches a square around each of some centres."""

    def __init__(self, centres: Array, reach: float, size: tuple[int, int]) -> None:
        steps = np.arange(-round(reach * SCALE), round(reach * SCALE) + 1)
        columns, rows = (np.round(centres[:, axis, None] * SCALE).astype(int) + steps for axis in (0, 1))
        width, height = (round(side * 2 * SCALE) // 2 for side in size)
        pixels = np.clip(rows, 0, height - 1)[:, :, None] * width + np.clip(columns, 0, width - 1)[:, None]
        self._index = pixels.reshape(len(centres), 1, -1) * 3 + np.arange(3)[:, None]

    def squares(self, glimpse: Array) -> Array:
        return glimpse.take(self._index)


def changes(first: Array, second: Array) -> Array:
    """For each square, how many pixels differ by more than the light on the whole square does."""
    steps = first - second
    light = steps.mean(axis=2, keepdims=True)
    # A lamp or a shadow may do anything to brightness, but a square that turns another colour has been covered.
    grey = light.mean(axis=1, keepdims=True)
    steps -= grey + np.clip(light - grey, -0.2, 0.2)
    np.abs(steps, out=steps)
    return np.asarray((np.maximum(np.maximum(steps[:, 0], steps[:, 1]), steps[:, 2]) > STEP).sum(axis=1))


CHANGED = 7
"""Pixels. A piece covers about 80."""
