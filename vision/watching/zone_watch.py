"""Watches one zone beside the board, and reads it whenever it has changed and come to rest."""

from dataclasses import replace

import cv2
import numpy as np

from vision.board.pose import BoardPose, Window
from vision.errors import UnreadableError
from vision.image.pictures import Array, Picture, scaled
from vision.image.shapes import PIECE
from vision.kit import Kit
from vision.pieces.pile import PileReader
from vision.pieces.rack import RackReader
from vision.pieces.reading import retry_time
from vision.sight import Holds, Point, Spot, Zone
from vision.watching.gate import NAP, SCALE, Glimpse, Stillness, changed

FURTHEST = 2.5
"""Widths of the board from its middle. Further out, a zone is at the horizon or is a slip of the finger."""


class ZoneWatch:
    def __init__(self, kit: Kit, zone: Zone, table: BoardPose) -> None:
        corners = np.array(zone.corners) if zone.relative else table.picture_to_relative(zone.corners)
        corners = np.clip(corners, 0.5 - FURTHEST, 0.5 + FURTHEST)
        self.zone = Zone(zone.holds, tuple((x, y) for x, y in corners.tolist()), relative=True)
        matcher = kit.card_matcher if zone.holds is Holds.PILE else kit.piece_matcher
        if matcher is None:
            raise UnreadableError("This edition knows no cards. Teach the box again, with a photo of its cards.")
        # A pile creeps over an evening; a row of tiles is kept where it is.
        margin = round(matcher.shape.height if zone.holds is Holds.PILE else 0.7 * PIECE)
        extent = np.maximum(np.ptp(corners, axis=0), 0.01)
        width, height = np.ceil(extent / kit.board.window.extent * kit.board.window.size).astype(int).tolist()
        self._window = Window(tuple(corners.min(axis=0)), tuple(extent), (width, height)).padded(margin)
        self._reader = (PileReader if zone.holds is Holds.PILE else RackReader)(matcher, self._window.pixels(corners))
        self._origin = kit.board.window.pixels(self._window.relative((0, 0))) / PIECE
        self.spot = Spot(hidden=True)
        self._read = self.spot
        self._last: Array | None = None
        self._as_read: Array | None = None
        self.still_since, self._retry_at = 0.0, np.inf
        self.aim(table)

    @property
    def focus(self) -> Point:
        """The middle of what it watches, measured as `Seen.at` is."""
        return self._on_table(self._reader.focus[0] / PIECE)

    def aim(self, table: BoardPose) -> None:
        self.warp, self._glimpse = table.warp(self._window), Glimpse(table, self._window)
        self._as_read = None
        self._reader.knocked()
        self._quiet_until = -np.inf

    def glance(self, picture: Picture, t: float, stillness: Stillness | None = None) -> bool:
        """Whether the zone needs reading."""
        if stillness and t < self._quiet_until and not stillness.broken_within(self._glimpse.extent):
            return False
        self._quiet_until = -np.inf
        now, last = self._glimpse(picture), self._last
        self._last = now
        if last is None or self._differ(now, last):
            self.still_since = t
            self.spot = self.spot if self.spot.hidden else replace(self.spot, hidden=True)
            return False
        if self._as_read is None or t >= self._retry_at or self._differ(now, self._as_read):
            return True
        self.spot, self._quiet_until = self._read, min(t + NAP, self._retry_at)
        return False

    def read(self, picture: Picture, gain: Array, t: float) -> None:
        reading = self._reader.read(scaled(self.warp(picture), 1 / gain), self.still_since)
        self._retry_at = retry_time(t, self.still_since) if reading.covered else np.inf
        if reading.covered:
            self._read = replace(self._read, hidden=True)
        else:
            pieces = tuple(replace(seen, at=self._on_table(seen.at)) for seen in reading.pieces)
            self._read = Spot(pieces, since=self.still_since if reading.since is None else reading.since)
        self.spot, self._as_read = self._read, self._last

    def _on_table(self, at: Array | Point) -> Point:
        x, y = (self._origin + at).round(3).tolist()
        return x, y

    def _differ(self, first: Array, second: Array) -> bool:
        centre, reach = self._reader.focus
        (left, top), (right, bottom) = (np.maximum((centre + way * reach) * SCALE, 0).astype(int) for way in (-1, 1))
        one, other = (each[top:bottom, left:right] for each in (first, second))
        return bool(one.size and changed(*(np.array(cv2.split(each)).reshape(1, 3, -1) for each in (one, other)))[0])
