"""Correcting the past of a record, and working out again all that follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from companion.games.game import Chore, Move, Position, Step
from companion.games.record import P, Record


@dataclass(frozen=True)
class Amended(Generic[P]):
    record: Record[P]
    moved: Mapping[int, int]
    """The new index of each later step that is left, by its old one."""


def amended(old: Record[P], index: int, replaces: int, step: Step | None) -> Amended[P]:
    """Put a step, or none, in the place of `replaces` steps from `index` on.

    The result could have been played: chores are done when they fall due, and nothing follows the end.
    """
    record = old.first(index) if step is None else _with(old.first(index), step)
    moved = {}
    for later in range(index + replaces, len(old.steps)):
        was, now, played = old.positions[later], record.position, old.steps[later]
        if now.over and not _is_aside(played):
            break
        if again := _again(played, was, now):
            record = _with(record, again)
            moved[later] = len(record.steps) - 1
    return Amended(record, moved)


def _again(step: Step, was: Position, now: Position) -> Step | None:
    if _is_aside(step) and was.over != now.over:
        return None  # What is seen once a game is over, such as the leftover tiles, holds for that end alone.
    return now.replayed(step, was)


def _with(record: Record[P], step: Step) -> Record[P]:
    due = record.position.chores_due if isinstance(step, Move) else ()
    return record.then(*due, step)


def _is_aside(step: Step) -> bool:
    return isinstance(step, Chore) and step.aside
