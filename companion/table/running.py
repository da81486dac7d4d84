"""The table at work: its data folder, its writer thread, and the camera and backup threads that feed it."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from companion.capture.camera_thread import CameraSource, CameraThread
from companion.capture.messages import Assignment, CameraNews, FrameNews, Standing
from companion.errors import BadInputError
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.shelf import Shelf
from companion.table.commands import Amend
from companion.table.errors import NoGameError, StaleError
from companion.table.messages import PicturesForgotten
from companion.table.opponent import Solved, Task
from companion.table.preview import Preview, preview
from companion.table.report import write_report
from companion.table.table import Message, Table
from companion.table.upkeep import UpkeepThread
from companion.table.view import MatchView, Mode, View, match_view
from companion.words import Phrase
from hardware.watchdog import Pulse

logger = logging.getLogger(__name__)

STUCK_SECONDS = 20.0
LONGEST_THOUGHT_SECONDS = 3.0
LONGEST_BACKUP_SECONDS = 300.0
"""Of thousands of games, on a slow card. One that takes longer has hung."""


class RunningTable:
    """All that the pages need. Any thread may use it."""

    def __init__(self, folder: Path, camera: CameraSource | None = None) -> None:
        self.folder = folder
        self.closing = threading.Event()
        self._changed = threading.Condition()
        with ExitStack() as stack:
            stack.callback(_claimed(folder).release)
            self.log = Log(Database(folder))
            stack.callback(self.log.database.close)
            self.shelf = Shelf(folder / "editions")
            self._table = Table(self.log, self.shelf.load, camera=camera is not None)
            self._writer = stack.enter_context(ThreadPoolExecutor(1, "table"))
            self._thinker = stack.enter_context(ThreadPoolExecutor(1, "computer"))
            self._opened = stack.pop_all()
        self._game = self.view.match.id if self.view.match else None
        self.capture = CameraThread(camera, self, self.closing)
        self._upkeep_pulse = Pulse()
        self._upkeep = UpkeepThread(self.log.database, self._ask_for_upkeep)
        self._table.listeners += [self._announce, self._settle_for_a_new_game, self._upkeep.hear]
        self._upkeep.start()
        self._task: Task | None = None
        self.follow(self._think)

    @property
    def view(self) -> View:
        return self._table.view

    def ask(self, message: Message) -> View:
        """Queue a message, and wait until it is stored and shown. A refusal raises `BadInputError`."""
        return self._writer.submit(self._table.handle, message).result()

    @property
    def assignment(self) -> Assignment | None:
        return self._table.assignment

    @property
    def camera_fault(self) -> Phrase | None:
        return self.view.camera.fault

    def hear(self, news: CameraNews) -> None:
        self.ask(news)

    def see(self, news: FrameNews) -> Standing | None:
        view, match = self.ask(news).match, self._table.match
        if view is None or match is None:
            return None
        return Standing(match.record.steps, settled=view.mode is Mode.WATCHING and not (view.begun or view.foul))

    def next_view(self, seen: View | None, seconds: float) -> View:
        """The view, as soon as it is not the one that was seen, or else after so many seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self.view is not seen or self.closing.is_set(), seconds)
            return self.view

    def view_with_suggestion(self) -> View:
        """The view, once the computer has finished thinking or has taken too long."""
        with self._changed:
            self._changed.wait_for(lambda: not self.view.is_thinking or self.closing.is_set(), LONGEST_THOUGHT_SECONDS)
            return self.view

    def follow(self, listener: Callable[[View], None]) -> None:
        """Call it with the view now and with each new one, on the table's thread: it must be quick, and not `ask`."""

        def join() -> None:
            self._table.listeners.append(listener)
            listener(self.view)

        self._writer.submit(join).result()

    def is_alive(self) -> bool:
        """Whether the writer, the camera and the backups all still do their work."""
        try:
            self._writer.submit(bool).result(STUCK_SECONDS)
        except (TimeoutError, RuntimeError):
            return False
        return self.capture.is_alive() and self._upkeep.is_alive() and not self._upkeep_pulse.is_overdue

    def preview(self, amend: Amend) -> Preview:
        match = self._table.match
        if amend.revision not in (None, self.view.revision):
            raise StaleError
        if match is None:
            raise NoGameError
        return preview(match, amend)

    def stored(self, number: int) -> MatchView:
        """Any game, for its story or its export. An unfinished secret stays withheld."""
        return match_view(self.log.match(number))

    def question_picture(self) -> bytes | None:
        match = self.view.match
        return self._table.crops.get(match.question.step) if match and match.question else None

    def report(self) -> bytes:
        match, assignment = self._table.match, self._table.assignment
        if match is None or assignment is None:
            raise BadInputError(Phrase("The camera is watching no game, so there is nothing to report."))
        return write_report(match, assignment.edition, self.capture.frames.last_minute())

    def forget_pictures(self) -> None:
        self.capture.frames.forget()
        self.ask(PicturesForgotten())

    def stop(self) -> None:
        """Tell every thread that waits on the table to finish. `close` then waits for them."""
        self.closing.set()
        self.capture.interrupt()
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        self.stop()
        self.capture.join()
        self._upkeep.close()
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask_for_upkeep(self, message: Message) -> View:
        self._upkeep_pulse.expect_within(LONGEST_BACKUP_SECONDS)
        return self.ask(message)

    def _think(self, view: View) -> None:
        """On a thread of its own, so that frames and commands need not wait."""
        if (task := self._table.task) and task is not self._task and not self.closing.is_set():
            self._task = task
            self._thinker.submit(self._solve, task)

    def _solve(self, task: Task) -> None:
        try:
            if task is self._table.task:
                self.ask(task.solve())
        except Exception:
            logger.exception("The computer could not choose a move.")
            self.ask(Solved(task, None))

    def _announce(self, view: View) -> None:
        with self._changed:
            self._changed.notify_all()

    def _settle_for_a_new_game(self, view: View) -> None:
        """The camera last found its exposure and focus on whatever lay there then, perhaps a bare table."""
        if view.match and view.match.id != self._game:
            self._game = view.match.id
            self.capture.settle()


def _claimed(folder: Path) -> FileLock:
    """The system lets go of the lock when the process ends, however it ends."""
    lock = FileLock(folder / "lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise BadInputError(
            f"Table Companion is already running on {folder}. Use that one, or stop it first."
        ) from None
    except OSError as error:
        raise BadInputError(f"{folder} cannot be written to ({error.strerror}). Name another with --data.") from error
    return lock
