"""A phone as the camera: its page sends the pictures, and the web server hands them in here."""

import threading
import time

import numpy as np
from numpy.typing import NDArray

from hardware.camera import STALL_SECONDS, Camera, Frame
from hardware.errors import CameraError, Fault


class PhoneCamera(Camera):
    """Holds one frame. A newer one replaces it, so a slow reader sees the table as it is and not as it was."""

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._newest: Frame | None = None

    def offer(self, picture: NDArray[np.uint8]) -> None:
        with self._arrived:
            self._newest = Frame(picture, time.monotonic())
            self._arrived.notify_all()

    def read(self) -> Frame:
        with self._arrived:
            if self._newest is None:
                self._arrived.wait(STALL_SECONDS)
            frame, self._newest = self._newest, None
        if frame is None:
            raise CameraError(Fault.NO_PHONE)
        return frame

    def close(self) -> None:
        """Ends a `read` that is waiting. Unlike other cameras, this one may be read again afterwards."""
        with self._arrived:
            self._newest = None
            self._arrived.notify_all()
