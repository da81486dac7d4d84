"""Weighing explanations of a table against one another, which every game's follower does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count, zip_longest
from typing import Any, Generic, Self, TypeVar

from companion.games.following import Begun, Doubt, Foul
from companion.games.game import Move, Position, Step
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
DEEPEST = 8
"""No explanation reaches further back than this many moves."""
PATIENCE = 400
"""Explanations taken further before the table counts as a mystery. Ordinary play needs about ten."""


@dataclass(frozen=True)
class Explanation(Generic[P]):
    record: Record[P]
    left: tuple[Any, ...] | None
    """What was seen and is still to be explained. None once the explanation is finished."""
    cost: float = 0.0
    begun: Begun | None = None
    foul: Foul | None = None
    unexplained: int = 0
    """Pieces that are out of place, besides that of the foul."""
    settled: bool = True
    strained: bool = False
    """It goes against something that was seen, so the camera has missed or misread part of the play."""
    guesses: dict[int, str] = field(default_factory=dict)
    """For each step that was not plainly seen, the place or zone where it should have shown."""
    sources: dict[object, int] = field(default_factory=dict)
    """For each thing that was seen, how many steps the record had before it."""

    def costing(self, cost: float, *, strained: bool = False) -> Self:
        return replace(self, cost=self.cost + cost, strained=self.strained or strained)

    def straining(self, cost: float) -> Self:
        return self.costing(cost, strained=True)

    def taking(self, *seen: object) -> Self:
        """Marks things that were seen as explained by the next step."""
        left = tuple(each for each in self.left or () if each not in seen)
        return replace(self, left=left, sources=self.sources | dict.fromkeys(seen, len(self.record.steps)))

    def then(self, *steps: Step) -> Self:
        return replace(self, record=self.record.then(*steps))

    def guessing(self, place: str) -> Self:
        """Marks the next step as a guess."""
        return replace(self, guesses=self.guesses | {len(self.record.steps): place})


def cheapest(
    start: Explanation[P], further: Callable[[Explanation[P]], Iterable[Explanation[P]]], shown: Record[P]
) -> tuple[Explanation[P], tuple[Doubt, ...]]:
    """The best finished explanation, and a question for each of its guesses that offers what the others made of it.

    `further` gives every way to take an unfinished explanation one step on. Cheaper ones are taken on first.
    Taking back moves that were `shown` breaks ties, and is dear for those that later play has borne out.
    """
    order = count()
    queue, ranked = [(start.cost, next(order), start)], list[Explanation[P]]()
    for _ in range(PATIENCE):
        if not queue or (ranked and queue[0][0] > ranked[0].cost + _room_for_rivals(ranked[0])):
            break
        explanation = heappop(queue)[2]
        if explanation.left is None:
            ranked.append(explanation)
        else:
            for longer in further(explanation):
                withdrawn = _withdrawn(shown, longer.record) if longer.left is None else 0
                heappush(
                    queue,
                    (longer.cost + USUAL / 4 * withdrawn + 2 * UNUSUAL * max(withdrawn - 2, 0), next(order), longer),
                )
    best, doubts = ranked[0] if ranked else replace(start, unexplained=1), []
    if any(_blames_another(other, best, start) for other in ranked):
        best = best.straining(0)
    for step, place in best.guesses.items():
        before, move = best.record.steps[:step], best.record.steps[step]
        assert isinstance(move, Move)
        others = (other.record.steps for other in ranked if other.cost < best.cost + 2 * UNUSUAL)
        answers = (steps[step] for steps in others if len(steps) > step and steps[:step] == before)
        choices = tuple(dict.fromkeys(answer for answer in answers if isinstance(answer, Move)))[:3]
        words = Phrase("I could not see it well. What did {player} play?", {"player": Player(move.player)})
        doubts.append(Doubt(step, words, place, choices))
    return best, tuple(doubts)


def _room_for_rivals(best: Explanation[P]) -> float:
    """How much dearer another explanation may be, and still offer an answer to a question or another culprit."""
    return 3 * UNUSUAL if best.foul else 2 * UNUSUAL * bool(best.guesses)


def _blames_another(other: Explanation[P], best: Explanation[P], start: Explanation[P]) -> bool:
    """For the same thing. Any game can be told with a foul in some earlier turn."""
    as_far = all(seen in other.sources for seen in start.left or () if seen in best.sources)
    return bool(best.foul and other.foul and other.foul.player != best.foul.player and as_far and not other.unexplained)


def _withdrawn(shown: Record[P], record: Record[P]) -> int:
    pairs = zip_longest(shown.moves[-DEEPEST:], record.moves[max(len(shown.moves) - DEEPEST, 0) :])
    return sum(old is not None and old != new for old, new in pairs)
