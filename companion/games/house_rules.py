"""A foul that keeps standing may be how this family plays."""

from collections import Counter
from collections.abc import Collection

from companion.games.game import Move, Position, RuleChanged
from companion.games.record import Record

TIMES_STOOD = 2
"""Once is a slip."""


def rule_to_offer(record: Record[Position], changes: Collection[RuleChanged]) -> str | None:
    """The option of a change that would have allowed the fouls of one kind."""
    if record.position.over or not changes:
        return None
    allowed = Counter[tuple[str, str]]()
    for before, step in zip(record.positions, record.steps, strict=False):
        if isinstance(step, Move) and (foul := before.foul(step)):
            allowed.update((change.option, foul.kind) for change in changes if not before.after(change).foul(step))
    return next((option for (option, _), times in allowed.items() if times >= TIMES_STOOD), None)
