"""The steps that show the pieces: a photo of each spread, and a mark on each piece."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.errors import BadInputError
from companion.games.syllabus import Spread
from companion.teaching.desk import Desk
from companion.teaching.draft import CORRECTION, Draft, Shot
from companion.words import Phrase
from vision.board.corners import found_again
from vision.board.pose import Window
from vision.image.light import LightMeter
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE
from vision.pieces.outline import Scene
from vision.sight import Point

ABOVE = Window((0, 0), (1, 1), (720, 720))
SPECK = 12 * 12
"""Pixels of `ABOVE`. A smaller change is noise or a crumb."""


def with_photo(desk: Desk, draft: Draft, spread: Spread, picture: Picture) -> Draft:
    """Each mark is proposed where its piece was to be laid, and then slides onto what lies there."""
    assert draft.empty
    empty = desk.picture(draft.empty)
    pose = found_again(empty, np.array(draft.corners), picture)
    if pose is None:
        raise BadInputError(Phrase("The board is not in this photo. Show all of it, sharp and well lit."))
    spots = ABOVE.pixels(draft.pose.picture_to_relative(np.array([*draft.shown(spread).values()])))
    # A tile fills its square, so it cannot lie far from the middle.
    if not draft.grid:
        spots = _centred(spots, _things(draft.pose.warp(ABOVE).smooth(empty), pose.warp(ABOVE).smooth(picture)))
    taps = dict(zip(spread.lay, pose.relative_to_picture(ABOVE.relative(spots)).round(1).tolist(), strict=True))
    absent = draft.shots[spread.key].absent if spread.key in draft.shots else ()
    shot = Shot(photo=desk.store(picture), taps=taps, corners=pose.corners.tolist(), absent=absent)
    return draft.changed(shots={**draft.shots, spread.key: shot})


def _things(empty: Picture, above: Picture) -> Array:
    """The centre of each thing that lies on the board."""
    light = LightMeter(empty, PIECE).measure(above)
    changed = Scene(light.removed(above), light.faded(empty)).changed.astype(np.uint8)
    solid = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.array([cv2.minAreaRect(each)[0] for each in outlines if cv2.contourArea(each) > SPECK]).reshape(-1, 2)


def _centred(spots: Array, things: Array) -> Array:
    """A mark never goes more than halfway to the next one."""
    if not len(things):
        return spots
    apart = np.linalg.norm(spots[:, None] - spots, axis=2) + np.eye(len(spots)) * ABOVE.size[0]
    gaps = np.linalg.norm(spots[:, None] - things, axis=2)
    return np.where((gaps.min(axis=1) < apart.min(axis=1) / 2)[:, None], things[gaps.argmin(axis=1)], spots)


def with_marks(draft: Draft, spread: Spread, marks: Mapping[str, Point]) -> Draft:
    """A piece with no mark is one that the box has lost."""
    if not marks or not set(marks) <= set(spread.lay):
        raise BadInputError(Phrase("Mark at least one of the pieces that are listed."))
    absent = tuple(piece for piece in spread.lay if piece not in marks)
    shots = {key: shot if key.startswith(CORRECTION) else _without(shot, spread) for key, shot in draft.shots.items()}
    shots[spread.key] = shots[spread.key].model_copy(update={"taps": dict(marks), "absent": absent, "confirmed": True})
    return draft.changed(shots={key: shot for key, shot in shots.items() if shot.taps})


def _without(shot: Shot, spread: Spread) -> Shot:
    return shot.model_copy(update={"taps": {piece: at for piece, at in shot.taps.items() if piece not in spread.lay}})
