"""Why something cannot be stored or read back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import BadInputError
from companion.words import Phrase

_OF_THE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM")


class NotFoundError(BadInputError):
    """No such game or edition."""


class CannotSaveError(BadInputError):
    """The disk is full, read-only or failing."""

    WORDS = Phrase("Nothing more can be saved: the storage is full or failing. Free some space, then play on.")

    def __init__(self) -> None:
        super().__init__(self.WORDS)


class DamagedError(BadInputError):
    """The database does not hold what was written to it."""

    def __init__(self) -> None:
        super().__init__(Phrase("That part of the stored games is damaged, and cannot be read."))


@contextmanager
def explained() -> Iterator[None]:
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


@contextmanager
def intact() -> Iterator[None]:
    """Stored text that makes no sense is damage."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DamagedError from error
    except BadInputError as error:
        raise (DamagedError() if type(error) is BadInputError else error) from error
