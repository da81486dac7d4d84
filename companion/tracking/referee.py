"""The policy: of all that the best hypothesis believes, what to book, call, ask or list, and when."""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce
from math import inf
from typing import Any

from companion.games.appearance import Appearance
from companion.games.following import Begun, Doubt, Errand
from companion.games.game import Move, Position, Step
from companion.games.record import Record
from companion.tracking import costs
from companion.tracking.beam import Beam
from companion.tracking.board import unpaired
from companion.tracking.calls import Calls
from companion.tracking.doubts import doubts_of, moves_of
from companion.tracking.errands import as_seen, errands, misplaced
from companion.tracking.evidence import Evidence
from companion.tracking.hands import LAG
from companion.tracking.hypothesis import Hypothesis, Kind
from companion.tracking.line import HORIZON, Line
from companion.tracking.patience import (
    BLIND_SECONDS,
    DOUBT_SECONDS,
    FINISH_SECONDS,
    LAST_DRAW_SECONDS,
    LEAD,
    REVISION_SECONDS,
    SCATTERED_SECONDS,
    STRAY_SECONDS,
    Stopwatch,
)
from companion.tracking.recovery import owed
from companion.tracking.verdict import Phase, Verdict
from vision.sight import Sight


class Referee:
    """Referees from a record onwards. When the players change the record, the table takes a new referee."""

    def __init__(
        self,
        appearance: Appearance[Any],
        record: Record[Position],
        zones: Collection[str],
        *,
        after_a_break: bool = False,
    ) -> None:
        """After a break, what differs from the record may be play. Otherwise it is to be put back."""
        self.evidence = Evidence(appearance, record.position, zones, after_a_break=after_a_break)
        self._start = record.first(_open_step(appearance, record)) if after_a_break else record
        root = Line(appearance, self._start.position)
        self._booked = reduce(Line.then, record.steps[len(self._start.steps) :], root)
        self._reopened = self._booked.moves
        starts = [Hypothesis(self._booked, arranging=True)]
        if after_a_break:
            starts = [*map(Hypothesis, dict.fromkeys((self._booked, root))), starts[0].paying(0, costs.LAID_OUT_ANEW)]
        starts = [start._replace(mismatches=owed(appearance, self._start)) for start in starts]
        self.beam = Beam(self.evidence, starts, fresh=not record.moves)
        self._verdict = Verdict(Phase.WAITING, record)
        self._doubts: dict[int, Doubt] = {}
        self._seen_at: float | None = None
        self._under_way = False
        self._calls = Calls(self.evidence, self.beam)
        self._leading, self._doubting, self._finished, self._straying = (Stopwatch() for _ in range(4))
        self._ranked_at = 0.0

    def judge(self, sight: Sight) -> Verdict:
        """Called for every frame."""
        if self._verdict.phase is Phase.ENDED:
            return self._verdict
        self.evidence.observe(sight)
        if self.beam.advance():
            self._ranked_at = sight.t
        if sight.trouble:
            for stopwatch in (self._calls.stopwatch, self._finished, self._straying):
                stopwatch.read(None, sight.t)
            if self._seen_at is None or sight.t - self._seen_at >= BLIND_SECONDS:
                self._verdict = replace(self._verdict, phase=Phase.CANT_SEE)
        else:
            self._seen_at, self._verdict = sight.t, self._decided(sight.t)
        return self._verdict

    def answer(self, step: int, choice: Step) -> Verdict | None:
        """The players' word on a doubt, which no rival survives. None if no hypothesis has their choice any more."""
        number = next((number for number, doubt in self._doubts.items() if doubt.step == step), 0)

        def agrees(hypothesis: Hypothesis) -> bool:
            line = moves_of(hypothesis.line).get(number)
            return line is not None and line.step == choice

        if not self.beam.keep_only(agrees):
            return None
        self._book(self._calls.without_open_foul(self.beam.best.line), self.evidence.t)
        self._doubts.pop(number, None)
        self._verdict = replace(self._verdict, doubts=tuple(self._doubts.values()))
        return self._verdict

    def _decided(self, t: float) -> Verdict:
        best = self.beam.best
        # Nobody plays on past a foul that wins, but they may accept it and clear the board.
        line = best.line if self._is_cleared(best) else self._calls.without_open_foul(best.line)
        if self._is_due(line, t):
            self._book(line, t)
        record, agreed = self._verdict.record, line.story == self._booked.story
        if agreed and self._ranked_at == t:
            self._review_doubts(t, newer_than=line.moves)
        doubts = tuple(self._doubts.values())
        foul = self._calls.foul(t) if self._under_way else None
        if agreed and self._has_ended(best, t):
            return Verdict(Phase.ENDED, record, doubts=doubts)
        if not agreed:
            was = self._verdict.phase
            return replace(self._verdict, phase=Phase.WATCHING if was is Phase.CANT_SEE else was, foul=foul)
        phase, listed = self._listed(best, t)
        if phase is not Phase.WATCHING:
            return Verdict(phase, record, doubts=doubts, errands=listed, seen=as_seen(self.evidence))
        return Verdict(phase, record, None if line is not best.line else self._begun(best), foul, doubts, listed)

    # Booking

    def _is_due(self, line: Line, t: float) -> bool:
        seconds = self._leading.read(line.story, t)
        if line.story == self._booked.story:
            return line is not self._booked
        adds_only = self._booked.leads_to(line)
        lead = self._lead(line, adds_only)
        if any(move == line.moves and place != line.appearance.pile for move, place in self.beam.best.guesses):
            # Whatever hides the place may lift in a moment.
            return seconds >= REVISION_SECONDS or (bool(self.beam.best.cards) and seconds >= DOUBT_SECONDS)
        if adds_only:
            return lead >= LEAD or seconds >= DOUBT_SECONDS
        if line is not self.beam.best.line:
            # A legal move is not withdrawn for a foul that could not be called.
            return self._calls.lead() >= LEAD and seconds >= DOUBT_SECONDS
        return lead >= LEAD or seconds >= (DOUBT_SECONDS if line.moves > self._booked.moves else REVISION_SECONDS)

    def _lead(self, line: Line, adds_only: bool) -> float:
        lowest = self.beam.ranked[0].total
        for total, other in self.beam.ranked[1:]:
            if other.line.story != line.story and not line.leads_to(other.line):
                # One that merely has not closed the turn yet does not disagree.
                if adds_only and other.line.leads_to(line) and len(other.cards) > len(self.beam.best.cards):
                    continue
                return total - lowest
            if not adds_only and self._booked.leads_to(other.line) and not self._booked.leads_to(line):
                return total - lowest
        return inf

    def _book(self, line: Line, t: float) -> None:
        unchanged = max(number for number, story in enumerate(line.trail) if story in self._booked.trail or not number)
        self._booked, record = line, line.appended_to(self._start)
        self._calls.booked(line)
        if record.steps != self._verdict.record.steps:
            self._verdict = replace(self._verdict, record=record)
        self._review_doubts(t, newer_than=line.moves - (len(line.trail) - 1 - unchanged))

    def _review_doubts(self, t: float, newer_than: int) -> None:
        """A move is doubted as it is booked, or later if a rival stays close while the table is at rest.

        A doubt that has passed out of the search's reach stays as it was.
        """
        steps = self._verdict.record.steps
        found = doubts_of(self._booked, self.beam.ranked, self.evidence, len(self._start.steps))
        at_rest = not (self.beam.best.cards or self.evidence.beginnings(self.beam.best))
        lasting = self._doubting.read(frozenset(found) if at_rest else None, t) >= REVISION_SECONDS
        doubts = {move: doubt for move, doubt in found.items() if lasting or move > newer_than or move in self._doubts}
        for move, doubt in self._doubts.items():
            if move <= self._booked.moves - HORIZON + 1 and steps[doubt.step : doubt.step + 1] == doubt.choices[:1]:
                doubts[move] = doubt
        self._doubts = dict(sorted(doubts.items()))

    def _begun(self, best: Hypothesis) -> Begun | None:
        ahead = self.evidence.beginnings(best)
        if best.card or ahead:
            return Begun(best.card, {each.place: (each.piece,) for each, _ in ahead})
        line = best.line
        if line.move is None or not line.appearance.may_go_on(line.position, line.move):
            return None
        hand = self.evidence.hands.of.get(line.move.player)
        full = line.move.player not in line.appearance.undrawn(line.position)
        has_drawn = hand and hand.shows and (full or hand.drew(best.played_at + LAG))
        return None if has_drawn else Begun(player=line.move.player)

    # The end, and a table that is not in order

    def _has_ended(self, best: Hypothesis, t: float) -> bool:
        line = self._booked
        undrawn = self.evidence.hands.of.keys() & line.appearance.undrawn(line.position) if line.position.over else ()
        waited = t - best.played_at > LAST_DRAW_SECONDS
        settled = line.position.over and (waited or not (undrawn or self._begun(best)))
        # A move that took long to book has had its time for second thoughts. A last draw has not.
        patience = 0 if t - best.played_at >= REVISION_SECONDS and not self.evidence.hands.of else FINISH_SECONDS
        seconds = self._finished.read(line.story if settled else None, t)
        return (settled and seconds >= patience) or self._is_cleared(best)

    def _is_cleared(self, best: Hypothesis) -> bool:
        """Whether the players have begun to put a finished game away."""
        since = (each for each in best.mismatches if each.t > best.played_at and not each.predicted)
        return best.line.position.over and len(unpaired([*filter(self.evidence.board.is_wrong, since)])) > 1

    def _listed(self, best: Hypothesis, t: float) -> tuple[Phase, tuple[Errand, ...]]:
        """What is out of place stops the page only until the next turn is played. After that it is a reminder."""
        wrong, played = misplaced(self.evidence, best), best.line.moves > self._reopened
        if not (self._under_way or played):
            listed = tuple(errands(self.evidence, best, wrong))
            if listed or not self.evidence.board.readings:
                return Phase.WAITING, listed
        self._under_way = True
        new = [each for each in unpaired(wrong) if not (each.owed or each.overtaken) and each.weight == 1]
        strays = len(new) > 1 or any(each.excused or each.kind is Kind.EXTRA for each in new)
        seconds = self._straying.read(best.line.moves if strays else None, t)
        still_lost = seconds and self._verdict.phase in (Phase.LOST, Phase.WAITING)
        knocked = len(new) > 1 or (len(wrong) > 1 and not best.line.appearance.pile)
        if still_lost or seconds >= (SCATTERED_SECONDS if knocked else STRAY_SECONDS):
            phase = Phase.LOST if self._verdict.record.moves else Phase.WAITING
            return phase, tuple(errands(self.evidence, best, wrong))
        lasting = [each for each in wrong if self.evidence.board.age(each) >= STRAY_SECONDS and not best.cards]
        due = [each for each in wrong if each.weight == 1 and (each.owed or each.overtaken or each in lasting)]
        return Phase.WATCHING, (*self._calls.reminders(best.line), *errands(self.evidence, best, due))


def _open_step(appearance: Appearance[Any], record: Record[Position]) -> int:
    """The index of the latest move, if its player may still add to it. Otherwise the number of steps."""
    index = record.latest or 0
    move = record.steps[index] if record.steps else None
    is_open = isinstance(move, Move) and appearance.may_go_on(record.position, move)
    return index if is_open else len(record.steps)
