"""What the reader has learnt of a box: its empty board seen from above, and an example of each piece."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from vision.board.locate import Locator
from vision.board.pose import BoardPose, Warp, Window
from vision.image.light import LightMeter
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE, Examples
from vision.pieces.match import Matcher
from vision.pieces.palette import Paint, palette
from vision.sight import Point


@dataclass(frozen=True, eq=False)
class Board:
    empty: Picture
    window: Window
    """The part of the table that `empty` shows: the board, and a margin for pieces that overhang it."""
    margin: int
    taught: BoardPose
    places: Mapping[str, Point]
    """In pixels of `empty`."""
    grid: bool
    """A grid's place holds one piece, a track's any number."""

    @cached_property
    def centres(self) -> Array:
        return np.array(list(self.places.values()))

    @cached_property
    def pitch(self) -> float:
        """Pixels from a place to its neighbour."""
        gaps = np.linalg.norm(self.centres[:, None] - self.centres, axis=2)
        return float(np.median(np.sort(gaps, axis=1)[:, 1])) if len(gaps) > 1 else float(min(self.empty.shape[:2]))

    @property
    def reach(self) -> float:
        """How far from its place's centre a piece may lie, in pixels."""
        return self.pitch * (0.36 if self.grid else 0.5)

    def eye(self, pose: BoardPose, picture: Picture) -> Array:
        """Roughly where the camera is, in pixels of `empty`: across, down, and above the board."""
        across, down, corner = pose.in_space(picture).T
        normal = np.cross(across, down)
        x, y, z = np.linalg.solve(np.column_stack([across, down, normal / np.linalg.norm(normal)]), -corner)
        pixels = self.window.size[0] / self.window.extent[0] / np.linalg.norm(across)
        return np.array([*self.window.pixels((x, y)), abs(z) * pixels])

    def framed(self, warp: Warp, picture: Picture) -> list[str]:
        """The places that the picture shows."""
        columns, rows = self.centres.astype(int).T
        sources = warp.sources[rows, columns]
        inset = 0.3 * PIECE * warp.stride
        inside = ((sources >= inset) & (sources <= np.array(picture.shape[1::-1]) - inset)).all(axis=1)
        return [place for place, shown in zip(self.places, inside, strict=True) if shown]

    @cached_property
    def locator(self) -> Locator:
        # The margin is left out: it shows the table on which the box was taught.
        inner = slice(self.margin, -self.margin)
        return Locator(self.empty[inner, inner], self.window.padded(-self.margin), self.taught)

    @cached_property
    def meter(self) -> LightMeter:
        return LightMeter(self.empty, PIECE, self.margin)


@dataclass(frozen=True)
class Trials:
    """How the reader fared on a box's own examples."""

    missed: tuple[str, ...] = ()
    confused: tuple[tuple[str, str], ...] = ()
    mistakes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For a piece that was read, how often it was really another, which was not even among its rivals."""


@dataclass(frozen=True, eq=False)
class Kit:
    board: Board
    pieces: Examples
    cards: Examples | None
    trials: Trials = Trials()

    def tops(self, pose: BoardPose, picture: Picture) -> Array:
        """For each place, where the face of a piece on it shows when the board is seen from above."""
        centres, eye, height = self.board.centres, self.board.eye(pose, picture), self.pieces.height
        return np.asarray(centres + (centres - eye[:2]) * height / max(eye[2] - height, height, 1))

    @cached_property
    def palette(self) -> list[Paint]:
        return palette(self.pieces)

    @cached_property
    def piece_matcher(self) -> Matcher:
        return Matcher(self.pieces)

    @cached_property
    def card_matcher(self) -> Matcher | None:
        return Matcher(self.cards, cards=True) if self.cards else None
