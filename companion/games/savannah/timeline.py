"""When the latest cards were laid, and where pawns were put down meanwhile."""

from collections.abc import Sequence
from math import inf

from companion.games.explaining import Explanation
from companion.games.savannah.pawns_seen import PawnsSeen, Stop
from companion.games.savannah.pile_seen import Gathered, Laid
from companion.games.savannah.rules.pieces import Pawn
from companion.games.savannah.rules.position import Race

LAYING, QUICKEST_TURN = 1.0, 2.5
"""Seconds for which the pile is out of sight as a card is laid, and at least for each turn that is missed."""
ONE_TURN = 6.0
"""Seconds. A pawn and a card that move within this time of each other belong to one turn."""
LEFT_STANDING = 3.0
"""Seconds after which a turn that looks finished is finished, and its pawn is not just being counted along."""

Story = Explanation[Race]


class Timeline:
    def __init__(self, events: Sequence[Laid | Gathered], since: float, pawns: PawnsSeen) -> None:
        """`since` is when the card before these events was laid."""
        self.pawns = pawns
        self.stops = [stop for stop in pawns.stops if stop.t >= since]
        self._since = since
        self._cards = [event.t for event in events if isinstance(event, Laid)]

    def opened(self, laid: Laid | Gathered) -> float:
        """When the card before this one was laid."""
        return max((t for t in self._cards if t < laid.t), default=self._since)

    def closed(self, laid: Laid) -> float:
        """When the card after this one was laid; never, for the latest."""
        return min(self.cards_between(laid.t, inf), default=inf)

    def is_latest(self, laid: Laid) -> bool:
        return self.closed(laid) == inf

    def cards_between(self, first: float, last: float) -> list[float]:
        return [t for t in self._cards if first < t < last]

    def stops_of(self, pawn: Pawn | None, after: float = -inf, before: float = inf) -> list[Stop]:
        return [stop for stop in self.stops if stop.pawn == pawn and after < stop.t < before]

    def moved_at(self, pawn: Pawn) -> float:
        return max((stop.t for stop in self.stops_of(pawn)), default=-inf)


def could_hide_turns(laid: Laid | Gathered, turns: int = 1) -> bool:
    """Whether the pile was out of sight for long enough before this card showed."""
    return laid.unwatched >= LAYING + QUICKEST_TURN * turns
