"""Reads some places of the board, whichever kind of board it is."""

from collections.abc import Iterable, Iterator

import numpy as np

from vision.image.light import Light
from vision.image.patch import Patch
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE
from vision.kit import Board, Kit
from vision.pieces.discs import read_discs
from vision.pieces.look import Look
from vision.pieces.plain import read_plain
from vision.pieces.tiles import read_tiles

NEIGHBOURHOOD = 6 * PIECE
"""Pixels. Places within one such square are read together, and those far apart pay nothing for the board between."""


def read_places(kit: Kit, above: Picture, light: Light, places: Iterable[str], tops: Array) -> dict[str, Look]:
    read = (read_tiles if kit.board.grid else read_discs) if kit.pieces.shape.printed else read_plain
    looks: dict[str, Look] = {}
    for group in _neighbourhoods(kit.board, list(places)):
        looks |= read(Patch(kit, above, light, group, tops))
    return looks


def _neighbourhoods(board: Board, places: list[str]) -> Iterator[list[str]]:
    while places:
        centres = np.array([board.places[place] for place in places])
        near = abs(centres - centres[0]).max(axis=1) < NEIGHBOURHOOD
        yield [place for place, is_near in zip(places, near, strict=True) if is_near]
        places = [place for place, is_near in zip(places, near, strict=True) if not is_near]
