"""A Raspberry Pi camera module, through picamera2."""

import gc
import logging
import math
import os
import time
from collections.abc import Mapping, Sequence
from typing import Any

from hardware.camera import FRAMES_A_SECOND, STALL_SECONDS, Camera, Frame
from hardware.errors import CameraError, Fault
from hardware.exposure import ExposureLock

FRAME_MICROSECONDS = 100_000
"""A whole number of flickers at 50 Hz and at 60 Hz, and long enough for a dim room."""
PIXELS = 1640 * 1232
"""Of a frame: Module 2's full view. A larger sensor is scaled down to as many."""
FULL_VIEW = 0.98
"""Of the widest view's area. Modes that differ by less differ only in their margins."""
TUNING_FILE = "LIBCAMERA_RPI_TUNING_FILE"

log = logging.getLogger(__name__)


class PiCamera(Camera):
    def __init__(self, mains_hz: int) -> None:
        self._camera = _acquire()
        self._due = 0.0
        try:
            self._start(mains_hz)
        except (RuntimeError, OSError, ValueError) as error:
            self.close()
            raise CameraError(Fault.NO_START) from error

    def read(self) -> Frame:
        time.sleep(max(0.0, self._due - time.monotonic()))
        try:
            (picture,), metadata = self._camera.capture_arrays(["main"], wait=STALL_SECONDS)
            frame = Frame(picture, time.monotonic())
            if controls := self._exposure.adjust(frame, metadata):
                self._camera.set_controls(controls)
        except (RuntimeError, OSError) as error:
            raise CameraError(Fault.STALLED) from error
        # Ask again half a sensor frame early, so that the one which is due is not just missed.
        self._due = frame.t + 1 / FRAMES_A_SECOND - FRAME_MICROSECONDS / 2e6
        return frame

    def settle(self) -> None:
        if controls := self._exposure.release(time.monotonic()):
            self._camera.set_controls(controls)

    def close(self) -> None:
        try:
            # A capture that timed out is still queued, and stopping would wait behind it for ever.
            self._camera.cancel_all_and_flush()
            self._camera.close()
        except (RuntimeError, OSError) as error:
            log.warning("The camera did not close cleanly: %s", error)

    def _start(self, mains_hz: int) -> None:
        mode = _full_view(self._camera.sensor_modes)
        configuration = self._camera.create_video_configuration(
            main={"format": "RGB888", "size": _scaled(*mode["size"])},  # libcamera's RGB888 is OpenCV's BGR.
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameDurationLimits": (FRAME_MICROSECONDS, FRAME_MICROSECONDS)},
            buffer_count=3,
            queue=False,
        )
        self._camera.configure(configuration)
        self._exposure = ExposureLock(mains_hz, self._camera.camera_controls)
        self._camera.set_controls(self._exposure.automatic())
        self._camera.start()


def _library() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError, AttributeError) as error:
        # A module compiled against another numpy raises any of the three.
        clash = "numpy" in str(error) or "_ARRAY_API" in str(error)
        raise CameraError(Fault.NUMPY_CLASH if clash else Fault.NO_LIBRARY) from error
    return Picamera2


def _acquire() -> Any:
    library = _library()
    try:
        model = _model(library)
        return _opened(library, _steady_tuning(library, model))
    except (IndexError, RuntimeError, OSError) as error:
        raise CameraError(_why_not_opened(error)) from error


def _model(library: Any) -> str:
    os.environ.pop(TUNING_FILE, None)  # picamera2 leaves it naming a deleted file, with which no camera is listed.
    _drop_manager(library)
    for found in library.global_camera_info():
        if "/usb" not in found["Id"]:
            return str(found["Model"])
    raise CameraError(Fault.NO_CAMERA)


def _steady_tuning(library: Any, model: str) -> dict[str, Any] | None:
    """The sensor's own tuning, without the adaptive contrast that bends the whole picture's gamma for a sleeve."""
    try:
        tuning: dict[str, Any] = library.load_tuning_file(f"{model}.json")
        library.find_tuning_algo(tuning, "rpi.contrast")["ce_enable"] = 0
    except (RuntimeError, StopIteration, KeyError):
        log.warning("The tuning of the %s camera was not found, so its contrast stays adaptive.", model)
        return None
    return tuning


def _opened(library: Any, tuning: dict[str, Any] | None) -> Any:
    _drop_manager(library)
    gc.collect()  # A camera that failed to open is a cycle of references, and keeps the old manager alive.
    # Made in two steps to get at the pipe that a failing constructor leaks: we try again for as long as it takes.
    camera = library.__new__(library)
    try:
        camera.__init__(tuning=tuning)
    except (IndexError, RuntimeError, OSError):
        if hasattr(camera, "notifyme_w") and not camera.is_open:
            os.close(camera.notifyme_w)
        raise
    return camera


def _drop_manager(library: Any) -> None:
    """libcamera's manager looks for cameras and reads their tuning only as it starts, and picamera2 keeps it."""
    library._cm._cms = None


def _why_not_opened(error: Exception) -> Fault:
    if isinstance(error, IndexError) or "No camera" in str(error):
        return Fault.NO_CAMERA
    return Fault.BUSY if "busy" in str(error.__cause__) else Fault.NO_START


def _full_view(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The smallest mode that sees the whole table in enough detail. Left to itself, libcamera may crop."""

    def view(mode: Mapping[str, Any]) -> int:
        return int(math.prod(mode["crop_limits"][2:]))

    whole = [mode for mode in modes if view(mode) >= FULL_VIEW * max(map(view, modes))]
    whole.sort(key=lambda mode: (math.prod(mode["size"]), -mode["bit_depth"]))
    return next((mode for mode in whole if math.prod(mode["size"]) >= PIXELS), whole[-1])


def _scaled(width: int, height: int) -> tuple[int, int]:
    """The same shape, since any other would be cropped to fit."""
    scale = min(1.0, math.sqrt(PIXELS / (width * height)))
    return 2 * round(width * scale / 2), 2 * round(height * scale / 2)
