"""Undo withdraws the last thing done, a step or a correction, and Redo brings it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from companion.errors import BadInputError
from companion.games.following import Doubt
from companion.games.game import Step
from companion.games.record import common_start
from companion.storage.match import Event, Match
from companion.table.errors import SecretError
from companion.table.resyncing import lying
from companion.words import Phrase


@dataclass(frozen=True)
class Undone:
    """What the latest undo withdrew, until the table matches again or play goes on."""

    words: Phrase
    take_off: tuple[tuple[str, str], ...]
    """Places and pieces."""
    put_on: tuple[tuple[str, str], ...]

    @classmethod
    def between(cls, before: Match, after: Match) -> Self:
        was, now = lying(before.position), lying(after.position)
        return cls(_undo_words(before), tuple(sorted(was - now)), tuple(sorted(now - was)))


def undo(match: Match) -> list[Event]:
    if not match.may_undo:
        raise SecretError
    if correction := match.changes.correction_to_undo(match.record.steps):
        return rewritten(match, correction.before.steps, correction.before.doubts, by="undo")
    if (index := match.record.latest) is None:
        raise BadInputError(Phrase("There is nothing to undo."))
    return [Event("taken-back", {"keep": index, "by": "undo"})]


def redo(match: Match) -> list[Event]:
    if (change := match.changes.to_redo(match.record.steps)) is None:
        raise BadInputError(Phrase("There is nothing to redo."))
    return rewritten(match, change.after.steps, change.after.doubts, by="redo")


def can_undo(match: Match) -> bool:
    return bool(match.changes.correction_to_undo(match.record.steps)) or match.record.latest is not None


def _undo_words(match: Match) -> Phrase:
    """What Undo would withdraw."""
    record, index = match.record, match.record.latest
    if index is None or match.changes.correction_to_undo(record.steps):
        return Phrase("The latest correction.")
    return match.game.words(record.positions[index], record.steps[index])


def rewritten(match: Match, steps: Sequence[Step], doubts: Iterable[Doubt], **remarks: str) -> list[Event]:
    """The log gets every step from the first that differs, so that reading it back needs nothing worked out."""
    old = match.record.steps
    same = common_start(old, steps)
    stored = [match.game.stored(step) for step in steps[same:]]
    amended = Event("amended", {"step": same, "replaces": len(old) - same, "steps": stored, **remarks})
    return [amended, *(match.asked(doubt) for doubt in doubts if doubt.step >= same)]
