"""The bar, the hands, the bag and the end of Café International."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Bar, HandsSeen, Pass, Seat, Swap, tiles_of
from companion.games.international.rules.options import PUBLISHED
from companion.games.international.rules.position import Ending
from companion.games.international.rules.receipt import Account, Receipt
from tests.games.playing import cafe, foul, seat

THREE_AT_EACH = "r0c3 IT-m, r2c3 IT-w, r1c4 IT-m, r0c1 CF-m, r1c0 CF-w, r2c1 CF-m"


def to_the_bar(position, guests):
    for _ in range(guests):
        position = position.after(Bar(position.turn, "ES-m", position.next_stool))
    return position


def holding(position, **hands):
    return replace(position, hands={**position.hands, **hands})


def test_each_player_starts_with_five_tiles_and_draws_back_up_to_five():
    start = cafe(players=("red", "blue", "green"), two_guests=True)
    after = start.after(seat("r0c3 IT-m, r2c3 IT-w"))
    assert (start.bag, after.bag, after.hands["red"].count, after.turn) == (85, 83, 5, "blue")


def test_the_stools_fill_in_order_and_scores_may_go_below_zero():
    assert to_the_bar(cafe(), 5).scores == {"red": 1 + 3 + 5, "blue": 2 + 4}
    assert to_the_bar(cafe(), 10).scores == {"red": 9 - 4 - 8, "blue": 6 - 2 - 6 - 10}
    assert cafe().breach(Bar("red", "ES-m", "r4c5")).places == ("r4c5", "r4c4")


def test_a_joker_never_goes_to_the_bar():
    assert foul(cafe(), Bar("red", "joker-m", "r4c4")) == "joker-at-bar"


def test_a_tile_must_come_from_a_hand_that_is_known():
    assert foul(cafe(hand="ES-m IT-w"), seat("r0c3 IT-m")) == "not-in-hand"
    assert foul(cafe(hand="IT-m", two_guests=True), seat("r0c3 IT-m, r0c5 IT-m")) == "not-in-hand"


def test_completing_one_nation_tables_shrinks_the_hand_once_or_for_each():
    both = seat("r1c2 joker-w")
    assert cafe(THREE_AT_EACH).after(both).hands["red"].size == 4
    assert cafe(THREE_AT_EACH, shrink_per_table=True).after(both).hands["red"].size == 3
    assert cafe("r0c3 IT-m, r2c3 IT-w, r1c4 IT-m").after(seat("r1c2 CF-w")).hands["red"].size == 5


def test_a_player_above_their_hand_size_keeps_the_extra_tile_and_draws_nothing():
    before = cafe(THREE_AT_EACH, shrink_per_table=True)
    after = before.after(seat("r1c2 joker-w"))
    assert (after.hands["red"].count, after.bag) == (4, before.bag)


def test_the_game_ends_when_a_player_has_no_tile_left_and_no_hand_size_is_below_zero():
    before = holding(cafe(THREE_AT_EACH, shrink_per_table=True), red=Hand(1, unknown=1))
    after = before.after(seat("r1c2 joker-w"))
    assert (after.ending, after.hands["red"].size) == (Ending.HAND, 0)
    assert not before.after(seat("r0c11 ES-m")).over, "the hand is empty only until the draw"


def test_the_game_ends_on_the_last_stool_and_nobody_draws():
    before = to_the_bar(cafe(), 19)
    after = to_the_bar(before, 1)
    assert (before.over, after.ending, after.bag, after.hands["blue"].count) == (False, Ending.STOOLS, before.bag, 4)


def test_the_game_ends_on_the_last_chair_and_nobody_draws():
    before = cafe(", ".join(f"{chair} joker-m" for chair in cafe().box.chairs if chair != "r0c3"))
    after = before.after(seat("r0c3 IT-m"))
    assert (after.ending, after.bag) == (Ending.CHAIRS, before.bag)


def test_the_game_ends_when_four_tiles_are_left_in_the_bag_even_in_mid_refill():
    after = replace(cafe(two_guests=True), bag=5).after(seat("r0c3 IT-m, r2c3 IT-w"))
    assert (after.ending, after.bag, after.hands["red"].count) == (Ending.BAG, 4, 4)
    nearly = replace(cafe(), bag=6).after(seat("r0c3 IT-m"))
    assert (nearly.over, nearly.end_is_near, cafe().end_is_near) == (False, True, False)


def test_only_a_player_with_no_legal_turn_passes():
    assert foul(cafe(hand="ES-m"), Pass("red")) == "pass"
    stuck = replace(cafe(hand="joker-m", must_score=True), first_turn=False)
    assert list(stuck.legal_moves()) == [Pass("red")]


def test_the_game_ends_if_all_pass_in_a_row():
    once = cafe().after(Pass("red"))
    assert once.after(Pass("blue")).ending is Ending.PASSES
    assert not to_the_bar(once, 1).after(Pass("red")).over


def finished(**options):
    return to_the_bar(cafe(**options), 1).after(Pass("blue")).after(Pass("red"))


def test_each_leftover_tile_costs_5_and_a_costly_joker_10():
    leftovers = HandsSeen.of({"red": ["joker-m", "IT-w"], "blue": []})
    assert finished().after(leftovers).sheet["red"] == Account(tables=0, bar=1, deductions=-10)
    assert finished(costly_joker=True).after(leftovers).scores == {"red": -14, "blue": 0}


def test_with_hidden_hands_the_result_waits_for_the_leftover_tiles():
    end = finished()
    assert (end.settled, end.scores, end.final_scores) == (False, {"red": 1, "blue": 0}, {"red": -24, "blue": -25})
    assert not end.after(HandsSeen.of({"red": []})).settled


def test_most_points_win_and_a_tie_is_shared():
    assert finished().winners == ("red",)
    assert cafe().after(Pass("red")).after(Pass("blue")).winners == ("red", "blue")


def test_hands_that_are_seen_tell_what_is_left_in_the_bag():
    assert cafe().after(HandsSeen.of({"blue": ["IT-m"] * 4})).bag == 91


def test_a_receipt_names_the_fewest_chips():
    assert Receipt(bar=-17).chips == {"blue": 1, "red": 1, "black": 2}


@settings(max_examples=12)
@given(
    seed=st.integers(0, 10**6), rules=st.sets(st.sampled_from([*PUBLISHED, "last_resort"])), players=st.integers(2, 4)
)
def test_games_dealt_from_a_real_bag_lose_no_tile_and_no_point(seed, rules, players):
    luck = random.Random(seed)
    position = blind = cafe(players=("red", "blue", "green", "yellow")[:players], **dict.fromkeys(rules, True))
    bag = luck.sample(list(position.box.tiles.elements()), 100)
    earned = Counter()
    while True:
        hands = {who: [*hand.known, *(bag.pop() for _ in range(hand.unknown))] for who, hand in position.hands.items()}
        position = position.after(HandsSeen.of(hands))
        assert (position.unseen, position.bag, blind.bag) == (Counter(bag), len(bag), len(bag))
        if position.over:
            break
        moves = list(islice(position.legal_moves(), 150))
        move = luck.choice([move for move in moves if isinstance(move, Seat | Swap)] or moves)
        assert not Counter(tiles_of(move)) - Counter(hands[move.player])
        assert blind.breach(move) is None
        earned[move.player] += position.receipt(move).points
        position, blind = position.after(move), blind.after(move)
        for table in position.box.tables:
            seated = position.room.guests_at(table)
            strict = [tile[-1] for tile in seated if "joker_gender" in rules or "joker" not in tile]
            assert abs(strict.count("m") - strict.count("w")) <= 1 + len(seated) - len(strict)
    assert blind.ending == position.ending
    assert {who: line.tables + line.bar for who, line in position.sheet.items()} == {who: earned[who] for who in hands}
