"""Why something cannot be stored or read back."""

from companion.errors import BadInputError
from companion.words import Phrase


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
