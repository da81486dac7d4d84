"""Photos as phones and cameras save them, whole or damaged."""

import io
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from vision.errors import UnreadableError
from vision.image.pictures import decode

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]


@cache
def saved(form, mode="RGB", orientation=1):
    """Red on the left, blue on the right."""
    register_heif_opener()
    photo, file, exif = Image.new("RGB", (96, 64), "blue"), io.BytesIO(), Image.Exif()
    photo.paste("red", (0, 0, 48, 64))
    exif[ExifTags.Base.Orientation] = orientation
    photo.convert(mode).save(file, form, exif=exif.tobytes())
    return file.getvalue()


@pytest.mark.parametrize(
    ("form", "mode"), [*((form, "RGB") for form in FORMATS), ("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK")]
)
def test_a_photo_keeps_its_colours(form, mode):
    picture = decode(saved(form, mode), "photo")
    assert (picture.shape, picture.dtype) == ((64, 96, 3), np.uint8)
    assert np.abs(picture[32, [8, 88]].astype(int) - [(0, 0, 255), (255, 0, 0)]).max() < 12


@pytest.mark.parametrize("form", ["JPEG", "HEIF"])
def test_a_photo_from_a_phone_held_upright_is_turned_as_the_phone_shows_it(form):
    picture = decode(saved(form, orientation=6), "photo")
    assert picture.shape == (96, 64, 3)
    assert picture[8, 32].argmax() == 2


@given(st.sampled_from(FORMATS), st.floats(0, 0.85))
def test_a_photo_that_is_cut_short_is_refused_and_never_padded(form, share):
    with pytest.raises(UnreadableError, match=r"^photo: "):
        decode(saved(form)[: int(share * len(saved(form)))], "photo")


@pytest.mark.parametrize("form", FORMATS)
@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(1, 255)), min_size=1, max_size=3))
def test_a_damaged_photo_is_a_picture_or_is_refused_by_name(form, flips):
    data = bytearray(saved(form))
    for share, bits in flips:
        data[int(share * len(data))] ^= bits
    try:
        outcome = decode(bytes(data), "photo").shape[2]
    except UnreadableError as error:
        outcome = str(error).partition(":")[0]
    assert outcome in (3, "photo")
