"""Opens a photo's file within a Pi's memory, and takes out what a phone writes into it."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from vision.errors import UnreadableError
from vision.image.pictures import Picture, jpeg

MOST_PIXELS = 120_000_000
"""Above the largest phone cameras' full-size photos, 108 megapixels."""
MOST_DECODING_BYTES = 410_000_000
"""What a 50-megapixel HEIC takes at most. In a program with no camera running, that stays under 600 MB."""
SHRUNK_HEIC_BYTES = 4.6
"""For each pixel of an 8-bit HEIC from a phone, if it is decoded in order to be shrunk."""
QUALITY = 95
"""Of the JPEG that a teaching photo becomes if it must be saved anew."""

# Pillow warns from 89 megapixels on. The limits here take its place.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)

_JPEG_START, _JPEG_END, _SCAN = b"\xff\xd8", b"\xff\xd9", b"\xff\xda"
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_ABOUT_COLOUR = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")


def upright_pixels(data: bytes, name: str, longest: int | None) -> Image.Image:
    with _opened(data, name) as photo:
        if longest and longest < max(photo.size):
            width, height = (max(side * longest // max(photo.size), 1) for side in photo.size)
            if _is_plain_heic(photo):
                return Image.fromarray(cv2.resize(_heic_pixels(data), (width, height), interpolation=cv2.INTER_AREA))
            photo.draft("RGB", (width, height))
        picture = _in_rgb(photo)
        if longest:
            picture.thumbnail((longest, longest), Image.Resampling.BOX, reducing_gap=None)
        return ImageOps.exif_transpose(picture)


def _is_plain_heic(photo: Image.Image) -> bool:
    kind = photo.format, photo.mode, photo.info.get("chroma"), photo.info.get("bit_depth")
    return kind == ("HEIF", "RGB", 420, 8)


def _heic_pixels(data: bytes, *, bgr: bool = False) -> Picture:
    """The decoder's own buffer, which is upright already. Pillow would first copy it whole."""
    from pillow_heif import open_heif

    return np.asarray(open_heif(io.BytesIO(data), bgr_mode=bgr))


def bytes_to_shrink(data: bytes, name: str) -> float:
    """The memory that a photo and its decoding to a smaller size take, judged from its header."""
    with _opened(data, name) as photo:
        each = SHRUNK_HEIC_BYTES if _is_plain_heic(photo) else _bytes_per_pixel(photo, data)
        return len(data) + photo.width * photo.height * each


def upright_size(data: bytes, name: str) -> tuple[int, int]:
    """Width and height."""
    with _opened(data, name) as photo:
        return (photo.height, photo.width) if _orientation(photo) in range(5, 9) else photo.size


def without_metadata(data: bytes, name: str) -> bytes:
    """Only the pixels and which way is up: no place, time, thumbnail or film.

    A JPEG keeps its very pixels. Any other photo that carries such things becomes a JPEG.
    """
    with _opened(data, name) as photo:
        orientation = _orientation(photo)
        if not isinstance(photo, JpegImageFile):
            notes = {key for key, note in photo.info.items() if isinstance(note, str | bytes)} - {"icc_profile"}
            if photo.format != "HEIF" and not notes:
                return data
            data = _as_jpeg(photo, data)
    return b"".join([_JPEG_START, _turning(orientation), *filter(_draws, _segments(data)), _JPEG_END])


def _as_jpeg(photo: Image.Image, data: bytes) -> bytes:
    if _is_plain_heic(photo):
        return jpeg(_heic_pixels(data, bgr=True), QUALITY)
    _in_rgb(photo).save(saved := io.BytesIO(), "JPEG", quality=QUALITY)
    return saved.getvalue()


def _turning(orientation: object) -> bytes:
    """A JPEG segment that says which way is up, if that needs saying."""
    if orientation not in range(2, 9):
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return b"\xff\xe1" + (len(exif.tobytes()) + 2).to_bytes(2) + exif.tobytes()


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    """With only its header read."""
    if not data:
        raise UnreadableError(f"{name}: the file is empty. Take or copy the photo again.")
    formats = ["JPEG", "PNG", "WEBP", "BMP"]
    if data[4:8] == b"ftyp":
        from pillow_heif import register_heif_opener

        register_heif_opener()
        formats = ["HEIF"]
    try:
        with closing(Image.open(io.BytesIO(data), formats=formats)) as photo:
            most = min(MOST_PIXELS, MOST_DECODING_BYTES / _bytes_per_pixel(photo, data))
            if photo.width * photo.height > most:
                raise _too_large(name, most)
            yield photo
    except UnidentifiedImageError:
        raise UnreadableError(f"{name}: this is not a photo. Use a JPEG, PNG or HEIC file.") from None
    except Image.DecompressionBombError:
        raise _too_large(name, MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnreadableError(f"{name}: the photo is cut short or damaged. Take or copy it again.") from error


def _too_large(name: str, most: float) -> UnreadableError:
    return UnreadableError(
        f"{name}: a photo of this kind may have {most // 10**6:.0f} megapixels at most. Use a smaller one, or a JPEG."
    )


def _bytes_per_pixel(photo: Image.Image, data: bytes) -> float:
    """The decoder's peak, as measured. Only a JPEG can be decoded small."""
    converted = 0 if photo.mode == "RGB" else 4
    if isinstance(photo, JpegImageFile):
        first_scan = next((segment for segment in _segments(data) if segment[:2] == _SCAN), b"")
        if not photo.info.get("progressive") and first_scan[4:5] == bytes([photo.layers]):
            return 1
        # One that comes in several scans is held whole, at two bytes a sample.
        samples = [across * down for _, across, down, _ in photo.layer]
        return 1 + 2 * sum(samples) / max(*samples, 1)
    if photo.format == "HEIF":
        as_phones_do = photo.info.get("chroma") == 420 and (photo.info["bit_depth"] == 8 or photo.info.get("tiling"))
        return converted + (8 if as_phones_do else 16)
    # Shrinking takes one byte more, but only once the unconverted picture has gone.
    return converted + 16 if photo.format == "WEBP" else max(converted + 4, 5)


def _in_rgb(photo: Image.Image) -> Image.Image:
    if photo.mode == "RGB":
        return photo
    with closing(photo):
        return photo.convert("RGB")


def _orientation(photo: Image.Image) -> object:
    return photo.getexif().get(ExifTags.Base.Orientation)


def _segments(data: bytes) -> Iterator[memoryview]:
    """A JPEG's, each with its marker, and a scan with its coded pixels. What a phone appends is left out."""
    marker = _MARKER.search(data)
    while marker and marker[0] != _JPEG_END:
        start = marker.start()
        end = marker.end() + int.from_bytes(data[start + 2 : start + 4])
        following = _MARKER.search(data, end)
        if marker[0] == _SCAN:
            end = following.start() if following else len(data)
        yield memoryview(data)[start:end]
        marker = following


def _draws(segment: memoryview) -> bool:
    """Whether the picture needs it. Markers from 0xE0 on are notes and comments."""
    return segment[1] < 0xE0 or bytes(segment[4:16]).startswith(_ABOUT_COLOUR)
