"""Whatever keeps the camera from seeing Savannah Café, or upsets its board."""

import pytest

from companion.games.following import Begun
from tests.tracking.fake_race import PILE, ROUND, FakeRace, after_a_round, written
from tests.tracking.fake_table import A_LONG_THINK
from vision.sight import Trouble


def test_the_pawns_of_a_colour_that_is_not_playing_are_ignored():
    race = FakeRace()
    race.move("yellow-lion", 9, 14)
    race.play(*ROUND)
    assert (race.turns, race.interruptions) == (ROUND, [])


def test_a_pawn_under_a_mug_or_another_pawn_has_not_left():
    race = after_a_round()
    race.buried.add("red-gazelle")
    with race.covering("5", "6"):
        race.wait(A_LONG_THINK)
        race.play("red hippo-1-2 4")
        assert (race.turns, race.errands, race.interruptions) == ([*ROUND, "red hippo-1-2 4"], set(), [])


def test_a_pawn_that_arrives_has_left_its_hidden_space():
    race = after_a_round()
    with race.covering("6"):
        race.play("red lion-1-4 9")
        assert (race.turns, race.interruptions) == ([*ROUND, "red lion-1-4 9"], [])


def test_a_move_under_a_resting_arm_is_put_right_when_the_arm_lifts():
    race = after_a_round()
    with race.covering("7", "8", "9", "10"):
        race.play("red lion-1-4 9", "blue lion-1 3")
        race.wait()
    race.wait()
    assert (race.turns, race.calls) == ([*ROUND, "red lion-1-4 9", "blue lion-1 3"], [])


def test_a_pawn_that_is_slid_under_another_is_a_question_at_most():
    race = after_a_round(blue_lion=8)
    race.lay("lion-1-4")
    race.buried.add("red-lion")
    race.move("red-lion", 8)
    race.play("blue hippo-1-2 7")
    race.wait()
    assert (race.turns, race.calls) == ([*ROUND, "red lion-1-4 8", "blue hippo-1-2 7"], [])


def test_a_doubtful_glimpse_of_a_pawn_elsewhere_is_no_move():
    race = after_a_round()
    race.put("red-lion", "15", sureness=0.3)
    race.wait(20)
    assert (race.turns, race.interruptions) == (ROUND, [])


def test_a_blurred_card_is_told_by_the_move_that_follows():
    race = FakeRace()
    race.lay("lion-1", sureness=0.4, rivals=("lion-1-4",))
    race.move("red-lion", 6)
    race.wait()
    assert (race.turns, race.interruptions) == (["red lion-1-4 6"], [])


def test_a_blurred_card_that_the_move_does_not_tell_is_asked_about_once():
    race = FakeRace()
    race.lay("lion-1", sureness=0.4, rivals=("lion-1-4",))
    race.move("red-lion", 3)
    race.play("blue hippo-1-2 5", "red gazelle-0")
    [question] = race.questions
    assert [written(choice) for choice in question.choices] == ["red lion-1 3", "red lion-1-4 3"]


@pytest.mark.parametrize(
    "hidden",
    [["red gazelle-1-9 8"], ["red gazelle-1-9 8", "blue lion-1-4 5"], ["red gazelle-0", "blue lion-1-4 5"]],
    ids=["one turn", "two turns", "grazing and a move"],
)
def test_turns_behind_a_head_are_worked_out_and_never_a_foul(hidden):
    race = after_a_round()
    with race.troubled(Trouble.NO_BOARD):
        race.play(*hidden)
    race.wait()
    assert (race.turns, race.calls) == (ROUND + hidden, [])
    # Only a turn that moved nothing could have been played with another card.
    assert [question.step for question in race.questions] == ([2] if "red gazelle-0" in hidden else [])


def test_a_missed_grazing_card_is_implied_by_the_next_players_move():
    race = after_a_round()
    with race.covering(PILE):
        race.play("red gazelle-0")
        race.lay("lion-1-4")
    race.move("blue-lion", 5)
    race.wait()
    assert (race.turns, race.calls) == ([*ROUND, "red gazelle-0", "blue lion-1-4 5"], [])


def test_a_whole_round_with_the_pile_behind_the_teapot_is_no_foul():
    race = after_a_round()
    with race.covering(PILE):
        race.play("red gazelle-1-9 8", "blue lion-1-4 5", "red hippo-1-2 4")
        race.wait()
    race.wait()
    assert (race.turns, race.calls) == ([*ROUND, "red gazelle-1-9 8", "blue lion-1-4 5", "red hippo-1-2 4"], [])


def test_a_minute_with_the_lights_off_changes_nothing():
    race = after_a_round()
    race.lay("lion-1")
    with race.troubled(Trouble.DARK):
        race.wait(1)
        assert race.phase == "watching"
        race.wait(60)
        assert (race.phase, race.turns) == ("cant-see", ROUND)
    race.wait(1)
    assert (race.phase, race.verdict.begun) == ("watching", Begun("lion-1"))
    race.move("red-lion", 7)
    assert (race.turns, race.interruptions) == ([*ROUND, "red lion-1 7"], [])


def test_time_in_the_dark_does_not_count_towards_a_foul():
    race = FakeRace()
    race.lay("lion-1")
    race.move("red-lion", 5)
    with race.troubled(Trouble.DARK):
        race.wait(60)
    race.move("red-lion", 3)
    assert (race.turns, race.calls) == (["red lion-1 3"], [])


@pytest.mark.parametrize("pause", [0, 5], ids=["quickly", "slowly"])
def test_scattered_pawns_are_listed_and_play_goes_on_once_they_are_back(pause):
    race = after_a_round(red_gazelle=12, blue_lion=15)
    homes = {"red-lion": 6, "blue-hippo": 5, "red-gazelle": 12, "blue-lion": 15}
    with race.troubled(Trouble.NO_BOARD):
        for pawn, space in zip(homes, (19, 11, 8, None), strict=True):
            race.move(pawn, space)
    race.wait()
    assert (race.phase, race.errands) == ("lost", {(str(space), pawn) for pawn, space in homes.items()})
    assert race.verdict.seen["19"] == ("red-lion",)
    for pawn, space in homes.items():
        race.move(pawn, space)
        race.wait(pause)
    race.play("red lion-1 7")
    assert (race.phase, race.turns, race.calls) == ("watching", [*ROUND, "red lion-1 7"], [])


def test_play_goes_on_while_a_stray_pawn_waits_to_be_put_back():
    race = after_a_round()
    race.move("blue-gazelle", 12)
    race.wait()
    later = ["red lion-1 7", "blue lion-1 3", "red hippo-1-2 4", "blue hippo-1-2 6", "red gazelle-0", "blue lion-1-4 5"]
    race.play(*later)
    race.wait()
    race.move("blue-gazelle", 1)
    race.wait()
    assert (race.phase, race.turns, race.calls) == ("watching", ROUND + later, [])


def test_a_board_swept_bare_says_so():
    race = after_a_round()
    with race.troubled(Trouble.NO_BOARD):
        for pawn in race.start.spaces:
            race.move(pawn.name, None)
    race.wait()
    assert (race.phase, len(race.errands), race.calls) == ("lost", 6, [])


def test_a_hidden_card_is_guessed_for_a_pawn_that_was_moved_long_before_it():
    race = after_a_round()
    race.move("red-hippo", 4)
    race.wait(10)
    with race.covering(PILE):
        race.lay("hippo-1-2")
        race.wait(2)
        race.play("blue hippo-1-2 7")
    race.wait(2)
    race.play("red lion-1-4 8")
    race.wait()
    assert race.turns == [*ROUND, "red hippo-1-2 4", "blue hippo-1-2 7", "red lion-1-4 8"]
    assert race.interruptions == []


def test_the_guess_at_a_hidden_turn_stands_when_its_pawn_moves_on():
    race = after_a_round()
    with race.covering(PILE):
        race.play("red gazelle-1-9 2")
        race.wait(2)
        race.play("blue lion-1-4 5")
    race.wait(3)
    race.play("red gazelle-1-9 8")
    race.wait()
    assert (race.turns[2:], race.calls) == (["red gazelle-1-9 2", "blue lion-1-4 5", "red gazelle-1-9 8"], [])


def test_a_lion_that_moved_unseen_and_was_roared_back_is_not_called_for_standing_still():
    race = FakeRace(red_lion=7, blue_hippo=7)
    with race.covering("8"):
        race.play("red lion-1 8", "blue hippo-roar red-lion 7")
        race.wait()
    assert race.calls == []


def test_a_hidden_card_that_moved_nothing_or_the_same_lion_is_marked_as_a_guess():
    race = FakeRace(("red", "blue", "green"), blue_lion=9)
    with race.troubled(Trouble.NO_BOARD):
        race.play("red hippo-roar blue-lion 7", "blue lion-1-4 11")
    race.wait()
    [doubt] = [doubt for doubt in race.verdict.doubts if doubt.step == 0]
    assert "red hippo-roar blue-lion 7" in map(written, doubt.choices)


def test_a_whole_round_is_worked_out_behind_a_head_that_came_down_in_mid_move():
    race = FakeRace(("red", "blue", "green"), red_lion=13, blue_hippo=7)
    hidden = ["blue hippo-1-2 9", "green gazelle-1-9 8", "red hippo-1-2 5"]
    race.lay("lion-1-4")
    race.move("red-lion", None)
    with race.troubled(Trouble.NO_BOARD):
        race.move("red-lion", 17)
        race.play(*hidden)
    race.wait()
    assert (race.turns, race.calls) == (["red lion-1-4 17", *hidden], [])
