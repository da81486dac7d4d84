"""Whether a camera's picture is good enough to read, whatever lies on the table."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

WIDTH = 800
"""Pixels at which every picture is measured."""
DARK_LEVEL = 60
"""Of 255. Below this, even the light parts of a board drown in noise."""
GLARE_SHARE = 0.03
"""Of the picture: a patch that hides several pieces."""
BLUR_PIXELS = 2.0
"""Of `WIDTH`: about 2 mm on the table, at which the print on a tile runs together."""


@dataclass(frozen=True)
class Quality:
    level: float
    """The grey level of the picture's lightest tenth."""
    glare: float
    """The share of it that is burnt out to white."""
    blur: float
    """How far its sharpest edges are smeared, in pixels of `WIDTH`. Infinite for a picture with no edges."""

    @property
    def is_dark(self) -> bool:
        return self.level < DARK_LEVEL

    @property
    def has_glare(self) -> bool:
        return self.glare > GLARE_SHARE

    @property
    def is_blurred(self) -> bool:
        return self.blur > BLUR_PIXELS


def measure(picture: NDArray[np.uint8]) -> Quality:
    height = max(1, round(picture.shape[0] * WIDTH / picture.shape[1]))
    small = cv2.resize(picture, (WIDTH, height), interpolation=cv2.INTER_AREA)
    grey = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.float32)
    return Quality(float(np.percentile(grey, 90)), float(np.mean(small.min(axis=2) >= 253)), _blur(grey))


def _blur(grey: NDArray[np.float32]) -> float:
    """More blur flattens a sharp edge far more than a soft one, whatever its contrast. Blurs add as squares."""
    slight, strong = 1.0, 3.0  # Even the first is blurred a little, or noise would pass for sharp edges.
    steep, flattened = (_steepness(grey, blur) for blur in (slight, strong))
    if flattened < 1 or steep <= flattened:
        return math.inf
    ratio = (steep / flattened) ** 2
    return math.sqrt(max(0.0, (strong**2 - ratio * slight**2) / (ratio - 1)))


def _steepness(grey: NDArray[np.float32], blur: float) -> float:
    soft = cv2.GaussianBlur(grey, (0, 0), blur)
    slope = cv2.magnitude(cv2.Sobel(soft, cv2.CV_32F, 1, 0), cv2.Sobel(soft, cv2.CV_32F, 0, 1))
    return float(np.percentile(np.asarray(slope, np.float32), 99.8))
