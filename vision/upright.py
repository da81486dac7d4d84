"""Upright pawns lean away from the camera, so their tops show beside the spaces on which they stand."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.faces import colour_gap, hues
from vision.light import opponent
from vision.outline import Outlines, Tapped
from vision.pictures import Array, blur
from vision.shapes import Shape, lay_of, mesh

LEANS = 0.14
"""Pawns are upright if their prints typically lie this far from their middles, in widths of a pawn."""


class _Pawn(NamedTuple):
    top: Array
    """The middle of its print."""
    middle: Array
    width: float
    """Around the print."""
    plainly_printed: bool
    """A brown animal on a red pawn shows by its lines only, and so might be a mere highlight."""


def tops(points: Array, eye: Array, height: float) -> Array:
    """Where the tops of pawns on these points show. `eye` is the camera: across, down and above the board."""
    return np.asarray(points + (points - eye[:2]) * height / max(eye[2] - height, height, 1))


def heads(tapped: Sequence[Tapped], eyes: Sequence[Array], reach: float) -> tuple[Outlines, float] | None:
    """The printed tops of upright pawns, and their height. None if the pieces are flat, or have no print."""
    pawns = [_pawn(each, reach) for each in tapped]
    found = [(pawn, eye) for pawn, eye in zip(pawns, eyes, strict=True) if pawn and pawn.plainly_printed]
    if len(found) < 0.7 * len(tapped):
        return None
    width = float(np.median([pawn.width for pawn, _ in found]))
    leans = np.array([pawn.top - pawn.middle for pawn, _ in found])
    slants = np.array([(pawn.middle - eye[:2]) / eye[2] for pawn, eye in found])
    # A pawn's middle shows halfway between its foot and its top.
    height = 2 * float((leans * slants).sum() / (slants**2).sum())
    if np.median(np.linalg.norm(leans, axis=1)) < LEANS * width or height < width:
        return None
    lays = [lay_of(pawn.top if pawn else each.at, 0) for each, pawn in zip(tapped, pawns, strict=True)]
    return Outlines(Shape(width, width, round=True), lays, 1), height


def _pawn(tapped: Tapped, reach: float) -> _Pawn | None:
    size, centre = (2 * round(reach) + 1,) * 2, tuple(tapped.at.tolist())
    colours = blur(opponent(cv2.getRectSubPix(tapped.scene.seen, size, centre)), 0.7)
    changed = cv2.getRectSubPix(tapped.scene.changed, size, centre) > 0.5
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
    cv2.drawContours(body, [max(outlines, key=cv2.contourArea)], -1, (1,), -1)
    # The print is where the detail is: the rest of a pawn is smoothly shaded paint.
    detail = abs(colours - blur(colours, 1.5)).sum(axis=2) * cv2.erode(body, np.ones((5, 5), np.uint8))
    top = np.array(cv2.minMaxLoc(blur(detail, 0.15 * float(np.sqrt(body.sum()))))[3])
    width = 2 * float(cv2.distanceTransform(body, cv2.DIST_L2, 5)[round(top[1]), round(top[0])])
    corner = tapped.at - round(reach)
    middle = np.argwhere(body)[:, ::-1].mean(axis=0)
    return _Pawn(top + corner, middle + corner, width, bool((body > painted).sum() >= 0.05 * body.sum()))
