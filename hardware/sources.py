"""Opens a camera by the name that people give it."""

from pathlib import Path

from hardware.camera import Camera
from hardware.pi_camera import PiCamera
from hardware.recording import Recording
from hardware.webcam import Webcam


def open_camera(source: str, *, real_time: bool = True, mains_hz: int = 50) -> Camera:
    """Open `pi`, `usb` or a video file. Without `real_time` a file plays as fast as it is read.

    After a `CameraError`, close the camera and open it again: a live one then comes back as soon as it can.
    """
    if source == "pi":
        return PiCamera(mains_hz)
    if source == "usb":
        return Webcam()
    return Recording(Path(source), real_time=real_time)
