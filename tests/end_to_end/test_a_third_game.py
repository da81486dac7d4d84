"""Shared code names no game: draughts, which is only an example, is taught, filmed and refereed."""

import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from companion.capture.frame_reader import FrameReader
from companion.games.catalogue import GAMES
from companion.practice.box import Box, Piece
from companion.practice.camera import PracticeCamera
from companion.practice.canvas import Canvas, oval, rounded
from companion.practice.geometry import Pose
from companion.practice.room import room_for
from companion.practice.stage import Stage
from companion.practice.teaching import lesson
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.setup import Setup
from companion.table.commands import NewGame
from companion.table.table import Table
from examples.draughts.game import Draughts
from examples.draughts.rules import DARK_SQUARES
from tests.practice.helpers import SMALL
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

PLAYERS = ("yellow", "red")
SQUARE = 36


@cache
def draughts_box():
    board = Canvas(360, 360, "#e9dfc4", 3)
    places = {f"r{r}c{c}": (SQUARE * (c - 3.5), SQUARE * (r - 3.5)) for r in range(8) for c in range(8)}
    for square in DARK_SQUARES:
        board.shape(rounded(Pose(*places[square.name]), SQUARE, SQUARE, 0.1), "#35553f")
    for number, code in enumerate(("1F34B", "1F347", "1F349", "1F34D", "1F352", "1F98A")):
        board.emoji(code, (55 * number - 140, 162), 28)
    board.text("DRAUGHTS", (0, -162), 24, "#27496d")
    discs = {"yellow": "#f0dc8c", "red": "#c8402e"}
    pieces = {name: Piece(Canvas(28, 28, paint, 6).cut(oval((0, 0), 27)), (28, 28), 6) for name, paint in discs.items()}
    return Box("draughts", board.pixels, (360, 360), places, SQUARE, pieces, (8, 8), 36, (20, 20))


class Evening(Stage):
    def __init__(self, roll=4):
        box = draughts_box()
        room = room_for(box, 0, size=SMALL)
        super().__init__(box, replace(room, lens=replace(room.lens, roll=roll)), PLAYERS)
        self.lay_out(Draughts().begin(PLAYERS, {}, {}).layout)
        shown = lesson(box)
        edition = teach(Taps.model_validate(shown.taps), shown.photos)
        self.table = Table(Log(Database(None)), lambda _: edition, camera=True)
        self.table.handle(NewGame(setup=Setup(game="draughts", players=PLAYERS, edition="draughts")))
        self._reader, self._camera, self._filmed = FrameReader(), PracticeCamera(box, self.scenes), 0

    def slide(self, player, start, end):
        self.move(player, *self.on(start), end)
        self.leave(player)

    def shown(self, seconds=1):
        """What the tablet shows, once all that has happened and so many seconds more have been filmed."""
        self.wait(seconds)
        for _ in self.scenes[self._filmed :]:
            self.table.handle(self._reader.look(self._camera.read(), self.table.assignment))
        self._filmed = len(self.scenes)
        return self.table.view.match


@pytest.fixture(autouse=True)
def _in_the_catalogue(monkeypatch):
    monkeypatch.setitem(GAMES, Draughts.key, Draughts())


def test_it_is_refereed_through_a_capture_that_is_first_overlooked():
    evening = Evening()
    assert evening.shown().mode == "watching"
    evening.slide("yellow", "r1c2", "r2c3")
    assert evening.shown().turn == "red"
    evening.slide("red", "r4c5", "r3c4")
    evening.wait(1)

    evening.slide("yellow", "r7c2", "r6c3")
    assert evening.shown(5).foul.breach.kind == "must-capture"
    evening.slide("yellow", "r6c3", "r7c2")
    evening.slide("yellow", "r2c3", "r4c5")
    assert [errand.place for errand in evening.shown().errands] == ["r3c4"]
    evening.take_away("yellow", *evening.on("r3c4"))
    evening.leave("yellow")

    end = evening.shown(2)
    assert str(end.story[-1].words) == "Yellow jumps from r2c3 to r4c5, and takes 1."
    assert (end.moves, end.turn, end.foul, end.errands) == (3, "red", None, ())


def test_the_pieces_of_the_record_say_which_way_round_the_board_lies():
    evening = Evening(roll=184)
    assert evening.shown().mode == "watching"
    evening.slide("yellow", "r1c2", "r2c3")
    assert evening.shown().turn == "red"


def test_the_example_is_the_companion_command():
    run = subprocess.run(
        [sys.executable, "-m", "examples.draughts", "replay", "--help"], capture_output=True, text=True
    )
    assert (run.returncode, "--explain" in run.stdout) == (0, True)
