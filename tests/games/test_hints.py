from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Seat
from companion.games.savannah.rules.cards import Cards
from tests.games.playing import CAFE, SAVANNAH, cafe, race, random_game

SEEDS = st.integers(0, 10_000)


def advice(game, position, piece=None):
    return [str(hint.words) for hint in game.hints(position, piece)]


@settings(max_examples=20)
@given(SEEDS, st.integers(0, 40), st.booleans(), st.data())
def test_a_races_hints_are_legal_and_the_same_whatever_lies_face_down(seed, steps, memory, data):
    position = random_game(race(("red", "blue", "green"), {"memory": memory}), seed, steps).position
    cards = data.draw(st.permutations(list(position.box.in_play(position.options).elements())))
    otherwise = replace(position, cards=Cards(tuple(cards[: len(position.cards.deck)]), position.cards.pile))
    for card in (None, *position.box.cards):
        hints = SAVANNAH.hints(position, card)
        assert hints == SAVANNAH.hints(otherwise, card) == SAVANNAH.hints(SAVANNAH.veiled(position), card)
        moves = [hint.move for hint in hints if hint.move]
        has_a_choice = card and position.reach(position.turn, card) and not position.over
        assert [move.card for move in moves] == ([card] if has_a_choice else [])
        assert not any(map(position.breach, moves))


@settings(max_examples=20)
@given(SEEDS, st.integers(0, 16), st.sampled_from(["simple", "published"]), st.booleans(), st.data())
def test_a_cafes_hints_are_legal_and_the_same_whatever_is_drawn_next(seed, steps, rules, last_resort, data):
    position = random_game(cafe(rules=rules, last_resort=last_resort), seed, steps).position
    bag = data.draw(st.permutations(list(position.unseen.elements())))
    player, rival = position.turn, position.left_of(position.turn)
    held = tuple(sorted(bag[:5]))

    def dealt(rivals):
        return replace(position, hands={player: Hand(5, held), rival: Hand(5, tuple(rivals))})

    one = dealt(bag[5:10])
    hints, turns = CAFE.hints(one, None), list(one.turns_with(held))
    assert hints == CAFE.hints(dealt(bag[-5:]), None)
    assert all(hint.move in turns for hint in hints if hint.move)
    assert any(hint.move for hint in hints) == bool(turns)
    openers = {turn.guests[0] for turn in turns if isinstance(turn, Seat)}
    assert {(chair, hint.piece) for hint in hints if not hint.move for chair in hint.places} == openers


@pytest.mark.parametrize(
    ("spaces", "card", "expected"),
    [
        ({"red_gazelle": 14}, "gazelle-1-9", "Go all the way to the café, and win!"),
        ({"blue_lion": 7}, "gazelle-1-9", "Stop on 7. No lion can reach it there."),
        ({"blue_gazelle": 4}, "lion-1-4", "Stop on 4, and eat Blue's gazelle."),
        ({}, "hippo-1-2", "Stop on 5. That is as far as the card goes."),
        (
            {"blue_lion": 10, "red_gazelle": 12},
            "hippo-roar",
            "Send Blue's lion back to 2. Then no lion can reach Red's gazelle.",
        ),
        (
            {"blue_lion": 12, "red_gazelle": 7},
            "hippo-roar",
            "Send Blue's lion back to 7. From further back it could reach Red's gazelle.",
        ),
        ({"blue_lion": 12}, "hippo-roar", "Send Blue's lion back to 4. That keeps Blue's lion away from the café."),
    ],
)
def test_the_best_place_to_stop_comes_with_its_reason(spaces, card, expected):
    assert advice(SAVANNAH, race(**spaces), card)[0] == expected


def test_a_gazelle_is_within_reach_up_to_four_spaces_ahead_of_an_opposing_lion():
    assert advice(SAVANNAH, race(red_gazelle=6)) == ["Red's gazelle is within reach of Blue's lion."]
    assert advice(SAVANNAH, race(red_gazelle=7, red_lion=6)) == ["No gazelle is within a lion's reach."]


def test_with_hidden_hands_a_hint_waits_for_the_tile_to_be_tapped():
    position = cafe("r1c4 IT-m")
    assert advice(CAFE, position) == ["Hints come once a tile is tapped, or the camera sees the hand."]
    assert advice(CAFE, position, "IT-w")[0] == "Seat a woman (Italy) for 2 points."
