"""The observation model for a deck, of which only the top card's back shows."""

from collections.abc import Sequence
from math import dist

from companion.tracking import costs
from companion.tracking.board import weight
from companion.tracking.hypothesis import Hypothesis
from vision.sight import Point, Seen

APART = 5.0
"""Widths of a pawn. The cards of a player's row lie closer together than this, and the deck lies alone."""


class DeckEvidence:
    """Every turn draws a card. Another back on top proves a draw, though the same back disproves none."""

    def __init__(self) -> None:
        self.drawn = False
        """Whether the latest frame shows a draw."""
        self._top: Seen | None = None
        self._cards: Sequence[Seen] = ()

    def observe(self, cards: Sequence[Seen], pile: Point | None) -> None:
        """With no card on the pile, the deck may be a new one."""
        before, news, self._cards = self._top, cards is not self._cards, cards
        if pile is None:
            self._top = None
        elif news or before is None:
            self._top = _deck_among(cards, pile) or before
        # While the deck is not found, the nearest back is another one, somewhere else.
        top = self._top
        self.drawn = bool(before and top and before.piece != top.piece and dist(before.at, top.at) < APART)

    def after_draw(self, hypothesis: Hypothesis, t: float) -> Hypothesis:
        played = hypothesis.line.moves + sum(not laid.gathered for laid in hypothesis.cards)
        idle = costs.IDLE_DRAW.times(played <= hypothesis.played_by_draw)
        return hypothesis._replace(played_by_draw=played).paying(t, idle)


def _deck_among(cards: Sequence[Seen], pile: Point) -> Seen | None:
    backs = sorted((card for card in cards if card.face_down), key=lambda card: dist(card.at, pile))
    alone = backs and all(dist(backs[0].at, other.at) > APART for other in backs[1:])
    return backs[0] if alone and not backs[0].rivals and weight(backs[0]) == 1 else None
