"""Finds what may be the spaces of a track, in the picture of an empty board: outlines of about one size."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.image.pictures import Array, Picture, blur

RADII = np.geomspace(0.025, 0.09, 24)
"""Of the board's longer side: those that a space may have."""
SIZE_SPREAD = (1, 5)
"""Steps of `RADII` by which a space may be smaller and larger than the others. The goal is often larger."""
PLAIN_EDGE = 4.0
"""Grey levels to the pixel at which an edge counts half. Bold print must not outweigh a thin outline."""
FAINTEST = 0.5
"""Of a perfect outline. Where the typical space shows less, nothing is proposed."""
WALLS = (0.3, 0.55, 0.8, 0.9)
"""Strengths of edge, up to 1, that are each tried as the wall of a cell."""
COMPACT = (0.4, 0.6)
"""The least share that a cell fills of its convex hull, and of a circle with the hull's perimeter.

A picture on a space may touch its wall, and then takes a large bite out of the cell.
"""
AREA_SPREAD = 0.45
"""The natural logarithm of how much larger or smaller than usual a cell may be, for it to count about a third."""


class Candidates(NamedTuple):
    points: Array
    """As complex numbers, the likeliest first."""
    strengths: Array
    """1 for a perfect outline."""


def candidate_spaces(above: Picture, count: int) -> list[Candidates]:
    """As each of two methods sees them. One needs the outlines to be round, and the other needs them unbroken."""
    edges, radii = _edges(above), RADII * max(above.shape[:2])
    return [
        each
        for each in (_rings(edges, radii, count), _cells(edges, radii, count))
        if len(each.points) > count / 2 and np.median(each.strengths[:count]) >= FAINTEST
    ]


def _rings(edges: Array, radii: Array, count: int) -> Candidates:
    outlines = np.array([_outlines(edges, radius) for radius in radii])
    size = int(np.argmax([_peaks(one, radius, count)[1].sum() for one, radius in zip(outlines, radii, strict=True)]))
    alike = outlines[max(size - SIZE_SPREAD[0], 0) : size + SIZE_SPREAD[1] + 1].max(axis=0)
    return _peaks(alike, radii[size], 2 * count)


def _cells(edges: Array, radii: Array, count: int) -> Candidates:
    """Compact patches of any shape that edges wall in, of the size that most of them have."""
    strength = np.linalg.norm(edges, axis=2)
    cells = [cell for wall in WALLS for cell in _walled_in((strength < wall).astype(np.uint8), radii[0])]

    def of_size(radius: float) -> Candidates:
        worths = np.zeros_like(strength)
        for (x, y), area, solidity in cells:
            usual = np.exp(-((np.log(area / (np.pi * radius**2)) / AREA_SPREAD) ** 2))
            worths[y, x] = max(worths[y, x], solidity**0.5 * usual)
        return _peaks(worths, radius, 2 * count)

    return max(map(of_size, radii), key=lambda each: each.strengths[:count].sum())


def _walled_in(floor: Array, least_radius: float) -> Iterator[tuple[tuple[int, int], float, float]]:
    """Each compact patch's middle, its area, and the share of its hull that it fills."""
    floor = cv2.morphologyEx(floor, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    for outline in cv2.findContours(floor, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(outline)
        moments = cv2.moments(hull)
        if (area := moments["m00"]) > np.pi * least_radius**2:
            # A hole's outline runs the other way round, and so has no solidity.
            solidity = -cv2.contourArea(outline, oriented=True) / area
            if solidity > COMPACT[0] and 4 * np.pi * area > COMPACT[1] * cv2.arcLength(hull, closed=True) ** 2:
                yield (round(moments["m10"] / area), round(moments["m01"] / area)), area, solidity


def _edges(above: Picture) -> Array:
    """Each edge's direction, as a vector at twice its angle, so that dark on pale counts like pale on dark."""
    soft = blur(above.astype(np.float32), 1)
    across, down = (cv2.Sobel(soft, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    doubled = np.dstack([(across**2 - down**2).mean(axis=2), (2 * across * down).mean(axis=2)])
    return np.asarray(doubled / (np.linalg.norm(doubled, axis=2, keepdims=True) + PLAIN_EDGE**2))


def _outlines(edges: Array, radius: float) -> Array:
    """For each pixel, how much of a ring of this radius round it has an edge running along it."""
    reach = round(radius) + 4
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    ring = np.exp(-(((np.hypot(across, down) - radius) / 1.5) ** 2))
    kernel = ring / ring.sum() * np.exp(2j * np.arctan2(down, across))
    parts = (part.astype(np.float32) for part in (kernel.real, kernel.imag))
    found = (cv2.filter2D(edges[..., n], -1, part, borderType=cv2.BORDER_CONSTANT) for n, part in enumerate(parts))
    return np.asarray(sum(found))


def _peaks(outlines: Array, radius: float, most: int) -> Candidates:
    """The strongest that do not overlap."""
    left, points, strengths = outlines.copy(), [], []
    for _ in range(most):
        _, strength, _, at = cv2.minMaxLoc(left)
        if strength <= 0:
            break
        points.append(complex(*at))
        strengths.append(strength)
        cv2.circle(left, at, round(1.7 * radius), (0,), -1)
    return Candidates(np.array(points), np.array(strengths))
