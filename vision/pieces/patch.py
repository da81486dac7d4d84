"""A part of the board in one picture, ready to be read."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.board.pose import Above
from vision.image.light import DUSK, Light, difference, same_print
from vision.image.pictures import Array, Box, Picture, blur, shrink
from vision.image.shapes import PIECE, Shape, lay_of, mesh, sample
from vision.kit import Kit
from vision.pieces.match import FaceMatch

BURNT = np.interp(np.arange(256), (236, 248), (0, 1)).astype(np.float32)
"""For each level, how likely it is that the colour is brighter than the camera can show. JPEG smears the limit."""
FAINT = 0.1
"""The slope of log brightness, at half size, below which an edge may be wood grain that another lamp does not show."""
TRACE = 0.15
"""The share of an edge's strength below which it is gone."""


class Patch:
    """The board around some places, with the light taken out, beside what it looks like empty."""

    def __init__(self, kit: Kit, above: Picture | Above, light: Light, places: list[str], tops: Array) -> None:
        self._names = list(kit.board.places)
        centres = tops[[self._names.index(place) for place in places]]
        # A sleeve may be of a plain piece's very colour, and then only its size gives it away.
        size, reach = kit.board.window.size, kit.board.reach + (0.8 if kit.pieces.shape.printed else 2.2) * PIECE
        left, top = np.clip(centres.min(axis=0) - reach, 0, size).astype(int).tolist()
        right, bottom = np.clip(centres.max(axis=0) + reach + 1, 0, size).astype(int).tolist()
        box: Box = (slice(top, bottom), slice(left, right))
        self.kit, self.origin = kit, np.array([left, top])
        self._tops = tops - self.origin
        self.centres = dict(zip(places, centres - self.origin, strict=True))
        self._raw, self._light, self._corner = above[box], light, (left, top)
        self.burnt = cv2.LUT(self._raw, BURNT)
        """For each colour of each pixel, 1 where it is burnt out."""
        self.seen, self.empty = light.removed(self._raw, self._corner), light.faded(kit.board.empty[box])
        if self.burnt.max() > 0:
            # Glare burns out one colour before the others, so taking the glare away would tint all that it touches.
            self.seen += self.burnt * (self.empty - self.seen).clip(0, np.inf)

    @cached_property
    def matt(self) -> Array:
        """`seen`, for things that stand on the board and do not share its gloss."""
        return self._light.matt.removed(self._raw, self._corner)

    @cached_property
    def glare(self) -> Array:
        """1 where the board is burnt out all around, in some colour. No light can be measured there."""
        blue, green, red = cv2.split(self.burnt)
        around = cv2.blur(cv2.max(cv2.max(blue, green), red) * self.board_mask, (2 * PIECE,) * 2)
        return np.asarray(np.clip((around - 0.4) / 0.2, 0, 1))

    @cached_property
    def prepared(self) -> Array:
        return self.kit.piece_matcher.prepared(self.seen)

    @cached_property
    def softened(self) -> Array:
        return self.kit.piece_matcher.surveyor.softened(self.prepared)

    @cached_property
    def prepared_empty(self) -> Array:
        return self.kit.piece_matcher.prepared(self.empty)

    @cached_property
    def changed(self) -> Array:
        """1 where the empty board does not show."""
        return self._whole(difference(*self._halves) > 1)

    @cached_property
    def changed_on_board(self) -> Array:
        return np.asarray(self.board_mask * self.changed)

    @cached_property
    def board_mask(self) -> Array:
        """1 on the board. The margin shows the table on which the box was taught, so it always differs."""
        board, on_board = self.kit.board, np.zeros(self.seen.shape[:2], np.float32)
        left, top = np.maximum(board.margin - self.origin, 0)
        right, bottom = np.maximum(board.window.size - self.origin - board.margin, 0)
        on_board[top:bottom, left:right] = 1
        return on_board

    @cached_property
    def covered(self) -> Array:
        """1 where the board is not merely discoloured, by glare or a lamp, but its print is gone."""
        return np.asarray(self.changed_on_board * self._whole(~same_print(*self._halves)))

    @cached_property
    def print_edges(self) -> Array:
        """At half size, for each pixel: the strength of the empty board's edge there, and that again if it is gone.

        Glare and blur leave a part of each edge. A hand leaves nothing of those that it covers, whatever its colour.
        """
        now, before = (cv2.log(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) + DUSK) for each in self._halves)
        (x, y), (u, v) = (
            [cv2.Sobel(each, -1, 1 - axis, axis, scale=1 / 8) for axis in (0, 1)] for each in (now, before)
        )
        strength = u * u + v * v
        showing = np.clip(x * u + y * v, 0, strength)
        gone = (cv2.blur(showing - TRACE * strength, (3, 3)) < 0) & (strength > FAINT**2)
        return cv2.merge([strength, strength * gone])

    @cached_property
    def _halves(self) -> tuple[Array, Array]:
        return blur(shrink(self.seen, 2), 0.8), blur(shrink(self.empty, 2), 0.8)

    def _whole(self, mask: Array) -> Array:
        return cv2.resize(mask.astype(np.float32), self.seen.shape[1::-1])

    def beat_the_board(self, matches: Sequence[FaceMatch], worst: float) -> list[FaceMatch]:
        """The pieces that explain their pixels better than the board's own print, or their neighbours' edges, do."""
        matcher = self.kit.piece_matcher
        fair = [
            match
            for match in matches
            if match.misfit <= worst / 3
            or (match.misfit <= worst and matcher.share_explained(self.prepared, self.prepared_empty, match) >= 0.7)
        ]
        if not fair:
            return []
        boards = self.unlike_the_board([match.lay for match in fair])
        return [match for match, board in zip(fair, boards, strict=True) if match.misfit < board]

    def unlike_the_board(self, lays: Sequence[Array]) -> Array:
        """The misfit of the empty board under pieces laid so."""
        return self.kit.piece_matcher.misfits(self.prepared, self.prepared_empty, np.array(lays))

    def looks_bare(self, place: str) -> bool:
        """Whether the print on a place shows as a whole, though perhaps in deep shadow."""
        return bool(self.unlike_the_board([lay_of(self.centres[place], 0)])[0] < 0.22)

    def on_board(self, top: Array, overhang: float) -> bool:
        """Whether a piece whose top shows at this point stands on the board, or at most so far beyond its edge."""
        foot, board = self.foot(top) + self.origin, self.kit.board
        return bool(min(*foot, *(board.window.size - foot)) > board.margin - overhang)

    def place_at(self, point: Array) -> str | None:
        """The place to which a piece at this point belongs."""
        gaps = np.linalg.norm(self._tops - point, axis=1)
        return self._names[gaps.argmin()] if gaps.min() <= 1.3 * self.kit.board.reach else None

    def nearest_places(self, points: Array) -> Array:
        """For each point, the number of the place that is nearest to it."""
        return np.asarray(((self._tops**2).sum(axis=1) - 2 * points @ self._tops.T).argmin(axis=1))

    def place_under(self, point: Array) -> str | None:
        """The same, for something that lies flat on the board."""
        nearest = np.linalg.norm(self.kit.board.centres - self.origin - point, axis=1).argmin()
        return self.place_at(point + self._tops[nearest] - self.kit.board.centres[nearest] + self.origin)

    def foot(self, top: Array) -> Array:
        """Where a pawn stands whose top shows at this point."""
        nearest = np.linalg.norm(self._tops - top, axis=1).argmin()
        return np.asarray(top - self._tops[nearest] + self.kit.board.centres[nearest] - self.origin)


def share(mask: Array, centres: Array, shape: Shape) -> Array:
    """For each centre, how much of a shape around it the mask covers."""
    return np.asarray(sample(mask, centres[:, None] + _inside(shape)).mean(axis=1))


@lru_cache
def _inside(shape: Shape) -> Array:
    points = mesh(shape.width, shape.height, 3).reshape(-1, 2)
    return np.asarray(points[shape.depth(points) >= 0])
