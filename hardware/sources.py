"""Opens a camera by the name that people give it."""

from pathlib import Path

from hardware.camera import Camera
from hardware.errors import CameraError, Fault
from hardware.phone import PhoneCamera
from hardware.pi_camera import PiCamera
from hardware.recording import Recording
from hardware.webcam import Webcam

ATTACHED = ("auto", "pi", "usb")
"""The cameras that may be missing now and there a moment later."""


def open_camera(source: str, *, real_time: bool = True, mains_hz: int = 50) -> Camera:
    """Open `auto`, `pi`, `usb`, `phone` or a video file. Without `real_time` a file plays as fast as it is read.

    After a `CameraError`, close the camera and open it again: a live one then comes back as soon as it can.
    """
    match source:
        case "auto":
            return _whichever_is_there(mains_hz)
        case "pi":
            return PiCamera(mains_hz)
        case "usb":
            return Webcam()
        case "phone":
            return PhoneCamera()
    return Recording(Path(source), real_time=real_time)


def _whichever_is_there(mains_hz: int) -> Camera:
    """The ribbon camera first. If neither opens, the fault that is told is that of one which is there."""
    try:
        return PiCamera(mains_hz)
    except CameraError as error:
        fault = Fault.NONE_AT_ALL if str(error) in (Fault.NO_CAMERA, Fault.NO_LIBRARY) else str(error)
    try:
        return Webcam()
    except CameraError as error:
        if str(error) != Fault.NO_WEBCAM:
            raise
    raise CameraError(fault)
