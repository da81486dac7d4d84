"""Reads one photo by itself, with no rules and no memory."""

from collections.abc import Mapping
from dataclasses import dataclass

from vision.board.pose import BoardPose
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.exposure import Exposure
from vision.image.pictures import MONOCHROME, Picture, colourfulness
from vision.pieces.places import read_places
from vision.sight import Spot


@dataclass(frozen=True)
class Still:
    places: Mapping[str, Spot]
    pose: BoardPose


def read_photo(edition: Edition, picture: Picture, name: str = "the picture") -> Still:
    board = edition.kit.board
    if (legible := Exposure().legible(picture)) is None:
        raise UnreadableError(f"{name}: this edition's board is not in it, or is too dark to read. Add light.")
    picture = legible
    if _lacks_colour(edition, picture):
        raise UnreadableError(f"{name}: this photo is black and white, but the box was taught in colour. Use colour.")
    fit = board.locator.find(picture)
    absent = UnreadableError(f"{name}: this edition's board is not in it. Show the whole board, well lit and sharp.")
    if fit is None:
        raise absent
    warp = fit.pose.warp(board.window)
    above = warp.smooth(picture)
    framed = board.framed(warp, picture)
    readings = read_places(edition.kit, above, board.meter.measure(above), framed, edition.kit.tops(fit.pose, picture))
    if sum(reading.covered for reading in readings.values()) > len(board.places) / 2:
        # Something of the board's outline, such as its mirror image, but not the board.
        raise absent
    spots = {place: Spot(reading.pieces, reading.covered) for place, reading in readings.items()}
    return Still({place: spots.get(place, Spot(hidden=True)) for place in board.places}, fit.pose)


def _lacks_colour(edition: Edition, picture: Picture) -> bool:
    seen = colourfulness(picture)
    taught = (colourfulness(each) or 0 for each in (edition.kit.board.empty, edition.kit.pieces.pictures))
    return seen is not None and seen < MONOCHROME and max(taught) > 3 * MONOCHROME
