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
from vision.image.photo_files import upright_size, without_metadata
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


@pytest.mark.parametrize("form", FORMATS)
def test_a_photo_loses_its_place_but_not_its_pixels_or_which_way_is_up(form):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"our street"}
    Image.open(io.BytesIO(saved("PNG"))).save(file, form, exif=exif.tobytes(), xmp=b"<x>our street</x>")
    taken = file.getvalue() + (b"a film of our street" if form == "JPEG" else b"")
    bare = without_metadata(taken, "photo")
    assert (b"our street" in file.getvalue(), b"our street" in bare) == (True, False)
    assert np.abs(decode(bare, "photo").astype(int) - decode(taken, "photo")).mean() <= (0 if form == "JPEG" else 3)
    assert without_metadata(bare, "photo") == bare


@pytest.mark.parametrize("form", FORMATS)
def test_a_photo_can_be_decoded_small(form):
    picture = decode(saved(form, orientation=6), "photo", longest=24)
    assert (picture.shape, upright_size(saved(form, orientation=6), "photo")) == ((24, 16, 3), (64, 96))
    assert picture[2, 8].argmax() == 2


def test_a_photo_that_would_not_fit_in_memory_is_refused_by_its_header():
    webp = bytearray(saved("WEBP"))
    frame = webp.index(b"VP8 ") + 14
    webp[24:30] = (11_999).to_bytes(3, "little") + (8_999).to_bytes(3, "little")
    webp[frame : frame + 4] = (12_000).to_bytes(2, "little") + (9_000).to_bytes(2, "little")
    with pytest.raises(UnreadableError, match="25 megapixels at most"):
        decode(bytes(webp), "photo")
