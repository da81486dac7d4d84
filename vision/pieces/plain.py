"""Finds plain pieces, such as draughts, chessmen and wooden animals: patches of a taught paint, of a piece's size."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.image.light import opponent
from vision.image.patch import Patch, share
from vision.image.pictures import Array, blur, shrink
from vision.image.shapes import PIECE, Shape
from vision.pieces import paint
from vision.pieces.look import Look
from vision.pieces.palette import Paint
from vision.pieces.sureness import one_of
from vision.sight import Seen

COARSE = 2
"""Paint is judged on blocks of this many pixels each way."""


@dataclass(frozen=True)
class PlainLimits:
    sliver: float = 0.15
    """Widths of a piece. Whatever is narrower is the edge of some print, or of a shadow."""
    pooling: float = 0.07
    """Widths of a piece over which paint is averaged: one of the board's own colour shows only in patches."""
    painted: float = 0.4
    """The averaged probability from which a pixel counts as paint."""
    slim: float = 0.38
    """Of a taught piece's girth. Paint that is narrower is the grain of the board."""
    dots: float = 0.45
    """Widths of a piece. Dark print that is narrower may show through it."""
    least: float = 0.3
    """Of a taught piece's area: less paint is not worth a mention."""
    even: float = 0.45
    """Of that area: so much paint is as likely a piece as not."""
    largest: float = 0.22
    """Of a square. No more paint than this is expected of a piece, however large its example was."""
    unlikely: float = 0.25
    """A patch that is less likely than this to be a piece is left out."""
    bulk: float = 1.6
    """Widths of a piece. Whatever holds a disc this wide is an arm or a mug, whatever its colour."""
    fingers: float = 1.0
    """Widths of a piece. What is joined to such a thing, and this near it, is part of it."""
    covered: float = 0.25
    """The share of a place under such things, or under no taught paint, at which it is hidden."""


LIMITS = PlainLimits()


def read_plain(patch: Patch) -> dict[str, Look]:
    board, paints = patch.kit.board, patch.kit.palette
    seen, matt, empty = (blur(opponent(shrink(each, COARSE)), 0.5) for each in (patch.seen, patch.matt, patch.empty))
    painted, strange = paint.shares(seen, matt, empty, np.array([each.colour for each in paints]))
    on_board = shrink(patch.board_mask, COARSE)
    painted, strange = _over_print(painted, empty) * on_board, strange * on_board
    bulky = _bulky(painted, strange)
    found = defaultdict[str, list[tuple[float, Seen]]](list)
    painted *= 1 - bulky
    if board.grid:
        layers = [(painted.sum(axis=0), min(paints, key=lambda each: each.area))]
    else:
        layers = list(zip(painted, paints, strict=True))
    for shares, smallest in layers:
        for place, pixels in _blobs(patch, shares, smallest):
            if (piece := _seen(patch, seen, matt, empty, pixels)).presence > LIMITS.unlikely:
                found[place].append((len(pixels) * piece.presence, piece))
    width = (0.7 * board.pitch if board.grid else 2 * board.reach) / COARSE
    centres = np.array([*patch.centres.values()]) / COARSE
    hidden = share(np.maximum(bulky, _opened(strange > 0.5, 2 * LIMITS.sliver)), centres, Shape(width, width, True))
    looks = {}
    for place, covered in zip(patch.centres, (hidden > LIMITS.covered).tolist(), strict=True):
        largest_first = [piece for _, piece in sorted(found[place], key=lambda pair: -pair[0])]
        looks[place] = Look(() if covered else tuple(largest_first[: 1 if board.grid else None]), covered)
    return looks


def _area(patch: Patch, of: Paint) -> float:
    """The pixels that a piece should cover. Where a king stands for all the chessmen, a pawn must still count."""
    board = patch.kit.board
    return min(of.area, LIMITS.largest * board.pitch**2) if board.grid else of.area


def _over_print(painted: Array, empty: Array) -> Array:
    """Dots and lines of the board stay dark under a translucent disc, and must not cut it to pieces."""
    side = round(LIMITS.dots * PIECE / COARSE) | 1
    kernel, bright = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)), empty[..., 0].copy()
    dark = cv2.morphologyEx(bright, cv2.MORPH_BLACKHAT, kernel) > bright / 2
    return np.array([np.where(dark, cv2.morphologyEx(each, cv2.MORPH_CLOSE, kernel), each) for each in painted])


def _bulky(painted: Array, strange: Array) -> Array:
    """1 under whatever is too large to be a piece."""
    bulk = np.max([_opened(each + strange > 0.5, LIMITS.bulk) for each in painted], axis=0)
    if bulk.any():
        foreign = _opened(painted.sum(axis=0) + strange > 0.5, LIMITS.sliver)
        for _ in range(round(LIMITS.fingers * PIECE / COARSE)):
            bulk = cv2.dilate(bulk, np.ones((3, 3), np.uint8)) & foreign
    return np.asarray(bulk, np.float32)


def _opened(mask: Array, widths: float) -> Array:
    """The part of a mask that a disc so wide can reach."""
    radius = widths * PIECE / COARSE / 2
    core = cv2.distanceTransform(np.pad(mask, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1] > radius
    if not core.any():
        return core.astype(np.uint8)
    return (cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 3) <= radius).astype(np.uint8)


def _blobs(patch: Patch, shares: Array, of: Paint) -> Iterator[tuple[str, Array]]:
    """The place and the pixels of each piece of one paint."""
    area, solid = (
        _area(patch, of) / COARSE**2,
        _opened(blur(shares, LIMITS.pooling * PIECE / COARSE) > LIMITS.painted, LIMITS.slim * of.girth / PIECE),
    )
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    for label in range(1, count):
        if boxes[label, cv2.CC_STAT_AREA] < LIMITS.least * area:
            continue
        pixels = (np.argwhere(labels == label)[:, ::-1] + 0.5) * COARSE - 0.5
        nearest = patch.nearest_places(pixels)
        sizes = np.bincount(nearest)
        # A piece may overhang the next place, or touch the piece on it.
        for number in np.flatnonzero(sizes >= min(sizes.max(), max(0.7 * area, 0.35 * sizes.max()))):
            part = pixels[nearest == number]
            if place := patch.place_at(part.mean(axis=0)):
                yield place, part


def _seen(patch: Patch, seen: Array, matt: Array, empty: Array, pixels: Array) -> Seen:
    paints = patch.kit.palette
    columns, rows = (pixels // COARSE).astype(int).T
    mask = np.zeros(seen.shape[:2], np.uint8)
    mask[rows, columns] = 1
    colour, under = paint.colour_of(matt, mask), np.median(empty[rows, columns], axis=0)
    gloss = float((matt - seen)[rows, columns, 0].mean())
    odds, painted = paint.likelihoods(colour, under, gloss, np.array([each.colour for each in paints]))
    of = paints[odds.argmax()]
    size = len(pixels) * COARSE**2 / _area(patch, of)
    present = painted / (1 + (LIMITS.even / size) ** 8)
    names = {
        name: chance / len(set(each.names)) for each, chance in zip(paints, odds, strict=True) for name in each.names
    }
    return one_of(names, present, pixels.mean(axis=0) + patch.origin)
