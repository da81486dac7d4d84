"""Reads a track, where discs crowd on a space and lie on one another."""

from collections import defaultdict

import cv2
import numpy as np

from vision.look import Look, presence, seen_as
from vision.faces import colour_gap
from vision.match import Match
from vision.survey import Guess
from vision.patch import Patch, share
from vision.pictures import Array
from vision.shapes import PIECE, Shape, sample
from vision.sight import SURE, Seen

WORST = 0.45
"""The misfit beyond which a disc's print proves nothing."""
SAME_COLOUR = 0.16
"""The tint within which a disc is taken to be of an example's colour."""
LEAST_VISIBLE = 0.4
"""The share of a disc that must show from under the others."""
COVERED = 0.22
"""A space is hidden if more than this share of it is neither board nor disc."""


def read_discs(patch: Patch) -> dict[str, Look]:
    clear = np.ones(patch.changed.shape, np.float32)
    explained = np.zeros(patch.changed.shape, np.uint8)
    found = defaultdict[str | None, list[Seen]](list)
    shape = patch.kit.piece_matcher.shape
    # From the top of the heap down: each disc that is found is masked out of those that it may cover.
    candidates = [patch.kit.piece_matcher.fit(patch.prepared, guesses) for guesses in _guesses(patch)]
    while scored := [(present, matches) for matches in candidates if (present := _presence(patch, matches, clear)) > 0]:
        present, matches = max(scored, key=lambda pair: pair[0])
        top = matches[0]
        found[patch.place_at(top.at)].append(seen_as(matches, present, patch.origin))
        cv2.circle(clear, np.round(top.at).astype(int).tolist(), round(0.54 * shape.width), (0,), -1)
        shape.paint(explained, top.lay, 0.2 * PIECE)
        candidates = [_beside(patch, others, top, clear) for others in candidates if others is not matches]
        candidates = [others for others in candidates if others]
    width = 2 * patch.kit.board.reach
    strange = share(patch.changed * (1 - explained), np.array([*patch.centres.values()]), Shape(width, width, True))
    return {
        place: Look(tuple(found[place]), bool(unexplained > COVERED))
        for place, unexplained in zip(patch.centres, strange, strict=True)
    }


def _guesses(patch: Patch) -> list[list[Guess]]:
    matcher = patch.kit.piece_matcher
    if patch.changed.sum() < 0.1 * PIECE**2:
        return []
    spots = matcher.surveyor.around(list(patch.centres.values()), patch.kit.board.reach + 0.2 * PIECE)
    changed = sample(cv2.blur(patch.changed, (PIECE * 3 // 4,) * 2), spots.reshape(len(patch.centres), -1, 2))
    survey = matcher.surveyor.survey(patch.softened, spots[changed.ravel() > 0.45])
    peaks = survey.peaks(0.4 * PIECE, 0.5, 8 * len(patch.centres))
    return [survey.guesses(4, 0.25, peak, 0.2 * PIECE) for peak in peaks]


def _beside(patch: Patch, matches: list[Match], top: Match, clear: Array) -> list[Match]:
    """Another candidate, read again without the pixels that the disc on top has taken."""
    gap = np.linalg.norm(matches[0].at - top.at)
    if gap > PIECE:
        return matches
    if gap < 0.3 * PIECE:
        return []
    again = patch.kit.piece_matcher.fit(patch.prepared, [Guess(m.example, m.lay) for m in matches], clear)
    return [match for match in again if match.visible >= LEAST_VISIBLE]


def _presence(patch: Patch, matches: list[Match], clear: Array) -> float:
    """By its print or, for a disc that is translucent, blurred or stood on its side, by its colour and rim alone."""
    best, by_print = matches[0], 0.0
    if not best.plain and patch.beats_the_board(best, WORST):
        # A part of a face is easily mistaken for a part of another.
        by_print = presence(best.misfit, WORST) * min(1, best.visible / 0.8) ** 2
    return by_print if by_print >= SURE else max(by_print, _by_colour(patch, best, clear))


def _by_colour(patch: Patch, match: Match, clear: Array) -> float:
    matcher = patch.kit.piece_matcher
    if match.tint > 2 * SAME_COLOUR:
        return 0
    colour = matcher.rim_colours[match.example]
    rings = np.array([matcher.shape.outline(grown * PIECE) for grown in (-0.2, -0.12, 0.15, 0.25)]) + match.at
    showing = sample(clear, rings) > 0.5
    alike = (colour_gap(sample(patch.prepared, rings), colour) < SAME_COLOUR) & (sample(patch.changed, rings) > 0.5)
    inside = alike[:2][showing[:2]].mean() if showing[:2].mean() >= LEAST_VISIBLE else 0
    outside = alike[2:].mean()
    return float(0.6 * (inside - outside)) * min(1, match.visible / 0.8) if inside - outside > 0.55 else 0
