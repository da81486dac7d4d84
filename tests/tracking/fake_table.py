"""A table with no pictures: pieces are put and lifted by name, and the referee sees what a good reader would."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from companion.games.game import Move
from companion.games.record import Record
from companion.tracking.referee import Referee
from vision.sight import Seen, Sight, Spot

FRAME = 0.2
GESTURE = 0.6
"""Seconds for which a hand hides what it changes, and for which the table is then left alone."""
A_WHILE = 6
"""Seconds. By then the referee has said whatever it has to say."""
A_LONG_THINK = 70


class FakeTable:
    def __init__(self, game, position, places, zones):
        self.game, self.t = game, 0.0
        self.verdicts = []
        self._zones = tuple(zones)
        self._lying = {name: [] for name in (*places, *zones)}
        self._read = dict.fromkeys(self._lying, Spot(hidden=True))
        self._covers, self._trouble, self._sight = [], None, None
        self._lays = count()
        self.cards = ()
        """Those that lie about the table, away from the pile."""
        self.referee_from(Record((position,)))

    # What the players do

    def lying(self, place):
        return [seen.piece for seen in self._lying[place]]

    def put(self, piece, place, sureness=0.95, rivals=(), fit=1.0):
        """No two pieces ever lie alike."""
        lay = next(self._lays)
        at, angle = (lay * 0.37 % 1, lay * 0.61 % 1), lay * 47 % 360
        shares = tuple(min(sureness, 1 - sureness) * 0.9 / len(rivals) for _ in rivals)
        self._lying[place].append(Seen(piece, sureness, at, angle, rivals, sureness + sum(shares), shares, fit))
        self._sight = None

    def lift(self, piece, place):
        self._lying[place].remove(next(seen for seen in self._lying[place] if seen.piece == piece))
        self._sight = None

    def carry(self, piece, source, target, **reading):
        """From or to None is from or to somewhere out of the picture."""
        with self.reaching(source, target):
            if source:
                self.lift(piece, source)
            if target:
                self.put(piece, target, **reading)

    @contextmanager
    def reaching(self, *names):
        with self.covering(*names):
            self.wait(GESTURE)
            yield
        self.wait(GESTURE)

    @contextmanager
    def covering(self, *names):
        """As a mug or a resting arm does."""
        self._covers.append(names)
        self._sight = None
        yield
        self._covers.remove(names)
        self._sight = None

    @contextmanager
    def troubled(self, trouble):
        self._trouble = trouble
        yield
        self._trouble = self._sight = None

    @contextmanager
    def switched_off(self):
        """The referee that comes after it knows only the record."""
        record, self.referee = self.record, None
        yield
        self.referee_from(record, strict=False)
        self.wait(1)

    def undo(self):
        last = max(number for number, step in enumerate(self.record.steps) if isinstance(step, Move))
        self.referee_from(self.record.first(last))
        self.wait(1)

    def allow(self):
        self.referee_from(self.record.then(self.verdict.foul.move), strict=False)
        self.wait(1)

    def wait(self, seconds=A_WHILE):
        for _ in range(round(seconds / FRAME)):
            self.t = round(self.t + FRAME, 1)
            if self.referee:
                self.verdicts.append(self.referee.judge(self._look()))

    # What the referee says

    @property
    def verdict(self):
        return self.verdicts[-1]

    @property
    def record(self):
        return self.verdict.record

    @property
    def position(self):
        return self.record.position

    @property
    def phase(self):
        return self.verdict.phase

    @property
    def foul(self):
        return (foul := self.verdict.foul) and (foul.player, foul.breach.kind)

    @property
    def stood(self):
        """The fouls in the record."""
        moves = (
            pair for pair in zip(self.record.positions, self.record.steps, strict=False) if isinstance(pair[1], Move)
        )
        return [(move.player, breach.kind) for before, move in moves if (breach := before.foul(move))]

    @property
    def errands(self):
        return {(errand.place, errand.piece) for errand in self.verdict.errands}

    @property
    def calls(self):
        """Every foul that was ever called."""
        fouls = (verdict.foul for verdict in self.verdicts if verdict.foul)
        return list(dict.fromkeys((foul.player, foul.breach.kind) for foul in fouls))

    @property
    def questions(self):
        """Each as it was first asked."""
        asked = [doubt for verdict in self.verdicts for doubt in verdict.doubts]
        return sorted({doubt.step: doubt for doubt in reversed(asked)}.values(), key=asked.index)

    @property
    def interruptions(self):
        """All that ever made the players look up from their game."""
        return [*self.calls, *self.questions, *{"lost"} & {verdict.phase for verdict in self.verdicts}]

    # The camera

    def referee_from(self, record, strict=True):
        self.referee = Referee(self.game.appearance, record, self._zones, after_a_break=not strict)

    def _look(self):
        if self._sight is None and not self._trouble:
            spots = {name: self._spot(name) for name in self._lying}
            zones = {name: spots.pop(name) for name in self._zones}
            self._sight = Sight(self.t, spots, zones, cards=self.cards)
        return replace(self._sight or Sight(self.t), t=self.t, trouble=self._trouble)

    def _spot(self, name):
        if any(name in cover for cover in self._covers):
            return replace(self._read[name], hidden=True)
        showing = self._showing(name)
        if self._read[name].hidden or showing != self._read[name].pieces:
            self._read[name] = Spot(showing, since=self._since(name, showing))
        return self._read[name]

    def _showing(self, name):
        return tuple(self._lying[name])

    def _since(self, name, showing):
        return self.t


def quietly_booked(table):
    """The turns that stand once the table has been left alone. None of them may have interrupted the players."""
    table.wait()
    assert table.interruptions == [], table.interruptions
    return table.turns
