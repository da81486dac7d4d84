"""The arithmetic of comparing two faces: a mean colour, and a pattern that does not depend on the light."""

import numpy as np

from vision.image.light import DUSK
from vision.image.pictures import Array

GRAIN = 0.035
"""Contrast, as a share of brightness, below which a face counts as plain. It lets a blank tile match a blank tile."""
HUE_SLACK, GLOW_SLACK = 0.08, 0.3
"""How wrong a piece's hue and log brightness may be for nothing: the light is measured on the board, not on it."""


def planes(samples: Array) -> Array:
    """Faces with their channels before their points, which numpy sums far faster."""
    return np.ascontiguousarray(samples.transpose(0, 2, 1))


def split(faces: Array, weights: Array) -> tuple[Array, Array]:
    """Each face's mean colour, and its pattern as shares of its brightness."""
    means = (faces @ (weights / weights.sum(axis=1, keepdims=True))[..., None])[..., 0]
    return means, (faces - means[..., None]) * (1 / (means[:, :1, None] + np.float32(DUSK)))


class Shading:
    """What the light lays across a face, as a polynomial in its points."""

    def __init__(self, points: Array, weights: Array, degree: int) -> None:
        x, y = (points / abs(points).max(axis=0)).T.astype(np.float64)
        powers = np.array([x**across * y**down for across in range(degree + 1) for down in range(degree + 1 - across)])
        root = np.sqrt(weights)
        self._terms = np.ascontiguousarray(np.linalg.qr((powers * root).T)[0].T[1:] / root, np.float32)
        self._weighted = (self._terms * weights).T.copy()

    def removed(self, patterns: Array) -> Array:
        rows = patterns.reshape(-1, patterns.shape[-1])
        return np.asarray(rows - rows @ self._weighted @ self._terms).reshape(patterns.shape)


def dot(first: Array, second: Array, weights: Array) -> Array:
    return np.asarray(((first * second) @ weights[..., None]).sum(axis=(1, 2)) / weights.sum(axis=1) + GRAIN**2)


def hues(colours: Array) -> Array:
    return np.asarray(colours[..., 1:] / (colours[..., :1] + np.float32(DUSK)))


def colour_gap(colours: Array, colour: Array) -> Array:
    """How far some hues are from one. A strong colour may be further off and still be the same."""
    hue = hues(colour)
    return np.asarray(np.linalg.norm(hues(colours) - hue, axis=-1) / (0.6 + 1.5 * np.linalg.norm(hue)))
