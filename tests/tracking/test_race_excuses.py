"""Stories that would fit the table of Savannah Café, but not what was seen on the way."""

import pytest

from tests.tracking.fake_race import PILE, ROUND, FakeRace, after_a_round
from vision.sight import Trouble

GLIMPSE = {"sureness": 0.25}


def test_a_space_that_was_counted_past_does_not_excuse_the_next_foul():
    race = FakeRace(red_lion=12)
    race.lay("lion-1-4")
    race.move("red-lion", 13, 14, 15, 16)
    race.play("blue hippo-roar red-lion 7")
    race.wait()
    assert (race.turns, race.calls) == (["red lion-1-4 16"], [("blue", "too-far")])


def test_a_blind_spell_does_not_excuse_a_pawn_that_was_seen_in_place_after_it():
    race = after_a_round()
    with race.troubled(Trouble.NO_BOARD):
        race.wait(8)
    race.play("red lion-1 7", "blue gazelle-0")
    race.lay("lion-1-4")
    race.move("blue-lion", 5)
    race.wait()
    assert (race.calls, race.questions) == ([("red", "wrong-colour")], [])


def test_a_pawn_moved_wrongly_before_its_card_is_called_when_the_card_comes():
    race = after_a_round()
    race.move("red-lion", 12)
    race.wait(10)
    race.lay("lion-1-4")
    race.wait()
    assert (race.phase, race.foul) == ("watching", ("red", "too-far"))


def test_a_foul_just_before_the_same_card_again_is_no_nudged_pile():
    race = after_a_round()
    race.move("red-lion", 8)
    race.lay("hippo-1-2")
    race.wait()
    assert race.calls == [("red", "wrong-animal")]


def test_the_roarer_is_not_blamed_for_the_next_players_early_lion():
    race = FakeRace(players=("red", "blue", "green"), blue_lion=5, green_lion=9)
    race.play("red hippo-roar green-lion 6")
    race.wait(3)
    race.move("blue-lion", 11)
    race.wait()
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == [("blue", "too-far")]


def test_a_gazelle_that_has_been_home_is_no_longer_excused_where_it_was_eaten():
    race = FakeRace(blue_gazelle=5)
    race.play("red lion-1-4 5")
    race.move("blue-gazelle", 1)
    race.play("blue hippo-1-2 4", "red hippo-1-2 4")
    race.wait()
    race.lay("lion-1-4")
    race.move("blue-gazelle", 5)
    race.wait()
    assert race.calls == [("blue", "wrong-animal")]


def test_a_fallen_pawn_has_been_where_it_lay_though_it_was_only_glimpsed():
    race = FakeRace(blue_lion=9)
    race.lay("hippo-roar")
    race.move("blue-lion", 6, **GLIMPSE)
    race.wait(4)
    race.lay("lion-1-4")
    race.move("blue-lion", None)
    race.move("blue-lion", 8)
    race.play("red hippo-1-2 5")
    race.wait()
    assert (race.turns, race.interruptions) == (
        ["red hippo-roar blue-lion 6", "blue lion-1-4 8", "red hippo-1-2 5"],
        [],
    )


def test_a_move_that_is_too_far_from_wherever_a_glimpsed_pawn_can_have_been_is_called():
    race = FakeRace()
    race.lay("lion-1-4")
    race.move("red-lion", 5, **GLIMPSE)
    race.play("blue hippo-1-2 5", "red lion-1-4 10")
    race.wait(10)
    assert (race.turns, race.calls) == (["red lion-1-4 5", "blue hippo-1-2 5"], [("red", "too-far")])


def test_a_turn_that_was_missed_is_guessed_before_more_cards_bury_it():
    race = FakeRace(players=("red", "blue", "green"), red_lion=7)
    with race.troubled(Trouble.NO_BOARD):
        race.play("red gazelle-0", "blue hippo-roar red-lion 3", "green gazelle-0")
        race.wait(3)
    race.wait()
    race.play("red gazelle-0")
    race.wait()
    assert race.turns == ["red gazelle-0", "blue hippo-roar red-lion 3", "green gazelle-0", "red gazelle-0"]
    assert (bool(race.questions), race.calls) == (True, [])


def test_a_winner_who_never_lays_the_card_wins_with_the_only_one_that_reaches():
    race = after_a_round(red_gazelle=17)
    race.move("red-gazelle", 22)
    assert (race.phase, race.turns) == ("watching", ROUND)
    race.wait()
    assert (race.phase, race.turns, race.interruptions) == ("ended", [*ROUND, "red gazelle-1-9 22"], [])


def test_a_player_is_not_blamed_when_the_next_one_moves_their_pawn_before_showing_a_card():
    race = FakeRace()
    race.play("red lion-1 3")
    race.wait(3)
    race.move("red-lion", 5)
    race.wait(4)
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == [("blue", "wrong-colour")]


def test_a_card_laid_so_neatly_on_its_twin_that_it_passed_for_it_is_told_by_its_move():
    race = FakeRace()
    race.play("red gazelle-1-9 5")
    race.wait(5)
    race.lay_neatly_on_its_twin()
    race.move("blue-gazelle", 8)
    race.wait(3)
    race.lay("lion-1-4")
    race.wait()
    race.move("red-lion", 4)
    assert (race.turns, race.calls) == (["red gazelle-1-9 5", "blue gazelle-1-9 8", "red lion-1-4 4"], [])
    assert race.questions == []


def test_the_last_card_does_not_excuse_the_wrong_animal_if_the_pile_has_not_stirred():
    race = FakeRace()
    race.play("red gazelle-1-9 5")
    race.wait(5)
    race.move("blue-gazelle", 8)
    race.wait(3)
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == [("blue", "wrong-animal")]


def test_a_card_that_shows_again_after_a_take_back_has_no_twin_on_it():
    race = FakeRace(red_lion=9)
    race.play("red gazelle-0")
    race.lay("hippo-1-2")
    race.wait(3)
    race.take_card_back()
    race.wait(3)
    race.lay("lion-1")
    race.move("red-lion", 10)
    race.wait()
    assert race.calls == [("blue", "wrong-colour")]


def test_a_turn_ended_on_a_hidden_space_if_the_players_put_the_pawn_back_there_and_play_on():
    race = after_a_round()
    with race.covering("7"):
        race.play("red lion-1-4 7")
        race.move("red-lion", 10)
        race.play("blue lion-1-4 4")
    race.move("red-lion", 7)
    race.play("red hippo-1-2 4", "blue lion-1 5", "red gazelle-0")
    race.wait()
    turns = ["red lion-1-4 7", "blue lion-1-4 4", "red hippo-1-2 4", "blue lion-1 5", "red gazelle-0"]
    assert (race.turns, race.calls, race.phase) == ([*ROUND, *turns], [], "watching")


def test_a_sweep_that_moves_one_pawn_and_takes_another_off_the_track_is_no_foul():
    race = after_a_round(red_gazelle=15)
    race.play("red gazelle-0")
    with race.reaching("3", "4", "15"):
        race.lift("red-gazelle", "15")
        race.lift("red-hippo", "3")
        race.put("red-hippo", "4")
    race.wait()
    assert (race.phase, race.calls, race.errands) == ("lost", [], {("3", "red-hippo"), ("15", "red-gazelle")})


def test_a_pawn_that_is_only_glimpsed_may_be_moved_and_then_roared_back_to_where_it_stood():
    race = FakeRace(red_lion=8)
    race.lay("lion-1")
    race.move("red-lion", 9, **GLIMPSE)
    race.wait(4)
    race.lay("hippo-roar")
    race.move("red-lion", 8)
    race.play("red gazelle-0")
    race.wait()
    assert (race.turns, race.interruptions) == (["red lion-1 9", "blue hippo-roar red-lion 8", "red gazelle-0"], [])


def test_a_hidden_card_may_have_come_after_its_pawn():
    race = after_a_round()
    race.move("red-hippo", 4)
    race.wait(3)
    with race.troubled(Trouble.NO_BOARD):
        race.lay("hippo-1-2")
        race.play("blue lion-1-4 4")
    race.wait()
    assert (race.turns, race.calls) == ([*ROUND, "red hippo-1-2 4", "blue lion-1-4 4"], [])


def test_a_pile_that_stays_out_of_sight_is_asked_for():
    race = after_a_round()
    with race.covering(PILE):
        race.play("red lion-1 7", "blue lion-1-4 4")
        race.wait(30)
        assert (len(race.turns), race.errands) == (4, {(PILE, None)})
    race.wait()
    assert (race.phase, race.turns[-1], race.calls) == ("watching", "blue lion-1-4 4", [])


def test_a_new_card_that_lies_just_like_its_twin_two_below_is_no_take_back():
    race = FakeRace(players=("red", "blue", "green"))
    turns = ["red hippo-1-2 5", "blue lion-1 3", "green hippo-1-2 4", "red lion-1-4 6"]
    race.play(*turns[:2])
    # To the reader, the one looks just like the other.
    race.take_card_back()
    race.move("green-hippo", 4)
    race.play(turns[3])
    race.wait()
    assert (race.turns, race.interruptions) == (turns, [])


@pytest.mark.parametrize("sureness", [0.78, 0.55])
def test_a_pawn_that_leaves_a_faint_lookalike_behind_does_not_make_the_next_move_a_foul(sureness):
    race = FakeRace(red_lion=5, blue_hippo=8)
    race.put("red-lion", "5", sureness=0.2)
    race.lay("lion-1-4")
    with race.reaching("5"):
        race.lift("red-lion", "5")
    race.carry("red-lion", None, "6", sureness=sureness)
    race.move("blue-hippo", 9)
    race.wait()
    assert race.calls == []


def test_a_pawn_that_has_gone_out_of_sight_does_not_make_the_next_move_a_foul():
    race = FakeRace(red_lion=6)
    race.lay("lion-1-4")
    race.move("red-lion", None)
    race.move("blue-gazelle", 5)
    race.wait()
    assert race.calls == []


def test_whoever_grazes_is_not_blamed_for_a_pawn_of_another_colour_and_kind():
    race = FakeRace(players=("red", "blue", "green"))
    race.lay("gazelle-0")
    race.move("green-lion", 6)
    race.wait(4)
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == [("blue", "wrong-colour")]


def test_a_pawn_that_moves_while_the_pile_is_out_of_sight_is_not_blamed_on_the_card_before():
    race = FakeRace(red_lion=6)
    race.play("red hippo-1-2 5")
    with race.covering(PILE):
        race.play("blue hippo-roar red-lion 2")
        race.wait(25)
        race.move("red-hippo", 7)
        race.wait()
    assert race.calls == []


def test_a_glimpse_of_a_pawn_elsewhere_does_not_rule_out_that_its_move_was_hidden():
    race = FakeRace(red_hippo=8)
    with race.covering("9"):
        race.play("red hippo-1-2 9")
        race.carry("red-hippo", None, "1", sureness=0.3)
        race.wait(3)
        race.play("blue gazelle-1-9 8")
        race.wait(10)
        assert (race.phase, race.turns) == ("watching", ["red hippo-1-2 9", "blue gazelle-1-9 8"])


def test_a_vanished_pawn_is_guessed_to_be_behind_the_mug_rather_than_in_a_heap_that_a_hand_passed_over():
    race = FakeRace(red_lion=9, blue_hippo=10)
    with race.covering("12"):
        race.wait(10)
        race.lay("lion-1-4")
        with race.reaching("10"):
            race.move("red-lion", 12)
        race.play("blue gazelle-0")
        race.wait()
        assert (race.turns, len(race.questions)) == (["red lion-1-4 12", "blue gazelle-0"], 1)


def test_a_pawn_that_has_plainly_shown_since_a_guess_can_go_too_far():
    race = FakeRace(red_lion=9)
    with race.covering("12"):
        race.play("red lion-1-4 12", "blue hippo-1-2 4", "red hippo-1-2 4", "blue lion-1 3", "red lion-1 13")
    race.play("blue hippo-1-2 5", "red hippo-1-2 5", "blue gazelle-0", "red lion-1-4 19")
    race.wait(10)
    assert (race.turns[0], race.turns[4], race.calls) == ("red lion-1-4 12", "red lion-1 13", [("red", "too-far")])


def test_a_foul_is_not_laid_on_a_player_whose_turn_may_have_gone_unseen_before_the_pile_was_gathered():
    race = FakeRace()
    turns = race.start.cards.deck.count(None) - 2
    race.play(*(f"{('red', 'blue')[turn % 2]} {('gazelle-0', 'hippo-roar')[turn % 2]}" for turn in range(turns)))
    skipped, culprit = race.position.turn, race.position.left_of(race.position.turn)
    with race.covering(PILE):
        race.play(f"{skipped} gazelle-0")
        race.gather_pile()
    race.wait(2)
    race.play(f"{culprit} gazelle-1-9 13")
    race.wait(10)
    assert (race.turns[-1], race.calls) == (f"{skipped} gazelle-0", [(culprit, "too-far")])


def test_a_foul_is_still_called_after_a_covered_pile_if_the_pawn_tells_whose_turn_it_is():
    race = after_a_round()
    with race.covering(PILE):
        race.wait(3)
        race.lay("gazelle-0")
    race.wait(2)
    race.play("blue gazelle-1-9 13")
    race.wait()
    assert race.calls == [("blue", "too-far")]


def test_a_hidden_turn_is_guessed_from_a_glimpse_of_a_pawn_whose_space_is_bare():
    race = FakeRace(red_gazelle=7)
    race.play(*ROUND)
    with race.covering(PILE, "7", "12"):
        race.lay("gazelle-1-9")
        race.move("red-gazelle", 12, **GLIMPSE)
        race.wait(2)
        race.lay("lion-1-4")
    race.move("blue-lion", 4)
    race.wait()
    assert race.turns == [*ROUND, "red gazelle-1-9 12", "blue lion-1-4 4"]


def test_a_pawn_that_plainly_showed_after_a_hidden_turn_can_prove_a_foul_rounds_later():
    race = after_a_round()
    with race.covering(PILE):
        race.play("red lion-1-4 9")
        race.wait(2)
        race.lay("hippo-1-2")
    race.move("blue-hippo", 6)
    race.play("red hippo-1-2 4", "blue gazelle-1-9 3", "red hippo-1-2 5", "blue gazelle-0", "red lion-1-4 16")
    race.wait()
    assert (race.turns[2], race.calls) == ("red lion-1-4 9", [("red", "too-far")])


def test_a_poorly_read_card_is_taken_for_the_one_that_fits_the_move():
    race = after_a_round()
    race.lay("gazelle-0", sureness=0.45)
    race.move("red-gazelle", 2)
    race.wait()
    assert (race.turns[-1], race.interruptions) == ("red gazelle-1-9 2", [])
