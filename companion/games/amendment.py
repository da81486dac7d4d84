"""Correcting the past of a record, and working out again all that follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from companion.games.game import Move, PlayersChanged, Position, Resynced, ScoresSet, Step, TurnClaimed, is_aside
from companion.games.record import P, Record


@dataclass(frozen=True)
class Amended(Generic[P]):
    record: Record[P]
    moved: Mapping[int, int]
    """The new index of each later step that is left, by its old one."""


def amended(
    old: Record[P], index: int, replaces: int, step: Step | None, *, pass_along: bool = False, claim_turn: bool = False
) -> Amended[P]:
    """Put a step, or none, in the place of `replaces` steps from `index` on.

    The result could have been played: chores are done when they fall due, and nothing follows the end.
    With `claim_turn`, the turn goes to the move's player first. With `pass_along`, each later move goes to the player
    whose turn it now is, as far as the turn was only ever taken for granted.
    """
    record = old.first(index)
    if claim_turn and isinstance(step, Move) and step.player != record.position.turn:
        record = record.then(TurnClaimed(step.player))
    record = record if step is None else _with(record, step)
    moved = {}
    for later in range(index + replaces, len(old.steps)):
        was, now, played = old.positions[later], record.position, old.steps[later]
        if now.over and not (is_aside(played) or (isinstance(played, ScoresSet) and was.over)):
            break
        pass_along = pass_along and not _settles_the_turn(played, was)
        if pass_along and isinstance(played, Move) and played.player != now.turn:
            played = now.handed_on(played, was)
        if again := _again(played, was, now):
            record = _with(record, again)
            moved[later] = len(record.steps) - 1
    return Amended(record, moved)


def _settles_the_turn(step: Step, before: Position) -> bool:
    """Whether the players or the camera said whose turn it was, against the order of play if need be."""
    if isinstance(step, Move):
        return step.player != before.turn
    return isinstance(step, TurnClaimed | Resynced | PlayersChanged)


def _again(step: Step, was: Position, now: Position) -> Step | None:
    if (is_aside(step) or isinstance(step, ScoresSet)) and was.over != now.over:
        return None  # What is seen once a game is over, such as the leftover tiles, holds for that end alone.
    return now.replayed(step, was)


def _with(record: Record[P], step: Step) -> Record[P]:
    due = record.position.chores_due if isinstance(step, Move) else ()
    return record.then(*due, step)
