"""Where the camera hangs, and where a point of the room falls in its picture."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from companion.practice.geometry import Point, Points


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int] = (1280, 960)
    tilt: float = 0.0
    """Degrees from straight down."""
    bearing: float = 0.0
    """The side from which it leans in, in degrees."""
    roll: float = 0.0
    distance: float = 850.0
    aim: Point = (0.0, 0.0)
    focal: float = 1200.0
    """In pixels."""
    barrel: float = 0.0
    """The share by which the lens pulls in the picture's corners."""

    @cached_property
    def _axes(self) -> Points:
        """The picture's right, its down and the line of sight, as rows."""
        bearing = math.radians(self.bearing)
        lean = cv2.Rodrigues(np.array([math.cos(bearing), math.sin(bearing), 0]) * math.radians(self.tilt))[0]
        roll = cv2.Rodrigues(np.array([0, 0, math.radians(self.roll)]))[0]
        return np.asarray(np.diag([1.0, 1.0, -1.0]) @ (lean @ roll).T, np.float64)

    @cached_property
    def position(self) -> Points:
        return np.asarray(np.array([*self.aim, 0.0]) - self._axes[2] * self.distance, np.float64)

    @property
    def dots(self) -> float:
        """Pixels to the millimetre, mid-picture."""
        return self.focal / self.distance

    def pinhole(self, points: Points) -> Points:
        """Pixels without the barrel, which means nothing far outside the picture."""
        seen = (points - self.position) @ self._axes.T
        return np.asarray(seen[..., :2] / seen[..., 2:] * self.focal + self._centre, np.float64)

    def project(self, points: Points) -> Points:
        ideal = bent = self.pinhole(points) - self._centre
        for _ in range(4):
            bent = ideal / self._stretch(bent)
        return bent + self._centre

    def on_table(self, pixels: Points) -> Points:
        """The points of the table that these pixels see."""
        ideal = (pixels - self._centre) * self._stretch(pixels - self._centre) / self.focal
        rays = ideal @ self._axes[:2] + self._axes[2]
        return np.asarray(self.position[:2] - rays[..., :2] * self.position[2] / rays[..., 2:], np.float64)

    def survey(self, step: int) -> Points:
        """The table under a grid of pixels, spaced so that `cv2.resize` to the picture's size fills in the rest."""
        xs, ys = ((np.arange(side // step) + 0.5) * side / (side // step) - 0.5 for side in self.size)
        return self.on_table(np.dstack(np.meshgrid(xs, ys)))

    def framing(self, points: Points, fill: float) -> "Lens":
        """Zoomed until the farthest point lies this share of the way to the picture's edge."""
        reach = np.abs(self.pinhole(points) - self._centre) / self._centre
        return replace(self, focal=self.focal * fill / float(reach.max()))

    @cached_property
    def _centre(self) -> Points:
        return (np.array(self.size, np.float64) - 1) / 2

    def _stretch(self, offsets: Points) -> Points:
        outwards = (offsets**2).sum(axis=-1, keepdims=True) / (self._centre**2).sum()
        return np.asarray(1 + self.barrel * np.minimum(outwards, 2), np.float64)
