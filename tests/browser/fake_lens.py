"""What Chromium's fake camera sees, delivered to the table by the film's clock and not by the machine's."""

import threading
from contextlib import contextmanager
from itertools import groupby
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.practice.optics.photographer import Photographer
from companion.practice.scene import FRAME_SECONDS
from tests.hardware.waiting import eventually

FRAMES_A_SECOND = 15
"""The most that the phone's page asks of its camera."""
BITS, BLOCK = 10, 16
"""Each picture is numbered in its top left corner, in black and white squares of so many pixels."""
PATIENCE_SECONDS = 120


class FakeLens:
    """Chromium plays a video file as its camera, reading each frame anew. Ours has one frame, which we redraw."""

    def __init__(self, path, box, size):
        self.path, self._photographer, self._width = path, Photographer(box), size[0]
        self._header = "YUV4MPEG2 W{} H{} F{}:1 Ip A1:1 C420jpeg\nFRAME\n".format(*size, FRAMES_A_SECOND).encode()
        self._changed = threading.Condition()
        self._number, self._picture, self._t = 0, None, 0.0
        path.touch()

    def draw(self, scene):
        """The number is written last, so that a picture which has it is whole."""
        planes = cv2.cvtColor(self._photographer.shoot(scene), cv2.COLOR_BGR2YUV_I420)
        number = self._number + 1
        planes[:BLOCK, : BITS * BLOCK] = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], BLOCK)
        with self.path.open("r+b", buffering=0) as file:
            file.seek(len(self._header) + BLOCK * self._width)
            file.write(planes[BLOCK:].tobytes())
            file.seek(0)
            file.write(self._header + planes[:BLOCK].tobytes())
        with self._changed:
            self._number, self._picture = number, None
            self._changed.notify_all()

    @contextmanager
    def pacing(self, capture):
        """Gives a function that films scenes. Each goes through the phone, and none is dropped or read late."""
        offer = capture.phone.offer

        def film(*scenes):
            for scene, frames in groupby(scenes):
                self.draw(scene)
                with self._changed:
                    assert self._changed.wait_for(lambda: self._picture is not None, PATIENCE_SECONDS)
                for _ in frames:
                    self._t += FRAME_SECONDS
                    offer(self._picture)
                    assert eventually(lambda: getattr(capture.frames.latest, "t", 0) == self._t, PATIENCE_SECONDS)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(capture.phone, "offer", self._receive)
            patch.setattr("hardware.phone.time", SimpleNamespace(monotonic=lambda: self._t))
            for name in ("hardware.phone.STALL_SECONDS", "companion.capture.camera_thread.HUNG_SECONDS"):
                patch.setattr(name, 10 * PATIENCE_SECONDS)
            yield film

    def _receive(self, picture):
        """The phone sends one frame at a time, so a late answer spares it sending the same picture again."""
        squares = picture[BLOCK // 2, BLOCK // 2 : BITS * BLOCK : BLOCK].mean(axis=1)
        number = sum(1 << bit for bit in range(BITS) if squares[bit] > 127)
        picture[:BLOCK, : BITS * BLOCK] = picture[BLOCK : 2 * BLOCK, : BITS * BLOCK]
        with self._changed:
            if number == self._number:
                self._picture = picture
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._number != number, 1)
