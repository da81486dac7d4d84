"""Finds printed pieces that may crowd, lean or lie on one another: discs on a track, and upright pawns anywhere."""

from collections import Counter, defaultdict
from itertools import compress

import cv2
import numpy as np

from vision.image.patch import Patch, share
from vision.image.pictures import Array
from vision.image.shapes import PIECE, Shape, lay_of, sample
from vision.pieces.blots import Body, blots
from vision.pieces.faces import colour_gap
from vision.pieces.look import Look
from vision.pieces.match import Match
from vision.pieces.sureness import fit_of, seen_as
from vision.pieces.survey import Guess
from vision.sight import SURE, Seen

WORST = 0.45
"""The misfit beyond which a disc's print proves nothing."""
PLAINLY = 0.8
"""The presence of a disc that lies on top of all others."""
SAME_COLOUR = 0.16
"""The tint within which a disc is taken to be of an example's colour."""
LEAST_VISIBLE = 0.4
"""The share of a disc that must show from under the others."""
COVERED = 0.22
"""A space is hidden if more than this share of it is neither board nor disc."""
DAZZLED = 0.7
"""Glare lies on a space or a disc if this share of it is burnt out in some colour."""
BARE = 0.12
"""The misfit to the empty board within which no disc can lie there."""
RINGS = np.array([Shape(PIECE, PIECE, round=True).outline(grown * PIECE) for grown in (-0.2, -0.12, 0.15, 0.25)])
"""Two rings on a disc's rim, and two on the board around it."""


def read_discs(patch: Patch) -> dict[str, Look]:
    heap, doubtful = _Heap(patch), []
    for wave in _waves(_guesses(patch)):
        tried = [guesses for guesses in wave if heap.has_room_at(guesses[0].lay[:, 2])]
        found = patch.kit.piece_matcher.identify(patch.prepared, patch.softened, tried, 1.2 * WORST) if tried else []
        for matches in found:
            if heap.uncovered(matches[0].at) and (present := _presence(patch, matches, heap.clear)) > PLAINLY:
                heap.take(matches, present)
            else:
                doubtful.append(matches)
    # From the top of the heap down: each disc that is found is masked out of those that it may cover.
    while True:
        doubtful = [under for matches in doubtful if (under := heap.under(matches))]
        scored = [(_presence(patch, matches, heap.clear), matches) for matches in doubtful]
        present, matches = max(scored, key=lambda pair: pair[0], default=(0, []))
        if present <= 0:
            return heap.looks()
        heap.take(matches, present)


class _Heap:
    """The discs found so far."""

    def __init__(self, patch: Patch) -> None:
        self._patch, self._matcher = patch, patch.kit.piece_matcher
        self.clear = np.ones(patch.changed.shape, np.float32)
        self._found = defaultdict[str | None, list[Seen]](list)
        self._bodies: list[Body] = []

    def take(self, matches: list[Match], present: float) -> None:
        top = matches[0]
        # Where its print is not to be trusted, it may be any disc of its colour.
        colours, smudged = self._matcher.rim_colours, top.misfit > WORST / 2
        alike = compress(self._matcher.names, smudged & (colour_gap(colours, colours[top.example]) < SAME_COLOUR))
        seen = seen_as(matches, present, self._patch.origin, faded=smudged, alike=alike)
        self._found[self._patch.place_at(top.at)].append(seen)
        self._bodies.append(Body(top.example, top.at, self._patch.foot(top.at)))
        self._matcher.shape.paint(self.clear, top.lay, 0.04 * PIECE, value=0)

    def _gap(self, at: Array) -> float:
        return min((float(np.hypot(*(at - body.top))) for body in self._bodies), default=np.inf)

    def uncovered(self, at: Array) -> bool:
        return self._gap(at) > 0.9 * PIECE

    def has_room_at(self, at: Array) -> bool:
        if self.uncovered(at):
            return True
        unexplained = share(self._patch.changed * self.clear, at[None], self._matcher.shape)[0]
        return self._gap(at) > 0.3 * PIECE and bool(unexplained > 0.8 * LEAST_VISIBLE)

    def under(self, matches: list[Match]) -> list[Match]:
        """A candidate, read again without the pixels that the discs on top have taken."""
        if not self.has_room_at(matches[0].at) or (matches[0].misfit > WORST / 2 and self._on_a_body(matches[0])):
            return []
        if self.uncovered(matches[0].at):
            return matches
        again = self._matcher.fit(self._patch.prepared, [Guess(m.example, m.lay) for m in matches[:5]], self.clear)
        return [match for match in again if match.visible >= LEAST_VISIBLE]

    def _on_a_body(self, match: Match) -> bool:
        """An upright pawn's own body shows beside its top, and is no other pawn."""
        colours = self._matcher.rim_colours
        return bool(self._patch.kit.pieces.height) and any(
            np.hypot(*(match.at - (body.top + 2 * body.foot) / 3)) < 0.9 * PIECE
            and colour_gap(colours[body.example], colours[match.example]) < SAME_COLOUR
            for body in self._bodies
        )

    def looks(self) -> dict[str, Look]:
        patch, width = self._patch, 2 * self._patch.kit.board.reach
        # An upright pawn is wider at its foot than at its top.
        widths, explained = 1.9 if patch.kit.pieces.height else 1.4, np.zeros(self.clear.shape, np.uint8)
        for body in self._bodies:
            body.paint(explained, widths, 1)
        for place, seen, pixels in blots(patch, self._bodies, widths):
            self._found[place].append(seen)
            explained[pixels] = 1
        centres, space = np.array([*patch.centres.values()]), Shape(width, width, round=True)
        strange = share(patch.covered * (1 - explained), centres, space) > COVERED
        dazzled = strange & _dazzled(patch, centres, space)
        return {
            place: Look(tuple(self._found[place]), covered, glaring)
            for place, covered, glaring in zip(patch.centres, strange.tolist(), dazzled.tolist(), strict=True)
        }


def _guesses(patch: Patch) -> list[list[Guess]]:
    """For each likely disc, likeliest first."""
    surveyor = patch.kit.piece_matcher.surveyor
    spots = surveyor.around(list(patch.centres.values()), patch.kit.board.reach + 0.1 * PIECE)
    changed = sample(cv2.blur(patch.changed, (PIECE * 3 // 4,) * 2), spots.reshape(len(patch.centres), -1, 2))
    # A yellow disc on a sandy space, under glare, changes little; but then nothing else near it has changed more.
    wanted = changed > np.clip(0.55 * changed.max(axis=1, keepdims=True), 0.12, 0.45)
    if not wanted.any():
        return []
    survey = surveyor.survey(patch.softened, spots[wanted.ravel()])
    # Sand under glare scores as well as a yellow disc does, and must not crowd out the discs of other colours.
    found, tries = list[list[Guess]](), Counter[int]()
    for peak in _off_the_print(patch, survey.peaks(0.45 * PIECE, 0.6, 20 * len(patch.centres))):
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
    return list(compress(points, patch.unlike_the_board([lay_of(at, 0) for at in points]) >= BARE)) if points else []


def _waves(candidates: list[list[Guess]]) -> tuple[list[list[Guess]], list[list[Guess]]]:
    """First those that have no likelier one on them. Once they are fitted, most of the others need no fit."""
    first, second = list[list[Guess]](), list[list[Guess]]()
    for guesses in candidates:
        apart = all(np.hypot(*(guesses[0].lay - other[0].lay)[:, 2]) > 0.9 * PIECE for other in first)
        (first if apart else second).append(guesses)
    return first, second


def _presence(patch: Patch, matches: list[Match], clear: Array) -> float:
    """By its print or, for a disc that is blurred or stood on its side, by its colour and rim alone."""
    best, by_print = matches[0], 0.0
    # A part of a face is easily mistaken for a part of another.
    whole = min(1, best.visible / 0.8)
    if patch.beat_the_board([best], WORST / 3 if best.plain else WORST):
        by_print = fit_of(best.misfit, WORST) * whole**2
    if by_print >= SURE:
        return by_print
    rim = _rim(patch, best, clear)
    by_rim = 0.6 * rim * whole * (rim > 0.55)
    lined = not (by_print or best.plain) and best.misfit < 2 * WORST / 3
    if lined and best.misfit < patch.unlike_the_board([best.lay])[0] / 2:
        # Glare leaves the lines of a print, but bleaches it to the colour of the board.
        by_print = 0.8 * SURE * whole**2
        if _dazzled(patch, best.at[None], patch.kit.piece_matcher.shape)[0]:
            # Nor is there any colour left on its rim.
            return max(by_print, by_rim)
    return max(by_print * (rim > 0.3), by_rim)


def _dazzled(patch: Patch, centres: Array, shape: Shape) -> Array:
    return np.asarray(share(patch.burnt, centres, shape).max(axis=1) > DAZZLED)


def _rim(patch: Patch, match: Match, clear: Array) -> float:
    """How much more of its colour lies on a disc's rim than around it, from 0 to 1."""
    if match.tint > 2 * SAME_COLOUR:
        return 0
    rings = RINGS + match.at
    showing = sample(clear, rings)[:2] > 0.5
    gaps = colour_gap(sample(patch.prepared, rings), patch.kit.piece_matcher.rim_colours[match.example])
    alike = gaps < SAME_COLOUR
    painted = alike & (sample(patch.changed_on_board, rings) > 0.5)
    inside = painted[:2][showing].mean() if showing.mean() >= LEAST_VISIBLE else 0
    return float(inside - alike[2:].mean())
