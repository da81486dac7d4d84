"""What passes between the camera's thread and the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from companion.games.game import Layout, Step
from companion.words import Phrase
from vision.edition import Edition
from vision.sight import Sight, Zone


@dataclass(frozen=True, eq=False)
class Assignment:
    """What the camera is to watch. A sight that was taken for an earlier assignment is ignored."""

    edition: Edition
    zones: Mapping[str, Zone]
    confirmed: Callable[[], Layout] = dict
    """The pieces that play has confirmed so far, by place."""


@dataclass(frozen=True)
class FrameNews:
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
    """The camera is another one, or the reader or the referee has failed: what they saw no longer holds."""
    present: bool = True
    """Whether the table has a camera at all. One that has none gains a phone, and may give it up again."""


@dataclass(frozen=True)
class Standing:
    """How the game stood once a sight had been taken in."""

    steps: tuple[Step, ...]
    settled: bool
    """The table matched these steps, with no turn begun and no foul."""


class Recipient(Protocol):
    """The table, as the camera's thread knows it. Each call returns when the table has dealt with it."""

    @property
    def assignment(self) -> Assignment | None: ...

    @property
    def camera_fault(self) -> Phrase | None: ...

    def hear(self, news: CameraNews) -> None: ...

    def see(self, news: FrameNews) -> Standing | None:
        """None if no game is on the table."""
