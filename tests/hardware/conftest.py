import sys

import pytest

from tests.hardware.fake_picamera2 import Rig


@pytest.fixture
def rig(monkeypatch):
    rig = Rig()
    monkeypatch.setitem(sys.modules, "picamera2", rig)
    monkeypatch.setattr("hardware.pi_camera.time", rig)
    monkeypatch.setenv("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    yield rig
    if rig.owner:
        rig.owner.cancel_all_and_flush()
        rig.owner.close()
