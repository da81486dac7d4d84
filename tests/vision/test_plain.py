"""Pieces with no print, on a chequered board that looks the same upside down."""

from functools import cache

import cv2
import numpy as np

from tests.vision.taught import layout_of
from vision.still import read_photo
from vision.teaching.taps import Taps
from vision.teaching.teach import teach
from vision.watching.watcher import Watcher

PITCH, RIM = 48, 60
PAINTS = {"pale": (170, 215, 235), "dark": (40, 40, 70), "ebony": (40, 40, 70)}
GAME = {"r0c1": ("pale",), "r1c2": ("pale",), "r2c1": ("pale",), "r3c4": ("dark",), "r5c2": ("dark",)}


def middle(place):
    return RIM + int(place[3]) * PITCH + PITCH // 2, RIM + int(place[1]) * PITCH + PITCH // 2


def photo(layout):
    squares = np.kron(np.indices((6, 6)).sum(axis=0) % 2, np.ones((PITCH, PITCH), int))
    board = np.array([(130, 170, 200), (60, 100, 50)], np.uint8)[squares]
    picture = cv2.copyMakeBorder(board, *(RIM,) * 4, cv2.BORDER_CONSTANT, value=(90, 90, 90))
    for place, (name,) in layout.items():
        x, y = middle(place)
        shadow = cv2.circle(np.zeros(picture.shape[:2], np.uint8), (x + 9, y + 7), 16, 1, -1) > 0
        picture[shadow] = picture[shadow] * 0.65
        cv2.circle(picture, (x + 2, y - 1), 16, PAINTS[name], -1)
    return cv2.GaussianBlur(picture, (0, 0), 0.8)


def lesson(*names):
    shown = {f"r2c{column}": (name,) for column, name in zip((1, 3, 5), names, strict=False)}
    far = RIM + 6 * PITCH
    taps = Taps(
        corners=((RIM, RIM), (far, RIM), (far, far), (RIM, far)),
        grid=(6, 6),
        pieces={"pieces.jpg": {name: middle(place) for place, (name,) in shown.items()}},
    )
    pictures = {"empty.jpg": photo({}), "pieces.jpg": photo(shown)}
    return taps, {name: cv2.imencode(".jpg", picture)[1].tobytes() for name, picture in pictures.items()}


@cache
def edition(*names):
    return teach(*lesson(*names))


def test_plain_discs_are_read_surely_on_squares_of_either_colour():
    layout = GAME | {"r4c4": ("pale",), "r0c0": ("dark",)}
    places = read_photo(edition("pale", "dark"), photo(layout)).places
    assert layout_of(places) == layout
    assert min(seen.sureness for spot in places.values() for seen in spot.pieces) > 0.8


def test_a_sleeve_of_a_pieces_own_colour_hides_squares_and_is_no_piece():
    picture = photo(GAME)
    cv2.line(picture, middle("r4c5"), (500, 330), PAINTS["dark"], 80)
    places = read_photo(edition("pale", "dark"), picture).places
    assert (places["r4c5"].hidden, places["r4c5"].names, places["r1c2"].names) == (True, (), ("pale",))


def test_two_pieces_that_look_the_same_are_both_named_and_neither_is_sure():
    [seen] = read_photo(edition("pale", "dark", "ebony"), photo(GAME)).places["r3c4"].pieces
    assert set(seen.chances) == {"dark", "ebony"}
    assert (seen.sureness < 0.6, seen.presence > 0.9) == (True, True)


def test_the_pieces_say_that_the_camera_now_hangs_the_other_way_up():
    watcher, upright = Watcher(edition("pale", "dark"), {}), photo(GAME)
    turned = cv2.rotate(photo(GAME | {"r4c1": ("dark",)}), cv2.ROTATE_180)
    for frame, picture in enumerate([upright] * 3 + [turned] * 10):
        sight = watcher.look(picture, frame / 5)
    assert layout_of(sight.places) == GAME | {"r4c1": ("dark",)}


def test_after_a_restart_the_game_says_which_way_round_the_board_lies():
    watcher = Watcher(edition("pale", "dark"), {})
    watcher.confirm(GAME)
    sights = [watcher.look(cv2.rotate(photo(GAME), cv2.ROTATE_180), frame / 5) for frame in range(3)]
    assert layout_of(sights[-1].places) == GAME
