"""The SQLite file: its one connection, its version, its backups, and what happens when the disk lets it down."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from companion.errors import BadInputError
from companion.storage.errors import CannotSaveError, DamagedError

T = TypeVar("T")

VERSION = 1
FILE_NAME = "games.sqlite"
BACKUPS = ("games.backup.sqlite", "games.older-backup.sqlite")
RESERVE_BYTES = 8_000_000
"""Kept free for the day when the disk is full: room for the write-ahead log and for many more games."""

_SCHEMA = """
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, ended INTEGER NOT NULL, summary TEXT NOT NULL, draft TEXT NOT NULL);
CREATE INDEX games_by_end ON games (ended, id);
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    kind TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (match, number)) WITHOUT ROWID;
CREATE TABLE scores (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, game TEXT NOT NULL,
    name TEXT NOT NULL, score INTEGER NOT NULL);
CREATE INDEX scores_by_match ON scores (match);
CREATE INDEX scores_by_name ON scores (game, name, score);
CREATE TABLE tallies (
    game TEXT NOT NULL, name TEXT NOT NULL, rival TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL,
    PRIMARY KEY (game, name, rival));
"""
_OF_THE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM")


class Database:
    """In a folder, or with none in memory. Any thread may use it: a lock gives them the connection in turn."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.set_aside: Path | None = None
        """Where a damaged file was put."""
        self.restored = False
        self.short_of_space = False
        self._lock = threading.RLock()
        self._copying = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        try:
            self._with_reserve(self._open)
        except DamagedError:
            self.recover()
        self._keep_reserve()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, _explained():
            if self._connection is None:
                raise CannotSaveError
            yield self._connection

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """All of a change is on the disk when this returns, and none of it if this raises."""

        def attempt() -> T:
            with self.reading() as connection, connection:
                return change(connection)

        return self._with_reserve(attempt)

    def back_up(self) -> None:
        """Copy the file, check the copy, and only then let it replace a backup. Play goes on meanwhile."""
        if self.folder is None or self.short_of_space:
            return
        fresh, latest, older = (self.folder / name for name in ("games.copying", *BACKUPS))
        with self._copying, _explained():
            try:
                fresh.unlink(missing_ok=True)
                with closing(_reader(self.folder / FILE_NAME)) as source, closing(sqlite3.connect(fresh)) as copy:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                if not _is_sound(fresh):
                    raise DamagedError
                with suppress(FileNotFoundError):
                    latest.replace(older)
                fresh.replace(latest)
            finally:
                fresh.unlink(missing_ok=True)

    def recover(self) -> None:
        """Set the file aside, and go on from the latest sound backup, or from nothing."""
        assert self.folder
        with self._copying, self._lock, _explained():
            aside = next(path for n in count(1) if not (path := self.folder / f"damaged-{n}").exists())
            aside.mkdir()
            # Moved before it is closed, since closing would fold the write-ahead log into the damaged file.
            for path in sorted(self.folder.glob(f"{FILE_NAME}*"), reverse=True):
                path.rename(aside / path.name)
            self.close()
            self.set_aside, self.restored = aside, False
            for backup in filter(Path.exists, (self.folder / name for name in BACKUPS)):
                if not _is_sound(backup):
                    backup.rename(aside / backup.name)
                elif not self.restored:
                    _copy(backup, self.folder / FILE_NAME)
                    self.restored = True
            self._open()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _open(self) -> None:
        self.close()
        path = self.folder / FILE_NAME if self.folder else ":memory:"
        with _explained():
            self._connection = connection = sqlite3.connect(path, check_same_thread=False)
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                self.close()
                raise BadInputError(f"{path} is from a newer Table Companion (format {version}). Upgrade this one.")
            if version != VERSION and self.folder and any((self.folder / name).exists() for name in BACKUPS):
                raise DamagedError  # There were games once, so an empty file is a loss.
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
            if version != VERSION:
                connection.executescript(f"BEGIN; {_SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;")

    def _with_reserve(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except CannotSaveError:
            if self.folder is None or not (self.folder / "reserve").exists():
                raise
            with _explained():
                (self.folder / "reserve").unlink()
            self.short_of_space = True
            return attempt()

    def _keep_reserve(self) -> None:
        if self.folder is None or (reserve := self.folder / "reserve").exists():
            return
        self.short_of_space = shutil.disk_usage(self.folder).free < 2 * RESERVE_BYTES
        if not self.short_of_space:
            with suppress(OSError):  # The games matter more than the reserve.
                reserve.write_bytes(bytes(RESERVE_BYTES))


@contextmanager
def _explained() -> Iterator[None]:
    """SQLite's and the system's errors, as the two that the table can act on."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        of_the_disk = getattr(error, "sqlite_errorname", "").startswith(_OF_THE_DISK)
        raise (CannotSaveError if of_the_disk else DamagedError) from error
    except OSError as error:
        raise CannotSaveError from error


def _reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _is_sound(path: Path) -> bool:
    try:
        with _explained(), closing(_reader(path)) as connection:
            versioned = connection.execute("PRAGMA user_version").fetchone() != (0,)
            return versioned and connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except DamagedError:
        return False


def _copy(source: Path, target: Path) -> None:
    partial = target.with_name("games.copying")
    shutil.copyfile(source, partial)
    with partial.open("rb") as file:
        os.fsync(file.fileno())
    partial.replace(target)
