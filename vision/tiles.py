"""Reads a grid, where each place holds one tile or none."""

import numpy as np

from vision import outline
from vision.faces import GRAIN, HUE_SLACK, hues
from vision.light import DUSK
from vision.look import Look, presence, seen_as
from vision.match import Match, Matcher
from vision.patch import Patch, share
from vision.pictures import Array
from vision.shapes import PIECE, Shape, lay_of, mesh, placed, sample
from vision.survey import Guess, Survey

BARE = 0.04
"""A place with less than this share of it changed is empty, without a second look."""
COVERED = 0.3
"""A place with more than this share changed, and no tile to show for it, is hidden."""
WORST = 0.33
"""The misfit beyond which something is not a tile."""
OUTLINED = 0.4
"""The edge strength that a blank tile must show, having no pattern to prove that it is there."""
BATCH = 8
"""Places surveyed at once. More would not fit in the processor's cache."""


def read_tiles(patch: Patch) -> dict[str, Look]:
    pitch, centres = patch.kit.board.pitch, np.array(list(patch.centres.values()))
    touched = share(patch.changed, centres, Shape(0.85 * pitch, 0.85 * pitch)) > BARE
    covered = dict(zip(patch.centres, share(patch.covered, centres, Shape(0.6 * pitch, 0.6 * pitch)), strict=True))
    places = [place for place, is_touched in zip(patch.centres, touched, strict=True) if is_touched]
    looks = dict.fromkeys(patch.centres, Look())
    if not places:
        return looks
    surveyor = patch.kit.piece_matcher.surveyor
    for start in range(0, len(places), BATCH):
        batch = places[start : start + BATCH]
        survey = surveyor.survey(
            patch.softened, surveyor.around([patch.centres[p] for p in batch], patch.kit.board.reach)
        )
        for place in batch:
            if matches := _printed_tile(patch, survey, place) or _blank_tile(patch, place):
                looks[place] = Look((seen_as(matches, presence(matches[0].misfit, WORST), patch.origin),))
            else:
                looks[place] = Look(covered=bool(covered[place] > COVERED) and not patch.looks_bare(place))
    return looks


def _printed_tile(patch: Patch, survey: Survey, place: str) -> list[Match]:
    guesses = survey.guesses(3, 0.08, patch.centres[place], patch.kit.board.reach)
    matches = identify(patch.kit.piece_matcher, patch.prepared, patch.softened, guesses)
    matches = [match for match in matches if patch.place_at(match.at) == place]
    return matches if matches and patch.beats_the_board(matches[0], WORST) else []


def identify(matcher: Matcher, prepared: Array, softened: Array, guesses: list[Guess]) -> list[Match]:
    """The printed tile that some guesses point at, and its runners-up."""
    likely = [guess for guess in guesses if guess.score > 0.6 and not matcher.plain[guess.example]]
    matches = [match for match in matcher.identify(prepared, softened, likely, WORST) if not match.plain]
    # A checked cloth or a flag fits several faces fairly well. A blurred tile fits one, or a pair of twins, far better.
    alike = {match.name for match in matches if match.misfit < 1.4 * matches[0].misfit}
    return [] if len(alike) > 2 and matches[0].misfit > WORST / 2 else matches


def _blank_tile(patch: Patch, place: str) -> list[Match]:
    """A blank is an even patch of the right colour with an outline of its own, which a pale square lacks."""
    matcher, centre = patch.kit.piece_matcher, patch.centres[place]
    for example in np.flatnonzero(matcher.plain).tolist():
        if _as_blank(patch, example, lay_of(centre, 0), 0.3).misfit > WORST:
            continue
        corner = np.maximum(centre - PIECE, 0).astype(int)
        near = (slice(corner[1], corner[1] + 2 * PIECE), slice(corner[0], corner[0] + 2 * PIECE))
        edges = outline.near(outline.Scene(patch.seen[near], patch.empty[near]), centre - corner, matcher.shape)
        match = _as_blank(patch, example, edges.lays[0] + np.column_stack([np.zeros((2, 2)), corner]), 0.7)
        if edges.strength > OUTLINED and match.misfit < WORST:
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
