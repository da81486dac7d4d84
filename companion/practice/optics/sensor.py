"""What the camera itself does to a picture: noise, the bands of mains light, and spoilt frames."""

import math
from functools import lru_cache

import cv2
import numpy as np

from companion.practice.geometry import Pixels
from companion.practice.optics.cloth import mottle
from companion.practice.optics.stamp import Region, Stamp, pixels
from companion.practice.room import FilmedRoom
from companion.practice.scene import Flaw

SPARE = 100_000
"""Noise is drawn once, this many values too long; each frame starts at another."""


def exposed(picture: Pixels, room: FilmedRoom, flaw: Flaw | None, rng: np.random.Generator) -> Pixels:
    """Always a new picture."""
    if flaw is Flaw.BLACK:
        return np.zeros_like(picture)
    if flaw is Flaw.BLURRED:
        picture = pixels(cv2.blur(picture, [int(side) for side in rng.integers(9, 32, 2)]))
    if flaw is Flaw.COVERED:
        picture = _behind_a_head(picture, room, rng)
    if room.lamp.flicker:
        top = rng.integers(len(picture))
        bands = _bands(room.lens.size, room.lamp.flicker)[top : top + len(picture)]
        picture = pixels(cv2.multiply(picture, bands, scale=1 / 128))
    start = rng.integers(SPARE)
    noise = _noise(picture.size, room.noise)[start : start + picture.size].reshape(picture.shape)
    picture = pixels(cv2.addWeighted(picture, 1, noise, 1, -128))
    if flaw is Flaw.TORN:
        picture[int(len(picture) * rng.uniform(0.35, 0.65)) :] = 128
    return picture


@lru_cache(maxsize=2)
def _noise(count: int, level: float) -> Pixels:
    # A prime number of grains, so that their repeats never line up in the picture.
    grains = np.random.default_rng(0).normal(128.5, level, 500_009).astype(np.uint8)
    return np.resize(grains, count + SPARE)


@lru_cache(maxsize=1)
def _bands(size: tuple[int, int], depth: float) -> Pixels:
    rows = 128.5 * (1 + depth * np.sin(np.arange(2 * size[1]) / size[1] * 3 * math.tau))
    return np.tile(rows.astype(np.uint8)[:, None, None], (1, size[0], 3))


def _behind_a_head(picture: Pixels, room: FilmedRoom, rng: np.random.Generator) -> Pixels:
    """So near the lens that it is out of focus and fills all but the corners. It sways a little."""
    width, height = 80, 60
    figure = np.zeros((height, width, 4), np.uint8)
    hair = 1 + 0.2 * mottle(np.random.default_rng(0), (height, width), (2.5, 25))
    head = np.zeros((height, width), np.uint8)
    cv2.ellipse(head, (40, 34), (43, 38), 0, 0, 360, (255,), -1)
    figure[head > 0] = np.dstack([hair[..., None] * (34, 52, 78) * room.lamp.strength, head])[head > 0]
    sway = np.array([[1, 0, rng.normal(0, 0.4)], [0, 1, rng.normal(0, 0.4)]])
    soft = cv2.GaussianBlur(cv2.warpAffine(figure, sway, (width, height), borderMode=cv2.BORDER_REPLICATE), (0, 0), 1)
    whole, picture = Region(0, 0, *room.lens.size), picture.copy()
    Stamp.of(whole, pixels(cv2.resize(soft, whole.size)), np.zeros(picture.shape[:2], np.uint8)).press(picture, whole)
    return picture
