"""The family's own box on the page: where its places lie and, for paired devices, its pictures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, Response, abort, g, url_for

from companion.storage.errors import NotFoundError
from companion.storage.setup import Setup
from companion.storage.shelf import Shelf
from vision.errors import UnreadableError
from vision.image.pictures import jpeg
from vision.sight import Point
from vision.teaching import likeness
from web.answers import table

routes = Blueprint("own_box", __name__, url_prefix="/editions/<key>/pictures")


class Face(NamedTuple):
    """What a shape on the page is filled with, to look like the board or like one piece."""

    id: str
    address: str
    aspect: float
    """Width over height."""
    round: bool
    picture: bytes


@dataclass(frozen=True)
class OwnBox:
    places: Mapping[str, Point]
    """Relative to the board."""
    board: Face
    pieces: Mapping[str, Face]

    @property
    def faces(self) -> list[Face]:
        return [self.board, *self.pieces.values()]


@routes.app_template_global()
def draw_box_of(setup: Setup | None) -> None:
    """The rest of this page is drawn as the box of this game. Without this call, as the usual box."""
    g.own_box = _box(setup.edition) if setup and setup.edition else None


def own_box() -> OwnBox | None:
    box: OwnBox | None = g.get("own_box")
    return box


@routes.app_template_global()
def pictured_box() -> OwnBox | None:
    """Pictures are for paired devices alone."""
    return own_box() if g.trusted else None


@routes.app_template_global()
def own_face(piece: str) -> Face | None:
    box = pictured_box()
    return box.pieces.get(piece) if box else None


@routes.get("/<int:number>.jpg")
def picture(key: str, number: int) -> Response:
    box = _box(key)
    if box is None or number >= len(box.faces):
        abort(404)
    return Response(box.faces[number].picture, mimetype="image/jpeg")


def _box(key: str) -> OwnBox | None:
    """A game outlives its edition, and is then drawn as the usual box."""
    shelf = table().shelf
    shelved = next((one for one in shelf.entries() if one.id == key and one.game), None)
    try:
        return _drawn(shelf, key, shelved.fingerprint) if shelved else None
    except (NotFoundError, UnreadableError):
        return None


@lru_cache(maxsize=4)
def _drawn(shelf: Shelf, key: str, fingerprint: str) -> OwnBox:
    edition = shelf.load(key)

    def face(number: int, cutout: likeness.Cutout) -> Face:
        # The fingerprint makes an open page fetch the pictures again once the box has been taught anew.
        address = url_for("own_box.picture", key=key, number=number, taught=fingerprint[:8])
        height, width = cutout.picture.shape[:2]
        return Face(f"face-{number}", address, width / height, cutout.round, jpeg(cutout.picture))

    pieces = {name: face(number, cutout) for number, (name, cutout) in enumerate(likeness.cutouts(edition).items(), 1)}
    board = face(0, likeness.Cutout(likeness.board_picture(edition), round=False))
    return OwnBox(likeness.place_points(edition), board, pieces)
