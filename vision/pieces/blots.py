"""The last resort on a track: a pawn with no print to be read, on its side or bleached by glare, is a blot of paint."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import PIECE
from vision.pieces.faces import hues
from vision.pieces.patch import Patch
from vision.pieces.sureness import one_of
from vision.sight import Seen


@dataclass(frozen=True)
class BlotLimits:
    areas: tuple[float, float] = (0.4, 3.5)
    """The least and most that one pawn covers, in squares of its width. A hand covers more, a shadow's rim less."""
    arm: int = 9
    """Squares of a pawn's width. No paint is sought on anything larger."""
    present: float = 0.45
    """The probability that a blot is a pawn, and not a fingertip or a sleeve."""
    same_hue: float = 0.95
    """The cosine between two hues that are one colour, however washed out."""
    same_paint: float = 0.99
    """And between those of two pawns of one player."""


LIMITS = BlotLimits()


class Body(NamedTuple):
    """A pawn that was known by its top."""

    example: int
    top: Array
    foot: Array

    def paint(self, mask: Array, widths: float, value: int) -> None:
        top, foot = (np.round(end).astype(int).tolist() for end in (self.top, self.foot))
        cv2.line(mask, top, foot, (value,), round(widths * PIECE))


def blots(patch: Patch, bodies: Sequence[Body], widths: float) -> Iterator[tuple[str, Seen, Array]]:
    """Each blot's place, what it may be, and its pixels. It is never sure, and never tells one animal from another.

    Paint of a known pawn's own colour is that pawn's, within `widths` of it.
    """
    loose = (patch.covered > 0.5).astype(np.uint8)
    for body in bodies:
        body.paint(loose, 1, 0)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(loose := _solid(loose))
    loose *= np.asarray(boxes[:, cv2.CC_STAT_AREA] < LIMITS.arm * PIECE**2)[np.asarray(labels)]
    if loose.sum() < LIMITS.areas[0] * PIECE**2:
        return
    matcher, where = patch.kit.piece_matcher, np.nonzero(loose)
    paints = hues(matcher.rim_colours)
    directions = paints / (np.linalg.norm(paints, axis=1, keepdims=True) + 1e-6)
    nearest, painted = _paint_of(hues(patch.prepared[where]), hues(patch.prepared_empty[where]), paints, directions)
    for alike in np.unique(directions @ directions.T > LIMITS.same_paint, axis=0):
        mask = np.zeros_like(loose)
        mask[where] = painted & alike[nearest]
        for body in bodies:
            if alike[body.example]:
                body.paint(mask, widths, 0)
        if not alike.any() or mask.sum() < LIMITS.areas[0] * PIECE**2:
            continue
        odds = {matcher.names[example]: 1.0 for example in np.flatnonzero(alike)}
        count, labels, boxes, centres = cv2.connectedComponentsWithStats(_solid(mask))
        for label in range(1, count):
            place, area = patch.place_under(centres[label]), boxes[label, cv2.CC_STAT_AREA] / PIECE**2
            if place and place in patch.centres and LIMITS.areas[0] < area < LIMITS.areas[1]:
                seen = one_of(odds, LIMITS.present, centres[label] + patch.origin)
                yield place, replace(seen, fit=0), labels == label
                painted[(labels == label)[where]] = False


def _paint_of(seen: Array, board: Array, paints: Array, directions: Array) -> tuple[Array, Array]:
    """For each pixel, the likeliest paint, and whether it is that paint and not the board in a shadow."""
    along = seen @ directions.T
    nearest, strength = along.argmax(axis=1), np.linalg.norm(seen, axis=1)
    paint = paints[nearest]
    alike = (along.max(axis=1) > LIMITS.same_hue * strength) & (strength > 0.55 * np.linalg.norm(paint, axis=1))
    return nearest, alike & (_off(seen, paint) + 0.02 < _off(seen, board))


def _off(seen: Array, colours: Array) -> Array:
    """How far hues are from these colours, which light and shade make a little stronger or weaker."""
    share = np.clip((seen * colours).sum(axis=1) / ((colours**2).sum(axis=1) + 1e-6), 0.6, 1.3)
    return np.asarray(np.linalg.norm(seen - share[:, None] * colours, axis=1))


def _solid(mask: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((PIECE // 4,) * 2, np.uint8))
