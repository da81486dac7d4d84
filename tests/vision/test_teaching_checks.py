"""Teaching checks itself, and play adds to it."""

from dataclasses import replace

import numpy as np
import pytest

from tests.practice.helpers import CAFE
from tests.vision import test_plain as chequers
from tests.vision.taught import edition_of, lesson_of
from vision.board.corners import board_outline
from vision.board.pose import BoardPose
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.pictures import blur, decode, jpeg
from vision.kit import Trials
from vision.pieces.confirmed import Confirmed
from vision.sight import Seen
from vision.still import read_photo
from vision.teaching.checks import bare_marks, is_blank
from vision.teaching.rehearsal import rehearsed
from vision.teaching.teach import lookalikes, same_paint, teach


def test_a_flat_picture_is_blank_and_a_board_is_not():
    wall = np.random.default_rng(0).normal(128, 3, (480, 640, 3)).astype(np.uint8)
    assert (is_blank(wall), board_outline(wall)) == (True, None)
    assert not is_blank(decode(lesson_of("small").photos["empty.jpg"], "empty"))


def test_only_the_mark_that_lies_beside_its_piece_is_bare():
    shown = lesson_of(CAFE)
    empty, pieces = (decode(shown.photos[name], name) for name in ("empty.jpg", "pieces.jpg"))
    pose, marks = BoardPose.from_corners(shown.taps["corners"]), shown.taps["pieces"]["pieces.jpg"]
    assert bare_marks(empty, pose, pieces, pose, marks | {"stray": pose.relative_to_picture((0.5, 0.5))}) == ["stray"]


def test_a_box_that_cannot_read_its_own_photo_is_refused():
    taps, photos = chequers.lesson("pale", "dark")
    covered = chequers.photo({})
    covered[90:260, 62:300] = chequers.PAINTS["pale"]
    with pytest.raises(UnreadableError, match=r"^pieces\.jpg: what was learnt does not find"):
        teach(taps, photos | {"pieces.jpg": jpeg(covered)})


def test_pieces_of_one_paint_are_named_together():
    edition = chequers.edition("pale", "dark", "ebony")
    assert (same_paint(edition), lookalikes(edition)) == ([("dark", "ebony")], [])


def test_the_rehearsal_finds_two_pieces_with_one_face():
    kit = edition_of("small").kit
    twins = replace(kit.pieces, names=("stick", "twig"), pictures=np.repeat(kit.pieces.pictures, 2, axis=0))
    assert (kit.trials.confused, rehearsed(replace(kit, pieces=twins), []).confused) == ((), (("stick", "twig"),))


def test_a_mistake_in_the_rehearsal_is_stored_and_names_the_true_piece_as_a_rival():
    edition = chequers.edition("pale", "dark")
    edition = replace(edition, kit=replace(edition.kit, trials=Trials(mistakes={"dark": {"pale": 0.25}})))
    [seen] = (
        read_photo(Edition.from_bytes(edition.to_bytes(), "box"), chequers.photo(chequers.GAME)).places["r3c4"].pieces
    )
    assert seen.chances == pytest.approx({"dark": 0.75, "pale": 0.25}, abs=0.02)


def test_confirmed_pieces_settle_a_doubt_only_when_each_rival_has_been_confirmed():
    pieces = edition_of(CAFE).kit.pieces
    faces = {name: blur(pieces.pictures[pieces.names.index(name)].astype(np.float32), 2) for name in ("US-m", "US-w")}
    doubt = Seen("US-m", 0.5, rivals=("US-w",), rival_sureness=(0.4,), presence=0.9)
    settled = Confirmed(pieces.shape, faces).second_opinion(doubt, faces["US-w"])
    assert (settled.piece, settled.sureness > 0.9) == ("US-w", True)
    assert Confirmed(pieces.shape, {"US-w": faces["US-w"]}).second_opinion(doubt, faces["US-w"]) == doubt
