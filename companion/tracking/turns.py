"""Closes what a hypothesis has left open into one more step: a legal turn, a foul, a hidden turn or a chore."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from math import dist, inf, log
from typing import NamedTuple

from companion.games.appearance import Arrival
from companion.games.game import Move
from companion.tracking import costs
from companion.tracking.board import WEIGHTY, unpaired
from companion.tracking.costs import Cost
from companion.tracking.deck import APART
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import TIMES_OVERTAKEN, Given, Guess, Hypothesis, Kind, Mismatch
from companion.tracking.line import Line

MOST_ARRIVALS = 6
"""Of the pieces that no turn explains yet, how many are tried for the next."""
OPEN_HANDS = 4
"""For how many moves the hands may still change the cost of one."""
RESTING = 3.0
"""Seconds for which a place must be hidden to be under something, rather than under the arm that passes."""
SLACK = 0.5
"""Seconds by which two things must be apart to have happened in that order."""


class Mark(NamedTuple):
    """A piece that the next turn may have put on the board."""

    arrival: Arrival
    sighting: Mismatch | None
    """None if its place is out of sight."""
    costs: tuple[Cost, ...]


class Attempt(NamedTuple):
    """What the next turn may have consisted of."""

    card: str | None
    marks: tuple[Mark, ...]
    costs: tuple[Cost, ...]
    guessed: str | None
    """The place or zone where a part of it did not show."""


class Turns:
    """The steps that may come next in one hypothesis. `limit` gives the cost beyond which none is worth working out."""

    def __init__(self, evidence: Evidence, hypothesis: Hypothesis, limit: Callable[[], float]) -> None:
        self._evidence, self._board, self._hands, self._t = evidence, evidence.board, evidence.hands, evidence.t
        self._start, self._look, self._limit = hypothesis, hypothesis.line.look, limit
        self._laid = hypothesis.cards[0] if hypothesis.cards else None
        self._in_front = self._laid.in_front if self._laid else None
        self._owed = hypothesis.paid + sum(cost.nats for each in hypothesis.given for cost in self._hands.prices(each))

    def __iter__(self) -> Iterator[Hypothesis]:
        line = self._start.line
        if line.position.over:
            return
        if self._laid and self._laid.gathered:
            yield from self._gathered()
            return
        seen = [*self._sighted()]
        # A move that shows nowhere does not play past a foul.
        if line.forced and (seen or not (line.played and line.played.breach)):
            yield self._board.after_step(self._start, line.then(line.forced))
        # Once another tile has shown, the player's turn is over, whether or not they have drawn.
        spent = self._hands.spent(self._start, drawn_for=not seen)
        if not (seen or self._laid or spent):
            return
        if spent and seen and not any(spent[mark.arrival.piece] for mark in seen):
            missed = line.claimed_by(line.position.left_of(line.position.turn))
            given = (*self._start.given, self._hands.given(self._start, line.position.turn, (), self._t))
            yield self._start._replace(line=missed, given=given).paying(self._t, costs.MISSED_TURN)
        for chore in line.position.chores_due:
            line = line.then(chore)
        for card in self._cards(line):
            legal = False
            for attempt in self._shown(line, card, seen):
                for closed in self._turns(line, attempt):
                    legal = legal or not closed.line.breach
                    yield closed
            if not (legal and card.card):
                for attempt in self._hidden(line, card, seen, spent):
                    yield from self._turns(line, attempt)

    def _gathered(self) -> Iterator[Hypothesis]:
        start = self._start._replace(cards=self._start.cards[1:])
        if gathering := self._look.gathered(start.line.position):
            chore, in_time = gathering
            yield start._replace(line=start.line.then(chore)).paying(self._t, costs.GATHERED_EARLY.times(not in_time))

    # What there is to make a turn of

    def _sighted(self) -> Iterator[Mark]:
        """The extra pieces in the order in which they showed, each under every name that it may have."""
        extra = [each for each in self._start.mismatches if each.kind is Kind.EXTRA and self._board.age(each) > 0]
        extra = [each for each in extra if not (each.excused or each.owed)]
        extra.sort(key=lambda each: (each.overtaken, each.weight < WEIGHTY, each.t))
        for each in sorted(extra[:MOST_ARRIVALS], key=lambda each: each.t):
            doubts = costs.FAINT.times(1 - each.weight), costs.OVERTAKEN.times(1.5 * bool(each.overtaken))
            for piece, cost in each.names.items():
                if (each.place, piece) not in self._start.line.facts:
                    yield Mark(Arrival(each.place, piece, each.after, each.t), each, (cost, *doubts))

    def _cards(self, line: Line) -> Iterator[Attempt]:
        laid = self._laid
        if not self._look.pile:
            yield Attempt(None, (), (), None)
        elif laid and laid.face:
            yield Attempt(laid.face, (), () if line.odds[laid.face] else (costs.SPENT_CARD,), None)
        else:
            for face, share in line.odds.items():
                odds = Cost("which card", -log(share) / 2) if share else costs.SPENT_CARD.times(2)
                yield Attempt(face, (), (odds,), self._look.pile)

    def _shown(self, line: Line, card: Attempt, seen: list[Mark]) -> Iterator[Attempt]:
        if card.guessed:
            seen = [mark for mark in seen if line.chance(card.card, mark.arrival.place, mark.arrival.piece)]
        for count in range(0 if self._laid else 1, self._look.most_placed(line.position) + 1):
            for marks in combinations(seen, count):
                if len({mark.arrival.place for mark in marks}) == count:
                    yield card._replace(marks=marks)

    def _hidden(self, line: Line, card: Attempt, seen: list[Mark], spent: Counter[str]) -> Iterator[Attempt]:
        """Turns that end out of sight, or under another piece. They are looked for only once play has gone on."""
        board, since = self._board, self._start.played_at
        if self._look.named_pieces:
            gone = {each.piece for each in self._start.mismatches if each.kind is not Kind.EXTRA}
            pieces = [piece for place, piece in line.facts if piece in gone or not board.shows(place)]
            places = [place for place, reading in board.readings.items() if reading or not board.shows(place)]
            pressed = self._laid and (seen or len(self._start.cards) > 1)
        else:
            pieces = [*spent - Counter(mark.arrival.piece for mark in seen)]
            places = [place for place in board.readings if board.hidden_for(place) >= RESTING] if pieces else []
            # Or where another piece has taken its place since.
            places += (each.place for each, *_ in seen if pieces and each.t - each.after >= RESTING)
            pressed = True
        for piece in sorted(pieces) if pressed else ():
            for place in dict.fromkeys(places):
                if line.chance(card.card, place, piece):
                    passing = self._look.named_pieces and board.hidden_for(place) < RESTING
                    cost = costs.HIDDEN_MOVE.times(1.5 if passing else 1)
                    mark = Mark(Arrival(place, piece, since, self._t), None, (cost,))
                    pairs = self._look.most_placed(line.position) > 1
                    partners = [other for other in seen if pairs and other.arrival.place != place]
                    for marks in ((mark,), *((other, mark) for other in partners)):
                        yield card._replace(marks=marks, guessed=place)

    # The moves that it makes

    def _turns(self, line: Line, attempt: Attempt) -> Iterator[Hypothesis]:
        """The attempt as a move by each player who may have made it."""
        # Pieces that were moved again keep the order in which they first came.
        order = [*self._board.arrived(self._start.played_at), *(mark.arrival.piece for mark in attempt.marks)]
        arrivals = sorted((mark.arrival for mark in attempt.marks), key=lambda arrival: order.index(arrival.piece))
        overtaken, paid = self._timing(line, attempt)
        paid += [*attempt.costs, *(cost for mark in attempt.marks for cost in mark.costs)]
        for player, skip, given in self._players(line, attempt):
            seat = self._seat(player)
            owing = (*paid, skip, seat, *(cost for each in given for cost in self._hands.prices(each)))
            room = self._limit() - self._owed - sum(cost.nats for cost in owing)
            for move in self._look.moves(line.position, player, attempt.card, arrivals) if room > 0 else ():
                foul = self._fouling(line.claimed_by(player) if skip.nats else line, move, attempt.marks)
                if foul.nats > room or (foul.nats and not self._may_be_a_foul(attempt, skipping=bool(skip.nats))):
                    continue
                longer = line.then(move)
                card = costs.WINNING_CARD if longer.position.over else costs.UNSHOWN_CARD
                card = card.times(bool(attempt.card and not self._laid))
                if card.nats < room:
                    yield self._closed(longer, attempt, overtaken, given).paying(self._t, *paid, skip, seat, card, foul)

    def _players(self, line: Line, attempt: Attempt) -> Iterator[tuple[str, Cost, list[Given]]]:
        """The player in turn, and then each who could have skipped ahead, with what the hands must then show."""
        arrivals, hands, player = [mark.arrival for mark in attempt.marks], self._hands, line.position.turn
        # With no hand in view, nothing could tell one player's tile from another's.
        telling = (arrivals or self._in_front) and not attempt.guessed and (hands.of or not self._look.hand(player))
        skipped: list[Given] = []
        for _ in line.position.players if telling else (player,):
            given = [*skipped, hands.given(self._start, player, arrivals, self._t)] if hands.of else []
            yield player, costs.SKIPPED.times(0.75 + len(skipped) / 4 if skipped else 0), given
            skipped.append(hands.given(self._start, player, (), arrivals[-1].t if arrivals else self._t))
            player = line.position.left_of(player)

    def _seat(self, player: str) -> Cost:
        at, seats = self._in_front, self._start.seats
        if not at or player not in seats:
            return costs.AT_ANOTHERS_PLACE.times(0)
        return costs.AT_ANOTHERS_PLACE.times(
            dist(at, seats[player]) > APART + min(dist(at, seat) for seat in seats.values())
        )

    def _may_be_a_foul(self, attempt: Attempt, *, skipping: bool) -> bool:
        """Only a turn that showed in full can be one. A card with no move is one only once the next card lies."""
        if attempt.guessed or (skipping and not (self._hands.of or self._in_front)):
            return False
        return bool(attempt.marks) or len(self._start.cards) > 1

    def _fouling(self, line: Line, move: Move, marks: tuple[Mark, ...]) -> Cost:
        """Foul upon foul more likely means that the record is wrong, and one that undoes a move is a take-back."""
        if not line.is_foul(move):
            return costs.FOUL.times(0)
        recent = any(each.breach for each in line.latest(len(line.position.players)))
        # A tile that moves after its player has drawn was more likely knocked.
        knocked = any(self._hands.replaced_at(self._start, move.player, each.piece) < each.after for each, *_ in marks)
        # One that is faint, and that no rule would have there, is more likely no tile at all.
        faint = sum(3 * (1 - seen.weight) for _, seen, _ in marks if seen and not self._look.named_pieces)
        undoes = bool(line.played and line.played.put and line.then(move).put == line.played.lifted)
        return costs.FOUL.times(
            (1 + self._look.mistakes(line.position, move) + recent / 2 + 2 * knocked + faint + undoes) / 2
        )

    def _timing(self, line: Line, attempt: Attempt) -> tuple[list[Mismatch], list[Cost]]:
        """What happened before this turn began and is still unexplained, and the cost of all that is out of order."""
        start, laid = self._start, self._laid if self._laid and self._laid.face else None
        used = [mark.sighting for mark in attempt.marks if mark.sighting]
        times = [time - SLACK for time in (*map(self._earliest, used), *([laid.after] if laid else ()))] or [-inf]
        moved = {mark.arrival.piece for mark in attempt.marks} if self._look.named_pieces else ()
        passed = [
            each
            for each in unpaired(start.mismatches)
            if each.t < max(times) and each.overtaken < TIMES_OVERTAKEN and each not in used and each.piece not in moved
            if each.excused or each.owed or (each.kind is Kind.EXTRA and self._board.is_wrong(each))
            if not self._evidence.is_displaced(start, each)
        ]
        count = (
            sum(each.weight * each.urgency for each in passed)
            + start.odd_top
            + sum(later.t < max(times) for later in start.cards[1:])
        )
        paid = [costs.OVERTAKEN.times(count), costs.LET_STAND.times(_is_mendable(line.played))]
        if laid and used:
            paid.append(costs.EARLY.times(used[0].t < laid.after))
            if not any(
                line.is_foul(move) for move in self._look.moves(line.position, line.position.turn, laid.face, ())
            ):
                paid.append(
                    costs.AFTERTHOUGHT.times(min(max(used[0].after - laid.t, laid.after - used[0].t, 0) / RESTING, 1))
                )
        if line.move and line.move.player not in self._hands.of:
            paid.append(costs.STOPPED_SHORT.times(self._look.may_go_on(line.position, line.move)))
        return [each for each in passed if each.t < min(times)], paid

    def _closed(self, line: Line, attempt: Attempt, overtaken: list[Mismatch], given: list[Given]) -> Hypothesis:
        start = self._start
        times = [mark.arrival.t for mark in attempt.marks if mark.sighting]
        given, at = [*start.given, *given], self._in_front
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
            guesses=(*start.guesses[-8:], Guess(line.moves, attempt.guessed)) if attempt.guessed else start.guesses,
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


def _is_mendable(played: Line | None) -> bool:
    """Whether a move is a foul by the player whose turn it was."""
    return bool(
        played and played.breach and played.parent and played.move and played.move.player == played.parent.position.turn
    )
