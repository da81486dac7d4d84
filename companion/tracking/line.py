"""Records as the tracker keeps them: linked, and shared between hypotheses, so that the rules run once for each."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import Any, Self

from companion.games.appearance import Appearance
from companion.games.game import Breach, Layout, Move, Position, Step, TurnClaimed, is_aside
from companion.games.record import Record

Fact = tuple[str, str]
"""A place, and a piece on it."""

HORIZON = 12
"""Moves. What lies further back is not reconsidered."""


class Line:
    """A position, and the steps that led to it from the record that the tracker was given."""

    def __init__(
        self, appearance: Appearance[Any], position: Position, parent: Self | None = None, step: Step | None = None
    ):
        self.appearance, self.position, self.parent, self.step = appearance, position, parent, step
        self.story: int = parent.story if parent else 0
        """Equal for lines that differ in asides alone."""
        if step and not is_aside(step):
            self.story = hash((self.story, step))
        self.steps: int = parent.steps + 1 if parent else 0
        self.moves: int = (parent.moves if parent else 0) + isinstance(step, Move)
        self.trail: tuple[int, ...] = parent.trail if parent else (0,)
        """The story after each of the latest moves."""
        if isinstance(step, Move):
            self.trail = (*self.trail[-2 * HORIZON :], self.story)
        self._fouls: dict[Move, bool] = {}
        self._chances: dict[tuple[str | None, str, str], float] = {}

    @lru_cache(maxsize=1024)  # noqa: B019  The cache is bounded, and shared so that dead lines fall out of it.
    def then(self, step: Step) -> "Line":
        return Line(self.appearance, self.position.after(step), self, step)

    @cached_property
    def layout(self) -> Layout:
        return self.parent.layout if self.parent and self.step and is_aside(self.step) else self.position.layout

    @cached_property
    def facts(self) -> frozenset[Fact]:
        if self.parent and self.layout is self.parent.layout:
            return self.parent.facts
        return frozenset((place, piece) for place, pieces in self.layout.items() for piece in pieces)

    @cached_property
    def put(self) -> frozenset[Fact]:
        """What the latest step put on the board."""
        return self.facts - self.parent.facts if self.parent else frozenset()

    @cached_property
    def lifted(self) -> frozenset[Fact]:
        return self.parent.facts - self.facts if self.parent else frozenset()

    @cached_property
    def displaced(self) -> frozenset[Fact]:
        """Of what the latest step lifted, the pieces that it sent elsewhere by moving another."""
        before = self.parent.position if self.parent else self.position
        sent = {piece for place, piece in self.put if self.appearance.displaced(before, place, piece)}
        return frozenset((place, piece) for place, piece in self.lifted if piece in sent)

    @cached_property
    def breach(self) -> Breach | None:
        """The rule that the latest step broke, as far as anyone can tell."""
        if self.parent and isinstance(self.step, Move) and self.parent.is_foul(self.step):
            return self.parent.position.foul(self.step)
        return None

    @cached_property
    def played(self) -> "Line | None":
        """The line that ends with the latest move."""
        return self if isinstance(self.step, Move) else self.parent and self.parent.played

    @property
    def fouled(self) -> "Line | None":
        """The line that ends with the latest move, if that is a foul."""
        return self.played if self.played and self.played.breach else None

    @property
    def move(self) -> Move | None:
        """The latest."""
        return self.played.step if self.played and isinstance(self.played.step, Move) else None

    @cached_property
    def forced(self) -> Move | None:
        return None if self.position.over else self.appearance.forced(self.position)

    @cached_property
    def odds(self) -> dict[str, float]:
        return dict(self.appearance.odds(self.position))

    def chance(self, card: str | None, place: str, piece: str) -> float:
        if (key := (card, place, piece)) not in self._chances:
            self._chances[key] = 0.0 if self.position.over else self.appearance.chance(self.position, *key)
        return self._chances[key]

    def is_foul(self, move: Move) -> bool:
        if move not in self._fouls:
            self._fouls[move] = self.position.foul(move) is not None
        return self._fouls[move]

    def claimed_by(self, player: str) -> "Line":
        """As if it were this player's turn."""
        return self.then(TurnClaimed(player))

    def back(self) -> Iterator["Line"]:
        """This line, and each shorter one that has a step."""
        line = self
        while line.parent:
            yield line
            line = line.parent

    def latest(self, count: int) -> Iterator["Line"]:
        """The lines that end with so many of the latest moves, latest first."""
        return islice((line for line in self.back() if isinstance(line.step, Move)), count)

    def leads_to(self, later: "Line") -> bool:
        """Whether this line is a beginning of the other, asides apart."""
        recent = takewhile(lambda line: line.moves >= self.moves, later.back())
        return self.story == 0 or any(line.story == self.story for line in recent)

    def appended_to(self, start: Record[Position]) -> Record[Position]:
        lines = [*self.back()][::-1]
        steps = (line.step for line in lines if line.step)
        return Record((*start.positions, *(line.position for line in lines)), (*start.steps, *steps))
