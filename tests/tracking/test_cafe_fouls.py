"""Fouls in Café International: called on the right player, only once they have lain still, and cleared when mended."""

import pytest

from tests.tracking.fake_cafe import PUBLISHED, FakeCafe
from tests.tracking.fake_table import A_LONG_THINK, quietly_booked

FIRST = "red IT-m r0c3"


@pytest.mark.parametrize("open_hands", [True, False], ids=["open hands", "hidden hands"])
@pytest.mark.parametrize(
    ("kind", "tile", "wrong", "right"),
    [
        ("nation", "CN-w", "r0c11", "r0c7"),
        ("gender", "IT-m", "r1c4", "r0c5"),
        ("no-chair", "IT-w", "r1c3", "r1c4"),
        ("stool-order", "ES-m", "r4c6", "r4c4"),
        ("joker-at-bar", "joker-w", "r4c4", "r1c4"),
    ],
)
def test_a_foul_is_called_once_it_has_lain_still_and_cleared_when_mended(kind, tile, wrong, right, open_hands):
    cafe = FakeCafe(open_hands=open_hands, blue="IT-w IT-m CN-w ES-m joker-w")
    cafe.play(FIRST)
    cafe.place("blue", tile, wrong)
    cafe.wait(1.4)
    assert cafe.calls == []
    cafe.wait()
    assert (cafe.foul, cafe.turns) == (("blue", kind), [FIRST])
    assert wrong in cafe.verdict.foul.breach.places
    cafe.carry(tile, wrong, right)
    assert cafe.foul is None
    cafe.wait()
    assert (cafe.turns, cafe.interruptions) == ([FIRST, f"blue {tile} {right}"], [("blue", kind)])


def test_a_foul_may_be_mended_by_taking_the_tile_back_after_the_refill():
    cafe = FakeCafe()
    cafe.play(FIRST, "blue CN-w r0c11")
    cafe.wait()
    cafe.take_back("blue", "CN-w", "r0c11")
    assert cafe.foul is None
    cafe.place("blue", "ES-m", "r0c11")
    cafe.wait()
    assert (cafe.turns, cafe.calls, cafe.position.bag) == ([FIRST, "blue ES-m r0c11"], [("blue", "nation")], 88)


def test_a_foul_that_is_played_past_stands_and_may_still_be_mended():
    cafe = FakeCafe()
    cafe.play(FIRST, "blue CN-w r0c11")
    cafe.wait()
    cafe.play("red IT-w r1c4")
    assert (cafe.foul, cafe.stood) == (None, [("blue", "nation")])
    assert cafe.turns == [FIRST, "blue CN-w r0c11", "red IT-w r1c4"]
    cafe.carry("CN-w", "r0c11", "r0c9")
    cafe.wait()
    assert (cafe.turns, cafe.stood) == ([FIRST, "blue CN-w r0c9", "red IT-w r1c4"], [])
    assert cafe.calls == [("blue", "nation")]


def test_an_allowed_foul_is_scored_and_play_goes_on():
    cafe = FakeCafe()
    cafe.play(FIRST, "blue IT-m r1c4")
    cafe.wait()
    cafe.allow()
    cafe.play("red CN-m r0c9")
    assert (cafe.foul, cafe.turns) == (None, [FIRST, "blue IT-m r1c4", "red CN-m r0c9"])
    assert cafe.position.scores == {"red": 0, "blue": 2}


def test_a_foul_that_stands_is_scored_as_one_that_is_allowed():
    cafe = FakeCafe()
    cafe.play(FIRST, "blue IT-m r1c4", "red CN-m r0c9")
    cafe.wait()
    assert (cafe.turns, cafe.stood) == ([FIRST, "blue IT-m r1c4", "red CN-m r0c9"], [("blue", "gender")])
    assert cafe.position.scores == {"red": 0, "blue": 2}


def test_a_skipped_player_is_booked_as_skipped_once_play_goes_on():
    cafe = FakeCafe(players=("red", "blue", "green"))
    turns = [FIRST, "green FR-m r4c4", "red CN-m r0c7", "blue IT-w r1c4"]
    cafe.play(*turns)
    cafe.wait()
    assert (cafe.turns, cafe.stood, cafe.to_play) == (turns, [("green", "out-of-turn")], "green")


def test_a_chip_that_looks_a_little_like_a_tile_is_no_turn():
    cafe = FakeCafe(open_hands=False)
    cafe.play(FIRST)
    cafe.carry("CF-w", None, "r9c1", sureness=0.83, fit=0.5)
    cafe.wait()
    turns = ["blue IT-w r1c4", "red CN-m r0c7", "blue ES-m r0c11"]
    cafe.play(*turns)
    assert (quietly_booked(cafe), cafe.errands) == ([FIRST, *turns], set())


def test_a_lone_guest_is_a_foul_only_once_the_next_player_acts():
    cafe = FakeCafe(PUBLISHED)
    cafe.play(FIRST)
    cafe.place("blue", "CN-w", "r0c9")
    cafe.wait(A_LONG_THINK)
    assert cafe.calls == []
    cafe.draw("blue")
    cafe.play("red IT-w r1c4")
    cafe.wait()
    assert (cafe.stood, cafe.errands) == ([("blue", "alone")], {("r0c9", None)})


def test_a_wrong_second_guest_is_the_foul_of_the_player_who_seated_the_first():
    cafe = FakeCafe(PUBLISHED)
    cafe.play("red IT-m r0c3 CN-m r1c4")
    cafe.wait()
    assert cafe.calls == [("red", "nation")]


@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["simple", "published"])
def test_playing_out_of_turn_is_called_on_whoever_did(options):
    cafe = FakeCafe(options, ("red", "blue", "green"))
    cafe.play(FIRST)
    cafe.place("green", "FR-m", "r4c4")
    cafe.wait()
    assert (cafe.foul, cafe.turns) == (("green", "out-of-turn"), [FIRST])
    cafe.take_back("green", "FR-m", "r4c4")
    cafe.play("blue IT-w r1c4")
    assert (cafe.foul, cafe.turns) == (None, [FIRST, "blue IT-w r1c4"])


def test_a_second_guest_in_the_simple_game_is_not_booked_for_the_next_player():
    cafe = FakeCafe()
    cafe.play("red IT-m r0c3 CN-m r0c7")
    cafe.wait()
    assert [player for player, _ in cafe.calls] == ["red"]


def test_a_swap_with_the_wrong_guest_is_called_and_cleared_by_putting_the_joker_back():
    cafe = FakeCafe()
    cafe.play("red joker-m r0c3")
    cafe.swap("blue", "ES-m", "r0c3")
    cafe.wait()
    assert cafe.foul == ("blue", "nation")
    cafe.swap("blue", "joker-m", "r0c3", joker="ES-m")
    assert (cafe.foul, cafe.turns) == (None, ["red joker-m r0c3"])


def test_swapping_a_guest_who_is_no_joker_does_not_rewrite_the_last_players_turn():
    cafe = FakeCafe()
    cafe.play("red IT-w r0c3")
    cafe.swap("blue", "IT-m", "r0c3", joker="IT-w")
    cafe.wait()
    assert cafe.turns == ["red IT-w r0c3"]


def test_a_foul_does_not_ripen_under_a_hand():
    cafe = FakeCafe()
    cafe.place("red", "CN-m", "r0c3")
    with cafe.covering("r0c3"):
        cafe.wait(A_LONG_THINK)
    assert cafe.calls == []
    cafe.wait()
    assert cafe.foul == ("red", "nation")


def test_a_doubtful_tile_is_never_a_foul():
    cafe = FakeCafe(open_hands=False)
    cafe.place("red", "CN-m", "r0c3", sureness=0.3)
    cafe.wait(20)
    assert cafe.calls == []


def test_a_phantom_tile_does_not_hold_up_the_game():
    cafe = FakeCafe()
    cafe.put("RU-w", "r6c6", sureness=0.2)
    cafe.play(FIRST, "blue IT-w r1c4")
    assert (cafe.turns, cafe.interruptions) == ([FIRST, "blue IT-w r1c4"], [])


@pytest.mark.parametrize(
    ("hidden", "turns"),
    [("r1c4", ["blue IT-w r1c4", "red IT-m r1c2"]), ("r4c4", ["blue ES-m r4c4", "red CN-m r4c5"])],
    ids=["the woman between two men", "the stool before"],
)
def test_nobody_is_accused_while_a_mug_hides_the_guest_who_excuses_them(hidden, turns):
    cafe = FakeCafe()
    cafe.play(FIRST)
    with cafe.covering(hidden):
        cafe.play(*turns)
        cafe.wait(20)
    cafe.wait()
    assert (cafe.turns, cafe.calls) == ([FIRST, *turns], [])


def test_nobody_is_out_of_turn_because_a_mug_hides_the_turn_before():
    cafe = FakeCafe()
    with cafe.covering("r0c3"):
        cafe.play(FIRST, "blue ES-m r0c11")
        cafe.wait(20)
    cafe.wait()
    assert (cafe.turns, cafe.calls) == ([FIRST, "blue ES-m r0c11"], [])


def test_a_phantom_is_not_borne_out_by_a_tile_that_has_left_the_hand_for_another_chair():
    cafe = FakeCafe()
    cafe.play(FIRST)
    with cafe.covering("r10c1"):
        cafe.play("blue IT-w r1c4", "red CN-m r0c7")
        cafe.put("IT-w", "r10c1", sureness=0.25)
    assert quietly_booked(cafe) == [FIRST, "blue IT-w r1c4", "red CN-m r0c7"]


def test_a_foul_is_called_although_the_next_player_must_pass():
    italy = {"place": "r1c3", "nation": "IT", "chairs": ["r0c3", "r1c2", "r1c4"]}
    cafe = FakeCafe({"joker_gender": True}, box={"tables": [italy], "guests": 20}, blue=5 * " joker-m")
    cafe.play(FIRST)
    cafe.wait()
    cafe.play("red IT-m r1c4")
    cafe.wait()
    assert (cafe.foul, cafe.turns) == (("red", "gender"), [FIRST, "blue passes"])
