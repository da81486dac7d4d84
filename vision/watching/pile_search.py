"""Finds the discard pile where nobody has marked it."""

from collections.abc import Sequence
from math import dist

import numpy as np

from vision.image.shapes import PIECE, Shape
from vision.kit import Board
from vision.sight import Holds, Seen, Zone

ROW = 2.7
"""Widths of a card. A card with two backs this near it lies in front of a player, and not on the pile."""
ROOM = 0.8
"""Heights of a card from the pile's middle to the edge of its zone."""


def pile_among(cards: Sequence[Seen], covering: Sequence[Seen], shape: Shape, *, guess: bool) -> Seen | None:
    """A card that was laid face up on another. Failing that, and if a `guess` will do, one that lies apart."""

    def apart(card: Seen) -> bool:
        return sum(other.face_down and dist(card.at, other.at) < ROW * shape.width / PIECE for other in cards) < 2

    likely = [*covering, *(filter(apart, cards) if guess else ())]
    return next((card for card in likely if not card.face_down and card.is_a_piece), None)


def zone_around(card: Seen, shape: Shape, board: Board) -> Zone:
    square = Shape(2 * ROOM * shape.height, 2 * ROOM * shape.height).outline()
    corners = board.window.relative(square + np.multiply(card.at, PIECE))
    return Zone(Holds.PILE, tuple((x, y) for x, y in corners.tolist()), relative=True)
