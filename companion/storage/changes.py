"""What Undo and Redo can go back to. Like the record, it is worked out from the log."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from companion.games.following import Doubt
from companion.games.game import Step, is_aside


@dataclass(frozen=True)
class Version:
    """A game's steps at one time, and the doubts about them."""

    steps: tuple[Step, ...]
    doubts: tuple[Doubt, ...]

    def is_current(self, steps: tuple[Step, ...]) -> bool:
        """Whether a game with these steps still stands here, whatever has been noted since."""
        return steps[: len(self.steps)] == self.steps and all(map(is_aside, steps[len(self.steps) :]))


@dataclass(frozen=True)
class Edit:
    before: Version
    after: Version
    is_correction: bool = True
    """Otherwise it is a step that was played."""


@dataclass(frozen=True)
class Changes:
    corrections: tuple[Edit, ...] = ()
    """Those that stand, the latest last."""
    undone: tuple[Edit, ...] = ()
    """What Undo has withdrawn since the last step or correction, the latest last."""

    def correction_to_undo(self, steps: tuple[Step, ...]) -> Edit | None:
        """The latest correction, unless something was played after it."""
        return next((last for last in self.corrections[-1:] if last.after.is_current(steps)), None)

    def to_redo(self, steps: tuple[Step, ...]) -> Edit | None:
        return next((last for last in self.undone[-1:] if last.before.is_current(steps)), None)

    def after_play(self, step: Step) -> Self:
        return self if is_aside(step) else replace(self, undone=())

    def after_taking_back(self, event: Mapping[str, Any], was: Version, now: Version) -> Self:
        standing = self.corrections
        while standing and len(standing[-1].after.steps) > len(now.steps):
            standing = standing[:-1]
        undone = (*self.undone, Edit(now, was, is_correction=False)) if event.get("by") == "undo" else self.undone
        return replace(self, corrections=standing, undone=undone)

    def after_amending(self, event: Mapping[str, Any], was: Version, now: Version) -> Self:
        match event.get("by"):
            case "undo":
                return replace(self, corrections=self.corrections[:-1], undone=(*self.undone, Edit(now, was)))
            case "redo":
                again = (Edit(was, now),) if self.undone[-1].is_correction else ()
                return replace(self, corrections=self.corrections + again, undone=self.undone[:-1])
        return replace(self, corrections=(*self.corrections, Edit(was, now)), undone=())
