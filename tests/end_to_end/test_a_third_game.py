"""Shared code names no game: Countdown, which only the tests know, is taught, filmed and refereed."""

import pytest

from companion.capture.frame_reader import FrameReader
from companion.games.catalogue import GAMES
from companion.practice import interludes
from companion.practice.camera import PracticeCamera
from companion.practice.room import room_for
from companion.practice.scene import Thing
from companion.practice.stage import Stage
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.setup import Setup
from companion.table.commands import NewGame, Undo
from companion.table.table import Table
from tests.games.countdown import Countdown, Take
from tests.practice.helpers import SMALL
from tests.vision.taught import countdown_box, edition_of


class Evening(Stage):
    def __init__(self, sticks):
        box = countdown_box()
        super().__init__(box, room_for(box, 0, size=SMALL))
        self.lay_out(dict.fromkeys(sticks, ("stick",)))
        self.table = Table(Log(Database(None)), edition_of, camera=True)
        self.table.handle(NewGame(setup=Setup(game="countdown", players=("red", "blue"), edition="countdown")))
        self._reader, self._camera, self._filmed = FrameReader(), PracticeCamera(box, self.scenes), 0

    def take(self, player, *places):
        """In one sweep of the hand."""
        self.reach(player, self.middle(places[-1]).at(0, -20).point)
        for place in places:
            self.remove(*self.on(place))
        self.leave(player)

    def put_back(self, player, place):
        self.bring(player, self.new("stick"), Thing(self.box.pieces["stick"], self.spot(place, "stick")))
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
    monkeypatch.setitem(GAMES, Countdown.key, Countdown())


def test_it_is_refereed_from_setting_up_through_a_foul_and_a_bump_to_the_win():
    evening = Evening("1234")
    assert [errand.place for errand in evening.shown().errands] == ["5"]
    evening.put_back("blue", "5")
    assert evening.shown().mode == "watching"

    evening.take("red", "5", "4", "3")
    assert evening.shown().foul is None
    assert evening.shown(3).foul.player == "red"
    evening.put_back("red", "3")
    assert (evening.shown().foul, evening.shown().turn) == (None, "blue")

    interludes.bump_board(evening, "red")
    evening.leave("red")
    evening.wait(2)
    evening.take("blue", "3")
    evening.wait(1)
    evening.take("red", "2", "1")
    end = evening.shown(3)
    assert end.record.steps == (Take("red", 2), Take("blue", 1), Take("red", 2))
    assert (end.over, end.winners) == (True, ("red",))


def test_its_undo_waits_for_the_stick_to_come_back():
    evening = Evening("12345")
    evening.wait(1)
    evening.take("red", "5")
    assert evening.shown().turn == "blue"
    evening.table.handle(Undo())
    assert (evening.shown(2).record.steps, evening.shown().mode) == ((), "waiting")
    evening.put_back("red", "5")
    assert (evening.shown().mode, evening.shown().turn) == ("watching", "red")
