"""Tiles that the board never showed, and that only the open hands tell of."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.games.international.guests_seen import FOR_GOOD, Placed
from companion.games.international.hands_seen import LAG, PLAY_AND_DRAW, Change, OpenHand
from companion.games.international.tiles import is_joker


def with_unseen_jokers(placed: Sequence[Placed], hands: Collection[OpenHand]) -> Iterator[Placed]:
    """A joker that was seated and swapped while its chair was out of sight shows only by changing hands."""
    taken = set[str]()
    for each in placed:
        if each.t - each.unseen_from > PLAY_AND_DRAW and each.place not in taken:
            takers = [hand for hand in hands if hand.gave(each.tile, each)]
            won = {change.tile for hand in takers for change in hand.gained if change.may_go_with(each)}
            spent = {change.tile for hand in hands for change in hand.lost if change.may_go_with(each)}
            seen = {other.tile for other in placed if other.t >= each.unseen_from and other.unseen_from <= each.t}
            if joker := min(filter(is_joker, (won & spent) - seen), default=None):
                yield Placed(each.place, each.t - LAG / 10, joker, unseen_from=each.unseen_from, lifted=True)
        taken.add(each.place)
        yield each


@dataclass(frozen=True)
class BlindSpots:
    """Where a tile could be laid and never show."""

    hidden_since: Mapping[str, float]
    placed: Sequence[Placed]

    def guesses(self, hand: OpenHand, before: float) -> Iterator[tuple[Change, Placed]]:
        """Each tile that has shown nowhere, of this hand's last turn before that time, on each place it may lie."""
        long_hidden = [place for place, t in self.hidden_since.items() if t < self.placed[-1].t - FOR_GOOD]
        for loss in hand.latest_turn(before) if long_hidden else ():
            if not any(loss.tile in (each.tile, *each.rivals) and loss.may_go_with(each) for each in self.placed):
                yield from ((loss, Placed(place, loss.before, loss.tile)) for place in long_hidden)
