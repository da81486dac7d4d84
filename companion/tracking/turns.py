"""Closes what a hypothesis has left open into one more step: a legal turn, a foul, a hidden turn or a chore."""

from collections.abc import Callable, Iterator
from functools import reduce
from math import dist, inf

from companion.games.game import Move
from companion.tracking import costs
from companion.tracking.attempts import RESTING, Attempt, Attempts, Mark
from companion.tracking.board import unpaired
from companion.tracking.costs import Cost, total
from companion.tracking.deck import APART
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import TIMES_OVERTAKEN, Given, GuessedMove, Hypothesis, Kind, Mismatch, MissedTurn
from companion.tracking.line import HORIZON, Line
from companion.tracking.pile import SHORTEST_TURN
from companion.tracking.recovery import found_late

OPEN_HANDS = 4
"""For how many moves the hands may still change the cost of one."""
SLACK = 0.5
"""Seconds by which two things must be apart to have happened in that order."""


class Turns:
    """The steps that may come next in one hypothesis. `limit` gives the cost beyond which none is worth working out."""

    def __init__(self, evidence: Evidence, hypothesis: Hypothesis, limit: Callable[[], float]) -> None:
        self._evidence, self._board, self._hands, self._t = evidence, evidence.board, evidence.hands, evidence.t
        self._start, self._appearance, self._limit = hypothesis, hypothesis.line.appearance, limit
        self._laid = hypothesis.cards[0] if hypothesis.cards else None
        self._in_front = self._laid.in_front if self._laid else None
        self._owed = hypothesis.paid + total(cost for each in hypothesis.given for cost in self._hands.prices(each))

    def __iter__(self) -> Iterator[Hypothesis]:
        line = self._start.line
        if line.position.over:
            return
        if self._laid and self._laid.gathered:
            yield from self._gathered()
            return
        attempts = Attempts(self._evidence, self._start)
        seen, spent = attempts.seen, attempts.spent
        # A move that shows nowhere does not play past a foul.
        if line.forced and (seen or not line.fouled):
            yield self._board.after_step(self._start, line.then(line.forced))
        if spent and seen and not any(spent[mark.arrival.piece] for mark in seen):
            passed_on = line.claimed_by(line.position.left_of(line.position.turn))
            gave = self._hands.given(self._start, line.position.turn, (), self._t)._replace(missed=True)
            given = (*self._start.given, gave)
            missed = (*self._start.missed, MissedTurn(line, frozenset(spent)))
            yield self._start._replace(line=passed_on, given=given, missed=missed).paying(self._t, costs.MISSED_TURN)
        yield from found_late(self._evidence, self._start, seen)
        if seen or self._laid or spent:
            due = line.position.chores_due
            watched = self._laid and self._laid.face and self._laid.t - self._laid.after < SHORTEST_TURN
            for closed in self._played(reduce(Line.then, due, line), attempts):
                yield closed.paying(self._t, costs.GATHERED_UNSEEN.times(bool(due and watched)))
            for closed in self._played(line, attempts) if due and watched else ():
                yield closed.paying(self._t, costs.DECK_OUTLASTS)
            if self._laid and not (due or watched):
                yield from self._played_after_gathering(attempts)

    def _played(self, line: Line, attempts: Attempts) -> Iterator[Hypothesis]:
        """A card that has a legal move in plain view has no hidden one."""
        for card in attempts.cards(line):
            legal = False
            for attempt in attempts.shown(line, card):
                for closed in self._turns(line, attempt):
                    legal = legal or not closed.line.breach
                    yield closed
            for attempt in () if legal and card.card else attempts.hidden(line, card):
                yield from self._turns(line, attempt)

    def _played_after_gathering(self, attempts: Attempts) -> Iterator[Hypothesis]:
        """Out of sight, the pile may have been taken away as soon as the rules allow, though it was not yet due."""
        line = self._start.line
        chore, in_time = self._appearance.gathered(line.position) or (None, False)
        for closed in self._played(line.then(chore), attempts) if chore and in_time else ():
            yield closed.paying(self._t, costs.GATHERED_OUT_OF_SIGHT)

    def _gathered(self) -> Iterator[Hypothesis]:
        start = self._start._replace(cards=self._start.cards[1:])
        if gathering := self._appearance.gathered(start.line.position):
            chore, in_time = gathering
            yield start._replace(line=start.line.then(chore)).paying(self._t, costs.GATHERED_EARLY.times(not in_time))

    def _turns(self, line: Line, attempt: Attempt) -> Iterator[Hypothesis]:
        """The attempt as a move by each player who may have made it."""
        # Pieces that were moved again keep the order in which they first came.
        order = [*self._board.arrived(self._start.played_at), *(mark.arrival.piece for mark in attempt.marks)]
        arrivals = sorted((mark.arrival for mark in attempt.marks), key=lambda arrival: order.index(arrival.piece))
        overtaken, paid = self._timing(line, attempt)
        paid += [*attempt.costs, *(cost for mark in attempt.marks for cost in mark.costs)]
        owed = self._owed + total(paid)
        for player, skip, given in self._players(line, attempt):
            seat = self._seat(player)
            room = self._limit() - owed - skip.nats
            if room <= 0:
                return
            room -= seat.nats + total(cost for each in given for cost in self._hands.prices(each))
            for move in self._appearance.moves(line.position, player, attempt.card, arrivals) if room > 0 else ():
                foul = self._fouling(line.claimed_by(player) if skip.nats else line, move, attempt.marks)
                if foul and (total(foul) > room or not self._may_be_a_foul(attempt)):
                    continue
                longer = line.then(move)
                card = costs.WINNING_CARD if longer.position.over else costs.UNSHOWN_CARD
                card = card.times(bool(attempt.card and not self._laid))
                if card.nats < room:
                    yield self._closed(longer, attempt, overtaken, given).paying(
                        self._t, *paid, skip, seat, card, *foul
                    )

    def _players(self, line: Line, attempt: Attempt) -> Iterator[tuple[str, Cost, list[Given]]]:
        """The player in turn, and then each who could have skipped ahead, with what the hands must then show."""
        arrivals, hands, player = [mark.arrival for mark in attempt.marks], self._hands, line.position.turn
        # With no hand in view, nothing could tell one player's tile from another's.
        has_owner = hands.of or not self._appearance.hand(player)
        telling = has_owner and (arrivals or self._in_front) and not attempt.guessed
        skipped: list[Given] = []
        for _ in line.position.players if telling else (player,):
            given = [*skipped, hands.given(self._start, player, arrivals, self._t)] if hands.of else []
            yield player, costs.SKIPPED.times(0.75 + len(skipped) / 4 if skipped else 0), given
            skipped.append(hands.given(self._start, player, (), max((each.t for each in arrivals), default=self._t)))
            player = line.position.left_of(player)

    def _seat(self, player: str) -> Cost:
        at, seats = self._in_front, self._start.seats
        further = (
            dist(at, seats[player]) - min(dist(at, seat) for seat in seats.values()) if at and player in seats else 0
        )
        return costs.AT_ANOTHERS_PLACE.times(further > APART)

    def _may_be_a_foul(self, attempt: Attempt) -> bool:
        """Only a turn that showed in full can be one. A card with no move is one only once the next card lies."""
        return not attempt.guessed and (bool(attempt.marks) or len(self._start.cards) > 1)

    def _fouling(self, line: Line, move: Move, marks: tuple[Mark, ...]) -> list[Cost]:
        if not line.is_foul(move):
            return []
        replaced = (self._hands.replaced_at(self._start, move.player, each.piece) < each.after for each, *_ in marks)
        faintness = sum(1 - seen.weight for _, seen, _ in marks if seen and not self._appearance.named_pieces)
        undoes = line.played and line.played.put and line.then(move).put == line.played.lifted
        return [
            costs.FOUL,
            costs.FURTHER_MISTAKE.times(self._appearance.mistakes(line.position, move) - 1),
            costs.FOUL_UPON_FOUL.times(any(each.breach for each in line.latest(len(line.position.players)))),
            costs.FOUL_AFTER_THE_DRAW.times(any(replaced)),
            costs.FAINT_FOUL.times(faintness),
            costs.FOUL_THAT_UNDOES.times(bool(undoes)),
        ]

    def _timing(self, line: Line, attempt: Attempt) -> tuple[list[Mismatch], list[Cost]]:
        """What happened before this turn began and is still unexplained, and the cost of all that is out of order."""
        start, laid = self._start, self._laid if self._laid and self._laid.face else None
        used = [mark.sighting for mark in attempt.marks if mark.sighting]
        times = [time - SLACK for time in (*map(self._earliest, used), *([laid.after] if laid else ()))] or [-inf]
        moved = {mark.arrival.piece for mark in attempt.marks} if self._appearance.named_pieces else ()
        passed = [
            each
            for each in unpaired(start.mismatches)
            if each.t < max(times) and each.overtaken < TIMES_OVERTAKEN and each not in used and each.piece not in moved
            if each.excused or each.owed or (each.kind is Kind.EXTRA and self._board.is_wrong(each))
            if not self._evidence.is_displaced(start, each)
        ]
        later_cards = sum(later.t < max(times) for later in start.cards[1:])
        count = sum(each.weight * each.urgency for each in passed) + start.odd_top + later_cards
        paid = [costs.OVERTAKEN.times(count), costs.LET_STAND.times(_is_mendable(line.fouled))]
        if laid and used:
            idle = self._appearance.moves(line.position, line.position.turn, laid.face, ())
            apart = 0 if any(map(line.is_foul, idle)) else max(used[0].after - laid.t, laid.after - used[0].t, 0)
            paid += costs.EARLY.times(used[0].t < laid.after), costs.AFTERTHOUGHT.times(min(apart / RESTING, 1))
        if line.move and line.move.player not in self._hands.of:
            paid.append(costs.STOPPED_SHORT.times(self._appearance.may_go_on(line.position, line.move)))
        return [each for each in passed if each.t < min(times)], paid

    def _closed(self, line: Line, attempt: Attempt, overtaken: list[Mismatch], given: list[Given]) -> Hypothesis:
        start = self._start
        times = [mark.arrival.t for mark in attempt.marks if mark.sighting]
        given, at = [*start.given, *given], self._in_front
        guess = [GuessedMove(line.moves, attempt.guessed)] if attempt.guessed else []
        closed = start._replace(
            mismatches=tuple(
                each._replace(overtaken=each.overtaken + each.urgency) if each in overtaken else each
                for each in start.mismatches
            ),
            cards=start.cards[1:],
            seats={**start.seats, line.move.player: at} if at and line.move else start.seats,
            odd_top=False,
            arranging=False,
            given=tuple(given[-OPEN_HANDS:]),
            played_at=max(times, default=start.played_at),
            guesses=(*start.guesses[-HORIZON:], *guess),
        )
        settled = (cost for each in given[:-OPEN_HANDS] for cost in self._hands.prices(each))
        return self._board.after_step(closed, line).paying(self._t, *settled)

    def _earliest(self, sighting: Mismatch) -> float:
        """A piece shows as the arm that put it there leaves, unless it came under something that rests there."""
        start, shown = self._start, sighting.after if sighting.t - sighting.after >= RESTING else sighting.t
        if self._board.arrived(start.played_at)[sighting.piece] > 1:
            return shown
        # A tile that was drawn for lay on the board by then, whenever it showed.
        return min(shown, self._hands.replaced_at(start, start.line.position.turn, sighting.piece))


def _is_mendable(foul: Line | None) -> bool:
    """Whether a foul is by the player whose turn it was."""
    return bool(foul and foul.move and foul.parent and foul.move.player == foul.parent.position.turn)
