"""Keeps the game on the table and its stored copy the same, through a full disk and a damaged file."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from companion.storage.database import Repair
from companion.storage.errors import CannotSaveError, DamagedError, NotFoundError
from companion.storage.log import Log
from companion.storage.match import Match, concluded
from companion.storage.rows import Bookmark
from companion.words import Phrase

T = TypeVar("T")

logger = logging.getLogger(__name__)

SHORT_OF_SPACE = Phrase("The storage is almost full. Games are still saved for now: please free some space.")
NO_BACKUP = Phrase("No backup can be made: the storage is full or failing. Games are still saved for now.")
UNREADABLE = Phrase("The last game is damaged, and cannot be resumed. The other games are safe.")


class MatchStore:
    def __init__(self, log: Log) -> None:
        self.log, self._database = log, log.database
        self.match: Match | None = None
        self.revision = 0
        self._notices: list[Phrase] = []
        self._stuck = False
        self._resume()

    @property
    def notices(self) -> tuple[Phrase, ...]:
        """What has happened, until it is dismissed; then the worst that is wrong now, for as long as it is."""
        faults = (
            (self._stuck or self._database.read_only, CannotSaveError.WORDS),
            (self._database.short_of_space, SHORT_OF_SPACE),
            (self._database.backup_failed, NO_BACKUP),
        )
        return (*self._notices, *[words for holds, words in faults if holds][:1])

    def notify(self, words: Phrase) -> None:
        if words not in self._notices:
            logger.warning("%s", words)
            self._notices.append(words)

    def dismiss(self) -> None:
        self._notices.clear()

    def stored(self, number: int) -> Match:
        return self._repairing(lambda: self.log.match(number))

    def next_id(self) -> int:
        return self._repairing(self.log.next_id)

    def keep(self, match: Match, *, quietly: bool = False) -> None:
        """Make this the game on the table, if it can be saved. What is kept `quietly` makes no command stale."""
        if match is self.match:
            return
        revision = self.revision + (not quietly)
        self._write(lambda: self.log.save(match, revision))
        self.match, self.revision = match, revision

    def delete(self, number: int) -> None:
        remaining = self.match if self.match and self.match.id != number else None
        self._write(lambda: self.log.delete(number, Bookmark(self.revision + 1, remaining.id if remaining else None)))
        self.match, self.revision = remaining, self.revision + 1

    def merge_names(self, name: str, into: str) -> None:
        bookmark = Bookmark(self.revision + 1, self.match.id if self.match else None)
        self._write(lambda: self.log.merge_names(name, into, bookmark))
        self._load()

    def recover(self) -> None:
        """The game on the table is known in full, so it is stored again even if the backup is older."""
        self._database.repair()
        self._tell_of_repairs()
        self._store_again()

    def tend(self) -> None:
        """Notice a fault that no write has met yet, and clear one that has passed. This may load another `match`."""
        self._database.refill_reserve()
        if self._database.read_only:
            self._database.open()
            if not self._database.read_only:
                self._resume()
        elif self._stuck or self._database.is_missing:
            with suppress(CannotSaveError):
                self._write(self._store_again)

    def _store_again(self) -> None:
        if self.match:
            self.log.save(self.match, self.revision)
        else:
            self.log.keep_bookmark(Bookmark(self.revision))

    def _write(self, change: Callable[[], None]) -> None:
        try:
            self._repairing(change)
        except CannotSaveError:
            self._stuck = True
            raise
        self._stuck = False

    def _repairing(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except DamagedError:
            self.recover()
            return attempt()

    def _resume(self) -> None:
        self.match = None
        try:
            self._load()
        except (DamagedError, NotFoundError, CannotSaveError):
            try:
                self._database.repair()
            except CannotSaveError:
                self._database.stand_in()
            try:
                self._load()
            except (DamagedError, NotFoundError):
                self.notify(UNREADABLE)
        self._tell_of_repairs()
        if self.match:
            # After a kill during the stillness that follows a finishing turn, the board has long been cleared.
            with suppress(CannotSaveError):
                self.keep(concluded(self.match))

    def _load(self) -> None:
        self.revision, number = self.log.bookmark()
        self.match = self.log.match(number) if number else None

    def _tell_of_repairs(self) -> None:
        while self._database.repairs:
            self.notify(_words(self._database.repairs.pop(0)))


def _words(repair: Repair) -> Phrase:
    first = Phrase("The file of stored games was missing.")
    if repair.set_aside:
        first = Phrase("The stored games were damaged, and are kept in {folder}.", {"folder": repair.set_aside.name})
    if repair.from_nothing:
        then = Phrase("There was no backup.")
    elif repair.lost:
        then = Phrase("Games that could not be mended: {count}. The others are safe.", {"count": repair.lost})
    elif repair.from_backup:
        then = Phrase("What was lost is restored from the latest backup.")
    else:
        then = Phrase("Every game is saved again.")
    return Phrase("{first} {then}", {"first": first, "then": then})
