"""Frame after frame: what has changed, what is hidden, and the zones beside the board."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.practice import interludes
from companion.practice.geometry import Pose, lifted
from companion.practice.optics.photographer import Photographer
from companion.practice.room import room_for
from companion.practice.scene import FRAME_SECONDS, Gesture, Thing
from companion.practice.stage import LIFT, Stage
from tests.practice.helpers import CAFE, SAVANNAH, box_of
from tests.vision.taught import edition_of, layout_of
from vision.sight import Holds, Spot, Trouble, Zone
from vision.watching.watcher import Watcher

PAWNS = {"5": ("red-lion",), "12": ("blue-gazelle", "blue-hippo")}


class Watched(Stage):
    """A table with one zone beside the board, whose middle is `beside`."""

    def __init__(self, game, layout):
        box = box_of(game)
        super().__init__(box, room_for(box, 4))
        self.lay_out(layout)
        if game == SAVANNAH:
            self.beside, size, holds = Pose(box.size[0] / 2 + box.margin[0] / 2, 0), (110, 135), Holds.PILE
        else:
            self.beside, size, holds = Pose(0, box.size[1] / 2 + box.margin[1] / 2), (270, 56), Holds.TILES
        corners = self.scene.room.lens.project(lifted(self.beside.corners(*size)))
        self.watcher = Watcher(edition_of(game), {"zone": Zone(holds, tuple(map(tuple, corners)))})
        self._photographer, self._filmed = Photographer(box), 0

    def look(self, seconds=0.6):
        """The last sight, once all that has happened and so many seconds more have been filmed."""
        self.wait(seconds)
        for number in range(self._filmed, len(self.scenes)):
            sight = self.watcher.look(self._photographer.shoot(self.scenes[number]), number * FRAME_SECONDS)
        self._filmed = len(self.scenes)
        return sight


@pytest.fixture
def race():
    race = Watched(SAVANNAH, PAWNS)
    assert layout_of(race.look().places) == PAWNS
    return race


def test_a_still_table_gives_the_very_same_sight(race):
    before, after = race.look(), race.look(3)
    assert after.places is before.places
    assert after.zones is before.zones


def test_a_place_under_a_resting_hand_keeps_its_pawn_while_a_move_elsewhere_is_read(race):
    x, y = race.middle("5").point
    race.reach("red", (x, y - 60), Gesture.FLAT)
    spot = race.look(2).places["5"]
    assert (spot.hidden, spot.names) == (True, ("red-lion",))
    race.remove(race.find("blue-hippo"))
    race.lay_out({"13": ("blue-hippo",)})
    assert layout_of(race.look(1.4).places) == {"5": ("red-lion",), "12": ("blue-gazelle",), "13": ("blue-hippo",)}
    race.leave("red")
    assert not race.look().places["5"].hidden


def test_the_top_card_of_an_untidy_pile_is_read_for_every_face(race):
    assert race.look().zones["zone"].names == ()
    for card in (name for name, piece in race.box.pieces.items() if piece.card):
        race.pile([card], race.beside)
        top = race.look().zones["zone"]
        assert (top.hidden, top.names) == (False, (card,))


def test_the_same_card_twice_shows_as_another_card_and_a_take_back_as_the_earlier_one(race):
    race.pile(["lion-1", "gazelle-0"], race.beside)
    first = race.look().zones["zone"]
    [token] = race.pile(["gazelle-0"], race.beside)
    second = race.look().zones["zone"]
    assert (second.names, second.since > first.since) == (("gazelle-0",), True)
    race.remove(token)
    assert race.look().zones["zone"].since == first.since


@pytest.mark.parametrize("mishap", [interludes.bump_board, interludes.knock_camera, interludes.switch_on_a_lamp])
def test_a_bump_a_knock_or_a_lamp_moves_no_pawn_and_lays_no_card(race, mishap):
    race.pile(["lion-1", "gazelle-0"], race.beside)
    before = race.look().zones["zone"]
    mishap(race, "blue")
    race.leave("blue")
    sight = race.look(2)
    assert (sight.trouble, layout_of(sight.places)) == (None, PAWNS)
    assert (sight.zones["zone"].names, sight.zones["zone"].since) == (("gazelle-0",), before.since)


def test_a_card_of_a_new_pile_is_new_though_it_lies_just_as_one_of_the_old_pile_did(race):
    old = race.put("lion-1", race.beside)
    first = race.look().zones["zone"]
    race.remove(old)
    race.look()
    race.put("gazelle-0", race.beside.at(4, -3, 9))
    second = race.look().zones["zone"]
    race.put("lion-1", race.beside)
    third = race.look().zones["zone"]
    assert (third.names, third.since > second.since > first.since) == (("lion-1",), True)


def test_a_gathered_pile_is_empty_and_a_covered_one_is_hidden(race):
    cards = race.pile(["lion-1", "hippo-1-2"], race.beside)
    race.look()
    race.reach("red", race.beside.at(0, -80).point, Gesture.FLAT)
    assert race.look(1).zones["zone"].hidden
    for card in cards:
        race.remove(card)
    race.leave("red")
    gone = race.look().zones["zone"]
    assert (gone.hidden, gone.names) == (False, ())


def test_darkness_and_a_missing_board_are_told_apart_and_got_over(race):
    assert race.watcher.look(np.zeros((960, 1280, 3), np.uint8), race.t).trouble is Trouble.DARK
    here = race.scene.board
    race.shift_board(Pose(3000, 0))
    assert race.look(1.6).trouble is Trouble.NO_BOARD
    race.shift_board(replace(here, angle=180))
    sight = race.look(4)
    assert (sight.trouble, layout_of(sight.places)) == (None, PAWNS)


def test_an_open_hand_is_read_and_loses_the_tile_that_is_played():
    cafe, hand = Watched(CAFE, {}), ["CN-w", "IT-m", "IT-m", "IT-w", "joker-m"]
    tokens = [cafe.put(tile, cafe.beside.at(44 * slot - 88, 0, 77 * slot)) for slot, tile in enumerate(hand)]
    assert sorted(cafe.look(2).zones["zone"].names) == hand
    cafe.move("red", tokens[1], "r0c3")
    cafe.leave("red")
    sight = cafe.look()
    assert sorted(sight.zones["zone"].names) == ["CN-w", "IT-m", "IT-w", "joker-m"]
    assert layout_of(sight.places) == {"r0c3": ("IT-m",)}


def test_the_zones_come_back_with_the_board_after_frames_that_showed_it_elsewhere(race):
    race.pile(["gazelle-0"], race.beside)
    race.look()
    picture, zones = Photographer(race.box).shoot(race.scene), race.watcher.relative_zones()
    shifted = np.roll(picture, 45, axis=1)
    board = cv2.fillConvexPoly(np.zeros_like(picture), race.watcher.pose.corners.astype(np.int32), (1, 1, 1))
    # The way there looks like a knocked camera, and the way back like a bumped board.
    for frame, each in enumerate([shifted] * 10 + [np.where(board, picture, shifted)] * 10 + [picture] * 15):
        sight = race.watcher.look(each, 20 + frame * FRAME_SECONDS)
    assert np.allclose(race.watcher.relative_zones()["zone"].corners, zones["zone"].corners, atol=0.01)
    assert (sight.zones["zone"].names, sight.zones["zone"].hidden) == (("gazelle-0",), False)


def test_the_zones_come_back_with_a_camera_that_swings_away_and_returns_to_nearly_where_it_was(race):
    race.pile(["gazelle-0"], race.beside)
    race.look()
    picture, zones = Photographer(race.box).shoot(race.scene), race.watcher.relative_zones()
    shifted, returned = np.roll(picture, 45, axis=1), np.roll(picture, 6, axis=1)
    board = cv2.fillConvexPoly(np.zeros_like(picture), race.watcher.pose.corners.astype(np.int32), (1, 1, 1))
    for frame, each in enumerate([shifted] * 10 + [np.where(board, np.roll(picture, 30, axis=1), shifted)] * 10):
        race.watcher.look(each, 20 + frame * FRAME_SECONDS)
    for frame in range(15):
        race.watcher.look(returned, 24 + frame * FRAME_SECONDS)
    assert np.allclose(race.watcher.relative_zones()["zone"].corners, zones["zone"].corners, atol=0.01)


def cards_in(sight):
    return sorted(card.piece for card in sight.cards)


def test_cards_around_the_board_are_listed_until_they_are_gone_and_the_pile_is_not_among_them(race):
    front = Pose(-race.beside.x, 0)
    backs = [race.put(card, front.at(0, y, 90), face_down=True) for card, y in (("lion-1", -70), ("hippo-1-2", 0))]
    race.put("gazelle-1-9", front.at(0, 70, 95))
    race.pile(["lion-1-4"], race.beside)
    sight = race.look(2)
    assert cards_in(sight) == ["back-hippo", "back-lion", "gazelle-1-9"]
    assert all(card.at[0] < sight.board[0][0] for card in sight.cards)
    race.reach("red", front.at(0, -40).point, Gesture.FLAT)
    assert cards_in(race.look(2)) == cards_in(sight)
    race.remove(backs[0])
    race.leave("red")
    assert cards_in(race.look(1.2)) == ["back-hippo", "gazelle-1-9"]


def test_a_pile_that_nobody_marked_is_found_and_a_card_in_front_of_its_player_is_not_taken_for_it():
    race, front = Watched(SAVANNAH, PAWNS), Pose(-box_of(SAVANNAH).size[0] / 2 - 70, 0)
    race.watcher = Watcher(edition_of(SAVANNAH), {"zone": Zone(Holds.PILE)})
    for y in (-70, 0):
        race.put("lion-1", front.at(0, y, 90), face_down=True)
    shown = race.put("hippo-1-2", front.at(0, 70, 90))
    sight = race.look()
    assert (sight.zones["zone"], "hippo-1-2" in cards_in(sight)) == (Spot(), True)
    race.remove(shown)
    for card in ("hippo-1-2", "gazelle-0"):
        assert not race.watcher.relative_zones()
        race.pile([card], race.beside)
        sight = race.look(1.2)
        assert (sight.zones["zone"].names, cards_in(sight)) == ((card,), ["back-lion"] * 2)
    assert list(race.watcher.relative_zones()) == ["zone"]


def test_a_card_that_is_lifted_and_peeked_at_is_not_shown_until_it_is_laid_down(race):
    front = Pose(-race.beside.x, 0)
    token = race.put("lion-1", front, face_down=True)
    race.look(1)
    race.reach("red", front.at(0, 40).point, z=LIFT + 10)
    race.hold(token, Thing(race.showing(token, face_down=False), front, LIFT))
    assert all("lion-1" not in cards_in(race.look(0.4)) for _ in range(6))
    race.drop(token, Thing(race.showing(token, face_down=False), front))
    race.leave("red")
    assert cards_in(race.look(1)) == ["lion-1"]


def test_a_hand_that_is_dealt_face_up_is_not_taken_for_the_unmarked_pile():
    race, front = Watched(SAVANNAH, PAWNS), Pose(-box_of(SAVANNAH).size[0] / 2 - 70, 0)
    race.watcher, hand = Watcher(edition_of(SAVANNAH), {"zone": Zone(Holds.PILE)}), []
    for y, card in ((-70, "gazelle-0"), (70, "hippo-1-2"), (0, "lion-1")):
        hand.append(race.put(card, front.at(0, y, 90)))
        sight = race.look(1.2)
    assert (sight.zones["zone"].names, cards_in(sight)) == ((), ["gazelle-0", "hippo-1-2", "lion-1"])
    race.remove(hand[0])
    assert race.look(1.2).zones["zone"].names == ()
    race.pile(["gazelle-0"], race.beside)
    sight = race.look(1.2)
    assert (sight.zones["zone"].names, cards_in(sight)) == (("gazelle-0",), ["hippo-1-2", "lion-1"])


def test_a_dim_table_is_read_while_its_print_shows_and_mere_noise_is_darkness(race):
    race.lay_out({"9": ("green-lion",)})
    picture, grain = Photographer(race.box).shoot(race.scene), np.random.default_rng(0)

    def dimmed(share, noise):
        return (picture * share + grain.normal(0, noise, (*picture.shape[:2], 1))).round().clip(0, 255).astype(np.uint8)

    assert dimmed(0.07, 0.6).mean() < 11
    sight = [race.watcher.look(dimmed(0.07, 0.6), 2 + frame / 5) for frame in range(9)][-1]
    assert (sight.trouble, layout_of(sight.places)) == (None, PAWNS | {"9": ("green-lion",)})
    assert race.watcher.look(dimmed(0.03, 5), 5).trouble is Trouble.DARK


def test_a_cafe_board_is_read_the_right_way_round_after_the_camera_is_hung_the_other_way_up():
    seated = {"r0c3": ("IT-m",), "r1c2": ("CN-w",), "r8c9": ("CU-m",)}
    cafe = Watched(CAFE, seated)
    cafe.put("joker-m", cafe.beside)
    cafe.look()
    turned = cv2.rotate(Photographer(cafe.box).shoot(cafe.scene), cv2.ROTATE_180)
    sight = [cafe.watcher.look(turned, 2 + frame / 5) for frame in range(20)][-1]
    assert (sight.trouble, layout_of(sight.places), sight.zones["zone"].names) == (None, seated, ("joker-m",))
