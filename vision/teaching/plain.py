"""Tells whether the tapped pieces are plain, with no print to be known by, and cuts out those that are."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.image.light import DUSK, opponent
from vision.image.pictures import Array, blur
from vision.image.shapes import Shape, lay_of, mesh
from vision.pieces import paint
from vision.pieces.outline import Outlines, Tapped

DETAIL = 0.05
"""Print has more detail than this, and grain, a highlight or a turned ring has less."""
OTHER_COLOURS = 0.12
"""The detail that a face gains if none of it is of its main colour."""
ROUND = 0.62
"""The share of its circle that a disc fills at the least, seen at a slant."""
STANDING = 0.3
"""Of its length: how high the middle of an animal is."""
FINGER = 0.16
"""Shares of the way from one place to the next. The paint is that of the changed pixels within this of the tap."""


class CutOut(NamedTuple):
    pixels: Array
    """Their columns and rows in the photo from above."""
    detail: float
    """The fine contrast on its face, as a share of brightness, and something more for other colours on it."""


def plain_pieces(tapped: Sequence[Tapped], pitch: float) -> Outlines | None:
    """A disc that would hold any of them, and their silhouettes. None if the pieces are printed."""
    cuts = [cut_out(each, pitch) for each in tapped]
    if np.median([cut.detail for cut in cuts]) > DETAIL:
        return None
    middles = [cut.pixels.mean(axis=0) for cut in cuts]
    radii = [np.linalg.norm(cut.pixels - middle, axis=1).max() for cut, middle in zip(cuts, middles, strict=True)]
    width = max(2 * float(np.percentile(radii, 80)), 0.3 * pitch)
    shape = Shape(width, width, round=True, printed=False)
    masks = [np.zeros(each.comparison.changed.shape, np.uint8) for each in tapped]
    for mask, cut in zip(masks, cuts, strict=True):
        columns, rows = np.clip(cut.pixels, 0, np.array(mask.shape[::-1]) - 1).astype(int).T
        mask[rows, columns] = 1
    return Outlines(shape, [lay_of(middle, 0) for middle in middles], 1, masks)


def likely_height(outlines: Outlines) -> float:
    """Of the middle of a piece. A round one may be a flat disc, but a cut-out animal is made to stand."""
    filled = np.median([mask.sum() for mask in outlines.silhouettes]) / (np.pi / 4 * outlines.shape.width**2)
    return STANDING * outlines.shape.width if filled < ROUND else 0.0


def cut_out(tapped: Tapped, pitch: float) -> CutOut:
    reach, at = round(0.6 * pitch), tapped.at.round()
    size, comparison = (2 * reach + 1,) * 2, tapped.comparison
    seen, empty = (
        blur(opponent(cv2.getRectSubPix(each, size, tuple(at.tolist()))), 0.8)
        for each in (comparison.seen, comparison.empty)
    )
    off_centre = np.linalg.norm(mesh(*size), axis=2) / (FINGER * pitch)
    new = paint.board_cost(seen, empty) > paint.STRANGE_COST / 2
    colour = _commonest(seen, np.exp(-(off_centre**2) / 2) * (new + 0.02))
    [painted], strange = paint.shares(seen, seen, empty, colour[None])
    body, face = (_nearest_blob(mask > 0.5, off_centre) for mask in (painted, painted + strange))
    depth = cv2.distanceTransform((face & (off_centre < 3)).astype(np.uint8), cv2.DIST_L2, 3)
    inner = depth >= 0.4 * depth.max()
    # The board's own print shows through a translucent disc.
    fine, printed = (_fine_contrast(each, depth > min(2.5, depth.max() / 2), pitch) for each in (seen, empty))
    fine = np.maximum(fine - _showing_through(seen, empty, inner) * printed, 0)
    detail = np.median(fine[inner]) + OTHER_COLOURS * strange[depth >= 0.2 * depth.max()].mean()
    return CutOut(np.argwhere(body)[:, ::-1] + at - reach, float(detail))


def _fine_contrast(colours: Array, face: Array, pitch: float) -> Array:
    """Against the pixels nearby that are on the face too: on a slim piece, every pixel is near its edge."""
    weights = face.astype(np.float32)
    around = blur(colours * weights[..., None], pitch / 25) / (blur(weights, pitch / 25)[..., None] + 1e-6)
    return np.asarray(np.linalg.norm(colours - around, axis=2) / (colours[..., 0] + 2 * DUSK))


def _showing_through(seen: Array, empty: Array, face: Array) -> bool:
    """Whether the light and dark on a face are those of the board under it."""
    now, before = (each[face][:, 0] - each[face][:, 0].mean() for each in (seen, empty))
    return bool(now @ before > 0.8 * np.linalg.norm(now) * np.linalg.norm(before))


def _commonest(seen: Array, weights: Array) -> Array:
    """The colour of which most of the weight is a shade."""
    colours, weights = seen[::2, ::2].reshape(-1, 3), weights[::2, ::2].ravel()
    heaviest = np.argsort(-weights)[:400]
    colours, weights = colours[heaviest], weights[heaviest]
    support = np.exp(-paint.cost(colours[None], colours[:120:4, None], paint.PAINT)) * weights
    best = support[support.sum(axis=1).argmax()]
    return np.asarray(best @ colours / best.sum())


def _nearest_blob(mask: Array, off_centre: Array) -> Array:
    """With its holes filled. Where there is none, the middle pixel."""
    solid = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    labels = cv2.connectedComponents(solid, connectivity=4)[1]
    votes = np.bincount(labels.ravel(), (solid * (off_centre < 2) * np.exp(-(off_centre**2) / 2)).ravel())
    return np.asarray(labels == votes.argmax() if votes.any() else off_centre == 0)
