"""A dining room: its cloth, its lamp and the camera above the table."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.practice.box import Box
from companion.practice.geometry import Point, Points, Pose, lifted
from companion.practice.mishaps import CALM, Mishap, Mishaps
from companion.practice.optics.cloth import CLOTHS, DARK_CLOTHS, Tablecloth
from companion.practice.optics.lens import Lens

DAYLIGHT, WARM = (1.04, 1.0, 0.97), (0.74, 0.92, 1.06)
"""Blue, green and red, as the camera's locked white balance sees them."""


@dataclass(frozen=True)
class Lamp:
    position: tuple[float, float, float] = (-500.0, -400.0, 1200.0)
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)
    strength: float = 1.0
    flicker: float = 0.0
    """The depth of the bands that mains light rolls through the picture."""
    glare: float = 0.0
    """How white the reflection of a lamp above the table is, in the board's varnish."""
    glare_at: Point = (0.0, 0.0)

    def shadow_of(self, points: Points) -> Points:
        """Where on the table the shadows of these points fall."""
        lamp = np.array(self.position)
        return np.asarray(lamp + (points - lamp) * lamp[2] / (lamp[2] - points[..., 2:]), np.float64)


@dataclass(frozen=True)
class FilmedRoom:
    cloth: Tablecloth
    lamp: Lamp
    lens: Lens
    noise: float = 2.0
    """In grey levels."""
    blur: float = 0.6
    """In pixels."""


def room_for(box: Box, seed: int | str, mishaps: Mishaps = CALM, size: tuple[int, int] | None = None) -> FilmedRoom:
    """A room drawn by lot, with the camera seeing the board and its zones."""
    rng = Random(f"room {seed}")
    poor = Mishap.POOR_CAMERA in mishaps
    lens = Lens(
        size or ((1024, 768) if poor else (1280, 960)),
        tilt=rng.uniform(20, 28) if poor else rng.uniform(2, 12),
        bearing=rng.uniform(0, 360),
        roll=rng.choice((0, 180) if box.size[0] > box.size[1] else (0, 90, 180, 270)) + rng.uniform(-6, 6),
        distance=rng.uniform(750, 950),
        aim=(rng.uniform(-8, 8), rng.uniform(-8, 8)),
        barrel=rng.uniform(0.06, 0.1) if poor else rng.uniform(0, 0.04),
    ).framing(_in_view(box), rng.uniform(0.94, 0.98))
    cloth = Random(f"cloth {seed}").choice(DARK_CLOTHS if Mishap.DARK_ON_DARK in mishaps else CLOTHS)
    noise, blur = (rng.uniform(3.5, 5), rng.uniform(0.7, 0.95)) if poor else (rng.uniform(1.5, 2.5), 0.6)
    return FilmedRoom(cloth, _lamp(rng, mishaps), lens, noise, blur)


def _in_view(box: Box) -> Points:
    (width, height), (beside, above) = box.size, box.margin
    across, down = (width + 2 * beside, height * 0.7), (width * 0.7, height + 2 * above)
    return lifted(point for size in (box.size, across, down) for point in Pose().corners(*size))


def _lamp(rng: Random, mishaps: Mishaps) -> Lamp:
    side, height, warmth = rng.uniform(0, math.tau), rng.uniform(1000, 1400), rng.random()
    blue, green, red = (cool + (warm - cool) * warmth for cool, warm in zip(DAYLIGHT, WARM, strict=True))
    return Lamp(
        (650 * math.cos(side), 650 * math.sin(side), height),
        (blue, green, red),
        strength=rng.uniform(0.6, 0.75) if Mishap.LAMP in mishaps else rng.uniform(0.8, 0.98),
        flicker=rng.uniform(0.04, 0.08) if Mishap.FLICKER in mishaps else 0.0,
        glare=rng.uniform(0.45, 0.7) if Mishap.GLARE in mishaps else 0.0,
        glare_at=(rng.uniform(-150, 150), rng.uniform(-90, 90)),
    )
