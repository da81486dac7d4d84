"""Turns frames into sights for the table. `serve`, `demo` and `replay` all pass every frame through here."""

import threading

from companion.capture.messages import Assignment, FrameNews
from hardware.camera import Frame
from vision.board.pose import BoardPose
from vision.image.pictures import jpeg
from vision.watching.watcher import Watcher

ZONES_SECONDS = 10.0
"""Between reports of where the zones lie, which matter only for the next start."""


class FrameReader:
    """`look` belongs to the camera's thread. The rest may be used from any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._assignment: Assignment | None = None
        self._watcher: Watcher | None = None
        self._zones_told: float | None = None

    def look(self, frame: Frame, assignment: Assignment | None) -> FrameNews | None:
        with self._lock:
            if assignment is not self._assignment:
                self._assignment, self._zones_told, self._watcher = assignment, None, None
            if assignment is None:
                return None
            if self._watcher is None:
                self._watcher = Watcher(assignment.edition, assignment.zones)
            self._watcher.confirm(assignment.confirmed())
            sight, zones = self._watcher.look(frame.picture, frame.t), None
            due = self._zones_told is None or abs(frame.t - self._zones_told) >= ZONES_SECONDS
            if due and (zones := self._watcher.relative_zones()) is not None:
                self._zones_told = frame.t
            return FrameNews(assignment, sight, zones, self.crop)

    @property
    def pose(self) -> BoardPose | None:
        """Where the board lies in the picture, while a game is being watched."""
        with self._lock:
            return self._watcher.pose if self._watcher else None

    def crop(self, place: str) -> bytes | None:
        with self._lock:
            picture = self._watcher.crop(place) if self._watcher else None
        return None if picture is None else jpeg(picture)
