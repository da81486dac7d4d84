"""The thread that makes the backups, and lets a fault of the storage show and clear while nobody plays."""

import logging
import threading
import time
from collections.abc import Callable

from companion.storage.database import Database
from companion.storage.errors import CannotSaveError, DamagedError
from companion.table.messages import Damage, Upkeep
from companion.table.view import View

logger = logging.getLogger(__name__)

BACKUP_SECONDS = 300.0
"""During play. There is also a backup at the start, as a game ends or leaves the table, and on the way out."""
UPKEEP_SECONDS = 5.0
RETRY_SECONDS = 30.0
"""After a backup that failed."""


class UpkeepThread(threading.Thread):
    """A backup is also the full check of the database, which would slow the start as the games add up."""

    def __init__(self, database: Database, ask: Callable[[Damage | Upkeep], View]) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._database, self._ask = database, ask
        self._wake = threading.Event()
        self._closing = False
        self._due = 0.0
        self._game: int | None = None
        self._backed_up: int | None = None

    def hear(self, view: View) -> None:
        last, self._game = self._game, view.match.id if view.match else None
        between_games = view.match is None or view.match.over or last not in (None, self._game)
        if between_games and view.revision != self._backed_up:
            self._due = 0.0
            self._wake.set()

    def run(self) -> None:
        while not self._closing:
            self._wake.clear()
            revision = self._ask(Upkeep()).revision
            if time.monotonic() >= self._due:
                self._back_up(revision)
            if not self._closing:
                self._wake.wait(UPKEEP_SECONDS)

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self.join()
        self._back_up(self._ask(Upkeep()).revision)

    def _back_up(self, revision: int) -> None:
        self._due = time.monotonic() + BACKUP_SECONDS
        if revision == self._backed_up and not self._database.backup_failed:
            return
        try:
            try:
                self._database.back_up()
            except DamagedError:
                self._ask(Damage())
                self._database.back_up()
            self._backed_up = revision
        except (CannotSaveError, DamagedError) as error:
            logger.warning("No backup could be made: %s", error.__cause__ or error)
            self._due = min(self._due, time.monotonic() + RETRY_SECONDS)
        self._ask(Upkeep())
