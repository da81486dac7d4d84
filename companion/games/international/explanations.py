"""Every way in which the tiles that came onto the board could make turns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations, product
from math import inf

from companion.games.explaining import FOUL, GUESS, UNUSUAL, USUAL, Explanation
from companion.games.following import Begun, Foul
from companion.games.game import Breach, Move
from companion.games.international.guests_seen import Placed
from companion.games.international.hands_seen import OpenHand
from companion.games.international.moves import Bar, Guest, Pass, Seat, Swap, Turn
from companion.games.international.position import Cafe
from companion.games.record import Record

Story = Explanation[Cafe]

TOGETHER = 0.5
"""Seconds. Tiles that show within this time of each other were uncovered together, in no known order."""


class Explainer:
    def __init__(self, record: Record[Cafe], hands: Mapping[str, OpenHand], hidden: frozenset[str]) -> None:
        self._record, self._hands, self._hidden = record, hands, hidden
        self._best = inf

    def explain(self, story: Story, placed: Sequence[Placed]) -> Iterator[Story]:
        if story.cost > self._best + GUESS:
            return
        story = self._passed(story)
        if not placed or story.record.position.over:
            yield self._done(story)
            return
        first, *later = placed
        swapped = any(each.place == first.place for each in later)
        if first.lifted:
            yield from self.explain(story.taking(first.key).costing(UNUSUAL / 2 * swapped), later)
        # Whose turn comes first is not in doubt, so tiles that were uncovered together may be taken in any order.
        for chosen in self._choices(story.record.position, placed):
            rest = [each for each in placed if each not in chosen]
            if all(not each.lifted or any(other.place == each.place for other in rest) for each in chosen):
                order = USUAL * (first not in chosen)
                yield from self._turn(story.taking(*(each.key for each in chosen)).costing(order), chosen, rest)

    def _choices(self, cafe: Cafe, placed: Sequence[Placed]) -> Iterator[tuple[Placed, ...]]:
        """The tiles that could be the next turn."""
        ready = [each for each in placed[:4] if each.t - placed[0].t < TOGETHER or self._lay_hidden(each, placed[0])]
        yield from ((each,) for each in ready)
        if cafe.options.two_guests:
            chairs = [
                each
                for each in placed[:5]
                if each.place not in cafe.box.stool_points and each.place not in cafe.room.seated
            ]
            for index, first in enumerate(chairs):
                for second in chairs[index + 1 :]:
                    follows = (
                        placed.index(second) - placed.index(first) == 1
                        or self._lay_hidden(second, first)
                        or second.t - first.t < TOGETHER
                    )
                    if first in ready and follows and first.place != second.place:
                        yield first, second

    @staticmethod
    def _lay_hidden(tile: Placed, other: Placed) -> bool:
        """Whether a tile could have been there, under a resting hand, before another that showed sooner."""
        return tile.unseen_from < other.t - 2 * TOGETHER

    def _turn(self, story: Story, chosen: tuple[Placed, ...], rest: list[Placed]) -> Iterator[Story]:
        cafe = story.record.position
        readings = []
        for tiles in product(*((each.tile, *each.rivals) for each in chosen)):
            guests = [Guest(each.place, tile) for each, tile in zip(chosen, tiles, strict=True)]
            move = _move(cafe, guests, in_order=chosen[-1].t - chosen[0].t >= TOGETHER)
            cost = self._doubt(cafe.turn, chosen, tiles) + sum(
                USUAL * 3 for each, tile in zip(chosen, tiles, strict=True) if each.tile != tile
            )
            readings.append((cost, move, _breach(cafe, move)))
        legal = sorted(cost for cost, _, breach in readings if not breach)
        unsure = len(legal) > 1 and legal[1] - legal[0] < UNUSUAL / 2
        for cost, move, breach in readings:
            reading = story.costing(cost + UNUSUAL * self._stops_short(cafe, chosen, rest))
            if intruder := self._intruder(cafe, chosen):
                move = replace(move, player=intruder)
                breach = cafe.untimely(move)
            if breach is None:
                yield from self.explain(
                    self._played(reading.guessing(chosen[0].place) if unsure else reading, move), rest
                )
            elif (
                not rest
                and not intruder
                and isinstance(move, Seat)
                and len(chosen) == 1
                and cafe.may_begin(move.guests[0])
            ):
                yield self._done(replace(reading, begun=Begun(pieces={chosen[0].place: (move.guests[0].tile,)})))
            else:
                settled = all(each.sure and each.place not in self._hidden for each in chosen)
                settled &= self._hidden.isdisjoint(_could_excuse(cafe, move, breach))
                foul = Foul(move.player, breach, move)
                yield self._done(
                    replace(
                        reading.costing(FOUL + UNUSUAL * len(rest)),
                        foul=foul,
                        settled=settled,
                        unexplained=max(len(rest) - 2, 0),
                    )
                )

    def _doubt(self, player: str, chosen: tuple[Placed, ...], tiles: tuple[str, ...]) -> float:
        hand = self._hands.get(player, OpenHand())
        cost = sum(
            hand.doubt(tile, each.t, tiles[: n + 1].count(tile))
            for n, (each, tile) in enumerate(zip(chosen, tiles, strict=True))
        )
        return cost + GUESS * (len(chosen) == 2 and hand.drew_between(chosen[0].t, chosen[1].t))

    def _stops_short(self, cafe: Cafe, chosen: tuple[Placed, ...], rest: list[Placed]) -> bool:
        """A turn that could have had a second guest usually ends with the refill."""
        hand = self._hands.get(cafe.turn, OpenHand())
        seats_one = cafe.options.two_guests and len(chosen) == 1 and chosen[0].place in cafe.box.chairs
        return seats_one and bool(rest) and not hand.drew_after(chosen[0].t)

    def _intruder(self, cafe: Cafe, chosen: tuple[Placed, ...]) -> str | None:
        """Who played out of turn, if the hands leave no doubt of it."""
        tile, hand = chosen[0], self._hands.get(cafe.turn)
        if len(chosen) > 1 or hand is None or hand.doubt(tile.tile, tile.t) < GUESS or not tile.sure:
            return None
        if any(change.before > tile.t - 10 for change in hand.lost if not hand.drew_after(change.before)):
            return None
        return next((player for player, other in self._hands.items() if other.gave(tile.tile, tile.t)), None)

    def _played(self, story: Story, move: Turn) -> Story:
        """Where the record agrees already, it is kept, with what it knows of the hands."""
        old, count = self._record, len(story.record.steps)
        if count < len(old.steps) and story.record.position is old.positions[count] and old.steps[count] == move:
            end = next((n for n in range(count + 1, len(old.steps)) if isinstance(old.steps[n], Move)), len(old.steps))
            return replace(story, record=old.first(end))
        return replace(story, record=story.record.then(move))

    def _passed(self, story: Story) -> Story:
        """A pass shows nothing: it is made for a player who is seen to have no other turn."""
        while not (cafe := story.record.position).over:
            if cafe.hands[cafe.turn].unknown or cafe.breach(Pass(cafe.turn)):
                break
            story = self._played(story, Pass(cafe.turn))
        return story

    def _done(self, story: Story) -> Story:
        self._best = min(self._best, story.cost)
        return story


def _move(cafe: Cafe, guests: list[Guest], *, in_order: bool) -> Turn:
    place, tile = guests[0]
    if place in cafe.box.stool_points:
        return Bar(cafe.turn, tile, place)
    if place in cafe.room.seated:
        return Swap(cafe.turn, place, tile)
    seen = Seat(cafe.turn, tuple(guests))
    if len(guests) == 1 or (in_order and not _breach(cafe, seen)):
        return seen
    legal = [move for order in permutations(guests) if not _breach(cafe, move := Seat(cafe.turn, order))]
    return max(legal, key=lambda move: cafe.receipt(move).points, default=seen)


def _breach(cafe: Cafe, move: Turn) -> Breach | None:
    """A tile that was not seen in the hand is far more likely a misread hand than a cheat."""
    breach = cafe.breach(move)
    return None if breach and breach.kind == "not-in-hand" else breach


def _could_excuse(cafe: Cafe, move: Turn, breach: Breach) -> list[str]:
    """The free places where a tile that nobody has seen yet would make this move legal."""
    if breach.kind == "stool-order":
        return list(breach.places)
    if (
        isinstance(move, Seat)
        and breach.kind in ("gender", "alone")
        and cafe.options.two_guests
        and len(move.guests) == 1
    ):
        return [chair for chair in cafe.room.neighbours(move.guests[0].chair) if chair not in cafe.room.seated]
    return []
