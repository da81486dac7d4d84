"""The tiles that have come onto the board, in the order in which they came."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from companion.games.game import Layout
from companion.games.international.tiles import is_joker
from vision.sight import SURE, Seen, Spot

PLAINLY = 0.75
"""The sureness that it takes to overrule an earlier reading of a tile."""
MOVED_SECONDS = 6.0
"""A tile that shows on one chair, and is missed on another within this time, is one tile that was moved."""


@dataclass(frozen=True)
class Placed:
    place: str
    t: float
    tile: str
    rivals: tuple[str, ...] = ()
    sure: bool = True
    unseen_from: float = 0.0
    """When its place was last seen without it."""
    lifted: bool = False
    """A joker that has left again: either swapped by someone, or never played at all."""

    @property
    def key(self) -> tuple[str, float]:
        return self.place, self.t


class GuestsSeen:
    def __init__(self, layout: Layout) -> None:
        self.placed: list[Placed] = []
        self.astray: dict[str, str | None] = {}
        """What shows on each place whose guest should have stayed."""
        self._seated = {place: tiles[0] for place, tiles in layout.items()}
        self._spots: dict[str, Spot] = {}
        self._hidden_at: dict[str, float] = {}

    def observe(self, places: Mapping[str, Spot], open_turn: Collection[tuple[str, float]], t: float) -> None:
        """`open_turn` has the keys of the tiles that their player may still move or take back."""
        for place, spot in places.items():
            if spot.hidden:
                self._hidden_at.setdefault(place, t)
            if not spot.hidden and (spot is not self._spots.get(place) or place in self.astray):
                self._spots[place] = spot
                self.astray.pop(place, None)
                self._read(place, spot, open_turn, t)
            if not spot.hidden:
                self._hidden_at.pop(place, None)

    def _read(self, place: str, spot: Spot, open_turn: Collection[tuple[str, float]], t: float) -> None:
        last = next((each for each in reversed(self.placed) if each.place == place), None)
        seen = spot.pieces[0] if spot.pieces else None
        tile = last.tile if last else self._seated.get(place)
        if seen and tile is None:
            self._add(place, seen, spot.since)
        elif seen and tile in (seen.piece, *seen.rivals):
            if last and (last.lifted or (not last.sure and seen.sureness >= SURE)):
                self._replace(last, _read_as(last, seen))
        elif seen and tile and is_joker(tile) and seen.sureness >= SURE:
            if last and last.key in open_turn:
                self._replace(last, replace(last, lifted=True))
            self._add(place, seen, spot.since)
        elif last and (last.key in open_turn or self._moved(last, t)):
            self._withdrawn(last, seen, spot, open_turn)
        elif seen and last and not last.sure and seen.sureness >= SURE:
            self._replace(last, _read_as(last, seen))
        elif tile and not (last and last.lifted) and (seen is None or seen.sureness >= PLAINLY):
            self.astray[place] = seen and seen.piece

    def _withdrawn(self, last: Placed, seen: Seen | None, spot: Spot, open_turn: Collection[tuple[str, float]]) -> None:
        if seen and seen.sureness < SURE:
            return
        if is_joker(last.tile):
            self._replace(last, replace(last, lifted=True))
        else:
            self.placed.remove(last)
            self._read(last.place, spot, open_turn, spot.since)

    def _moved(self, last: Placed, t: float) -> bool:
        newest = self.placed[-1]
        return last in self.placed[-3:-1] and newest.tile == last.tile and t - newest.t < MOVED_SECONDS

    def _add(self, place: str, seen: Seen, t: float) -> None:
        self.placed.append(_read_as(Placed(place, t, seen.piece, unseen_from=self._hidden_at.get(place, t)), seen))
        self.placed.sort(key=lambda each: each.t)

    def _replace(self, old: Placed, new: Placed) -> None:
        self.placed[self.placed.index(old)] = new


def _read_as(placed: Placed, seen: Seen) -> Placed:
    return replace(placed, tile=seen.piece, rivals=seen.rivals[:2], sure=seen.sureness >= SURE, lifted=False)
