"""Who may sit where in Café International, and what it scores."""

import pytest

from companion.errors import BadInputError
from companion.games.international.rules.moves import Bar, Pass, Swap
from companion.games.international.rules.options import PUBLISHED
from tests.games.playing import CAFE, cafe, foul, guests, seat

# The Central African table at r1c1 shares the chair r1c2 with the Italian one at r1c3.
TWO_ITALIANS = "r0c3 IT-m, r2c3 IT-w"
THREE_AT_EACH = "r0c3 IT-m, r2c3 IT-w, r1c4 IT-m, r0c1 CF-m, r1c0 CF-w, r2c1 CF-m"


def points(position, text):
    assert position.breach(seat(text)) is None
    return position.receipt(seat(text)).points


def test_the_box_has_100_tiles_24_tables_68_chairs_and_20_stools():
    box = cafe().box
    assert (box.tiles.total(), box.tiles["IT-w"], box.tiles["joker-m"], len(box.tiles)) == (100, 4, 2, 26)
    assert (len(box.tables), len(box.chairs), sum(len(tables) == 2 for tables in box.chairs.values())) == (24, 68, 28)
    assert [stool.points for stool in box.stools] == [
        1,
        2,
        3,
        4,
        5,
        *range(-2, -11, -2),
        *range(-4, -13, -2),
        *range(-6, -15, -2),
    ]
    assert [box.stools[number].place for number in (0, 5, 10, 19)] == ["r4c4", "r5c4", "r7c4", "r8c8"]


def test_a_rule_set_sets_every_row_and_each_row_can_differ():
    assert not any(getattr(cafe().options, row) for row in PUBLISHED)
    mixed = cafe(rules="published", must_score=False).options
    assert [row for row in PUBLISHED if not getattr(mixed, row)] == ["must_score"]
    assert not mixed.last_resort


def test_a_guest_needs_a_free_chair_at_a_table_of_their_nation():
    assert foul(cafe(), seat("r0c3 IT-m")) is None
    assert (
        str(cafe().breach(seat("r1c2 ES-m")).rule)
        == "That chair is for Central African Republic or Italy, not for Spain."
    )
    assert foul(cafe("r0c3 IT-m"), seat("r0c3 IT-w")) == "taken"
    assert foul(cafe(), seat("r1c3 IT-w")) == "no-chair"


@pytest.mark.parametrize("tile", ["CF-m", "IT-w", "joker-m"])
def test_a_shared_chair_takes_either_nation_and_a_joker_any(tile):
    assert foul(cafe(), seat(f"r1c2 {tile}")) is None


def test_men_and_women_differ_by_one_at_most():
    assert foul(cafe("r0c3 IT-m"), seat("r2c3 IT-m")) == "gender"
    assert foul(cafe(TWO_ITALIANS), seat("r1c4 IT-m")) is None
    assert foul(cafe(f"{TWO_ITALIANS}, r1c4 IT-w"), seat("r1c2 IT-w")) == "gender"


def test_a_conflict_at_the_chairs_other_table_is_pointed_at():
    breach = cafe("r0c1 CF-m").breach(seat("r1c2 IT-m"))
    assert breach.places == ("r1c2", "r1c1")
    assert "Central African Republic table would have too many men" in str(breach.rule)


def test_a_joker_is_of_either_gender_unless_it_is_as_printed():
    assert foul(cafe("r0c3 IT-m"), seat("r2c3 joker-m")) is None
    assert foul(cafe("r0c3 IT-m, r2c3 joker-m"), seat("r1c4 IT-m")) is None
    assert foul(cafe("r0c3 IT-m, r2c3 joker-w, r1c4 IT-m"), seat("r1c2 IT-m")) == "gender"
    assert foul(cafe("r0c3 IT-m", joker_gender=True), seat("r2c3 joker-m")) == "gender"


@pytest.mark.parametrize(
    ("seated", "guest", "simple", "doubled"),
    [
        ("", "r0c3 IT-m", 0, 0),
        ("r0c3 IT-m", "r2c3 IT-w", 2, 4),
        (TWO_ITALIANS, "r1c4 IT-m", 3, 6),
        (f"{TWO_ITALIANS}, r1c4 IT-m", "r1c2 IT-w", 8, 8),
        (f"{TWO_ITALIANS}, r1c4 joker-m", "r1c2 IT-w", 8, 8),
        (f"{TWO_ITALIANS}, r1c4 IT-m", "r1c2 CF-w", 4, 4),
        ("r1c2 CF-m", "r2c3 GB-w", 2, 2),
    ],
)
def test_a_table_pays_for_each_guest_and_doubles_for_one_nation(seated, guest, simple, doubled):
    assert (points(cafe(seated), guest), points(cafe(seated, always_double=True), guest)) == (simple, doubled)


def test_two_of_a_nation_that_is_not_the_tables_do_not_double():
    paid = cafe("r2c3 joker-m", always_double=True).receipt(seat("r3c2 CF-w")).payments
    assert [(payment.table.nation, payment.points) for payment in paid] == [("GB", 2)]


def test_a_shared_chair_scores_at_both_tables_and_the_receipt_says_so():
    receipt = cafe(f"{TWO_ITALIANS}, r0c1 CF-m").receipt(seat("r1c2 IT-w"))
    assert [str(paid.words) for paid in receipt.payments] == [
        "Central African Republic, 2 guests: 2",
        "Italy, 3 guests: 3",
    ]
    assert receipt.chips == {"red": 1}


def test_a_joker_between_two_nations_is_of_both_or_of_the_one_that_scores_more():
    assert points(cafe(THREE_AT_EACH), "r1c2 joker-w") == 16
    assert points(cafe(THREE_AT_EACH, joker_one_nation=True), "r1c2 joker-w") == 12
    assert points(cafe(f"{TWO_ITALIANS}, r0c1 CF-m", rules="published"), "r1c2 joker-w") == 6 + 2


def test_for_later_guests_a_joker_is_of_either_nation():
    position = cafe("r1c2 joker-w", rules="published")
    assert (points(position, "r0c1 CF-m"), points(position, "r0c3 IT-m")) == (4, 4)


def test_a_turn_seats_one_guest_or_with_two_guests_up_to_two():
    assert foul(cafe(), seat(TWO_ITALIANS)) == "too-many"
    assert points(cafe(two_guests=True), "r0c3 IT-m, r0c11 ES-m") == 0
    assert foul(cafe(two_guests=True), seat(f"{TWO_ITALIANS}, r1c4 IT-m")) == "too-many"


@pytest.mark.parametrize(
    ("turn", "kind"),
    [
        ("r0c11 ES-m", "alone"),
        ("r0c11 ES-m, r1c12 ES-w", None),
        ("r0c11 ES-m, r2c3 IT-w", "alone"),
        ("r2c3 IT-w, r0c11 ES-m", "alone"),
        ("r1c4 IT-w, r0c5 IT-m", None),
    ],
)
def test_every_guest_must_score_unless_the_second_joins_the_first(turn, kind):
    assert foul(cafe("r0c3 IT-m", rules="published"), seat(turn)) == kind


def test_on_the_first_turn_a_single_guest_may_sit_alone():
    start = cafe(hand="IT-m IT-w ES-m", rules="published")
    assert foul(start, seat("r0c3 IT-m")) is None
    assert foul(start, seat("r0c3 IT-m, r0c11 ES-m")) == "alone"
    assert foul(start.after(Bar("red", "ES-m", "r4c4")), seat("r0c3 IT-m", "blue")) == "alone"


def test_two_tiles_seen_at_once_are_taken_in_the_legal_order_that_scores_more():
    position = cafe("r0c3 IT-m", rules="published")
    assert position.best_order("red", guests("r2c3 IT-m, r1c4 IT-w")) == seat("r1c4 IT-w, r2c3 IT-m")
    position = cafe(TWO_ITALIANS, rules="published")
    assert position.best_order("red", guests("r1c2 CF-w, r1c4 IT-m")) == seat("r1c4 IT-m, r1c2 CF-w")


def test_a_swap_takes_the_joker_into_the_hand_and_neither_scores_nor_draws():
    before = cafe("r0c3 joker-m, r2c3 IT-w", hand="IT-m ES-w")
    swap = Swap("red", "r0c3", "IT-m")
    after = before.after(swap)
    assert foul(before, swap) is None
    assert (after.layout["r0c3"], after.hands["red"].known, after.hands["red"].count) == (
        ("IT-m",),
        ("ES-w", "joker-m"),
        2,
    )
    assert (after.scores, after.bag, after.turn) == (before.scores, before.bag, "blue")


@pytest.mark.parametrize(
    ("chair", "tile", "kind"),
    [
        ("r2c3", "IT-w", "no-joker"),
        ("r0c3", "joker-w", "joker-for-joker"),
        ("r0c3", "ES-m", "nation"),
        ("r0c3", "IT-w", "gender"),
    ],
)
def test_a_swap_needs_a_joker_and_a_guest_who_may_sit_there(chair, tile, kind):
    assert foul(cafe("r0c3 joker-m, r2c3 IT-w"), Swap("red", chair, tile)) == kind


def test_a_joker_as_printed_is_swapped_only_for_its_own_gender():
    assert foul(cafe("r0c3 joker-m"), Swap("red", "r0c3", "IT-w")) is None
    assert foul(cafe("r0c3 joker-m", joker_gender=True), Swap("red", "r0c3", "IT-w")) == "gender"


def test_as_a_last_resort_the_bar_is_only_for_a_player_who_can_seat_nobody():
    bar = Bar("red", "ES-m", "r4c4")
    assert foul(cafe(hand="ES-m"), bar) is None
    assert foul(cafe(hand="ES-m", last_resort=True), bar) == "last-resort"
    assert foul(cafe("r0c3 IT-m", hand="ES-m", last_resort=True, must_score=True), bar) is None
    assert foul(cafe(last_resort=True), bar) is None, "with the hands out of view"


def test_as_a_last_resort_a_joker_is_only_for_a_player_who_can_seat_no_other_tile():
    options = {"rules": "published", "last_resort": True}
    assert foul(cafe("r0c3 IT-m", hand="joker-w IT-w", **options), seat("r2c3 joker-w")) == "last-resort"
    assert foul(cafe("r0c3 IT-m", hand="joker-m IT-w", **options), seat("r2c3 IT-w, r1c4 joker-m")) is None
    assert (
        foul(cafe("r0c3 IT-m", hand="joker-m IT-w IT-m", **options), seat("r2c3 IT-w, r1c4 joker-m")) == "last-resort"
    )


def test_as_a_last_resort_nobody_swaps_their_own_joker():
    position = cafe(last_resort=True).after(seat("r0c3 joker-m"))
    assert foul(position, Swap("blue", "r0c3", "IT-m")) is None
    assert foul(position.after(Pass("blue")), Swap("red", "r0c3", "IT-m")) == "own-joker"


def test_a_family_with_other_tables_and_stools_plays_by_theirs():
    table = {"place": "r1c1", "nation": "PL", "chairs": ["r0c1", "r1c0"]}
    box = {"tables": [table], "stools": [{"place": "r4c4", "points": 7}], "guests": 20}
    position = cafe("r0c1 PL-m", box=box)
    assert (points(position, "r1c0 PL-w"), position.receipt(Bar("red", "PL-w", "r4c4")).points) == (4, 7)
    with pytest.raises(BadInputError, match="r0c1 is used twice"):
        cafe(box={**box, "stools": [{"place": "r0c1", "points": 1}]})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "exactly one of"),
        ({"bar": "IT-m", "pass": True}, "exactly one of"),
        ({"bar": "XX-m"}, 'no tile "XX-m"'),
        ({"seat": [["r6c6", "IT-m"]]}, 'none at "r6c6"'),
        ({"seat": "r0c3"}, '"seat" should be a valid list'),
    ],
)
def test_a_malformed_turn_says_what_is_wrong_with_it(fields, cause):
    with pytest.raises(BadInputError, match=cause):
        CAFE.read(cafe(), "move", {"player": "red", **fields})
