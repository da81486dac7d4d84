"""Measures the tapped pieces: their shape and size, and exactly where each one lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.image.light import DUSK, difference
from vision.image.pictures import Array, blur
from vision.image.shapes import Shape, lay_of, mesh, placed, sample

TAP_ERROR = 0.18
"""How far a finger may miss a piece's centre, as a share of the piece's width."""


class Comparison:
    """A teaching photo from above, with the light taken out, beside the empty board."""

    def __init__(self, seen: Array, empty: Array) -> None:
        self.seen, self.empty = seen, empty
        self.changed = (difference(blur(seen, 1), blur(empty, 1), 5) > 1).astype(np.float32)

    @cached_property
    def edges(self) -> Array:
        """For each pixel, the direction of the edge that the empty board lacks there, as a vector up to 1 long."""
        slope = _slope(self.seen)
        strength = np.linalg.norm(slope, axis=2)
        printed = cv2.dilate(np.linalg.norm(_slope(self.empty), axis=2), np.ones((3, 3), np.uint8))
        new = np.maximum(strength - printed, 0.5 * strength * cv2.dilate(self.changed, np.ones((3, 3), np.uint8)))
        return np.asarray(slope * (new / (new + 6) / (strength + 1e-3))[..., None], np.float32)

    @cached_property
    def ink(self) -> Array:
        """Print shows dark in at least one of the three colours."""
        return blur(np.log(self.seen.min(axis=2) + DUSK), 1.5)

    @cached_property
    def _blobs(self) -> Array:
        solid = cv2.morphologyEx(self.changed.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
        return cv2.connectedComponents(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8)))[1]

    def spread(self, at: Array, side: float) -> float:
        """The least width of a piece that would account for what has changed in the square around this point."""
        square = cv2.getRectSubPix(self.changed, (round(side),) * 2, tuple(at.tolist()))
        changed = np.argwhere(square > 0.5)
        if not len(changed):
            return 0
        width = float(np.mean(np.percentile(changed, 98, axis=0) - np.percentile(changed, 2, axis=0))) + 1
        solid = len(changed) > 0.7 * width**2
        return width * (0.85 if solid else 1.1)

    def blob_sides(self, at: Array) -> tuple[float, float]:
        """The shorter and longer side of whatever lies on the board at this point."""
        label = self._blobs[int(at[1]), int(at[0])]
        if not label:
            return 0, 0
        sides = cv2.minAreaRect(np.argwhere(self._blobs == label).astype(np.float32))[1]
        return min(sides), max(sides)


@dataclass(frozen=True)
class Tapped:
    name: str
    photo: str
    comparison: Comparison
    at: Array
    """In pixels of the comparison."""
    origin: tuple[int, int] = (0, 0)
    """The comparison's top left pixel on the board."""


@dataclass(frozen=True)
class Outlines:
    shape: Shape
    lays: list[Array]
    strength: float
    silhouettes: Sequence[Array] = ()
    """For each plain piece, a mask of its whole photo from above."""


def small_pieces(tapped: Sequence[Tapped], widths: Array) -> Outlines:
    """Pieces of one box are all alike, so they vote on one shape and one of these widths."""
    # Any picture has edges on some circle, so a disc must also cover the board right out to its rim.
    possible = [disc for disc in _discs(tapped, widths) if _step_at_edge(tapped, disc) > 0.55]
    possible += _squares(tapped, widths)
    return max(possible, key=lambda outlines: outlines.strength * (0.3 + _step_at_edge(tapped, outlines)))


def near(comparison: Comparison, point: Array, shape: Shape) -> Outlines:
    """The plainest outline of this shape near a point."""
    widths = np.array([0.94, 1, 1.06]) * shape.width // 2 * 2
    fits = (_discs if shape.round else _squares)([Tapped("", "", comparison, point)], widths)
    return max(fits, key=lambda fit: fit.strength)


def cards(tapped: Sequence[Tapped]) -> Outlines:
    sides = np.array([each.comparison.blob_sides(each.at) for each in tapped])
    # Cards that touch make one large blob, so the smaller blobs are the ones to go by.
    short, long = np.percentile(sides[sides[:, 0] > 0], 35, axis=0)
    widths, heights = (np.arange(round(side * 0.85 / 2), round(side * 1.08 / 2)) * 2 for side in (short, long))
    angles = np.radians(np.arange(-90, 90, 1.5))
    fits = [_sides(each, angles, widths, heights, short) for each in tapped]
    totals = [np.sqrt(across[0][:, :, None] * down[0][:, None, :]) for across, down in fits]
    votes = np.sum([total.max(axis=0) for total in totals], axis=0)
    w, h = np.unravel_index(votes.argmax(), votes.shape)
    lays = []
    for each, (across, down), total in zip(tapped, fits, totals, strict=True):
        a = total[:, w, h].argmax()
        lays.append(_lay(each.at, angles[a], across[1][a, w], down[1][a, h]))
    return Outlines(Shape(float(widths[w]), float(heights[h])), lays, float(votes.max()) / len(tapped))


def _squares(tapped: Sequence[Tapped], widths: Array) -> list[Outlines]:
    angles = np.radians(np.arange(-45, 45, 3.0))
    fits = [_sides(each, angles, widths, widths, float(np.median(widths))) for each in tapped]
    found = []
    for w, width in enumerate(widths.tolist()):
        lays, strengths = [], []
        for each, (across, down) in zip(tapped, fits, strict=True):
            both = np.sqrt(across[0][:, w] * down[0][:, w])
            a = both.argmax()
            lays.append(_lay(each.at, angles[a], across[1][a, w], down[1][a, w]))
            strengths.append(both[a])
        found.append(Outlines(Shape(width, width), lays, float(np.mean(strengths))))
    return found


def _discs(tapped: Sequence[Tapped], widths: Array) -> list[Outlines]:
    spokes = Shape(2, 2, round=True).outline()
    reach = 2 * TAP_ERROR * float(np.median(widths))
    shifts = mesh(reach, reach).reshape(-1, 2)
    rims = (widths[:, None, None] / 2 * spokes).reshape(-1, 2)
    fits = []
    for each in tapped:
        edges = sample(each.comparison.edges, each.at + shifts[:, None] + rims).reshape(len(shifts), len(widths), -1, 2)
        fits.append(abs(edges[..., 0] * spokes[:, 0] + edges[..., 1] * spokes[:, 1]).mean(axis=2))
    return [
        Outlines(
            Shape(width, width, round=True),
            [_lay(each.at, 0, *shifts[fit[:, w].argmax()]) for each, fit in zip(tapped, fits, strict=True)],
            float(np.mean([fit[:, w].max() for fit in fits])),
        )
        for w, width in enumerate(widths.tolist())
    ]


def _step_at_edge(tapped: Sequence[Tapped], outlines: Outlines) -> float:
    """How much more of the board is covered inside the outlines than just outside them.

    A face or a frame printed on a piece makes as sharp an outline as its edge, but has more piece around it.
    """
    shape = outlines.shape
    points = mesh(1.4 * shape.width, 1.4 * shape.width, 2)
    depth = shape.depth(points) / shape.width
    covered = np.mean(
        [sample(each.comparison.changed, placed(points, lay)) for each, lay in zip(tapped, outlines.lays, strict=True)],
        0,
    )
    return float(covered[(depth > 0) & (depth < 0.15)].mean() - covered[(depth < -0.03) & (depth > -0.18)].mean())


def _sides(tapped: Tapped, angles: Array, widths: Array, heights: Array, size: float) -> list[tuple[Array, Array]]:
    """Across and down, for each angle and length: how strong the best pair of opposite edges is, and its shift."""
    shifts = np.arange(-round(TAP_ERROR * size), round(TAP_ERROR * size) + 1)
    found = []
    for lengths, edge, quarter in ((widths, np.median(heights), 0), (heights, np.median(widths), np.pi / 2)):
        half = int(lengths.max() // 2 + shifts.max() + 1)
        strip = mesh(2 * half + 1, 13) * (1, 0.75 * edge / 13)
        profiles = np.array(
            [
                abs(
                    sample(tapped.comparison.edges, placed(strip, lay_of(tapped.at, angle)))
                    @ (np.cos(angle), np.sin(angle))
                )
                for angle in angles + quarter
            ]
        ).mean(axis=1)
        reach = lengths[:, None].astype(int) // 2
        pairs = np.sqrt(profiles[:, half + shifts - reach] * profiles[:, half + shifts + reach])
        # Where the edge is faint, the finger is a better guide than the strongest line of the picture.
        pairs *= 1 - 0.3 * (shifts / max(shifts.max(), 1)) ** 2
        found.append((pairs.max(axis=2), shifts[pairs.argmax(axis=2)]))
    return found


def _lay(tap: Array, angle: float, across: float, down: float) -> Array:
    centre = placed(np.array([(across, down)]), lay_of(tap, angle))[0]
    return lay_of(centre, angle)


def _slope(picture: Array) -> Array:
    """The gradient of whichever colour changes most."""
    smooth = blur(picture, 0.9)
    slopes = np.stack([cv2.Sobel(smooth, cv2.CV_32F, 1 - axis, axis, scale=1 / 8) for axis in (0, 1)], -1)
    steepest = (slopes**2).sum(axis=3).argmax(axis=2)
    return np.asarray(np.take_along_axis(slopes, steepest[..., None, None], axis=2)[:, :, 0])
