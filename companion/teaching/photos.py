"""Photos as a teaching keeps them: upright, of a bounded size, and without what a phone writes into them."""

from math import inf

import cv2

from companion.errors import BadInputError
from companion.words import Phrase
from vision.errors import UnreadableError
from vision.image.pictures import Picture, decode

MOST_BYTES = 60_000_000
"""A 108-megapixel JPEG has about 35 MB."""
SURE_MEGAPIXELS = 50
"""What a phone saves is taken up to this size in any format, and a JPEG well beyond it."""
LONGEST_SIDE = 2400
"""Pixels. A board that fills half of this already has more detail than the reader uses."""
MOST_BYTES_BESIDE_A_CAMERA = 255_000_000
"""For a file and its decoding: enough for a phone's 50-megapixel HEIC. With the camera, that stays under 600 MB."""
SHORTEST_SIDE = 320
QUALITY = 92


def uploaded(data: bytes, most_bytes: float = inf) -> Picture:
    from vision.image.photo_files import bytes_to_shrink  # Late, since it loads Pillow.

    try:
        if bytes_to_shrink(data, "photo") > most_bytes:
            raise BadInputError(
                Phrase("This photo is too large to open while the camera runs. Choose a smaller one, or a JPEG.")
            )
        picture = decode(data, "photo", LONGEST_SIDE)
    except UnreadableError as error:
        words = Phrase(
            "This file is damaged, too large, or no photo. Choose a JPEG, PNG or HEIC of up to {most} megapixels.",
            {"most": SURE_MEGAPIXELS},
        )
        raise BadInputError(words) from error
    if min(picture.shape[:2]) < SHORTEST_SIDE:
        least = {"least": SHORTEST_SIDE}
        raise BadInputError(Phrase("This photo is too small. Choose one of at least {least} pixels each way.", least))
    return picture


def bounded(picture: Picture) -> Picture:
    scale = LONGEST_SIDE / max(picture.shape[:2])
    if scale >= 1:
        return picture
    height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
