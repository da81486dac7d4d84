"""What an amendment would change, shown before it is made."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.game import Breach, Move, Position, Resynced, ScoresSet, Step
from companion.games.record import Record
from companion.storage.match import Match
from companion.table.commands import Amend
from companion.table.decisions import amendment
from companion.words import Phrase


@dataclass(frozen=True)
class Preview:
    position: Position
    scores: Mapping[str, tuple[int, int]]
    """Before and after, for each player whose score changes."""
    breaches: Mapping[int, Breach]
    """By their new index, the later moves that were legal and no longer are. They would stand, as allowed fouls."""
    dropped: Mapping[int, Phrase]
    """By their old index, the later moves and corrections that can no longer have happened."""
    ends: bool
    """The game would end where it did not before."""


def preview(match: Match, command: Amend) -> Preview:
    old, (_, change) = match.record, amendment(match, command)
    new = change.record
    before, after = old.position.scores or {}, new.position.scores or {}
    scores = {player: (score, after[player]) for player, score in before.items() if score != after.get(player, score)}
    scores = {player: pair for player, pair in scores.items() if player not in old.position.unknown_scores}
    breaches = {
        now: breach for was, now in change.moved.items() if (breach := _breach(new, now)) and not _breach(old, was)
    }
    dropped = {
        index: match.game.words(old.positions[index], old.steps[index])
        for index in range(command.step + (not command.insert), len(old.steps))
        if index not in change.moved and isinstance(old.steps[index], Move | Resynced | ScoresSet)
    }
    cut_short = bool(dropped) and max(dropped) > max(change.moved, default=-1)
    return Preview(
        new.position, scores, breaches, dropped, ends=new.position.over and (cut_short or not old.position.over)
    )


def _breach(record: Record[Position], index: int) -> Breach | None:
    step: Step = record.steps[index]
    return record.positions[index].breach(step) if isinstance(step, Move) else None
