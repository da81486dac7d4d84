"""What shared code relies on, held for every game by playing it at random."""

import json
from dataclasses import replace

import pytest

from companion.errors import BadInputError
from companion.games.catalogue import GAMES, game_called
from companion.games.game import Move, Resynced, TurnClaimed
from examples.draughts.game import Draughts
from tests.games.playing import random_game

PLAYERS = ("green", "red", "yellow", "blue")


@pytest.fixture(params=[*GAMES.values(), Draughts()], ids=lambda game: game.key)
def game(request):
    return request.param


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_random_game_keeps_the_contract(game, players):
    seated = PLAYERS[: 2 if game.key == "draughts" else players]
    record = random_game(game.begin(seated, {}, {}), seed=players)
    places, pieces = set(game.places(game.box())), set(game.pieces(game.box(), seated))
    for before, step, after in zip(record.positions, record.steps, record.positions[1:], strict=False):
        written = json.loads(json.dumps(game.notation(before, step)))
        assert game.read(before, written.pop("event"), written) == step
        assert game.restored(json.loads(json.dumps(game.stored(step)))) in {step}
        assert str(game.words(before, step)).endswith((".", "!"))
        assert before.after(step) == after
        assert before.winners == ()
        assert json.loads(json.dumps(game.facts(after))).keys() == game.facts(after).keys()
        assert set(after.layout) <= places
        assert {piece for there in after.layout.values() for piece in there} <= pieces
        if isinstance(step, Move):
            assert before.breach(step) is None
            assert before.breach(replace(step, player=before.left_of(step.player))).kind == "out-of-turn"
    end = record.position
    assert end.over
    assert set() < set(end.winners) <= set(end.players)
    assert list(end.legal_moves()) == []
    assert end.breach(record.moves[-1]).kind == "game-over"


def test_the_players_can_say_whose_turn_it_is_and_what_lies_on_the_board(game):
    start = game.begin(PLAYERS[:2], {}, {})
    later = random_game(start, seed=1, most_steps=2).position
    board = tuple((place, piece) for place, there in later.layout.items() for piece in there)
    assert start.after(TurnClaimed("red")).turn == "red"
    corrected = start.after(Resynced(board, "red"))
    assert (corrected.layout, corrected.turn) == (later.layout, "red")


@pytest.mark.parametrize("players", [["red"], ["red", "red"], ["red", "pink"], [*PLAYERS, "black"]])
def test_a_game_needs_two_to_four_different_colours(game, players):
    with pytest.raises(BadInputError, match="two to four different players"):
        game.begin(players, {}, {})


def test_a_misspelt_option_is_named(game):
    with pytest.raises(BadInputError, match='"memmory" is not known'):
        game.begin(PLAYERS, {"memmory": True}, {})


def test_an_unknown_game_is_answered_with_the_known_ones():
    with pytest.raises(BadInputError, match=r"savannah-cafe.*cafe-international"):
        game_called("chess")
