"""Brightens a dim picture, and tells it from one that is too dark to read."""

import cv2
import numpy as np

from vision.image.pictures import Picture

DIM = 45
"""Of 255. A picture is dim if all but a twentieth of it is darker than this."""
LIFTED = 150
"""What that level becomes."""
MOST_GAIN = 20
"""Past this, a whole picture has fewer than eight levels to show its print in."""
MOST_NOISE = 16.0
"""Levels, after brightening. With more, the grain hides a piece's print."""
GRAINY = 5.0
"""Levels, after brightening, from which the picture is smoothed."""
STEADY = 1.4
"""The factor by which the light must change for the gain to follow. Each new gain makes every place look changed."""


class Exposure:
    def __init__(self) -> None:
        self.gain, self._grainy = 1.0, False

    def legible(self, picture: Picture) -> Picture | None:
        """The picture itself if it is bright enough, else a brightened copy, or None if that would be mere noise."""
        step = max(len(picture) // 24, 1)
        levels = np.sort(np.maximum.reduce(cv2.split(picture[::step, ::step].copy())), axis=None)
        level = float(levels[len(levels) * 19 // 20])
        if level >= DIM * (STEADY if self.gain > 1 else 1):
            self.gain = 1.0
            return picture
        gain = LIFTED / max(level, 1)
        if gain > MOST_GAIN or (noise := gain * _noise(picture)) > MOST_NOISE:
            return None
        if not 1 / STEADY < gain / self.gain < STEADY:
            self.gain, self._grainy = gain, noise > GRAINY
        lifted = cv2.convertScaleAbs(picture, alpha=self.gain)
        return cv2.GaussianBlur(lifted, (3, 3), 0) if self._grainy else lifted


def _noise(picture: Picture) -> float:
    """The standard deviation of a pixel, from the smaller steps between neighbours. The larger ones are print."""
    rows = picture[:: max(len(picture) // 24, 1), :, 1].astype(np.float32)
    steps = np.sort(abs(rows[:, 2:] - rows[:, :-2]), axis=None)
    return 1.1 * float(steps[: len(steps) * 9 // 10].mean()) if len(steps) > 10 else 0.0
