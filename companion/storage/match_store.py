"""Keeps the game on the table and its stored copy the same, through a full disk and a damaged file."""

import logging
from contextlib import suppress

from companion.storage.errors import CannotSaveError, DamagedError, NotFoundError
from companion.storage.log import Log
from companion.storage.match import Match, concluded
from companion.words import Phrase

logger = logging.getLogger(__name__)

SHORT_OF_SPACE = Phrase("The storage is almost full. Games are still saved for now: please free some space.")
UNREADABLE = Phrase("The last game is damaged, and cannot be resumed. The other games are safe.")


class MatchStore:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.match: Match | None = None
        self.revision = 0
        self._notices: list[Phrase] = []
        self._stuck = False
        self._tell_of_damage()
        self._resume()

    @property
    def notices(self) -> tuple[Phrase, ...]:
        if self._stuck:
            return (*self._notices, CannotSaveError.WORDS)
        return (*self._notices, SHORT_OF_SPACE) if self.log.database.short_of_space else tuple(self._notices)

    def notify(self, words: Phrase) -> None:
        if words not in self._notices:
            logger.warning("%s", words)
            self._notices.append(words)

    def dismiss(self) -> None:
        self._notices.clear()

    def keep(self, match: Match, *, quietly: bool = False) -> None:
        """Make this the game on the table, if it can be saved. What is kept `quietly` makes no command stale."""
        if match is self.match:
            return
        revision = self.revision + (not quietly)
        try:
            try:
                self.log.save(match, revision)
            except DamagedError:
                self.recover()
                self.log.save(match, revision)
        except CannotSaveError:
            self._stuck = True
            raise
        self.match, self.revision, self._stuck = match, revision, False

    def delete(self, number: int) -> None:
        remaining = self.match if self.match and self.match.id != number else None
        self.log.delete(number, self.revision + 1, remaining.id if remaining else None)
        self.match, self.revision = remaining, self.revision + 1

    def recover(self) -> None:
        """The game on the table is known in full, so it is stored again even if the backup is older."""
        self.log.database.recover()
        self._tell_of_damage()
        if self.match:
            self.log.save(self.match, self.revision)

    def _resume(self) -> None:
        try:
            self._load()
        except (DamagedError, NotFoundError):
            self.recover()
            try:
                self._load()
            except (DamagedError, NotFoundError):
                self.notify(UNREADABLE)
        if self.match:
            # After a kill during the stillness that follows a finishing turn, the board has long been cleared.
            with suppress(CannotSaveError):
                self.keep(concluded(self.match))

    def _load(self) -> None:
        self.revision, number = self.log.bookmark()
        self.match = self.log.match(number) if number else None

    def _tell_of_damage(self) -> None:
        database = self.log.database
        if database.set_aside is None:
            return
        aside = Phrase("The stored games were damaged, and are kept in {folder}.", {"folder": database.set_aside.name})
        backup = Phrase("The latest backup is in use.") if database.restored else Phrase("There was no backup.")
        self.notify(Phrase("{first} {then}", {"first": aside, "then": backup}))
