"""Brings a box's photos down to what a Pi can hold at once, and their taps with them."""

from collections.abc import Mapping

from vision.image.photo_files import QUALITY, upright_size
from vision.image.pictures import decode, jpeg
from vision.teaching.taps import Taps

MOST_PIXELS_EACH = 13_000_000
"""An ordinary phone photo is left as it is."""
MOST_PIXELS_IN_ALL = 52_000_000


def shrunk(taps: Taps, photos: Mapping[str, bytes]) -> tuple[Taps, dict[str, bytes]]:
    most = min(MOST_PIXELS_EACH, MOST_PIXELS_IN_ALL / max(len(photos), 1))
    small, scales = {}, {}
    for name, data in photos.items():
        width, height = upright_size(data, name)
        if width * height > most:
            picture = decode(data, name, round(max(width, height) * (most / width / height) ** 0.5))
            data, scales[name] = jpeg(picture, QUALITY), picture.shape[1] / width
        small[name] = data
    return taps.scaled(scales), small
