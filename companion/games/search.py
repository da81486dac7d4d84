"""The one search behind the computer's moves and the hints: each candidate is played on in sampled deals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Generic, TypeVar

C = TypeVar("C")
D = TypeVar("D")


@dataclass(frozen=True)
class Candidate(Generic[C]):
    """One thing that the player could do, with what a beginner would notice of it."""

    choice: C
    gain: int = 0
    """The points or spaces that it brings at once."""
    pieces: tuple[str, ...] = ()
    """The cards or tiles that it spends."""
    victims: tuple[str, ...] = ()
    """The players whom it sets back."""
    wins: bool = False


class Decision(ABC, Generic[C, D]):
    """A choice that the player on turn faces. It is built from what they can know, and holds nothing else."""

    playouts: ClassVar[int]
    """The budget of a search at full effort. It counts work and not time, so that a seed repeats on any machine."""
    head_start: ClassVar[float] = 0
    """By how much another candidate's mean outcome must beat the first's, so that luck overrules no good habit."""

    @abstractmethod
    def candidates(self) -> Sequence[Candidate[C]]:
        """A few legal choices, at least one. The first is what a rule of thumb would choose."""

    @abstractmethod
    def deal(self, luck: Random) -> D:
        """One way in which the hidden cards or tiles may lie."""

    @abstractmethod
    def outcome(self, choice: C, deal: D) -> float:
        """How well the player stands after the choice and some quick play by everybody. It leaves `deal` unchanged."""


def ranked(
    decision: Decision[C, D], candidates: Sequence[Candidate[C]], effort: float, luck: Random
) -> list[Candidate[C]]:
    """The candidates, best first, by sequential halving: each round drops the worse half and has the same budget.

    All the candidates of a round meet the same deals, so that a lucky deal favours none of them.
    """
    if any(candidate.wins for candidate in candidates):
        return sorted(candidates, key=lambda candidate: (not candidate.wins, -candidate.gain))
    totals = [0.0] * len(candidates)
    order = list(range(len(candidates)))
    left, rounds = len(order), (len(order) - 1).bit_length()
    while left > 1:
        for _ in range(max(int(effort * decision.playouts / (rounds * left)), 1)):
            deal = decision.deal(luck)
            totals[0] += decision.head_start
            for index in order[:left]:
                totals[index] += decision.outcome(candidates[index].choice, deal)
        order[:left] = sorted(order[:left], key=lambda index: (-totals[index], index))
        left = (left + 1) // 2
    return [candidates[index] for index in order]
