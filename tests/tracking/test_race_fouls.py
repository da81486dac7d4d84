"""Fouls in Savannah Café: called on the right player, only once they have lain still, and cleared when mended."""

import pytest

from tests.tracking.fake_race import FakeRace
from tests.tracking.fake_table import A_LONG_THINK

START = {"red_gazelle": 4, "red_lion": 7, "blue_lion": 13, "blue_hippo": 9}


def blue_to_play():
    race = FakeRace(**START)
    race.play("red hippo-1-2 5")
    return race


@pytest.mark.parametrize(
    ("kind", "card", "pawn", "wrong", "home", "mended"),
    [
        ("too-far", "lion-1-4", "blue-lion", 18, 13, "blue-lion 17"),
        ("too-far", "lion-1", "blue-lion", 15, 13, "blue-lion 14"),
        ("backwards", "hippo-1-2", "blue-hippo", 8, 9, "blue-hippo 10"),
        ("wrong-animal", "lion-1-4", "blue-hippo", 11, 9, "blue-lion 15"),
        ("wrong-colour", "lion-1-4", "red-lion", 9, 7, "blue-lion 15"),
        ("grazing", "gazelle-0", "blue-gazelle", 3, 1, ""),
        ("own-lion", "hippo-roar", "blue-lion", 10, 13, "red-lion 3"),
        ("wrong-animal", "hippo-roar", "blue-hippo", 11, 9, "red-lion 3"),
        ("forwards", "hippo-roar", "red-lion", 9, 7, "red-lion 3"),
        ("too-far", "hippo-roar", "red-lion", 1, 7, "red-lion 2"),
        ("too-far", "hippo-1-2", "blue-hippo", 12, 9, "blue-hippo 11"),
    ],
)
def test_a_foul_is_called_once_it_has_lain_still_and_cleared_when_mended(kind, card, pawn, wrong, home, mended):
    race = blue_to_play()
    race.lay(card)
    race.move(pawn, wrong)
    race.wait(1.4)
    assert race.calls == []
    race.wait()
    assert (race.foul, race.turns) == (("blue", kind), ["red hippo-1-2 5"])
    race.move(pawn, home)
    if mended:
        race.move(*mended.split())
    assert race.foul is None
    race.wait()
    assert (race.calls, race.questions) == ([("blue", kind)], [])
    assert (race.record.moves[1].card, race.position.turn) == (card, "red")


def test_a_call_gives_the_rule_and_the_remedy():
    race = FakeRace(red_lion=5)
    race.play("red lion-1-4 10")
    race.wait()
    words = "A 1-4 card moves a lion at most 4 spaces. Put Red's lion on 6, 7, 8 or 9."
    assert str(race.verdict.foul.breach.words) == words


def test_a_pawn_counted_too_far_is_a_foul_and_not_its_last_legal_stop():
    race = FakeRace()
    race.lay("lion-1-4")
    race.move("red-lion", 3, 4, 5, 6, 7)
    race.wait()
    assert (race.foul, race.turns) == (("red", "too-far"), [])


def test_a_pawn_moved_too_far_before_its_card_is_a_foul_once_the_card_shows():
    race = blue_to_play()
    race.move("blue-lion", 16)
    race.lay("lion-1")
    race.wait()
    assert race.calls == [("blue", "too-far")]


def test_a_foul_after_two_grazing_cards_is_not_excused_by_dropping_one():
    race = FakeRace()
    race.play("red gazelle-0", "blue gazelle-0", "red lion-1 5")
    race.wait()
    assert race.calls == [("red", "too-far")]


def test_a_foul_does_not_ripen_under_a_hand():
    race = FakeRace()
    race.lay("lion-1")
    race.move("red-lion", 5)
    with race.covering("5"):
        race.wait(A_LONG_THINK)
    assert race.calls == []
    race.wait()
    assert race.foul == ("red", "too-far")


def test_a_call_stands_while_hands_point_at_it():
    race = FakeRace()
    race.play("red lion-1 5")
    race.wait()
    with race.covering("4", "5", "6"):
        race.wait()
        assert race.foul == ("red", "too-far")


def test_a_foul_is_called_although_an_arm_rests_elsewhere():
    race = FakeRace()
    with race.covering("15", "16", "17"):
        race.play("red lion-1 5")
        race.wait()
        assert race.foul == ("red", "too-far")


def test_a_foul_may_be_mended_by_playing_another_card():
    race = blue_to_play()
    race.play("blue lion-1 16")
    race.wait()
    race.take_card_back()
    race.lay("lion-1-4")
    race.wait()
    assert (race.foul, race.turns) == (None, ["red hippo-1-2 5", "blue lion-1-4 16"])


def test_a_foul_that_is_played_past_stands_and_may_still_be_mended():
    race = FakeRace()
    race.play("red lion-1 5")
    race.wait()
    race.play("blue hippo-1-2 4")
    assert (race.foul, race.stood, race.errands) == (None, [("red", "too-far")], set())
    assert race.turns == ["red lion-1 5", "blue hippo-1-2 4"]
    race.move("red-lion", 3)
    race.wait()
    assert (race.turns, race.stood) == (["red lion-1 3", "blue hippo-1-2 4"], [])
    assert race.calls == [("red", "too-far")]


def test_a_forgotten_move_is_pointed_out_once_the_next_player_acts():
    race = FakeRace()
    race.lay("lion-1-4")
    race.wait()
    assert race.calls == []
    race.play("blue hippo-1-2 4")
    race.wait()
    [reminder] = race.verdict.errands
    assert (race.stood, "Red's lion" in str(reminder.words)) == ([("red", "no-move")], True)
    race.move("red-lion", 5)
    assert (race.errands, race.turns) == (set(), ["red lion-1-4 5", "blue hippo-1-2 4"])


def test_an_allowed_foul_counts_and_play_goes_on():
    race = FakeRace()
    race.play("red lion-1 5")
    race.wait()
    race.allow()
    race.play("blue hippo-1-2 4", "red lion-1 6")
    assert (race.foul, race.turns) == (None, ["red lion-1 5", "blue hippo-1-2 4", "red lion-1 6"])


def test_the_game_goes_on_from_where_a_foul_left_the_pawn():
    race = FakeRace()
    turns = ["red lion-1 5", "blue hippo-1-2 4", "red lion-1 6", "blue gazelle-1-9 7"]
    race.play(*turns)
    race.wait()
    assert (race.turns, race.stood, race.foul, race.errands) == (turns, [("red", "too-far")], None, set())


def test_a_foul_that_has_stood_is_not_called_again_when_the_next_turn_is_taken_back():
    race = FakeRace()
    race.play("red lion-1 5")
    race.wait()
    race.play("blue hippo-1-2 4")
    race.move("blue-hippo", 3)
    race.take_card_back()
    race.wait(10)
    assert (race.foul, race.turns, race.position.turn) == (None, ["red lion-1 5"], "blue")
    race.play("blue lion-1 3")
    assert race.turns == ["red lion-1 5", "blue lion-1 3"]


def test_a_skipped_player_is_booked_as_skipped_once_play_goes_on():
    race = FakeRace(("red", "blue", "green"))
    turns = ["red lion-1 3", "green hippo-1-2 5", "red gazelle-1-9 4", "blue lion-1-4 5"]
    race.play(*turns)
    race.wait()
    assert (race.turns, race.stood, race.position.turn) == (turns, [("green", "out-of-turn")], "green")


def test_a_pawn_that_strays_with_no_card_is_sent_back():
    race = blue_to_play()
    race.move("red-gazelle", 15)
    race.wait(6)
    assert race.interruptions == []
    race.wait(2)
    assert (race.phase, race.errands) == ("lost", {("4", "red-gazelle")})
    race.move("red-gazelle", 4)
    assert (race.phase, race.turns, race.calls) == ("watching", ["red hippo-1-2 5"], [])


def test_the_last_mover_is_not_accused_of_a_pawn_that_a_sleeve_moved_later():
    race = blue_to_play()
    race.wait(20)
    race.move("red-gazelle", 3)
    race.wait()
    assert (race.turns, race.calls) == (["red hippo-1-2 5"], [])


def test_a_lion_roared_onto_a_gazelle_does_not_send_it_home():
    race = FakeRace(red_gazelle=6, blue_lion=9)
    race.play("red hippo-roar blue-lion 6")
    race.move("red-gazelle", 1)
    race.wait(8)
    assert (race.turns, race.errands) == (["red hippo-roar blue-lion 6"], {("6", "red-gazelle")})


def test_an_eaten_gazelle_that_runs_on_from_where_it_lay_is_booked_as_spared():
    race = FakeRace(blue_gazelle=5)
    race.play("red lion-1-4 5", "blue gazelle-1-9 14")
    race.wait()
    assert (race.turns, race.calls) == (["red lion-1-4 5", "adopted", "blue gazelle-1-9 14"], [])


def test_a_foul_into_the_cafe_wins_nothing():
    race = FakeRace(red_lion=17)
    race.play("red lion-1-4 22")
    race.wait()
    assert (race.phase, race.foul) == ("watching", ("red", "too-far"))


def test_a_foul_into_the_cafe_stands_if_the_players_put_the_game_away():
    race = FakeRace(red_lion=17, red_gazelle=8, blue_hippo=9)
    race.play("red lion-1-4 22")
    race.wait()
    race.move("red-gazelle", None)
    race.move("blue-hippo", None)
    race.wait()
    assert (race.phase, race.position.winners, race.stood) == ("ended", ("red",), [("red", "too-far")])


def test_a_lion_that_goes_too_far_is_called_though_the_gazelle_beside_it_stays():
    race = FakeRace(blue_gazelle=8, red_gazelle=4)
    race.play("red lion-1-4 8")
    race.wait()
    assert race.foul == ("red", "too-far")


def test_a_gazelle_that_was_eaten_unseen_and_comes_to_light_later_is_only_a_reminder():
    race = FakeRace(("red", "blue", "green"), green_gazelle=5)
    race.buried.add("green-gazelle")
    race.play("red lion-1-4 5", "blue hippo-1-2 4", "green hippo-1-2 4", "red hippo-1-2 4")
    race.buried.clear()
    race.play("blue hippo-roar red-lion 3")
    race.wait(10)
    assert (race.interruptions, race.errands) == ([], {("1", "green-gazelle")})
    race.play("green lion-1 6")
    race.wait()
    assert race.foul == ("green", "too-far")


def test_a_gazelle_that_is_never_sent_home_does_not_excuse_the_next_foul():
    race = FakeRace(("red", "blue", "green"), green_gazelle=5, red_lion=4, blue_lion=11)
    race.play("red lion-1 5")
    race.wait()
    race.play("blue hippo-roar blue-lion 7")
    race.wait()
    assert race.foul == ("blue", "own-lion")
