"""A table with the real log, whose referee says what a test tells it to."""

from dataclasses import replace
from functools import cache, partial

from companion.capture.messages import FrameNews
from companion.games.catalogue import GAMES
from companion.games.following import Errand
from companion.practice.teaching import lesson
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from companion.table.table import Table
from companion.tracking.referee import FINISH_SECONDS
from companion.tracking.verdict import Phase, Verdict
from companion.words import Phrase
from tests.practice.helpers import box_of
from vision.edition import Edition
from vision.sight import Sight, Spot
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

SQUARE = ((1.1, 0.0), (1.4, 0.0), (1.4, 0.5), (1.1, 0.5))
RACE = Setup(game="savannah-cafe", players=("red", "blue"), edition="savannah-cafe", zones={"discards": SQUARE})
CAFE = Setup(game="cafe-international", players=("red", "blue"), edition="cafe-international")
BY_TOUCH = RACE.changed(edition=None, zones={})
IN_VIEW = {"3": Spot()}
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
    """What lies on the table: the steps that were really played, and whatever else the verdict is to say."""

    def __init__(self, monkeypatch):
        self.steps, self.extras = (), {}
        monkeypatch.setattr("companion.table.table.Referee", partial(ScriptedReferee, self))


class ScriptedReferee:
    """Like the real one, it waits for the table to match, unless play went on in a break."""

    def __init__(self, script, look, record, zones, after_a_break):
        self.script, self.start, self.after_a_break = script, record, after_a_break
        self.verdict, self.since = Verdict(Phase.WAITING, record), 0.0
        self.started = False

    def judge(self, sight):
        steps, extras, last = self.script.steps, dict(self.script.extras), self.verdict
        played_on = self.after_a_break and len(steps) > len(self.start.steps)
        self.started = self.started or played_on or steps == self.start.steps
        if last.phase is Phase.ENDED:
            return last
        if sight.trouble:
            self.verdict = replace(last, phase=Phase.CANT_SEE)
        elif extras.pop("lost", False) or not self.started:
            seen = {place: spot.names for place, spot in sight.places.items()}
            phase = Phase.LOST if self.started else Phase.WAITING
            self.verdict = Verdict(phase, last.record, errands=(PUT_BACK,), seen=seen)
        else:
            record = last.record if steps == last.record.steps else last.record.first(0).then(*steps)
            self.since = self.since if record is last.record else sight.t
            over = record.position.over and sight.t - self.since >= FINISH_SECONDS
            standing = tuple(doubt for doubt in last.doubts if steps[doubt.step : doubt.step + 1] == doubt.choices[:1])
            self.verdict = Verdict(Phase.ENDED if over else Phase.WATCHING, record, **{"doubts": standing} | extras)
        return self.verdict

    def answer(self, step, choice):
        """It keeps no rivals in mind."""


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
            news = FrameNews(self.table.assignment, Sight(t, IN_VIEW), zones)
            self.table.handle(replace(news, crop=lambda place: place.encode()))
        self.t += seconds
        return self.shown

    def win(self):
        """The first player's gazelle runs to the café."""
        for steps in (9, 9):
            self.touch("gazelle-1-9", steps)
            self.touch()
        return self.touch("gazelle-1-9", 3)
