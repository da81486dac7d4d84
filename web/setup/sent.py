"""What the set-up pages send, and what they get back."""

import base64
from math import inf
from typing import IO, Any, TypeVar

from flask import current_app, request
from pydantic import TypeAdapter, ValidationError

from companion.errors import BadInputError
from companion.memory import heavy_work
from companion.teaching import photos
from companion.teaching.desk import Desk
from companion.words import Phrase
from vision.image.pictures import Picture, jpeg
from web.answers import table

T = TypeVar("T")

OUT_OF_DATE = Phrase("This page is out of date. Reload it, then try again.")
NO_PICTURE = Phrase("The camera gives no picture just now.")


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def field(name: str, kind: TypeAdapter[T], missing: str = "") -> T:
    """A form field in which a script has put JSON."""
    try:
        return kind.validate_json(request.form.get(name) or missing)
    except ValidationError as error:
        raise BadInputError(OUT_OF_DATE) from error


def live_picture() -> Picture:
    frame = table().capture.frames.latest
    if frame is None:
        raise BadInputError(table().view.camera.fault or NO_PICTURE)
    return frame.picture


def offered_picture() -> Picture:
    """The photo that was uploaded, or else what the camera sees."""
    if (upload := request.files.get("photo")) is None:
        return photos.bounded(live_picture())
    most_bytes = _room_for_a_photo()
    return heavy_work(lambda: photos.uploaded(upload.read(), most_bytes))


def imported_edition(file: IO[bytes], name: str) -> str:
    """Its id on the shelf."""
    return table().shelf.imported(file, name, most_bytes=_room_for_a_photo())


def _room_for_a_photo() -> float:
    """Frees what memory can be spared, and gives the bytes that opening a photo may take."""
    table().capture.frames.forget()  # Whoever is setting up a box reports no misread.
    return photos.MOST_BYTES_BESIDE_A_CAMERA if table().view.camera.present else inf


def inline(picture: Picture, quality: int = 70) -> dict[str, Any]:
    """A picture travels with what was found in it, so that the two cannot belong to different frames."""
    encoded = base64.b64encode(jpeg(picture, quality)).decode()
    return {"picture": f"data:image/jpeg;base64,{encoded}", "size": picture.shape[1::-1]}
