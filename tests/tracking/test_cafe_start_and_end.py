"""Café International's setting up, undo, restart and finish."""

import pytest

from tests.tracking.fake_cafe import NEXT_ROUND, PUBLISHED, ROUND, FakeCafe, after_a_round
from tests.tracking.fake_table import A_LONG_THINK

TWO_STOOLS = {"stools": [{"place": "r4c4", "points": 1}, {"place": "r4c5", "points": 2}]}
THREE_TO_DRAW = {"guests": 1, "jokers": 0, "hand": 4}


def test_a_rematch_waits_for_the_old_guests_to_leave():
    cafe = after_a_round()
    cafe.referee_from(cafe.record.first(0))
    cafe.wait(20)
    assert (cafe.phase, cafe.errands) == ("waiting", {("r0c3", None), ("r1c4", None)})
    cafe.carry("IT-m", "r0c3", None)
    cafe.carry("IT-w", "r1c4", None)
    cafe.play(*NEXT_ROUND)
    assert (cafe.turns, cafe.interruptions) == (NEXT_ROUND, [])


def test_tiles_that_are_tipped_onto_the_board_before_the_deal_are_no_foul():
    cafe = FakeCafe(red="", blue="")
    cafe.carry("RU-m", None, "r6c6")
    cafe.carry("US-w", None, "r0c3")
    cafe.wait(20)
    assert cafe.calls == []


def test_hands_may_be_dealt_slowly():
    cafe = FakeCafe(red="", blue="")
    for player, tile in [("red", "IT-m"), ("blue", "IT-w")]:
        cafe.draw(player, tile=tile)
        cafe.wait()
        cafe.draw(player, 4)
    cafe.play(*ROUND)
    assert (cafe.turns, cafe.position.bag, cafe.interruptions) == (ROUND, 88, [])


def test_an_undone_move_is_not_booked_again_and_the_table_is_told_what_to_take_off():
    cafe = after_a_round()
    cafe.undo()
    cafe.wait(20)
    assert (cafe.phase, cafe.turns, cafe.errands) == ("waiting", ROUND[:1], {("r1c4", None)})
    cafe.take_back("blue", "IT-w", "r1c4")
    cafe.place("blue", "ES-m", "r0c11")
    cafe.wait()
    assert (cafe.turns, cafe.position.bag, cafe.interruptions) == ([ROUND[0], "blue ES-m r0c11"], 88, [])


def test_an_undone_move_is_not_booked_again_because_a_pointing_hand_hid_it():
    cafe = after_a_round()
    cafe.carry("CN-m", "hands.red", "r0c7")
    with cafe.covering("r0c7"):
        cafe.undo()
    cafe.wait()
    assert (cafe.phase, cafe.turns) == ("waiting", ROUND)


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_restart_goes_on_from_the_record_and_catches_up(turns):
    cafe = after_a_round()
    with cafe.switched_off():
        cafe.play(*NEXT_ROUND[:turns])
    cafe.wait()
    assert (cafe.phase, cafe.turns, cafe.calls) == ("watching", ROUND + NEXT_ROUND[:turns], [])


def test_a_restart_between_two_guests_keeps_them_one_turn():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    with cafe.switched_off():
        cafe.wait()
    cafe.place("red", "IT-w", "r1c4")
    cafe.wait()
    assert (cafe.turns, cafe.calls) == (["red IT-m r0c3 IT-w r1c4"], [])


def test_a_game_that_is_laid_out_again_next_day_waits_and_accuses_nobody():
    cafe = after_a_round()
    with cafe.switched_off():
        cafe.carry("IT-m", "r0c3", None)
        cafe.carry("IT-w", "r1c4", None)
    assert (cafe.phase, cafe.errands) == ("waiting", {("r0c3", "IT-m"), ("r1c4", "IT-w")})
    cafe.carry("IT-m", None, "r0c5")
    cafe.wait()
    cafe.carry("IT-m", "r0c5", "r0c3")
    cafe.carry("IT-w", None, "r1c4")
    cafe.play(*NEXT_ROUND)
    assert (cafe.turns, cafe.interruptions) == (ROUND + NEXT_ROUND, [])


def test_the_last_stool_ends_the_game_and_clearing_the_board_changes_nothing():
    cafe = FakeCafe(box=TWO_STOOLS)
    cafe.play("red CN-m r4c4")
    cafe.place("blue", "ES-m", "r4c5")
    assert cafe.phase == "watching"
    cafe.wait(2)
    result = ("ended", {"red": 1 - 25, "blue": 2 - 20}, ("blue",))
    assert (cafe.phase, cafe.position.scores, cafe.position.winners) == result
    cafe.carry("ES-m", "r4c5", None)
    cafe.carry("IT-m", "hands.red", None)
    cafe.wait()
    assert (cafe.phase, cafe.position.scores, cafe.position.winners) == result


def test_with_hidden_hands_the_end_waits_for_the_leftover_tiles_to_be_told():
    cafe = FakeCafe(box=TWO_STOOLS, open_hands=False)
    cafe.play("red CN-m r4c4", "blue ES-m r4c5")
    cafe.wait(2)
    assert (cafe.phase, cafe.position.settled) == ("ended", False)


def to_the_last_draw(options):
    """Sixteen tiles are in the bag, so the twelfth draw ends the game."""
    cafe = FakeCafe(options, box=THREE_TO_DRAW, red="CN-m CN-w DE-m DE-w", blue="ES-m ES-w FR-m FR-w")
    stools = [stool.place for stool in cafe.position.box.stools]
    for stool in stools[:12]:
        player = cafe.position.turn
        cafe.place(player, cafe.position.hands[player].known[0], stool)
        cafe.draw(player, int(stool != stools[11]))
    return cafe


def test_the_end_waits_for_the_last_draw():
    cafe = to_the_last_draw({"costly_joker": True})
    cafe.wait()
    assert cafe.phase == "watching"
    cafe.draw("blue", tile="joker-w")
    cafe.wait(2)
    assert (cafe.phase, cafe.position.sheet["blue"].deductions) == ("ended", -25)


def test_a_last_draw_that_never_comes_does_not_keep_the_game_open_for_ever():
    cafe = to_the_last_draw({})
    cafe.wait(A_LONG_THINK)
    assert (cafe.phase, cafe.interruptions) == ("ended", [])


def test_hands_that_are_thrown_in_at_the_end_still_cost_their_points():
    cafe = FakeCafe(box=TWO_STOOLS)
    cafe.play("red CN-m r4c4")
    with cafe.covering("hands.red"):
        cafe.place("blue", "ES-m", "r4c5")
        for tile in ("IT-m", "IT-w", "joker-m"):
            cafe.lift(tile, "hands.red")
    cafe.wait(A_LONG_THINK)
    assert (cafe.phase, cafe.position.final_scores["red"]) == ("ended", 1 - 25)


def test_a_hand_that_is_filled_again_though_it_should_have_shrunk_keeps_its_size():
    cafe = FakeCafe(box={"hand": 2}, red="IT-m IT-w", blue="IT-w IT-m")
    cafe.play("red IT-m r0c3", "blue IT-w r1c4", "red IT-w r2c3", "blue IT-m r1c2")
    blue = cafe.position.hands["blue"]
    assert (blue.size, sorted(blue.known)) == (2, sorted(cafe.lying(cafe.hand("blue"))))
    assert cafe.position.bag == 100 - 4 - 4
