"""Undo withdraws the last thing done, a step or a correction, and Redo brings it back."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from companion.errors import BadInputError
from companion.games.following import Doubt
from companion.games.game import Step
from companion.storage.match import Event, Match
from companion.table.errors import SecretError
from companion.words import Phrase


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


def undo_words(match: Match) -> Phrase:
    """What Undo would withdraw."""
    record, index = match.record, match.record.latest
    if index is None or match.changes.correction_to_undo(record.steps):
        return Phrase("The latest correction.")
    return match.game.words(record.positions[index], record.steps[index])


def rewritten(match: Match, steps: Sequence[Step], doubts: Iterable[Doubt], **remarks: str) -> list[Event]:
    """The log gets every step from the first that differs, so that reading it back needs nothing worked out."""
    old = match.record.steps
    same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(old, steps, strict=False))])
    stored = [match.game.stored(step) for step in steps[same:]]
    amended = Event("amended", {"step": same, "replaces": len(old) - same, "steps": stored, **remarks})
    return [amended, *(match.asked(doubt) for doubt in doubts if doubt.step >= same)]
