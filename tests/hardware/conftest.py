import sys

import pytest

from tests.hardware.fake_picamera2 import TUNING_FILE, Rig


@pytest.fixture
def rig(monkeypatch):
    rig = Rig()
    monkeypatch.setitem(sys.modules, "picamera2", rig)
    monkeypatch.setattr("hardware.pi_camera.time", rig)
    monkeypatch.setenv("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    monkeypatch.setenv(TUNING_FILE, "")  # So that what the camera leaves there is undone.
    yield rig
    rig.driver_returns.set()
    if rig.owner:
        rig.owner.cancel_all_and_flush()
        rig.owner.close()
