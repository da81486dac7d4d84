"""What is worth retelling of a game."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.game import Position
from companion.games.record import Record
from companion.words import Phrase, Player


@dataclass(frozen=True)
class Moment:
    step: int
    """The index of the step that made it."""
    player: str
    emoji: str
    """Its picture, as a code point in hexadecimal."""
    words: Phrase


def changes_of_lead(record: Record[Position]) -> Iterator[Moment]:
    """Drawing level is not leading, and the first lead of a game is taken from nobody."""
    leader = None
    for step, position in enumerate(record.positions[1:]):
        progress = position.progress
        ahead = [player for player, far in progress.items() if far == max(progress.values())]
        if len(ahead) == 1 and ahead[0] != leader:
            if leader:
                gaps = {"player": Player(ahead[0]), "other": Player(leader)}
                yield Moment(step, ahead[0], "1F451", Phrase("{player} takes the lead from {other}.", gaps))
            leader = ahead[0]
