"""What an amendment would change, shown before it is made."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.game import Breach, Move, Position, Step
from companion.games.record import Record
from companion.storage.match import Match
from companion.table.commands import Amend
from companion.table.decisions import after_command


@dataclass(frozen=True)
class Preview:
    position: Position
    scores: Mapping[str, tuple[int, int]]
    """Before and after, for each player whose score changes."""
    breaches: Mapping[int, Breach]
    """By their new index, the later moves that were legal and no longer are. They would stand, as allowed fouls."""


def preview(match: Match, command: Amend) -> Preview:
    old, new = match.record, after_command(match, None, command).record
    before, after = old.position.scores or {}, new.position.scores or {}
    scores = {player: (score, after[player]) for player, score in before.items() if score != after[player]}
    shift = len(new.steps) - len(old.steps)
    later = range(command.step + (command.move is not None), len(new.steps))
    breaches = {index: breach for index in later if (breach := _breach(new, index)) and not _breach(old, index - shift)}
    return Preview(new.position, scores, breaches)


def _breach(record: Record[Position], index: int) -> Breach | None:
    step: Step = record.steps[index]
    return record.positions[index].breach(step) if isinstance(step, Move) else None
