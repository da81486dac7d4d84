"""A real foul in Savannah Café must never be laid on the player before."""

import pytest

from tests.tracking.fake_race import PILE, FakeRace, after_a_round

THREE = ("red", "blue", "green")


@pytest.mark.parametrize("pawn", ["red-gazelle", "red-hippo"])
def test_whoever_grazes_is_not_blamed_for_a_pawn_that_moves_when_the_turn_is_over(pawn):
    race = after_a_round()
    race.play("red gazelle-0")
    race.wait(2.4)
    race.move(pawn, 4)
    race.wait(3.4)
    race.lay("hippo-1-2" if pawn == "red-hippo" else "gazelle-1-9")
    race.wait()
    assert race.calls == [("blue", "wrong-colour")]


def test_a_pawn_counted_slowly_too_far_before_its_card_is_called():
    race = after_a_round()
    race.move("red-lion", 7)
    race.wait(3)
    race.move("red-lion", 11)
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == [("red", "too-far")]


def test_a_lion_moved_too_far_after_a_roar_and_then_mended_has_not_gone_backwards():
    race = FakeRace(blue_lion=12)
    race.play("red hippo-roar blue-lion 5")
    race.wait(3)
    race.move("blue-lion", 10)
    race.lay("lion-1-4")
    race.wait(2)
    race.move("blue-lion", 9)
    race.wait()
    race.play("red gazelle-0")
    race.wait()
    assert (race.calls, race.turns) == ([], ["red hippo-roar blue-lion 5", "blue lion-1-4 9", "red gazelle-0"])


def test_a_wrong_pawn_moved_long_before_its_card_does_not_make_an_earlier_card_a_nudge():
    race = FakeRace(players=THREE)
    race.play("red lion-1-4 4")
    race.nudge_pile()
    race.move("blue-lion", 3)
    race.wait(2)
    race.play("green lion-1-4 6")
    race.wait(3)
    race.move("green-lion", 9)
    race.wait(5.2)
    race.lay("lion-1-4")
    race.wait()
    assert (race.turns[1:], race.calls) == (["blue lion-1-4 3", "green lion-1-4 6"], [("red", "wrong-colour")])


def test_a_grazing_turn_can_be_hidden_in_less_time_than_one_that_moves_a_pawn():
    race = FakeRace(players=THREE)
    with race.covering(PILE):
        race.lay("gazelle-0")
        race.wait(0.4)
        race.lay("gazelle-0")
    race.wait(2)
    race.play("green lion-1-4 5")
    race.wait()
    assert (race.calls, race.turns) == ([], ["red gazelle-0", "blue gazelle-0", "green lion-1-4 5"])


def test_nobody_innocent_is_accused_after_a_card_was_passed_over_however_briskly_play_goes_on():
    race = after_a_round()
    race.lay("gazelle-1-9")
    race.lay("hippo-1-2")
    race.move("red-hippo", 4)
    for lion, space in [("blue", 3), ("red", 7), ("blue", 4), ("red", 8), ("blue", 12)]:
        race.lay("lion-1")
        race.move(f"{lion}-lion", space)
    race.wait()
    assert race.turns[2:] == ["red hippo-1-2 4", "blue lion-1 3", "red lion-1 7", "blue lion-1 4", "red lion-1 8"]
    assert set(race.calls) <= {("blue", "too-far")}


@pytest.mark.parametrize("turn", ["green lion-1-4 5", "green hippo-roar blue-lion 4"])
def test_a_move_that_another_player_may_have_made_out_of_turn_is_called_with_nobody_named(turn):
    race = FakeRace(THREE, red_lion=6, blue_lion=7)
    race.play("red hippo-1-2 4", turn)
    race.wait()
    assert not race.verdict.foul.culprit_known
    assert str(race.verdict.foul.breach.rule).startswith("It is Blue's turn. ")


def test_a_move_that_would_be_wrong_for_anybody_names_the_player_in_turn():
    race = FakeRace(THREE)
    race.play("red hippo-1-2 4", "blue lion-1 5")
    race.wait()
    assert (race.foul, race.verdict.foul.culprit_known) == (("blue", "too-far"), True)


def test_a_wrong_pawn_that_may_also_have_been_moved_out_of_turn_is_called_with_nobody_named():
    race = FakeRace(THREE)
    race.play("red lion-1 3")
    race.lay("hippo-1-2")
    race.move("green-gazelle", 3)
    race.wait()
    assert not race.verdict.foul.culprit_known
