"""The camera's thread: reads frames, hands their sights to the table, and outlasts the camera's faults."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import ExitStack

from companion.capture.frame_reader import FrameReader
from companion.capture.messages import Assignment, CameraNews, Recipient
from companion.capture.recent_frames import RecentFrames
from companion.words import Phrase
from hardware.camera import STALL_SECONDS, Camera, Frame
from hardware.errors import CameraError, Fault
from hardware.phone import PhoneCamera
from hardware.watchdog import Pulse

logger = logging.getLogger(__name__)

CameraSource = Camera | Callable[[], Camera]
"""An open camera is played once, unless it is a phone. A way to open one is tried again after every fault."""

RETRY_SECONDS = 2.0
HUNG_SECONDS = STALL_SECONDS + 1
"""A live camera that has given neither a frame nor a fault by now is stuck in its driver."""
BUSY_SECONDS = 20.0
"""For opening or closing a camera, or for reading one frame: on a Pi, finding the board takes seconds."""
CHECK_SECONDS = 0.2
FILM_ENDED = Phrase("The recording has ended. Play can go on by touch.")
READER_FAILED = Phrase("Reading the table failed, and is starting again. Play can go on by touch.")
STALLED, NO_PHONE = Phrase(str(Fault.STALLED)), Phrase(str(Fault.NO_PHONE))


class CameraThread:
    """Films with the table's own camera or with a phone. A second thread tells the table if this one hangs or dies."""

    def __init__(self, source: CameraSource | None, table: Recipient, closing: threading.Event) -> None:
        self.reader = FrameReader()
        self.frames = RecentFrames()
        self.phone = source if isinstance(source, PhoneCamera) else PhoneCamera()
        self.uses_phone = source is self.phone
        self._own = None if self.uses_phone else source
        self._has_own = self._own is not None
        self._table, self._closing = table, closing
        self._assignment: Assignment | None = None
        self._shape: tuple[int, ...] | None = None
        self._choice = threading.RLock()
        self._interrupted, self._unsettled = threading.Event(), threading.Event()
        self._pulse = Pulse()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._monitor = threading.Thread(target=self._report_hangs, name="camera-monitor", daemon=True)

    def start(self) -> None:
        """Called once the game is set, so that a recording's first frame is not missed."""
        self._thread.start()
        self._monitor.start()

    def use_phone(self, wanted: bool) -> None:
        """Change to the phone or back, until the next start. The table has heard of it when this returns."""
        with self._choice:
            if wanted != self.uses_phone:
                self.uses_phone, self.frames.latest = wanted, None
                self.interrupt()
                fault = NO_PHONE if wanted else None
                self._table.hear(CameraNews(fault, start_afresh=True, present=wanted or self._has_own))

    def settle(self) -> None:
        """Have the camera find its exposure and focus afresh."""
        self._unsettled.set()

    def is_alive(self) -> bool:
        return self._thread.is_alive() and self._monitor.is_alive() and not self._pulse.is_overdue

    def interrupt(self) -> None:
        """Make the thread let go of its camera, and look again at what it should be doing."""
        self._interrupted.set()
        self.phone.close()

    def join(self) -> None:
        for thread in (self._thread, self._monitor):
            if thread.is_alive():
                thread.join(HUNG_SECONDS)

    def _run(self) -> None:
        while True:
            with self._choice:
                self._interrupted.clear()
                source = (lambda: self.phone) if self.uses_phone else self._own
            if self._closing.is_set():
                return
            if source is not None:
                self._film_until_fault(source)
            self._pulse.expect_within(math.inf)
            if isinstance(source, Camera):
                self._own = None
            elif source is None and self._has_own and not self._table.camera_fault:
                self._report(FILM_ENDED)
            self._interrupted.wait(RETRY_SECONDS if source else None)

    def _film_until_fault(self, source: CameraSource) -> None:
        """The fault is told before the camera is closed, since closing a failed camera may never end."""
        self._pulse.expect_within(BUSY_SECONDS)
        with ExitStack() as opened:
            try:
                camera = source if isinstance(source, Camera) else source()
                opened.callback(self._close, camera)
                self._film(camera, patience=math.inf if camera is source else HUNG_SECONDS)
                self._report(FILM_ENDED)
            except CameraError as error:
                self._report(Phrase(str(error).replace("{", "{{").replace("}", "}}")))
            except Exception:
                logger.exception("The camera failed.")
                self._report(READER_FAILED)

    def _close(self, camera: Camera) -> None:
        self._pulse.expect_within(BUSY_SECONDS)
        try:
            camera.close()
        except Exception:
            logger.exception("The camera did not close.")

    def _film(self, camera: Camera, patience: float) -> None:
        """The next frame is read only when the table has taken the last sight, so no sight is ever dropped."""
        while not self._interrupted.is_set():
            self._pulse.expect_within(patience)
            if self._unsettled.is_set():
                self._unsettled.clear()
                camera.settle()
            frame = camera.read()
            self._pulse.expect_within(BUSY_SECONDS)
            with self._choice:
                if frame is None or self._interrupted.is_set():
                    return
                self.frames.latest = frame
            try:
                self._watch(frame)
            except Exception:
                logger.exception("A frame could not be refereed.")
                self._tell(CameraNews(READER_FAILED, start_afresh=True))
                self._interrupted.wait(RETRY_SECONDS)

    def _watch(self, frame: Frame) -> None:
        shape, self._shape = self._shape, frame.picture.shape
        if shape not in (None, self._shape):  # A phone was turned on its side, or another camera was plugged in.
            self._tell(CameraNews(None, start_afresh=True))
        assignment = self._table.assignment
        if assignment is not self._assignment:
            if not (self._table.camera_fault is READER_FAILED and assignment):
                self.frames.forget()  # But the minute before a failure is what a report should show.
            self._assignment = assignment
        news = self.reader.look(frame, assignment)
        if self._table.camera_fault:
            self._tell(CameraNews(None))
        if news and (standing := self._table.see(news)):
            covered = any(spot.hidden for spots in (news.sight.places, news.sight.zones) for spot in spots.values())
            self.frames.keep(frame, standing.steps, calm=standing.settled and not covered)

    def _report(self, fault: Phrase) -> None:
        if fault is not FILM_ENDED:
            self.frames.latest = None
        self._tell(CameraNews(fault))

    def _tell(self, news: CameraNews) -> None:
        """News of a camera that is being given up is dropped."""
        with self._choice:
            if not self._interrupted.is_set():
                self._table.hear(news)

    def _report_hangs(self) -> None:
        while not self._closing.wait(CHECK_SECONDS):
            with self._choice:
                camera_is_wanted = self.uses_phone or self._has_own
                stuck = self._pulse.is_overdue or not self._thread.is_alive()
                if camera_is_wanted and stuck and not (self._table.camera_fault or self._closing.is_set()):
                    self.frames.latest = None
                    self._table.hear(CameraNews(STALLED))
