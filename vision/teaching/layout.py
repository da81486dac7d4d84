"""Mends the outlines of tapped tiles by the layout that their pictures share.

On a square of its own colour a tile's edge is faint, and can lose to a line of its picture.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import lay_of, mesh, placed, sample
from vision.pieces.outline import TAP_ERROR, Outlines, Tapped

SHARED = 0.55
"""How like their median the pictures must be for it to say where a picture belongs."""
CLEARLY = 0.12
"""By how much one picture must be less like it than the others, and more like it after the mending."""
TURNS = np.radians(np.arange(-16, 17, 4))


def like_the_others(tapped: Sequence[Tapped], outlines: Outlines) -> Outlines:
    width, lays = outlines.shape.width, list(outlines.lays)
    found = np.concatenate([_inks(each, lay[None], width) for each, lay in zip(tapped, lays, strict=True)])
    layout = np.median(found, axis=0)
    layout /= np.linalg.norm(layout) + 1e-6
    likeness = found @ layout
    usual = float(np.median(likeness))
    if outlines.shape.round or usual < SHARED:
        return outlines
    shifts = mesh(2 * TAP_ERROR * width, 2 * TAP_ERROR * width, width / 40).reshape(-1, 2)
    for number in np.flatnonzero(likeness < usual - CLEARLY).tolist():
        each, lay = tapped[number], lays[number]
        angles = np.arctan2(lay[1, 0], lay[0, 0]) + TURNS
        tries = np.array([lay_of(each.at + shift, angle) for angle in angles for shift in shifts])
        # A plain edge is better evidence than a layout, which a narrow letter or a wide picture does not keep to.
        edges = np.minimum(_edges(each, tries, width) / (_edges(each, lay[None], width) + 1e-6), 1)
        scores = _inks(each, tries, width) @ layout - (1 - edges) ** 2
        if scores.max() > max(likeness[number] + CLEARLY, usual - CLEARLY):
            lays[number] = tries[scores.argmax()]
    return replace(outlines, lays=lays)


def _inks(tapped: Tapped, lays: Array, width: float) -> Array:
    """For each lay, the pattern of print under it, as a unit vector."""
    points = mesh(0.95 * width, 0.95 * width, width / 20).reshape(-1, 2)
    inks = sample(tapped.comparison.ink, placed(points, lays))
    inks = inks - inks.mean(axis=1, keepdims=True)
    return np.asarray(inks / (np.linalg.norm(inks, axis=1, keepdims=True) + 1e-6))


def _edges(tapped: Tapped, lays: Array, width: float) -> Array:
    """For each lay, how much of an edge runs round it."""
    sides = np.array([(side, along) for side in (-0.5, 0.5) for along in np.linspace(-0.4, 0.4, 9)]) * width
    edges = sample(tapped.comparison.edges, placed(np.concatenate([sides, sides[:, ::-1]]), lays))
    return np.asarray(np.linalg.norm(edges, axis=2).mean(axis=1))
