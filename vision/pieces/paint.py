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
    beyond: float = 0.12
    """One standard deviation of brightness, past its limits."""


BOARD = Shades(darker=0.12, brighter=0.12, hue=0.03, fading=0.05)
SHADOW = Shades(darker=0.6, brighter=0.12, hue=0.035, fading=0.05)
PAINT = Shades(darker=0.4, brighter=0.25, hue=0.035, fading=0.15)
"""A solid piece has a lit side and a shaded one."""
WHOLE = Shades(darker=0.15, brighter=0.15, hue=0.03, fading=0.25, beyond=0.13)
"""The median of a whole piece."""
BACKLIT = Shades(darker=0.85, brighter=0.15, hue=0.06, fading=0.4, beyond=0.13)
"""The same, with the lamp behind it. A pale piece can look dark, but a dark piece never looks pale."""
WASHED = Shades(darker=0.4, brighter=0.8, hue=0.03, fading=0.8)
"""Under glare, little is left of a paint but the direction of its hue."""
DISCOLOURED = Shades(darker=0.4, brighter=0.2, hue=0.04, fading=0.5)
"""A glossy board, where the lamp shone in it when it was taught, and no longer does."""
SHADOW_COST, PAINT_COST, STRANGE_COST = 1.0, 1.5, 6.0
"""Negative log odds of each against the bare board, before a pixel is looked at."""
BACKLIT_ODDS = ((2, 10), (0.03, 0.6))
"""Two levels of gloss on the board, and the odds at each that the lamp is behind a piece: that is when it shows."""
DISCOLOURED_COST, SKIN_COST = 1.5, 4.5
"""Negative log odds, against paint, that a patch is such a board, or is something else again."""
RELIEF, RELIEF_COST = 0.05, 2.5
"""The step in log brightness across a quarter of a piece that is more than noise, and its cost to an even board."""


def cost(seen: Array, colour: Array, shades: Shades) -> Array:
    """The negative log likelihood that each pixel is a shade of a colour. Both are in opponent colours."""
    (bright, red, yellow), (usual, usual_red, usual_yellow) = (np.moveaxis(each, -1, 0) for each in (seen, colour))
    step = np.log((np.maximum(bright, 0) + DUSK) / (usual + DUSK))
    beyond = np.maximum(np.maximum(step - shades.brighter, -step - shades.darker), 0)
    lit = (bright + DUSK / 4) / (usual + DUSK / 4)
    strength = (red * usual_red + yellow * usual_yellow) / (usual_red**2 + usual_yellow**2 + 1)
    kept = np.clip(strength, lit * (1 - shades.fading), lit * (1 + shades.fading))
    off = (red - kept * usual_red) ** 2 + (yellow - kept * usual_yellow) ** 2
    spread = shades.hue * (bright + 2 * DUSK + 0.7 * np.hypot(red, yellow))
    return np.asarray(0.5 * (off / spread**2 + (beyond / shades.beyond) ** 2), np.float32)


def board_cost(seen: Array, empty: Array) -> Array:
    return np.asarray(np.minimum(cost(seen, empty, BOARD), cost(seen, empty, SHADOW) + SHADOW_COST))


def shares(seen: Array, matt: Array, empty: Array, paints: Array, glare: Array | None = None) -> tuple[Array, Array]:
    """The probability at each pixel of each paint, and that of something which is neither paint nor board."""
    board = np.exp(-cv2.min(board_cost(seen, empty) + _relief(seen, empty), 30))
    painted = np.array([np.exp(-cv2.min(cost(matt, paint, PAINT), 30) - PAINT_COST) for paint in paints])
    if glare is not None and glare.any():
        board += glare * np.exp(-cv2.min(cost(matt, empty, WASHED), 30) - 1)
        painted += [glare * np.exp(-cv2.min(cost(matt, paint, WASHED), 30) - PAINT_COST - 1) for paint in paints]
    strange = np.float32(np.exp(-STRANGE_COST))
    total = board + painted.sum(axis=0) + strange
    return painted / total, strange / total


def _relief(seen: Array, empty: Array) -> Array:
    """The cost to the board of light and shade where it is even: a piece of its very colour still has those."""
    now, before = (np.log(np.maximum(each[..., 0], 0) + DUSK) for each in (seen, empty))
    kernel = np.ones((5, 5), np.uint8)
    contrast, printed = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, kernel) for each in (now, before))
    new = contrast - 1.3 * cv2.dilate(printed, np.ones((3, 3), np.uint8))
    nearby = np.clip(cv2.blur(np.maximum(new, 0), (5, 5)) / RELIEF - 1, 0, 1)
    # What looks just as the board did is board, and what is much darker may be a shadow, which has edges too.
    suspect = np.interp((now - before) / RELIEF, (-5, -3, -2, 0, 2), (0, 1, 1, 0, 1)).astype(np.float32)
    return np.asarray(nearby * suspect * RELIEF_COST)


def colour_of(colours: Array, mask: Array) -> Array:
    """The median colour under a mask, leaving out its edge and its darkest sixth, which may be shadow."""
    depth = cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 3)
    inner = colours[depth >= 0.3 * depth.max()]
    return np.asarray(np.median(inner[inner[:, 0].argsort()[len(inner) // 6 :]], axis=0))


def likelihoods(colour: Array, under: Array, gloss: float, glare: float, paints: Array) -> tuple[Array, float]:
    """For a patch with this median colour: the probability of each paint, and that it is paint at all.

    `under` is the colour of the empty board there, and `gloss` the brightness that the lamp's mirror image adds to it.
    """
    lit, backlit, washed = (
        np.exp(-cost(colour, paints, shades).astype(np.float64)) for shades in (WHOLE, BACKLIT, WASHED)
    )
    odds = lit + backlit * np.interp(gloss, *BACKLIT_ODDS) + washed * glare
    otherwise = np.exp(-cost(colour, under, DISCOLOURED) - DISCOLOURED_COST) + np.exp(-SKIN_COST)
    otherwise += glare * np.exp(-cost(colour, under, WASHED))
    hedged = odds + np.exp(-STRANGE_COST - 1)
    return hedged / hedged.sum(), float(odds.sum() / (otherwise + odds.sum()))
