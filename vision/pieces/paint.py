"""Says of each pixel whether it is the board, the paint of a plain piece, or something else."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.image.light import DUSK
from vision.image.pictures import Array


@dataclass(frozen=True)
class Shades:
    """How one colour varies on a table. Brightness is in natural logs, and hue in shares of brightness."""

    darker: float
    brighter: float
    hue: float
    """One standard deviation."""
    fading: float = 0.0
    """The share by which the colour may be weaker or stronger for nothing."""


BOARD = Shades(darker=0.12, brighter=0.12, hue=0.03, fading=0.05)
SHADOW = Shades(darker=0.6, brighter=0.12, hue=0.035, fading=0.05)
PAINT = Shades(darker=0.4, brighter=0.25, hue=0.035, fading=0.15)
"""A solid piece has a lit side and a shaded one."""
BEYOND = 0.12
"""One standard deviation of log brightness, past those limits."""
SHADOW_COST, PAINT_COST, STRANGE_COST = 1.0, 1.5, 6.0
"""Negative log odds of each against the bare board, before a pixel is looked at."""


def cost(seen: Array, colour: Array, shades: Shades) -> Array:
    """The negative log likelihood that each pixel is a shade of a colour. Both are in opponent colours."""
    (bright, red, yellow), (usual, usual_red, usual_yellow) = (np.moveaxis(each, -1, 0) for each in (seen, colour))
    step = np.log((np.maximum(bright, 0) + DUSK) / (usual + DUSK))
    beyond = np.maximum(np.maximum(step - shades.brighter, -step - shades.darker), 0)
    lit = (bright + DUSK / 4) / (usual + DUSK / 4)
    strength = (red * usual_red + yellow * usual_yellow) / (usual_red**2 + usual_yellow**2 + 1)
    kept = np.clip(strength, lit * (1 - shades.fading), lit * (1 + shades.fading))
    off = (red - kept * usual_red) ** 2 + (yellow - kept * usual_yellow) ** 2
    spread = shades.hue * (bright + 1.5 * DUSK + 0.7 * np.hypot(red, yellow))
    return np.asarray(0.5 * (off / spread**2 + (beyond / BEYOND) ** 2), np.float32)


def board_cost(seen: Array, empty: Array) -> Array:
    return np.asarray(np.minimum(cost(seen, empty, BOARD), cost(seen, empty, SHADOW) + SHADOW_COST))


def shares(seen: Array, empty: Array, paints: Array) -> tuple[Array, Array]:
    """The probability at each pixel of each paint, and that of something which is neither paint nor board."""
    board = np.exp(-cv2.min(board_cost(seen, empty), 30))
    painted = np.array([np.exp(-cv2.min(cost(seen, paint, PAINT), 30) - PAINT_COST) for paint in paints])
    strange = np.float32(np.exp(-STRANGE_COST))
    total = board + painted.sum(axis=0) + strange
    return painted / total, strange / total
