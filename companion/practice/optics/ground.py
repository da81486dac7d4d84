"""What changes seldom in a picture: the cloth with the board on it, and the light that falls on them."""

import cv2
import numpy as np

from companion.practice.box import Box
from companion.practice.geometry import Pixels, Points, Pose
from companion.practice.optics.cloth import REPEAT, woven
from companion.practice.optics.lens import Lens
from companion.practice.optics.stamp import Region, Stamp, pixels
from companion.practice.room import FilmedRoom

SMOOTH = 16
"""Light is worked out for every so many pixels, and the rest filled in."""
BOARD_HEIGHT = 2.0
GLARE_RADIUS = 55.0


def ground(box: Box, pose: Pose, room: FilmedRoom) -> Pixels:
    """Their own colours, before any light."""
    lens, table = room.lens, room.lens.survey(4)
    picture = _mapped(woven(room.cloth), table + REPEAT / 2, lens, cv2.BORDER_REFLECT)
    size = [round(side * lens.dots * 1.3) for side in box.size]
    art = cv2.cvtColor(cv2.resize(box.board, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA)
    if box.ridge:
        # The half that slopes away from the lamp is darker.
        away = art[:, : size[0] // 2] if room.lamp.position[0] > 0 else art[:, size[0] // 2 :]
        away[..., :3] = away[..., :3] * 0.94
    rise = box.ridge * np.clip(1 - np.abs(_on_board(table, pose)[..., :1]) / (box.size[0] / 2), 0, 1)
    seen = _on_board(table + (lens.position[:2] - table) * rise / lens.position[2], pose)
    board = _mapped(pixels(art), (seen / box.size + 0.5) * size - 0.5, lens, cv2.BORDER_CONSTANT)
    rim = cv2.blur(board[..., 3], [round(2 * BOARD_HEIGHT * lens.dots) | 1] * 2)
    whole = Region(0, 0, *lens.size)
    Stamp.of(whole, board, cv2.convertScaleAbs(rim, alpha=0.7)).press(picture, whole)
    return picture


def light(room: FilmedRoom) -> Pixels:
    """In 128ths: the lamp's pool, the walls' even glow, and the lens's dark corners."""
    lamp, table = room.lamp, room.lens.survey(SMOOTH)
    x, y, height = lamp.position
    pool = ((height**2 + x**2 + y**2) / (height**2 + ((table - (x, y)) ** 2).sum(axis=2))) ** 1.5
    down, across = np.meshgrid(*(np.linspace(-1, 1, side) for side in table.shape[:2]), indexing="ij")
    gain = lamp.strength * (0.6 + 0.4 * pool) * (1 - 0.09 * (down**2 + across**2))
    return _spread(128 * gain[..., None] * lamp.colour, room.lens)


def glare(room: FilmedRoom) -> Pixels:
    """The lamp as the board's varnish mirrors it, in 255ths of white."""
    away = ((room.lens.survey(SMOOTH) - room.lamp.glare_at) ** 2).sum(axis=2, keepdims=True) / GLARE_RADIUS**2
    shine = room.lamp.glare * room.lamp.strength * (0.8 * np.exp(-away) + 0.2 * np.exp(-away / 5))
    return _spread(255 * shine * room.lamp.colour, room.lens)


def led_glow(colours: Points, at: tuple[float, float], lens: Lens) -> Pixels:
    """In 128ths: what LEDs on a panel beside the board add to the light."""
    near = 1 / (1 + ((lens.survey(SMOOTH) - at) ** 2).sum(axis=2, keepdims=True) / 220**2)
    return _spread(128 * (1 + 0.2 * near * colours.sum(axis=0) / 255), lens)


def _on_board(points: Points, pose: Pose) -> Points:
    turn = np.array([Pose(angle=pose.angle).at(*axis).point for axis in ((1, 0), (0, 1))])
    return np.asarray((points - pose.point) @ turn.T, np.float64)


def _mapped(art: Pixels, coarse: Points, lens: Lens, border: int) -> Pixels:
    fine = cv2.resize(coarse.astype(np.float32), lens.size)
    return pixels(cv2.remap(art, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, borderMode=border))


def _spread(coarse: np.ndarray, lens: Lens) -> Pixels:
    return pixels(cv2.resize(np.clip(coarse + 0.5, 0, 255).astype(np.uint8), lens.size))
