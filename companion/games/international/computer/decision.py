"""The decision of a turn: which guests go where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from companion.games.international.computer.floor import Floor, Placing
from companion.games.international.computer.playout import JOKERS, CafeDeal, CafePlayout, TurnPlan, drawable
from companion.games.international.rules.moves import Bar, Guest, Pass, Seat, Swap, Turn, tiles_of
from companion.games.international.rules.position import Cafe
from companion.games.search import Candidate, Decision

MOST_CANDIDATES = 16
MOST_ALIKE = 4
"""Candidates that spend the same tiles, so that one tile's many chairs leave room for the other tiles."""


class WhichTurn(Decision[Turn, CafeDeal]):
    playouts = 160

    def __init__(self, cafe: Cafe, tiles: Sequence[str]) -> None:
        """Among the turns with these tiles, which must be known tiles of the player on turn."""
        self._cafe = cafe
        self._floor = Floor.of(cafe.room)
        self._unseen = sorted(cafe.unseen.elements())
        plans = sorted(plans_with(cafe, self._floor, sorted(tiles)), key=lambda plan: -plan.points)
        self.most_points = next((plan.points for plan in plans if not cafe.breach(turn_of(cafe, plan))), 0)
        self._plans = self._shortlist(sorted(plans, key=lambda plan: -plan.worth)) or {Pass(cafe.turn): TurnPlan()}

    def _shortlist(self, plans: list[TurnPlan]) -> dict[Turn, TurnPlan]:
        """The rules have the last word on what is legal."""
        shortlist: dict[Turn, TurnPlan] = {}
        alike = Counter[tuple[str, ...]]()
        listed = set[frozenset[tuple[str, str]]]()
        for plan in plans:
            spent = tuple(sorted([placing.tile for placing in plan.seats]))
            if spent and alike[spent] == MOST_ALIKE:
                continue
            guests = frozenset(placing[:2] for placing in plan.seats)
            if not (guests and guests in listed) and not self._cafe.breach(turn := turn_of(self._cafe, plan)):
                shortlist[turn] = plan
                alike[spent] += 1
                listed.add(guests)
                if len(shortlist) == MOST_CANDIDATES:
                    break
        return shortlist

    def candidates(self) -> list[Candidate[Turn]]:
        return [Candidate(turn, plan.points, tiles_of(turn)) for turn, plan in self._plans.items()]

    def deal(self, luck: Random) -> CafeDeal:
        cafe = self._cafe
        held = [cafe.hands[player] for player in cafe.players]
        wanted = sum(hand.unknown for hand in held) + drawable(cafe)
        tiles = sorted(self._unseen, key=lambda _: luck.random())
        # After a misread the count may be out.
        tiles += luck.choices(list(cafe.box.tiles), k=max(wanted - len(tiles), 0))
        hands = [[*sorted(hand.known), *(tiles.pop() for _ in range(hand.unknown))] for hand in held]
        return CafeDeal(hands, tiles[: drawable(cafe)])

    def outcome(self, choice: Turn, deal: CafeDeal) -> float:
        return CafePlayout(self._cafe, self._floor, deal).outcome(self._plans[choice])


def turn_of(cafe: Cafe, plan: TurnPlan) -> Turn:
    if plan.swap:
        return Swap(cafe.turn, plan.swap.chair, plan.swap.tile)
    if plan.bar:
        return Bar(cafe.turn, plan.bar, cafe.next_stool or "")
    return Seat(cafe.turn, tuple(Guest(placing.chair, placing.tile) for placing in plan.seats))


def plans_with(cafe: Cafe, floor: Floor, tiles: list[str]) -> Iterator[TurnPlan]:
    """Every legal turn with these tiles, and a few that `Cafe.breach` refuses.

    Listing the turns through the rules takes too long: a joker and two guests a turn make thousands.
    """
    distinct = list(dict.fromkeys(tiles))
    guests = [tile for tile in distinct if tile not in JOKERS]
    seatings = list(_seatings(cafe, floor, guests, tiles))
    if not (seatings and cafe.options.last_resort):
        seatings += _seatings(cafe, floor, [tile for tile in distinct if tile in JOKERS], tiles)
    yield from seatings
    yield from (TurnPlan(swap=swap) for swap in floor.swaps(guests))
    if stool := cafe.next_stool:
        yield from (TurnPlan(cafe.box.stool_points[stool], bar=guest) for guest in guests)


def _seatings(cafe: Cafe, floor: Floor, openers: list[str], tiles: list[str]) -> Iterator[TurnPlan]:
    for points, first in floor.offers(openers):
        if points or cafe.first_turn or not cafe.options.must_score:
            yield TurnPlan(points, (first,))
        if cafe.options.two_guests:
            yield from (
                TurnPlan(points + more, (first, second)) for more, second in _seconds(cafe, floor, first, tiles)
            )


def _seconds(cafe: Cafe, floor: Floor, first: Placing, tiles: list[str]) -> list[tuple[int, Placing]]:
    after, rest = floor.copy(), tiles.copy()
    after.seat(first)
    rest.remove(first.tile)
    offers = after.offers(dict.fromkeys(rest))
    if cafe.options.must_score:
        beside = None if cafe.room.has_company(first.chair) else cafe.room.neighbours(first.chair)
        offers = [(points, second) for points, second in offers if points and (not beside or second.chair in beside)]
    if cafe.options.last_resort:
        return [(points, second) for points, second in offers if second.tile not in JOKERS] or offers
    return offers
