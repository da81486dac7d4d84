"""Proposes the zones beside the board from what the camera sees there."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from companion.games.teaching_plan import TeachingPlan
from companion.storage.setup import Corners
from vision.board.pose import BoardPose
from vision.image.pictures import Picture
from vision.teaching.beside import rows_beside

SAME_SIDE = 0.45
"""Of the board's side. Two zones whose middles are closer than this lie along the same side of it."""


def proposed_zones(
    teaching_plan: TeachingPlan[Any], usual: Mapping[str, Corners], picture: Picture, pose: BoardPose
) -> dict[str, Corners]:
    """Each zone goes round a row of tiles if there is one for it, and else stays, unless it is out of the picture."""
    zones = _on_rows(usual, _rows(teaching_plan, picture, pose))
    for name in (name for name in usual if name not in zones):
        free = (
            zone for zone in _sides(usual[name]) if all(_apart(zone, other) > SAME_SIDE for other in zones.values())
        )
        zones[name] = max(free, key=lambda zone: _in_view(zone, picture, pose), default=usual[name])
    return {name: zones[name] for name in usual}


def _rows(teaching_plan: TeachingPlan[Any], picture: Picture, pose: BoardPose) -> list[Corners]:
    if not (teaching_plan.grid and teaching_plan.row_of_tiles):
        return []
    rows = rows_beside(picture, pose, 1 / teaching_plan.grid[1], teaching_plan.row_of_tiles)
    return [tuple(map(tuple, row.round(3).tolist())) for row in rows]


def _on_rows(usual: Mapping[str, Corners], rows: list[Corners]) -> dict[str, Corners]:
    """With a row for everyone, the players keep their order round the table, and as far as possible their sides."""
    if len(rows) == len(usual):
        sitting = sorted(usual, key=lambda name: _bearing(usual[name]))
        rows = sorted(rows, key=_bearing)
        ways = [dict(zip(sitting, rows[turn:] + rows[:turn], strict=True)) for turn in range(len(rows))]
        return min(ways, key=lambda way: sum(_apart(usual[name], row) ** 0.5 for name, row in way.items()), default={})
    zones: dict[str, Corners] = {}
    for _, name, row in sorted((_apart(zone, row), name, row) for name, zone in usual.items() for row in rows):
        if name not in zones and row not in zones.values():
            zones[name] = row
    return zones


def _sides(zone: Corners) -> list[Corners]:
    """The zone where it is, across the board, and on the two other sides."""
    opposite = tuple((1 - x, 1 - y) for x, y in zone)
    return [zone, opposite, *(tuple((y, x) for x, y in one) for one in (zone, opposite))]


def _in_view(zone: Corners, picture: Picture, pose: BoardPose) -> bool:
    return bool((abs(pose.relative_to_picture(np.mean(zone, axis=0)) / picture.shape[1::-1] - 0.5) < 0.49).all())


def _apart(one: Corners, other: Corners) -> float:
    return math.dist(np.mean(one, axis=0), np.mean(other, axis=0))


def _bearing(zone: Corners) -> float:
    x, y = np.mean(zone, axis=0) - 0.5
    return math.atan2(y, x)
