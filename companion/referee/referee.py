"""The referee: waits for the table to be set, follows the play, and decides when to speak."""

from dataclasses import replace

from companion.games.following import Follower, Foul, Reading
from companion.games.game import Layout, Position, Step
from companion.games.record import Record
from companion.referee.verdict import Phase, Verdict
from vision.sight import SURE, Sight

FOUL_SECONDS = 3.0
"""A pawn counted along the track, or a tile tried on a chair, does not lie still for this long."""
FINISH_SECONDS = 1.5
"""Time for second thoughts about a finishing turn, before the players start to clear the board."""
LOST_SECONDS = 4.0
"""Longer than a foul takes, since giving up interrupts the whole table."""
STRAY_SECONDS = 7.0
"""Longer still for one piece: it may be a pawn that is moved, rightly or wrongly, before its card is shown."""
DOUBT_SECONDS = 1.5
"""Most doubts clear up by themselves as a hand leaves, so a guess is neither booked nor asked about sooner."""
WARY_MOVES = 8
"""After catching up unaided or straining the evidence, the record may be wrong.

For this many moves the referee then asks for pieces to be put right, and accuses nobody.
"""
SHAKEN_MOVES = 2
"""Likewise once the table matches again, since a missed card may be what the pieces were put back for."""
BLIND_SECONDS = 2.0
"""A head bent over the board is not worth a message."""


class Referee:
    """Referees from a record onwards. When the players change the record, the table takes a new referee."""

    def __init__(self, follower: Follower, record: Record[Position], *, strict: bool = True) -> None:
        """A strict referee waits for the table to match the record. Otherwise play may have gone on meanwhile."""
        self._follower, self._strict = follower, strict
        self._verdict = Verdict(Phase.WAITING, record)
        self._started = self._lost = self._scattered = False
        self._last_seen: float | None = None
        self._claim: object = None
        self._claimed_at = self._unstrained_at = 0.0
        self._wary_until = 0
        self._asked: set[tuple[int, Step]] = set()

    def judge(self, sight: Sight) -> Verdict:
        if self._verdict.phase is not Phase.ENDED:
            self._verdict = self._blind(sight.t) if sight.trouble else self._seeing(sight)
        return self._verdict

    def _blind(self, now: float) -> Verdict:
        self._claimed_at = self._unstrained_at = now
        brief = self._last_seen is not None and now - self._last_seen < BLIND_SECONDS
        return replace(self._verdict, phase=self._verdict.phase if brief else Phase.CANT_SEE, doubts=())

    def _seeing(self, sight: Sight) -> Verdict:
        self._last_seen = sight.t
        self._started = self._started or self._may_start(sight)
        reading = self._follower.read(sight) if self._started else None
        if reading is None or reading.setting_up:
            self._started = False
            return self._asking_for(Phase.WAITING, sight)
        if reading.foul and self._is_wary(reading):
            reading = Reading(self._verdict.record, lost=True, settled=reading.settled)
        stood = self._stood(reading, sight.t)
        record, was_lost = self._verdict.record, self._lost
        self._lost = self._is_lost(reading, sight, stood)
        news = tuple(doubt for doubt in reading.doubts if (doubt.step, doubt.choices[0]) not in self._asked)
        caught_up = was_lost and not self._lost and (news or _leaps(record, reading))
        self._unstrained_at = self._unstrained_at if reading.strained else sight.t
        if caught_up or sight.t - self._unstrained_at > FOUL_SECONDS:
            self._wary_until = len(reading.record.moves) + WARY_MOVES
        elif was_lost and not (self._lost or reading.foul):
            self._wary_until = max(self._wary_until, len(reading.record.moves) + SHAKEN_MOVES)
        if self._lost:
            # A board that falls apart after a finishing turn is being cleared away.
            return Verdict(Phase.ENDED, record) if record.position.over else self._asking_for(Phase.LOST, sight)
        if news and stood < DOUBT_SECONDS:
            return replace(self._verdict, phase=Phase.WATCHING, doubts=())
        self._asked.update((doubt.step, doubt.choices[0]) for doubt in news)
        if reading.record is not record and reading.record.steps != record.steps:
            record = reading.record
            self._asked = {(step, guess) for step, guess in self._asked if record.steps[step : step + 1] == (guess,)}
        finished = record.position.over and not (reading.foul or reading.lost) and stood >= FINISH_SECONDS
        phase = Phase.ENDED if finished else Phase.WATCHING
        return Verdict(phase, record, reading.begun, self._called(reading, stood), news, reading.reminders)

    def _is_wary(self, reading: Reading) -> bool:
        guess_withdrawn = any(step >= len(reading.record.steps) for step, _ in self._asked)
        doubtful = reading.strained or guess_withdrawn or _rewrites(self._verdict.record, reading)
        return doubtful or len(reading.record.moves) < self._wary_until

    def _is_lost(self, reading: Reading, sight: Sight, stood: float) -> bool:
        if not reading.lost:
            # Nobody is accused while scattered pieces are being put back.
            self._scattered = self._scattered and reading.foul is not None
            return self._scattered
        if self._lost or stood >= LOST_SECONDS:
            self._scattered = self._scattered or len(self._follower.errands(sight)) > 1
        return self._lost or self._scattered or stood >= STRAY_SECONDS

    def _may_start(self, sight: Sight) -> bool:
        if not self._follower.errands(sight):
            return True
        if self._strict:
            return False
        reading = self._follower.read(sight)
        return len(reading.record.moves) > len(self._verdict.record.moves) and not (reading.foul or reading.lost)

    def _asking_for(self, phase: Phase, sight: Sight) -> Verdict:
        return Verdict(phase, self._verdict.record, errands=self._follower.errands(sight), seen=_layout(sight))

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


def _leaps(record: Record[Position], reading: Reading) -> bool:
    """Whether a reading does more than add one plain turn, after booking anew the one that was open."""
    return _rewrites(record, reading) or len(reading.record.moves) - len(record.moves) not in (0, 1)


def _rewrites(record: Record[Position], reading: Reading) -> bool:
    """Whether a reading tells a turn differently that the next player had already closed."""
    closed = record.moves[:-1]
    return reading.record.moves[: len(closed)] != closed


def _layout(sight: Sight) -> Layout:
    sure = {
        place: tuple(seen.piece for seen in spot.pieces if seen.sureness >= SURE)
        for place, spot in sight.places.items()
    }
    return {place: pieces for place, pieces in sure.items() if pieces}
