"""Advice for a player who has asked for it."""

from dataclasses import dataclass
from random import Random

from companion.games.game import Move
from companion.games.search import C, D, Decision, ranked
from companion.words import Phrase

EFFORT = 0.5
"""Of the search's budget. Hints are worked out while their page is drawn."""


@dataclass(frozen=True)
class Hint:
    words: Phrase
    places: tuple[str, ...] = ()
    """Where the page should point."""
    move: Move | None = None
    """The turn that it recommends. Without one it only observes."""
    piece: str | None = None
    """The piece that it is about."""
    brief: bool = False
    """The words are no sentence, but a label for the piece's picture."""


def advised(decision: Decision[C, D]) -> list[C]:
    """The choices, best first. The seed is fixed, so that a hint stays as it is when its page is drawn again."""
    return [candidate.choice for candidate in ranked(decision, decision.candidates(), EFFORT, Random(0))]
