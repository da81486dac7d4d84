"""Weighing explanations of a table against one another, which every game's follower does."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from companion.games.following import Begun, Doubt, Foul
from companion.games.game import Move, Position
from companion.games.record import Record
from companion.words import Phrase, Player

P = TypeVar("P", bound=Position)

# What an explanation costs for each thing that it must assume. Only their order matters.
USUAL = 0.1
"""Something that families do all the time."""
UNUSUAL = 1.0
GUESS = 4.0
"""Something that the camera did not see."""
FOUL = 10.0
"""Dearer than any two guesses: a doubt becomes a question, never an accusation."""
TIE = 0.05


@dataclass(frozen=True)
class Explanation(Generic[P]):
    record: Record[P]
    cost: float = 0.0
    begun: Begun | None = None
    foul: Foul | None = None
    unexplained: int = 0
    """Pieces that are out of place, besides that of the foul."""
    settled: bool = True
    guesses: dict[int, str] = field(default_factory=dict)
    """For each step that was not plainly seen, the place or zone where it should have shown."""
    sources: dict[object, int] = field(default_factory=dict)
    """For each thing that was seen, how many steps the record had before it."""

    def costing(self, cost: float) -> Self:
        return replace(self, cost=self.cost + cost)

    def taking(self, *seen: object) -> Self:
        return replace(self, sources=self.sources | dict.fromkeys(seen, len(self.record.steps)))

    def guessing(self, place: str) -> Self:
        """Marks the next step as a guess."""
        return replace(self, guesses=self.guesses | {len(self.record.steps): place})


def cheapest(explanations: Iterable[Explanation[P]]) -> tuple[Explanation[P], tuple[Doubt, ...]]:
    """The best explanation, and a question for each of its guesses, offering what the others made of that turn."""
    ranked = sorted(explanations, key=lambda explanation: explanation.cost)
    best, doubts = ranked[0], []
    for step, place in best.guesses.items():
        before, move = best.record.steps[:step], best.record.steps[step]
        assert isinstance(move, Move)
        others = (other.record.steps for other in ranked if other.cost < best.cost + GUESS)
        answers = (steps[step] for steps in others if len(steps) > step and steps[:step] == before)
        choices = tuple(dict.fromkeys(answer for answer in answers if isinstance(answer, Move)))[:3]
        words = Phrase("I could not see it well. What did {player} play?", {"player": Player(move.player)})
        doubts.append(Doubt(step, words, place, choices))
    return best, tuple(doubts)
