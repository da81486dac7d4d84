"""The steps that show the pieces: a photo of each spread, and a mark on each piece."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.errors import BadInputError
from companion.games.teaching_plan import Spread
from companion.teaching.board import NO_BOARD
from companion.teaching.desk import Desk
from companion.teaching.draft import CORRECTION, Draft, Shot
from companion.teaching.proposals import proposed_marks
from companion.words import Phrase
from vision.board.corners import found_again
from vision.board.pose import BoardPose
from vision.image.pictures import Picture
from vision.sight import Point
from vision.teaching.checks import bare_marks


class BareMarksError(BadInputError):
    def __init__(self, draft: Draft, pieces: Sequence[str]) -> None:
        words = {"piece": draft.teaching_plan.words(pieces[0])}
        super().__init__(
            Phrase("No piece lies on the board under the mark “{piece}”. Put the mark on its middle.", words)
        )
        self.pieces = pieces


def with_photo(desk: Desk, draft: Draft, spread: Spread, picture: Picture) -> Draft:
    assert draft.empty
    empty = desk.picture(draft.empty)
    pose = found_again(empty, np.array(draft.corners), picture)
    if pose is None:
        raise BadInputError(NO_BOARD)
    taps = proposed_marks(draft, spread, empty, picture, pose)
    if len(bare_marks(empty, draft.pose, picture, pose, taps)) == len(taps):
        raise BadInputError(
            Phrase("The board is empty in this photo. Lay the pieces out as shown, then take it again.")
        )
    absent = draft.shots[spread.key].absent if spread.key in draft.shots else ()
    shot = Shot(photo=desk.store(picture), taps=taps, corners=pose.corners.tolist(), absent=absent)
    return draft.changed(shots={**draft.shots, spread.key: shot})


def with_marks(desk: Desk, draft: Draft, spread: Spread, marks: Mapping[str, Point]) -> Draft:
    """A piece with no mark is one that the box has lost."""
    if not marks or not set(marks) <= set(spread.lay):
        raise BadInputError(Phrase("Mark at least one of the pieces that are listed."))
    _check_pieces_are_there(desk, draft, draft.shots[spread.key], marks)
    absent = tuple(piece for piece in spread.lay if piece not in marks)
    shots = {key: shot if key.startswith(CORRECTION) else _without(shot, spread) for key, shot in draft.shots.items()}
    shots[spread.key] = shots[spread.key].model_copy(update={"taps": dict(marks), "absent": absent, "confirmed": True})
    return draft.changed(shots={key: shot for key, shot in shots.items() if shot.taps})


def _check_pieces_are_there(desk: Desk, draft: Draft, shot: Shot, marks: Mapping[str, Point]) -> None:
    assert draft.empty
    empty, picture = desk.picture(draft.empty), desk.picture(shot.photo)
    pose = (
        BoardPose.from_corners(shot.corners) if shot.corners else found_again(empty, np.array(draft.corners), picture)
    )
    if pose and (bare := bare_marks(empty, draft.pose, picture, pose, marks)):
        raise BareMarksError(draft, bare)


def _without(shot: Shot, spread: Spread) -> Shot:
    return shot.model_copy(update={"taps": {piece: at for piece, at in shot.taps.items() if piece not in spread.lay}})
