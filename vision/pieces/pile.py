"""Reads the top card of an untidy pile."""

from dataclasses import dataclass, replace

import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import PIECE, Shape, lay_of
from vision.pieces.cards import LIMITS as CARD
from vision.pieces.cards import looked_closer
from vision.pieces.cloth import Cloth
from vision.pieces.match import FaceMatch, Matcher, best_first
from vision.pieces.reading import Reading
from vision.pieces.sureness import fit_of, seen_as
from vision.sight import Seen


@dataclass(frozen=True)
class PileLimits:
    covered: float = 0.08
    """The share of the table around the pile that must be strange before "no card" means hidden, not gathered."""
    same_lay: tuple[float, float] = (0.045, 1.2)
    """Widths of a piece, and degrees, within which a card has not moved. No hand lays two cards as exactly as that."""
    roughly_the_same_lay: tuple[float, float] = (0.25, 3.5)
    """The same, under a finger or after the camera was knocked."""
    taken_back: int = 2
    """How many cards may be taken back at once."""


LIMITS = PileLimits()


@dataclass
class _Laid:
    """A card that has been on top."""

    seen: Seen
    """At its best."""
    t: float
    knocked: bool = False

    def is_still(self, seen: Seen, *, on_top: bool) -> bool:
        before = self.seen
        worse, better = sorted((_clarity(before), _clarity(seen)))
        # A finger on a card makes it fit worse, seem to have moved a little, and perhaps lose its number.
        fingered = worse < 0.9 and 1 - worse > 2 * (1 - better) + 0.02
        if seen.piece != before.piece and not (fingered or seen.piece in before.rivals or before.piece in seen.rivals):
            return False
        roughly = self.knocked or (fingered and on_top) or seen.piece != before.piece
        slide, turn = LIMITS.roughly_the_same_lay if roughly else LIMITS.same_lay
        turned = abs((seen.angle - before.angle + 180) % 360 - 180)
        return bool(np.hypot(*np.subtract(seen.at, before.at)) < slide and turned < turn)


def _clarity(seen: Seen) -> float:
    return min(seen.fit, seen.sureness)


class PileReader:
    def __init__(self, matcher: Matcher, outline: Array) -> None:
        self._matcher, self._cloth = matcher, Cloth()
        self._home = outline.mean(axis=0)
        self._home_reach = max(
            float(np.linalg.norm(outline - self._home, axis=1).max()) - 0.8 * matcher.shape.width, PIECE
        )
        self._laid: list[_Laid] = []
        self._top: FaceMatch | None = None
        self._last: Array | None = None
        """Where a card last lay: a new pile may start there, or back in the zone."""

    @property
    def focus(self) -> tuple[Array, float]:
        """Where to watch for change, and how far around. It follows a pile that creeps."""
        if self._top is None:
            return self._home, self._home_reach + 0.55 * self._matcher.shape.height
        return self._top.at, 0.55 * self._matcher.shape.height

    def knocked(self) -> None:
        for laid in self._laid:
            laid.knocked = True

    def read(self, above: Array, t: float) -> Reading:
        matches = self._matches(self._matcher.prepared(above))
        card = self._matcher.shape
        near = np.zeros(above.shape[:2], np.uint8)
        Shape(card.height, card.height, round=True).paint(near, lay_of(self.focus[0], 0), 0.3 * card.width)
        if matches and matches[0].misfit < CARD.worst:
            was_bare, self._top, self._last = self._top is None, matches[0], matches[0].at
            heap = np.zeros_like(near)
            for lay in (self._top.lay, lay_of(self._home, 0)):
                Shape(card.height, card.height, round=True).paint(heap, lay, 0.3 * card.width)
            self._cloth.learn(above, heap, t)
            seen = seen_as(matches, fit_of(matches[0].misfit, 0.8 * CARD.worst), np.zeros(2))
            laid = self._recognised(seen, t)
            if was_bare and laid.t == t:
                # A new pile has begun, and its cards may happen to lie just as those of the old one did.
                self._laid = [laid]
            # The face as it was read best, but where it lies now: a shift may be its twin, laid neatly on top.
            return Reading((replace(laid.seen, at=seen.at, angle=seen.angle),), since=laid.t)
        if self._cloth.foreign(above, np.zeros_like(near), near) > LIMITS.covered:
            return Reading(covered=True)
        self._cloth.learn(above, np.zeros_like(near), t)
        self._top = None
        return Reading()

    def _matches(self, prepared: Array) -> list[FaceMatch]:
        matcher, surveyor = self._matcher, self._matcher.surveyor
        softened = surveyor.softened(prepared)
        searches = [] if self._last is None else [(self._last, 0.55 * matcher.shape.width)]
        matches: list[FaceMatch] = []
        for centre, reach in [*searches, (self._home, self._home_reach)]:
            survey = surveyor.survey(softened, surveyor.around([centre], reach))
            guesses = survey.guesses(4, 0.15, least=0.5)
            matches = best_first(matches + matcher.fit(prepared, guesses))
            if matches and matches[0].misfit < CARD.worst:
                break
        return looked_closer(matcher, prepared, softened, matches)

    def _shift(self, before: Seen, now: Seen) -> None:
        """After a knock, the whole pile seems to have moved as its top card does."""
        for laid in self._laid:
            x, y = np.add(laid.seen.at, now.at) - before.at
            laid.seen = replace(laid.seen, at=(x, y), angle=laid.seen.angle + now.angle - before.angle)
            laid.knocked = False

    def _recognised(self, seen: Seen, t: float) -> _Laid:
        for depth, laid in enumerate(reversed(self._laid)):
            # Only a card or two are ever taken back, and a deeper one may be matched by chance.
            uncovered = seen.piece == laid.seen.piece and depth <= (1 if laid.knocked else LIMITS.taken_back)
            if (uncovered or not depth) and laid.is_still(seen, on_top=not depth):
                if laid.knocked:
                    self._shift(laid.seen, seen)
                if _clarity(seen) > _clarity(laid.seen):
                    laid.seen = seen
                del self._laid[len(self._laid) - depth :]
                return laid
        self._laid = [*self._laid[-LIMITS.taken_back - 2 :], _Laid(seen, t)]
        return self._laid[-1]
