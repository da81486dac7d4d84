"""Savannah Café's setting up, undo, restart and finish."""

import pytest

from tests.tracking.fake_race import PILE, ROUND, FakeRace, after_a_round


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


def test_the_same_card_again_during_a_restart_is_told_by_its_move():
    race = after_a_round()
    with race.switched_off():
        race.play("red hippo-1-2 4")
    race.wait()
    assert (race.phase, race.turns, race.interruptions) == ("watching", [*ROUND, "red hippo-1-2 4"], [])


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


def test_a_finishing_pawn_before_its_card_wins_when_the_card_shows():
    race = FakeRace(red_lion=19)
    race.move("red-lion", 22)
    race.wait(2)
    assert race.phase != "ended"
    race.lay("lion-1-4")
    race.wait()
    assert (race.phase, race.turns) == ("ended", ["red lion-1-4 22"])


def test_an_undone_finish_is_not_booked_again():
    race = FakeRace(red_lion=19)
    race.play("red lion-1-4 22")
    race.wait()
    race.undo()
    race.wait()
    assert (race.phase, race.turns) == ("waiting", [])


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


def test_the_first_card_starts_the_game_though_the_arm_that_follows_it_covers_every_pawn():
    race = FakeRace(ready=False)
    for pawn, space in race.start.spaces.items():
        race.put(pawn.name, str(space))
    with race.covering("1", "2", "3"):
        race.lay("lion-1-4")
    race.move("red-lion", 6)
    race.wait()
    assert (race.turns, race.interruptions) == (["red lion-1-4 6"], [])
