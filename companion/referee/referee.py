"""The referee: waits for the table to be set, follows the play, and decides when to speak."""

from dataclasses import replace

from companion.games.following import Follower, Foul, Reading
from companion.games.game import Layout, Position
from companion.games.record import Record
from companion.referee.verdict import Phase, Verdict
from vision.sight import SURE, Sight

FOUL_SECONDS = 3.0
"""A pawn counted along the track, or a tile tried on a chair, does not lie still for this long."""
FINISH_SECONDS = 1.5
"""Time for second thoughts about a finishing turn, before the players start to clear the board."""
LOST_SECONDS = 4.0
"""Longer than a foul takes, since giving up interrupts the whole table."""
BLIND_SECONDS = 2.0
"""A head bent over the board is not worth a message."""


class Referee:
    """Referees from a record onwards. When the players change the record, the table takes a new referee."""

    def __init__(self, follower: Follower, record: Record[Position], *, strict: bool = True) -> None:
        self._strict = strict
        self._follower = follower
        self._verdict = Verdict(Phase.WAITING, record)
        self._started = False
        self._last_seen: float | None = None
        self._claim: object = None
        self._claimed_at = 0.0

    def judge(self, sight: Sight) -> Verdict:
        if self._verdict.phase is not Phase.ENDED:
            self._verdict = self._blind(sight.t) if sight.trouble else self._seeing(sight)
        return self._verdict

    def _blind(self, now: float) -> Verdict:
        self._claimed_at = now
        if self._last_seen is not None and now - self._last_seen < BLIND_SECONDS:
            return replace(self._verdict, doubt=None)
        return replace(self._verdict, phase=Phase.CANT_SEE, doubt=None)

    def _seeing(self, sight: Sight) -> Verdict:
        self._last_seen = sight.t
        if not self._started:
            if errands := self._follower.errands(sight):
                return Verdict(Phase.WAITING, self._verdict.record, errands=errands, seen=_layout(sight))
            self._started = True
        reading = self._follower.read(sight)
        stood = self._stood(reading, sight.t)
        record = self._verdict.record if reading.record.steps == self._verdict.record.steps else reading.record
        if reading.lost and (stood >= LOST_SECONDS or self._verdict.phase is Phase.LOST):
            return Verdict(Phase.LOST, record, errands=self._follower.errands(sight), seen=_layout(sight))
        finished = record.position.over and not (reading.foul or reading.lost) and stood >= FINISH_SECONDS
        phase = Phase.ENDED if finished else Phase.WATCHING
        doubt = reading.doubt if record is not self._verdict.record else None
        return Verdict(phase, record, reading.begun, self._called(reading, stood), doubt)

    def _stood(self, reading: Reading, now: float) -> float:
        """For how many seconds the table has told this same story, in plain view."""
        claim = (reading.record.steps, reading.foul, reading.lost)
        if claim != self._claim or not reading.settled:
            self._claim, self._claimed_at = claim, now
        return now - self._claimed_at

    def _called(self, reading: Reading, stood: float) -> Foul | None:
        """A call stands while the table is wrong in any way, and changes only when the new fault has lain still."""
        if reading.foul is None:
            return None
        return reading.foul if stood >= FOUL_SECONDS else self._verdict.foul


def _layout(sight: Sight) -> Layout:
    sure = {
        place: tuple(seen.piece for seen in spot.pieces if seen.sureness >= SURE)
        for place, spot in sight.places.items()
    }
    return {place: pieces for place, pieces in sure.items() if pieces}
