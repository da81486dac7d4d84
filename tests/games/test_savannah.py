from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInputError
from companion.games.record import Record
from companion.games.savannah.rules.moves import Recycled
from companion.games.savannah.rules.pieces import Animal, Pawn
from tests.games.playing import SAVANNAH, foul, play, race, random_game

FOUR = ("red", "blue", "green", "yellow")


def at(position, pawn):
    return position.spaces[Pawn.named(pawn)]


def discarding(position, cards):
    for card in cards:
        position = position.after(position.plays(card)[0])
    return position


def test_gazelles_start_on_1_lions_on_2_and_hippos_on_3():
    assert race().layout == {
        "1": ("red-gazelle", "blue-gazelle"),
        "2": ("red-lion", "blue-lion"),
        "3": ("red-hippo", "blue-hippo"),
    }


def test_the_first_player_starts_and_play_goes_round():
    start = race(("green", "red", "blue"))
    assert [discarding(start, ["gazelle-0"] * turns).turn for turns in range(4)] == ["green", "red", "blue", "green"]


@pytest.mark.parametrize(
    ("card", "pawn", "spaces"),
    [
        ("gazelle-1-9", "red-gazelle", range(2, 11)),
        ("lion-1", "red-lion", [3]),
        ("lion-1-4", "red-lion", [3, 4, 5, 6]),
        ("hippo-1-2", "red-hippo", [4, 5]),
    ],
)
def test_a_card_moves_the_players_own_animal_within_its_range(card, pawn, spaces):
    assert race().plays(card) == [play(card, pawn, space) for space in spaces]


def test_grazing_moves_nothing():
    assert race().plays("gazelle-0") == [play("gazelle-0")]
    assert race().after(play("gazelle-0")).spaces == race().spaces


def test_the_deck_has_27_cards_less_three_for_each_player():
    copies = {"gazelle-0": 6, "gazelle-1-9": 3, "lion-1": 3, "lion-1-4": 6, "hippo-1-2": 6, "hippo-roar": 3}
    assert race().unseen == copies
    assert [len(race(FOUR[:count]).cards.deck) for count in (2, 3, 4)] == [21, 18, 15]


def test_the_short_deck_leaves_three_gazelle_cards_in_the_box():
    short = race(options={"short_deck": True})
    assert Counter(race().unseen) - Counter(short.unseen) == {"gazelle-0": 2, "gazelle-1-9": 1}
    assert len(short.cards.deck) == 18


def test_a_lion_eats_every_opposing_gazelle_where_it_stops_but_not_its_own():
    before = race(FOUR, red_gazelle=5, blue_gazelle=5, green_gazelle=5, blue_hippo=5)
    move = play("lion-1-4", "red-lion", 5)
    assert set(before.after(move).layout["5"]) == {"red-gazelle", "red-lion", "blue-hippo"}
    assert {"blue-gazelle", "green-gazelle"} <= set(before.after(move).layout["1"])
    assert (
        str(SAVANNAH.words(before, move)) == "Red's lion goes from 2 to 5 and eats Blue's gazelle and Green's gazelle."
    )


def test_a_lion_does_not_eat_a_gazelle_that_it_passes():
    assert at(race(blue_gazelle=4).after(play("lion-1-4", "red-lion", 5)), "blue-gazelle") == 4


def test_a_gazelle_that_arrives_beside_a_lion_is_safe():
    assert at(race(blue_lion=6).after(play("gazelle-1-9", "red-gazelle", 6)), "red-gazelle") == 6


def test_a_lion_roared_onto_a_gazelle_does_not_eat_it():
    after = race(blue_lion=9, red_gazelle=5).after(play("hippo-roar", "blue-lion", 5))
    assert (at(after, "red-gazelle"), at(after, "blue-lion"), at(after, "red-hippo")) == (5, 5, 3)


def test_a_roar_sends_any_one_opposing_lion_back_up_to_8_but_not_behind_space_2():
    reach = race(FOUR, red_lion=9, blue_lion=15, green_lion=4).reach("red", "hippo-roar")
    assert reach == {Pawn.named("blue-lion"): range(7, 15), Pawn.named("green-lion"): range(2, 4)}


def test_a_roar_with_no_lion_to_move_has_no_steps_and_no_target():
    position = race(red_lion=9)
    [move] = position.plays("hippo-roar")
    assert SAVANNAH.notation(position, move) == {"event": "move", "player": "red", "card": "hippo-roar", "steps": 0}


def test_a_roars_steps_are_the_distance_really_moved():
    written = SAVANNAH.notation(race(blue_lion=5), play("hippo-roar", "blue-lion", 2))
    assert (written["steps"], written["target"]) == (3, "blue")


def test_no_pawn_goes_past_the_cafe_and_the_first_there_wins_at_once():
    before = race(red_gazelle=20)
    assert [move.to for move in before.plays("gazelle-1-9")] == [21, 22]
    assert not before.after(play("gazelle-1-9", "red-gazelle", 21)).over
    assert before.after(play("gazelle-1-9", "red-gazelle", 22)).winners == ("red",)


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (play("gazelle-0", "red-gazelle", 19), "grazing"),
        (play("lion-1", "red-hippo", 4), "wrong-animal"),
        (play("lion-1", "blue-lion", 13), "wrong-colour"),
        (play("lion-1", "red-lion", 7), "too-far"),
        (play("lion-1-4", "red-lion", 4), "backwards"),
        (play("lion-1-4"), "no-move"),
        (play("gazelle-1-9", "red-gazelle", 23), "past-the-cafe"),
        (play("hippo-roar"), "no-move"),
        (play("hippo-roar", "red-lion", 4), "own-lion"),
        (play("hippo-roar", "red-hippo", 4), "wrong-animal"),
        (play("hippo-roar", "blue-lion", 13), "forwards"),
        (play("hippo-roar", "blue-lion", 3), "too-far"),
        (play("hippo-roar", "green-lion", 1), "too-far"),
    ],
)
def test_each_foul_is_named_and_can_be_written_down(move, kind):
    position = race(FOUR, red_gazelle=18, red_lion=5, blue_lion=12, green_lion=4)
    assert foul(position, move) == kind
    assert str(position.breach(move).remedy).startswith(("Put", "Send"))
    written = dict(SAVANNAH.notation(position, move))
    assert SAVANNAH.read(position, written.pop("event"), written) == move


def test_a_foul_comes_back_as_the_rule_and_the_remedy():
    words = race(red_lion=5).breach(play("lion-1-4", "red-lion", 10)).words
    assert str(words) == "A 1-4 card moves a lion at most 4 spaces. Put Red's lion on 6, 7, 8 or 9."


def test_an_allowed_foul_counts_like_any_move():
    after = race(blue_gazelle=9).after(play("lion-1-4", "red-lion", 9))
    assert (at(after, "red-lion"), at(after, "blue-gazelle"), after.turn) == (9, 1, "blue")


def test_the_tracker_lists_the_pile_in_order_and_counts_what_is_unseen():
    position = discarding(race(), ["lion-1", "gazelle-0", "lion-1"])
    assert position.cards.pile == ("lion-1", "gazelle-0", "lion-1")
    assert (position.unseen["lion-1"], position.unseen["gazelle-0"]) == (1, 5)


DISCARDS = ["lion-1", "hippo-1-2", *["gazelle-0"] * 11, "gazelle-1-9", "lion-1-4"]


def test_a_pile_turned_over_before_the_next_draw_is_drawn_first_card_first():
    emptied = discarding(race(FOUR, {"memory": True}), DISCARDS)
    assert emptied.chores_due == (Recycled(),)
    turned = emptied.after(Recycled())
    assert (turned.coming_draws, turned.cards.pile) == (tuple(DISCARDS), ())
    assert discarding(turned, ["gazelle-0"]).coming_draws == tuple(DISCARDS[1:])


def test_a_pile_turned_over_in_mid_turn_leaves_that_turns_card_to_start_the_new_pile():
    last_card = discarding(race(FOUR, {"memory": True}), DISCARDS[:-1])
    assert last_card.cards.may_recycle
    assert not last_card.chores_due
    after = discarding(last_card.after(Recycled()), DISCARDS[-1:])
    assert (after.coming_draws, after.cards.pile) == (tuple(DISCARDS[:-1]), ("lion-1-4",))
    assert discarding(after, ["gazelle-0"]).coming_draws == tuple(DISCARDS[1:-1])


def test_a_shuffled_pile_gives_no_draws_away():
    shuffled = discarding(race(FOUR), DISCARDS).after(Recycled())
    assert (shuffled.coming_draws, len(shuffled.cards.deck)) == ((), 15)


def test_the_standings_go_by_the_leading_animal():
    position = race(FOUR, green_hippo=12, blue_lion=9, yellow_gazelle=9, yellow_lion=8)
    assert [position.rank_of(player) for player in ("green", "yellow", "blue", "red")] == [1, 2, 3, 4]
    assert [race(FOUR, red_lion=5).rank_of(player) for player in ("red", "blue", "green")] == [1, 2, 2]


def test_a_family_with_another_track_and_deck_plays_by_theirs():
    box = {"cafe": 8, "starts": {"gazelle": 1, "lion": 3, "hippo": 4}, "deck": {"lion-2-6": 20}}
    position = race(box=box)
    assert [move.to for move in position.legal_moves()] == [5, 6, 7, 8]
    assert foul(position, play("lion-2-6", "red-lion", 4)) == "too-short"
    assert position.after(play("lion-2-6", "red-lion", 8)).over


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ({"deck": {"zebra-1": 30}}, "zebra-1"),
        ({"deck": {"gazelle-0": 30}}, "moves an animal forward"),
        ({"deck": {"lion-1": 5}}, "more cards"),
        ({"starts": {"gazelle": 1, "lion": 2, "hippo": 22}}, "start from 1 to 21"),
    ],
)
def test_a_box_that_cannot_be_played_is_refused(box, cause):
    with pytest.raises(BadInputError, match=cause):
        race(box=box)


@given(seed=st.integers(0, 10**6), players=st.integers(2, 4), memory=st.booleans(), short=st.booleans())
def test_random_games_keep_every_card_and_every_pawn_in_its_bounds(seed, players, memory, short):
    start = race(FOUR[:players], {"memory": memory, "short_deck": short})
    record: Record = random_game(start, seed)
    for before, step, after in zip(record.positions, record.steps, record.positions[1:], strict=False):
        assert len(after.cards.deck) + len(after.cards.pile) == len(start.cards.deck)
        for pawn, space in after.spaces.items():
            assert start.spaces[pawn] <= space <= 22
            if space != before.spaces[pawn] and pawn != step.pawn:
                assert (pawn.animal, space, step.pawn.animal) == (Animal.GAZELLE, 1, Animal.LION)
    assert record.position.winners == (record.moves[-1].player,)
