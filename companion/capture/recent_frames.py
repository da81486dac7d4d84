"""The latest picture and the last minute's frames. They are held in memory only, and never written to the disk."""

import threading
from collections import deque
from dataclasses import dataclass

import cv2

from companion.games.game import Step
from hardware.camera import Frame
from vision.image.pictures import Picture, jpeg, shrink

KEPT_SECONDS = 60.0
KEPT_BYTES = 48 * 2**20
"""A minute of restless frames from a Pi camera, at five a second."""
QUALITY = 80
PREVIEW_WIDTH = 960
"""Pixels, at most. Enough for half a tablet."""
THUMBNAIL_SHRINK = 16
NOISE = 8
"""Grey levels of a thumbnail. Below this a frame shows nothing new, and is not worth encoding."""


@dataclass(frozen=True)
class Kept:
    t: float
    jpeg: bytes
    steps: tuple[Step, ...]
    """The record when the frame was taken."""
    calm: bool
    """The table matched that record, with no turn begun and nothing in the way."""


class RecentFrames:
    """The camera's thread sets `latest` and calls `keep`. The rest may be used from any."""

    def __init__(self) -> None:
        self.latest: Frame | None = None
        """At full size, for teaching."""
        self._lock = threading.Lock()
        self._preview: tuple[Frame, bytes] | None = None
        self._kept: deque[Kept] = deque()
        self._bytes = 0
        self._thumbnail: Picture | None = None

    def preview(self) -> bytes | None:
        """A small JPEG of the latest frame, encoded only when someone looks, and once for all who do."""
        frame, preview = self.latest, self._preview
        if frame is None:
            return None
        if preview is None or preview[0] is not frame:
            self._preview = preview = (
                frame,
                jpeg(shrink(frame.picture, -(-frame.picture.shape[1] // PREVIEW_WIDTH)), QUALITY),
            )
        return preview[1]

    def keep(self, frame: Frame, steps: tuple[Step, ...], *, calm: bool) -> None:
        thumbnail = shrink(frame.picture, THUMBNAIL_SHRINK)
        with self._lock:
            kept, before = self._kept, self._thumbnail
            if (
                kept
                and before is not None
                and before.shape == thumbnail.shape
                and cv2.absdiff(before, thumbnail).max() < NOISE
            ):
                encoded = kept[-1].jpeg
            else:
                encoded, self._thumbnail = jpeg(frame.picture, QUALITY), thumbnail
                self._bytes += len(encoded)
            kept.append(Kept(frame.t, encoded, steps, calm))
            while len(kept) > 1 and (self._bytes > KEPT_BYTES or not 0 <= frame.t - kept[0].t <= KEPT_SECONDS):
                dropped = kept.popleft()
                self._bytes -= 0 if dropped.jpeg is kept[0].jpeg else len(dropped.jpeg)

    def last_minute(self) -> list[Kept]:
        with self._lock:
            return list(self._kept)

    def forget(self) -> None:
        with self._lock:
            self._kept.clear()
            self._bytes, self._preview = 0, None
