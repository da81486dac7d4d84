"""The camera's thread: reads frames, hands their sights to the table, and outlasts the camera's faults."""

import logging
import threading
from collections.abc import Callable

from companion.capture.frame_reader import FrameReader
from companion.capture.messages import Assignment, CameraNews, Recipient
from companion.capture.recent_frames import RecentFrames
from companion.words import Phrase
from hardware.camera import Camera, Frame
from hardware.errors import CameraError

logger = logging.getLogger(__name__)

CameraSource = Camera | Callable[[], Camera]
"""An open camera is played once. A way to open one is tried again after every fault."""

RETRY_SECONDS = 2.0
JOIN_SECONDS = 4.0
"""Longer than a camera takes to give up on a frame."""
FILM_ENDED = Phrase("The recording has ended. Play can go on by touch.")
READER_FAILED = Phrase("Reading the table failed, and is starting again. Play can go on by touch.")


class CameraThread:
    def __init__(self, source: CameraSource | None, table: Recipient, closing: threading.Event) -> None:
        self.reader = FrameReader()
        self.frames = RecentFrames()
        self._source, self._table, self._closing = source, table, closing
        self._assignment: Assignment | None = None
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        """Called once the game is set, so that a recording's first frame is not missed."""
        self._thread.start()

    def join(self) -> None:
        if self._thread.is_alive():
            self._thread.join(JOIN_SECONDS)

    def _run(self) -> None:
        source = self._source
        while source is not None and not self._closing.is_set():
            try:
                with source if isinstance(source, Camera) else source() as camera:
                    self._film(camera)
                fault = FILM_ENDED
            except CameraError as error:
                fault = Phrase(str(error).replace("{", "{{").replace("}", "}}"))
            except Exception:
                logger.exception("The camera failed.")
                fault = READER_FAILED
            if not self._closing.is_set():
                self.frames.latest = self.frames.latest if fault is FILM_ENDED else None
                self._table.hear(CameraNews(fault))
            if isinstance(source, Camera) or self._closing.wait(RETRY_SECONDS):
                return

    def _film(self, camera: Camera) -> None:
        """The next frame is read only when the table has taken the last sight, so no sight is ever dropped."""
        while not self._closing.is_set() and (frame := camera.read()):
            self.frames.latest = frame
            try:
                self._watch(frame)
            except Exception:
                logger.exception("A frame could not be refereed.")
                self._table.hear(CameraNews(READER_FAILED, start_afresh=True))
                self._closing.wait(RETRY_SECONDS)

    def _watch(self, frame: Frame) -> None:
        assignment = self._table.assignment
        if assignment is not self._assignment:
            if not (self._table.camera_fault is READER_FAILED and assignment):
                self.frames.forget()  # But the minute before a failure is what a report should show.
            self._assignment = assignment
        sighted = self.reader.look(frame, assignment)
        if self._table.camera_fault:
            self._table.hear(CameraNews(None))
        if sighted and (standing := self._table.see(sighted)):
            covered = any(
                spot.hidden for spots in (sighted.sight.places, sighted.sight.zones) for spot in spots.values()
            )
            self.frames.keep(frame, standing.steps, calm=standing.settled and not covered)
