import cv2
import numpy as np
import pytest

from companion.capture.camera_thread import NO_PHONE
from tests.hardware.waiting import eventually
from vision.image.pictures import jpeg

GREY = np.full((480, 640, 3), 100, np.uint8)
FRAME = jpeg(GREY)


def send(device, data=FRAME, kind="image/jpeg"):
    return device.post("/api/frames", data=data, content_type=kind)


@pytest.fixture
def phone(tablet):
    assert tablet.post("/camera", json={"phone": True}).status_code == 200
    return tablet


def test_a_table_without_a_camera_gains_a_phone_misses_it_when_locked_and_gives_it_up(table, tablet, monkeypatch):
    monkeypatch.setattr("hardware.phone.STALL_SECONDS", 0.3)
    monkeypatch.setattr("companion.capture.camera_thread.RETRY_SECONDS", 0.01)
    table.capture.start()
    assert send(tablet).status_code == 409
    tablet.post("/camera", json={"phone": True})
    assert (table.view.camera.present, table.view.camera.fault) == (True, NO_PHONE)
    for _ in range(2):
        assert eventually(lambda: send(tablet) and table.view.camera.fault is None)
        assert eventually(lambda: table.view.camera.fault == NO_PHONE and table.capture.frames.latest is None)
    assert "Stop using the phone" in tablet.get("/pair").text
    tablet.post("/camera", json={"phone": False})
    assert tablet.get("/api/state").json["camera"] == {"present": False, "fault": None}
    assert table.is_alive()


def test_the_newest_frame_wins(table, phone):
    for level in (50, 200):
        assert send(phone, jpeg(np.full_like(GREY, level))).status_code == 204
    assert table.capture.phone.read().picture.mean() == 200


@pytest.mark.parametrize(
    ("data", "kind", "status", "words"),
    [
        (b"", "image/jpeg", 422, "whole JPEG"),
        (b"\xff\xd8\xff junk", "image/jpeg", 422, "whole JPEG"),
        (FRAME[: len(FRAME) // 2], "image/jpeg", 422, "whole JPEG"),
        (cv2.imencode(".png", GREY)[1].tobytes(), "image/jpeg", 422, "whole JPEG"),
        (jpeg(GREY[:100]), "image/jpeg", 422, "320 to 4096"),
        (jpeg(np.zeros((320, 4100, 3), np.uint8)), "image/jpeg", 422, "320 to 4096"),
        (FRAME + bytes(4_000_000), "image/jpeg", 413, "larger than 4 MB"),
        (FRAME, "image/png", 415, "image/jpeg"),
    ],
    ids=["empty", "junk", "cut short", "png", "tiny", "vast", "heavy", "mislabelled"],
)
def test_what_is_no_frame_is_refused_in_words(table, phone, monkeypatch, data, kind, status, words):
    monkeypatch.setattr(table.capture.phone, "offer", pytest.fail)
    answer = send(phone, data, kind)
    assert answer.status_code == status
    assert words in answer.json["error"]


def test_one_paired_phone_at_a_time_sends_ten_frames_a_second_at_most(phone, stranger, pairing, monkeypatch):
    class Clock:
        now = 0.0

        @classmethod
        def monotonic(cls):
            return cls.now

    monkeypatch.setattr("web.access.phone.time", Clock)
    assert send(stranger).status_code == 403
    assert [send(phone).status_code for _ in range(11)] == [204] * 10 + [429]
    Clock.now = 1
    stranger.post("/pair", data={"code": pairing.code})
    assert "Another phone" in send(stranger).json["error"]
    assert send(phone).status_code == 204
    Clock.now = 5
    assert send(stranger).status_code == 204


def test_the_icons_of_the_manifest_have_the_sizes_that_it_names(stranger):
    assert 'rel="manifest" href="/static/manifest.webmanifest"' in stranger.get("/pair").text
    for icon in stranger.get("/static/manifest.webmanifest").json["icons"]:
        picture = cv2.imdecode(np.frombuffer(stranger.get(icon["src"]).data, np.uint8), cv2.IMREAD_COLOR)
        assert "{}x{}".format(*picture.shape) == icon["sizes"]
        assert picture.std() > 30
