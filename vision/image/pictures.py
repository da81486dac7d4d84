"""Pictures in and out of files."""

import io
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.errors import UnreadableError

Array = NDArray[Any]
Picture = Array
"""Rows of blue, green and red bytes."""

MOST_PIXELS = 120_000_000
"""Above the largest phone cameras' full-size photos, 108 megapixels."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise UnreadableError(f"{path}: there is no such file. Check its name.") from None
    except OSError as error:
        raise UnreadableError(f"{path}: it cannot be read ({error.strerror}). Name a file that can.") from error


def load(path: Path) -> Picture:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> Picture:
    """A JPEG, PNG, WebP or HEIC photo, upright. Pillow does this, since OpenCV pads a truncated file silently."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if not data:
        raise UnreadableError(f"{name}: the file is empty. Take or copy the photo again.")
    formats = ["JPEG", "PNG", "WEBP", "BMP"]
    if data[4:8] == b"ftyp":
        from pillow_heif import register_heif_opener

        register_heif_opener()
        formats = ["HEIF"]
    too_large = f"{name}: the photo has more than {MOST_PIXELS // 10**6} megapixels. Take a smaller one."
    try:
        with Image.open(io.BytesIO(data), formats=formats) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise UnreadableError(too_large)
            ImageOps.exif_transpose(photo, in_place=True)
            return cv2.cvtColor(np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB")), cv2.COLOR_RGB2BGR)
    except UnidentifiedImageError:
        raise UnreadableError(f"{name}: this is not a photo. Use a JPEG, PNG or HEIC file.") from None
    except Image.DecompressionBombError:
        raise UnreadableError(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnreadableError(f"{name}: the photo is cut short or damaged. Take or copy it again.") from error


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrink(picture: Array, factor: int) -> Array:
    """Averages whole blocks of pixels, which is OpenCV's fast path. A ragged edge is dropped."""
    rows, columns = picture.shape[0] // factor, picture.shape[1] // factor
    way = cv2.INTER_LINEAR if factor == 2 else cv2.INTER_AREA  # the same when halving, and five times as fast
    return cv2.resize(picture[: rows * factor, : columns * factor], (columns, rows), interpolation=way)


def blur(picture: Array, sigma: float) -> Array:
    """OpenCV's own choice of kernel reaches out to four sigmas, and takes half as long again."""
    side = 2 * round(2.6 * sigma) + 1
    return cv2.GaussianBlur(picture, (side, side), sigma)
