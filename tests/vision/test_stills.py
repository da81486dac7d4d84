"""One photo at a time, in other rooms than the one where the box was taught."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.practice.camera import still
from companion.practice.geometry import Pose, lifted
from companion.practice.optics.photographer import Photographer
from companion.practice.room import DAYLIGHT, WARM, room_for
from companion.practice.scene import Arm, Gesture, Person
from companion.practice.tabletop import Tabletop
from companion.practice.teaching import lesson
from tests.practice.helpers import CAFE, SAVANNAH, box_of, pixel_of
from tests.vision.taught import edition_of, layout_of, lesson_of, small_box
from vision.errors import UnreadableError
from vision.sight import SURE
from vision.still import read_photo
from vision.teaching.taps import Taps
from vision.teaching.teach import lookalikes, teach

LAYOUTS = {
    SAVANNAH: {
        "1": ("blue-gazelle", "green-gazelle", "red-gazelle", "yellow-gazelle"),
        "7": ("blue-lion", "red-hippo", "red-lion"),
        "8": ("green-hippo", "green-lion"),
        "15": ("yellow-lion",),
        "16": ("blue-hippo",),
        "22": ("yellow-hippo",),
    },
    CAFE: {
        chair: (tile,)
        for chair, tile in zip(
            list(box_of(CAFE).places)[::3],
            (name for name, piece in box_of(CAFE).pieces.items() if not piece.card),
            strict=False,
        )
    },
}
EITHER_GAME = pytest.mark.parametrize("game", [SAVANNAH, CAFE])


@EITHER_GAME
@pytest.mark.parametrize(
    ("roll", "tilt", "colour", "strength"),
    [(0, 0, DAYLIGHT, 1.0), (90, 15, WARM, 0.55), (217, 8, WARM, 0.9), (305, 28, DAYLIGHT, 0.7)],
    ids=["from above", "sideways and dim", "askew and warm", "steeply tilted"],
)
def test_every_piece_is_read_at_any_rotation_and_tilt_under_other_light(game, roll, tilt, colour, strength):
    box = box_of(game)
    room = room_for(box, roll)
    lens = replace(room.lens, roll=roll, tilt=tilt).framing(lifted(Pose().corners(*box.size)), 0.9)
    room = replace(room, lens=lens, lamp=replace(room.lamp, colour=colour, strength=strength))
    places = read_photo(edition_of(game), still(box, room, LAYOUTS[game], seed=roll)).places
    assert layout_of(places) == LAYOUTS[game]
    assert min(seen.sureness for spot in places.values() for seen in spot.pieces) >= SURE
    assert not any(spot.hidden for spot in places.values())


@EITHER_GAME
def test_an_empty_board_is_found_where_it_lies_and_has_nothing_on_it(game):
    box = box_of(game)
    room = room_for(box, 5)
    read = read_photo(edition_of(game), still(box, room, {}))
    assert layout_of(read.places) == {}
    corners = Pose().corners(*(side - 2 * box.border for side in box.size))
    assert np.abs(read.pose.corners - [pixel_of(room, corner) for corner in corners]).max() < 12


@pytest.mark.parametrize(("game", "covered"), [(SAVANNAH, "15"), (CAFE, "r11c4")])
def test_a_place_under_a_hand_is_hidden_and_not_empty(game, covered):
    box = box_of(game)
    table = Tabletop(box, room_for(box, 1))
    table.lay_out(LAYOUTS[game])
    x, y = box.places[covered]
    arm = Arm(Person((x, 900), "#c68a62", "#2f3e5c"), (x, y - 70), gesture=Gesture.FLAT)
    places = read_photo(edition_of(game), Photographer(box).shoot(replace(table.scene, arms=(arm,)))).places
    assert (places[covered].hidden, places[covered].pieces) == (True, ())
    in_view = {place: spot for place, spot in places.items() if not spot.hidden}
    assert layout_of(in_view) == {place: there for place, there in LAYOUTS[game].items() if place in in_view}
    assert len(in_view) > len(places) / 2


def test_tiles_that_lie_well_off_the_middle_of_their_chairs_are_read():
    box = box_of(CAFE)
    table = Tabletop(box, room_for(box, 1))
    for number, (chair, (tile,)) in enumerate(LAYOUTS[CAFE].items()):
        table.put(tile, table.middle(chair).at(0, 0, 47 * number).at(0.3 * box.place_width, 0))
    assert layout_of(read_photo(edition_of(CAFE), Photographer(box).shoot(table.scene)).places) == LAYOUTS[CAFE]


def test_places_outside_the_picture_are_hidden():
    box = box_of(CAFE)
    room = room_for(box, 2)
    photo = still(box, room, LAYOUTS[CAFE])[:, :860]
    outside = [place for place, middle in box.places.items() if pixel_of(room, middle)[0] > 860]
    places = read_photo(edition_of(CAFE), photo).places
    assert outside
    assert all(places[place].hidden for place in outside)


@pytest.mark.parametrize("picture", ["another game", "mirrored", "blank", "noise", "one pixel", "a strip"])
def test_a_picture_without_the_board_is_refused_by_name(picture):
    pictures = {
        "another game": lambda: still(box_of(CAFE), room_for(box_of(CAFE), 0), {}),
        "mirrored": lambda: cv2.flip(still(box_of(SAVANNAH), room_for(box_of(SAVANNAH), 0), {}), 1),
        "blank": lambda: np.full((480, 640, 3), 128, np.uint8),
        "noise": lambda: np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8),
        "one pixel": lambda: np.zeros((1, 1, 3), np.uint8),
        "a strip": lambda: np.random.default_rng(0).integers(0, 256, (2, 3000, 3), np.uint8),
    }
    with pytest.raises(UnreadableError, match=r"^holiday\.jpg: this edition's board is not in it"):
        read_photo(edition_of(SAVANNAH), pictures[picture](), "holiday.jpg")


@EITHER_GAME
def test_pieces_that_differ_draw_no_warning(game):
    assert lookalikes(edition_of(game)) == []


def test_two_pieces_with_one_face_are_warned_of():
    box = small_box()
    twins = lesson(replace(box, pieces=dict.fromkeys(("stick", "twig"), box.pieces["stick"])))
    assert lookalikes(teach(Taps.model_validate(twins.taps), twins.photos)) == [("stick", "twig")]


def test_a_place_that_is_off_its_line_is_read_where_it_was_tapped():
    taps, box = lesson_of("small").taps, small_box()
    swapped = Taps.model_validate({**taps, "places": {"1": taps["spaces"][4], "5": taps["spaces"][0]}})
    edition = teach(swapped, lesson_of("small").photos)
    assert layout_of(read_photo(edition, still(box, room_for(box, 0), {"1": ("stick",)})).places) == {"5": ("stick",)}
