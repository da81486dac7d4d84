"""Reads tiles that lie loose on the table, such as a player's open hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.image.light import DUSK
from vision.image.pictures import Array
from vision.image.shapes import PIECE, mesh, sample
from vision.pieces.cloth import Cloth
from vision.pieces.match import FaceMatch, Matcher
from vision.pieces.reading import Reading
from vision.pieces.sureness import fit_of, seen_as
from vision.pieces.survey import Guess
from vision.pieces.tiles import identify, likely


@dataclass(frozen=True)
class RackLimits:
    worst: float = 0.2
    """The misfit beyond which something is not a tile. Less than on the board, whose own print can be ruled out."""
    worse: float = 0.13
    """Or by which it is worse than the best tile that has lain here. A checked cloth can fit one face fairly well."""
    covered: float = 0.15
    """The share of the table around a missing tile that must be strange before it counts as hidden, not played."""
    stirred: float = 0.07
    """The mean change, as a share of brightness, that a new tile makes at the least."""
    most: int = 12
    """New tiles that are sought in one reading."""
    likely: float = 0.7
    """The coarse score from which a spot is worth a fit."""


LIMITS = RackLimits()


class RackReader:
    def __init__(self, matcher: Matcher, outline: Array) -> None:
        self._matcher, self._outline, self._cloth = matcher, outline, Cloth()
        self.focus: tuple[Array, float] = outline.mean(axis=0), float(np.ptp(outline, axis=0).max() / 2)
        """Where to watch for change, and how far around."""
        self._tiles: list[list[FaceMatch]] = []
        self._lookalikes: list[list[FaceMatch]] = []
        """Patches of the cloth that are no tiles. They are kept so as not to be searched again."""
        self._best = LIMITS.worst
        self._searched: Array | None = None
        """The zone, softened, when it was last seen whole."""

    def knocked(self) -> None:
        self._searched = None

    def read(self, above: Array, t: float) -> Reading:
        prepared = self._matcher.prepared(above)
        found = self._unmoved(prepared)
        softened = self._matcher.surveyor.softened(prepared)
        found += self._others(prepared, softened, found)
        self._best = min([self._best, *(best.misfit for best, *_ in found)])
        tiles = [matches for matches in found if matches[0].misfit < self._best + LIMITS.worse]
        self._lookalikes = [matches for matches in found if matches[0].misfit >= self._best + LIMITS.worse]
        taken = np.zeros(above.shape[:2], np.uint8)
        for best, *_ in tiles:
            self._matcher.shape.paint(taken, best.lay, 0.2 * PIECE)
        before, now = ([matches[0] for matches in each] for each in (self._tiles, tiles))
        # Fingers can hide a tile, and can look a little like one.
        poor_newcomers = [new for new in _not_among(now, before) if new.misfit > LIMITS.worst / 2]
        for doubtful in _not_among(before, now) + poor_newcomers:
            around = np.zeros_like(taken)
            self._matcher.shape.paint(around, doubtful.lay, 0.55 * PIECE)
            if self._cloth.foreign(above, taken, around) > LIMITS.covered:
                return Reading(covered=True)
        self._cloth.learn(above, taken, t)
        self._tiles, self._searched = tiles, softened
        return Reading(
            tuple(seen_as(matches, fit_of(matches[0].misfit, LIMITS.worst), np.zeros(2)) for matches in tiles)
        )

    def _unmoved(self, prepared: Array) -> list[list[FaceMatch]]:
        """The tiles that lie exactly as before, which need no search."""
        known = self._tiles + self._lookalikes
        again = self._matcher.fit_each(prepared, [[Guess(best.example, best.lay)] for best, *_ in known])
        return [matches for matches, [now] in zip(known, again, strict=True) if _is_as_before(now, matches[0])]

    def _others(self, prepared: Array, softened: Array, known: list[list[FaceMatch]]) -> list[list[FaceMatch]]:
        surveyor = self._matcher.surveyor
        height, width, _ = prepared.shape
        wanted = np.zeros((height, width), np.uint8)
        cv2.fillConvexPoly(wanted, self._outline.astype(np.int32), (1,))
        wanted &= self._changed(softened)
        for best, *_ in known:
            self._matcher.shape.paint(wanted, best.lay, 0.3 * PIECE, value=0)
        spots = mesh(width, height, surveyor.stride) + np.array([width, height], np.float32) / 2
        survey = surveyor.survey(softened, spots[sample(wanted, spots) > 0])
        found: list[list[FaceMatch]] = []
        guessed = [likely(survey, peak, 0.25 * PIECE) for peak in survey.peaks(0.7 * PIECE, LIMITS.likely, LIMITS.most)]
        for matches in identify(self._matcher, prepared, softened, guessed):
            apart = matches and all(np.linalg.norm(matches[0].at - best.at) > 0.6 * PIECE for best, *_ in known + found)
            if apart and matches[0].misfit < LIMITS.worst:
                found.append(matches)
        return found

    def _changed(self, softened: Array) -> Array:
        """1 where the middle of a tile may be that is not as it was: elsewhere a search would find nothing new."""
        if self._searched is None:
            return np.ones(softened.shape[:2], np.uint8)
        steps = cv2.transform(cv2.absdiff(softened, self._searched), np.array([[1, 2, 2]], np.float32))
        changed = (cv2.blur(steps, (PIECE // 2,) * 2) > LIMITS.stirred * (softened[..., 0] + DUSK)).astype(np.uint8)
        for best, *_ in self._tiles:
            self._matcher.shape.paint(changed, best.lay)
        return changed


def _is_as_before(now: FaceMatch, before: FaceMatch) -> bool:
    return bool(abs(now.misfit - before.misfit) < 0.15 * before.misfit + 0.005 and abs(now.at - before.at).max() < 1)


def _not_among(tiles: list[FaceMatch], others: list[FaceMatch]) -> list[FaceMatch]:
    return [tile for tile in tiles if all(np.linalg.norm(tile.at - other.at) > 0.5 * PIECE for other in others)]
