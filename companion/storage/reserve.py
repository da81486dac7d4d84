"""A file of zeros that is given up when the disk is full, so that games can still be saved."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from companion.storage.errors import CannotSaveError, explained
from companion.storage.files import write_whole

T = TypeVar("T")

RESERVE_BYTES = 8_000_000
"""Room for several hundred games."""


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "reserve"
        self.spent = False
        """There was no room for it at the last try."""

    def spent_if_need_be(self, write: Callable[[], T]) -> T:
        """Try a write, and if it fails, once more in the reserve's room."""
        try:
            return write()
        except CannotSaveError:
            if not self._path.exists():
                raise
            with explained():
                self._path.unlink()
            return write()
        finally:
            self.refill()

    def refill(self) -> None:
        with suppress(OSError):
            if not self._path.exists() and shutil.disk_usage(self._path.parent).free >= 2 * RESERVE_BYTES:
                write_whole(self._path, bytes(RESERVE_BYTES))
        self.spent = not self._path.exists()
