"""Whatever keeps the camera from seeing Café International, or upsets its board."""

import pytest

from tests.tracking.fake_cafe import NEXT_ROUND, PUBLISHED, ROUND, FakeCafe, after_a_round
from tests.tracking.fake_table import A_LONG_THINK
from vision.sight import Trouble


def test_a_guest_under_a_mug_has_not_left():
    cafe = after_a_round()
    with cafe.covering("r0c3", "r1c4"):
        cafe.wait(A_LONG_THINK)
        cafe.play(*NEXT_ROUND)
        assert (cafe.turns, cafe.interruptions) == (ROUND + NEXT_ROUND, [])


@pytest.mark.parametrize("hidden", [["red"], ["red", "blue"]], ids=["one hand", "both hands"])
def test_play_goes_on_while_arms_rest_on_the_hands(hidden):
    cafe = FakeCafe()
    with cafe.covering(*map(cafe.hand, hidden)):
        cafe.play(*ROUND, *NEXT_ROUND)
    cafe.wait()
    assert (cafe.turns, cafe.position.bag, cafe.interruptions) == (ROUND + NEXT_ROUND, 86, [])


def test_a_player_who_holds_their_tiles_like_cards_is_not_out_of_the_game():
    cafe = FakeCafe(blue="")
    cafe.play(ROUND[0])
    cafe.carry("IT-w", None, "r1c4")
    cafe.play(NEXT_ROUND[0])
    cafe.wait(30)
    assert (cafe.phase, cafe.turns, cafe.interruptions) == ("watching", [*ROUND, NEXT_ROUND[0]], [])


@pytest.mark.parametrize(
    ("options", "hidden"),
    [
        ({}, NEXT_ROUND[:1]),
        ({}, ["red CN-m r2c9", "blue ES-m r0c11"]),
        ({}, ["red CN-m r4c4", "blue ES-m r4c5"]),
        (PUBLISHED, ["red CN-m r1c6 IT-w r0c5", "blue CN-w r0c7"]),
    ],
    ids=["one turn", "two turns", "two at the bar", "three tiles"],
)
def test_turns_behind_a_head_are_told_apart_by_the_hands(options, hidden):
    cafe = after_a_round(options=options)
    with cafe.troubled(Trouble.NO_BOARD):
        cafe.play(*hidden)
    cafe.wait()
    assert [set(turn.split()) for turn in cafe.turns] == [set(turn.split()) for turn in ROUND + hidden]
    assert cafe.calls == []


def test_with_hidden_hands_two_turns_behind_a_head_become_a_question():
    cafe = after_a_round(open_hands=False)
    with cafe.troubled(Trouble.NO_BOARD):
        cafe.play("red IT-w r2c3", "blue ES-m r0c11")
    cafe.wait()
    assert (len(cafe.turns), cafe.calls) == (4, [])
    assert cafe.questions


def test_a_minute_with_the_lights_off_changes_nothing():
    cafe = after_a_round()
    with cafe.troubled(Trouble.DARK):
        cafe.wait(60)
        assert (cafe.phase, cafe.turns) == ("cant-see", ROUND)
    cafe.play(*NEXT_ROUND)
    assert (cafe.phase, cafe.turns, cafe.interruptions) == ("watching", ROUND + NEXT_ROUND, [])


@pytest.mark.parametrize("pause", [0, 5], ids=["quickly", "slowly"])
@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "latest first"])
def test_scattered_guests_are_listed_and_play_goes_on_once_they_are_back(pause, order):
    cafe = after_a_round()
    cafe.play(*NEXT_ROUND)
    scattered = [("IT-m", "r0c3", "r2c2"), ("CN-m", "r0c7", None), ("ES-m", "r0c11", "r2c9")]
    with cafe.troubled(Trouble.NO_BOARD):
        for tile, chair, landed in scattered:
            cafe.carry(tile, chair, landed)
    cafe.wait()
    assert cafe.phase == "lost"
    assert cafe.errands == {(chair, tile) for tile, chair, _ in scattered} | {("r2c2", None), ("r2c9", None)}
    for tile, chair, landed in scattered[::order]:
        cafe.carry(tile, landed, chair)
        cafe.wait(pause)
    cafe.play("red IT-m r0c5")
    assert (cafe.phase, cafe.turns, cafe.calls) == ("watching", [*ROUND, *NEXT_ROUND, "red IT-m r0c5"], [])


def test_a_guest_is_still_missing_while_a_hand_hovers_around_their_chair():
    cafe = after_a_round()
    cafe.play(*NEXT_ROUND)
    cafe.carry("IT-m", "r0c3", None)
    cafe.wait(10)
    with cafe.covering("r0c2", "r0c4", "r1c2", "r1c3"):
        cafe.wait()
        assert (cafe.turns, cafe.errands) == (ROUND + NEXT_ROUND, {("r0c3", "IT-m")})


def test_a_scattered_joker_who_is_put_back_last_makes_no_move_from_where_it_landed():
    cafe, turns = FakeCafe(), ["red joker-m r0c3", "blue IT-w r1c4", *NEXT_ROUND]
    cafe.play(*turns)
    with cafe.troubled(Trouble.NO_BOARD):
        cafe.carry("joker-m", "r0c3", "r0c5")
        cafe.carry("IT-w", "r1c4", None)
    cafe.wait()
    cafe.carry("IT-w", None, "r1c4")
    cafe.wait()
    assert (cafe.turns, cafe.errands) == (turns, {("r0c3", "joker-m"), ("r0c5", None)})
    cafe.carry("joker-m", "r0c5", "r0c3")
    cafe.wait()
    assert (cafe.phase, cafe.turns, cafe.calls) == ("watching", turns, [])


def test_play_goes_on_while_a_fallen_guest_is_looked_for():
    cafe = FakeCafe()
    cafe.play(*ROUND, "red CN-m r0c7")
    cafe.carry("IT-m", "r0c3", None)
    cafe.wait()
    cafe.play("blue ES-m r0c11", "red IT-m r0c5")
    cafe.carry("IT-m", None, "r0c3")
    cafe.wait()
    assert (cafe.phase, cafe.turns[3:], cafe.calls) == ("watching", ["blue ES-m r0c11", "red IT-m r0c5"], [])


def test_an_old_guest_who_is_knocked_onto_the_next_chair_is_sent_back_and_nobody_is_accused():
    cafe = after_a_round()
    cafe.carry("IT-m", "r0c3", "r0c5")
    cafe.wait()
    assert (cafe.turns, cafe.errands, cafe.calls) == (ROUND, {("r0c3", "IT-m"), ("r0c5", None)}, [])


def test_play_goes_on_when_a_scattered_guest_is_put_back_and_shows_only_as_something_on_the_chair():
    cafe = after_a_round()
    cafe.play(*NEXT_ROUND)
    cafe.carry("IT-m", "r0c3", None)
    cafe.wait(10)
    assert cafe.errands == {("r0c3", "IT-m")}
    with cafe.covering("r0c3"):
        cafe.wait(12)
        cafe.play("red IT-w r2c3")
        assert (cafe.phase, cafe.turns) == ("watching", [*ROUND, *NEXT_ROUND, "red IT-w r2c3"])
    cafe.wait(10)
    assert cafe.errands == {("r0c3", "IT-m")}


def test_a_fair_likeness_of_a_tile_that_left_no_hand_does_not_hold_up_the_game():
    cafe = after_a_round()
    cafe.carry("CU-m", None, "r8c9", sureness=0.6)
    cafe.wait(10)
    cafe.play(*NEXT_ROUND)
    assert (cafe.turns, cafe.interruptions) == (ROUND + NEXT_ROUND, [])


def test_a_guess_behind_a_mug_is_put_right_however_late_the_mug_lifts():
    cafe = FakeCafe()
    with cafe.covering("r1c2", "r1c4"):
        cafe.wait(12)
        cafe.play("red IT-m r1c4")
        for player, stool in zip(["blue", "red"] * 8, cafe.position.box.stools, strict=False):
            tile = next(tile for tile in cafe.lying(cafe.hand(player)) if "joker" not in tile)
            cafe.play(f"{player} {tile} {stool.place}")
        assert cafe.turns[0] == "red IT-m r1c2"
    cafe.wait(10)
    assert (cafe.turns[0], len(cafe.turns), cafe.stood, cafe.errands) == ("red IT-m r1c4", 17, [], set())


def test_a_chair_whose_guest_was_taken_away_long_ago_is_free():
    cafe = FakeCafe()
    cafe.play(*ROUND, *NEXT_ROUND, "red IT-w r4c4")
    cafe.carry("CN-m", "r0c7", None)
    cafe.wait(15)
    cafe.play("blue GB-w r4c5", "red RU-m r4c6", "blue CN-w r0c7")
    cafe.wait()
    assert (cafe.turns[-1], cafe.calls, cafe.stood) == ("blue CN-w r0c7", [], [])


def test_a_tile_may_go_straight_from_the_bag_to_the_board_after_a_draw_was_put_off():
    cafe = FakeCafe()
    cafe.place("red", "IT-m", "r0c3")
    cafe.play("blue IT-w r1c4")
    cafe.carry("DE-m", None, "r11c4")
    cafe.wait()
    assert (cafe.turns[2:], cafe.interruptions) == (["red DE-m r11c4"], [])


def test_a_tile_that_the_camera_overlooked_for_rounds_is_booked_in_its_own_turn():
    cafe = after_a_round()
    cafe.carry("IT-m", cafe.hand("red"), None)
    cafe.draw("red")
    later = ["blue ES-m r0c11", "red CN-m r0c7", "blue GB-w r4c4", "red IT-w r4c5", "blue CN-w r4c6"]
    cafe.play(*later)
    cafe.carry("IT-m", None, "r2c3")
    cafe.wait()
    assert (cafe.turns, cafe.calls, cafe.errands) == ([*ROUND, "red IT-m r2c3", *later], [], set())


def test_a_dropped_tile_that_was_taken_as_it_lay_leaves_the_record_when_it_is_picked_up():
    cafe = after_a_round()
    cafe.carry("DE-m", None, "r11c4")
    cafe.wait(10)
    cafe.play(*NEXT_ROUND, "red IT-w r4c4")
    assert "r11c4" in cafe.position.layout
    cafe.carry("DE-m", "r11c4", None)
    cafe.wait(15)
    cafe.play("blue GB-w r4c5")
    cafe.wait()
    assert ("r11c4" in cafe.position.layout, cafe.errands, cafe.calls) == (False, set(), [])
