"""Notices, on a very small picture, which places move and which look different from when they were read."""

import cv2
import numpy as np

from vision.board.pose import CORNERS, BoardPose, Window
from vision.image.light import DUSK
from vision.image.pictures import Array, Picture, shrink

SCALE = 0.25
"""The small picture's size beside the one that is read: ten pixels to a piece."""
STEP = 0.12
"""The change in a pixel's log brightness, in any colour, that is more than noise."""
NAP = 1.5
"""Seconds between looks at a place or a zone while nothing stirs."""
CHANGED = 7
"""Pixels that must differ for a square to have changed. A piece covers about 80."""


class Stillness:
    """The cheapest test of all: whether anything in the whole picture has stirred."""

    SIZE = (128, 96)

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._now: Picture = np.zeros(0, np.uint8)
        self._scale: Array = np.ones(2)
        self._stirred: Array = np.ones(self.SIZE[::-1], bool)

    def broken_by(self, picture: Picture) -> bool:
        self._now, self._scale = cv2.resize(picture, self.SIZE), np.divide(self.SIZE, picture.shape[1::-1])
        if self._last is None:
            return True
        noise = STEP * self.brightness + 6
        self._stirred = cv2.absdiff(self._now, self._last) > noise
        return bool(np.count_nonzero(self._stirred) > CHANGED)

    def broken_within(self, corners: Array) -> bool:
        """In the same picture, between a top left and a bottom right pixel."""
        (left, top), (right, bottom) = (corners.clip(0) * self._scale).astype(int).tolist()
        return bool(np.count_nonzero(self._stirred[top : bottom + 1, left : right + 1]) > 1)

    def remember(self) -> None:
        self._last = self._now

    @property
    def brightness(self) -> float:
        return sum(cv2.mean(self._now)) / 3


class Focus:
    """Tells the blur of a swinging mount or a hunting lens, in which any piece may look like another."""

    PATIENCE = 4.0
    """Seconds after which a soft picture is all that this camera has to give."""

    def __init__(self) -> None:
        self._usual = 0.0
        self._soft_since = self._soft_at = -np.inf

    def is_lost(self, halved: Picture, t: float) -> bool:
        fine = cv2.GaussianBlur(cv2.cvtColor(halved, cv2.COLOR_BGR2GRAY), (3, 3), 0.6)
        detail, shapes = (cv2.norm(cv2.Laplacian(each, cv2.CV_16S)) for each in (fine, cv2.pyrDown(cv2.pyrDown(fine))))
        sharpness = detail / (shapes + 1)
        if sharpness < 0.55 * self._usual:
            # A blur that passed with nothing left to read was never seen to end.
            if t - self._soft_at > self.PATIENCE / 2:
                self._soft_since = t
            self._soft_at = t
            if t - self._soft_since < self.PATIENCE:
                return True
        self._usual, self._soft_at = sharpness, -np.inf
        return False


class Glimpse:
    """A window of the table, cheaply and small."""

    def __init__(self, pose: BoardPose, window: Window) -> None:
        self._warp = pose.warp(window.resized(2 * SCALE))
        outline = pose.relative_to_picture(window.relative(CORNERS * window.size))
        self.extent = np.array([outline.min(axis=0), outline.max(axis=0)])
        """The top left and bottom right pixels of the window in the picture."""
        self.halved: Picture = np.zeros(0, np.uint8)
        """The window in the latest picture, at half its size."""

    def __call__(self, picture: Picture) -> Array:
        """In logs, less the brightness around each pixel: a lamp, its flicker or a soft shadow then changes little."""
        # Where the camera has few pixels to a piece, it takes more of ours to average its noise away.
        side = 2 if self._warp.stride > 1.2 else 3
        self.halved = self._warp.roughly(picture) if self._warp.stride > 1.5 else self._warp(picture)
        logs = cv2.log(cv2.blur(shrink(self.halved, 2), (side, side)).astype(np.float32) + 1.5 * DUSK)
        around = cv2.blur(cv2.cvtColor(logs, cv2.COLOR_BGR2GRAY), (15, 15))
        return cv2.subtract(logs, cv2.cvtColor(around, cv2.COLOR_GRAY2BGR))


class Gate:
    """Watches a square around each of some centres."""

    def __init__(self, centres: Array, reach: float, size: tuple[int, int]) -> None:
        steps = np.arange(-round(reach * SCALE), round(reach * SCALE) + 1)
        columns, rows = (np.round(centres[:, axis, None] * SCALE).astype(int) + steps for axis in (0, 1))
        width, height = (round(side * 2 * SCALE) // 2 for side in size)
        pixels = np.clip(rows, 0, height - 1)[:, :, None] * width + np.clip(columns, 0, width - 1)[:, None]
        self._index = pixels.reshape(len(centres), 1, -1) * 3 + np.arange(3)[:, None]

    def squares(self, glimpse: Array) -> Array:
        return np.asarray(glimpse.take(self._index))


def changed(first: Array, second: Array) -> Array:
    """For each square, whether enough pixels differ by more than the light on the whole square does."""
    steps = first - second
    # Most squares are so alike that no light needs taking out.
    unlike = (abs(steps) > STEP / 2).reshape(len(steps), -1).view(np.uint8)
    found = cv2.reduce(unlike, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)[:, 0] > CHANGED
    if found.any():
        found[found] = _changed_but_for_light(steps[found])
    return found


def _changed_but_for_light(steps: Array) -> Array:
    light = steps.mean(axis=2, keepdims=True)
    # A lamp or a shadow may do anything to brightness, but a square that turns another colour has been covered.
    grey = light.mean(axis=1, keepdims=True)
    steps -= grey + np.clip(light - grey, -0.2, 0.2)
    np.abs(steps, out=steps)
    differing = (np.maximum(np.maximum(steps[:, 0], steps[:, 1]), steps[:, 2]) > STEP).sum(axis=1)
    return np.asarray(differing > np.clip(steps.shape[2] / 150, CHANGED, 2 * CHANGED))
