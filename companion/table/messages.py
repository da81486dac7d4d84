"""What reaches the table from the camera and the machine. What comes from the players is in `commands`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.words import Phrase
from vision.edition import Edition
from vision.sight import Sight, Zone


@dataclass(frozen=True, eq=False)
class Assignment:
    """What the camera is to watch. A sight that was taken for an earlier assignment is ignored."""

    edition: Edition
    zones: Mapping[str, Zone]


@dataclass(frozen=True)
class Sighted:
    assignment: Assignment
    sight: Sight
    zones: Mapping[str, Zone] | None = None
    """Now and then, where the zones lie relative to the board."""
    crop: Callable[[str], bytes | None] = lambda place: None
    """A JPEG of a place or a zone."""


@dataclass(frozen=True)
class CameraNews:
    fault: Phrase | None
    """None when the camera works again."""
    start_afresh: bool = False
    """The reader or the referee has failed, and can no longer be trusted."""


@dataclass(frozen=True)
class Notice:
    """Something to tell the players until they dismiss it."""

    words: Phrase


@dataclass(frozen=True)
class Damage:
    """A check has found the database damaged."""
