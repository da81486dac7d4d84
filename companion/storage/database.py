"""The SQLite file: its one connection, and what happens when the disk lets it down."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

from companion.errors import BadInputError
from companion.storage.backups import Backups, reader
from companion.storage.copies import Copy, in_memory, pieced_together
from companion.storage.errors import CannotSaveError, DamagedError, explained
from companion.storage.files import make_private_folder, write_whole
from companion.storage.reserve import Reserve
from companion.storage.rows import read_bookmark
from companion.storage.schema import VERSION, upgrade, version_of

T = TypeVar("T")

FILE_NAME = "games.sqlite"
LOCK_SECONDS = 3.0
"""How long a write waits for another program. It is tried twice."""
_PRAGMAS = ("journal_mode = DELETE", "synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON")
"""With no write-ahead log, every commit is in the file itself: there is no second file whose loss would undo it."""


@dataclass(frozen=True)
class Repair:
    set_aside: Path | None
    """Where the damaged file was put. None if it was missing."""
    from_backup: bool
    from_nothing: bool
    lost: int
    """Games of which no sound copy was found."""


class Database:
    """In a folder, or with none in memory. Any thread may use it: a lock gives them the connection in turn."""

    def __init__(self, folder: Path | None) -> None:
        self.repairs: list[Repair] = []
        """Those that the players have not been told of."""
        self.backup_failed = False
        self.read_only = False
        """The file cannot be opened or repaired just now, and a copy in memory stands in for it."""
        self._lock = threading.RLock()
        self._copying = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._revision = 0
        self._identity: os.stat_result | None = None
        self._on_disk = folder is not None
        if folder is None:
            self._connection = in_memory()
            self._connection.execute("PRAGMA foreign_keys = ON")
            upgrade(self._connection)
        else:
            self._path, self._backups, self._reserve = folder / FILE_NAME, Backups(folder), Reserve(folder)
            self.open()

    @property
    def short_of_space(self) -> bool:
        return self._on_disk and self._reserve.spent

    @property
    def is_missing(self) -> bool:
        """The file was deleted or replaced while it was open. It can still be read through the connection."""
        try:
            return self._identity is not None and not os.path.samestat(self._identity, self._path.stat())
        except OSError:
            return True

    def open(self) -> None:
        """Whatever the state of the disk, the games can be read afterwards."""
        with self._copying, self._lock:
            try:
                try:
                    self._reserve.spent_if_need_be(self._connect)
                except DamagedError:
                    self._reserve.spent_if_need_be(self._rebuild)
            except CannotSaveError:
                self.stand_in()

    def stand_in(self) -> None:
        """Go on read-only, with the best that the file and the backups hold, until `open` succeeds."""
        with self._lock:
            own = None
            with suppress(CannotSaveError):
                own = self._own_copy()
            pieced = pieced_together(filter(None, (own, *self._backups.copies().values())))
            self.close()
            self._connection, self.read_only = pieced.connection, True

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained():
            if self._connection is None:
                raise CannotSaveError
            yield self._connection

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """All of a change is on the disk when this returns, and none of it if this raises."""

        def attempt() -> T:
            with self.reading() as connection:
                with connection:
                    if self.is_missing or read_bookmark(connection).revision < self._revision:
                        raise DamagedError
                    result, revision = change(connection), read_bookmark(connection).revision
                self._revision = revision
                return result

        if self.read_only:
            raise CannotSaveError
        return self._reserve.spent_if_need_be(attempt) if self._on_disk else attempt()

    def refill_reserve(self) -> None:
        if self._on_disk:
            self._reserve.refill()

    def back_up(self) -> None:
        """Only a copy that passes every check may replace a backup. Play waits for the reading alone."""
        if not self._on_disk:
            return
        with self._copying:
            try:
                with closing(self._checked_copy().connection) as copy, explained():
                    self._backups.add(copy.serialize())
            except CannotSaveError:
                self.backup_failed = True
                raise
            self.backup_failed = False

    def repair(self) -> None:
        """If the file fails a check, set it aside for one that is pieced together from it and the backups."""
        if not self._on_disk:
            return
        with self._copying, self._lock:
            try:
                self._checked_copy().connection.close()
            except DamagedError:
                self.backup_failed = True  # None can be made until this has succeeded.
                self._reserve.spent_if_need_be(self._rebuild)
                self.backup_failed = False

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = self._identity = None

    def _connect(self) -> None:
        self.close()
        with explained():
            make_private_folder(self._path.parent)
            if not self._path.exists():
                if self._backups.paths:
                    raise DamagedError
                self._path.touch(0o600)
            self._connection = connection = sqlite3.connect(self._path, LOCK_SECONDS, check_same_thread=False)
            self._identity = self._path.stat()
            if (version := version_of(connection)) > VERSION:
                self.close()
                raise BadInputError(
                    f"{self._path} is from a newer Table Companion (format {version}). Upgrade this one."
                )
            if version < 1 and self._backups.paths:
                raise DamagedError  # There were games once, so an empty file is a loss.
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            upgrade(connection)
            self._revision = read_bookmark(connection).revision
        if self._revision < self._backups.revision():
            raise DamagedError
        self.read_only = False

    def _checked_copy(self) -> Copy:
        """Read through a connection of its own, since ours may answer from its cache."""
        with self._lock, explained():
            if self.read_only:
                raise CannotSaveError
            if self.is_missing:
                raise DamagedError
            with closing(reader(self._path)) as file:
                copy, reached = Copy(file), self._revision
        if not copy.is_sound() or copy.revision() < max(reached, self._backups.revision()):
            raise DamagedError
        return copy

    def _own_copy(self) -> Copy | None:
        with suppress(DamagedError):
            return Copy(self._connection) if self._connection else None
        return None

    def _rebuild(self) -> None:
        """Nothing is moved until the new file is on the disk, so a try that fails leaves no trace."""
        own, backups, fresh = self._own_copy(), self._backups.copies(), self._path.with_suffix(".copying")
        pieced = pieced_together(filter(None, (own, *backups.values())))
        faulty = [path for path, copy in backups.items() if not (copy and copy.is_sound())]
        with explained():
            make_private_folder(self._path.parent)
            write_whole(fresh, pieced.connection.serialize())
            try:
                aside = _set_aside([*sorted(fresh.parent.glob(f"{FILE_NAME}*"), reverse=True), *faulty])
                self.close()
                fresh.replace(self._path)
            finally:
                fresh.unlink(missing_ok=True)
        from_backup = bool(pieced.used - {own}) or (own is None and any(backups.values()))
        self.repairs.append(Repair(aside, from_backup, not (own or any(backups.values())), pieced.lost))
        self._connect()


def _set_aside(paths: list[Path]) -> Path | None:
    if not paths:
        return None
    aside = next(path for n in count(1) if not (path := paths[0].with_name(f"damaged-{n}")).exists())
    aside.mkdir(0o700)
    for path in paths:
        path.rename(aside / path.name)
    return aside
