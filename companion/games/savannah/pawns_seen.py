"""Where each pawn stands, as far as the camera can tell. Seeing a pawn is evidence; missing one is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import dist

from companion.games.savannah.pieces import Pawn
from vision.sight import SURE, Point, Seen, Spot


@dataclass(frozen=True)
class Stop:
    """A pawn was put down on another space."""

    pawn: Pawn
    space: int
    t: float


class PawnsSeen:
    def __init__(self, spaces: Mapping[Pawn, int]) -> None:
        self.spaces = dict(spaces)
        """Where each was last seen, or is said to be."""
        self.stops: list[Stop] = []
        self.in_view: frozenset[Pawn] = frozenset()
        self.lifted: frozenset[Pawn] = frozenset()
        """Those whose space is in plain view, and has nothing that they could be under."""
        self._seen_at = dict.fromkeys(spaces, -1.0)
        self._at: dict[Pawn, Point] = {}
        self._places: Mapping[str, Spot] = {}
        self._named = {pawn.name: pawn for pawn in spaces}

    def observe(self, places: Mapping[str, Spot], t: float) -> None:
        self._places = places
        discs = [
            (int(place), spot, seen)
            for place, spot in places.items()
            for seen in spot.pieces
            if seen.piece in self._named
        ]
        found: dict[Pawn, int] = {}
        for colour in {pawn.colour for pawn in self.spaces}:
            pawns = [pawn for pawn in self.spaces if pawn.colour == colour]
            own = [(number, disc) for number, disc in enumerate(discs) if self._named[disc[2].piece].colour == colour]
            found |= _best_pairing({pawn: {number: self._claim(pawn, *disc) for number, disc in own} for pawn in pawns})
        for pawn, number in found.items():
            space, spot, seen = discs[number]
            self._at[pawn] = seen.at
            self._seen_at[pawn] = spot.since if spot.hidden else t
            if space != self.spaces[pawn]:
                self.spaces[pawn] = space
                self.stops.append(Stop(pawn, space, spot.since))
        self.in_view = frozenset(pawn for pawn, number in found.items() if not discs[number][1].hidden)
        self.lifted = frozenset(
            pawn for pawn in self.spaces.keys() - found.keys() if not self.could_hide(self.spaces[pawn])
        )

    def could_hide(self, space: int) -> bool:
        spot = self._places[str(space)]
        return spot.hidden or bool(spot.pieces)

    def _claim(self, pawn: Pawn, space: int, spot: Spot, seen: Seen) -> float:
        """How strongly a disc is this pawn. Small discs of one colour are easily taken for one another."""
        if seen.piece == pawn.name:
            likeness = 0.5 + seen.sureness
        else:
            likeness = 0.5 if pawn.name in seen.rivals else 0.5 - 0.6 * seen.sureness
        if space == self.spaces[pawn]:
            untouched = dist(seen.at, self._at.get(pawn, seen.at)) < 0.15
            return max(likeness - 0.7, 0.01) if spot.hidden else likeness + (0.9 if untouched else 0.25)
        if spot.hidden and spot.since <= self._seen_at[pawn]:
            return 0
        home = self._places[str(self.spaces[pawn])]
        missed = not home.hidden and not any(pawn.name in (other.piece, *other.rivals) for other in home.pieces)
        if missed and likeness > 0.3:
            return likeness - 0.2 * bool(home.pieces)
        return likeness - 0.3 if likeness >= 0.5 + SURE else 0


def _best_pairing(claims: Mapping[Pawn, Mapping[int, float]]) -> dict[Pawn, int]:
    """Each pawn with one disc at most, so that the claims add up to the most."""
    options = [
        [(0.0, None), *((weight, disc) for disc, weight in its.items() if weight > 0)] for its in claims.values()
    ]
    best, most = dict[Pawn, int](), 0.0
    for choice in product(*options):
        pairing = {pawn: disc for pawn, (_, disc) in zip(claims, choice, strict=True) if disc is not None}
        total = sum(weight for weight, _ in choice)
        if total > most and len(set(pairing.values())) == len(pairing):
            best, most = pairing, total
    return best
