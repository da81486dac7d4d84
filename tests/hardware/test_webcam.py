import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.serve import serve
from hardware.errors import CameraError
from hardware.sources import open_camera

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Finds the webcam as Linux lists it.")


class FakeCapture:
    """Each picture holds its own number."""

    def __init__(self):
        self.free = self.plugged_in = True
        self.running, self.released = threading.Event(), threading.Event()
        self.running.set()
        self.grabbed = 0

    def isOpened(self):  # noqa: N802
        return self.free

    def set(self, setting, value):
        return True

    def grab(self):
        self.running.wait(10)
        time.sleep(0.002)
        self.grabbed += 1
        return self.plugged_in

    def retrieve(self):
        return True, np.array([self.grabbed])

    def release(self):
        self.released.set()


@pytest.fixture
def capture(tmp_path, monkeypatch):
    capture = FakeCapture()
    (tmp_path / "usb-Webcam-video-index0").touch()
    monkeypatch.setattr("hardware.webcam.DEVICES", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    return capture


def test_a_slow_reader_gets_the_table_as_it_is_now(capture):
    with open_camera("usb") as camera:
        camera.read()
        while capture.grabbed < 30:
            time.sleep(0.01)
        assert camera.read().picture[0] >= 30
    assert capture.released.wait(5)


def test_a_missing_webcam_is_named(capture, tmp_path):
    (tmp_path / "usb-Webcam-video-index0").unlink()
    with pytest.raises(CameraError, match="No USB camera"):
        open_camera("usb")


def test_a_busy_webcam_is_named(capture):
    capture.free = False
    with pytest.raises(CameraError, match="other program"):
        open_camera("usb")


def test_an_unplugged_webcam_is_named(capture):
    with open_camera("usb") as camera:
        camera.read()
        capture.plugged_in = False
        with pytest.raises(CameraError, match="unplugged"):
            camera.read()


def test_a_stalled_webcam_is_not_waited_for_and_is_let_go_of_when_it_stirs(capture, monkeypatch):
    monkeypatch.setattr("hardware.webcam.STALL_SECONDS", 0.05)
    capture.running.clear()
    with open_camera("usb") as camera, pytest.raises(CameraError, match="stopped sending"):
        camera.read()
    capture.running.set()
    assert capture.released.wait(5)


def test_whichever_camera_is_there_is_taken_and_the_ribbon_camera_first(capture, rig, tmp_path):
    with open_camera("auto"):
        assert rig.owner
    rig.plugged_in = False
    with open_camera("auto") as camera:
        assert camera.read().picture[0] <= capture.grabbed
    (tmp_path / "usb-Webcam-video-index0").unlink()
    with pytest.raises(CameraError, match=r"Plug in a USB camera.*or use a phone"):
        open_camera("auto")
    rig.plugged_in, rig.opening_error = True, RuntimeError("Camera __init__ sequence did not complete.")
    with pytest.raises(CameraError, match="would not start"):
        open_camera("auto")


def test_a_mac_is_asked_for_its_webcam_on_the_main_thread_and_then_gives_it_to_any(capture, tmp_path, monkeypatch):
    def open_as_macos_does(*_):
        capture.free |= threading.current_thread() is threading.main_thread()
        return capture

    def run(data, port, camera, *_, **__):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(camera).result().close()

    capture.free = False
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr(cv2, "VideoCapture", open_as_macos_does)
    monkeypatch.setattr("companion.cli.serve.run_until_stopped", run)
    assert CliRunner().invoke(serve, ["--camera", "usb", "--data", str(tmp_path)]).exception is None
