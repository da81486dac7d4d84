"""Whatever is sent: a clear refusal or a sound result, never a 500, and a refusal changes nothing."""

import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from PIL import Image
from pillow_heif import register_heif_opener

from companion.table.running import RunningTable
from companion.teaching import photos
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.family import USUAL_BOX, Family, edition_of, lesson_of
from vision.image.pictures import jpeg

quick = settings(max_examples=25, phases=[Phase.generate])
"""Shrinking an edition would take minutes."""
shares = st.floats(0, 0.999)
harms = st.tuples(st.sampled_from(["cut", "overwrite", "drop", "zero"]), shares, st.binary(min_size=1, max_size=40))
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3000) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)


def harmed(data, harm):
    how, share, junk = harm
    at = int(share**4 * len(data))  # Most of a file's structure is at its start.
    return {
        "cut": data[:at],
        "overwrite": data[:at] + junk + data[at + len(junk) :],
        "drop": data[:at] + data[at + 50 * len(junk) :],
        "zero": data[:at] + bytes(len(data) - at),
    }[how]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """One table for all examples."""
    with RunningTable(tmp_path_factory.mktemp("data")) as table:
        yield Family(table)


def begin(home, game=SAVANNAH):
    home.client.delete("/setup")
    home.do("/setup", game=game)


def survives(home, address, **fields):
    before, revision = home.stored, home.table.view.revision
    answer = home.post(address, **fields)
    if answer.status_code >= 300:
        assert answer.status_code in (404, 422)
        assert answer.json["error"].endswith(".")
        assert (home.stored, home.table.view.revision) == (before, revision)
    return answer


@pytest.fixture(scope="module")
def small_photos():
    from pillow_heif import register_heif_opener

    register_heif_opener()
    photo = Image.open(io.BytesIO(lesson_of().photos["empty.jpg"])).resize((440, 330))
    files = {kind: io.BytesIO() for kind in ("JPEG", "PNG", "HEIF")}
    for kind, file in files.items():
        photo.save(file, kind)
    return {kind: file.getvalue() for kind, file in files.items()}


@quick
@given(kind=st.sampled_from(["JPEG", "PNG", "HEIF"]), harm=harms)
def test_a_damaged_photo(home, small_photos, kind, harm):
    begin(home)
    if survives(home, "/setup/aim/photo", photo=harmed(small_photos[kind], harm)).status_code == 200:
        assert home.page("/setup/corners").request.path == "/setup/corners"


@pytest.mark.parametrize("shade", [0, 128, 255])
def test_a_photo_of_nothing_is_refused(home, shade):
    begin(home)
    assert "not in this photo" in home.refused("/setup/aim/photo", photo=jpeg(np.full((400, 400, 3), shade, np.uint8)))


def test_a_photo_with_print_and_no_outline_gets_corners_to_drag_and_can_be_taken_again(home):
    begin(home)
    stripes = np.tile(np.repeat(np.uint8([90, 160] * 10), 20)[None, :, None], (400, 1, 3))
    for _ in range(2):
        home.do("/setup/aim/photo", photo=jpeg(stripes))
        assert np.allclose(home.draft.corners, [(60, 60), (340, 60), (340, 340), (60, 340)], atol=0.01)


def test_photos_past_the_limits(home):
    begin(home)
    huge = io.BytesIO()
    Image.new("1", (12_000, 10_001)).save(huge, "PNG")
    with pytest.warns(Image.DecompressionBombWarning):
        assert "50 megapixels" in home.refused("/setup/aim/photo", photo=huge.getvalue())
    too_long = home.post("/setup/aim/photo", photo=bytes(photos.MOST_BYTES + 1))
    assert (too_long.status_code, "larger than 60 MB" in too_long.json["error"]) == (413, True)
    assert "at least 320 pixels" in home.refused("/setup/aim/photo", photo=jpeg(np.zeros((3, 9000, 3), np.uint8)))
    assert "no picture" in home.refused("/setup/aim/photo")


def test_beside_a_camera_a_photo_gets_less_memory_but_a_phones_heic_fits(family, monkeypatch):
    register_heif_opener()
    begin(family)
    photo, files = Image.fromarray(np.zeros((400, 2500, 3), np.uint8)), {"WEBP": io.BytesIO(), "HEIF": io.BytesIO()}
    for kind, file in files.items():
        photo.save(file, kind)
    monkeypatch.setattr(photos, "MOST_BYTES_BESIDE_A_CAMERA", photos.MOST_BYTES_BESIDE_A_CAMERA / 50)  # For 1 MP.
    assert photos.uploaded(files["WEBP"].getvalue()).shape == (384, 2400, 3)
    assert photos.uploaded(files["HEIF"].getvalue(), photos.MOST_BYTES_BESIDE_A_CAMERA).shape == (384, 2400, 3)
    family.table.capture.use_phone(True)
    assert "while the camera runs" in family.refused("/setup/aim/photo", photo=files["WEBP"].getvalue())


def test_beside_a_camera_an_edition_is_refused_if_one_of_its_photos_would_be(family, monkeypatch):
    edition = edition_of().to_bytes()
    monkeypatch.setattr(photos, "MOST_BYTES_BESIDE_A_CAMERA", len(edition_of().photos["empty.jpg"]))
    family.table.capture.use_phone(True)
    assert "this edition is too large" in family.refused("/api/editions", file=edition)
    assert family.table.shelf.entries() == []
    monkeypatch.undo()
    assert survives(family, "/api/editions", file=edition).status_code == 201


def imported_and_used(home, data):
    home.client.delete("/setup")
    if key := survives(home, "/api/editions", file=data).json.get("id"):
        assert home.page("/editions").status_code == 200
        assert home.client.get(f"/editions/{key}.jpg").status_code == 200
        if onward := survives(home, "/setup", edition=key).json.get("next"):
            assert home.page(onward).status_code == 200
        home.table.shelf.delete(key)


@quick
@given(harm=harms)
def test_a_damaged_edition(home, harm):
    imported_and_used(home, harmed(edition_of().to_bytes(), harm))


def rezipped(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(edition_of().to_bytes())) as old, zipfile.ZipFile(packed, "w") as new:
        for name, data in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, data)
    return packed.getvalue()


@quick
@given(share=shares, harm=harms)
def test_a_sound_archive_with_a_damaged_file_in_it(home, share, harm):
    def change(files):
        name = list(files)[int(share * len(files))]
        return {**files, name: harmed(files[name], harm)}

    imported_and_used(home, rezipped(change))


@quick
@given(
    name=st.sampled_from(["edition.json", "learnt/kit.json"]),
    way=st.lists(shares, min_size=1, max_size=4),
    value=values,
)
def test_an_edition_with_one_wrong_value(home, name, way, value):
    def put(tree, way):
        if not (way and tree and isinstance(tree, dict | list)):
            return value
        keys = list(tree) if isinstance(tree, dict) else range(len(tree))
        key = keys[int(way[0] * len(keys))]
        tree[key] = put(tree[key], way[1:])
        return tree

    imported_and_used(home, rezipped(lambda files: {**files, name: json.dumps(put(json.loads(files[name]), way))}))


@quick
@given(harm=harms)
def test_a_damaged_teaching_can_be_discarded(home, harm):
    begin(home)
    file = home.table.folder / "teaching" / "draft.json"
    file.write_bytes(harmed(file.read_bytes(), harm))
    assert "Discard" in home.page("/setup").text
    assert home.page("/setup/aim").status_code in (200, 422)


CAFE_FORM = {"square": "r1c1", "kind": "table", "nation": "IT", "chair.r0c1": "on", "chair.r1c0": "on"}
NEW_GAME = {"game": CAFE, "players": ["red", "blue"], "first": "blue", "name.red": "Ada", "option.rules": "simple"}
FORMS = [
    (SAVANNAH, "/setup/box", USUAL_BOX),
    (CAFE, "/setup/box", CAFE_FORM),
    (CAFE, "/setup/box", {"square": "r4c4", "kind": "stool", "order": "2", "points": "3"}),
    (CAFE, "/new", {**NEW_GAME, "edition": "", "box": "{}", "zones": "{}", "hints": "red"}),
]


@pytest.mark.parametrize(("game", "address", "form"), FORMS)
@quick
@given(share=shares, value=values)
def test_a_form_with_one_wrong_field(home, game, address, form, share, value):
    begin(home, game)
    field = list(form)[int(share * len(form))]
    survives(home, address, **{**form, field: value if isinstance(value, str) else json.dumps(value)})
    assert home.page("/setup/box").status_code == 200
