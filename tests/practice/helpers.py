"""What tests of any area need to film a scene. Boxes are drawn once for each process."""

from functools import cache

import numpy as np

from companion.practice.catalogue import PLAYERS
from companion.practice.geometry import lifted
from companion.practice.mishaps import CALM

SAVANNAH, CAFE = "savannah-cafe", "cafe-international"
SMALL = (640, 480)


@cache
def box_of(game, seed=0, mishaps=CALM):
    return PLAYERS[game].box(seed, mishaps)


def pixel_of(room, point, height=0.0):
    return room.lens.project(lifted([point], height))[0]


def colour_at(picture, pixel, reach=2):
    x, y = (round(side) for side in pixel)
    return picture[y - reach : y + reach + 1, x - reach : x + reach + 1].mean(axis=(0, 1))


def difference(one, other):
    return np.abs(one.astype(int) - other).max(axis=2)
