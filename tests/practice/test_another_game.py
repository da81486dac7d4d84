"""The simulator's shared parts know no game: here they film one that has nothing but a board and two counters."""

from companion.practice import interludes
from companion.practice.box import Box, Piece
from companion.practice.camera import PracticeCamera
from companion.practice.canvas import Canvas, oval
from companion.practice.room import room_for
from companion.practice.scene import Thing
from companion.practice.stage import Stage
from companion.practice.teaching import lesson
from tests.practice.helpers import SMALL, colour_at, pixel_of


def noughts_and_crosses():
    places = {f"r{row}c{column}": (60 * column - 60, 60 * row - 60) for row in range(3) for column in range(3)}
    pieces = {colour: Piece(Canvas(30, 30, colour, 4).cut(oval((0, 0), 29)), (30, 30), 4) for colour in ("red", "blue")}
    return Box(None, Canvas(180, 180, "white", 3).pixels, (180, 180), places, 60, pieces, grid=(3, 3))


def test_a_new_game_can_be_taught():
    taps = lesson(noughts_and_crosses()).taps
    assert taps["grid"] == [3, 3]
    assert {photo: set(pieces) for photo, pieces in taps["pieces"].items()} == {"pieces.jpg": {"red", "blue"}}


def test_a_counter_is_filmed_where_a_hand_put_it_and_moves_with_a_bumped_board():
    box = noughts_and_crosses()
    stage = Stage(box, room_for(box, 0, size=SMALL))
    counter = stage.new("blue")
    stage.bring("blue", counter, Thing(box.pieces["blue"], stage.spot("r0c2", "blue")))
    stage.leave("blue")
    before = stage.things[counter].pose
    interludes.bump_board(stage, "red")
    stage.wait()
    *_, last = iter(PracticeCamera(box, stage.scenes).read, None)
    blue, _, red = colour_at(last.picture, pixel_of(stage.scene.room, stage.middle("r0c2").point))
    assert blue > 4 * red
    assert stage.things[counter].pose != before
    assert stage.place_of(counter) == "r0c2"
