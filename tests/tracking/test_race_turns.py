"""Legal play in Savannah Café, in all the ways that families go about it. None of it may interrupt them."""

from random import Random

import pytest

from companion.games.following import Begun
from companion.games.savannah.rules.pieces import Pawn
from tests.tracking.fake_race import ROUND, FakeRace, written
from tests.tracking.fake_table import A_LONG_THINK, quietly_booked


def test_a_turn_shows_at_once_and_passes_the_light_on():
    race = FakeRace()
    race.lay("lion-1-4")
    assert (race.verdict.begun, race.position.turn) == (Begun("lion-1-4"), "red")
    race.move("red-lion", 6)
    assert (race.turns, race.verdict.begun, race.position.turn) == (["red lion-1-4 6"], None, "blue")


@pytest.mark.parametrize(
    "turns",
    [
        pytest.param(["red gazelle-0", "blue lion-1 3"], id="grazing"),
        pytest.param(["red gazelle-0", "blue gazelle-0"], id="grazing twice"),
        pytest.param(["red gazelle-0", "blue gazelle-0", "red gazelle-0", "blue lion-1 3"], id="grazing three times"),
        pytest.param(["red lion-1 3", "blue lion-1 3", "red lion-1 4"], id="the same card three times"),
        pytest.param(["red lion-1-4 6", "blue hippo-roar red-lion 3"], id="a roar moves the opponent's lion"),
        pytest.param(["red hippo-roar", "blue hippo-roar", "red lion-1 3"], id="roars with every lion at home"),
        pytest.param(["red lion-1 3", "blue hippo-roar red-lion 2", "red lion-1 3"], id="there, back and there again"),
        pytest.param(["red lion-1 3", "blue gazelle-0", "red hippo-roar"], id="a roar spares the own lion"),
    ],
)
def test_plain_turns_are_booked_as_played(turns):
    race = FakeRace()
    race.play(*turns)
    assert quietly_booked(race) == turns


def test_time_alone_is_never_a_turn():
    race = FakeRace()
    race.play("red gazelle-0")
    race.wait(A_LONG_THINK)
    assert quietly_booked(race) == ["red gazelle-0"]


def test_a_pawn_may_be_counted_along_the_track():
    race = FakeRace()
    race.lay("gazelle-1-9")
    race.move("red-gazelle", *range(2, 9))
    race.play("blue lion-1 3")
    assert quietly_booked(race) == ["red gazelle-1-9 8", "blue lion-1 3"]


def test_a_child_may_count_one_too_far_and_step_back():
    race = FakeRace()
    race.lay("lion-1-4")
    race.move("red-lion", 3, 4, 5, 6, 7, 6)
    assert quietly_booked(race) == ["red lion-1-4 6"]


def test_a_lion_counted_over_a_gazelle_does_not_eat_it():
    race = FakeRace(blue_gazelle=4)
    race.lay("lion-1-4")
    race.move("red-lion", 3, 4, 5)
    assert quietly_booked(race) == ["red lion-1-4 5"]
    assert (race.position.spaces[Pawn.named("blue-gazelle")], race.errands) == (4, set())


@pytest.mark.parametrize("before", [[], ROUND], ids=["in the first turn", "later"])
@pytest.mark.parametrize("spaces", [[5], [2, 3, 4, 5]], ids=["at once", "counted along"])
def test_a_pawn_may_move_long_before_its_card(before, spaces):
    race = FakeRace()
    race.play(*before)
    race.move("red-gazelle", *spaces)
    race.wait(A_LONG_THINK)
    assert (race.turns, race.position.turn) == (before, "red")
    race.lay("gazelle-1-9")
    assert quietly_booked(race) == [*before, "red gazelle-1-9 5"]


def test_a_lion_may_be_sent_back_before_the_roar_is_shown():
    race = FakeRace()
    race.play("red lion-1-4 6")
    race.move("red-lion", 3)
    race.wait()
    race.lay("hippo-roar")
    assert quietly_booked(race) == ["red lion-1-4 6", "blue hippo-roar red-lion 3"]


def test_everyone_may_move_before_their_card_all_evening():
    race, turns = FakeRace(), ["red lion-1 3", "blue lion-1 3", "red lion-1 4", "blue lion-1 4", "red lion-1 5"]
    for player, card, space in map(str.split, turns):
        race.move(f"{player}-lion", space)
        race.lay(card)
        race.wait(2)
    assert quietly_booked(race) == turns


def test_the_next_card_may_land_while_the_pawn_is_still_in_the_air():
    race = FakeRace()
    race.lay("lion-1-4")
    race.move("red-lion", None)
    race.lay("hippo-1-2")
    race.move("red-lion", 6)
    race.move("blue-hippo", 5)
    assert quietly_booked(race) == ROUND


@pytest.mark.parametrize("in_hand", [False, True], ids=["pawn on the board", "pawn in the hand"])
def test_a_child_may_think_for_a_minute_after_the_card(in_hand):
    race = FakeRace(red_lion=4)
    race.lay("lion-1-4")
    race.move("red-lion", None if in_hand else 4)
    race.wait(A_LONG_THINK)
    assert (race.verdict.begun, race.position.turn) == (Begun("lion-1-4"), "red")
    race.move("red-lion", 6)
    assert quietly_booked(race) == ["red lion-1-4 6"]


def test_a_child_may_think_for_a_minute_after_the_same_card_as_the_last():
    race = FakeRace()
    race.play("red lion-1-4 6")
    race.lay("lion-1-4")
    race.wait(A_LONG_THINK)
    race.move("blue-lion", 4)
    assert quietly_booked(race) == ["red lion-1-4 6", "blue lion-1-4 4"]


def test_second_thoughts_about_the_distance_change_the_turn():
    race = FakeRace()
    race.play("red lion-1-4 6")
    race.wait()
    race.move("red-lion", 4)
    assert quietly_booked(race) == ["red lion-1-4 4"]


def test_second_thoughts_about_whom_to_roar_at_change_the_turn():
    race = FakeRace(("red", "blue", "green"), blue_lion=9, green_lion=12)
    race.play("red hippo-roar blue-lion 4")
    race.move("blue-lion", 9)
    race.move("green-lion", 5)
    assert quietly_booked(race) == ["red hippo-roar green-lion 5"]


def test_a_pawn_that_is_straightened_or_played_with_is_no_move():
    race = FakeRace()
    race.play(*ROUND)
    race.move("red-lion", 6)
    race.move("blue-hippo", None)
    race.wait(20)
    race.move("blue-hippo", 5)
    assert quietly_booked(race) == ROUND


def test_a_pawn_that_is_knocked_along_and_put_back_is_no_move():
    race = FakeRace()
    race.play(*ROUND)
    race.move("red-lion", 7, 6)
    race.play("red hippo-1-2 4")
    assert quietly_booked(race) == [*ROUND, "red hippo-1-2 4"]


def test_a_move_that_was_only_tried_out_is_not_taken_for_the_next_card():
    race = FakeRace()
    race.play(*ROUND)
    race.move("red-lion", 9, 6)
    race.lay("lion-1-4")
    assert quietly_booked(race) == ROUND


@pytest.mark.parametrize("turns_late", [0, 1, 2])
def test_an_eaten_gazelle_may_go_home_late_and_is_only_reminded_of(turns_late):
    race = FakeRace(blue_gazelle=5)
    later = ["blue hippo-1-2 4", "red lion-1 6"]
    race.play("red lion-1-4 5", *later[:turns_late])
    race.wait()
    assert race.errands == {("1", "blue-gazelle")}
    race.move("blue-gazelle", 1)
    assert quietly_booked(race) == ["red lion-1-4 5", *later[:turns_late]]
    assert race.errands == set()


def test_a_gazelle_that_is_never_sent_home_is_booked_where_it_lies():
    race = FakeRace(blue_gazelle=5)
    later = ["blue hippo-1-2 4", "red lion-1 6", "blue lion-1 3", "red hippo-1-2 4", "blue gazelle-0", "red lion-1 7"]
    race.play("red lion-1-4 5", *later)
    assert [turn for turn in quietly_booked(race) if turn != "adopted"] == ["red lion-1-4 5", *later]
    assert (race.position.spaces[Pawn.named("blue-gazelle")], race.errands) == (5, set())


def test_a_gazelle_may_be_sent_home_before_the_lion_arrives():
    race = FakeRace(blue_gazelle=5)
    race.lay("lion-1-4")
    race.move("blue-gazelle", 1)
    race.wait()
    race.move("red-lion", 5)
    assert quietly_booked(race) == ["red lion-1-4 5"]


@pytest.mark.parametrize("to", [4, 5, 8])
def test_an_eaten_gazelle_may_run_again_without_touching_home(to):
    race = FakeRace(blue_gazelle=5)
    race.play("red lion-1-4 5", f"blue gazelle-1-9 {to}", "red lion-1 6")
    race.wait()
    assert (race.turns, race.calls) == (["red lion-1-4 5", f"blue gazelle-1-9 {to}", "red lion-1 6"], [])


def test_second_thoughts_give_an_eaten_gazelle_its_life_back():
    race = FakeRace(blue_gazelle=5)
    race.play("red lion-1-4 5")
    race.move("blue-gazelle", 1)
    race.move("red-lion", 6)
    race.move("blue-gazelle", 5)
    assert quietly_booked(race) == ["red lion-1-4 6"]


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_of_mixed_habits_is_booked_as_played(seed):
    rng = Random(seed)
    race = FakeRace(("red", "blue", "green", "yellow")[: 2 + seed % 3])
    position, turns = race.start, []
    while not position.over:
        if position.cards.must_recycle:
            race.gather_pile()
            position, turns = position.after(*position.chores_due), [*turns, "recycled"]
        play = rng.choice(position.plays(rng.choices(*zip(*position.unseen.items(), strict=True))[0]))
        act_out(race, position, play, rng)
        position, turns = position.after(play), [*turns, written(play)]
    assert quietly_booked(race) == turns
    assert race.phase == "ended"


def act_out(race, position, play, rng):
    pawn_first = rng.random() < 0.25
    if not pawn_first:
        race.lay(play.card)
    if play.pawn:
        counted = range(position.spaces[play.pawn] + 1, play.to) if rng.random() < 0.3 else ()
        race.move(play.pawn.name, *counted, play.to)
    if pawn_first:
        race.lay(play.card)
    for gazelle in position.eaten_by(play):
        race.move(gazelle.name, 1)
    race.wait(rng.choice((0, 1, 5)))


def test_a_lion_that_is_counted_back_and_then_forward_before_its_card_makes_two_turns_and_a_question():
    race = FakeRace(red_lion=14)
    race.play("red hippo-1-2 4")
    race.lay("hippo-roar")
    race.move("red-lion", 9, 8, 7, 8, 10)
    race.lay("lion-1-4")
    race.play("blue hippo-1-2 4")
    race.wait()
    assert (race.turns[2:], race.calls) == (["red lion-1-4 10", "blue hippo-1-2 4"], [])
    assert "blue hippo-roar red-lion 7" in map(written, race.questions[0].choices)


def test_a_gazelle_taken_back_to_the_start_is_not_taken_for_one_that_is_about_to_be_eaten():
    race = FakeRace(("red", "blue"))
    race.play("red gazelle-1-9 5", "blue hippo-1-2 4", "red hippo-1-2 5")
    race.play("blue gazelle-1-9 6")
    race.wait(3)
    race.move("blue-gazelle", 1)
    race.wait(12)
    assert (race.turns[3:], race.verdict.begun.card) == ([], "gazelle-1-9")
