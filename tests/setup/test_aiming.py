from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.camera import Frame
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from vision.board.corners import board_outline, grid_outline


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_the_corners_that_are_proposed_need_no_dragging(game, seed):
    room = DiningRoom(game, seed)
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
