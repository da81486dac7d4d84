"""A foul that keeps standing may be how this family plays."""

from collections import Counter

from companion.errors import BadInputError
from companion.games.game import Move, RuleChanged
from companion.storage.match import Event, Match
from companion.table.commands import SetRule
from companion.words import Phrase

TIMES_STOOD = 2
"""Once is a slip."""


def rule_to_offer(match: Match) -> str | None:
    """The option that would have allowed the fouls of one kind, unless the players have had that offer."""
    decided = {option for event in match.events if event.kind == "offered" for option in event.data.values()}
    changes = [
        RuleChanged(option, rule.value)
        for option, rule in match.game.house_rules.items()
        if option not in decided and match.setup.options.get(option) != rule.value
    ]
    if match.position.over or not changes:
        return None
    allowed = Counter[tuple[str, str]]()
    for before, step in zip(match.record.positions, match.record.steps, strict=False):
        if isinstance(step, Move) and (foul := before.foul(step)):
            allowed.update((change.option, foul.kind) for change in changes if not before.after(change).foul(step))
    return next((option for (option, _), times in allowed.items() if times >= TIMES_STOOD), None)


def rule_set(match: Match, command: SetRule) -> list[Event]:
    if (rule := match.game.house_rules.get(command.option)) is None:
        raise BadInputError(Phrase('"{option}" cannot be changed while this game is on.', {"option": command.option}))
    changes = command.adopt and match.setup.options.get(command.option) != rule.value
    offered = Event("offered", {"option": command.option})
    return [offered, *(match.played(RuleChanged(command.option, rule.value)) if changes else ())]
