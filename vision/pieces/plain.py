"""Finds plain pieces, such as draughts, chessmen and wooden animals: patches of a taught paint, of a piece's size."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.image.light import opponent
from vision.image.pictures import Array, blur, shrink
from vision.image.shapes import PIECE, Shape
from vision.pieces import paint
from vision.pieces.palette import Paint
from vision.pieces.patch import Patch, share
from vision.pieces.reading import Reading
from vision.pieces.silhouettes import length_of
from vision.pieces.sureness import CLEAR, one_of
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
    overhang: tuple[float, float] = (0.7, 0.35)
    """Of a piece's area, and of the largest part of a patch. A part that is less only overhangs its square."""
    longest: float = 1.3
    """Of the longest taught piece. A patch as long is as likely two pieces as one."""
    most: int = 3
    """Pieces in one patch. A larger one is a sleeve or a mug."""
    glare: tuple[float, float] = (15, 35)
    """Levels of brightness that the lamp's mirror image adds: from gloss on the board, to glare on pieces too."""
    unlikely: float = 0.25
    """A patch that is less likely than this to be a piece is left out."""
    bulk: float = 1.6
    """Widths of a piece. Whatever holds a disc this wide is an arm or a mug, whatever its colour."""
    palm: float = 0.8
    """Widths of a piece. The same, for what has no taught paint. A piece's shadow is narrower."""
    touching: float = 0.08
    """The share of a patch of paint that may lie close beside such a thing. With more, it may be a mug's handle."""
    fingers: float = 1.0
    """Widths of a piece. What is joined to such a thing, and this near it, is part of it."""
    covered: float = 0.25
    """The share of a place under such things, or under no taught paint, at which it is hidden."""
    erased: float = 0.15
    """A place is hidden too if more than this share of its print is gone. A pale hand may be of its very colour."""
    grain: float = 0.0005
    """The mean squared slope of log brightness that is no print. It counts as showing, so a blank place is clear."""


LIMITS = PlainLimits()


def read_plain(patch: Patch) -> dict[str, Reading]:
    return _Painted(patch).readings()


class _Painted:
    """A patch in which each block of pixels is known for paint, board or something else."""

    def __init__(self, patch: Patch) -> None:
        self._patch, self._board, self._paints = patch, patch.kit.board, patch.kit.palette
        self._carved = all(each.silhouettes.carved for each in self._paints)
        self._colours = np.array([each.colour for each in self._paints])
        self._seen, self._matt, self._empty = (
            blur(opponent(shrink(each, COARSE)), 0.5) for each in (patch.seen, patch.matt, patch.empty)
        )
        veil = np.minimum(self._matt[..., 0] - self._seen[..., 0], self._seen[..., 0])
        burnt_out = shrink(patch.glare, COARSE)
        self._glare = np.maximum(burnt_out, np.interp(veil, LIMITS.glare, (0, 1)).astype(np.float32))
        painted, strange = paint.shares(self._seen, self._matt, self._empty, self._colours, self._glare)
        painted *= 1 - burnt_out * (shrink(patch.burnt, COARSE).sum(axis=2) > 1.5)
        on_board = shrink(patch.board_mask, COARSE)
        painted, strange = _over_print(painted, self._empty) * on_board, strange * on_board
        bulky = _bulky(painted, strange)
        self._painted = painted * (1 - bulky)
        self._covered = np.maximum(bulky, _opened(strange > 0.5, 2 * LIMITS.sliver))

    def readings(self) -> dict[str, Reading]:
        patch, grid = self._patch, self._board.grid
        patches = self._on_squares() if grid else self._on_spaces()
        pieces = [(pixels, self._piece(pixels, apart)) for pixels, apart in patches]
        explained = self._mask(*(pixels for pixels, piece in pieces if piece.fit > CLEAR))
        covered = np.maximum(self._covered, self._foreign(explained))
        beside = cv2.dilate(covered, np.ones((5, 5), np.uint8))
        found, touched = defaultdict[str | None, list[tuple[float, Seen]]](list), set[str | None]()
        for pixels, piece in pieces:
            place = patch.place_at(pixels.mean(axis=0))
            if beside[_blocks(pixels)].mean() > LIMITS.touching:
                touched.add(place)
            elif piece.presence > LIMITS.unlikely:
                found[place].append((len(pixels) * piece.presence, piece))
        width = (0.7 * self._board.pitch if grid else 2 * self._board.reach) / COARSE
        hidden = share(covered, np.array([*patch.centres.values()]) / COARSE, Shape(width, width, round=True))
        readings = {}
        for place, under, erased in zip(patch.centres, hidden.tolist(), self._erased(explained).tolist(), strict=True):
            largest_first = [piece for _, piece in sorted(found[place], key=lambda pair: -pair[0])]
            is_covered = under > LIMITS.covered or place in touched
            pieces_here = () if is_covered else tuple(largest_first[: 1 if grid else None])
            readings[place] = Reading(pieces_here, is_covered or erased)
        return readings

    def _mask(self, *patches: Array) -> Array:
        mask = np.zeros(self._seen.shape[:2], np.uint8)
        for pixels in patches:
            mask[_blocks(pixels)] = 1
        return mask

    def _erased(self, explained: Array) -> Array:
        """For each place, whether print is gone that neither a piece nor glare accounts for."""
        patch, reach = self._patch, self._board.reach / COARSE
        beside_pieces = 1 - cv2.dilate(explained, np.ones((5, 5), np.uint8))
        judged = shrink(patch.board_mask, COARSE) * (1 - self._glare) * beside_pieces
        centres = (np.array([self._board.places[place] for place in patch.centres]) - patch.origin) / COARSE
        edges = share(patch.print_edges * judged[..., None], centres, Shape(2 * reach, 2 * reach, round=True))
        printed, gone = edges.T
        return np.asarray(gone > LIMITS.erased * (printed + LIMITS.grain))

    def _foreign(self, explained: Array) -> Array:
        """1 where the board's print is gone and no piece accounts for it. Skin can pass for a sandy board in shade."""
        gone = shrink(self._patch.covered, COARSE) * (1 - self._glare) * (1 - explained) > 0.5
        return _joined(_opened(gone, LIMITS.palm), _opened(gone, LIMITS.sliver)).astype(np.float32)

    def _on_squares(self) -> Iterator[tuple[Array, float]]:
        """Each piece's pixels. A square holds one piece, so its dark side cannot pass for another."""
        smallest = min(self._paints, key=lambda each: each.area)
        of_piece, of_largest = LIMITS.overhang
        for pixels in self._blobs(self._painted.sum(axis=0), smallest):
            nearest = self._patch.nearest_places(pixels)
            sizes = np.bincount(nearest)
            least = min(sizes.max(), max(of_piece * self._area(smallest), of_largest * sizes.max()))
            yield from ((pixels[nearest == place], 1.0) for place in np.flatnonzero(sizes >= least))

    def _on_spaces(self) -> Iterator[tuple[Array, float]]:
        """Each piece's pixels, and the probability that they are not part of the piece before."""
        for shares, of in zip(self._painted, self._paints, strict=True):
            for pixels in self._blobs(shares, of):
                parts = list(_parted(pixels, LIMITS.longest * of.silhouettes.lengths.max()))
                yield from parts if len(parts) <= LIMITS.most else ()

    def _blobs(self, shares: Array, of: Paint) -> Iterator[Array]:
        pooled = blur(shares, LIMITS.pooling * PIECE / COARSE) > LIMITS.painted
        solid = _opened(pooled, LIMITS.slim * of.girth / PIECE)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
        for label in 1 + np.flatnonzero(boxes[1:count, cv2.CC_STAT_AREA] >= LIMITS.least * self._area(of)):
            yield (np.argwhere(labels == label)[:, ::-1] + 0.5) * COARSE - 0.5

    def _area(self, of: Paint) -> float:
        """The blocks that a piece should cover. Where a king stands for all the chessmen, a pawn must still count."""
        return min(of.area, LIMITS.largest * self._board.pitch**2 if self._board.grid else np.inf) / COARSE**2

    def _piece(self, pixels: Array, apart: float) -> Seen:
        (rows, columns), mask = _blocks(pixels), self._mask(pixels)
        colour, under = paint.colour_of(self._matt, mask), np.median(self._empty[rows, columns], axis=0)
        gloss = float((self._matt[rows, columns, 0] - self._seen[rows, columns, 0]).mean())
        odds, painted = paint.likelihoods(colour, under, gloss, float(self._glare[rows, columns].mean()), self._colours)
        size = len(pixels) / self._area(self._paints[odds.argmax()])
        # Pooling has rounded the outline, so it is taken from the pixels again.
        outline = self._painted[odds.argmax()] * cv2.dilate(mask, np.ones((3, 3), np.uint8))
        middle = np.array([outline.sum(axis=axis) @ np.arange(outline.shape[1 - axis]) for axis in (0, 1)])
        middle /= outline.sum() + 1e-6
        names = {
            name: chance * each
            for of, chance in zip(self._paints, odds, strict=True)
            if chance > 0.01
            for name, each in (of.silhouettes.odds(outline, middle, COARSE) if self._carved else of.even_odds).items()
        }
        present = apart * painted / (1 + (LIMITS.even / size) ** 8)
        seen = one_of(names, present, pixels.mean(axis=0) + self._patch.origin)
        return replace(seen, fit=round(painted * float(odds.max()), 3))


def _blocks(pixels: Array) -> tuple[Array, Array]:
    """Their rows and columns in the coarse picture."""
    columns, rows = (pixels // COARSE).astype(int).T
    return rows, columns


def _parted(pixels: Array, longest: float) -> Iterator[tuple[Array, float]]:
    """Pieces of one paint that touch make a patch which is too long for one."""
    several = 1 / (1 + (longest / length_of(pixels)) ** 24)
    if several < LIMITS.unlikely:
        yield pixels, 1.0
        return
    offsets = pixels - pixels.mean(axis=0)
    along = offsets @ np.linalg.eigh(offsets.T @ offsets)[1][:, 1]
    sides = (along > 0).astype(np.int32)[:, None]
    ending = (cv2.TERM_CRITERIA_MAX_ITER, 5, 0)
    sides = np.asarray(cv2.kmeans(pixels.astype(np.float32), 2, sides, ending, 1, cv2.KMEANS_USE_INITIAL_LABELS)[1])
    smaller, larger = sorted((pixels[sides[:, 0] == side] for side in (0, 1)), key=len)
    yield from _parted(larger, longest)
    yield from ((part, several * apart) for part, apart in _parted(smaller, longest))


def _over_print(painted: Array, empty: Array) -> Array:
    """Dots and lines of the board stay dark under a translucent disc, and must not cut it to pieces."""
    side = round(LIMITS.dots * PIECE / COARSE) | 1
    kernel, bright = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)), empty[..., 0].copy()
    dark = cv2.morphologyEx(bright, cv2.MORPH_BLACKHAT, kernel) > bright / 2
    return np.array([np.where(dark, cv2.morphologyEx(each, cv2.MORPH_CLOSE, kernel), each) for each in painted])


def _bulky(painted: Array, strange: Array) -> Array:
    """1 under whatever is too large to be a piece."""
    bulk = np.max([_opened(each + strange > 0.5, LIMITS.bulk) for each in painted], axis=0)
    return _joined(bulk, _opened(painted.sum(axis=0) + strange > 0.5, LIMITS.sliver)).astype(np.float32)


def _joined(bulk: Array, mask: Array) -> Array:
    """With the parts of a mask that reach out from it, as fingers do."""
    for _ in range(round(LIMITS.fingers * PIECE / COARSE) if bulk.any() else 0):
        bulk = cv2.dilate(bulk, np.ones((3, 3), np.uint8)) & mask
    return bulk


def _opened(mask: Array, widths: float) -> Array:
    """The part of a mask that a disc so wide can reach."""
    radius = widths * PIECE / COARSE / 2
    core = cv2.distanceTransform(np.pad(mask, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1] > radius
    if not core.any():
        return core.astype(np.uint8)
    return (cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 3) <= radius).astype(np.uint8)
