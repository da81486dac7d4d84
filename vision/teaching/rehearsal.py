"""Tries a new kit out: on its own teaching photos, and on its examples moved, relit and blurred."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import dist

import cv2
import numpy as np

from vision.board.pose import BoardPose
from vision.image.pictures import Array, Picture, blur
from vision.image.shapes import PIECE, lay_of, mesh
from vision.kit import Kit, Trials
from vision.pieces.places import read_places
from vision.pieces.reading import Reading
from vision.sight import Point

ROUNDS = (0.9, 1.4)
"""The blur of each round, in pixels: an ordinary camera's, and a poor one's."""
GRAIN = 3.0
"""Levels of noise."""
RELIT = 0.12
"""How much brighter or darker than the board a piece may be, and thrice how much its colours may shift."""
CLOSE = 0.25
"""A wrong piece that is given this probability is mistaken for the true one."""
UNTRIED = 3
"""Right readings that each piece is credited with, so that one slip does not count for too much."""


def unread(kit: Kit, picture: Picture, pose: BoardPose, taps: Mapping[str, Point]) -> dict[str, bool]:
    """For each piece that is tapped on a place in a teaching photo, whether reading that photo misses it."""
    board, tops = kit.board, kit.tops(pose, picture)
    places = {}
    for name, tap in taps.items():
        gaps = np.linalg.norm(tops - board.window.pixels(pose.picture_to_relative(tap)), axis=1)
        if name in kit.pieces.names and gaps.min() < 0.8 * board.reach:
            places[name] = list(board.places)[gaps.argmin()]
    if not places:
        return {}
    above = pose.warp(board.window).smooth(picture)
    readings = read_places(kit, above, board.meter.measure(above), dict.fromkeys(places.values()), tops)
    return {name: all(name not in seen.chances for seen in readings[place].pieces) for name, place in places.items()}


def rehearsed(kit: Kit, missed_in_photos: Sequence[str]) -> Trials:
    found, read, surprises = set[str](), Counter[str](), Counter[tuple[str, str]]()
    confused = set[tuple[str, str]]()
    for name, at, reading in _trials(kit):
        if (seen := min(reading.pieces, key=lambda seen: dist(seen.at, at), default=None)) is None:
            continue
        found.add(name)
        read[seen.piece] += 1
        surprises[seen.piece, name] += name not in seen.chances
        wrong = (other for other, chance in seen.chances.items() if other != name and chance >= CLOSE)
        confused |= {(min(name, other), max(name, other)) for other in wrong}
    mistakes: dict[str, dict[str, float]] = {}
    for (taken_for, name), count in (+surprises).items():
        mistakes.setdefault(taken_for, {})[name] = round(count / (read[taken_for] + UNTRIED), 3)
    missed = set(kit.pieces.names) - found | set(missed_in_photos)
    return Trials(tuple(sorted(missed)), tuple(sorted(confused)), mistakes)


def _trials(kit: Kit) -> Iterator[tuple[str, Point, Reading]]:
    """Each example, where it was set, and what was read there."""
    board, rng, examples = kit.board, np.random.default_rng(0), range(len(kit.pieces.names))
    # With half of the places bare, the light can be measured as in a game.
    at_once = max(len(board.places) // 2, 1)
    for sigma in ROUNDS:
        for first in examples[::at_once]:
            above, laid = board.empty.astype(np.float32), {}
            for example, place in zip(examples[first:][:at_once], rng.permutation(list(board.places)), strict=False):
                at = board.places[place] + rng.uniform(-0.3, 0.3, 2) * board.reach
                _set_down(kit, example, at, above, rng)
                laid[str(place)] = kit.pieces.names[example], (at[0] / PIECE, at[1] / PIECE)
            # A camera exposes for the pieces too, which may be brighter than anything on the board.
            above *= np.linspace(0.65, 0.9, len(above), dtype=np.float32)[:, None, None] * 255 / above.max()
            noise = GRAIN * rng.standard_normal((*above.shape[:2], 1), np.float32)
            picture = cv2.convertScaleAbs(blur(above, sigma) + noise)
            readings = read_places(kit, picture, board.meter.measure(picture), laid, board.centres)
            yield from ((name, at, readings[place]) for place, (name, at) in laid.items())


def _set_down(kit: Kit, example: int, at: Array, above: Array, rng: np.random.Generator) -> None:
    shape, face = kit.pieces.shape, kit.pieces.pictures[example].astype(np.float32)
    rows, columns, _ = face.shape
    mask = shape.depth(mesh(columns, rows)) > 0 if shape.printed else face.max(axis=2) > 0
    face *= np.exp(rng.uniform(-RELIT, RELIT) + rng.uniform(-RELIT, RELIT, 3) / 3).astype(np.float32)
    corner = np.maximum(at - PIECE, 0).astype(int)
    around = above[corner[1] : corner[1] + 2 * PIECE, corner[0] : corner[0] + 2 * PIECE]
    lay = lay_of(at - corner, rng.integers(4) * np.pi / 2 + rng.uniform(-0.2, 0.2))
    lay[:, :2] *= rng.uniform(0.96, 1.04)
    lay[:, 2] -= lay[:, :2] @ ((columns - 1) / 2, (rows - 1) / 2)
    cover = mask.astype(np.float32)[..., None]
    turned, covered = (cv2.warpAffine(each, lay, around.shape[1::-1]) for each in (face * cover, cover))
    around[:] = around * (1 - covered[..., None]) + turned
