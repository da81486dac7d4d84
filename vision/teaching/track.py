"""Proposes the spaces of a track: outlines of one size that follow each other at an even pace."""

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
PACE_SPREAD = 0.3
"""The natural logarithm of how much longer or shorter than usual a step may be, at the cost of one typical space."""
BEND_COST = 0.12
"""In typical spaces, for a right angle. It decides only where two stretches of the track pass close by."""
UNSEEN_COST = 0.3
"""In typical spaces, for one that is only inferred from the gap that it leaves."""
BEAM = 200


class _Walk(NamedTuple):
    score: float
    visited: tuple[int, ...]
    points: tuple[complex, ...]


def track_spaces(above: Picture, count: int) -> Array | None:
    """The middles of `count` spaces in the picture of an empty board, in order from one end or the other."""
    edges = _edges(above)
    radii = RADII * max(above.shape[:2])
    outlines = np.array([_outlines(edges, radius) for radius in radii])
    size = int(np.argmax([_peaks(one, radius, count)[1].sum() for one, radius in zip(outlines, radii, strict=True)]))
    alike = outlines[max(size - SIZE_SPREAD[0], 0) : size + SIZE_SPREAD[1] + 1].max(axis=0)
    points, strengths = _peaks(alike, radii[size], 2 * count)
    if len(points) < count or (typical := np.median(strengths[:count])) < FAINTEST:
        return None
    walk = _best_walk(points, np.minimum(strengths / typical, 1.2) ** 2, count)
    return np.array([(at.real, at.imag) for at in walk.points]) if walk and walk.score > count / 2 else None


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


def _peaks(outlines: Array, radius: float, most: int) -> tuple[Array, Array]:
    """The strongest that do not overlap, as complex numbers, and their strengths."""
    left, points, strengths = outlines.copy(), [], []
    for _ in range(most):
        _, strength, _, at = cv2.minMaxLoc(left)
        if strength <= 0:
            break
        points.append(complex(*at))
        strengths.append(strength)
        cv2.circle(left, at, round(1.7 * radius), (0,), -1)
    return np.array(points), np.array(strengths)


def _best_walk(points: Array, worths: Array, count: int) -> _Walk | None:
    """A beam search, from every point at once, for the best path that has `count` spaces."""
    gaps = abs(points[:, None] - points)
    pace = float(np.median(np.sort(gaps[:count, :count], axis=1)[:, 1:3]))
    spots = points.tolist()

    def onward(walk: _Walk) -> Iterator[_Walk]:
        last, here = walk.visited[-1], walk.points[-1]
        for near in np.flatnonzero(gaps[last] < 2.5 * pace).tolist():
            if near in walk.visited:
                continue
            step = spots[near] - here
            bend = np.angle(step / (here - walk.points[-2])) / (np.pi / 2) if len(walk.points) > 1 else 0
            score = walk.score + worths[near] - BEND_COST * bend**2
            if abs(step) < 1.6 * pace:
                added: tuple[complex, ...] = (spots[near],)
            else:
                added, score = (here + step / 2, spots[near]), score - UNSEEN_COST
            uneven = np.log(abs(step) / len(added) / pace) / PACE_SPREAD
            yield _Walk(score - len(added) * uneven**2, (*walk.visited, near), (*walk.points, *added))

    by_length: dict[int, list[_Walk]] = {1: [_Walk(worths[n], (n,), (at,)) for n, at in enumerate(spots)]}
    for length in range(1, count):
        # Of the walks that have been to the same spaces and stand on the same one, only the best can win.
        best = {
            (frozenset(walk.visited), walk.visited[-1]): walk for walk in sorted(by_length.get(length, ()), key=_score)
        }
        for walk in sorted(best.values(), key=_score)[-BEAM:]:
            for longer in onward(walk):
                by_length.setdefault(len(longer.points), []).append(longer)
    return max(by_length.get(count, ()), key=_score, default=None)


def _score(walk: _Walk) -> float:
    return walk.score
