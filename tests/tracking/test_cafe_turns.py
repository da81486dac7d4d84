"""Legal play in Café International. None of it may interrupt the players."""

from random import Random

import pytest

from companion.games.international.rules.moves import Guest, HandsSeen, Swap, tiles_of
from tests.tracking.fake_cafe import PUBLISHED, ROUND, FakeCafe, written
from tests.tracking.fake_table import A_LONG_THINK, quietly_booked

EITHER_HANDS = pytest.mark.parametrize("open_hands", [True, False], ids=["open hands", "hidden hands"])


@EITHER_HANDS
def test_a_guest_scores_at_once_and_passes_the_light_on(open_hands):
    cafe = FakeCafe(open_hands=open_hands)
    cafe.play(ROUND[0])
    cafe.place("blue", "IT-w", "r1c4")
    assert (cafe.turns, cafe.position.scores, cafe.to_play) == (ROUND, {"red": 0, "blue": 2}, "red")


@EITHER_HANDS
def test_the_bar_fills_stool_by_stool(open_hands):
    cafe = FakeCafe(open_hands=open_hands)
    cafe.play("red CN-m r4c4", "blue ES-m r4c5")
    assert quietly_booked(cafe) == ["red CN-m r4c4", "blue ES-m r4c5"]
    assert cafe.position.scores == {"red": 1, "blue": 2}


def test_the_hands_and_the_bag_follow_the_refill():
    cafe = FakeCafe()
    cafe.play(ROUND[0])
    assert cafe.position.hands["red"].known == ("CN-m", "IT-m", "IT-w", "RU-m", "joker-m")
    assert cafe.position.bag == 89


def test_a_refill_may_come_late_or_before_the_guest_sits_down():
    cafe = FakeCafe()
    cafe.place("red", "IT-m", "r0c3")
    cafe.wait(10)
    cafe.draw("blue")
    cafe.place("blue", "IT-w", "r1c4")
    cafe.wait(10)
    cafe.draw("red")
    cafe.play("red CN-m r0c7")
    assert quietly_booked(cafe) == [*ROUND, "red CN-m r0c7"]
    assert (cafe.position.bag, [hand.count for hand in cafe.position.hands.values()]) == (87, [5, 5])


def test_a_player_may_draw_the_very_tile_that_they_played():
    cafe = FakeCafe(PUBLISHED)
    with cafe.covering("hands.red"):
        cafe.place("red", "IT-m", "r0c3")
        cafe.draw("red", tile="IT-m")
    cafe.play(ROUND[1])
    assert quietly_booked(cafe) == ROUND


def test_a_child_may_hold_a_tile_for_a_minute():
    cafe = FakeCafe()
    cafe.play(ROUND[0])
    cafe.carry("IT-w", "hands.blue", None)
    cafe.wait(A_LONG_THINK)
    cafe.carry("IT-w", None, "r1c4")
    assert quietly_booked(cafe) == ROUND


def test_a_player_may_toy_with_a_tile_during_another_players_turn():
    cafe = FakeCafe()
    cafe.carry("IT-m", "hands.blue", None)
    cafe.wait()
    cafe.play(ROUND[0])
    cafe.carry("IT-m", None, "hands.blue")
    cafe.play(ROUND[1])
    assert quietly_booked(cafe) == ROUND
    assert cafe.position.bag == 88


@EITHER_HANDS
@pytest.mark.parametrize("tried", ["r0c5", "r0c7", "r4c4"], ids=["a good chair", "a wrong chair", "the bar"])
def test_a_tile_may_be_tried_elsewhere_first(open_hands, tried):
    cafe = FakeCafe(open_hands=open_hands)
    cafe.play(ROUND[0])
    cafe.place("blue", "IT-w", tried)
    cafe.carry("IT-w", tried, "r1c4")
    assert quietly_booked(cafe) == ROUND


@EITHER_HANDS
def test_a_tile_that_is_moved_while_the_arm_hides_its_old_chair_is_one_tile(open_hands):
    cafe = FakeCafe(open_hands=open_hands)
    cafe.place("red", "IT-m", "r0c5")
    with cafe.covering("r0c5"):
        cafe.carry("IT-m", "r0c5", "r0c3")
    cafe.draw("red")
    cafe.play(ROUND[1])
    assert quietly_booked(cafe) == ROUND


@pytest.mark.parametrize("tile", ["CN-m", "joker-m"])
@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["simple", "published"])
def test_a_turn_that_is_taken_back_leaves_the_record(tile, options):
    cafe = FakeCafe(options)
    cafe.place("red", tile, "r0c7")
    cafe.wait()
    cafe.take_back("red", tile, "r0c7")
    assert (cafe.turns, cafe.to_play) == ([], "red")
    cafe.play(*ROUND)
    assert quietly_booked(cafe) == ROUND


def test_a_tile_may_be_exchanged_for_another_in_one_gesture():
    cafe = FakeCafe()
    cafe.place("red", "IT-w", "r0c3")
    with cafe.covering("r0c3"):
        cafe.take_back("red", "IT-w", "r0c3")
        cafe.place("red", "IT-m", "r0c3")
    assert quietly_booked(cafe) == ROUND[:1]


def test_a_player_who_thinks_better_of_a_joker_has_not_been_swapped_with():
    cafe = FakeCafe()
    cafe.place("red", "joker-m", "r0c3")
    cafe.swap("red", "IT-m", "r0c3")
    assert quietly_booked(cafe) == ROUND[:1]


def test_two_turns_may_be_taken_back():
    cafe = FakeCafe()
    cafe.play(*ROUND)
    cafe.place("red", "CN-m", "r0c7")
    cafe.place("blue", "CN-w", "r1c8")
    cafe.take_back("blue", "CN-w", "r1c8")
    cafe.take_back("red", "CN-m", "r0c7")
    assert quietly_booked(cafe) == ROUND


@pytest.mark.parametrize("chair", ["r0c3", "r1c4"], ids=["an old guest", "the latest guest"])
def test_a_guest_may_be_picked_up_and_straightened(chair):
    cafe = FakeCafe()
    cafe.play(*ROUND)
    [tile] = cafe.position.layout[chair]
    cafe.carry(tile, chair, None)
    cafe.carry(tile, None, chair)
    cafe.play("red CN-m r0c7")
    assert quietly_booked(cafe) == [*ROUND, "red CN-m r0c7"]


@EITHER_HANDS
@pytest.mark.parametrize("between", [[], ["blue ES-m r0c11", "red CN-m r0c7"]], ids=["at once", "a round later"])
@pytest.mark.parametrize("in_one_gesture", [True, False], ids=["in one gesture", "joker first"])
def test_a_joker_is_swapped_with_no_button(open_hands, between, in_one_gesture):
    cafe = FakeCafe(open_hands=open_hands)
    cafe.play("red joker-m r0c3", *between)
    if in_one_gesture:
        cafe.swap("blue", "IT-m", "r0c3")
    else:
        cafe.take_back("blue", "joker-m", "r0c3")
        cafe.wait(2)
        cafe.place("blue", "IT-m", "r0c3")
    cafe.play("red IT-w r1c4", "blue joker-m r0c9")
    assert quietly_booked(cafe) == [
        *("red joker-m r0c3", *between),
        *("blue swaps IT-m r0c3", "red IT-w r1c4", "blue joker-m r0c9"),
    ]


def test_a_swap_may_be_taken_back():
    cafe = FakeCafe()
    cafe.play("red joker-m r0c3")
    cafe.swap("blue", "IT-m", "r0c3")
    cafe.wait()
    cafe.swap("blue", "joker-m", "r0c3", joker="IT-m")
    cafe.play(ROUND[1])
    assert quietly_booked(cafe) == ["red joker-m r0c3", ROUND[1]]


def test_a_blurred_tile_is_told_by_the_hand_that_it_left():
    cafe = FakeCafe()
    with cafe.reaching("hands.red", "r4c4"):
        cafe.lift("CN-m", "hands.red")
        cafe.put("CU-m", "r4c4", sureness=0.4, rivals=("CN-m",))
    assert quietly_booked(cafe) == ["red CN-m r4c4"]


def test_a_blurred_tile_that_nothing_tells_is_asked_about_once():
    cafe = FakeCafe(open_hands=False)
    cafe.place("red", "IT-m", "r0c3", sureness=0.4, rivals=("IT-w",))
    cafe.play("blue ES-m r0c11", "red CN-m r0c7")
    [question] = cafe.questions
    assert [choice.guests for choice in question.choices] == [(Guest("r0c3", "IT-m"),), (Guest("r0c3", "IT-w"),)]


@pytest.mark.parametrize("options", [{}, PUBLISHED], ids=["simple", "published"])
@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_is_booked_as_played_and_scored_with_its_leftovers(options, seed):
    rng, players = Random(seed), ("red", "blue", "green")[: 2 + seed]
    box = {"guests": 2}
    bag = sorted(FakeCafe(box=box).position.box.tiles.elements())
    rng.shuffle(bag)
    hands = {player: [bag.pop() for _ in range(5)] for player in players}
    cafe = FakeCafe(options, players, box, **{player: " ".join(tiles) for player, tiles in hands.items()})
    position, turns = cafe.position, []
    while not position.over:
        move = rng.choice(list(position.legal_moves()))
        act_out(cafe, position, move)
        position, turns = position.after(move), [*turns, written(move)]
        hand = position.hands[move.player]
        drawn = [bag.pop() for _ in range(hand.unknown)]
        for tile in drawn:
            cafe.draw(move.player, tile=tile)
        position = position.after(HandsSeen.of({move.player: (*hand.known, *drawn)}))
    assert quietly_booked(cafe) == turns
    assert (cafe.phase, cafe.position.scores) == ("ended", position.scores)


def act_out(cafe, position, move):
    if isinstance(move, Swap):
        cafe.swap(move.player, move.tile, move.chair, position.room.seated[move.chair])
        return
    for tile, place in zip(tiles_of(move), written(move).split()[2::2], strict=True):
        cafe.place(move.player, tile, place)
