"""Reads some places of the board, whichever kind of board it is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from vision.board.pose import Above
from vision.image.light import Light
from vision.image.patch import Patch
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE
from vision.kit import Board, Kit
from vision.pieces.confirmed import face_of
from vision.pieces.discs import read_discs
from vision.pieces.look import Look
from vision.pieces.plain import read_plain
from vision.pieces.sureness import allowing_for
from vision.pieces.tiles import read_tiles

NEIGHBOURHOOD = 6 * PIECE
"""Pixels. Places within one such square are read together, and those far apart pay nothing for the board between."""


def read_places(kit: Kit, above: Picture | Above, light: Light, places: Iterable[str], tops: Array) -> dict[str, Look]:
    read = _finder(kit)
    looks: dict[str, Look] = {}
    for group in _neighbourhoods(kit.board, list(places)):
        patch = Patch(kit, above, light, group, tops)
        looks |= {place: _with_face(_calibrated(look, kit), patch) for place, look in read(patch).items()}
    return looks


def _finder(kit: Kit) -> Callable[[Patch], dict[str, Look]]:
    if not kit.pieces.shape.printed:
        return read_plain
    # Only flat pieces on a grid keep to their own squares. All others may lean or lie over their neighbours.
    return read_tiles if kit.board.grid and not kit.pieces.height else read_discs


def _calibrated(look: Look, kit: Kit) -> Look:
    """A square holds one piece at the most."""
    pieces = [max(look.pieces, key=lambda seen: seen.presence)] if kit.board.grid and look.pieces else look.pieces
    return replace(look, pieces=tuple(allowing_for(kit.trials.mistakes, seen) for seen in pieces))


def _with_face(look: Look, patch: Patch) -> Look:
    shape = patch.kit.pieces.shape
    if look.covered or len(look.pieces) != 1 or not (shape.printed and look.pieces[0].fit):
        return look
    return replace(look, face=face_of(look.pieces[0], shape, patch.seen, patch.origin))


def _neighbourhoods(board: Board, places: list[str]) -> Iterator[list[str]]:
    while places:
        centres = np.array([board.places[place] for place in places])
        near = abs(centres - centres[0]).max(axis=1) < NEIGHBOURHOOD
        yield [place for place, is_near in zip(places, near, strict=True) if is_near]
        places = [place for place, is_near in zip(places, near, strict=True) if not is_near]
