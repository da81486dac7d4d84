"""The policy: of all that the best hypothesis believes, what to book, call, ask or list, and when."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import Any

from companion.games.appearance import Appearance
from companion.games.following import Begun, Doubt, Errand, Foul
from companion.games.game import Move, Position, Step
from companion.games.record import Record
from companion.tracking import costs
from companion.tracking.beam import Beam
from companion.tracking.board import beginnings, unpaired
from companion.tracking.doubts import doubts_of, moves_of
from companion.tracking.errands import as_seen, errands, misplaced
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind
from companion.tracking.line import HORIZON, Line
from companion.tracking.verdict import Phase, Verdict
from vision.sight import Sight

LEAD = 1.4
"""Nats by which the best hypothesis must lead all that disagree for its moves to be booked at once."""
DOUBT_SECONDS = 1.5
"""Most doubts clear up as a hand leaves, so a narrower lead must last this long."""
REVISION_SECONDS = 4.0
"""And this long to withdraw a move that has been shown."""
FOUL_LEAD = 1.8
"""Nats by which a foul must lead every account in which its player is innocent."""
FOUL_SECONDS = 3.0
"""A pawn counted along the track, or a tile tried on a chair, does not lie still for this long."""
FINISH_SECONDS = 1.5
"""Time for second thoughts about a finishing turn, before the players start to clear the board."""
LAST_DRAW_SECONDS = 20.0
"""How long the end waits for the hands to add up. After that, the players are asked for their leftover tiles."""
SCATTERED_SECONDS = 4.0
"""Longer than a foul takes, since a list interrupts the whole table."""
STRAY_SECONDS = 7.0
"""Longer still for one piece: it may be moved, rightly or wrongly, before its card is shown."""
BLIND_SECONDS = 2.0
"""A head bent over the board is not worth a message."""


class Stopwatch:
    """For how long one and the same thing has been so."""

    def __init__(self) -> None:
        self._what: Hashable = None
        self._since = 0.0

    def read(self, what: Hashable, t: float) -> float:
        if what is None or what != self._what:
            self._what, self._since = what, t
        return t - self._since


class Referee:
    """Referees from a record onwards. When the players change the record, the table takes a new referee."""

    def __init__(
        self,
        look: Appearance[Any],
        record: Record[Position],
        zones: Collection[str],
        *,
        after_a_break: bool = False,
    ) -> None:
        """After a break, what differs from the record may be play. Otherwise it is to be put back."""
        self.evidence = Evidence(look, record.position, zones)
        self._start, self._booked = record, Line(look, record.position)
        arranging = Hypothesis(self._booked, arranging=True)
        starts = [Hypothesis(self._booked), arranging.paying(0, costs.LAID_OUT_ANEW)] if after_a_break else [arranging]
        self.beam = Beam(self.evidence, starts, fresh=not record.steps)
        self._verdict = Verdict(Phase.WAITING, record)
        self._doubts: dict[int, Doubt] = {}
        self._seen_at: float | None = None
        self._under_way = False
        self._listed_at = -1
        self._leading, self._fouling, self._finished, self._straying = (Stopwatch() for _ in range(4))
        self._ranked_at = 0.0

    def judge(self, sight: Sight) -> Verdict:
        """Called for every frame."""
        if self._verdict.phase is Phase.ENDED:
            return self._verdict
        self.evidence.observe(sight)
        if self.beam.advance():
            self._ranked_at = sight.t
        if sight.trouble:
            for stopwatch in (self._fouling, self._finished, self._straying):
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
        self._book(_without_open_foul(self.beam.best.line))
        self._doubts.pop(number, None)
        self._verdict = replace(self._verdict, doubts=tuple(self._doubts.values()))
        return self._verdict

    def _decided(self, t: float) -> Verdict:
        best = self.beam.best
        line = _without_open_foul(best.line)
        if self._is_due(line, t):
            self._book(line)
        record, agreed = self._verdict.record, line.story == self._booked.story
        if agreed and self._ranked_at == t:
            self._review_doubts()
        doubts = tuple(self._doubts.values())
        foul = self._called(best, t) if self._under_way else None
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
        adds_only = _leads_to(self._booked, line)
        lead = self._lead(line, adds_only)
        if adds_only:
            return lead >= LEAD or seconds >= DOUBT_SECONDS
        if line is not self.beam.best.line:
            # A legal move is not withdrawn for a foul that could not be called.
            return self._foul_lead(self.beam.best) >= FOUL_LEAD and seconds >= DOUBT_SECONDS
        return lead >= LEAD or seconds >= (DOUBT_SECONDS if line.moves > self._booked.moves else REVISION_SECONDS)

    def _lead(self, line: Line, adds_only: bool) -> float:
        lowest = self.beam.ranked[0].total
        for total, other in self.beam.ranked[1:]:
            if other.line.story != line.story and not _leads_to(line, other.line):
                # One that merely has not closed the turn yet does not disagree.
                if adds_only and _leads_to(other.line, line) and len(other.cards) > len(self.beam.best.cards):
                    continue
                return total - lowest
            if not adds_only and _leads_to(self._booked, other.line) and not _leads_to(self._booked, line):
                return total - lowest
        return float("inf")

    def _book(self, line: Line) -> None:
        self._booked, record = line, line.appended_to(self._start)
        if record.steps != self._verdict.record.steps:
            self._verdict = replace(self._verdict, record=record)
        self._review_doubts()

    def _review_doubts(self) -> None:
        """A doubt that has passed out of the search's reach stays as it was."""
        steps = self._verdict.record.steps
        old = {
            number: doubt
            for number, doubt in self._doubts.items()
            if number <= self._booked.moves - HORIZON + 1 and steps[doubt.step : doubt.step + 1] == doubt.choices[:1]
        }
        new = doubts_of(self._booked, self.beam.ranked, len(self._start.steps))
        self._doubts = dict(sorted((new | old).items()))

    def _begun(self, best: Hypothesis) -> Begun | None:
        ahead = beginnings(best)
        if best.card or ahead:
            return Begun(best.card, {each.place: (each.piece,) for each in ahead})
        line, move = best.line, best.line.played and best.line.played.step
        if isinstance(move, Move) and line.look.may_go_on(line.position, move) and not self._has_drawn(best, move):
            return Begun(player=move.player)
        return None

    def _has_drawn(self, best: Hypothesis, move: Move) -> bool:
        hand, line = self.evidence.hands.of.get(move.player), best.line
        full = move.player not in line.look.undrawn(line.position)
        return hand is not None and hand.shows and (full or hand.drew_since(best.played_at))

    # Fouls

    def _called(self, best: Hypothesis, t: float) -> Foul | None:
        """A call stands until the foul is mended or played past, and changes only when a new one has lain still."""
        line = best.line.played
        if line is None or line.breach is None or not isinstance(line.step, Move):
            self._fouling.read(None, t)
            return None
        in_view = all(self.evidence.shows(place) for place, _ in line.put)
        seconds = self._fouling.read(line.story if in_view else None, t)
        if seconds >= FOUL_SECONDS and self._foul_lead(best) >= FOUL_LEAD:
            return Foul(line.step.player, line.breach, line.step)
        return self._verdict.foul

    def _foul_lead(self, best: Hypothesis) -> float:
        """Over the best account in which the latest move is no foul, or is another player's turn."""
        assert best.line.played
        assert best.line.played.parent
        turn, lowest = best.line.played.parent.position.turn, self.beam.ranked[0].total
        for total, other in self.beam.ranked[1:]:
            played = other.line.played
            if not (played and played.breach and played.parent and played.parent.position.turn == turn):
                return total - lowest
        return float("inf")

    # The end, and a table that is not in order

    def _has_ended(self, best: Hypothesis, t: float) -> bool:
        line, move = self._booked, self._booked.played and self._booked.played.step
        over = line.position.over and line.story == best.line.story
        awaited = self.evidence.hands.of.keys() & line.look.undrawn(line.position)
        may_go_on = isinstance(move, Move) and line.look.may_go_on(line.position, move) and bool(self._begun(best))
        settled = not (awaited or may_go_on) or t - best.played_at > LAST_DRAW_SECONDS
        cleared = any(each.excused and not each.overtaken for each in best.mismatches)
        seconds = self._finished.read(line.story if over and settled else None, t)
        return over and (seconds >= FINISH_SECONDS or cleared)

    def _listed(self, best: Hypothesis, t: float) -> tuple[Phase, tuple[Errand, ...]]:
        """What is out of place stops the page only until the next turn is played. After that it is a reminder."""
        wrong = misplaced(self.evidence, best)
        listed = tuple(errands(self.evidence, best, wrong))
        played = best.line.moves or (best.cards and not any(each.excused for each in wrong) and not best.odd_top)
        looked = self.evidence.board.readings and (self.evidence.pile.look or not best.line.look.pile)
        if not self._under_way and not played and (listed or not looked):
            return Phase.WAITING, listed
        self._under_way = True
        strays = [each for each in unpaired(wrong) if each.cost is not costs.OWED and not each.overtaken]
        strays = [each for each in strays if each.excused or each.kind is Kind.EXTRA or not best.line.look.named_pieces]
        seconds = self._straying.read(best.line.moves if strays else None, t)
        if strays and (
            (self._verdict.phase is Phase.LOST
            and seconds)
            or seconds >= (SCATTERED_SECONDS if len(strays) > 1 else STRAY_SECONDS)
        ):
            return Phase.LOST if self._start.moves or best.line.moves else Phase.WAITING, listed
        due = [each for each in wrong if each.cost is costs.OWED or each.overtaken]
        return Phase.WATCHING, tuple(errands(self.evidence, best, due))


def _without_open_foul(line: Line) -> Line:
    """A foul joins the record only when the next player has played past it."""
    played = line.played
    return played.parent if played and played.breach and played.parent else line


def _leads_to(earlier: Line, later: Line) -> bool:
    """Whether one line is a beginning of the other, asides apart."""
    for line in later.back():
        if line.story == earlier.story:
            return True
        if line.moves < earlier.moves:
            return False
    return earlier.story == 0
