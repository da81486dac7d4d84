"""Small patches of picture, ready to be laid over the table."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.practice.geometry import Pixels, Points


class Region(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, pixels: Points, margin: int) -> "Region":
        (left, top), (right, bottom) = pixels.reshape(-1, 2).min(axis=0), pixels.reshape(-1, 2).max(axis=0)
        return cls(int(left), int(top), int(right) + 1, int(bottom) + 1).grown(margin)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def grown(self, by: int) -> "Region":
        return Region(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Region") -> "Region | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Region(left, top, right, bottom) if left < right and top < bottom else None

    def part_of(self, picture: Pixels, shown: "Region") -> Pixels:
        """This patch of a picture that shows a larger one."""
        return picture[self.top - shown.top : self.bottom - shown.top, self.left - shown.left : self.right - shown.left]


@dataclass(frozen=True)
class Stamp:
    patch: Region
    through: Pixels
    """How much of what lies beneath still shows, in 255ths: none under the thing, some in its shadow."""
    ink: Pixels

    @classmethod
    def of(cls, patch: Region, figure: Pixels, shadow: np.ndarray) -> "Stamp":
        """From a figure whose colours are multiplied by its alpha, and its shadow in 255ths."""
        through = cv2.multiply(~figure[..., 3], ~shadow, scale=1 / 255)
        return cls(
            patch, pixels(cv2.cvtColor(through, cv2.COLOR_GRAY2BGR)), pixels(cv2.cvtColor(figure, cv2.COLOR_BGRA2BGR))
        )

    def press(self, picture: Pixels, shown: Region) -> None:
        if both := self.patch.within(shown):
            paper = both.part_of(picture, shown)
            beneath = cv2.multiply(paper, both.part_of(self.through, self.patch), scale=1 / 255)
            paper[:] = cv2.add(beneath, both.part_of(self.ink, self.patch))


def pixels(picture: object) -> Pixels:
    """OpenCV's annotations do not say that bytes in give bytes out."""
    return np.asarray(picture, np.uint8)


def premultiplied(art: Pixels) -> Pixels:
    return pixels(cv2.cvtColor(art, cv2.COLOR_RGBA2mRGBA))


def warped(art: Pixels, corners: Points, size: tuple[int, int]) -> Pixels:
    """The art stretched between four corners of an empty picture."""
    height, width = art.shape[:2]
    own = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - np.float32(0.5)
    return pixels(cv2.warpPerspective(art, cv2.getPerspectiveTransform(own, corners.astype(np.float32)), size))


def over(lower: Pixels, upper: Pixels) -> Pixels:
    through = cv2.merge([~upper[..., 3]] * 4)
    return pixels(cv2.add(cv2.multiply(lower, through, scale=1 / 255), upper))
