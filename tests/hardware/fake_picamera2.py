"""A Picamera2 with the real one's signatures and bad habits. test_fake_picamera2.py holds it to the real package."""

import os
import threading
from types import SimpleNamespace

import numpy as np

CHANNELS = {"XBGR8888": "RGBX", "XRGB8888": "BGRX", "BGR888": "RGB", "RGB888": "BGR"}


def mode(size, crop, bit_depth=10):
    return {"size": size, "crop_limits": crop, "bit_depth": bit_depth}


# The modes that `rpicam-hello --list-cameras` prints for each module.
MODULE_1 = [
    mode((640, 480), (16, 0, 2560, 1920)),
    mode((1296, 972), (0, 0, 2592, 1944)),
    mode((1920, 1080), (348, 434, 1928, 1080)),
    mode((2592, 1944), (0, 0, 2592, 1944)),
]
MODULE_2 = [
    mode(size, crop, bit_depth)
    for bit_depth in (8, 10)
    for size, crop in [
        ((640, 480), (1000, 752, 1280, 960)),
        ((1640, 1232), (0, 0, 3280, 2464)),
        ((1920, 1080), (680, 692, 1920, 1080)),
        ((3280, 2464), (0, 0, 3280, 2464)),
    ]
]
MODULE_3 = [
    mode((1536, 864), (768, 432, 3072, 1728)),
    mode((2304, 1296), (0, 0, 4608, 2592)),
    mode((4608, 2592), (0, 0, 4608, 2592)),
]
HIGH_QUALITY = [
    mode((1332, 990), (696, 528, 2664, 1980)),
    mode((2028, 1080), (0, 440, 4056, 2160), 12),
    mode((2028, 1520), (0, 0, 4056, 3040), 12),
    mode((4056, 3040), (0, 0, 4056, 3040), 12),
]
CONTROLS = {
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
    "AnalogueGain": (1.0, 16.0, None),
    "AwbEnable": (False, True, None),
    "ColourGains": (0.0, 32.0, None),
    "ExposureTime": (75, 1_000_000, None),
    "FrameDurationLimits": (23_000, 1_000_000, None),
}
FOCUS_CONTROLS = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 32.0, 1.0)}
WELL_EXPOSED = 50_000
"""Microseconds at a gain of 1 under a lamp of 1."""
SCANNING, FOCUSED, FAILED = 1, 2, 3
TUNING_FILE = "LIBCAMERA_RPI_TUNING_FILE"


class Rig:
    """The world around the camera, and the clock, which passes only as the camera is waited for."""

    def __init__(self):
        self.now = 0.0
        self.modes = MODULE_3
        self.can_focus = True
        self.focus_at = 1.4  # Dioptres, or None for a bare table.
        self.plugged_in = True
        self.stalled = False
        self.driver_returns = threading.Event()  # Cleared, it hangs `close` in the kernel.
        self.driver_returns.set()
        self.tuning_files = {"imx708.json"}
        self.owner = None
        self.opening_error = None
        self.lamp = 1.0
        self.scene = np.full((640, 640, 3), 120, np.uint8)  # Red, green, blue.
        self.Picamera2 = type("Picamera2", (FakePicamera2,), {"rig": self, "_cm": SimpleNamespace(_cms=None)})

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class FakePicamera2:
    rig: Rig

    def __init__(self, camera_num=0, *, tuning=None):
        reading, self.notifyme_w = os.pipe()
        os.close(reading)
        self.is_open = False
        os.environ.pop(TUNING_FILE, None)
        self.manager = self._manager(tuning)
        if tuning:
            os.environ[TUNING_FILE] = "a temporary file, since deleted"
        if self.rig.opening_error:
            raise self.rig.opening_error
        if self.rig.owner:
            busy = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from busy
        self.rig.owner, self.is_open = self, True
        self.started = self.job_pending = False
        self.controls = {}
        self.light = WELL_EXPOSED / 8
        self.scanned = 0

    def __del__(self):
        self.is_open  # noqa: B018  The real one closes itself here, and fails unless `__init__` has begun.

    @classmethod
    def _manager(cls, tuning=None):
        """libcamera lists the cameras and reads their tuning when its manager starts, and never again."""
        if cls._cm._cms is None:
            found = [{"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}]
            usable = cls.rig.plugged_in and TUNING_FILE not in os.environ
            adaptive = cls.find_tuning_algo(tuning, "rpi.contrast")["ce_enable"] if tuning else 1
            cls._cm._cms = SimpleNamespace(cameras=found if usable else [], adaptive_contrast=adaptive)
        return cls._cm._cms

    @classmethod
    def global_camera_info(cls):
        return cls._manager().cameras

    @classmethod
    def load_tuning_file(cls, tuning_file):
        if tuning_file not in cls.rig.tuning_files:
            raise RuntimeError("Tuning file not found")
        return {"version": 2.0, "algorithms": [{"rpi.agc": {}}, {"rpi.contrast": {"ce_enable": 1}}]}

    @staticmethod
    def find_tuning_algo(tuning, name):
        return next(algorithm[name] for algorithm in tuning["algorithms"] if name in algorithm)

    @property
    def sensor_modes(self):
        assert not self.started, "Reading the modes reconfigures the camera."
        return self.rig.modes

    @property
    def camera_controls(self):
        return CONTROLS | (FOCUS_CONTROLS if self.rig.can_focus else {})

    def create_video_configuration(self, main={}, *, buffer_count=6, controls={}, queue=True, sensor={}):  # noqa: B006
        return {"main": {"format": "XBGR8888", "size": (1280, 720)} | main, "sensor": sensor, "controls": controls}

    def configure(self, camera_config=None):
        self.camera_config = camera_config
        self.set_controls(camera_config["controls"])

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls

    def start(self):
        self.started = True

    def capture_arrays(self, names=["main"], wait=None):  # noqa: B006
        assert self.started
        if self.rig.stalled or not self.rig.plugged_in:
            assert isinstance(wait, float), "The real one would wait for ever."
            self.job_pending = True
            self.rig.sleep(wait)
            raise TimeoutError
        frame = self.controls.get("FrameDurationLimits", (33_333,))[0] / 1e6
        self.rig.sleep(frame - (self.rig.now + 1e-9) % frame + 1e-9)
        metadata = self._metadata()
        exposed = np.clip(self.rig.scene * (self.light * self.rig.lamp / WELL_EXPOSED) ** (1 / 2.2), 0, 255)
        order = ["RGBX".index(channel) % 3 for channel in CHANNELS[self.camera_config["main"]["format"]]]
        return [exposed[..., order].astype(np.uint8)], metadata

    def cancel_all_and_flush(self):
        self.job_pending = False

    def close(self):
        assert not self.job_pending, "The real one would hang behind the capture that timed out."
        self.rig.driver_returns.wait()
        if self.is_open:
            os.close(self.notifyme_w)
            self.rig.owner, self.is_open, self._cm._cms = None, False, None

    def _metadata(self):
        if exposure := self.controls.get("ExposureTime"):
            self.light = exposure * self.controls["AnalogueGain"]
        else:
            self.light += (WELL_EXPOSED / self.rig.lamp - self.light) / 2
            exposure = int(min(self.light, 33_000))
        metadata = {"ExposureTime": exposure, "AnalogueGain": self.light / exposure, "ColourGains": (1.6, 2.1)}
        return metadata | (self._focus() if self.rig.can_focus else {})

    def _focus(self):
        """A scan takes three seconds. With nothing to focus on it fails, and leaves the lens anywhere."""
        if self.controls["AfMode"] == 0:
            self.scanned = 0
            return {"AfState": 0, "LensPosition": self.controls["LensPosition"]}
        self.scanned += 1
        if self.scanned < 15 or self.rig.focus_at is None:
            return {"AfState": SCANNING if self.scanned < 15 else FAILED, "LensPosition": 9.0}
        return {"AfState": FOCUSED, "LensPosition": self.rig.focus_at}
