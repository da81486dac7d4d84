"""Arms over the table. Each is modelled once, then only warped into place, at half the picture's size."""

import math
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from companion.practice.canvas import bgr
from companion.practice.geometry import Pixels, Points
from companion.practice.optics.cloth import mottle
from companion.practice.optics.stamp import Region, Stamp, pixels, premultiplied, warped
from companion.practice.optics.things import SHADOW
from companion.practice.room import FilmedRoom
from companion.practice.scene import Arm, Gesture, Person

WIDTH, LENGTH, AHEAD = 170, 1300, 30
"""Of the model, in millimetres at a pixel each. AHEAD is from its top edge to where the fingers meet."""
CUFF = 235
RISE = 0.16
"""An arm slopes up towards its shoulder."""
SHUTTER = 0.08
"""The share of a frame's time for which the shutter is open, which smears what moves."""

Limb = tuple[tuple[float, float, float], ...]
"""Its joints: across, along and radius."""

_PALM: tuple[Limb, ...] = (
    ((-14, 82, 19), (-2, 140, 21)),
    ((10, 78, 20), (8, 140, 22)),
    ((33, 88, 17), (14, 140, 20)),
    ((6, 135, 28), (5, 170, 26), (4, 260, 35)),
)
_FINGERS: dict[Gesture, tuple[Limb, ...]] = {
    Gesture.PINCH: (
        ((-14, 128, 18), (-42, 80, 12), (-35, 42, 10.5), (-19, 13, 9)),
        ((-19, 72, 12), (-10, 30, 10), (2, -2, 8)),
        ((2, 66, 12), (13, 24, 10), (19, 2, 8)),
        ((22, 70, 11), (32, 34, 9.5), (35, 18, 8)),
        ((39, 80, 10), (49, 54, 8.5), (50, 40, 7)),
    ),
    Gesture.POINT: (
        ((-14, 128, 18), (-39, 90, 12), (-33, 58, 9.5)),
        ((-17, 72, 12), (-10, 28, 9.5), (-2, -12, 7.5)),
        ((3, 68, 12), (6, 48, 10.5)),
        ((22, 72, 11), (25, 54, 10)),
        ((39, 82, 10), (42, 66, 8.5)),
    ),
    Gesture.FLAT: (
        ((-14, 128, 18), (-48, 92, 12), (-68, 56, 9)),
        ((-19, 72, 12), (-28, 26, 9.5), (-33, -8, 7.5)),
        ((2, 66, 12), (1, 18, 9.5), (0, -20, 8)),
        ((22, 70, 11), (27, 24, 9), (30, -10, 7.5)),
        ((39, 80, 10), (53, 46, 8), (61, 20, 6.5)),
    ),
}
_SLEEVE: Limb = ((4, CUFF - 40, 39), (2, 400, 50), (0, LENGTH, 62))


def stamp_of(arm: Arm, room: FilmedRoom, half_light: Pixels) -> Stamp | None:
    """None if neither the arm nor its shadow is in the picture."""
    lens, build = room.lens, arm.person.build
    art = _model(arm.person, arm.gesture)[: AHEAD + round(math.dist(arm.tip, arm.person.shoulder) / build)]
    corners, tip = _corners(arm, len(art)), np.array([*arm.tip, arm.z])
    outlines = lens.pinhole(np.array([corners, room.lamp.shadow_of(corners)])) + lens.project(tip) - lens.pinhole(tip)
    half = Region.around(outlines / 2, 12).within(Region(0, 0, half_light.shape[1], half_light.shape[0]))
    if half is None:
        return None
    seen, cast = outlines / 2 - half[:2]
    smear = np.abs(lens.pinhole(tip + np.array([*arm.speed, 0])) - lens.pinhole(tip)) * SHUTTER / 2
    figure = cv2.blur(warped(art, seen, half.size), [int(side) | 1 for side in smear])
    shadow = cv2.blur(warped(art[..., 3], cast, half.size), [int(11 * lens.dots) | 1] * 2)
    small = Stamp.of(half, pixels(figure), cv2.convertScaleAbs(shadow, alpha=0.8 * SHADOW))
    ink = cv2.multiply(small.ink, half_light[half.slices], scale=1 / 128)
    patch = Region(*(2 * side for side in half))
    return Stamp(patch, pixels(cv2.resize(small.through, patch.size)), pixels(cv2.resize(ink, patch.size)))


def _corners(arm: Arm, length: int) -> Points:
    back = np.subtract(arm.person.shoulder, arm.tip) / math.dist(arm.person.shoulder, arm.tip)
    along, across = np.array([*back, RISE]), np.array([back[1], -back[0], 0])
    offsets = [(-WIDTH / 2, -AHEAD), (WIDTH / 2, -AHEAD), (WIDTH / 2, length - AHEAD), (-WIDTH / 2, length - AHEAD)]
    return np.asarray((*arm.tip, arm.z) + np.array(offsets) @ np.array([across, along]) * arm.person.build)


@lru_cache(maxsize=16)
def _model(person: Person, gesture: Gesture) -> Pixels:
    rng, shape = np.random.default_rng(0), (LENGTH, WIDTH)
    hand, sleeve = _relief(_PALM + _FINGERS[gesture]), _relief((_SLEEVE,))
    sleeve[: AHEAD + CUFF] = 0
    clothed = sleeve > 0
    folds = np.where(clothed, 2.2 * mottle(rng, shape, (45, 16)), 0.25 * mottle(rng, shape, (9, 14)))
    relief = cv2.GaussianBlur(np.maximum(hand, sleeve) + folds, (0, 0), 1.6)
    down, across = np.gradient(relief)
    shade = 0.5 + 0.5 * (1 + 0.3 * across + 0.2 * down) / np.sqrt(1 + across**2 + down**2)
    colour = np.where(clothed[..., None], bgr(person.sleeve), bgr(person.skin))
    if person.striped:
        colour[clothed & (np.arange(LENGTH) % 34 < 11)[:, None]] = bgr("#e9e4d8")
    alpha = cv2.GaussianBlur(((hand > 0) | clothed).astype(np.float32) * 255, (0, 0), 0.7)
    return premultiplied(pixels(np.clip(np.dstack([colour * shade[..., None], alpha]), 0, 255)))


def _relief(limbs: tuple[Limb, ...]) -> np.ndarray:
    """How thick the limbs are at each point, each taken as a row of balls."""
    relief = np.zeros((LENGTH, WIDTH), np.float32)
    for limb in limbs:
        for start, end in pairwise(limb):
            top, bottom = sorted((start[1] + AHEAD, end[1] + AHEAD))
            rows = slice(max(int(top - 40), 0), min(int(bottom + 40), LENGTH))
            y, x = np.mgrid[rows, :WIDTH].astype(np.float32)
            x, y = x - WIDTH / 2 - start[0], y - AHEAD - start[1]
            dx, dy, widening = np.subtract(end, start)
            share = np.clip((x * dx + y * dy) / (dx**2 + dy**2), 0, 1)
            inside = (start[2] + widening * share) ** 2 - (x - dx * share) ** 2 - (y - dy * share) ** 2
            relief[rows] = np.maximum(relief[rows], np.sqrt(np.maximum(inside, 0)) * 0.7)
    return relief
