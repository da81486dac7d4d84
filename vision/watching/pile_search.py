"""Finds the discard pile where nobody has marked it."""

from collections.abc import Sequence

import numpy as np

from vision.image.shapes import PIECE, Shape, lay_of
from vision.kit import Board
from vision.sight import Holds, Seen, Zone

ROW = (2.7, 0.5)
"""Widths of a card to either side, and heights before or behind, within which another card lies in its row."""
ROOM = 0.8
"""Heights of a card from the pile's middle to the edge of its zone."""


def pile_among(cards: Sequence[Seen]) -> Seen | None:
    """The first that can be a discard."""
    return next((card for card in cards if not card.face_down and card.is_a_piece), None)


def is_held(card: Seen, cards: Sequence[Seen], shape: Shape) -> bool:
    """Whether it lies in a row with two others, and so in front of a player. The computer's lie face up."""

    def is_beside(other: Seen) -> bool:
        along, across = abs(np.subtract(card.at, other.at) * PIECE @ lay_of((0, 0), np.radians(other.angle))[:, :2])
        return bool(shape.width / 2 < along < ROW[0] * shape.width and across < ROW[1] * shape.height)

    return sum(map(is_beside, cards)) >= 2


def zone_around(card: Seen, shape: Shape, board: Board) -> Zone:
    square = Shape(2 * ROOM * shape.height, 2 * ROOM * shape.height).outline()
    corners = board.window.relative(square + np.multiply(card.at, PIECE))
    return Zone(Holds.PILE, tuple((x, y) for x, y in corners.tolist()), relative=True)
