"""Millimetres on the table, seen from above: x to the right, y towards the first player, the origin mid-board."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Points = NDArray[np.float64]
Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Pose:
    """Where something lies, and how many degrees clockwise it is turned."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0

    @property
    def point(self) -> Point:
        return self.x, self.y

    def at(self, x: float, y: float, angle: float = 0.0) -> "Pose":
        """Where on the table something lies that is given relative to this pose."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return Pose(self.x + x * cos - y * sin, self.y + x * sin + y * cos, self.angle + angle)

    def relative_to(self, other: "Pose") -> "Pose":
        return Pose(angle=-other.angle).at(self.x - other.x, self.y - other.y, self.angle)

    def corners(self, width: float, height: float) -> list[Point]:
        """Of a rectangle centred here, clockwise from its top left."""
        return [self.at(x * width / 2, y * height / 2).point for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def roughly(self, rng: Random, mm: float, degrees: float) -> "Pose":
        """As a hand would put it."""
        return self.at(rng.uniform(-mm, mm), rng.uniform(-mm, mm), rng.uniform(-degrees, degrees))

    def towards(self, other: "Pose", share: float) -> "Pose":
        turn = (other.angle - self.angle + 180) % 360 - 180
        return Pose(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share, self.angle + turn * share)


def lifted(points: Iterable[Point], height: float = 0.0) -> Points:
    return np.array([(x, y, height) for x, y in points], dtype=np.float64)
