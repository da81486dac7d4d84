"""The mock reader must show the referee a game as the camera would: hidden under hands, and plain once they leave."""

import pytest

from benchmarks.marks import marks
from benchmarks.mock_reader import sights
from benchmarks.unfilmed import commentary
from companion.practice.catalogue import PLAYERS
from companion.practice.mishaps import HABITS, Mishap


@pytest.mark.parametrize("game", PLAYERS)
def test_a_game_with_fouls_is_refereed_without_pictures(game):
    film = PLAYERS[game](1, frozenset({Mishap.FOUL})).play_on()
    marked = marks(film.truth, list(commentary(film)))
    assert marked.caught == marked.fouls > 0
    assert (marked.right, marked.false_fouls, marked.result) == (marked.moves, 0, True)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_family_that_lets_its_slips_stand_is_followed_to_the_end(game):
    film = PLAYERS[game](1, HABITS).play_on()
    marked = marks(film.truth, list(commentary(film)))
    assert any(event.get("stands") for event in film.truth)
    assert (marked.silent_wrong, marked.false_fouls, marked.result) == (0, 0, True)
    assert marked.right >= 0.97 * marked.moves


def test_a_resting_hand_hides_some_spaces_until_it_leaves():
    players = PLAYERS["savannah-cafe"](1)
    players.suffer(Mishap.RESTING_HAND)
    resting = len(players.stage.scenes) - 1
    hidden = [sum(spot.hidden for spot in sight.places.values()) for sight in sights(players.film())]
    assert 0 < hidden[resting] < len(players.stage.box.places) / 2
    assert hidden[-1] == 0
