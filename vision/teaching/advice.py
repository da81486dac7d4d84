"""How a board sits in the camera's picture, for the people who aim it."""

from enum import StrEnum

import cv2
import numpy as np

from vision.image.pictures import Array, Picture

SMALL = 0.2
"""Of the picture. A board that fills less leaves a tile under 35 pixels wide in a picture of 1280 by 960."""
TIGHT = 0.03
"""Of the picture's side. With less room around it, a nudge pushes the board out."""
SLANTED = 0.8
"""The far edge's length over the near one's, when the camera looks 25 to 35 degrees from straight down."""


class Framing(StrEnum):
    GOOD = "good"
    NO_BOARD = "no-board"
    SMALL = "small"
    TIGHT = "tight"
    SLANTED = "slanted"


def framing(picture: Picture, corners: Array | None) -> Framing:
    if corners is None:
        return Framing.NO_BOARD
    shares = (corners / picture.shape[1::-1]).astype(np.float32)
    if min(shares.min(), 1 - shares.max()) < TIGHT:
        return Framing.TIGHT
    if cv2.contourArea(shares) < SMALL:
        return Framing.SMALL
    opposite = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1).reshape(2, 2)
    return Framing.SLANTED if (opposite.min(axis=0) / opposite.max(axis=0)).min() < SLANTED else Framing.GOOD
