"""A secret order, a photo's place and a deleted box stay where they belong."""

import io
import stat
import zipfile
from dataclasses import replace

from PIL import ExifTags, Image

from companion.table.running import RunningTable
from tests.api.conftest import Caller
from tests.api.test_results import play
from tests.table.scripted import RACE, taught_edition


def test_with_the_tracker_secret_only_the_latest_move_can_be_undone(api):
    api.start(options={"memory": True}, secret=True)
    for _ in range(5):
        play(api)
    assert [api.post("undo").status_code for _ in range(2)] == [200, 403]
    api.post("secret", secret=True)
    api.post("turn", player="blue")
    assert (api.post("undo").status_code, api.state["moves"]) == (403, 4)
    play(api)
    assert api.post("undo").status_code == 200
    api.post("secret", secret=False)
    assert [api.post("undo").json["moves"] for _ in range(2)] == [4, 3]


def test_a_tracker_that_was_opened_for_a_correction_is_secret_again_in_the_next_game(api):
    api.start(options={"memory": True}, secret=True)
    api.post("secret", secret=False)
    assert api.table.log.remembered("savannah-cafe").secret
    assert api.post("rematch").json["secret"]


def places_in(edition):
    with zipfile.ZipFile(io.BytesIO(edition)) as archive:
        photos = [Image.open(archive.open(name)) for name in archive.namelist() if name.startswith("photos/")]
        return [photo.getexif().get_ifd(ExifTags.IFD.GPSInfo) for photo in photos]


def test_an_edition_is_written_without_the_place_of_its_photos():
    def located(photo):
        exif, file = Image.Exif(), io.BytesIO()
        exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
        Image.open(io.BytesIO(photo)).save(file, "JPEG", exif=exif)
        return file.getvalue()

    photos = {name: located(photo) for name, photo in taught_edition().photos.items()}
    assert places_in(replace(taught_edition(), photos=photos).to_bytes()) == [{}] * len(photos)


def test_a_deleted_box_leaves_no_photo_on_the_disk_or_in_a_report(tmp_path):
    with RunningTable(tmp_path, camera=lambda: None) as table:
        api, key = Caller(table), table.shelf.add(taught_edition())
        api.start(edition=key, zones=RACE.zones)
        api.client.post("/setup", data={"edition": key})
        assert list(tmp_path.glob("teaching/*.jpg"))
        api.client.delete(f"/api/editions/{key}")
        assert [*tmp_path.glob("teaching/*"), *tmp_path.glob("editions/*")] == []
        assert "nothing to report" in api.client.get("/api/report").json["error"]
        assert api.state["mode"] == "touch"


def test_no_other_user_can_read_the_data(tmp_path):
    tmp_path.chmod(0o755)
    RunningTable(tmp_path).close()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
