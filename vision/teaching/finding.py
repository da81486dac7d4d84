"""Finds what lies on a board before anything has been learnt of its pieces, by comparing it with the empty board."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from vision.image.pictures import Array, Picture, blur
from vision.sight import Point

CHANGED = 0.13
"""The natural logarithm of the ratio by which a colour must differ from the empty board's."""
DARKEST = 25.0
"""Grey levels added to both pictures, since the ratio of two blacks is noise."""
SPECK = 0.012
"""Of the board's longer side. Anything narrower is a crumb, or an edge of the print."""
FRAGMENT = 0.35
"""Of the typical piece's area. Anything smaller is no piece."""


@dataclass(frozen=True)
class Found:
    at: Point
    width: float
    """Of a square of its area. Both are in pixels."""
    colour: complex
    """Its hue as an angle, with red at 0, and its saturation as a length up to 1."""


def relit(above: Picture, empty: Picture) -> Picture:
    """A board with pieces on it, in the light of the empty one. Both pictures show it from above."""
    now, before = (np.log(picture.astype(np.float32) + DARKEST) for picture in (above, empty))
    return np.asarray(np.clip(np.exp(now - _light(now - before)) - DARKEST, 0, 255), np.uint8)


def loose_pieces(empty: Picture, above: Picture, most: int) -> list[Found]:
    """Pieces of about one size, wherever they lie. The pictures are in the same light."""
    speck = round(SPECK * max(above.shape[:2])) | 1
    solid = cv2.morphologyEx(_changed(empty, above), cv2.MORPH_CLOSE, _disc(speck))
    cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(solid, cv2.MORPH_OPEN, _disc(speck)))
    areas = stats[:, cv2.CC_STAT_AREA]
    largest = sorted(range(1, count), key=lambda label: -areas[label])[:most]
    if not largest:
        return []
    typical = np.median(areas[largest])
    blobs = [np.argwhere(labels == label)[:, ::-1] for label in largest if areas[label] > FRAGMENT * typical]
    # Pieces that touch make one blob.
    while len(blobs) < most and len(both := max(blobs, key=len)) > 1.6 * typical:
        blobs = [*(blob for blob in blobs if blob is not both), *_parted(both, round(len(both) / typical))]
    return [_found(above, blob) for blob in blobs[:most]]


def covered_squares(empty: Picture, above: Picture, squares: Mapping[str, Point], side: float, most: int) -> list[str]:
    """The squares of a grid that hold a tile. A tile may be the colour of its square, but its picture is not."""
    shares = cv2.blur(_changed(empty, above).astype(np.float32), (round(0.7 * side),) * 2)
    share = {name: float(cv2.getRectSubPix(shares, (1, 1), at)[0, 0]) for name, at in squares.items()}
    fullest = sorted(share, key=lambda name: -share[name])[:most]
    least = max(FRAGMENT * float(np.median([share[name] for name in fullest])), 0.1)
    return [name for name in fullest if share[name] > least]


def _changed(empty: Picture, above: Picture) -> Array:
    before, now = (np.log(blur(picture.astype(np.float32), 1) + DARKEST) for picture in (empty, above))
    # The two photos never line up to the pixel, so a colour may come from anywhere close by.
    near = np.ones((3, 3), np.uint8)
    beyond = np.maximum(now - cv2.dilate(before, near), cv2.erode(before, near) - now)
    return np.asarray(beyond.max(axis=2) > CHANGED, np.uint8)


def _light(ratios: Array) -> Array:
    """The smooth part of the difference, fitted to what has not changed."""
    down, across = np.meshgrid(
        *(np.linspace(-1, 1, side, dtype=np.float32) for side in ratios.shape[:2]), indexing="ij"
    )
    terms = np.dstack([across**x * down**y for x in range(4) for y in range(4 - x)])
    known, seen = terms[::8, ::8].reshape(-1, terms.shape[2]), ratios[::8, ::8].reshape(-1, 3)
    misfit = seen - np.median(seen, axis=0)
    for _ in range(8):
        weights = 1 / (1 + (abs(misfit).max(axis=1, keepdims=True) / (CHANGED / 2)) ** 2)
        fit = np.linalg.lstsq(known * weights, seen * weights, rcond=None)[0]
        misfit = seen - known @ fit
    return np.asarray(terms @ fit)


def _disc(across: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across, across))


def _parted(blob: Array, pieces: int) -> list[Array]:
    cv2.setRNGSeed(0)  # The same photo must get the same marks.
    until = (cv2.TERM_CRITERIA_MAX_ITER, 20, 0)
    labels = cv2.kmeans(blob.astype(np.float32), pieces, np.empty(0), until, 3, cv2.KMEANS_PP_CENTERS)[1].ravel()
    return [blob[labels == piece] for piece in range(pieces)]


def _found(above: Picture, blob: Array) -> Found:
    x, y = cv2.minAreaRect(blob.astype(np.float32))[0]
    hue, saturation, _ = cv2.cvtColor(above[None, blob[:, 1], blob[:, 0]], cv2.COLOR_BGR2HSV_FULL)[0].T / 256
    colours = saturation * np.exp(2j * np.pi * hue)
    return Found((x, y), len(blob) ** 0.5, complex(np.median(colours.real), np.median(colours.imag)))
