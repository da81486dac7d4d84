"""Reads some places of the board, whichever kind of board it is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from vision.board.pose import Above
from vision.image.light import Light
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE
from vision.kit import Board, Kit
from vision.pieces.confirmed import face_of
from vision.pieces.discs import read_discs
from vision.pieces.patch import Patch
from vision.pieces.plain import read_plain
from vision.pieces.reading import Reading
from vision.pieces.sureness import allowing_for
from vision.pieces.tiles import read_tiles

NEIGHBOURHOOD = 6 * PIECE
"""Pixels. Places within one such square are read together, and those far apart pay nothing for the board between."""


def read_places(
    kit: Kit, above: Picture | Above, light: Light, places: Iterable[str], tops: Array
) -> dict[str, Reading]:
    read = _finder(kit)
    readings: dict[str, Reading] = {}
    for group in _neighbourhoods(kit.board, list(places)):
        patch = Patch(kit, above, light, group, tops)
        readings |= {place: _with_face(_calibrated(reading, kit), patch) for place, reading in read(patch).items()}
    return readings


def _finder(kit: Kit) -> Callable[[Patch], dict[str, Reading]]:
    if not kit.pieces.shape.printed:
        return read_plain
    # Only flat pieces on a grid keep to their own squares. All others may lean or lie over their neighbours.
    return read_tiles if kit.board.grid and not kit.pieces.height else read_discs


def _calibrated(reading: Reading, kit: Kit) -> Reading:
    """A square holds one piece at the most."""
    pieces = reading.pieces
    if kit.board.grid and pieces:
        pieces = (max(pieces, key=lambda seen: seen.presence),)
    return replace(reading, pieces=tuple(allowing_for(kit.trials.mistakes, seen) for seen in pieces))


def _with_face(reading: Reading, patch: Patch) -> Reading:
    shape = patch.kit.pieces.shape
    if reading.covered or len(reading.pieces) != 1 or not (shape.printed and reading.pieces[0].fit):
        return reading
    return replace(reading, face=face_of(reading.pieces[0], shape, patch.seen, patch.origin))


def _neighbourhoods(board: Board, places: list[str]) -> Iterator[list[str]]:
    while places:
        centres = np.array([board.places[place] for place in places])
        near = abs(centres - centres[0]).max(axis=1) < NEIGHBOURHOOD
        yield [place for place, is_near in zip(places, near, strict=True) if is_near]
        places = [place for place, is_near in zip(places, near, strict=True) if not is_near]
