from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.practice.optics.cloth import woven
from hardware.camera import Frame
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from vision.board.corners import board_outline, grid_outline


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_the_corners_that_are_proposed_need_no_dragging(game, seed):
    assert_corners_are_found(DiningRoom(game, seed))


@pytest.mark.parametrize(("waves", "paler"), [(0, 70), (15, 12)], ids=["straight frame", "rim like the table"])
def test_the_rim_belongs_to_the_board_though_bolder_print_lies_within_it(waves, paler):
    room = DiningRoom(SAVANNAH)
    art = room.box.board.copy()
    down, across = np.indices(art.shape[:2])
    depth = np.minimum.reduce([down, across, down[::-1], across[:, ::-1]]) + waves * np.sin((down + across) / 90)
    art[depth < 90] = 30
    art[depth < 60] = woven(room.room.cloth).mean(axis=(0, 1)) + paler
    room.box = replace(room.box, board=art)
    assert_corners_are_found(room)


def assert_corners_are_found(room):
    picture, true = room.picture(), np.array(room.corners)
    corners = board_outline(picture)
    if room.box.grid:
        corners = grid_outline(picture, corners, room.box.grid)
    miss = min(np.linalg.norm(np.roll(corners, turn, axis=0) - true, axis=1).max() for turn in range(4))
    assert miss < room.box.place_width * room.room.lens.dots / 4


def advice_on(family, picture):
    family.table.capture.frames.latest = Frame(picture, 0)
    return {what: words for what, words in family.client.get("/setup/advice").json["advice"].items() if words}


@pytest.mark.parametrize(
    ("zoom", "tilt", "words"),
    [(0.6, 0, "Lower the camera"), (1.6, 0, "touches the picture's edge"), (1, 45, "from the side")],
)
def test_a_badly_hung_camera_is_told_which_way_to_move(family, zoom, tilt, words):
    room = DiningRoom(SAVANNAH)
    room.change(lens=replace(room.room.lens, focal=room.room.lens.focal * zoom, tilt=tilt, bearing=0))
    assert words in advice_on(family, room.picture())["framing"]


def test_each_flaw_of_the_picture_is_named_and_a_good_one_gets_no_advice(family):
    picture = DiningRoom(SAVANNAH).picture()
    assert advice_on(family, picture) == {}
    assert [*advice_on(family, picture // 8)] == ["light"]
    assert [*advice_on(family, cv2.GaussianBlur(picture, (0, 0), 6))] == ["focus"]
    assert [*advice_on(family, cv2.circle(picture.copy(), (640, 480), 130, (255, 255, 255), -1))] == ["glare"]
    assert "No board" in advice_on(family, cv2.resize(picture[:120, 500:660], (1280, 960)))["framing"]
