"""Pictures in and out of files."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.errors import UnreadableError

Array = NDArray[Any]
Box = tuple[slice, slice]
Picture = Array
"""Rows of blue, green and red bytes."""

MONOCHROME = 0.04
"""The `colourfulness` that a JPEG's rounding can give a grey or tinted picture. A colour photo has 0.15 or more."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise UnreadableError(f"{path}: there is no such file. Check its name.") from None
    except OSError as error:
        raise UnreadableError(f"{path}: it cannot be read ({error.strerror}). Name a file that can.") from error


def load(path: Path, longest: int | None = None) -> Picture:
    return decode(read_bytes(path), str(path), longest)


def decode(data: bytes, name: str, longest: int | None = None) -> Picture:
    """A JPEG, PNG, WebP or HEIC photo, upright, and shrunk if a side has more than `longest` pixels.

    Pillow does this, since OpenCV pads a truncated file silently.
    """
    # Imported late, so that refereeing a game never loads Pillow.
    from vision.image.photo_files import upright_pixels

    return cv2.cvtColor(np.asarray(upright_pixels(data, name, longest)), cv2.COLOR_RGB2BGR)


def colourfulness(picture: Array) -> float | None:
    """How far the colours stray from shades of one hue, as a share of the contrast. None for a blank picture."""
    pixels = picture.reshape(-1, 3)
    sample = pixels[:: len(pixels) // 20_000 + 1]
    _, across, along = np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(sample.T, bias=True))))
    return float(across / along) if along > 0.1 * sample.mean() + 1 else None


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrink(picture: Array, factor: int) -> Array:
    """Averages whole blocks of pixels, which is OpenCV's fast path. A ragged edge is dropped."""
    rows, columns = picture.shape[0] // factor, picture.shape[1] // factor
    way = cv2.INTER_LINEAR if factor == 2 else cv2.INTER_AREA  # the same when halving, and five times as fast
    return cv2.resize(picture[: rows * factor, : columns * factor], (columns, rows), interpolation=way)


def scaled(picture: Array, gains: Array) -> Array:
    """Each colour times its gain, as floats. Numpy would take three numbers at a time, and five times as long."""
    return cv2.transform(np.asarray(picture, np.float32), np.diag(gains))


def blur(picture: Array, sigma: float) -> Array:
    """OpenCV's own choice of kernel reaches out to four sigmas, and takes half as long again."""
    side = 2 * round(2.6 * sigma) + 1
    return cv2.GaussianBlur(picture, (side, side), sigma)
