"""Where each pawn stands, as far as the camera can tell. Seeing a pawn is evidence; missing one is not."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import dist, inf
from typing import NamedTuple

from companion.games.savannah.rules.pieces import Pawn
from vision.sight import SURE, Point, Seen, Spot

PLAINLY = 0.8
"""A disc read this surely outweighs any faint one that would be more convenient."""
IN_HAND = 20.0
"""Seconds after a pawn was last seen in which a faint shape elsewhere may be that pawn."""
FLEETING = 2.5
"""Seconds. A faint shape that is gone again sooner than this was no pawn."""
GLIMPSES = 2
"""How many glimpses in a row may all have been wrong."""


@dataclass(frozen=True)
class Stop:
    """A pawn was put down on another space."""

    pawn: Pawn
    space: int
    t: float
    after: float
    """When it was last seen beyond doubt somewhere else."""
    unseen_from: float
    """When its space was last in plain view without it."""


class Disc(NamedTuple):
    space: int
    spot: Spot
    seen: Seen

    def is_surely(self, pawn: Pawn) -> bool:
        return self.seen.piece == pawn.name and self.seen.sureness >= SURE


class PawnsSeen:
    def __init__(self, spaces: Mapping[Pawn, int]) -> None:
        self.spaces = dict(spaces)
        """Where each was last seen, or is said to be."""
        self.stops: list[Stop] = []
        self.faint: dict[Pawn, tuple[int, ...]] = {}
        """Those that have only been glimpsed since they moved, each with the spaces where it may still be."""
        self.in_view = frozenset[Pawn]()
        self.beyond_doubt = frozenset[Pawn]()
        """Those in view by their own print, which is what it takes to accuse anyone."""
        self.lifted = frozenset[Pawn]()
        """Those whose space is in plain view, and has nothing that they could be under."""
        self.elsewhere_too = frozenset[Pawn]()
        """Those whose print shows on a disc that was not taken for any pawn."""
        self._places: Mapping[str, Spot] = {}
        self._seen_at: dict[Pawn, float] = {}
        self._sure_at = dict.fromkeys(spaces, -inf)
        self._missed_at = dict.fromkeys(spaces, -inf)
        self._clear_at = defaultdict[int, float](lambda: -inf)
        self._glimpsed_on: set[tuple[Pawn, int]] = set()
        self._changes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=8))
        self._at: dict[Pawn, Point] = {}

    def observe(self, places: Mapping[str, Spot], t: float) -> None:
        self._clear_at |= {int(place): t for place, spot in self._places.items() if not spot.hidden}
        self._places = places
        for place, spot in places.items():
            if spot.since not in self._changes[place]:
                self._changes[place].append(spot.since)
        self._seen_at |= dict.fromkeys(self.in_view, t)
        self._sure_at |= dict.fromkeys(self.beyond_doubt, t)
        discs = [Disc(int(place), spot, seen) for place, spot in places.items() for seen in spot.pieces]
        found = self._found(discs, t)
        spare = [disc for disc in discs if not disc.spot.hidden and disc not in found.values()]
        self.elsewhere_too = frozenset(pawn for pawn in self.spaces if any(disc.is_surely(pawn) for disc in spare))
        for pawn, disc in found.items():
            self._sighted(pawn, disc)
        self.in_view = frozenset(pawn for pawn, disc in found.items() if not disc.spot.hidden)
        self.beyond_doubt = frozenset(pawn for pawn in self.in_view if found[pawn].is_surely(pawn))
        for pawn in [pawn for pawn in self.faint if pawn not in found and not self.could_hide(self.spaces[pawn])]:
            if self._was_fleeting(pawn):
                self._forget_glimpse(pawn)
        unseen = self.spaces.keys() - found.keys()
        self.lifted = frozenset(pawn for pawn in unseen if not self.could_hide(self.spaces[pawn]))
        self._missed_at |= {pawn: t for pawn in unseen if not places[str(self.spaces[pawn])].hidden}

    def restart(self) -> None:
        """Laying the pawns out made no moves."""
        self.stops.clear()
        self.faint.clear()

    def changed_between(self, space: int, first: float, last: float) -> bool:
        """Whether a space has come to look different in this time, though nothing may have been recognised on it."""
        return any(first <= since <= last for since in self._changes[str(space)])

    def left_on(self, space: int, before: float) -> Pawn | None:
        """The pawn that was plainly put on this space before that time, and has been seen nowhere else since."""
        stop = next((stop for stop in reversed(self.stops[-len(self.spaces) :]) if stop.space == space), None)
        stayed = stop and stop.t < before and self.spaces[stop.pawn] == space and stop.pawn not in self.faint
        return stop.pawn if stop and stayed else None

    def arrival(self, pawn: Pawn, space: int) -> Stop | None:
        """The latest."""
        return next((stop for stop in reversed(self.stops) if (stop.pawn, stop.space) == (pawn, space)), None)

    def has_stayed(self, pawn: Pawn, space: int, since: float) -> bool:
        """Whether it shows on this space, and has done whenever the space was in view since that time."""
        return pawn in self.in_view and self.spaces[pawn] == space and self._missed_at[pawn] < since

    def last_seen_at(self, stop: Stop) -> float:
        """When the pawn was last plainly there."""
        onward = (later.after for later in self.stops if later.pawn == stop.pawn and later.t > stop.t)
        return next(onward, inf if stop.pawn in self.beyond_doubt else self._sure_at[stop.pawn])

    def swept_off(self, t: float) -> set[Pawn]:
        """Those that have been missing from the track since about that time."""
        return {pawn for pawn in self.lifted if abs(self._sure_at[pawn] - t) < FLEETING}

    def stood_plainly_on(self, pawn: Pawn, space: int) -> bool:
        """False if it was only glimpsed, the last time that it was seen to come to this space."""
        return (pawn, space) not in self._glimpsed_on

    def may_be_on(self, pawn: Pawn, space: int) -> bool:
        """One that has gone from where it was last seen may have been put back under the others."""
        return space in (self.spaces[pawn], *self.faint.get(pawn, ())) or (
            pawn in self.lifted and self.could_hide(space)
        )

    def missed_since(self, t: float) -> set[Pawn]:
        """Those that have not shown on their space, at some moment since then when it was in view."""
        return {pawn for pawn, missed in self._missed_at.items() if missed >= t}

    def is_hidden(self, space: int) -> bool:
        return self._places[str(space)].hidden

    def hidden_since(self, space: int, t: float) -> bool:
        return self.is_hidden(space) and self._clear_at[space] < t

    def could_hide(self, space: int) -> bool:
        return self.is_hidden(space) or bool(self._places[str(space)].pieces)

    def _was_fleeting(self, pawn: Pawn) -> bool:
        stop = self.arrival(pawn, self.spaces[pawn])
        return stop is not None and self._seen_at[pawn] - stop.t < FLEETING

    def _never_left(self, pawn: Pawn, disc: Disc) -> bool:
        """Whether a pawn that shows again where it stood was only misread meanwhile, and not moved and moved back."""
        stop = self.arrival(pawn, self.spaces[pawn])
        return (
            stop is None
            or self._was_fleeting(pawn)
            or self._clear_at[disc.space] <= stop.t
            or disc.spot.since <= stop.t
        )

    def _forget_glimpse(self, pawn: Pawn) -> None:
        """It was a shadow or a fingertip after all."""
        self.stops.remove(next(stop for stop in reversed(self.stops) if stop.pawn == pawn))
        *earlier, self.spaces[pawn] = self.faint.pop(pawn)
        self.faint |= {pawn: tuple(earlier)} if earlier else {}

    def _sighted(self, pawn: Pawn, disc: Disc) -> None:
        while (
            disc.space != self.spaces[pawn] and disc.space in self.faint.get(pawn, ()) and self._never_left(pawn, disc)
        ):
            self._forget_glimpse(pawn)
        if disc.space != self.spaces[pawn]:
            self.faint[pawn] = (*self.faint.get(pawn, ())[-GLIMPSES:], self.spaces[pawn])
            self.spaces[pawn] = disc.space
            self.stops.append(Stop(pawn, disc.space, disc.spot.since, self._sure_at[pawn], self._clear_at[disc.space]))
            self._glimpsed_on.add((pawn, disc.space))
        if disc.seen.sureness >= SURE:
            self.faint.pop(pawn, None)
            self._glimpsed_on.discard((pawn, disc.space))
        if disc.seen.sureness >= SURE or pawn in self.faint or pawn not in self._at:
            # A faint disc beside where a pawn plainly stood may be another pawn, left behind.
            self._at[pawn] = disc.seen.at
        self._seen_at[pawn] = max(self._seen_at.get(pawn, 0), disc.spot.since)

    def _found(self, discs: list[Disc], t: float) -> dict[Pawn, Disc]:
        """Small discs of one colour are easily taken for one another, so each colour is settled as a whole."""
        found: dict[Pawn, Disc] = {}
        for colour in dict.fromkeys(pawn.colour for pawn in self.spaces):
            pawns = [pawn for pawn in self.spaces if pawn.colour == colour]
            own = [disc for disc in discs if any(disc.seen.piece == pawn.name for pawn in pawns)]
            claims = {pawn: [self._claim(pawn, disc, t) for disc in own] for pawn in pawns}
            found |= {pawn: own[number] for pawn, number in _best_pairing(claims).items()}
        return found

    def _claim(self, pawn: Pawn, disc: Disc, t: float) -> float:
        """How strongly a disc is this pawn: by its looks, and by whether the pawn would have had to move."""
        space, spot, seen = disc
        if seen.piece == pawn.name:
            likeness = 0.5 + seen.sureness + 0.6 * (seen.sureness >= PLAINLY)
        else:
            likeness = 0.5 if pawn.name in seen.rivals else 0.5 - 0.6 * seen.sureness
        if space == self.spaces[pawn]:
            untouched = dist(seen.at, self._at.get(pawn, seen.at)) < 0.15
            stayed = 0.25 if not untouched else 0.6 if pawn in self.faint else 0.9
            return max(likeness / 2 - 0.3, 0.01) if spot.hidden else likeness + stayed
        seen_at = self._seen_at.get(pawn, 0)
        if spot.hidden and spot.since <= seen_at:
            return 0
        home = self._places[str(self.spaces[pawn])]
        missed = not home.hidden and not any(pawn.name in (other.piece, *other.rivals) for other in home.pieces)
        if disc.is_surely(pawn):
            return likeness - (0.2 * bool(home.pieces) if missed else 0.3)
        # What lay there while the pawn was plainly elsewhere is something else, such as the handle of a mug.
        if missed and likeness > 0.3 and t - seen_at < IN_HAND and spot.since > self._sure_at[pawn] - 1:
            return likeness - 0.2 * bool(home.pieces) - 0.3 * (t - seen_at) / IN_HAND
        return 0


def _best_pairing(claims: Mapping[Pawn, list[float]]) -> dict[Pawn, int]:
    """Each pawn with one disc at most, so that the claims add up to the most."""
    options = [
        [(0.0, None), *((weight, disc) for disc, weight in enumerate(weights) if weight > 0)]
        for weights in claims.values()
    ]
    best, most = dict[Pawn, int](), 0.0
    for choice in product(*options):
        pairing = {pawn: disc for pawn, (_, disc) in zip(claims, choice, strict=True) if disc is not None}
        total = sum(weight for weight, _ in choice)
        if total > most and len(set(pairing.values())) == len(pairing):
            best, most = pairing, total
    return best
