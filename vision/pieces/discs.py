"""Finds printed pieces that may crowd, lean or lie on one another: discs on a track, and upright pawns anywhere."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import PIECE, Shape, lay_of, sample
from vision.pieces.blots import Body, blots
from vision.pieces.faces import colour_gap
from vision.pieces.match import FaceMatch
from vision.pieces.patch import Patch, share
from vision.pieces.reading import Reading
from vision.pieces.sureness import fit_of, seen_as
from vision.pieces.survey import Guess
from vision.sight import Seen


@dataclass(frozen=True)
class DiscLimits:
    worst: float = 0.45
    """The misfit at which a print proves nothing. The fit of every other is measured against it."""
    plainly: float = 0.8
    """The fit of a disc that lies on top of all others."""
    same_colour: float = 0.16
    """The tint within which a disc is taken to be of an example's colour."""
    least_visible: float = 0.4
    """The share of a disc that must show from under the others."""
    covered: float = 0.22
    """A space is hidden if more than this share of it is neither board nor disc."""
    dazzled: float = 0.7
    """Glare lies on a space if this share of it is burnt out in some colour."""
    bare: float = 0.12
    """The misfit to the empty board within which no disc can lie there."""
    legible: float = 0.32
    """The misfit beyond which no disc is reported. Shadows on the board fit worse."""
    smudged: float = 0.225
    """The misfit beyond which a disc may be any of its colour."""
    hopeless: float = 0.54
    """The misfit beyond which a closer search finds nothing."""
    bleached: float = 0.4
    """The fit of a print that has lost its colours to glare."""
    whole: float = 0.8
    """The share of a face that is as good as all of it."""
    apart: float = 0.9
    """Widths of a piece between the middles of two discs that do not overlap."""
    same_disc: float = 0.3
    """Widths of a piece within which two matches are of one disc."""
    likely: float = 0.6
    """The coarse score from which a spot is worth a fit."""
    changed: tuple[float, float] = (0.12, 0.45)
    """The share of a disc that must have changed for a search: where little else has, and anywhere."""
    body: tuple[float, float] = (1.4, 1.9)
    """Widths of its face that a disc accounts for, with its shadow; and an upright pawn, whose foot is wider."""


LIMITS = DiscLimits()


def read_discs(patch: Patch) -> dict[str, Reading]:
    heap, doubtful = _Heap(patch), []
    for wave in _waves(_guesses(patch)):
        tried = [guesses for guesses in wave if heap.has_room_at(guesses[0].lay[:, 2])]
        for matches in _identified(patch, tried) if tried else ():
            if heap.uncovered(matches[0].at) and (fit := _fit(patch, matches[0])) > LIMITS.plainly:
                heap.take(matches, fit)
            else:
                doubtful.append(matches)
    # From the top of the heap down: each disc that is found is masked out of those that it may cover.
    while True:
        doubtful = [under for matches in doubtful if (under := heap.under(matches))]
        scored = [(_fit(patch, matches[0]), matches) for matches in doubtful]
        fit, matches = max(scored, key=lambda pair: pair[0], default=(0, []))
        if fit <= 0:
            return heap.readings()
        heap.take(matches, fit)


class _Heap:
    """The discs found so far."""

    def __init__(self, patch: Patch) -> None:
        self._patch, self._matcher = patch, patch.kit.piece_matcher
        self._clear = np.ones(patch.changed.shape, np.float32)
        self._found = defaultdict[str | None, list[Seen]](list)
        self._bodies: list[Body] = []

    def take(self, matches: list[FaceMatch], fit: float) -> None:
        top = matches[0]
        # Where its print is not to be trusted, it may be any disc of its colour.
        colours, smudged = self._matcher.rim_colours, top.misfit > LIMITS.smudged
        same_colour = colour_gap(colours, colours[top.example]) < LIMITS.same_colour
        alike = compress(self._matcher.names, smudged & same_colour)
        seen = seen_as(matches, fit, self._patch.origin, faded=smudged, alike=alike)
        self._found[self._patch.place_at(top.at)].append(seen)
        self._bodies.append(Body(top.example, top.at, self._patch.foot(top.at)))
        self._matcher.shape.paint(self._clear, top.lay, 0.04 * PIECE, value=0)

    def _gap(self, at: Array) -> float:
        return min((float(np.hypot(*(at - body.top))) for body in self._bodies), default=np.inf)

    def uncovered(self, at: Array) -> bool:
        return self._gap(at) > LIMITS.apart * PIECE

    def has_room_at(self, at: Array) -> bool:
        if self.uncovered(at):
            return True
        unexplained = share(self._patch.changed * self._clear, at[None], self._matcher.shape)[0]
        return self._gap(at) > LIMITS.same_disc * PIECE and bool(unexplained > 0.8 * LIMITS.least_visible)

    def under(self, matches: list[FaceMatch]) -> list[FaceMatch]:
        """A candidate, read again without the pixels that the discs on top have taken."""
        if not self.has_room_at(matches[0].at) or (matches[0].misfit > LIMITS.smudged and self._on_a_body(matches[0])):
            return []
        if self.uncovered(matches[0].at):
            return matches
        again = self._matcher.fit(self._patch.prepared, [Guess(m.example, m.lay) for m in matches[:5]], self._clear)
        return [match for match in again if match.visible >= LIMITS.least_visible]

    def _on_a_body(self, match: FaceMatch) -> bool:
        """An upright pawn's own body shows beside its top, and is no other pawn."""
        colours = self._matcher.rim_colours
        return bool(self._patch.kit.pieces.height) and any(
            np.hypot(*(match.at - (body.top + 2 * body.foot) / 3)) < LIMITS.apart * PIECE
            and colour_gap(colours[body.example], colours[match.example]) < LIMITS.same_colour
            for body in self._bodies
        )

    def readings(self) -> dict[str, Reading]:
        patch, width = self._patch, 2 * self._patch.kit.board.reach
        widths, explained = LIMITS.body[bool(patch.kit.pieces.height)], np.zeros(self._clear.shape, np.uint8)
        for body in self._bodies:
            body.paint(explained, widths, 1)
        for place, seen, pixels in blots(patch, self._bodies, widths):
            self._found[place].append(seen)
            explained[pixels] = 1
        centres, space = np.array([*patch.centres.values()]), Shape(width, width, round=True)
        strange = share(patch.covered * (1 - explained), centres, space) > LIMITS.covered
        dazzled = strange & (share(patch.burnt, centres, space).max(axis=1) > LIMITS.dazzled)
        return {
            place: Reading(tuple(self._found[place]), covered, glaring)
            for place, covered, glaring in zip(patch.centres, strange.tolist(), dazzled.tolist(), strict=True)
        }


def _guesses(patch: Patch) -> list[list[Guess]]:
    """For each likely disc, likeliest first."""
    surveyor = patch.kit.piece_matcher.surveyor
    spots = surveyor.around(list(patch.centres.values()), patch.kit.board.reach + 0.1 * PIECE)
    changed = sample(cv2.blur(patch.changed, (PIECE * 3 // 4,) * 2), spots.reshape(len(patch.centres), -1, 2))
    # A yellow disc on a sandy space, under glare, changes little; but then nothing else near it has changed more.
    wanted = changed > np.clip(0.55 * changed.max(axis=1, keepdims=True), *LIMITS.changed)
    if not wanted.any():
        return []
    survey = surveyor.survey(patch.softened, spots[wanted.ravel()])
    # Sand under glare scores as well as a yellow disc does, and must not crowd out the discs of other colours.
    found, tries = list[list[Guess]](), Counter[int]()
    for peak in _off_the_print(patch, survey.peaks(LIMITS.apart * PIECE / 2, LIMITS.likely, 20 * len(patch.centres))):
        guesses = survey.guesses(2, 0.1, peak, 0.2 * PIECE)
        if tries[guesses[0].example] <= 1 + len(patch.centres):
            tries[guesses[0].example] += 1
            found.append(guesses)
        if len(found) == 8 * len(patch.centres):
            break
    return found


def _off_the_print(patch: Patch, points: list[Array]) -> list[Array]:
    """The points on the board at which its own print does not show."""
    points = [at for at in points if patch.on_board(at, 0.25 * PIECE)]
    if not points:
        return []
    return list(compress(points, patch.unlike_the_board([lay_of(at, 0) for at in points]) >= LIMITS.bare))


def _waves(candidates: list[list[Guess]]) -> tuple[list[list[Guess]], list[list[Guess]]]:
    """First those that have no likelier one on them. Once they are fitted, most of the others need no fit."""
    first, second = list[list[Guess]](), list[list[Guess]]()
    for guesses in candidates:
        apart = all(np.hypot(*(guesses[0].lay - other[0].lay)[:, 2]) > LIMITS.apart * PIECE for other in first)
        (first if apart else second).append(guesses)
    return first, second


def _identified(patch: Patch, candidates: list[list[Guess]]) -> list[list[FaceMatch]]:
    return patch.kit.piece_matcher.identify(patch.prepared, patch.softened, candidates, LIMITS.hopeless)


def _fit(patch: Patch, match: FaceMatch) -> float:
    """How plainly a disc's print shows, from 0 to 1."""
    if match.misfit > LIMITS.legible:
        return 0.0
    # A part of a face is easily mistaken for a part of another.
    whole = min(1, match.visible / LIMITS.whole) ** 2
    if patch.beat_the_board([match], LIMITS.worst / 3 if match.plain else LIMITS.worst):
        return fit_of(match.misfit, LIMITS.worst) * whole
    # Glare leaves the lines of a print, but bleaches it to the colour of the board.
    lined = not match.plain and match.misfit < patch.unlike_the_board([match.lay])[0] / 2
    return LIMITS.bleached * whole if lined else 0.0
