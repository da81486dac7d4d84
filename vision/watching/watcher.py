"""Follows a table through time: spends next to nothing while it is still, and reads only what has changed."""

from collections.abc import Mapping

from vision.board.pose import Pose
from vision.edition import Edition
from vision.image.pictures import Picture
from vision.image.shapes import PIECE
from vision.sight import Sight, Spot, Trouble, Zone
from vision.watching.board_watch import BoardWatch
from vision.watching.gate import Focus, Stillness
from vision.watching.tracker import Tracker
from vision.watching.zone_watch import ZoneWatch

DARK = 13
"""Of 255. In a picture that is darker than this on average, the lights are off."""
NAP = 1.5
"""Seconds between looks at the places while nothing stirs."""
TRUSTED = 8.0
"""Seconds for which a pose needs no checking, unless much of the board looks different."""
UPHEAVAL = 0.35


class Watcher:
    def __init__(self, edition: Edition, zones: Mapping[str, Zone]) -> None:
        self._kit, self._wanted = edition.kit, zones
        self._tracker, self._board = Tracker(edition.kit.board), BoardWatch(edition.kit)
        self._zones: dict[str, ZoneWatch] = {}
        self._zone_spots: Mapping[str, Spot] = {}
        self._checked_at: float | None = None
        self._picture: Picture | None = None
        self._focus = Focus()
        self._stillness, self._at_rest, self._glanced_at = Stillness(), False, 0.0

    @property
    def pose(self) -> Pose | None:
        return self._tracker.pose

    def look(self, picture: Picture, t: float) -> Sight:
        stirred = self._stillness.broken_by(picture)
        if self._stillness.brightness < DARK:
            return self._sight(t, Trouble.DARK)
        self._picture = picture
        if self._checked_at is None and not self._find(picture, t):
            return self._sight(t, Trouble.NO_BOARD)
        if not stirred and self._at_rest and t - self._glanced_at < NAP:
            return self._sight(t)
        self._stillness.remember()
        self._glanced_at = t
        self._board.glance(picture, t)
        places = self._board.due(t)
        zones = [zone for zone in self._zones.values() if zone.glance(picture, t)]
        self._at_rest = not (stirred or places or zones or self._board.upheaval or self._zones_move(t))
        if not places and not zones:
            return self._sight(t)
        if self._board.upheaval > UPHEAVAL or t - (self._checked_at or 0) > TRUSTED:
            pose = self.pose
            if not self._find(picture, t):
                return self._sight(t, Trouble.NO_BOARD)
            if self.pose is not pose:
                places, zones = self._board.due(t), []
        self._read(picture, t, places, zones)
        return self._sight(t)

    def crop(self, name: str) -> Picture | None:
        """A place or a zone in the latest picture, seen from above."""
        picture, board = self._picture, self._kit.board
        if picture is None or self.pose is None:
            return None
        if name in self._zones:
            return self._zones[name].warp(picture)
        if name not in board.places:
            return None
        reach = max(1.5 * PIECE, 0.9 * board.pitch)
        return self.pose.warp(board.window.around(board.places[name], reach).resized(2))(picture)

    def relative_zones(self) -> Mapping[str, Zone] | None:
        """The zones beside the board as it lies now, for finding them again when the camera stands elsewhere."""
        pose, table = self.pose, self._tracker.table
        if pose is None or table is None:
            return None
        moved = {}
        for name, watch in self._zones.items():
            corners = pose.picture_to_relative(table.relative_to_picture(watch.zone.corners)).round(3).tolist()
            moved[name] = Zone(watch.zone.holds, tuple((x, y) for x, y in corners), relative=True)
        return moved

    def _zones_move(self, t: float) -> bool:
        return any(zone.still_since >= t for zone in self._zones.values())

    def _find(self, picture: Picture, t: float) -> bool:
        tracker = self._tracker
        pose, table = tracker.pose, tracker.table
        self._at_rest = False
        self._checked_at = t if tracker.holds(picture, t) else None
        if tracker.pose and tracker.pose is not pose:
            self._board.aim(tracker.pose, picture)
        if tracker.table and table is None:
            self._zones = {name: ZoneWatch(self._kit, zone, tracker.table) for name, zone in self._wanted.items()}
        elif tracker.table and tracker.table is not table:
            for zone in self._zones.values():
                zone.aim(tracker.table)
        return self._checked_at is not None

    def _read(self, picture: Picture, t: float, places: list[int], zones: list[ZoneWatch]) -> None:
        above = self._board.warp(picture)
        if self._focus.is_lost(above, t):
            return
        light = self._kit.board.meter.measure(above)
        if places:
            self._board.read(places, above, light, t)
        for zone in zones:
            zone.read(picture, light.overall, t)

    def _sight(self, t: float, trouble: Trouble | None = None) -> Sight:
        spots = {name: zone.spot for name, zone in self._zones.items()}
        if spots != self._zone_spots:
            self._zone_spots = spots
        return Sight(t, self._board.spots, self._zone_spots, trouble)
