"""How well the computer plays, and how each level picks among its candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.games.game import Position
from companion.games.search import C, Candidate, D, Decision, ranked


@dataclass(frozen=True)
class Level:
    effort: float
    """Its share of a decision's budget. With none it takes the largest gain that it notices."""
    overlooks: float = 0
    """The chance that it forgets a card or tile of its hand for a turn."""
    remembers: bool = False
    """It knows the discards under the top one."""
    spares_the_last: bool = False


LEVELS = {
    "gentle": Level(effort=0, overlooks=0.4, spares_the_last=True),
    "steady": Level(effort=0.15, overlooks=0.15),
    "strong": Level(effort=1, remembers=True),
}


def chosen(decision: Decision[C, D], position: Position, level: Level, luck: Random) -> C:
    candidates = decision.candidates()
    if not any(candidate.wins for candidate in candidates):
        if level.spares_the_last:
            candidates = _sparing(candidates, position)
        candidates = _noticed(candidates, level.overlooks, luck)
    if level.effort:
        return ranked(decision, candidates, level.effort, luck)[0].choice
    return max(candidates, key=lambda candidate: (candidate.wins, candidate.gain)).choice


def _sparing(candidates: Sequence[Candidate[C]], position: Position) -> Sequence[Candidate[C]]:
    """Those that leave alone whoever is last, unless the rules allow no other. While all are level, nobody is last."""
    progress = position.progress
    last = {player for player, far in progress.items() if far == min(progress.values()) < max(progress.values())}
    return [candidate for candidate in candidates if last.isdisjoint(candidate.victims)] or candidates


def _noticed(candidates: Sequence[Candidate[C]], overlooks: float, luck: Random) -> Sequence[Candidate[C]]:
    """Even a beginner looks through the hand again before taking a loss."""
    pieces = sorted({piece for candidate in candidates for piece in candidate.pieces})
    forgotten = {piece for piece in pieces if luck.random() < overlooks}
    noticed = [candidate for candidate in candidates if forgotten.isdisjoint(candidate.pieces)]
    return noticed if any(candidate.gain >= 0 for candidate in noticed) else candidates
