"""Makes one pile of the discards and of the cards that players turn over in front of them, to discard later."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.tracking.board import WEIGHTY, weight
from vision.sight import Seen, Spot

CARRIED_SECONDS = 3.0
"""A card that has left its player's place and is not on the pile by then has been taken back."""


@dataclass
class Played:
    """A card that has been turned over, and has not reached the pile."""

    as_top: Spot
    gone_at: float | None = None

    @property
    def face(self) -> str:
        return self.as_top.pieces[0].piece


class Discards:
    def __init__(self) -> None:
        self._cards: tuple[Seen, ...] | None = None
        self._played: list[Played] = []
        self._top: tuple[float, tuple[str, ...]] | None = None
        """What tells the pile's own top card from any other."""
        self._landed: dict[object, Spot] = {}
        """How the latest cards on the pile were first seen, by the same."""

    @property
    def in_front(self) -> bool:
        """Whether the latest card has yet to reach the pile."""
        return bool(self._played)

    def top(self, pile: Spot | None, cards: tuple[Seen, ...], t: float) -> Spot | None:
        """The latest card to be played, wherever it lies. One that is carried to the pile stays the same card."""
        if cards is not self._cards:
            self._watch(cards, t)
        if pile and not pile.hidden:
            self._land(pile, t)
        if self._played:
            latest = self._played[-1]
            return latest.as_top if latest.gone_at is None else None
        first_seen = self._landed.get(self._top)
        return replace(first_seen, hidden=pile.hidden) if pile and first_seen else pile

    def _watch(self, cards: tuple[Seen, ...], t: float) -> None:
        before, now = _face_up(cards if self._cards is None else self._cards), _face_up(cards)
        self._cards = cards
        for face in (before - now).elements():
            if gone := next((each for each in self._played if each.face == face and each.gone_at is None), None):
                gone.gone_at = t
        for face in (now - before).elements():
            if back := next((each for each in self._played if each.face == face and each.gone_at is not None), None):
                back.gone_at = None
            else:
                self._played.append(Played(Spot((next(card for card in cards if card.piece == face),), since=t)))

    def _land(self, pile: Spot, t: float) -> None:
        top, fresh = (pile.since, pile.names), (pile.since, pile.names) != self._top
        self._top = top
        overdue = [each for each in self._played if each.gone_at is not None and t - each.gone_at > CARRIED_SECONDS]
        # On a neat pile, a card may land on its twin with no change to see.
        arrived = next((each for each in (self._played if fresh else overdue) if (each.face,) == pile.names), None)
        if arrived:
            self._landed = dict([*self._landed.items()][-3:]) | {top: arrived.as_top}
            del self._played[: self._played.index(arrived) + 1]
        elif fresh and pile.pieces and top not in self._landed:
            self._played.clear()
        self._played = [each for each in self._played if each not in overdue]


def _face_up(cards: tuple[Seen, ...]) -> Counter[str]:
    return Counter(card.piece for card in cards if not card.face_down and weight(card) >= WEIGHTY)
