"""Where the board lies in a picture.

Relative coordinates put the board's top left corner at (0, 0) and its bottom right at (1, 1).
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.image.pictures import Array, Box, Picture, blur

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
BEND_TERMS = 10
MESH = 8
"""Pixels between the points at which a warp is computed; it is smooth enough to interpolate the rest."""


def project(homography: Array, points: ArrayLike) -> Array:
    flat = np.asarray(points, np.float64)
    return cv2.perspectiveTransform(flat.reshape(-1, 1, 2), homography).reshape(flat.shape)


def cubic(points: Array) -> Array:
    """The terms of a cubic over the board. Held constant beyond its edge, where a cubic would run wild."""
    x, y = np.moveaxis(np.clip(points * 2 - 1, -1.1, 1.1), -1, 0)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y], -1)


@dataclass(frozen=True)
class Window:
    """A rectangle of the table's plane, in relative coordinates, and the size at which to see it from above."""

    origin: tuple[float, float]
    extent: tuple[float, float]
    size: tuple[int, int]

    def relative(self, pixels: ArrayLike) -> Array:
        return np.asarray((np.asarray(pixels) + 0.5) / self.size * self.extent + self.origin)

    def pixels(self, relative: ArrayLike) -> Array:
        return np.asarray((np.asarray(relative) - self.origin) / self.extent * self.size - 0.5)

    def padded(self, pixels: int) -> "Window":
        (left, top), (width, height) = self.relative((-pixels - 0.5, -pixels - 0.5)), self.size
        size = (width + 2 * pixels, height + 2 * pixels)
        return Window((left, top), (self.extent[0] * size[0] / width, self.extent[1] * size[1] / height), size)

    def around(self, centre: ArrayLike, reach: float) -> "Window":
        """The square within `reach` pixels of a pixel of this window."""
        (left, top), (right, bottom) = (self.relative(np.add(centre, way * reach)) for way in (-1, 1))
        return Window((left, top), (right - left, bottom - top), (round(2 * reach),) * 2)

    def resized(self, scale: float) -> "Window":
        return Window(self.origin, self.extent, (round(self.size[0] * scale), round(self.size[1] * scale)))


@dataclass(frozen=True, eq=False)
class BoardPose:
    homography: Array
    bend: Array = field(default_factory=lambda: np.zeros((BEND_TERMS, 2)))
    """What a flat board and a perfect lens leave unexplained."""

    @classmethod
    def from_corners(cls, corners: ArrayLike) -> Self:
        return cls(cv2.getPerspectiveTransform(CORNERS, np.asarray(corners, np.float32)))

    @property
    def corners(self) -> Array:
        return self.relative_to_picture(CORNERS)

    @property
    def heading(self) -> float:
        """Degrees by which the board is turned in the picture."""
        left, right = self.relative_to_picture([(0, 0.5), (1, 0.5)])
        return float(np.degrees(np.arctan2(*(right - left)[::-1])))

    def relative_to_picture(self, points: ArrayLike) -> Array:
        flat = np.asarray(points, np.float64)
        return project(self.homography, flat + cubic(flat) @ self.bend)

    def picture_to_relative(self, points: ArrayLike) -> Array:
        bent = project(np.linalg.inv(self.homography), points)
        return np.asarray(bent - cubic(bent - cubic(bent) @ self.bend) @ self.bend)

    def in_space(self, picture: Picture) -> Array:
        """Columns: the board's two sides and its corner in the camera's space, if its lens is of ordinary width."""
        height, width = picture.shape[:2]
        focal = 0.9 * max(width, height)
        return np.linalg.solve([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]], self.homography)

    def turned(self, quarters: int) -> "BoardPose":
        return BoardPose.from_corners(np.roll(self.corners, quarters, axis=0))

    def warp(self, window: Window) -> "Warp":
        width, height = window.size
        across, down = (np.arange(-1, side // MESH + 2) * MESH + (MESH - 1) / 2 for side in window.size)
        mesh = self.relative_to_picture(window.relative(np.stack(np.meshgrid(across, down), -1))).astype(np.float32)
        sources = cv2.resize(mesh, None, fx=MESH, fy=MESH)[MESH : MESH + height, MESH : MESH + width]
        return Warp(np.ascontiguousarray(sources))


class Warp:
    """Shows one window from above, in any number of frames."""

    def __init__(self, sources: Array) -> None:
        self.sources = sources
        row, column = sources.shape[0] // 2, sources.shape[1] // 2
        steps = sources[[row + 1, row], [column, column + 1]] - sources[row, column]
        self.stride = float(np.sqrt(abs(np.linalg.det(steps))))
        """Pixels of the picture for one of the window."""

    def __call__(self, picture: Picture) -> Picture:
        return cv2.remap(picture, *self._fixed_point, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def _fixed_point(self) -> tuple[Array, Array]:
        """The sources to a 32nd of a pixel, which halves the time of a warp."""
        return cv2.convertMaps(self.sources, np.empty(0), cv2.CV_16SC2)

    def part(self, picture: Picture, box: Box) -> Picture:
        whole, fraction = (np.ascontiguousarray(each[box]) for each in self._fixed_point)
        return cv2.remap(picture, whole, fraction, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def roughly(self, picture: Picture) -> Picture:
        """From the nearest pixels, in a third of the time. It serves a picture that is shrunk afterwards."""
        return cv2.remap(picture, self._whole_pixels, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def _whole_pixels(self) -> Array:
        return cv2.convertMaps(self.sources, np.empty(0), cv2.CV_16SC2, nninterpolation=True)[0]

    def averaged(self, picture: Picture) -> Picture:
        """`smooth`, for a window that shows a small part of the picture."""
        size, points = np.array(picture.shape[1::-1]), self.sources[::MESH, ::MESH].reshape(-1, 2)
        low = np.clip(points.min(axis=0) - MESH * self.stride, 0, size - 2).astype(int)
        high = np.clip(points.max(axis=0) + MESH * self.stride, low + 2, size).astype(int)
        return Warp(self.sources - low.astype(np.float32)).smooth(picture[low[1] : high[1], low[0] : high[0]])

    def smooth(self, picture: Picture) -> Picture:
        """Slower, but free of the moiré that sampling a much larger picture gives."""
        if self.stride < 1.5:
            return self(picture)
        if self.stride < 2:
            return self(blur(picture, 0.7))
        return Warp(self.sources / 2).smooth(cv2.pyrDown(picture))


@dataclass(frozen=True, eq=False)
class Above:
    """A picture from above, of which only the parts that are asked for are worked out."""

    warp: Warp
    picture: Picture

    def __getitem__(self, box: Box) -> Picture:
        return self.warp.part(self.picture, box)
