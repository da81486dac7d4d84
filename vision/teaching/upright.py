"""Tells upright pawns from flat ones, and measures their height: they lean away from the camera."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.image.light import opponent
from vision.image.pictures import Array, blur
from vision.image.shapes import Shape, lay_of, mesh
from vision.pieces.faces import colour_gap, hues
from vision.pieces.outline import Outlines, Tapped

LEANS = 0.1
"""Pawns are upright if their prints typically lie this far from their middles, in widths of a pawn."""
TALL = 0.6
"""And if they are this tall, counting only what perspective explains. A flat disc's print is off in any direction."""


class _Pawn(NamedTuple):
    top: Array
    """The middle of its print."""
    middle: Array
    width: float
    """Around the print."""
    plainly_printed: bool
    """A brown animal on a red pawn shows by its lines only, and so might be a mere highlight."""


def heads(tapped: Sequence[Tapped], eyes: Sequence[Array], reach: float) -> tuple[Outlines, float] | None:
    """The printed tops of upright pawns, and their height. None if the pieces are flat, or have no print."""
    pawns = [_pawn(each, reach) for each in tapped]
    found = [(pawn, eye) for pawn, eye in zip(pawns, eyes, strict=True) if pawn and pawn.plainly_printed]
    if len(found) < 0.6 * len(tapped):
        return None
    width = float(np.median([pawn.width for pawn, _ in found]))
    leans = np.array([pawn.top - pawn.middle for pawn, _ in found])
    slants = np.array([(pawn.middle - eye[:2]) / eye[2] for pawn, eye in found])
    height, explained = _height(leans, slants)
    if np.median(np.linalg.norm(leans, axis=1)) < LEANS * width or height * explained < TALL * width:
        return None
    lays = [lay_of(pawn.top if pawn else each.at, 0) for each, pawn in zip(tapped, pawns, strict=True)]
    return Outlines(Shape(width, width, round=True), lays, 1), height


def _height(leans: Array, slants: Array) -> tuple[float, float]:
    """And the share of the leans that it accounts for, but for the odd pawn whose print was mistaken."""
    kept = np.arange(len(leans))
    for _ in range(1 + len(leans) // 8):
        lean, slant = leans[kept], slants[kept]
        # A pawn's middle shows halfway between its foot and its top.
        height = 2 * float((lean * slant).sum() / (slant**2).sum())
        errors = ((lean - slant * height / 2) ** 2).sum(axis=1)
        kept = np.delete(kept, errors.argmax())
    return height, float(1 - errors.sum() / ((lean**2).sum() + 1e-6))


def _pawn(tapped: Tapped, reach: float) -> _Pawn | None:
    size, centre = (2 * round(reach) + 1,) * 2, tuple(tapped.at.tolist())
    colours = blur(opponent(cv2.getRectSubPix(tapped.comparison.seen, size, centre)), 0.7)
    changed = cv2.getRectSubPix(tapped.comparison.changed, size, centre) > 0.5
    off_centre = np.linalg.norm(mesh(*size), axis=2)
    if changed.sum() < 30:
        return None
    # The pawn on the next space may lean into this square, and be the brighter of the two.
    own = colours[changed & (off_centre <= np.percentile(off_centre[changed], 50))]
    strength = np.linalg.norm(hues(own), axis=1)
    paint = np.median(own[strength >= np.percentile(strength, 60)], axis=0)
    painted = (changed & (colour_gap(colours, paint) < 0.16)).astype(np.uint8)
    # A print that reaches the edge of the top must not open it to the board.
    sealed = cv2.morphologyEx(painted, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))
    outlines = cv2.findContours(sealed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not outlines:
        return None
    body = np.zeros_like(painted)
    large = [each for each in outlines if cv2.contourArea(each) >= max(map(cv2.contourArea, outlines)) / 3]
    tapped_on = max(large, key=lambda each: cv2.pointPolygonTest(each, (round(reach),) * 2, measureDist=True))
    # The hull, since a print of the board's own colours can still take a bite out of the outline.
    cv2.fillConvexPoly(body, cv2.convexHull(tapped_on), (1,))
    # The print is where the detail is: the rest of a pawn is smoothly shaded paint.
    detail = abs(colours - blur(colours, 1.5)).sum(axis=2) * cv2.erode(body, np.ones((5, 5), np.uint8))
    top = np.array(cv2.minMaxLoc(blur(detail, 0.15 * float(np.sqrt(body.sum()))))[3])
    width = 2 * float(cv2.distanceTransform(body, cv2.DIST_L2, 5)[round(top[1]), round(top[0])])
    corner = tapped.at - round(reach)
    middle = np.argwhere(body)[:, ::-1].mean(axis=0)
    return _Pawn(top + corner, middle + corner, width, bool((body > painted).sum() >= 0.05 * body.sum()))
