import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.game import Move
from tests.games.playing import CAFE, SAVANNAH, cafe, race, random_game


def reachable(game, position, taps=(), seen=None):
    """Every move to which some sequence of taps leads, short of overruling the camera."""
    seen = set() if seen is None else seen
    seen.add(taps)
    offer = game.touch.offer(position, taps)
    for tap in (*offer.pieces.values(), *offer.places.values(), *offer.buttons):
        if isinstance(tap.step, Move):
            yield tap.step
        elif tap.taps not in seen and tap.taps[:1] != ("any",):
            yield from reachable(game, position, tap.taps, seen)


@given(st.integers(0, 10_000), st.integers(0, 30))
def test_taps_lead_to_every_legal_play_and_to_no_other(seed, steps):
    position = random_game(race(("red", "blue", "green")), seed, steps).position
    assert set(reachable(SAVANNAH, position)) == set(position.legal_moves())


@pytest.mark.parametrize("options", [{}, {"rules": "published"}, {"rules": "published", "last_resort": True}])
@pytest.mark.parametrize("seated", ["", "r1c4 IT-m, r0c3 joker-w, r11c4 DE-m"])
def test_taps_lead_to_every_legal_turn_and_to_no_other(options, seated):
    position = cafe(seated, "IT-m IT-w DE-w", **options)
    assert set(reachable(CAFE, position)) == set(position.legal_moves())


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["any", "IT-m", "r0c3", "r4c4", "hippo-roar", "lion-1", "red-lion", ""]), max_size=5))
def test_taps_that_make_no_sense_never_lead_to_a_foul(taps):
    for game, position in ((SAVANNAH, race(blue_lion=9)), (CAFE, cafe(rules="published"))):
        offer = game.touch.offer(position, tuple(taps))
        assert offer.pieces
        assert not any(position.breach(tap.step) for tap in offer.places.values() if tap.step)
