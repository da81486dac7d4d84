"""A USB camera."""

import platform
import threading
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera import FRAMES_A_SECOND, STALL_SECONDS, Camera, Frame
from hardware.capture import silence_opencv
from hardware.errors import CameraError, Fault

DEVICES = Path("/dev/v4l/by-id")
"""Lists USB cameras alone, whereas a Pi's /dev/video0 may be its own camera port or a codec."""
WANTED = {
    cv2.CAP_PROP_FOURCC: int.from_bytes(b"MJPG", "little"),  # Uncompressed, this size does not fit through USB 2.
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}


class Webcam(Camera):
    """Reads on a thread of its own, since OpenCV hands out stale frames and waits ten seconds for a stalled camera."""

    def __init__(self) -> None:
        capture = _open_capture()
        self._frames: SimpleQueue[Frame | None] = SimpleQueue()
        self._wanted = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(capture,), name="webcam", daemon=True)
        self._thread.start()

    def read(self) -> Frame:
        self._wanted.set()
        try:
            frame = self._frames.get(timeout=STALL_SECONDS)
        except Empty:
            raise CameraError(Fault.STALLED) from None
        if frame is None:
            raise CameraError(Fault.UNPLUGGED)
        return frame

    def close(self) -> None:
        self._closed.set()
        self._thread.join(timeout=1)

    def _run(self, capture: cv2.VideoCapture) -> None:
        """Take every frame, so that none grows stale, and decode only those that are waited for."""
        due = 0.0
        while not self._closed.is_set() and capture.grab():
            now = time.monotonic()
            if self._wanted.is_set() and now >= due and (picture := capture.retrieve()[1]) is not None:
                due = now + 1 / FRAMES_A_SECOND
                self._wanted.clear()
                self._frames.put(Frame(cast(NDArray[np.uint8], picture), now))
        capture.release()
        self._frames.put(None)


def ask_permission() -> None:
    """Call from the main thread. macOS asks whether a program may use the camera only if it is first opened there."""
    if platform.system() == "Darwin":
        silence_opencv()
        cv2.VideoCapture(0).release()


def _open_capture() -> cv2.VideoCapture:
    silence_opencv()
    if platform.system() != "Linux":
        capture = cv2.VideoCapture(0)
    elif devices := sorted(DEVICES.glob("*-video-index0")):
        capture = cv2.VideoCapture(str(devices[0]), cv2.CAP_V4L2)
    else:
        raise CameraError(Fault.NO_WEBCAM)
    if not capture.isOpened():
        raise CameraError(Fault.WEBCAM_REFUSED)
    for setting, value in WANTED.items():
        capture.set(setting, value)
    return capture
