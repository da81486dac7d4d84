"""The referee comes to a game that is under way."""

from tests.tracking.fake_cafe import FakeCafe
from tests.tracking.fake_race import FakeRace

PLAYERS = ("red", "blue", "green")


def switched_on_late(table, *turns):
    start = table.record
    table.play(*turns)
    table.referee_from(start)
    table.verdicts.clear()
    table.wait()
    return table


def test_a_race_under_way_is_listed_and_then_joined_at_the_right_player():
    race = switched_on_late(FakeRace(PLAYERS), "red lion-1-4 6", "blue hippo-1-2 5")
    assert (race.phase, race.turns) == ("waiting", [])
    assert {("2", "red-lion"), ("3", "blue-hippo")} <= race.errands
    turns = ["green gazelle-1-9 8", "red lion-1 7", "blue lion-1-4 4"]
    race.play(*turns)
    race.wait()
    assert (race.phase, race.turns, race.calls) == ("watching", ["joined", *turns], [])
    assert not race.position.cards.counted


def test_a_cafe_under_way_is_joined_with_its_scores_unknown():
    cafe = switched_on_late(FakeCafe(players=PLAYERS), "red IT-m r0c3", "blue IT-w r1c4")
    assert (cafe.phase, cafe.errands) == ("waiting", {("r0c3", None), ("r1c4", None)})
    turns = ["green FR-m r4c4", "red CN-m r0c7", "blue ES-m r0c11"]
    cafe.play(*turns)
    cafe.wait()
    assert (cafe.phase, cafe.turns, cafe.calls, cafe.to_play) == ("watching", turns, [], "green")
    assert (len(cafe.position.layout), cafe.position.scores_known) == (5, False)


def test_scattered_pawns_that_nobody_puts_back_are_taken_as_they_lie():
    race = FakeRace()
    race.play("red lion-1-4 6", "blue hippo-1-2 5")
    with race.reaching("5", "6", "9", "12"):
        race.lift("red-lion", "6")
        race.lift("blue-hippo", "5")
        race.put("red-lion", "12")
        race.put("blue-hippo", "9")
    race.wait()
    assert race.phase == "lost"
    turns = ["red lion-1 13", "blue hippo-1-2 11"]
    race.play(*turns)
    race.wait()
    assert (race.phase, race.turns[2:], race.calls) == ("watching", ["adopted", *turns], [])


def test_hands_that_shrank_before_the_game_was_joined_are_as_large_as_they_are_seen_to_be():
    cafe = switched_on_late(FakeCafe(red="IT-m CN-m DE-m", blue="IT-w ES-m"), "red IT-m r0c3", "blue IT-w r1c4")
    cafe.play("red CN-m r0c7", "blue ES-m r0c11", "red DE-m r11c4")
    cafe.wait()
    assert ([hand.size for hand in cafe.position.hands.values()], cafe.position.bag) == ([3, 2], 100 - 5 - 5)
