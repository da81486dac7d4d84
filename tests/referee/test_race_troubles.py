"""Savannah Café's start and end, and whatever keeps the camera from seeing the play between them."""

import pytest

from companion.games.following import Begun
from tests.referee.fake_race import PILE, FakeRace, written
from tests.referee.fake_table import A_LONG_THINK
from vision.sight import Trouble

ROUND = ["red lion-1-4 6", "blue hippo-1-2 5"]


def after_a_round(**spaces):
    race = FakeRace(**spaces)
    race.play(*ROUND)
    return race


def test_a_new_game_lists_what_is_missing_and_starts_by_itself():
    race = FakeRace(ready=False)
    assert race.errands == {(str(space), pawn.name) for pawn, space in race.start.spaces.items()}
    for pawn, space in race.start.spaces.items():
        race.move(pawn.name, 9)
        race.wait()
        race.move(pawn.name, space)
        assert (str(space), pawn.name) not in race.errands
    race.play(*ROUND)
    assert (race.phase, race.turns, race.interruptions) == ("watching", ROUND, [])


@pytest.mark.parametrize("space", [1, 4, 12])
def test_a_wrong_start_is_an_errand_and_no_foul(space):
    race = FakeRace()
    race.move("blue-hippo", space)
    race.wait(20)
    assert (race.phase, race.errands) == ("waiting", {("3", "blue-hippo")})
    race.move("blue-hippo", 3)
    race.play(*ROUND)
    assert (race.turns, race.interruptions) == (ROUND, [])


def test_a_rematch_waits_for_the_old_discards_and_pawns_to_be_cleared():
    race = after_a_round()
    race.referee_from(race.record.first(0))
    race.wait()
    assert race.errands == {("2", "red-lion"), ("3", "blue-hippo"), (PILE, None)}
    race.gather_pile()
    race.move("red-lion", 2)
    race.move("blue-hippo", 3)
    race.play("red hippo-1-2 4")
    assert (race.turns, race.interruptions) == (["red hippo-1-2 4"], [])


def test_cards_that_show_while_the_deck_is_shuffled_and_dealt_are_no_turn():
    race = FakeRace(ready=False)
    for card in ("lion-1", "gazelle-0"):
        race.lay(card)
        race.wait()
    race.gather_pile()
    for pawn, space in race.start.spaces.items():
        race.move(pawn.name, space)
    race.play(*ROUND)
    assert (race.turns, race.interruptions) == (ROUND, [])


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
    assert [question.step for question in race.questions] == ([2] if len(hidden) == 2 else [])
    assert all(1 <= len(question.choices) <= 3 for question in race.questions)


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


def test_a_board_swept_bare_says_so():
    race = after_a_round()
    with race.troubled(Trouble.NO_BOARD):
        for pawn in race.start.spaces:
            race.move(pawn.name, None)
    race.wait()
    assert (race.phase, len(race.errands), race.calls) == ("lost", 6, [])


def test_an_undone_move_is_not_booked_again_and_the_table_is_told_what_to_put_back():
    race = after_a_round()
    race.undo()
    race.wait(20)
    assert (race.phase, race.turns) == ("waiting", ROUND[:1])
    assert race.errands == {("3", "blue-hippo"), (PILE, "lion-1-4")}
    race.take_card_back()
    race.move("blue-hippo", 3)
    race.play("blue lion-1 3")
    assert (race.turns, race.interruptions) == ([ROUND[0], "blue lion-1 3"], [])


@pytest.mark.parametrize("turns", [["red lion-1 3", "blue lion-1 3"], ["red gazelle-0", "blue gazelle-0"]])
def test_undoing_the_second_of_two_like_cards_lets_play_go_on(turns):
    race = FakeRace()
    race.play(*turns)
    race.undo()
    race.take_card_back()
    race.move("blue-lion", 2)
    race.play("blue hippo-1-2 4")
    race.wait()
    assert (race.turns, race.interruptions) == ([turns[0], "blue hippo-1-2 4"], [])


@pytest.mark.parametrize("meanwhile", [[], ["red lion-1 7"], ["red gazelle-0"]])
def test_a_restart_goes_on_from_the_record_and_catches_up_a_turn(meanwhile):
    race = after_a_round()
    with race.switched_off():
        race.play(*meanwhile)
    race.wait()
    assert (race.phase, race.turns, race.calls) == ("watching", ROUND + meanwhile, [])


def test_the_same_card_again_during_a_restart_looks_like_a_stray_pawn_and_books_nothing():
    race = after_a_round()
    with race.switched_off():
        race.play("red hippo-1-2 4")
    race.wait()
    assert (race.phase, race.turns, race.errands, race.calls) == ("waiting", ROUND, {("3", "red-hippo")}, [])


def test_a_restart_between_card_and_move_loses_nothing():
    race = after_a_round()
    race.lay("lion-1")
    with race.switched_off():
        race.wait()
    race.move("red-lion", 7)
    assert (race.turns, race.interruptions) == ([*ROUND, "red lion-1 7"], [])


def test_a_restart_with_an_eaten_gazelle_still_lying_goes_on():
    race = FakeRace(blue_gazelle=6)
    race.play(ROUND[0])
    with race.switched_off():
        race.wait()
    race.play(ROUND[1])
    assert (race.turns, race.errands, race.interruptions) == (ROUND, {("1", "blue-gazelle")}, [])


def test_a_game_that_is_laid_out_again_next_day_waits_and_accuses_nobody():
    race = after_a_round()
    with race.switched_off():
        race.gather_pile()
        race.move("red-lion", 2)
        race.move("blue-hippo", 3)
    race.wait(20)
    assert (race.phase, race.errands) == ("waiting", {("6", "red-lion"), ("5", "blue-hippo"), (PILE, "hippo-1-2")})
    race.move("red-lion", 6)
    race.move("blue-hippo", 5)
    race.lay("hippo-1-2")
    race.play("red lion-1 7")
    assert (race.turns, race.interruptions) == ([*ROUND, "red lion-1 7"], [])


def test_the_finishing_turn_ends_the_game_and_clearing_the_board_changes_nothing():
    race = FakeRace(red_lion=19)
    race.lay("lion-1-4")
    race.move("red-lion", 22)
    assert race.phase == "watching"
    race.wait(2)
    assert (race.phase, race.position.winners) == ("ended", ("red",))
    race.gather_pile()
    race.move("red-lion", 2)
    race.wait()
    assert (race.phase, race.turns, race.interruptions) == ("ended", ["red lion-1-4 22"], [])


def test_a_pawn_that_only_touches_the_cafe_has_not_won():
    race = FakeRace(red_lion=19)
    race.lay("lion-1-4")
    race.move("red-lion", 22, 21)
    race.wait()
    assert (race.phase, race.turns) == ("watching", ["red lion-1-4 21"])


def test_a_winner_who_waves_the_pawn_about_has_still_won():
    race = FakeRace(red_lion=19)
    race.lay("lion-1-4")
    race.move("red-lion", 22, None)
    race.wait()
    assert (race.phase, race.position.winners) == ("ended", ("red",))
