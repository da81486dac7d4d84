"""Reads a grid, where each place holds one tile or none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.image.light import DUSK
from vision.image.pictures import Array
from vision.image.shapes import PIECE, Shape, lay_of, mesh, placed, sample
from vision.pieces import outline
from vision.pieces.faces import GRAIN, HUE_SLACK, hues, planes
from vision.pieces.match import FaceMatch, Matcher
from vision.pieces.patch import Patch, share
from vision.pieces.reading import Reading
from vision.pieces.sureness import fit_of, seen_as
from vision.pieces.survey import Guesses, Survey
from vision.pieces.twins import told_apart


@dataclass(frozen=True)
class TileLimits:
    bare: float = 0.04
    """A place with less than this share of it changed is empty, without a second look."""
    covered: float = 0.3
    """A place with more than this share changed, and no tile to show for it, is hidden."""
    worst: float = 0.33
    """The misfit beyond which something is not a tile."""
    alike: float = 1.4
    """In a blurred picture, the true face may have this many times the misfit of the best one."""
    outlined: float = 0.58
    """The edge strength that a blank tile must show, having no pattern to prove that it is there."""
    evident: float = 0.88
    """A coarse score that only a tile lying right there reaches."""
    batch: int = 12
    """Places searched at once. More would not fit in the processor's cache."""
    blank: float = 0.165
    """The misfit beyond which an even patch is not a blank tile."""
    likely: float = 0.6
    """The coarse score from which a guess is worth a fit."""
    even: float = 0.5
    """The fit at which a tile is as likely there as not. A scoring chip on the board can reach it."""


LIMITS = TileLimits()


def read_tiles(patch: Patch) -> dict[str, Reading]:
    board, matcher = patch.kit.board, patch.kit.piece_matcher

    def shares(mask: Array, part: float) -> dict[str, float]:
        square = Shape(part * board.pitch, part * board.pitch)
        return dict(zip(patch.centres, share(mask, np.array([*patch.centres.values()]), square).tolist(), strict=True))

    touched = [place for place, changed in shares(patch.changed, 0.7).items() if changed > LIMITS.bare]
    tiles: dict[str, list[FaceMatch]] = {}
    for start in range(0, len(touched), LIMITS.batch):
        tiles |= _printed_tiles(patch, touched[start : start + LIMITS.batch])
    if matcher.plain.any():
        # A blank tile on a square of its own colour changes nothing but a thin rim.
        rimmed = [place for place, changed in shares(patch.changed, 1).items() if changed > LIMITS.bare / 4]
        tiles |= _blank_tiles(patch, [place for place in rimmed if place not in tiles])
    covered = shares(patch.covered, 0.6) if touched else {}
    bleached = shares(patch.burnt[..., 0] * patch.burnt[..., 1] * patch.burnt[..., 2], 0.6) if tiles else {}

    def reading(place: str) -> Reading:
        if matches := tiles.get(place):
            fit = fit_of(matches[0].misfit, LIMITS.worst)
            return Reading((seen_as(matches, fit, patch.origin, faded=bleached[place], even=LIMITS.even),))
        return Reading(covered=covered.get(place, 0) > LIMITS.covered and not patch.looks_bare(place))

    return {place: reading(place) for place in patch.centres}


def _printed_tiles(patch: Patch, places: list[str]) -> dict[str, list[FaceMatch]]:
    reach = patch.kit.board.reach
    # Most tiles lie well within their place, and the middle of it is a quarter of the search.
    guesses = _guesses(patch, places, reach / 2)
    unclear = [place for place in places if all(guess.score < LIMITS.evident for guess in guesses[place])]
    guesses |= _guesses(patch, unclear, reach)
    found = identify(patch.kit.piece_matcher, patch.prepared, patch.softened, [guesses[place] for place in places])
    tiles = {
        place: here
        for place, matches in zip(places, found, strict=True)
        if (here := [match for match in matches if patch.place_at(match.at) == place])
    }
    real = patch.beat_the_board([matches[0] for matches in tiles.values()], LIMITS.worst)
    return {place: matches for place, matches in tiles.items() if matches[0] in real}


def _guesses(patch: Patch, places: list[str], reach: float) -> dict[str, Guesses]:
    if not places:
        return {}
    surveyor = patch.kit.piece_matcher.surveyor
    survey = surveyor.survey(patch.softened, surveyor.around([patch.centres[place] for place in places], reach))
    return {place: likely(survey, patch.centres[place], reach) for place in places}


def likely(survey: Survey, near: Array, within: float) -> Guesses:
    """The guesses at one tile that are worth a fit."""
    return survey.guesses(3, 0.08, near, within, least=LIMITS.likely)


def identify(matcher: Matcher, prepared: Array, softened: Array, pieces: Sequence[Guesses]) -> list[list[FaceMatch]]:
    """For each piece, the printed tile that its guesses point at and the runners-up, or nothing."""
    printed = [[guess for guess in each if not matcher.plain[guess.example]] for each in pieces]
    return [
        _tile(matcher, prepared, matches) for matches in matcher.identify(prepared, softened, printed, LIMITS.worst)
    ]


def _tile(matcher: Matcher, prepared: Array, matches: list[FaceMatch]) -> list[FaceMatch]:
    matches = [match for match in matches if not match.plain]
    if not matches or matches[0].misfit > LIMITS.worst:
        return []
    # A checked cloth or a flag fits several faces fairly well. A blurred tile fits one, or a pair of twins, far better.
    alike = {match.name for match in matches if match.misfit < LIMITS.alike * matches[0].misfit}
    return [] if len(alike) > 2 and matches[0].misfit > LIMITS.worst / 2 else told_apart(matcher, prepared, matches)


def _blank_tiles(patch: Patch, places: list[str]) -> dict[str, list[FaceMatch]]:
    """A blank is an even patch of the right colour with an outline of its own, which a pale square lacks."""
    tiles: dict[str, list[FaceMatch]] = {}
    middles = np.array([lay_of(patch.centres[place], 0) for place in places])
    for example in np.flatnonzero(patch.kit.piece_matcher.plain).tolist() if places else ():
        for place, middle in zip(places, _as_blank(patch, example, middles, 0.3), strict=True):
            if place not in tiles and middle.misfit <= LIMITS.blank and (match := _outlined(patch, middle)):
                tiles[place] = [match]
    return tiles


def _outlined(patch: Patch, middle: FaceMatch) -> FaceMatch | None:
    corner = np.maximum(middle.at - PIECE, 0).astype(int)
    near = (slice(corner[1], corner[1] + 2 * PIECE), slice(corner[0], corner[0] + 2 * PIECE))
    comparison = outline.Comparison(patch.seen[near], patch.empty[near])
    edges = outline.near(comparison, middle.at - corner, patch.kit.piece_matcher.shape)
    [match] = _as_blank(patch, middle.example, edges.lays + np.column_stack([np.zeros((2, 2)), corner]), 0.7)
    return match if edges.strength > LIMITS.outlined and match.misfit < LIMITS.blank else None


def _as_blank(patch: Patch, example: int, lays: Array, part: float) -> list[FaceMatch]:
    """How the middle `part` of some tiles' width compares with a blank example."""
    matcher = patch.kit.piece_matcher
    faces = planes(sample(patch.prepared, placed(mesh(part * PIECE, part * PIECE, 2).reshape(-1, 2), lays)))
    colours, taught = faces.mean(axis=2), matcher.rim_colours[example]
    contrast = np.linalg.norm(faces.std(axis=2), axis=1) / (colours[:, 0] + DUSK)
    # With no pattern to go by, colour must answer for more.
    tint = np.linalg.norm(hues(colours) - hues(taught), axis=1) + HUE_SLACK / 2
    glow = np.log((colours[:, 0] + DUSK) / (taught[0] + DUSK))
    figures = np.column_stack([2 * GRAIN / np.hypot(contrast, 2 * GRAIN), tint, glow]).tolist()
    return [
        FaceMatch(example, matcher.names[example], lay, evenness, tint, glow, plain=True)
        for lay, (evenness, tint, glow) in zip(lays, figures, strict=True)
    ]
