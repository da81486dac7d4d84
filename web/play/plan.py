"""Where a board's places lie on the screen: as they were taught, and turned to suit this device."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from vision.sight import Point
from web.play.own_box import Face, own_box, pictured_box
from web.preferences import preference

RIM = 0.68
"""Of the pitch: the room between the middle of an outermost place and the edge of the drawing."""
ARROW_GAP = 0.3
"""Of the pitch: how far short of a place's middle an arrow stops."""
SCENERY_GAP = 1.0
"""Of the pitch: how far scenery keeps from the middle of any place."""


@dataclass(frozen=True)
class BoardPlan:
    """In the units of the board's SVG. Only the photo is turned as a whole: pieces and numbers stay upright."""

    places: Mapping[str, Point]
    pitch: float
    """From a place to its neighbour."""
    degrees: int
    photo: Face | None
    photo_size: Point
    """Before it is turned about its top left corner, which is the origin."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        points = np.array([*self.places.values()])
        if self.photo:
            corners = np.array([(0, 0), _turned(self.photo_size, self.degrees)])
            points = np.vstack([points - self.pitch / 2, points + self.pitch / 2, corners])
        rim = self.pitch * (0.04 if self.photo else RIM)
        (left, top), (width, height) = points.min(axis=0) - rim, np.ptp(points, axis=0) + 2 * rim
        return round(left), round(top), round(width), round(height)

    def heading(self, origin: str, goal: str) -> int:
        """Degrees clockwise from pointing right."""
        (x, y), (u, v) = self.places[origin], self.places[goal]
        return round(math.degrees(math.atan2(v - y, u - x)))

    def arrow(self, origin: str, goal: str) -> str:
        """An SVG path that bows towards the middle of the board, clear of the places in between."""
        start, end = complex(*self.places[origin]), complex(*self.places[goal])
        left, top, width, height = self.bounds
        middle, along = (start + end) / 2, (end - start) / abs(end - start)
        bow = along * 1j * (0.65 * self.pitch + 0.12 * abs(end - start))
        bend = min(middle + bow, middle - bow, key=lambda at: abs(at - complex(left + width / 2, top + height / 2)))
        start, end = (at + (bend - at) / abs(bend - at) * ARROW_GAP * self.pitch for at in (start, end))
        return "M{} Q{} {}".format(*(f"{at.real:.0f},{at.imag:.0f}" for at in (start, bend, end)))

    def clearings(self, most: int) -> list[Point]:
        """The emptiest spots, for scenery."""
        left, top, width, height = self.bounds
        rim = RIM * self.pitch
        across, down = np.linspace(left + rim, left + width - rim, 25), np.linspace(top + rim, top + height - rim, 25)
        spots = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        gaps = np.linalg.norm(spots[:, None] - np.array([*self.places.values()]), axis=2).min(axis=1)
        found: list[Point] = []
        while len(found) < most and gaps.max() >= SCENERY_GAP * self.pitch:
            spot = spots[gaps.argmax()]
            found.append((round(spot[0]), round(spot[1])))
            gaps = np.minimum(gaps, np.linalg.norm(spots - spot, axis=1))
        return found


def board_plan(usual: Mapping[str, Point], pitch: float) -> BoardPlan:
    """`usual` is the game's own layout, for a box that was not taught or no longer has these places."""
    box, degrees = own_box(), int(preference("turn"))
    places, photo, size = usual, None, (0.0, 0.0)
    if box and box.places.keys() >= usual.keys():
        aspect = box.board.aspect
        taught = {place: (box.places[place][0] * aspect, box.places[place][1]) for place in usual}
        scale = pitch / _pitch(taught.values())
        places = {place: (x * scale, y * scale) for place, (x, y) in taught.items()}
        photo, size = box.board if pictured_box() else None, (round(aspect * scale), round(scale))
    return BoardPlan({place: _turned(at, degrees) for place, at in places.items()}, pitch, degrees, photo, size)


def _pitch(places: Collection[Point]) -> float:
    points = np.array([*places])
    return float(np.median(np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1]))


def _turned(at: Point, degrees: int) -> Point:
    turned = complex(*at) * 1j ** (degrees // 90)
    return round(turned.real), round(turned.imag)
