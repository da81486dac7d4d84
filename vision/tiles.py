"""Reads a grid, where each place holds one tile or none."""

from collections.abc import Sequence

import numpy as np

from vision import outline
from vision.faces import GRAIN, HUE_SLACK, hues
from vision.light import DUSK
from vision.look import Look, presence, seen_as
from vision.match import Match, Matcher
from vision.patch import Patch, share
from vision.pictures import Array
from vision.shapes import PIECE, Shape, lay_of, mesh, placed, sample
from vision.survey import Guesses
from vision.twins import told_apart

BARE = 0.04
"""A place with less than this share of it changed is empty, without a second look."""
COVERED = 0.3
"""A place with more than this share changed, and no tile to show for it, is hidden."""
WORST = 0.33
"""The misfit beyond which something is not a tile."""
ALIKE = 1.4
"""In a blurred picture, the true face may have this many times the misfit of the best one.

Up to once more on a tile that glare has bleached, since twins may differ in little but a pale colour.
"""
OUTLINED = 0.58
"""The edge strength that a blank tile must show, having no pattern to prove that it is there."""
EVIDENT = 0.88
"""A coarse score that only a tile lying right there reaches."""
BATCH = 12
"""Places searched at once. More would not fit in the processor's cache."""


def read_tiles(patch: Patch) -> dict[str, Look]:
    board, matcher = patch.kit.board, patch.kit.piece_matcher

    def shares(mask: Array, part: float) -> dict[str, float]:
        square = Shape(part * board.pitch, part * board.pitch)
        return dict(zip(patch.centres, share(mask, np.array([*patch.centres.values()]), square).tolist(), strict=True))

    touched = [place for place, changed in shares(patch.changed, 0.7).items() if changed > BARE]
    tiles: dict[str, list[Match]] = {}
    for start in range(0, len(touched), BATCH):
        tiles |= _printed_tiles(patch, touched[start : start + BATCH])
    if matcher.plain.any():
        # A blank tile on a square of its own colour changes nothing but a thin rim.
        rimmed = [place for place, changed in shares(patch.changed, 1).items() if changed > BARE / 4]
        tiles |= {place: _blank_tile(patch, place) for place in rimmed if not tiles.get(place)}
    covered = shares(patch.covered, 0.6) if touched else {}
    bleached = shares(patch.burnt[..., 0] * patch.burnt[..., 1] * patch.burnt[..., 2], 0.6) if tiles else {}
    return {
        place: Look((seen_as(matches, presence(matches[0].misfit, WORST), patch.origin, ALIKE + bleached[place]),))
        if (matches := tiles.get(place))
        else Look(covered=covered.get(place, 0) > COVERED and not patch.looks_bare(place))
        for place in patch.centres
    }


def _printed_tiles(patch: Patch, places: list[str]) -> dict[str, list[Match]]:
    reach = patch.kit.board.reach
    # Most tiles lie well within their place, and the middle of it is a quarter of the search.
    guesses = _guesses(patch, places, reach / 2)
    guesses |= _guesses(patch, [place for place in places if guesses[place][0].score < EVIDENT], reach)
    found = identify(patch.kit.piece_matcher, patch.prepared, patch.softened, [guesses[place] for place in places])
    tiles = {}
    for place, matches in zip(places, found, strict=True):
        here = [match for match in matches if patch.place_at(match.at) == place]
        if here and patch.beats_the_board(here[0], WORST):
            tiles[place] = here
    return tiles


def _guesses(patch: Patch, places: list[str], reach: float) -> dict[str, Guesses]:
    if not places:
        return {}
    surveyor = patch.kit.piece_matcher.surveyor
    survey = surveyor.survey(patch.softened, surveyor.around([patch.centres[place] for place in places], reach))
    return {place: survey.guesses(3, 0.08, patch.centres[place], reach) for place in places}


def identify(matcher: Matcher, prepared: Array, softened: Array, pieces: Sequence[Guesses]) -> list[list[Match]]:
    """For each piece, the printed tile that its guesses point at and the runners-up, or nothing."""
    likely = [[guess for guess in each if guess.score > 0.6 and not matcher.plain[guess.example]] for each in pieces]
    return [_tile(matcher, prepared, matches) for matches in matcher.identify(prepared, softened, likely, WORST)]


def _tile(matcher: Matcher, prepared: Array, matches: list[Match]) -> list[Match]:
    matches = [match for match in matches if not match.plain]
    if not matches or matches[0].misfit > WORST:
        return []
    # A checked cloth or a flag fits several faces fairly well. A blurred tile fits one, or a pair of twins, far better.
    alike = {match.name for match in matches if match.misfit < ALIKE * matches[0].misfit}
    return [] if len(alike) > 2 and matches[0].misfit > WORST / 2 else told_apart(matcher, prepared, matches)


def _blank_tile(patch: Patch, place: str) -> list[Match]:
    """A blank is an even patch of the right colour with an outline of its own, which a pale square lacks."""
    matcher, centre = patch.kit.piece_matcher, patch.centres[place]
    for example in np.flatnonzero(matcher.plain).tolist():
        if _as_blank(patch, example, lay_of(centre, 0), 0.3).misfit > WORST / 2:
            continue
        corner = np.maximum(centre - PIECE, 0).astype(int)
        near = (slice(corner[1], corner[1] + 2 * PIECE), slice(corner[0], corner[0] + 2 * PIECE))
        edges = outline.near(outline.Scene(patch.seen[near], patch.empty[near]), centre - corner, matcher.shape)
        match = _as_blank(patch, example, edges.lays[0] + np.column_stack([np.zeros((2, 2)), corner]), 0.7)
        if edges.strength > OUTLINED and match.misfit < WORST / 2:
            return [match]
    return []


def _as_blank(patch: Patch, example: int, lay: Array, part: float) -> Match:
    """How the middle `part` of a tile's width compares with a blank example."""
    matcher = patch.kit.piece_matcher
    face = sample(patch.prepared, placed(mesh(part * PIECE, part * PIECE, 2), lay)).reshape(-1, 3)
    colour, taught = face.mean(axis=0), matcher.rim_colours[example]
    contrast = np.linalg.norm(face.std(axis=0)) / (colour[0] + DUSK)
    # With no pattern to go by, colour must answer for more.
    tint = float(np.linalg.norm(hues(colour) - hues(taught))) + HUE_SLACK / 2
    glow = float(np.log((colour[0] + DUSK) / (taught[0] + DUSK)))
    evenness = float(2 * GRAIN / np.hypot(contrast, 2 * GRAIN))
    return Match(example, matcher.names[example], lay, evenness, tint, glow, plain=True)
