"""What the teaching proposes from its photos: a track's spaces, and the name of each piece that was laid out."""

import cmath
import math
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from companion.games.teaching_plan import Spread
from companion.teaching.board import all_on_board
from companion.teaching.draft import Draft
from vision.board.pose import BoardPose, Window
from vision.image.pictures import Array, Picture
from vision.sight import Point
from vision.teaching.emblems import misfits
from vision.teaching.finding import Found, covered_squares, loose_pieces, relit
from vision.teaching.track import track_spaces

TRACK_SIDE = 480
PIECES_SIDE = 640
"""Pixels along the board's longer side while each is sought."""
OVERHANG = 0.04
"""Of that side. A corner that was marked a little short must not cut a space in two."""
HUES = {"red": 0, "yellow": 50, "green": 125, "blue": 215}
"""Degrees."""
COLOUR_WEIGHT = 20
"""A difference in saturation of a twentieth then counts as much as any difference in place or order."""
AS_SHOWN = 0.25
"""Pieces that lie less far astray than this, on average, were laid as the page showed them."""


def proposed_track(draft: Draft, empty: Picture) -> list[Point]:
    """A point for each space, from one end or the other; or none, if no track shows."""
    window = _window(draft, empty, TRACK_SIDE).padded(round(OVERHANG * TRACK_SIDE))
    spaces = track_spaces(draft.pose.warp(window).smooth(empty), len(draft.place_names))
    points = [] if spaces is None else _points(draft.pose, window, spaces)
    return points if all_on_board(draft.pose, dict(zip(draft.place_names, points, strict=False))) else []


def proposed_marks(draft: Draft, spread: Spread, empty: Picture, picture: Picture, pose: BoardPose) -> dict[str, Point]:
    """A point of `picture` for each piece. One that is not found stays where it was to be laid."""
    window = _window(draft, empty, PIECES_SIDE)

    def from_above(points: Mapping[str, Point]) -> dict[str, Point]:
        return {name: tuple(window.pixels(draft.pose.picture_to_relative(at)).tolist()) for name, at in points.items()}

    before = draft.pose.warp(window).smooth(empty)
    above = relit(pose.warp(window).smooth(picture), before)
    shown, places = from_above(draft.shown(spread)), from_above(draft.centres)
    squares = from_above({place: draft.square(place) for place in _squares(draft.grid or (0, 0))}) | places
    if draft.grid:
        side = window.size[0] / draft.grid[1]
        found = [Found(squares[place], side, 0) for place in covered_squares(before, above, squares, side, len(shown))]
    else:
        found = loose_pieces(before, above, len(shown))
    found = _along(found, [*places.values()]) if spread.on_places else _in_rows(found)
    names = _named(found, spread, shown, squares, (before, above)) if found else []
    marks = shown | {name: one.at for name, one in zip(names, found, strict=True)}
    return dict(zip(marks, _points(pose, window, np.array([*marks.values()])), strict=True))


def _window(draft: Draft, empty: Picture, side: int) -> Window:
    sides = np.linalg.norm(draft.pose.in_space(empty), axis=0)[:2]
    width, height = np.maximum(side * sides / sides.max(), side / 8).round().astype(int).tolist()
    return Window((0, 0), (1, 1), (width, height))


def _points(pose: BoardPose, window: Window, pixels: Array) -> list[Point]:
    return [(x, y) for x, y in pose.relative_to_picture(window.relative(pixels)).round(1).tolist()]


def _squares(grid: tuple[int, int]) -> list[str]:
    return [f"r{row}c{column}" for row in range(grid[0]) for column in range(grid[1])]


def _along(found: Sequence[Found], spaces: Sequence[Point]) -> list[Found]:
    return sorted(found, key=lambda one: np.argmin([math.dist(one.at, space) for space in spaces]).item())


def _in_rows(found: Sequence[Found]) -> list[Found]:
    """As one reads. A row ends where the next piece lies lower by half its width."""
    rows: list[list[Found]] = []
    for one in sorted(found, key=lambda one: one.at[1]):
        if not rows or one.at[1] - rows[-1][-1].at[1] > one.width / 2:
            rows.append([])
        rows[-1].append(one)
    return [one for row in rows for one in sorted(row, key=lambda one: one.at[0])]


def _named(
    found: Sequence[Found],
    spread: Spread,
    shown: Mapping[str, Point],
    places: Mapping[str, Point],
    pictures: tuple[Picture, Picture],
) -> list[str]:
    """By where they lie, if that is as the page showed. Otherwise by their emblems, and then by their order.

    A colour outweighs all of these.
    """
    pieces = list(spread.lay)
    miscoloured = _miscoloured(found, [spread.colours.get(piece) for piece in pieces])
    spots = [[shown[piece], *(places[place] for place in spread.also_on.get(piece, ()))] for piece in pieces]
    astray = np.array([[_astray(one, each) for each in spots] for one in found])
    chosen = _cheapest(astray + miscoloured)
    # A whole row of pawns that starts a space late is nearly as shown, but only its order names it rightly.
    whole_row = spread.colours and len(found) == len(pieces)
    if whole_row or astray[range(len(found)), chosen].mean() > AS_SHOWN:
        out_of_order = np.subtract.outer(np.linspace(0, 1, len(found)), np.linspace(0, 1, len(pieces))) ** 2
        emblems = [places[spread.emblems[piece]] if piece in spread.emblems else None for piece in pieces]
        chosen = _cheapest(out_of_order + miscoloured + _without_emblem(found, emblems, *pictures))
    return [pieces[piece] for piece in chosen]


def _astray(one: Found, spots: Sequence[Point]) -> float:
    """0 on the spot that was shown, a little on another that will do, and 1 elsewhere."""
    shown, *others = (math.dist(one.at, spot) < 0.9 * one.width for spot in spots)
    return 0 if shown else 0.2 if any(others) else 1


def _without_emblem(found: Sequence[Found], emblems: Sequence[Point | None], empty: Picture, above: Picture) -> Array:
    """For each piece that was found and each that is sought, how much less than most the one shows the other's."""
    kinds = list(dict.fromkeys(filter(None, emblems)))
    if not kinds or len(found) < 3:
        return np.zeros((len(found), len(emblems)))
    misfit = np.log(misfits(empty, kinds, above, [one.at for one in found], found[0].width) + 3)
    misfit = (misfit - np.median(misfit, axis=0)) / (misfit.std(axis=0).mean() + 1e-6)
    return np.column_stack([misfit[:, kinds.index(at)] if at else np.zeros(len(found)) for at in emblems])


def _miscoloured(found: Sequence[Found], colours: Sequence[str | None]) -> Array:
    """For each piece that was found and each that is sought, how little the one has of the other's colour."""
    seen = np.array([one.colour for one in found])
    if len(set(colours)) < 2:
        return np.zeros((len(found), len(colours)))
    # What all have in common is the lamp's tint, or the card that they are printed on.
    hues = np.array([cmath.rect(1, math.radians(HUES[colour])) if colour else 0 for colour in colours])
    seen, hues = seen - seen.mean(), hues - hues.mean()
    return np.asarray(-COLOUR_WEIGHT * np.outer(seen, hues.conjugate()).real)


def _cheapest(costs: Array) -> list[int]:
    """A column for each row, no column twice: pairs are swapped for as long as that lowers the sum."""
    rows, columns = costs.shape
    costs = np.pad(costs, ((0, columns - rows), (0, 0)))
    chosen, improved = list(range(columns)), True
    while improved:
        improved = False
        for a, b in combinations(range(columns), 2):
            if costs[a, chosen[b]] + costs[b, chosen[a]] < costs[a, chosen[a]] + costs[b, chosen[b]] - 1e-9:
                chosen[a], chosen[b], improved = chosen[b], chosen[a], True
    return chosen[:rows]
