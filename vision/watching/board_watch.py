"""Watches the board's places, and reads those that have changed and come to rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import dist

import numpy as np

from vision.board.pose import Above, BoardPose
from vision.image.light import Light
from vision.image.pictures import Array, Picture
from vision.kit import Kit
from vision.pieces.confirmed import Confirmed
from vision.pieces.places import read_places
from vision.pieces.reading import Reading, retry_time
from vision.pieces.sureness import CLEAR
from vision.sight import Seen, Spot
from vision.watching.gate import NAP, Gate, Glimpse, Stillness, changed


@dataclass(frozen=True)
class BoardWatchLimits:
    patience: float = 1.0
    """Seconds that a place in the midst of a disturbance must lie still. Most of those are under a hand that pauses."""
    unmoved: float = 0.08
    """Widths of a piece. A hand seldom puts one piece as near as this to where another lay."""
    most_at_once: int = 24
    """Places read in one frame, so that no frame holds up the camera. The first look reads them all."""


LIMITS = BoardWatchLimits()


class BoardWatch:
    def __init__(self, kit: Kit) -> None:
        board = kit.board
        self._kit, self._names = kit, list(board.places)
        self._neighbours = (np.linalg.norm(board.centres[:, None] - board.centres, axis=2) < 1.5 * board.pitch) * 1.0
        self._crowd = 4 if board.grid else 3
        self.spots: Mapping[str, Spot] = dict.fromkeys(self._names, Spot(hidden=True))
        self._read = list(self.spots.values())
        self._earlier = self._read.copy()
        """The clear reading before the latest. It holds again, unread, once a hand or its shadow has gone."""
        self._unread = np.ones(len(self._names), bool)
        self._busy = self._unread.copy()
        self._still_since = np.zeros(len(self._names))
        self._retry_at = np.full(len(self._names), np.inf)
        self._now = self._as_read = self._as_earlier = np.zeros(0)
        self._confirmed, self._faces = Confirmed(kit.pieces.shape, {}), dict[str, Array]()

    @property
    def upheaval(self) -> float:
        """The share of places that move or look different."""
        return float(self._busy[self._framed].mean()) if self._framed.any() else 1.0

    @property
    def unsettled(self) -> float:
        """The share of the places with pieces that move or look different."""
        held = [busy for busy, read in zip(self._busy.tolist(), self._read, strict=True) if read.pieces]
        return sum(held) / len(held) if held else 0.0

    def aim(self, pose: BoardPose, picture: Picture) -> None:
        board = self._kit.board
        self.warp, self._glimpse = pose.warp(board.window), Glimpse(pose, board.window)
        self._quiet_until = -np.inf
        self._tops = self._kit.tops(pose, picture)
        self._gate = Gate(self._tops, board.pitch * (0.42 if board.grid else 0.55), board.window.size)
        self._framed = np.isin(self._names, board.framed(self.warp, picture))
        self._now = self._gate.squares(self._glimpse(picture))
        if not self._as_read.size:
            self._as_read, self._as_earlier = self._now.copy(), np.full_like(self._now, np.nan)

    def glance(self, picture: Picture, t: float, stillness: Stillness) -> list[int]:
        """The places to read now."""
        if t < self._quiet_until and not stillness.broken_within(self._glimpse.extent):
            return []
        last, self._now = self._now, self._gate.squares(self._glimpse(picture))
        self._still_since[changed(self._now, last)] = t
        due = self.due(t)
        self._quiet_until = -np.inf if self._busy[self._framed].any() else min(t + NAP, self._retry_at.min())
        return due

    def due(self, t: float) -> list[int]:
        """The places to read, as the last glance showed them."""
        moving = self._still_since >= t
        different = self._unread | changed(self._now, self._as_read)
        for place in np.flatnonzero(different & ~moving):
            earlier = self._as_earlier[place : place + 1]
            if not np.isnan(earlier[0, 0, 0]) and not changed(self._now[place : place + 1], earlier)[0]:
                self._read[place], self._as_read[place], different[place] = self._earlier[place], earlier[0], False
                self._retry_at[place] = np.inf
        # A dark hand on a dark board can bring a piece without ever being seen to move.
        self._still_since[different & ~moving & ~self._busy] = np.nextafter(t, 0)
        busy = moving | different
        if busy.any() or self._busy.any():
            self._busy = busy
            self._publish()
        # Beside something that moves lies its shadow, and what is read there would only have to be read again.
        disturbed = (self._neighbours @ (busy & ~self._unread) >= self._crowd) | (self._neighbours @ moving > 0)
        calm = ~disturbed | (t - self._still_since >= LIMITS.patience)
        due = (different | (t >= self._retry_at)) & ~moving & calm & self._framed
        return list(np.flatnonzero(due & (self._unread | (due.cumsum() <= LIMITS.most_at_once))).tolist())

    @property
    def halved(self) -> Picture:
        """The board at the last glance, at half its size."""
        return self._glimpse.halved

    def confirm(self, layout: Mapping[str, Sequence[str]]) -> None:
        known = self._confirmed.faces
        faces = {
            layout[place][0]: face
            for place, face in self._faces.items()
            if len(layout.get(place, ())) == 1 and layout[place][0] not in known and not self.spots[place].hidden
            if any(layout[place][0] in seen.chances for seen in self.spots[place].pieces)
        }
        if faces:
            self._confirmed = Confirmed(self._confirmed.shape, {**known, **faces})

    def read(self, due: list[int], picture: Picture, light: Light, t: float) -> None:
        above = Above(self.warp, picture)
        readings = read_places(self._kit, above, light, [self._names[place] for place in due], self._tops)
        for place in due:
            reading = self._reconsidered(self._names[place], readings[self._names[place]])
            if not (self._read[place].hidden or self._unread[place]):
                self._earlier[place], self._as_earlier[place] = self._read[place], self._as_read[place]
            self._read[place] = self._merged(self._read[place], reading, float(self._still_since[place]))
            poor = reading.covered or any(_is_doubtful(seen) for seen in reading.pieces)
            self._retry_at[place] = retry_time(t, self._still_since[place]) if poor else np.inf
            if sorted(self._read[place].names) != sorted(self._earlier[place].names):
                self._as_earlier[place] = np.nan
        self._as_read[due] = self._now[due]
        self._unread[due] = self._busy[due] = False
        self._publish()

    def _reconsidered(self, place: str, reading: Reading) -> Reading:
        self._faces.pop(place, None)
        if reading.face is None:
            return reading
        self._faces[place], [seen] = reading.face, reading.pieces
        if seen.sureness >= CLEAR:
            return reading
        return replace(reading, pieces=(self._confirmed.second_opinion(seen, reading.face),))

    @staticmethod
    def _merged(before: Spot, reading: Reading, since: float) -> Spot:
        """A hidden place keeps what was known, and gains whatever plainly shows beside the thing that hides it."""
        if not reading.covered:
            return Spot(tuple(_at_its_best(seen, before) for seen in reading.pieces), since=since)
        shown = tuple(seen for seen in reading.pieces if seen.sureness >= CLEAR or (reading.dazzled and seen.fit))
        if all(seen.piece in before.names for seen in shown):
            return replace(before, hidden=True)
        return Spot(shown, hidden=True, since=since)

    def _publish(self) -> None:
        spots = dict(self.spots)
        for name, read, busy in zip(self._names, self._read, self._busy.tolist(), strict=True):
            if not busy:
                spots[name] = read
            elif not spots[name].hidden:
                spots[name] = replace(read, hidden=True)
        if spots != self.spots:
            self.spots = spots


def _is_doubtful(seen: Seen) -> bool:
    """Whether another look could help. It cannot tell apart pieces that each fit well."""
    return seen.presence < CLEAR or (seen.sureness < CLEAR and seen.fit < CLEAR)


def _at_its_best(seen: Seen, before: Spot) -> Seen:
    """A piece that has not moved is what it was, though a shadow now makes it look a little more like a rival."""
    if seen.sureness >= CLEAR:
        return seen
    unmoved = (old for old in before.pieces if old.piece in seen.rivals and dist(old.at, seen.at) < LIMITS.unmoved)
    return next((old for old in unmoved if old.sureness >= CLEAR), seen)
