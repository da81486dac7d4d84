"""What the table is covered with."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from companion.practice.canvas import bgr
from companion.practice.geometry import Pixels

REPEAT = 720
"""Millimetres of pattern, at a pixel each. Beyond that it is mirrored."""


@dataclass(frozen=True)
class Tablecloth:
    weave: Literal["wood", "linen", "gingham", "dots"]
    light: str
    dark: str


CLOTHS = (
    Tablecloth("wood", "#d2a56e", "#9c6b3c"),
    Tablecloth("wood", "#a8703f", "#6b4122"),
    Tablecloth("linen", "#ece5d6", "#c5bba6"),
    Tablecloth("linen", "#5f8f78", "#3c6552"),
    Tablecloth("gingham", "#f1eee6", "#3f6fa8"),
    Tablecloth("gingham", "#f3ecdc", "#b8433a"),
    Tablecloth("dots", "#f2ead8", "#7d9fb0"),
)
DARK_CLOTHS = (Tablecloth("wood", "#3d2a20", "#201510"), Tablecloth("linen", "#2e3440", "#191c24"))


def mottle(rng: np.random.Generator, shape: tuple[int, int], grain: tuple[float, float]) -> np.ndarray:
    """Smooth noise of about unit size, in blots `grain` pixels wide and high."""
    coarse = rng.standard_normal((int(shape[0] / grain[1]) + 2, int(shape[1] / grain[0]) + 2), np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


@lru_cache(maxsize=4)
def woven(cloth: Tablecloth) -> Pixels:
    rng, shape = np.random.default_rng(0), (REPEAT, REPEAT)
    y, x = np.indices(shape, np.float32)
    threads = 0.07 * (mottle(rng, shape, (9, 1.2)) + mottle(rng, shape, (1.2, 9)))
    match cloth.weave:
        case "wood":
            plank = y // 120
            rings = np.sin(y / 2.6 + plank * 7 + 3.5 * mottle(rng, shape, (260, 45)))
            darkness = 0.42 + 0.11 * rings + 0.11 * mottle(rng, shape, (70, 1.6)) + 0.1 * np.sin(plank * 2.3)
            darkness[::120] = 1.25
        case "linen":
            darkness = 0.45 + 1.6 * threads + 0.05 * mottle(rng, shape, (120, 120))
        case "gingham":
            darkness = 0.45 * (x // 18 % 2 + y // 18 % 2) + 0.06 + threads / 2
        case "dots":
            darkness = np.clip(np.hypot((x + y // 40 % 2 * 20) % 40 - 20, y % 40 - 20) - 5, 0, 0.9) + threads / 2
    light, dark = np.array(bgr(cloth.light), np.float32), np.array(bgr(cloth.dark), np.float32)
    return np.asarray(np.clip(light + (dark - light) * darkness[..., None], 0, 255), np.uint8)
