"""A game of Café International played on quickly by rules of thumb. Players are their seats, counted from 0."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.games.international.computer.floor import Floor, Placing
from companion.games.international.rules.box import LAST_IN_BAG
from companion.games.international.rules.hand import COSTLY_JOKER_COST, LEFTOVER_COST
from companion.games.international.rules.position import Cafe
from companion.games.international.rules.tiles import JOKER, MAN, WOMAN, gender_of

JOKERS = frozenset(f"{JOKER}-{gender}" for gender in (MAN, WOMAN))

ROUNDS = 2
"""How far a playout goes. Beyond it the draws matter more than the choice."""
JOKER_WORTH = 3
"""In points: about what a joker earns above another tile, if it is kept for a good chair."""
WIN_WORTH = 10
"""In points, on top of the lead."""


class TurnPlan(NamedTuple):
    """A turn. With nothing but its points, a pass."""

    points: int = 0
    seats: tuple[Placing, ...] = ()
    bar: str | None = None
    swap: Placing | None = None

    @property
    def worth(self) -> int:
        """Its points, and the jokers that it wins or spends."""
        worth = self.points + JOKER_WORTH if self.swap else self.points
        for placing in self.seats:
            if placing.tile in JOKERS:
                worth -= JOKER_WORTH
        return worth


@dataclass(frozen=True)
class CafeDeal:
    hands: list[list[str]]
    bag: list[str]
    """The tiles that can still be drawn, the next one last."""


class CafePlayout:
    def __init__(self, cafe: Cafe, floor: Floor, deal: CafeDeal) -> None:
        self._cafe, self._options = cafe, cafe.options
        self._floor = floor.copy()
        self._hands = [hand.copy() for hand in deal.hands]
        self._bag = deal.bag.copy()
        self._sizes = [cafe.hands[player].size for player in cafe.players]
        self._scores = [cafe.accounts[player].total for player in cafe.players]
        self._stools = [points for stool, points in cafe.box.stool_points.items() if stool not in cafe.bar][::-1]
        self._over = False

    def outcome(self, plan: TurnPlan) -> float:
        """The lead of the player on turn over the best rival, some rounds after this plan."""
        seats, own = len(self._hands), self._cafe.players.index(self._cafe.turn)
        self._play(own, plan)
        for turn in range(own + 1, own + ROUNDS * seats):
            if self._over:
                break
            self._play(turn % seats, self._quick_plan(self._hands[turn % seats]))
        standings = [score + self._hand_worth(hand) for score, hand in zip(self._scores, self._hands, strict=True)]
        lead = standings.pop(own) - max(standings)
        return lead + (WIN_WORTH * ((lead > 0) - (lead < 0)) if self._over else 0)

    def _hand_worth(self, hand: list[str]) -> int:
        jokers = sum(tile in JOKERS for tile in hand)
        if not self._over:
            return JOKER_WORTH * jokers - LEFTOVER_COST * len(hand)
        return -LEFTOVER_COST * len(hand) - (COSTLY_JOKER_COST - LEFTOVER_COST) * jokers * self._options.costly_joker

    def _quick_plan(self, hand: list[str]) -> TurnPlan:
        """The turn that is worth most now. It overlooks `last_resort`, which only narrows the choice."""
        plans = [plan] if (plan := self._quick_seating(hand)) else []
        if guest := next((tile for tile in hand if tile not in JOKERS), None):
            plans.append(TurnPlan(self._stools[-1], bar=guest))
        for swap in self._floor.swaps(hand):
            joker = self._floor.jokers[swap.chair].tile
            if not self._options.joker_gender or gender_of(joker) == gender_of(swap.tile):
                plans.append(TurnPlan(swap=swap))
        return max(plans, key=lambda plan: plan.worth, default=TurnPlan())

    def _quick_seating(self, hand: list[str]) -> TurnPlan | None:
        """The best chair, and where two guests may sit, the best one after it."""
        offers = self._floor.offers(hand)
        if not offers:
            return None
        points, first = max(offers, key=_worth)
        if self._options.two_guests:
            floor, rest = self._floor.copy(), hand.copy()
            floor.seat(first)
            rest.remove(first.tile)
            second = max(floor.offers(rest), key=_worth, default=None)
            if second and _worth(second) > 0:
                return TurnPlan(points + second[0], (first, second[1]))
        return TurnPlan(points, (first,)) if points or not self._options.must_score else None

    def _play(self, seat: int, plan: TurnPlan) -> None:
        hand = self._hands[seat]
        self._scores[seat] += plan.points
        if plan.swap:
            hand[hand.index(plan.swap.tile)] = self._floor.swap(plan.swap)
            return
        if plan.bar:
            hand.remove(plan.bar)
            self._stools.pop()
        completed = 0
        for placing in plan.seats:
            hand.remove(placing.tile)
            completed += self._floor.seat(placing)
        self._sizes[seat] -= completed if self._options.shrink_per_table else min(completed, 1)
        if not self._stools or len(self._floor.taken) >= len(self._cafe.box.chairs):
            self._over = True
            return
        while len(hand) < self._sizes[seat] and self._bag:
            hand.append(self._bag.pop())
        self._over = not (hand and self._bag)


def drawable(cafe: Cafe) -> int:
    return max(cafe.bag - LAST_IN_BAG, 0)


def _worth(offer: tuple[int, Placing]) -> int:
    return offer[0] - JOKER_WORTH if offer[1][1] in JOKERS else offer[0]
