"""A table with the real referee and the real log, whose follower says what a test tells it to."""

from dataclasses import replace
from functools import cache

from companion.capture.messages import Sighted
from companion.games.catalogue import GAMES
from companion.games.following import Errand, Follower, Reading
from companion.practice.teaching import lesson
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from companion.table.table import Table
from companion.words import Phrase
from tests.practice.helpers import box_of
from vision.edition import Edition
from vision.sight import Sight
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

SQUARE = ((1.1, 0.0), (1.4, 0.0), (1.4, 0.5), (1.1, 0.5))
RACE = Setup(game="savannah-cafe", players=("red", "blue"), edition="savannah-cafe", zones={"discards": SQUARE})
CAFE = Setup(game="cafe-international", players=("red", "blue"), edition="cafe-international")
BY_TOUCH = RACE.changed(edition=None, zones={})
PUT_BACK = Errand(Phrase("Put it back."), "1")


def untaught_edition(key):
    """Taps that fit the game, with nothing learnt from them."""
    game = GAMES[key]
    pieces = dict.fromkeys(game.pieces(game.box(), ("red", "blue", "green", "yellow")), (5, 5))
    board = {"grid": (13, 13)} if key == CAFE.game else {"spaces": [(space, 0) for space in range(22)]}
    taps = Taps(game=key, corners=((0, 0), (99, 0), (99, 99), (0, 99)), pieces={"pieces.jpg": pieces}, **board)
    return Edition(taps, {}, None)


@cache
def taught_edition():
    given = lesson(box_of(RACE.game))
    return teach(Taps.model_validate(given.taps), given.photos, "Ours")


class Script:
    """What lies on the table: the steps that were really played, and whatever else is to be read."""

    def __init__(self, monkeypatch):
        self.steps, self.extras = (), {}
        for game in GAMES.values():
            monkeypatch.setattr(type(game), "follower", lambda _, record, zones: ScriptedFollower(self, record))


class ScriptedFollower(Follower):
    def __init__(self, script, record):
        self.script, self.record = script, record

    def errands(self, sight):
        return () if self.script.steps == self.record.steps else (PUT_BACK,)

    def read(self, sight):
        return Reading(self.record.first(0).then(*self.script.steps), **self.script.extras)


class Evening:
    def __init__(self, folder, script, setup=None, **table):
        self.script, self.t = script, 0.0
        self.log = Log(Database(folder))
        self.table = Table(self.log, untaught_edition, camera=True, **table)
        if setup:
            self.do(NewGame(setup=setup))
            self.see()

    @property
    def shown(self):
        return self.table.view.match

    @property
    def kinds(self):
        return [event.kind for event in self.log.match(self.shown.id).events]

    def do(self, command):
        return self.table.handle(command.model_copy(update={"revision": self.table.view.revision})).match

    def touch(self, card="gazelle-0", steps=0, **more):
        return self.do(Enter(fields={"player": self.shown.turn, "card": card, "steps": steps, **more}))

    def see(self, *steps, seconds=0.2, zones=None, **extras):
        """The table lies so for some seconds."""
        self.script.steps, self.script.extras = steps, extras
        for t in (self.t, self.t + seconds):
            sighted = Sighted(self.table.assignment, Sight(t), zones)
            self.table.handle(replace(sighted, crop=lambda place: place.encode()))
        self.t += seconds
        return self.shown

    def win(self):
        """The first player's gazelle runs to the café."""
        for steps in (9, 9):
            self.touch("gazelle-1-9", steps)
            self.touch()
        return self.touch("gazelle-1-9", 3)
