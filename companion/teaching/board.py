"""The first steps of a teaching: the box's data, the empty board, its corners and its places."""

import math
from collections.abc import Mapping
from itertools import combinations

import cv2
import numpy as np
from pydantic import ValidationError

from companion.errors import BadInputError
from companion.games.teaching_plan import Form
from companion.teaching.desk import Desk
from companion.teaching.draft import Corners, Draft
from companion.words import Phrase
from vision.board.corners import board_outline, found_again, grid_outline
from vision.board.pose import CORNERS, BoardPose
from vision.image.pictures import Array, Picture
from vision.sight import Point
from vision.teaching.checks import is_blank

NUDGE = 1.5
"""Pixels. A mark that moved less was only rounded."""
SMALLEST_BOARD = 0.02
"""Of the photo."""
CLOSEST_PLACES = 0.015
"""Of the board's side. Two places this close are one that was tapped twice."""
UNFOUND = 0.15 + 0.7 * CORNERS
"""In shares of the photo: where the corners wait to be dragged if no board shows."""
NO_BOARD = Phrase("The board is not in this photo. Show all of it, sharp and well lit.")


def with_box(draft: Draft, form: Form) -> Draft:
    fields = {**draft.box, **draft.teaching_plan.corrected(form)}
    try:
        box = draft.rules.box.model_validate(fields)
    except ValidationError as error:
        match error.errors()[0].get("ctx", {}).get("error"):
            case ValueError(args=(Phrase() as words,)):
                place = (
                    {"place": draft.teaching_plan.place_words(str(words.gaps["place"]))}
                    if "place" in words.gaps
                    else {}
                )
                raise BadInputError(Phrase(words.text, {**words.gaps, **place})) from error
        raise BadInputError(Phrase("Such a box cannot be played. Check its numbers, then save again.")) from error
    return draft.changed(box=box.model_dump(mode="json", include=set(fields)))


def with_empty(desk: Desk, draft: Draft, picture: Picture) -> Draft:
    """What was marked on an earlier photo moves to this one. It needs confirming only if the board is not found."""
    if is_blank(picture):
        raise BadInputError(NO_BOARD)
    # Corners that nobody confirmed may be why the photo is taken again.
    earlier = draft.empty if draft.corners_confirmed else None
    pose = found_again(desk.picture(earlier), np.array(draft.corners), picture) if earlier else None
    if pose is None or not _on_photo(pose.corners, picture.shape[1::-1]):
        pose = BoardPose.from_corners(_proposed_corners(picture, draft.grid))
        draft = draft.changed(corners_confirmed=False, places_confirmed=False)
    places = {
        place: pose.relative_to_picture(draft.pose.picture_to_relative(at)).tolist()
        for place, at in draft.places.items()
    }
    return draft.changed(empty=desk.store(picture), corners=pose.corners.tolist(), places=places)


def _proposed_corners(picture: Picture, grid: tuple[int, int] | None) -> Array:
    size = picture.shape[1::-1]
    outline = board_outline(picture)
    if outline is None or not _is_a_board(outline := np.clip(outline, 0, size), size):
        return np.asarray(UNFOUND * size)
    return grid_outline(picture, outline, grid) if grid else outline


def is_unfound(draft: Draft) -> bool:
    """Whether the photo showed no board to propose. People may yet see one, on a table of its own colour."""
    return bool(draft.empty and draft.corners and np.allclose(draft.corners, UNFOUND * draft.empty.size))


def with_corners(draft: Draft, corners: Corners) -> Draft:
    assert draft.empty
    if not _is_a_board(np.array(corners), draft.empty.size):
        raise BadInputError(Phrase("These corners do not go round a board. Drag one to each corner, without crossing."))
    moved = not np.allclose(corners, draft.corners or (), atol=NUDGE)
    draft = draft.changed(corners=corners, corners_confirmed=True)
    if moved and draft.grid:
        return draft.changed(places={}, places_confirmed=False)
    return draft.changed(places_confirmed=draft.places_confirmed and all_on_board(draft.pose, draft.places))


def with_places(draft: Draft, places: Mapping[str, Point]) -> Draft:
    if set(places) != set(draft.place_names):
        count = {"count": len(draft.place_names)}
        raise BadInputError(Phrase("This board has {count} places. Mark each, or correct the box's details.", count))
    if not all_on_board(draft.pose, places):
        raise BadInputError(Phrase("A mark lies outside the board. Drag it back, or move the board's corners."))
    relative = draft.pose.picture_to_relative(np.array([*places.values()])).tolist()
    if any(math.dist(*pair) < CLOSEST_PLACES for pair in combinations(relative, 2)):
        raise BadInputError(Phrase("Two marks lie on the same spot. Drag one to its own place."))
    dragged = {
        place: at for place, at in places.items() if not draft.grid or math.dist(at, draft.square(place)) > NUDGE
    }
    return draft.changed(places=dragged, places_confirmed=True)


def all_on_board(pose: BoardPose, marks: Mapping[str, Point]) -> bool:
    return all((abs(pose.picture_to_relative(at) - 0.5) <= 0.5).all() for at in marks.values())


def _is_a_board(corners: Array, size: tuple[int, ...]) -> bool:
    outline = corners.astype(np.float32)
    large = cv2.contourArea(outline, oriented=True) > SMALLEST_BOARD * math.prod(size)
    return _on_photo(corners, size) and cv2.isContourConvex(outline) and large


def _on_photo(corners: Array, size: tuple[int, ...]) -> bool:
    return bool((abs(corners / size - 0.5) < 0.54).all())
