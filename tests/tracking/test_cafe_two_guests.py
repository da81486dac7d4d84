"""One guest or two: where a turn ends in the published rules."""

import pytest

from companion.games.following import Begun
from tests.tracking.fake_cafe import PUBLISHED, ROUND, TWO_GUESTS, FakeCafe, written
from tests.tracking.fake_table import A_LONG_THINK, quietly_booked

EITHER_HANDS = pytest.mark.parametrize("open_hands", [True, False], ids=["open hands", "hidden hands"])


def test_the_light_stays_on_until_the_second_guest_or_the_refill():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.wait(A_LONG_THINK)
    assert cafe.to_play == "red"
    cafe.draw("red")
    assert cafe.to_play == "blue"
    cafe.place("blue", "IT-w", "r1c4")
    assert cafe.to_play == "blue"
    cafe.place("blue", "IT-m", "r0c5")
    assert cafe.to_play == "red"
    assert quietly_booked(cafe) == ["red IT-m r0c3", "blue IT-w r1c4 IT-m r0c5"]


@pytest.mark.parametrize("refill", [True, False], ids=["after the refill", "before the refill"])
@pytest.mark.parametrize(
    ("second", "turns"), [("red", ["red IT-m r0c3 IT-w r1c4"]), ("blue", ROUND)], ids=["own", "the next player's"]
)
def test_the_hands_tell_a_second_guest_from_the_next_players_first(second, turns, refill):
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.draw("red", int(refill and second == "blue"))
    cafe.place(second, "IT-w", "r1c4")
    assert quietly_booked(cafe) == turns


def test_a_player_may_draw_after_each_of_two_guests():
    cafe = FakeCafe(PUBLISHED)
    cafe.play("red IT-m r0c3", "red IT-w r1c4")
    assert quietly_booked(cafe) == ["red IT-m r0c3 IT-w r1c4"]


def test_two_guests_who_are_uncovered_together_sit_in_the_order_that_is_legal():
    cafe = FakeCafe(PUBLISHED)
    cafe.play("red IT-m r1c2")
    with cafe.covering("r0c3", "r2c3"):
        cafe.play("blue IT-w r2c3 IT-m r0c3")
    assert quietly_booked(cafe) == ["red IT-m r1c2", "blue IT-w r2c3 IT-m r0c3"]


def test_a_second_guest_may_be_taken_back():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.place("red", "IT-w", "r1c4")
    cafe.take_back("red", "IT-w", "r1c4")
    assert (quietly_booked(cafe), cafe.to_play) == (ROUND[:1], "red")


@EITHER_HANDS
def test_a_lone_first_guest_may_wait_a_minute_for_company(open_hands):
    cafe = FakeCafe(PUBLISHED, open_hands=open_hands, blue="CN-w CN-m ES-m GB-w IT-w")
    cafe.play("red IT-m r0c3 IT-w r1c4")
    cafe.place("blue", "CN-w", "r0c9")
    cafe.wait(A_LONG_THINK)
    assert (cafe.verdict.begun, cafe.to_play) == (Begun(pieces={"r0c9": ("CN-w",)}), "blue")
    cafe.place("blue", "CN-m", "r2c9")
    assert quietly_booked(cafe)[1:] == ["blue CN-w r0c9 CN-m r2c9"]


def test_with_hidden_hands_one_guest_keeps_the_turn_until_done_is_tapped():
    cafe = FakeCafe(TWO_GUESTS, open_hands=False)
    cafe.play(ROUND[0])
    cafe.wait(A_LONG_THINK)
    assert cafe.to_play == "red"
    cafe.referee_from(cafe.record)
    cafe.wait(1)
    assert cafe.to_play == "blue"
    cafe.play(ROUND[1])
    assert quietly_booked(cafe) == ROUND


def test_with_hidden_hands_the_bar_ends_the_turn_before_it():
    cafe = FakeCafe(TWO_GUESTS, open_hands=False)
    cafe.play(ROUND[0], "blue ES-m r4c4")
    assert (quietly_booked(cafe), cafe.to_play) == ([ROUND[0], "blue ES-m r4c4"], "red")


@pytest.mark.parametrize("chairs", [("r0c3", "r1c2", "r2c3"), ("r2c3", "r1c2", "r0c3")], ids=["downwards", "upwards"])
def test_two_guests_who_each_move_up_a_chair_keep_their_order(chairs):
    behind, middle, ahead = chairs
    cafe = FakeCafe(PUBLISHED, blue="IT-w joker-w CN-w ES-m GB-w")
    cafe.play("red IT-m r1c4")
    cafe.place("blue", "IT-w", middle)
    cafe.place("blue", "joker-w", behind)
    with cafe.reaching(*chairs):
        cafe.lift("IT-w", middle)
        cafe.lift("joker-w", behind)
        cafe.put("IT-w", ahead)
        cafe.put("joker-w", middle)
    assert quietly_booked(cafe) == ["red IT-m r1c4", f"blue IT-w {ahead} joker-w {middle}"]


def test_a_tile_that_was_seen_laid_elsewhere_is_not_also_the_one_behind_a_mug():
    cafe = FakeCafe(PUBLISHED, red="IT-m IT-w IT-m ES-w DE-m", blue="CN-w IT-w ES-m GB-w DE-w")
    cafe.play("red IT-m r0c3")
    with cafe.covering("r2c3"):
        cafe.play("blue CN-w r4c4", "red IT-w r1c4", "blue ES-m r4c5")
        cafe.place("red", "IT-m", "r0c5")
    cafe.place("blue", "IT-w", "r2c3")
    assert quietly_booked(cafe)[-2:] == ["red IT-m r0c5", "blue IT-w r2c3"]


def test_two_guests_may_both_change_chairs_though_the_arm_uncovers_them_one_by_one():
    cafe = FakeCafe(PUBLISHED)
    cafe.place("red", "IT-m", "r0c3")
    cafe.place("red", "IT-w", "r1c4")
    with cafe.reaching("r1c2"), cafe.reaching("r0c3", "r1c4"), cafe.reaching("r2c3"):
        cafe.lift("IT-m", "r0c3")
        cafe.lift("IT-w", "r1c4")
        cafe.put("IT-m", "r2c3")
        cafe.put("IT-w", "r1c2")
    assert quietly_booked(cafe) == ["red IT-m r2c3 IT-w r1c2"]


def test_a_second_guest_behind_a_mug_is_told_by_the_hand_if_only_one_chair_is_hidden():
    cafe = FakeCafe(PUBLISHED)
    with cafe.covering("r1c4"):
        cafe.wait(12)
        cafe.play("red IT-m r0c3 IT-w r1c4", "blue IT-m r2c3")
        cafe.wait()
        guessed = cafe.turns
    cafe.wait()
    assert guessed == cafe.turns == ["red IT-m r0c3 IT-w r1c4", "blue IT-m r2c3"]
    assert cafe.interruptions == []


def test_a_tile_that_is_misread_in_the_hand_as_its_player_draws_is_no_second_guest_once_the_mug_lifts():
    cafe = FakeCafe(PUBLISHED)
    with cafe.covering("r1c4"):
        cafe.wait(12)
        cafe.place("red", "IT-m", "r0c3")
        with cafe.reaching(cafe.hand("red")):
            cafe.lift("IT-w", cafe.hand("red"))
            cafe.put("FR-w", cafe.hand("red"))
            cafe.put("RU-m", cafe.hand("red"))
        cafe.play("blue IT-w r2c3")
        cafe.wait()
        assert "red IT-m r0c3" in map(written, cafe.verdict.doubts[0].choices)
    cafe.wait()
    assert (cafe.turns, cafe.verdict.doubts, cafe.calls) == (["red IT-m r0c3", "blue IT-w r2c3"], (), [])


def test_a_guess_behind_a_mug_is_asked_about_until_the_mug_lifts_and_puts_it_right():
    cafe = FakeCafe(PUBLISHED)
    with cafe.covering("r1c2", "r1c4"):
        cafe.wait(12)
        cafe.play("red IT-m r0c3 IT-w r1c4", "blue CN-w r4c4")
        cafe.play("red CN-m r4c5", "blue ES-m r4c6", "red RU-m r4c7", "blue GB-w r4c8", "red TR-w r5c4")
        cafe.play("blue US-m r5c5", "red CU-w r5c6")
        [doubt] = cafe.verdict.doubts
        assert {written(choice) for choice in doubt.choices} >= {f"red IT-m r0c3 IT-w {at}" for at in ("r1c2", "r1c4")}
        later = cafe.turns[1:]
    cafe.wait(10)
    assert (cafe.turns, cafe.errands, cafe.verdict.doubts) == (["red IT-m r0c3 IT-w r1c4", *later], set(), ())


def test_two_guests_who_are_taken_back_and_seated_again_are_no_turn_that_was_missed():
    cafe = FakeCafe(PUBLISHED)
    guests = [("IT-m", "r0c3"), ("IT-w", "r1c4")]
    for act in (cafe.place, cafe.take_back, cafe.place):
        for guest in guests:
            act("red", *guest)
        cafe.wait(2)
    cafe.draw("red", 2)
    cafe.play("blue IT-m r2c3", "blue CN-w r4c4")
    cafe.wait()
    assert cafe.calls == [("blue", "out-of-turn")]
