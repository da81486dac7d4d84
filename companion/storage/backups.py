"""The two latest copies of the database that passed every check."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.storage.copies import Copy
from companion.storage.errors import CannotSaveError, DamagedError, explained, intact
from companion.storage.files import write_whole

BACKUPS = ("games.backup.sqlite", "games.older-backup.sqlite")


class Backups:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def paths(self) -> list[Path]:
        """Those that exist."""
        return [path for name in BACKUPS if (path := self._folder / name).exists()]

    def revision(self) -> int:
        """The highest that either has reached. A database that is behind this has lost something."""
        revisions = [0]
        for path in self.paths:
            with suppress(DamagedError, CannotSaveError), explained(), intact(), closing(reader(path)) as backup:
                [bookmark] = backup.execute("SELECT value FROM notes WHERE key = 'bookmark'").fetchone()
                revisions.append(int(json.loads(bookmark)[0]))
        return max(revisions)

    def copies(self) -> dict[Path, Copy | None]:
        """None for one that cannot be read at all."""
        found: dict[Path, Copy | None] = dict.fromkeys(self.paths)
        for path in found:
            with suppress(DamagedError, CannotSaveError), explained(), closing(reader(path)) as backup:
                found[path] = Copy(backup)
        return found

    def add(self, contents: bytes) -> None:
        """The older one gives way only when the new one is on the disk."""
        fresh, latest, older = (self._folder / name for name in ("games.copying", *BACKUPS))
        if latest.exists() and latest.read_bytes() == contents:
            return
        write_whole(fresh, contents)
        with suppress(FileNotFoundError):
            latest.replace(older)
        fresh.replace(latest)


def reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
