"""The camera's thread: reads frames, hands their sights to the table, and outlasts the camera's faults."""

import logging
import threading
from collections.abc import Callable

from companion.table.lookout import Lookout
from companion.table.messages import Assignment, CameraNews, Sighted
from companion.table.pictures import Pictures
from companion.table.table import Table
from companion.table.view import Mode, View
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


class Filming:
    def __init__(
        self,
        source: CameraSource | None,
        table: Table,
        tell: Callable[[Sighted | CameraNews], View],
        closing: threading.Event,
    ) -> None:
        self.lookout = Lookout()
        self.pictures = Pictures()
        self._source, self._table, self._tell, self._closing = source, table, tell, closing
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
                self.pictures.latest = self.pictures.latest if fault is FILM_ENDED else None
                self._tell(CameraNews(fault))
            if isinstance(source, Camera) or self._closing.wait(RETRY_SECONDS):
                return

    def _film(self, camera: Camera) -> None:
        """The next frame is read only when the table has taken the last sight, so no sight is ever dropped."""
        while not self._closing.is_set() and (frame := camera.read()):
            self.pictures.latest = frame
            try:
                self._watch(frame)
            except Exception:
                logger.exception("A frame could not be refereed.")
                self._tell(CameraNews(READER_FAILED, start_afresh=True))
                self._closing.wait(RETRY_SECONDS)

    def _watch(self, frame: Frame) -> None:
        assignment = self._table.assignment
        if assignment is not self._assignment:
            if not (self._table.view.camera.fault is READER_FAILED and assignment):
                self.pictures.forget()  # But the minute before a failure is what a report should show.
            self._assignment = assignment
        sighted = self.lookout.look(frame, assignment)
        if self._table.view.camera.fault:
            self._tell(CameraNews(None))
        if sighted:
            view, match = self._tell(sighted).match, self._table.match
            if view and match:
                covered = any(
                    spot.hidden for spots in (sighted.sight.places, sighted.sight.zones) for spot in spots.values()
                )
                calm = view.mode is Mode.WATCHING and not (view.begun or view.foul or covered)
                self.pictures.keep(frame, match.record.steps, calm=calm)
