"""Takes the room's light out of a picture of the board, and says where it differs from the empty board."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.image.pictures import Array, Picture, blur, shrink

SIDE = 125
"""Light is smooth, so it is measured on a picture of about this many pixels across."""
DUSK = 20.0
"""Added to a brightness before dividing by it, so that the noise in black print does not count as colour."""
OPPONENT = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.5, 0.5], [-0.5, 0.25, 0.25]], np.float32)
"""Blue, green and red to brightness, red against green, and yellow against blue."""


def opponent(picture: Array) -> Array:
    return cv2.transform(np.asarray(picture, np.float32), OPPONENT)


def tones(picture: Array) -> Array:
    """Log brightness and two hues. A shadow changes only the first."""
    brightness, red, yellow = cv2.split(opponent(picture))
    brightness = np.maximum(brightness, 0) + DUSK
    # Cameras agree least about strong colours and dark ones, so both are drawn together.
    scale = brightness + 2 * DUSK + cv2.magnitude(red, yellow)
    return cv2.merge([cv2.log(brightness), red / scale, yellow / scale])


def difference(seen: Array, expected: Array, slack: int = 3) -> Array:
    """How unlike two pictures are at each pixel; above 1 is a real difference.

    An edge may be `slack` pixels wide of where it was, and darkening counts for less, since that is what shadows do.
    """
    seen, expected, kernel = tones(seen), tones(expected), np.ones((slack, slack), np.uint8)
    above = cv2.transform(cv2.max(seen - cv2.dilate(expected, kernel), 0), np.array([[5, 24, 24]], np.float32))
    below = cv2.transform(cv2.max(cv2.erode(expected, kernel) - seen, 0), np.array([[2.2, 24, 24]], np.float32))
    return np.asarray(above + below)


@dataclass(frozen=True)
class Light:
    """seen = gain * taught + veil, where the veil is glare."""

    gain: Array
    veil: Array
    fading: Array
    """Takes the taught colours of the print to those that it has now."""
    factor: int
    """How many times smaller than the board's picture the gain and the veil are."""

    @cached_property
    def overall(self) -> Array:
        return np.asarray(np.median(self.gain[::4, ::4], axis=(0, 1)), np.float32)

    @cached_property
    def matt(self) -> "Light":
        """Without the veil. That is the lamp mirrored in a glossy board, and a solid piece mirrors it elsewhere."""
        return replace(self, veil=np.zeros_like(self.veil))

    def removed(self, above: Picture, corner: tuple[int, int] = (0, 0)) -> Array:
        """The part of the board that has this top left corner, as it would look in the teaching photo's light."""
        part = above.astype(np.float32)
        offset = (self.factor - 1) / 2
        to_small = np.array([[1, 0, corner[0] - offset], [0, 1, corner[1] - offset]]) / self.factor
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        gain, veil = (
            cv2.warpAffine(field, to_small, part.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for field in (self.gain, self.veil)
        )
        # In place, since fresh memory for each step costs more than its arithmetic.
        part -= veil
        part /= gain
        return np.asarray(part.clip(0, np.inf, out=part))

    def faded(self, empty: Array) -> Array:
        return cv2.transform(np.asarray(empty, np.float32), self.fading).clip(0, np.inf)


class LightMeter:
    def __init__(self, empty: Picture, piece: float, margin: int = 0) -> None:
        """The `margin` shows the table around the board, which need not be the one on which it was taught."""
        self._factor = 2 * max(round(max(empty.shape) / SIDE / 2), 1)
        self._empty = _small(empty, self._factor)
        self._reach = max(3, round(2 * piece / self._factor)) | 1
        self._brightness = cv2.transform(self._empty, OPPONENT[:1])
        rim = -(-margin // self._factor)
        self._on_board = np.pad(np.ones(np.subtract(self._empty.shape[:2], 2 * rim), bool), rim)
        y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in self._empty.shape[:2]), indexing="ij")
        self._terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1).astype(np.float32)

    def measure(self, above: Picture, smaller: int = 1) -> Light:
        """The picture may be `smaller` than the empty board's by a factor of two."""
        rows, columns, _ = self._empty.shape
        seen = _small(above, self._factor // smaller)[:rows, :columns]
        printed = same_print(seen, self._empty) & self._on_board
        broad = self._broad_gain(seen, printed)
        level = seen / broad
        bare = printed | (difference(level, self._empty) < 0.7)
        for _ in range(2):
            bare &= self._on_board
            gain, veil = self._local(level, bare)
            unlit = (level - veil) / gain
            fading = _fading(self._empty, unlit, bare)
            bare = difference(unlit, cv2.transform(self._empty, fading)) < np.where(printed, 1.5, 0.7)
        return Light(broad * gain, broad * veil, fading, self._factor)

    def _broad_gain(self, seen: Array, printed: Array) -> Array:
        """The lamp's colour and falloff: a quadratic for each channel, fitted where the print shows."""
        step = max(1, round(np.sqrt(printed.size / 1000)))
        every = (slice(None, None, step),) * 2
        ratios = np.log((cv2.blur(seen, (3, 3))[every] + 2) / (cv2.blur(self._empty, (3, 3))[every] + 2)).reshape(-1, 3)
        terms, trust = self._terms[every].reshape(-1, 6), np.where(printed, 1.0, 0.1 * self._on_board)[every].ravel()
        fitted = np.median(ratios[trust == 1] if printed.mean() > 0.05 else ratios, axis=0)
        bending = np.diag([1e-6, 1, 1, 2, 2, 2])
        for tolerance in (0.3, 0.2, 0.12, 0.08):
            weighted = terms.T * (trust / (1 + (abs(ratios - fitted).max(axis=1) / tolerance) ** 2) ** 2)
            moments, sums = weighted @ terms, weighted @ ratios
            grey = sums.mean(axis=1, keepdims=True)
            # Brightness varies freely over a table. Colour hardly does, and one ink says little about it.
            shape = np.linalg.solve(moments + 0.3 * bending, grey)
            shape = shape + np.linalg.solve(moments + 0.08 * moments[0, 0] * bending, sums - grey)
            fitted = terms @ shape
        return np.asarray(np.exp(self._terms @ shape.astype(np.float32)))

    def _local(self, level: Array, bare: Array) -> tuple[Array, Array]:
        """Shadows and glare: a line through the bare pixels nearby, drawn towards "no change" where they are few."""
        seen, empty = cv2.transform(level, OPPONENT[:1]), self._brightness
        weight = cv2.erode(bare.astype(np.uint8), np.ones((2, 2), np.uint8)).astype(np.float32)
        count, x, y, xx, xy = (self._nearby(weight * each) for each in (1, empty, seen, empty * empty, empty * seen))
        steady, clear = 150.0, 0.02
        determinant = (xx + steady) * (count + clear) - x * x
        veil = np.clip(((xx + steady) * y - x * (xy + steady)) / determinant, -20, 150)
        gain = np.clip((xy + steady - x * veil) / (xx + steady), 0.25, 3)
        return cv2.merge([gain] * 3), cv2.merge([veil] * 3)

    def _nearby(self, values: Array) -> Array:
        """A local mean that reaches further where pieces leave little to go by."""
        near, far = (cv2.blur(values, (reach, reach)) for reach in (self._reach, 3 * self._reach))
        return cv2.blur(near + 0.15 * far, (self._reach // 2 | 1,) * 2)


def _small(picture: Picture, factor: int) -> Array:
    return blur(shrink(picture, factor).astype(np.float32), 0.6)


def same_print(seen: Array, empty: Array) -> Array:
    """Where the board's own pattern shows, whatever the light."""
    first, second = (np.log(cv2.transform(np.asarray(each, np.float32), OPPONENT[:1]) + DUSK) for each in (seen, empty))

    def near(values: Array) -> Array:
        return cv2.blur(values, (7, 7))

    a, b = near(first), near(second)
    spread = np.maximum(near(first * first) - a * a, 0) * np.maximum(near(second * second) - b * b, 0)
    return np.asarray(near(first * second) - a * b > 0.88 * np.sqrt(spread) + 1e-4)


def _fading(empty: Array, unlit: Array, bare: Array) -> Array:
    """Inks fade, and lamps of different kinds render them differently: no gain can undo that."""
    rows, columns = np.nonzero(bare[::2, ::2])
    pixels = 2 * (rows * bare.shape[1] + columns)
    before, after = (each.reshape(-1, 3).take(pixels, axis=0).astype(np.float64) for each in (empty, unlit))
    terms = np.column_stack([before, np.full(len(before), 100.0)])
    change = np.linalg.solve(terms.T @ terms + 3000 * np.eye(4), terms.T @ (after - before))
    return np.asarray((np.eye(4, 3) + change).T * [1, 1, 1, 100], np.float32)
