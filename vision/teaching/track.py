"""Proposes the spaces of a track: outlines of one size that follow each other at an even pace."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vision.image.pictures import Array, Picture
from vision.teaching.spaces import candidate_spaces

PACE_SPREAD = 0.3
"""The natural logarithm of how much longer or shorter than usual a step may be, at the cost of one typical space."""
BEND_COST = 0.12
"""In typical spaces, for a right angle. It decides only where two stretches of the track pass close by."""
UNSEEN_COST = 0.3
"""In typical spaces, for one that is only inferred from the gap that it leaves."""
POOREST = 0.75
"""In typical spaces, for each of a walk's. One that scores less has strayed into the scenery."""
BEAM = 200


class _Walk(NamedTuple):
    score: float
    visited: tuple[int, ...]
    points: tuple[complex, ...]


def track_spaces(above: Picture, count: int) -> Array | None:
    """The middles of `count` spaces in the picture of an empty board, in order from one end or the other."""
    walks = [
        _best_walk(points, np.minimum(strengths / np.median(strengths[:count]), 1.2) ** 2, count)
        for points, strengths in candidate_spaces(above, count)
    ]
    walk = max(filter(None, walks), key=_score, default=None)
    return np.array([(at.real, at.imag) for at in walk.points]) if walk and walk.score > POOREST * count else None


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
