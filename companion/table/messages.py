"""What reaches the table from the machine. What comes from the players is in `commands`."""

from dataclasses import dataclass

from companion.words import Phrase


@dataclass(frozen=True)
class Notice:
    """Something to tell the players until they dismiss it."""

    words: Phrase


@dataclass(frozen=True)
class Damage:
    """A check has found the database damaged."""


@dataclass(frozen=True)
class Upkeep:
    """It is time to see whether a fault of the storage has come or gone."""


@dataclass(frozen=True)
class EditionDeleted:
    """The table must let go of it too."""

    key: str


@dataclass(frozen=True)
class PicturesForgotten:
    """The pictures that go with questions must go too."""
