"""Legal play in Savannah Café, in all the ways that families go about it. None of it may interrupt them."""

from random import Random

import pytest

from companion.games.following import Begun
from companion.games.savannah.pieces import Pawn
from tests.referee.fake_race import PILE, FakeRace, written
from tests.referee.fake_table import A_LONG_THINK

ROUND = ["red lion-1-4 6", "blue hippo-1-2 5"]


def quietly_booked(race):
    race.wait()
    assert race.interruptions == []
    return race.turns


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


@pytest.mark.parametrize("before", [[], ROUND], ids=["the first turn", "a later turn"])
@pytest.mark.parametrize("card_first", [True, False], ids=["card first", "pawn first"])
def test_a_turn_that_is_taken_back_leaves_the_record(before, card_first):
    race = FakeRace()
    race.play(*before, "red gazelle-1-9 9")
    gestures = [race.take_card_back, lambda: race.move("red-gazelle", 1)]
    for gesture in gestures if card_first else gestures[::-1]:
        gesture()
        race.wait()
    assert race.turns == before
    race.play("red hippo-1-2 4")
    assert quietly_booked(race) == [*before, "red hippo-1-2 4"]


def test_a_grazing_card_may_be_taken_back_off_another():
    race = FakeRace()
    race.play("red gazelle-0", "blue gazelle-0")
    race.take_card_back()
    assert quietly_booked(race) == ["red gazelle-0"]


def test_two_turns_may_be_taken_back():
    race = FakeRace()
    race.play(*ROUND, "red gazelle-1-9 9", "blue lion-1 3")
    for pawn, space in {"blue-lion": 2, "red-gazelle": 1}.items():
        race.move(pawn, space)
        race.take_card_back()
    assert quietly_booked(race) == ROUND


@pytest.mark.parametrize("before", [[], ROUND], ids=["on the bare table", "on the pile"])
def test_a_card_may_be_exchanged_for_another_in_one_gesture(before):
    race = FakeRace()
    race.play(*before)
    race.lay("gazelle-1-9")
    with race.covering(PILE):
        race.take_card_back()
        race.lay("hippo-1-2")
    race.move("red-hippo", 4)
    race.wait()
    assert (race.turns, race.calls) == ([*before, "red hippo-1-2 4"], [])


@pytest.mark.parametrize("top", ["blue hippo-1-2 5", "blue gazelle-0", "blue hippo-roar red-lion 2"])
@pytest.mark.parametrize("then", ["red gazelle-1-9 4", "red gazelle-0"])
def test_a_nudged_pile_is_no_turn(top, then):
    race = FakeRace()
    race.play("red lion-1-4 6", top)
    race.nudge_pile()
    race.wait()
    race.play(then, "blue lion-1 3")
    assert quietly_booked(race) == ["red lion-1-4 6", top, then, "blue lion-1 3"]


@pytest.mark.parametrize("top", ["red lion-1-4 6", "red gazelle-0"])
def test_a_nudged_pile_is_no_turn_even_if_the_next_player_moves_before_their_card(top):
    race = FakeRace()
    race.play(top)
    race.nudge_pile()
    race.move("blue-lion", 3)
    race.lay("lion-1")
    race.wait()
    race.play("red hippo-1-2 5", "blue gazelle-1-9 8", "red gazelle-0")
    assert quietly_booked(race) == [top, "blue lion-1 3", "red hippo-1-2 5", "blue gazelle-1-9 8", "red gazelle-0"]


def test_a_pile_that_is_squared_up_between_card_and_move_is_no_turn():
    race = FakeRace()
    race.lay("lion-1-4")
    race.nudge_pile(by=1)
    race.move("red-lion", 6)
    race.play("blue hippo-1-2 5")
    assert quietly_booked(race) == ROUND


def test_a_grazing_card_that_is_pushed_well_aside_shows_for_what_it_was_at_the_next_move():
    race = FakeRace()
    race.play("red gazelle-0")
    race.nudge_pile(by=1)
    race.play("blue lion-1-4 5", "red lion-1 3")
    race.wait()
    assert (race.turns, race.calls) == (["red gazelle-0", "blue lion-1-4 5", "red lion-1 3"], [])


def test_a_pile_that_is_picked_up_to_look_through_is_no_turn():
    race = FakeRace()
    race.play(*ROUND)
    race.gather_pile(seconds=15)
    race.lay("hippo-1-2")
    race.play("red lion-1 7")
    assert quietly_booked(race) == [*ROUND, "red lion-1 7"]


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


@pytest.mark.parametrize("turns_late", [0, 1, 6])
def test_an_eaten_gazelle_may_go_home_late_and_is_only_reminded_of(turns_late):
    race = FakeRace(blue_gazelle=5)
    later = ["blue hippo-1-2 4", "red lion-1 6", "blue lion-1 3", "red hippo-1-2 4", "blue gazelle-0", "red lion-1 7"]
    race.play("red lion-1-4 5", *later[:turns_late])
    race.wait()
    assert race.errands == {("1", "blue-gazelle")}
    race.move("blue-gazelle", 1)
    assert quietly_booked(race) == ["red lion-1-4 5", *later[:turns_late]]
    assert race.errands == set()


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


FIVE_TO_DRAW = {"hand": 1, "deck": {"gazelle-0": 3, "lion-1": 2, "hippo-1-2": 2}}
FOUR_TURNS = ["red lion-1 3", "blue hippo-1-2 4", "red gazelle-0", "blue lion-1 3"]


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(["recycled", "red hippo-1-2 5", "blue gazelle-0"], id="as the last card is drawn"),
        pytest.param(["red hippo-1-2 5", "recycled", "blue gazelle-0"], id="just before the next draw"),
        pytest.param(["red gazelle-0", "recycled", "blue gazelle-0"], id="between two grazing cards"),
    ],
)
def test_the_pile_becomes_the_deck_in_the_order_in_which_it_was_played(steps):
    race = FakeRace(options={"memory": True}, box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    for step in steps:
        race.gather_pile() if step == "recycled" else race.play(step)
    assert quietly_booked(race) == FOUR_TURNS + steps
    gathered = [turn.split()[1] for turn in FOUR_TURNS + steps[: steps.index("recycled")]]
    assert list(race.position.coming_draws) == gathered[1:]


def test_a_pile_that_was_gathered_unseen_still_becomes_the_deck():
    race = FakeRace(box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS, "red hippo-1-2 5")
    with race.covering(PILE):
        race.gather_pile()
        race.lay("lion-1")
    race.move("blue-lion", 4)
    assert quietly_booked(race) == [*FOUR_TURNS, "red hippo-1-2 5", "recycled", "blue lion-1 4"]


def test_the_pile_may_be_gathered_before_the_last_card_has_had_its_move():
    race = FakeRace(box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    race.lay("hippo-1-2")
    race.gather_pile()
    race.wait()
    race.move("red-hippo", 5)
    assert quietly_booked(race) == [*FOUR_TURNS, "red hippo-1-2 5", "recycled"]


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
