import io
import itertools
import json
import math
import re
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.games.catalogue import GAMES
from companion.games.description import COLOURS
from companion.practice.catalogue import PLAYERS
from companion.practice.printing import pdf
from companion.practice.room import room_for
from companion.practice.savannah import board
from companion.practice.teaching import lesson, teaching_room
from tests.practice.helpers import CAFE, SAVANNAH, SMALL, box_of, colour_at, difference
from vision.teaching.taps import Taps

games = pytest.mark.parametrize("game", PLAYERS)


@games
def test_a_box_has_all_that_its_game_needs(game):
    rules, box = GAMES[game], box_of(game)
    assert set(rules.places(rules.box())) <= box.places.keys()
    assert set(rules.pieces(rules.box(), COLOURS)) <= box.pieces.keys()


@games
def test_no_two_pieces_look_the_same(game):
    faces = [piece.face.tobytes() for piece in box_of(game).pieces.values()]
    assert len(set(faces)) == len(faces)


@games
def test_each_seed_is_another_box(game):
    one, other = box_of(game), box_of(game, 1)
    assert one.places != other.places
    assert {piece.size for piece in one.pieces.values()} != {piece.size for piece in other.pieces.values()}


def test_the_spaces_of_every_trail_are_apart_and_on_the_board():
    for seed in range(60):
        spaces = board.spaces_along(board.trail(Random(seed)), 22)
        assert min(math.dist(*pair) for pair in itertools.combinations(spaces, 2)) > board.SPACE, seed
        assert (np.abs(spaces) + board.SPACE / 2 < np.array(board.SIZE) / 2).all(), seed


@games
def test_each_tap_of_a_lesson_is_on_a_piece(game):
    taught = lesson(box_of(game))
    photos = {name: cv2.imdecode(np.frombuffer(data, np.uint8), 1) for name, data in taught.photos.items()}
    taps = Taps.model_validate(taught.taps)
    assert {name for pieces in taps.pieces.values() for name in pieces} == box_of(game).pieces.keys()
    for photo, pieces in taps.pieces.items():
        changed = difference(photos[photo], photos["empty.jpg"])
        assert min(colour_at(changed, tap, reach=14) for tap in pieces.values()) > 25


def test_a_box_is_taught_in_another_room_than_it_is_played_in():
    box = box_of(SAVANNAH)
    for seed in range(20):
        taught, played = teaching_room(box, seed), room_for(box, seed)
        assert taught.cloth != played.cloth
        assert taught.lamp != played.lamp


def test_the_printed_board_and_tiles_have_their_true_size():
    box = box_of(CAFE)
    document = pdf(box)
    widths = {round(float(width) / 72 * 25.4) for width in re.findall(rb"/MediaBox \[ 0 0 ([\d.]+)", document)}
    pages = [Image.open(io.BytesIO(jpeg)) for jpeg in re.findall(rb"stream\n(\xff\xd8.*?)\nendstream", document, re.S)]

    def inked_runs(page):
        """The widths in millimetres of what is printed side by side, above the footer."""
        inked = (np.asarray(page.convert("L"))[: page.height * 9 // 10] < 235).any(axis=0)
        return [len(list(run)) * 210 / page.width for ink, run in itertools.groupby(inked) if ink]

    assert widths == {210}
    assert sum(inked_runs(page)[0] for page in pages[:3]) == pytest.approx(box.size[0], abs=1)
    assert inked_runs(pages[-1]) == pytest.approx([box.pieces["IT-m"].width] * 5, abs=0.5)


def test_a_saved_film_has_its_footage_table_truth_and_teaching_photos(tmp_path):
    film = PLAYERS[CAFE](colours=["red", "blue"], size=SMALL).play_on(turns=1)
    scene = film.save(tmp_path, "short")
    footage = cv2.VideoCapture(str(scene / "footage.mp4"))
    assert (footage.get(cv2.CAP_PROP_FRAME_COUNT), footage.get(cv2.CAP_PROP_FPS)) == (len(film.scenes), 5)
    assert json.loads((scene / "table.json").read_text())["zones"]["hands"].keys() == {"red", "blue"}
    assert json.loads((scene / "truth.jsonl").read_text())["player"] == "red"
    assert {path.name for path in (tmp_path / "editions/short").iterdir()} == {"empty.jpg", "pieces.jpg", "taps.json"}
