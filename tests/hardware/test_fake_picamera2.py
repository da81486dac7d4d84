"""Holds the fake to the real picamera2, which imports on any machine once the Pi's own modules are stood in for."""

import importlib.util
import inspect
import os
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

from hardware import pi_camera
from tests.hardware.fake_picamera2 import CHANNELS, TUNING_FILE, FakePicamera2

PI_MODULES = "av kms libcamera pidng pidng.camdefs pidng.core piexif prctl pykms simplejpeg videodev2"
FAKED = [name for name in vars(FakePicamera2) if name == "__init__" or not name.startswith("_")]


@pytest.fixture(scope="module")
def real():
    if not importlib.util.find_spec("picamera2"):
        pytest.skip("picamera2 is not installed. `make test` installs it.")
    stand_ins = {name: MagicMock() for name in PI_MODULES.split()}
    sys.modules.update(stand_ins)
    try:
        with patch("os.path.exists", return_value=False):  # Or it would probe this machine's video devices.
            package = importlib.import_module("picamera2")
        yield package
    finally:
        for name in [name for name in sys.modules if name in stand_ins or name.partition(".")[0] == "picamera2"]:
            del sys.modules[name]


def positional(signature):
    return [name for name, each in signature.parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD]


@pytest.mark.parametrize("name", FAKED)
def test_whatever_the_fake_accepts_the_real_camera_accepts(real, name):
    ours, theirs = getattr(FakePicamera2, name), getattr(real.Picamera2, name)
    if isinstance(ours, property):
        assert isinstance(theirs, property)
        return
    ours, theirs = inspect.signature(ours), inspect.signature(theirs)
    theirs.bind(**dict.fromkeys(ours.parameters))
    assert positional(ours) == positional(theirs)[: len(positional(ours))]
    assert all(each.default == theirs.parameters[name].default for name, each in ours.parameters.items())


@pytest.mark.parametrize("name", CHANNELS)
def test_the_fake_orders_channels_as_the_real_camera_does(real, name):
    assert real.request.Helpers(None)._get_pil_mode(name) == CHANNELS[name]


def test_a_stalled_real_camera_raises_the_timeout_that_the_fake_raises(real):
    with pytest.raises(TimeoutError):
        real.job.Job([lambda: (False, None)]).get_result(timeout=0.001)


def test_the_real_camera_still_leaks_the_pipe_that_we_close_for_it(real):
    camera = real.Picamera2.__new__(real.Picamera2)
    with patch.object(real.Picamera2, "global_camera_info", list), pytest.raises(RuntimeError, match="No camera"):
        camera.__init__()
    camera.close()
    camera.notifymeread.close()
    assert not camera.is_open
    os.close(camera.notifyme_w)  # Raises if picamera2 has closed it, and then we must not.


def test_the_real_camera_manager_is_kept_until_we_drop_it(real):
    with patch.object(sys.modules["libcamera"].CameraManager, "singleton", lambda: SimpleNamespace(cameras=[])):
        first = real.Picamera2._cm.cms
        assert real.Picamera2._cm.cms is first
        pi_camera._drop_manager(real.Picamera2)
        assert real.Picamera2._cm.cms is not first


def test_the_real_camera_leaves_our_tuning_named_in_the_environment(real, monkeypatch):
    monkeypatch.setenv(TUNING_FILE, "")
    with patch.object(real.Picamera2, "global_camera_info", list), pytest.raises(RuntimeError, match="No camera"):
        pi_camera._opened(real.Picamera2, {"version": 2.0})
    assert os.environ[TUNING_FILE]
