"""Tiles that the board never showed, and that only the open hands tell of."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.games.international.guests_seen import FOR_GOOD, Placed
from companion.games.international.hands_seen import LAG, PLAY_AND_DRAW, Change, OpenHand, is_from_no_hand
from companion.games.international.rules.tiles import is_joker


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


def tick_off(placed: Sequence[Placed], hands: Collection[OpenHand]) -> None:
    """Leaves each hand's `spent` with the tiles that have shown nowhere."""

    def may_be(spent: Change, each: Placed) -> bool:
        if spent.tile in (each.tile, *each.rivals) and spent.may_go_with(replace(each, t=each.moved_at or each.t)):
            return True
        # It was misread in the hand, or has shown late.
        return each.t > spent.after and is_from_no_hand(hands, each)

    for hand in hands:
        hand.spent = [spent for spent in hand.spent if not any(may_be(spent, each) for each in placed)]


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
