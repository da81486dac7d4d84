"""The edition's file: it opens as it was saved, in every later version, or says plainly why not."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.practice.helpers import SAVANNAH
from tests.vision.taught import edition_of, layout_of
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.pictures import decode, jpeg
from vision.still import read_photo

FORMAT_1 = Path(__file__).with_name("format-1.edition")
"""Countdown's box, as the first format stored it. Families have such files: never write it again."""
ODD_VALUES = [None, 0, -1, 0.5, 10**9, 1e300, "", "x", [], [0], [[0, 0]], {}, {"x": 1}]


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_manifest(files, **changes):
    return {**files, "edition.json": json.dumps(json.loads(files["edition.json"]) | changes)}


def read_lesson(edition):
    return read_photo(edition, decode(edition.photos["pieces.jpg"], "pieces.jpg")).places


def opens_and_reads_or_is_refused_by_name(data):
    try:
        places = read_photo(edition := Edition.from_bytes(data, "ours"), PHOTO, "ours").places
    except UnreadableError as error:
        return str(error).startswith("ours")
    return set(places) == set(edition.kit.board.places)


PHOTO = decode(files_of(FORMAT_1.read_bytes())["photos/1"], "pieces.jpg")


def test_a_saved_edition_opens_as_it_was_and_reads_the_same(tmp_path):
    taught = replace(edition_of(SAVANNAH), name="Oma’s box", box={"cafe": 20})
    taught.save(tmp_path / "ours")
    opened = Edition.load(tmp_path / "ours")
    assert (opened.name, opened.box, opened.game) == ("Oma’s box", {"cafe": 20}, SAVANNAH)
    assert (opened.taps, opened.photos) == (taught.taps, taught.photos)
    assert read_lesson(opened) == read_lesson(taught)
    assert [path.name for path in tmp_path.iterdir()] == ["ours"]


def test_an_edition_holds_only_json_and_pictures():
    for name, content in files_of(edition_of(SAVANNAH).to_bytes()).items():
        assert json.loads(content) if name.endswith(".json") else decode(content, name).size


def test_an_edition_of_the_first_format_opens_and_reads():
    edition = Edition.load(FORMAT_1)
    assert (edition.name, edition.game) == ("Countdown", "countdown")
    assert layout_of(read_lesson(edition)) == {"1": ("stick",)}


@pytest.mark.parametrize("reader", [0, 999], ids=["older", "newer"])
def test_what_another_reader_learnt_is_learnt_again_from_the_photos(reader):
    files = {name: content for name, content in files_of(FORMAT_1.read_bytes()).items() if "learnt" not in name}
    edition = Edition.from_bytes(packed(with_manifest(files, reader=reader)), "ours")
    assert layout_of(read_lesson(edition)) == {"1": ("stick",)}


def test_an_edition_of_huge_photos_is_learnt_again_from_smaller_ones(monkeypatch):
    monkeypatch.setattr("vision.teaching.shrinking.MOST_PIXELS_EACH", PHOTO.size // 3 // 2)
    edition = Edition.from_bytes(packed(with_manifest(files_of(FORMAT_1.read_bytes()), reader=0)), "ours")
    assert layout_of(read_lesson(edition)) == {"1": ("stick",)}


def test_a_learnt_picture_of_another_size_is_refused_undecoded(monkeypatch):
    files = files_of(edition_of("small").to_bytes())
    files["learnt/board.png"] = cv2.imencode(".png", np.zeros((3001, 3001), np.uint8))[1].tobytes()
    monkeypatch.delattr(cv2, "imdecode")
    with pytest.raises(UnreadableError, match=r"^ours: the file is damaged"):
        Edition.from_bytes(packed(files), "ours")


@pytest.mark.parametrize("tint", [(1, 1, 1), (0.7, 0.9, 1)], ids=["grey", "sepia"])
def test_a_photo_without_colour_is_refused_by_a_box_that_was_taught_in_colour(tint):
    grey = np.uint8(PHOTO.mean(axis=2, keepdims=True) * tint)
    with pytest.raises(UnreadableError, match="black and white, but the box was taught in colour"):
        read_photo(edition_of("small"), decode(jpeg(grey), "photo"))


def test_a_newer_format_is_refused_whatever_it_holds():
    with pytest.raises(UnreadableError, match=r"^ours: a newer Table Companion .* Upgrade"):
        Edition.from_bytes(packed({"edition.json": '{"format": 999}'}), "ours")


def test_an_edition_that_lacks_any_of_its_parts_is_refused():
    files = files_of(edition_of("small").to_bytes())
    for lost in files:
        with pytest.raises(UnreadableError, match=r"^ours: the file is damaged"):
            Edition.from_bytes(packed({name: files[name] for name in files if name != lost}), "ours")


@given(st.floats(0, 0.999))
def test_an_edition_that_is_cut_short_is_refused(share):
    data = FORMAT_1.read_bytes()
    with pytest.raises(UnreadableError, match=r"^ours: the file is (damaged|empty)"):
        Edition.from_bytes(data[: int(share * len(data))], "ours")


@given(st.integers(-700, 700), st.integers(1, 255))
def test_a_flipped_byte_in_the_zips_own_records_is_harmless_or_refused(where, bits):
    data = bytearray(edition_of("small").to_bytes())
    data[where] ^= bits
    assert opens_and_reads_or_is_refused_by_name(bytes(data))


def paths_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, each in inner for found in [(*path, key), *paths_in(each, (*path, key))]]


@pytest.mark.parametrize("part", ["edition.json", "learnt/kit.json"])
@given(data=st.data(), odd=st.sampled_from(ODD_VALUES))
def test_an_odd_value_anywhere_in_an_edition_is_harmless_or_refused(part, data, odd):
    files = files_of(edition_of("small").to_bytes())
    holder = content = json.loads(files[part])
    *parents, key = data.draw(st.sampled_from(paths_in(content)))
    for parent in parents:
        holder = holder[parent]
    holder[key] = odd
    assert opens_and_reads_or_is_refused_by_name(packed({**files, part: json.dumps(content)}))
