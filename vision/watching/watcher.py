"""Follows a table through time: spends next to nothing while it is still, and reads only what has changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from vision.board.pose import BoardPose
from vision.edition import Edition
from vision.image.exposure import Exposure
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE
from vision.sight import Sight, Trouble, Zone
from vision.watching.board_watch import BoardWatch
from vision.watching.gate import NAP, Focus, Stillness
from vision.watching.pose_tracker import PoseTracker
from vision.watching.surroundings import Surroundings
from vision.watching.way_round import Layout, way_round


@dataclass(frozen=True)
class WatcherLimits:
    gloom: int = 25
    """Of 255. Where the board is not found in a picture that is darker than this on average, the light is to blame."""
    trusted: float = 8.0
    """Seconds for which a pose needs no checking, unless much of the board looks different."""
    upheaval: float = 0.35
    """The share of places that must move or look different to suggest that the board has moved."""
    upset: float = 0.6
    """The share of places with pieces that must look different at once to suggest that the picture has turned."""
    interruption: float = 1.0
    """Seconds without the board in which somebody may have hung the camera anew."""
    same_light: tuple[float, float] = (8.0, 0.1)
    """Seconds, and the change in the picture's brightness, within which the light on the zones needs no measuring."""


LIMITS = WatcherLimits()


class _Lighting(NamedTuple):
    gain: Array
    t: float
    brightness: float

    def holds(self, t: float, brightness: float) -> bool:
        return (
            t - self.t < LIMITS.same_light[0] and abs(brightness - self.brightness) < LIMITS.same_light[1] * brightness
        )


class Watcher:
    def __init__(self, edition: Edition, zones: Mapping[str, Zone]) -> None:
        self._kit = edition.kit
        self._tracker, self._board = PoseTracker(edition.kit.board, self._way_round), BoardWatch(edition.kit)
        self._around = Surroundings(edition.kit, zones)
        self._checked_at: float | None = None
        self._picture: Picture | None = None
        self._focus, self._exposure = Focus(), Exposure()
        self._lighting: _Lighting | None = None
        self._layout: Layout = {}
        self._seen_at = -inf
        self._stillness, self._at_rest, self._glanced_at = Stillness(), False, 0.0
        (left, top), (right, bottom) = (edition.kit.board.window.pixels([(0, 0), (1, 1)]) / PIECE).round(3).tolist()
        self._corners = ((left, top), (right, bottom))

    @property
    def pose(self) -> BoardPose | None:
        return self._tracker.pose

    def look(self, picture: Picture, t: float) -> Sight:
        legible = self._exposure.legible(picture)
        trouble = self._follow(legible, t) if legible is not None else Trouble.DARK
        if trouble is None:
            self._seen_at = t
        elif legible is None or self._stillness.brightness < LIMITS.gloom * self._exposure.gain:
            trouble, self._checked_at = Trouble.DARK, None
        return Sight(t, self._board.spots, self._around.spots(), trouble, self._around.cards, self._corners)

    def confirm(self, layout: Layout) -> None:
        """Takes note of the pieces that play has confirmed, by place. Call it before each frame.

        Those that show as they should become further examples. They also say which way round the board lies.
        """
        if layout != self._layout:
            self._layout = layout
            self._board.confirm(layout)

    def _follow(self, picture: Picture, t: float) -> Trouble | None:
        self._picture, stirred = picture, self._stillness.broken_by(picture)
        if self._checked_at is None and not self._find(picture, t, interrupted=t - self._seen_at > LIMITS.interruption):
            return Trouble.NO_BOARD
        if not stirred and self._at_rest and t - self._glanced_at < NAP:
            return None
        self._stillness.remember()
        self._glanced_at = t
        places = self._board.glance(picture, t, self._stillness)
        around = self._around.glance(picture, t, self._stillness)
        self._at_rest = not (stirred or places or around or self._board.upheaval or self._around.is_busy(t))
        if not places and not around:
            return None
        upset = self._board.unsettled > LIMITS.upset and bool(self._kit.board.locator.alike_turns)
        if upset or self._board.upheaval > LIMITS.upheaval or t - (self._checked_at or 0) > LIMITS.trusted:
            pose = self.pose
            if not self._find(picture, t, interrupted=upset):
                return Trouble.NO_BOARD
            if self.pose is not pose:
                places, around = self._board.due(t), False
        self._read(picture, t, places, around=around)
        return None

    def crop(self, name: str) -> Picture | None:
        """A place or a zone in the latest picture, seen from above."""
        picture, board = self._picture, self._kit.board
        if picture is None or self.pose is None:
            return None
        if name in self._around.zones:
            return self._around.zones[name].warp(picture)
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
        for name, zone in self._around.known_zones.items():
            corners = pose.picture_to_relative(table.relative_to_picture(zone.corners)).round(3).tolist()
            moved[name] = Zone(zone.holds, tuple((x, y) for x, y in corners), relative=True)
        return moved

    def _find(self, picture: Picture, t: float, *, interrupted: bool) -> bool:
        tracker = self._tracker
        pose, table = tracker.pose, tracker.table
        self._at_rest = False
        self._checked_at = t if tracker.holds(picture, t, interrupted=interrupted) else None
        if tracker.pose and tracker.pose is not pose:
            self._board.aim(tracker.pose, picture)
        if tracker.table and tracker.table is not table:
            self._around.aim(tracker.table, picture)
        return self._checked_at is not None

    def _way_round(self, picture: Picture, pose: BoardPose) -> BoardPose | None:
        last_seen = {place: spot.names for place, spot in self._board.spots.items() if spot.pieces}
        return way_round(self._kit, picture, pose, last_seen or self._layout)

    def _read(self, picture: Picture, t: float, places: list[int], *, around: bool) -> None:
        if self._focus.is_lost(self._board.halved, t):
            return
        if places or not (self._lighting and self._lighting.holds(t, self._stillness.brightness)):
            light = self._kit.board.meter.measure(self._board.halved, smaller=2)
            self._lighting = _Lighting(light.overall, t, self._stillness.brightness)
            if places:
                self._board.read(places, picture, light, t)
        if around:
            self._around.read(picture, self._lighting.gain, t)
