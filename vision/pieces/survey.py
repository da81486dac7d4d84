"""The coarse search: every example at every angle at many spots, as two matrix products."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.image.light import DUSK
from vision.image.pictures import Array, blur
from vision.image.shapes import Shape, lay_of, mesh, placed, sample
from vision.pieces.faces import GRAIN, HUE_SLACK, hues, planes

ACROSS = 13
"""Samples across a piece."""
TURNS = np.arange(32) * 2 * np.pi / 32
_BEFORE, _AFTER = (np.roll(np.arange(len(TURNS)), way) for way in (1, -1))
DIMENSIONS = 96
"""The turned examples are so alike that this many principal components hold what tells them apart."""


@dataclass(frozen=True, eq=False)
class Guess:
    example: int
    lay: Array
    score: float = 0.0


Guesses = Sequence[Guess]
"""Those for one piece."""


class Survey:
    """The scores of some spots, by example, turn and spot."""

    def __init__(self, spots: Array, scores: Array) -> None:
        self._spots, self._scores = spots, scores
        self._by_example = scores.max(axis=1)

    def guesses(
        self, most: int, slack: float, near: Array | None = None, within: float = np.inf, least: float = -np.inf
    ) -> list[Guess]:
        """The likeliest examples, each where it fits best. One that fits two ways round, like an N, comes twice."""
        spots = np.flatnonzero(np.hypot(*(self._spots - (0 if near is None else near)).T) <= within)
        best = self._by_example[:, spots].max(axis=1, initial=-np.inf)
        if (top := best.max()) <= least:
            return []
        least = max(least, top - slack)
        examples = np.argsort(-best)[: min(most, np.count_nonzero(best >= least))]
        scores = self._scores[examples[:, None], :, spots]
        by_turn, where = scores.max(axis=1), spots[scores.argmax(axis=1)]
        floor = np.maximum(best[examples, None] - slack / 2, least)
        peaks = by_turn >= np.maximum(np.maximum(by_turn[:, _BEFORE], by_turn[:, _AFTER]), floor)
        found = []
        for row, example in enumerate(examples.tolist()):
            for turn in sorted(peaks[row].nonzero()[0], key=lambda turn: -by_turn[row, turn])[:4]:
                lay = lay_of(self._spots[where[row, turn]], TURNS[turn])
                found.append(Guess(example, lay, float(by_turn[row, turn])))
        return sorted(found, key=lambda guess: -guess.score)[: 2 * most]

    def peaks(self, apart: float, least: float, most: int) -> list[Array]:
        """The best spots, no two closer than `apart`."""
        best, found = self._by_example.max(axis=0), list[Array]()
        while len(found) < most and best.max(initial=-1) >= least:
            found.append(self._spots[best.argmax()])
            best = np.where(np.linalg.norm(self._spots - found[-1], axis=1) < apart, -1, best)
        return found


class Surveyor:
    def __init__(self, shape: Shape, faces: list[Array], *, by_colour: bool) -> None:
        self.stride, self._count = shape.width / ACROSS, len(faces)
        points = mesh(1.5 * ACROSS, 1.5 * ACROSS).reshape(-1, 2)
        turned = placed(points * self.stride, np.array([lay_of((0, 0), -turn) for turn in TURNS]))
        masks = Shape(shape.width, shape.width, shape.round).trust(turned * 1.05)
        used = masks.max(axis=0) > 0.3
        self._window = points[used] * np.float32(self.stride)
        self._masks = (masks[:, used] / masks[:, used].sum(axis=1, keepdims=True)).astype(np.float32)

        middle = np.array(faces[0].shape[1::-1]) / 2 - 0.5
        seen = np.array([planes(sample(self.softened(face), turned[:, used] + middle)) for face in faces])
        means = (seen * self._masks[:, None]).sum(axis=3)
        patterns = (seen - means[..., None]) / (means[..., :1, None] + DUSK)
        weighted = (patterns * self._masks[:, None]).reshape(-1, 3 * len(self._window))
        colours = hues(means.reshape(-1, 3))
        # Overall colour tells pawns apart. Among tiles of one colour it only tells of the lamp.
        self.colourful = by_colour and bool(np.linalg.norm(colours.std(axis=0)) > HUE_SLACK)
        # Pawns share a colour, so their prints must count for more, or any patch of sand is a yellow pawn.
        self._colour_weight = 0.3 if self.colourful else 0.2
        extras = self._extras(colours)
        lengths = np.sqrt((weighted * patterns.reshape(weighted.shape)).sum(axis=1) + (extras**2).sum(axis=1))
        self._basis = _principal(weighted / lengths[:, None])
        self._bank = (np.hstack([weighted @ self._basis, extras]) / lengths[:, None]).astype(np.float32)

    def around(self, centres: list[Array], reach: float, *, closely: bool = False) -> Array:
        """The spots to survey near some points."""
        step = self.stride / (2.5 if closely else 1)
        offsets = mesh(2 * reach + step, 2 * reach + step, step).reshape(-1, 2)
        offsets = offsets[np.linalg.norm(offsets, axis=1) <= reach]
        return np.concatenate([centre + offsets for centre in centres]).astype(np.float32)

    def survey(self, softened: Array, spots: Array) -> Survey:
        count = len(spots)
        if not count:
            return Survey(spots, np.zeros((self._count, len(TURNS), 0)))
        sources = np.stack([spots[:, axis, None] + self._window[:, axis] for axis in (0, 1)], -1)
        windows = planes(sample(softened, sources))
        means = (windows.reshape(3 * count, len(self._window)) @ self._masks.T).reshape(count, 3, len(TURNS))
        spread = np.einsum("ncp,ncp->np", windows, windows) @ self._masks.T - np.einsum("nct,nct->nt", means, means)
        overall = means.mean(axis=2)
        brightness, extras = overall[:, :1] + np.float32(DUSK), self._extras(hues(overall))
        vectors = np.hstack([windows.reshape(count, len(self._basis)) @ self._basis / brightness, extras])
        lengths = np.sqrt(np.maximum(spread, 0) / brightness**2 + (extras**2).sum(axis=1, keepdims=True))
        scores = (self._bank @ vectors.T).reshape(self._count, len(TURNS), count)
        scores *= np.ascontiguousarray(1 / lengths.T)
        return Survey(spots, scores)

    def _extras(self, colours: Array) -> Array:
        return np.column_stack([self._colour_weight * colours, np.full(len(colours), GRAIN)]).astype(np.float32)

    def softened(self, prepared: Array) -> Array:
        """A picture as `survey` wants it."""
        return blur(prepared, 0.65 * self.stride)


def _principal(rows: Array) -> Array:
    """An orthonormal basis, as columns, that nearly spans these rows. Power iteration is ten times faster than SVD."""
    basis = rows[np.linspace(0, len(rows) - 1, min(DIMENSIONS, len(rows))).astype(int)].T
    for _ in range(2):
        basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
    return np.ascontiguousarray(basis, np.float32)
