"""What happens to Savannah Café's discards besides a turn: take-backs, nudges, and becoming the deck."""

import pytest

from companion.games.savannah.rules.moves import Recycled
from tests.tracking.fake_race import PILE, ROUND, FakeRace
from tests.tracking.fake_table import quietly_booked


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


def test_a_stop_on_the_way_is_not_taken_for_a_move_when_the_pile_is_nudged_a_turn_later():
    race = FakeRace()
    race.lay("lion-1-4")
    race.move("red-lion", 3, 4, 5)
    race.play("blue lion-1 3")
    race.nudge_pile()
    race.move("red-hippo", 5)
    race.lay("hippo-1-2")
    race.move("blue-hippo", 4)
    race.lay("hippo-1-2")
    race.play("red gazelle-1-9 7", "blue gazelle-0")
    assert quietly_booked(race) == [
        "red lion-1-4 5",
        "blue lion-1 3",
        "red hippo-1-2 5",
        "blue hippo-1-2 4",
        "red gazelle-1-9 7",
        "blue gazelle-0",
    ]


def test_a_nudged_grazing_card_is_no_turn_among_players_who_move_before_their_cards():
    race = FakeRace(("red", "blue", "green"))
    race.play("red gazelle-0", "blue gazelle-0")
    race.nudge_pile()
    turns = ["green lion-1 3", "red lion-1-4 3", "blue lion-1 3"]
    for player, card, space in map(str.split, turns):
        race.move(f"{player}-lion", space)
        race.lay(card)
    race.play("green gazelle-0", "red lion-1-4 4")
    assert quietly_booked(race) == ["red gazelle-0", "blue gazelle-0", *turns, "green gazelle-0", "red lion-1-4 4"]


def test_a_card_laid_face_down_and_then_turned_is_one_card():
    race = FakeRace()
    race.play(*ROUND)
    race.lay("back-lion")
    race.wait(10)
    with race.covering(PILE):
        race.take_card_back()
        race.lay("lion-1")
    race.move("red-lion", 7)
    assert quietly_booked(race) == [*ROUND, "red lion-1 7"]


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


def test_a_pile_may_be_gathered_unseen_as_the_last_card_is_drawn():
    race = FakeRace(options={"memory": True}, box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    with race.covering(PILE):
        race.gather_pile(2)
        race.play("red hippo-1-2 5")
    race.wait(2)
    race.play("blue gazelle-0", "red lion-1 4")
    assert quietly_booked(race) == [*FOUR_TURNS, "recycled", "red hippo-1-2 5", "blue gazelle-0", "red lion-1 4"]


def test_a_last_card_that_is_swept_up_before_it_shows_is_guessed_from_its_move():
    race = FakeRace(box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    race.move("red-hippo", 5)
    with race.covering(PILE):
        race.lay("hippo-1-2")
        race.gather_pile(seconds=0)
    race.wait(2)
    race.play("blue lion-1 4")
    race.wait()
    assert (race.turns, race.calls) == ([*FOUR_TURNS, "red hippo-1-2 5", "recycled", "blue lion-1 4"], [])


def test_the_pile_may_be_gathered_before_the_last_card_has_had_its_move():
    race = FakeRace(box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    race.lay("hippo-1-2")
    race.gather_pile()
    race.wait()
    race.move("red-hippo", 5)
    assert quietly_booked(race) == [*FOUR_TURNS, "red hippo-1-2 5", "recycled"]


def test_the_same_card_again_is_no_nudged_pile_if_its_pawn_has_gone_behind_a_mug():
    race = FakeRace(("red", "blue", "green"), blue_lion=9)
    race.play("red lion-1 3")
    with race.covering("10"):
        race.play("blue lion-1 10", "green gazelle-0")
        race.wait()
        assert race.turns == ["red lion-1 3", "blue lion-1 10", "green gazelle-0"]
    assert race.interruptions == []


def test_a_deck_that_lasts_a_turn_longer_than_counted_is_turned_over_when_the_players_do_so():
    race = FakeRace(options={"memory": True}, box=FIVE_TO_DRAW)
    turns = [*FOUR_TURNS, "red hippo-1-2 5", "blue gazelle-0"]
    race.play(*turns)
    race.gather_pile()
    race.play("red lion-1 4")
    assert quietly_booked(race) == [*turns, "recycled", "red lion-1 4"]


def test_a_pile_that_is_gathered_early_takes_no_card_out_of_the_game():
    race = FakeRace()
    race.play(*ROUND)
    cards = race.position.cards
    assert len(race.position.after(Recycled()).cards.deck) == len(cards.deck) + len(cards.pile)


def test_a_glimpse_of_the_bare_table_tells_that_the_pile_was_gathered_before_this_card():
    race = FakeRace(options={"memory": True}, box=FIVE_TO_DRAW)
    race.play(*FOUR_TURNS)
    with race.covering(PILE):
        race.gather_pile(seconds=0)
    race.wait(0.4)
    race.play("red hippo-1-2 5")
    assert quietly_booked(race) == [*FOUR_TURNS, "recycled", "red hippo-1-2 5"]
