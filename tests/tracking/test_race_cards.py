"""The cards away from the pile: one turned over in front of its player, and the back on top of the deck."""

import pytest

from companion.games.following import Begun
from tests.tracking.fake_race import ROUND, FakeRace, after_a_round
from tests.tracking.fake_table import quietly_booked


def test_a_card_in_front_of_its_player_begins_the_turn_and_is_one_card_when_it_is_discarded():
    race = after_a_round()
    race.turn_over("red", "lion-1")
    assert race.verdict.begun == Begun("lion-1")
    race.move("red-lion", 7)
    assert race.turns == [*ROUND, "red lion-1 7"]
    race.discard("lion-1")
    race.play("blue gazelle-0")
    assert quietly_booked(race) == [*ROUND, "red lion-1 7", "blue gazelle-0"]


def test_a_card_may_be_discarded_after_the_next_player_has_turned_theirs():
    race = FakeRace()
    race.turn_over("red", "gazelle-0")
    race.wait()
    race.turn_over("blue", "hippo-1-2")
    race.discard("gazelle-0")
    race.move("blue-hippo", 4)
    race.discard("hippo-1-2")
    assert quietly_booked(race) == ["red gazelle-0", "blue hippo-1-2 4"]


def test_the_place_of_a_card_tells_who_grazed_out_of_turn():
    race = FakeRace(("red", "blue", "green"))
    turns = ["red lion-1 3", "blue hippo-1-2 4", "green lion-1-4 5", "blue gazelle-0", "green hippo-1-2 5"]
    for player, card, *space in map(str.split, turns):
        race.turn_over(player, card)
        race.move(f"{player}-{card.split('-')[0]}", *space)
        race.discard(card)
    race.wait()
    assert (race.turns, race.stood) == (turns, [("blue", "out-of-turn")])


def test_a_winner_need_never_discard():
    race = FakeRace(red_lion=21)
    race.turn_over("red", "lion-1")
    race.move("red-lion", 22)
    assert (quietly_booked(race), race.phase) == (["red lion-1 22"], "ended")


@pytest.mark.parametrize("draws", [True, False])
def test_the_deck_tells_a_second_grazing_card_from_a_nudged_pile(draws):
    race = FakeRace(("red", "blue", "green"))
    race.show_on_the_deck("back-lion")
    race.play("red gazelle-0")
    if draws:
        race.show_on_the_deck("back-hippo")
    race.lay_neatly_on_its_twin()
    race.show_on_the_deck("back-gazelle")
    race.wait()
    assert race.turns == ["red gazelle-0", "blue gazelle-0"][: 1 + draws]


def test_a_back_elsewhere_on_the_table_is_no_draw_while_the_deck_is_not_found():
    race = FakeRace(("red", "blue", "green"))
    race.show_on_the_deck("back-lion")
    race.play("red gazelle-0")
    race.show_on_the_deck("back-hippo", at=(20, -3))
    race.lay_neatly_on_its_twin()
    race.show_on_the_deck("back-lion")
    race.wait()
    assert race.turns == ["red gazelle-0"]
