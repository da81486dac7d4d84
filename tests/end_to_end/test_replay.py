"""Short simulated games, written to video files and refereed by `companion replay`."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from companion.capture.frame_reader import FrameReader
from companion.cli.main import companion
from companion.games.international.rules.moves import Bar, Guest, Seat, Swap
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.practice.camera import PracticeCamera
from companion.practice.canvas import blend
from companion.practice.catalogue import PLAYERS
from companion.practice.mishaps import Mishap
from companion.practice.scene import FRAME_SECONDS
from companion.storage.setup import Setup
from companion.table.commands import NewGame
from companion.table.running import RunningTable
from hardware.signals import LIGHT
from tests.practice.helpers import CAFE, SAVANNAH
from tests.vision.taught import edition_of
from web.app import create_app

SHORT_BOXES = {
    SAVANNAH: {"cafe": 8},
    CAFE: {"stools": [{"place": "r4c4", "points": 1}, {"place": "r4c5", "points": 2}]},
}
"""A short track and a short bar, so that a few turns make a whole game."""
EITHER_GAME = pytest.mark.parametrize("game", SHORT_BOXES)


def seated(game, **options):
    players = PLAYERS[game](colours=("red", "blue"), options=options)
    players.position = players.game.begin(players.colours, options, SHORT_BOXES[game])
    if game == CAFE:
        players.deal(
            {"red": ["joker-m", "IT-w", "CN-m", "ES-w", "DE-m"], "blue": ["IT-m", "GB-w", "US-m", "FR-w", "RU-m"]}
        )
    return players


def race():
    players, lion, gazelle = seated(SAVANNAH), Pawn.named("red-lion"), Pawn.named("blue-gazelle")
    players.turn(Play("red", "gazelle-0"))
    players.turn(Play("blue", "gazelle-1-9", gazelle, 4), mishap=Mishap.COUNTING)
    players.turn(Play("red", "lion-1-4", lion, 4), foul=Play("red", "lion-1-4", lion, 7))
    players.turn(Play("blue", "gazelle-0"))
    players.turn(Play("red", "lion-1-4", lion, 8))
    return players.film()


def cafe():
    players = seated(CAFE, rules="published")
    players.turn(Seat("red", (Guest("r0c3", "joker-m"), Guest("r1c4", "IT-w"))))
    players.turn(Swap("blue", "r0c3", "IT-m"))
    players.turn(Bar("red", "CN-m", "r4c4"), foul=Seat("red", (Guest("r1c2", "CN-m"),)))
    players.turn(Bar("blue", "GB-w", "r4c5"))
    return players.film()


def replay(film, edition=None):
    game = film.game["game"]
    with TemporaryDirectory() as folder:
        video, table, ours = (Path(folder, name) for name in ("game.mp4", "table.json", "ours.edition"))
        film.record(video)
        table.write_text(json.dumps(film.table))
        replace(edition or edition_of(game), box=SHORT_BOXES[game]).save(ours)
        command = ["replay", str(video), "--edition", str(ours), "--table", str(table)]
        return CliRunner().invoke(companion, command, catch_exceptions=False)


def events_of(film):
    result = replay(film)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


@cache
def refereed(game):
    film = race() if game == SAVANNAH else cafe()
    return film, events_of(film)


def standing(events):
    """The moves that were not taken back, and the end."""
    lines = []
    for event in events:
        if event["event"] == "takeback":
            lines.pop()
        elif event["event"] in ("move", "end"):
            lines.append({key: value for key, value in event.items() if key not in ("t", "hands")})
    return lines


@EITHER_GAME
def test_a_filmed_game_is_booked_as_it_was_played_with_no_question(game):
    film, events = refereed(game)
    assert standing(events) == standing(film.truth)
    assert events[-1]["event"] == "end"
    assert not any(event.get("unsure") for event in events)


@EITHER_GAME
def test_its_foul_is_called_while_it_lies_and_cleared_when_it_is_mended(game):
    film, events = refereed(game)
    [foul] = (line for line in film.truth if line["event"] == "foul")
    called, cleared = (event for event in events if event["event"] in ("foul", "cleared"))
    assert (called["player"], called["kind"]) == ("red", foul["kind"])
    assert foul["t"] < called["t"] < foul["until"]
    assert foul["until"] - 1 < cleared["t"] < foul["until"] + 4


@EITHER_GAME
def test_a_film_that_is_cut_short_gives_the_same_events_up_to_the_cut(game):
    film, events = refereed(game)
    cut = next(event["t"] for event in events if event["event"] == "foul") - 1
    before = [event for event in events if event["t"] < cut]
    assert len(standing(before)) == 2
    assert events_of(replace(film, scenes=film.scenes[: round(cut / FRAME_SECONDS)])) == before


@pytest.mark.parametrize("move", [Play("red", "gazelle-0"), Bar("red", "CN-m", "r4c4")], ids=SHORT_BOXES)
def test_the_products_own_lights_cause_no_event(move):
    players = seated(SAVANNAH if isinstance(move, Play) else CAFE)
    players.turn(move)
    lit = players.stage.t
    for pattern, colour in zip(LIGHT.values(), ("blue", "red") * len(LIGHT), strict=False):
        players.stage.blinking = tuple((colour, blend("black", "#ffb060", round(level, 1))) for level in pattern[::2])
        players.stage.wait(3)
    film = players.film()
    events = events_of(film)
    assert standing(events) == standing(film.truth)
    assert [event for event in events if event["t"] > lit] == []


def test_a_card_turned_over_in_front_of_its_player_is_on_the_page_before_the_pawn_moves(tmp_path):
    players = PLAYERS[SAVANNAH](mishaps=frozenset({Mishap.CARD_IN_FRONT}), colours=("red", "blue"), options={})
    stage, reader = players.stage, FrameReader()
    stage.wait(1.5)
    players.cards.show("red", "lion-1-4")
    stage.leave("red")
    stage.wait(1)
    camera = PracticeCamera(stage.box, stage.scenes)
    with RunningTable(tmp_path, camera) as table:
        edition, client = table.shelf.add(edition_of(SAVANNAH)), create_app(table).test_client()
        table.ask(NewGame(setup=Setup(game=SAVANNAH, players=players.colours, edition=edition)))
        while frame := camera.read():
            table.see(reader.look(frame, table.assignment))
            if frame.t == 1:
                before = client.get("/").text
        match, after = table.view.match, client.get("/").text
    assert (match.moves, match.begun.card) == (0, "lion-1-4")
    assert ["Red&#39;s lion → 3" in page for page in (before, after)] == [False, True]


def test_an_edition_of_the_other_game_is_refused_by_name():
    film = seated(SAVANNAH).film()
    result = replay(replace(film, scenes=film.scenes[:5]), edition_of(CAFE))
    [message] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "ours.edition" in message
