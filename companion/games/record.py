"""A game so far: its steps, and the position before and after each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Generic, Self, TypeVar

from companion.games.game import Move, Position, Step, is_aside

P = TypeVar("P", bound=Position, covariant=True)


@dataclass(frozen=True)
class Record(Generic[P]):
    positions: tuple[P, ...]
    """One more than there are steps: `positions[i]` is the position before `steps[i]`."""
    steps: tuple[Step, ...] = ()

    @property
    def position(self) -> P:
        return self.positions[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step for step in self.steps if isinstance(step, Move))

    @property
    def latest(self) -> int | None:
        """The index of the latest step that is no aside."""
        return max((index for index, step in enumerate(self.steps) if not is_aside(step)), default=None)

    def then(self, *steps: Step) -> Self:
        positions = list(self.positions)
        for step in steps:
            positions.append(positions[-1].after(step))
        return replace(self, positions=tuple(positions), steps=self.steps + steps)

    def first(self, count: int) -> Self:
        """The record as it stood after `count` steps."""
        return replace(self, positions=self.positions[: count + 1], steps=self.steps[:count])


def common_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many steps two accounts of a game share before they first differ."""
    return sum(takewhile(bool, map(eq, one, other)))
