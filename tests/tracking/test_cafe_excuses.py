"""Stories that would fit the board of Café International, but not what was seen on the way."""

from tests.tracking.fake_cafe import NEXT_ROUND, PUBLISHED, ROUND, TWO_GUESTS, FakeCafe, after_a_round
from vision.sight import Trouble

AROUND_A_GUEST = ("r0c2", "r0c4", "r1c2", "r1c3")


def test_a_chair_on_which_a_joker_was_once_tried_takes_one_later():
    cafe = FakeCafe()
    cafe.place("red", "joker-m", "r0c9")
    cafe.take_back("red", "joker-m", "r0c9")
    turns = [*ROUND, *NEXT_ROUND, "red IT-w r4c4", "blue GB-w r4c5", "red IT-m r4c6", "blue IT-m r4c7"]
    cafe.play(*turns, "red joker-m r0c9")
    assert (cafe.turns, cafe.interruptions) == ([*turns, "red joker-m r0c9"], [])


def test_the_first_of_two_guests_shows_on_another_chair_before_it_is_missed():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.place("red", "IT-w", "r1c4")
    with cafe.covering("r0c3"):
        cafe.carry("IT-m", "r0c3", "r2c3")
    cafe.draw("red", 2)
    cafe.wait(10)
    assert (cafe.turns, cafe.interruptions) == (["red IT-m r2c3 IT-w r1c4"], [])


def test_a_guest_who_is_brushed_aside_after_the_draw_is_an_errand():
    cafe = after_a_round()
    cafe.carry("IT-w", "r1c4", "r2c4")
    cafe.wait(10)
    assert (cafe.phase, cafe.calls) == ("lost", [])
    cafe.carry("IT-w", "r2c4", "r1c4")
    assert (cafe.phase, cafe.turns) == ("watching", ROUND)


def test_one_sweep_is_not_one_take_back_after_another():
    class Swept(FakeCafe):
        """The places that a sleeve uncovers together are read one after another."""

        swept_at = None

        def _since(self, name, showing):
            return self.swept_at or self.t

    cafe = Swept()
    turns = ["red IT-m r4c4", "blue IT-w r4c5", "red CN-m r4c6"]
    cafe.play(*turns)
    guests = [turn.split()[1:] for turn in turns]
    cafe.swept_at = cafe.t
    for tile, stool in reversed(guests):
        cafe.carry(tile, stool, None)
    cafe.wait(10)
    assert (cafe.phase, cafe.turns) == ("lost", turns)
    assert cafe.errands == {(stool, tile) for tile, stool in guests}


def test_a_guest_who_seems_gone_in_the_midst_of_a_hand_has_not_left():
    cafe = after_a_round()
    with cafe.covering(*AROUND_A_GUEST):
        cafe.lift("IT-m", "r0c3")
        cafe.play(*NEXT_ROUND)
        cafe.wait(10)
        cafe.put("IT-m", "r0c3")
    cafe.wait()
    assert (cafe.turns, cafe.interruptions) == (ROUND + NEXT_ROUND, [])


def test_a_guest_who_seems_gone_just_before_a_hand_comes_to_rest_there_has_not_left():
    cafe = after_a_round()
    cafe.lift("IT-m", "r0c3")
    cafe.wait(1)
    with cafe.covering(*AROUND_A_GUEST):
        cafe.wait(10)
        cafe.put("IT-m", "r0c3")
    cafe.play(*NEXT_ROUND)
    assert (cafe.turns, cafe.interruptions) == (ROUND + NEXT_ROUND, [])


def test_a_tile_from_the_hand_is_a_move_though_its_twin_on_the_board_seems_gone():
    cafe = after_a_round()
    cafe.lift("IT-m", "r0c3")
    cafe.wait(2)
    cafe.place("red", "IT-m", "r4c4")
    cafe.wait(2)
    assert cafe.turns == [*ROUND, "red IT-m r4c4"]


def test_nobody_is_out_of_turn_after_a_tile_that_the_camera_missed():
    cafe = after_a_round()
    cafe.carry("CN-m", cafe.hand("red"), None)
    cafe.draw("red")
    cafe.play(NEXT_ROUND[1])
    cafe.wait(10)
    assert (cafe.turns, cafe.to_play, cafe.calls, cafe.stood) == ([*ROUND, NEXT_ROUND[1]], "red", [], [])


def test_a_place_that_is_always_hidden_does_not_excuse_a_foul_when_the_hand_gave_one_tile():
    cafe = FakeCafe()
    cafe.play("red IT-m r0c3", "blue ES-m r0c11")
    with cafe.covering("r2c3"):
        cafe.place("red", "IT-m", "r1c4")
        cafe.wait()
        assert cafe.calls == [("red", "gender")]


def test_a_tile_that_was_played_and_drawn_again_behind_a_head_is_still_its_players():
    cafe = FakeCafe(PUBLISHED, red="IT-m IT-w DE-m CN-m DE-w")
    cafe.play("red IT-m r0c3 IT-w r1c4", "blue ES-m r4c4")
    with cafe.troubled(Trouble.NO_BOARD):
        cafe.place("red", "CN-m", "r1c6")
        cafe.draw("red", tile="CN-m")
        cafe.place("blue", "IT-m", "r1c2")
        cafe.place("blue", "IT-w", "r2c3")
        cafe.draw("blue", tile="IT-m")
        cafe.draw("blue", tile="IT-w")
    cafe.wait()
    assert [set(turn.split()[1::2]) for turn in cafe.turns[2:]] == [{"CN-m"}, {"IT-m", "IT-w"}]


def test_a_guest_who_takes_the_chair_of_their_joker_may_still_get_company():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.place("red", "joker-m", "r2c3")
    with cafe.reaching("r0c3", "r2c3"):
        cafe.lift("IT-m", "r0c3")
        cafe.lift("joker-m", "r2c3")
        cafe.put("IT-m", "r2c3")
    cafe.wait(10)
    assert cafe.interruptions == []


def test_two_guests_may_be_moved_to_another_table_one_after_the_other():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.place("red", "IT-w", "r2c3")
    cafe.carry("IT-m", "r0c3", "r0c5")
    cafe.wait(4)
    cafe.carry("IT-w", "r2c3", "r2c5")
    assert (cafe.turns, cafe.interruptions) == (["red IT-m r0c5 IT-w r2c5"], [])


def test_a_joker_that_is_seated_and_swapped_out_of_sight_shows_by_changing_hands():
    cafe = after_a_round()
    with cafe.troubled(Trouble.NO_BOARD):
        cafe.play("red joker-m r0c11")
        cafe.swap("blue", "ES-m", "r0c11")
    cafe.wait()
    assert (cafe.turns, cafe.interruptions) == ([*ROUND, "red joker-m r0c11", "blue swaps ES-m r0c11"], [])


def test_a_tile_laid_behind_a_mug_is_guessed_from_the_hand_and_not_booked_again_when_it_shows():
    cafe = after_a_round()
    turns = ["red CN-m r4c4", "blue ES-m r0c11", "red IT-w r2c3", "blue IT-m r1c2"]
    with cafe.covering("r4c4"):
        cafe.wait(12)
        cafe.play(*turns)
        assert (cafe.turns, [doubt.place for doubt in cafe.questions]) == ([*ROUND, *turns], ["r4c4"])
        later = ["red IT-m r4c5", "blue GB-w r4c6", "red RU-m r4c7", "blue CN-w r4c8", "red US-m r5c4"]
        cafe.play(*later)
    cafe.wait()
    assert (cafe.turns, cafe.phase, cafe.calls) == ([*ROUND, *turns, *later], "watching", [])


def test_a_mug_does_not_excuse_playing_out_of_turn():
    cafe = after_a_round()
    with cafe.covering("r4c4"):
        cafe.wait(12)
        cafe.play("blue ES-m r0c11")
    cafe.wait()
    assert (cafe.turns, cafe.calls) == (ROUND, [("blue", "out-of-turn")])


def test_a_chair_that_looks_empty_under_a_resting_hand_may_have_had_its_guest_all_along():
    cafe = FakeCafe()
    with cafe.covering(*AROUND_A_GUEST):
        with cafe.covering("r0c3"):
            cafe.carry("IT-m", "hands.red", None)
        cafe.wait(1)
        cafe.draw("red")
        cafe.play("blue ES-m r0c11")
        cafe.put("IT-m", "r0c3")
    cafe.wait()
    assert (cafe.turns, cafe.calls) == (["red IT-m r0c3", "blue ES-m r0c11"], [])


def test_a_hand_that_seems_to_vanish_for_a_moment_has_given_no_tile():
    cafe = FakeCafe(red="IT-m IT-w IT-m CN-m ES-m")
    tiles = cafe.lying("hands.red")
    for tile in tiles:
        cafe.lift(tile, "hands.red")
    cafe.place("blue", "ES-m", "r0c11")
    for tile in tiles:
        cafe.put(tile, "hands.red")
    cafe.wait()
    assert (cafe.turns, cafe.calls) == ([], [("blue", "out-of-turn")])


def test_a_hand_that_shows_the_swapped_joker_before_the_board_shows_the_swap_has_not_passed():
    italy = {"place": "r1c3", "nation": "IT", "chairs": ["r0c3", "r1c2", "r1c4"]}
    cafe = FakeCafe({"joker_gender": True}, box={"tables": [italy], "guests": 20}, blue="IT-m" + 4 * " joker-m")
    cafe.play("red joker-m r0c3")
    with cafe.covering("r0c3"):
        cafe.swap("blue", "IT-m", "r0c3")
    cafe.wait()
    assert (cafe.turns, cafe.interruptions) == (["red joker-m r0c3", "blue swaps IT-m r0c3"], [])


def test_a_tile_that_peeps_out_from_behind_a_mug_counts_since_a_hand_gave_it():
    cafe = FakeCafe()
    with cafe.covering(*AROUND_A_GUEST):
        cafe.place("red", "IT-m", "r0c3", sureness=0.4)
        cafe.draw("red")
        cafe.play("blue ES-m r0c11")
        assert (cafe.turns, cafe.interruptions) == (["red IT-m r0c3", "blue ES-m r0c11"], [])


def test_nobody_is_out_of_turn_after_a_tile_that_no_hand_gave():
    cafe = after_a_round()
    cafe.carry("DE-m", None, "r12c5")
    cafe.play("red CN-m r0c7")
    cafe.wait(10)
    assert (cafe.turns, cafe.calls, cafe.errands) == ([*ROUND, "red CN-m r0c7"], [], {("r12c5", None)})


def test_a_stool_is_not_out_of_order_because_a_tile_was_wrongly_guessed_behind_a_mug():
    cafe = after_a_round()
    with cafe.covering("r4c4"):
        cafe.wait(12)
        cafe.carry("CN-m", cafe.hand("red"), None)
        cafe.draw("red")
        cafe.play("blue ES-m r0c11", "red IT-w r2c3", "blue IT-m r1c2", "red RU-m r4c11", "blue CN-w r0c7")
        cafe.play("red US-m r12c7", "blue GB-w r2c9", "red IN-m r12c11", "blue TR-w r12c1", "red IT-m r0c5")
        cafe.play("blue CU-w r6c1", "red TR-m r11c0", "blue RU-w r6c11", "red CU-m r7c0")
    assert "red CN-m r4c4" in cafe.turns
    cafe.play("blue US-w r4c4")
    cafe.wait()
    assert cafe.calls == []


def test_a_second_man_is_no_foul_when_a_woman_was_played_and_never_showed():
    cafe = FakeCafe(TWO_GUESTS)
    cafe.play("red IT-m r0c3")
    cafe.place("blue", "ES-m", "r0c11")
    cafe.carry("IT-w", cafe.hand("blue"), None)
    cafe.draw("blue", 2)
    cafe.play("red IT-m r1c4")
    cafe.wait(10)
    assert (cafe.turns, cafe.calls) == (["red IT-m r0c3", "blue ES-m r0c11"], [])
    cafe.play("blue CN-w r0c7")
    assert cafe.turns[2:] == ["red IT-m r1c4", "blue CN-w r0c7"]


def test_a_tile_that_the_camera_overlooks_in_a_hand_does_not_excuse_a_foul():
    cafe = FakeCafe()
    cafe.carry("CN-m", cafe.hand("red"), None)
    cafe.play("red IT-m r0c3", "blue IT-m r1c4")
    cafe.wait()
    assert cafe.calls == [("blue", "gender")]


def test_no_foul_rests_on_a_tile_that_now_looks_like_another_however_faintly():
    cafe = FakeCafe()
    cafe.play("red IT-m r0c3")
    cafe.place("blue", "IT-m", "r1c4")
    with cafe.reaching("r1c4"):
        cafe.lift("IT-m", "r1c4")
        cafe.put("IT-w", "r1c4", sureness=0.3)
    cafe.wait()
    assert cafe.calls == []
