"""Closes what a hypothesis has left open into one more step: a legal turn, a foul, a hidden turn or a chore."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from math import inf, log
from typing import NamedTuple

from companion.games.appearance import Arrival
from companion.games.game import Move
from companion.tracking import costs
from companion.tracking.board import is_weighty, unpaired, weight
from companion.tracking.costs import Cost
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Given, Guess, Hypothesis, Kind, Mismatch
from companion.tracking.line import Line

MOST_ARRIVALS = 6
"""Of the pieces that no turn explains yet, how many are tried for the next."""
OPEN_HANDS = 4
"""For how many moves the hands may still change the cost of one."""
TIMES_OVERTAKEN = 2
"""After that, playing on costs no more, so that a piece can still be put back much later."""
RESTING = 3.0
"""Seconds for which a place must be hidden to be under something, rather than under the arm that passes."""
SLACK = 0.5
"""Seconds by which two things must be apart to have happened in that order."""


class Mark(NamedTuple):
    """A piece that the next turn may have put on the board."""

    arrival: Arrival
    sighting: Mismatch | None
    """None if its place is out of sight."""
    cost: Cost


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
        self._owed = hypothesis.paid + sum(cost.nats for cost in self._hands.open_costs(hypothesis))

    def __iter__(self) -> Iterator[Hypothesis]:
        line = self._start.line
        if line.position.over:
            return
        if self._laid and self._laid.gathered:
            yield from self._gathered()
            return
        if line.forced:
            yield self._evidence.board.after_step(self._start, line.then(line.forced))
        seen = [*self._sighted()]
        if not (seen or self._laid):
            return
        for chore in line.position.chores_due:
            line = line.then(chore)
        for card in self._cards(line):
            legal = False
            for attempt in self._shown(line, card, seen):
                for closed in self._turns(line, attempt):
                    legal = legal or not closed.line.breach
                    yield closed
            if not (legal and card.card):
                for attempt in self._hidden(line, card, seen):
                    yield from self._turns(line, attempt)

    def _gathered(self) -> Iterator[Hypothesis]:
        start = self._start._replace(cards=self._start.cards[1:])
        if gathering := self._look.gathered(start.line.position):
            chore, in_time = gathering
            yield start._replace(line=start.line.then(chore)).paying(self._t, costs.GATHERED_EARLY.times(not in_time))

    # What there is to make a turn of

    def _sighted(self) -> Iterator[Mark]:
        """The extra pieces in the order in which they showed, each under every name that it may have."""
        board, facts = self._board, self._start.line.facts
        extra = [each for each in self._start.mismatches if each.kind is Kind.EXTRA and not each.excused]
        extra = [each for each in extra if each.cost is not costs.OWED and board.age(each) > 0]
        extra.sort(key=lambda each: (each.overtaken, not is_weighty(each), each.t))
        for each in sorted(extra[:MOST_ARRIVALS], key=lambda each: each.t):
            seen = board.seen_as(each)
            for piece in (seen.piece, *seen.rivals):
                if piece in board.pieces and (each.place, piece) not in facts:
                    yield Mark(
                        Arrival(each.place, piece, each.after, each.t), each, costs.FAINT.times(1 - weight(seen))
                    )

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

    def _hidden(self, line: Line, card: Attempt, seen: list[Mark]) -> Iterator[Attempt]:
        """Turns that end out of sight, or under another piece. They are looked for only once play has gone on."""
        board, since = self._board, self._start.played_at
        if self._look.named_pieces:
            gone = {each.piece for each in self._start.mismatches if each.kind is not Kind.EXTRA}
            pieces = [piece for place, piece in line.facts if piece in gone or not board.shows(place)]
            places = [place for place, reading in board.readings.items() if reading or not board.shows(place)]
            pressed = self._laid and (seen or len(self._start.cards) > 1)
        else:
            pieces = [*self._hands.spent(line.position.turn, since) - Counter(mark.arrival.piece for mark in seen)]
            places = [place for place in board.hidden if board.hidden_for(place) >= RESTING] if pieces else []
            pressed = True
        for piece in sorted(pieces) if pressed else ():
            for place in places:
                if line.chance(card.card, place, piece):
                    cost = costs.HIDDEN_MOVE.times(1 if board.hidden_for(place) >= RESTING else 1.5)
                    mark = Mark(Arrival(place, piece, since, self._t), None, cost)
                    partners = seen if self._look.most_placed(line.position) > 1 else []
                    for marks in ((mark,), *((other, mark) for other in partners)):
                        yield card._replace(marks=marks, guessed=place)

    # The moves that it makes

    def _turns(self, line: Line, attempt: Attempt) -> Iterator[Hypothesis]:
        """By the player in turn, or by one who skips ahead. Only a turn that showed in full can be a foul."""
        position, arrivals = line.position, [mark.arrival for mark in attempt.marks]
        overtaken, paid = self._timing(attempt)
        paid += [*attempt.costs, *(mark.cost for mark in attempt.marks), self._stopping_short(line)]
        owed = self._owed + sum(cost.nats for cost in paid)
        unshown = bool(attempt.card and not self._laid)
        player, skipped = position.turn, list[Given]()
        for _ in position.players if arrivals and not attempt.guessed else (player,):
            given = [*skipped, self._given(player, arrivals)] if self._hands.of else []
            skip = costs.SKIPPED.times(player != position.turn)
            room = (
                self._limit() - owed - skip.nats - sum(cost.nats for one in given for cost in self._hands.prices(one))
            )
            for move in self._look.moves(position, player, attempt.card, arrivals) if room > 0 else ():
                foul = line.is_foul(move) if player == position.turn else line.claimed_by(player).is_foul(move)
                if foul and (attempt.guessed or skip.nats or room < costs.FOUL.nats):
                    continue
                longer = line.then(move)
                card = (costs.WINNING_CARD if longer.position.over else costs.UNSHOWN_CARD).times(unshown)
                if card.nats < room:
                    closed = self._closed(longer, attempt, overtaken, given)
                    yield closed.paying(self._t, *paid, skip, card, costs.FOUL.times(foul))
            if self._look.hand(player) and not self._hands.of:
                # With no hand in view, nothing could tell one player's tile from another's.
                break
            skipped.append(self._given(player, arrivals)._replace(tiles=()))
            player = position.left_of(player)

    def _timing(self, attempt: Attempt) -> tuple[list[Mismatch], list[Cost]]:
        """What had happened before this turn can have been made, and is still unexplained; and what that costs."""
        start, laid = self._start, self._laid if self._laid and self._laid.face else None
        used = [mark.sighting for mark in attempt.marks if mark.sighting]
        after = max([laid.after if laid else -inf, *map(_earliest, used)]) - SLACK
        moved = {mark.arrival.piece for mark in attempt.marks} if self._look.named_pieces else ()
        overtaken = [
            each
            for each in unpaired(start.mismatches)
            if each.t < after and each.overtaken < TIMES_OVERTAKEN and each not in used and each.piece not in moved
            if each.excused or (each.kind is Kind.EXTRA and is_weighty(each) and self._board.age(each) > 0)
            if not self._look.displaced(start.line.position, each.place, each.piece)
        ]
        count = len(overtaken) + start.odd_top + sum(later.t < after for later in start.cards[1:])
        early = laid is not None and any(each.t < laid.after for each in used)
        return overtaken, [costs.OVERTAKEN.times(count), costs.EARLY.times(early)]

    def _stopping_short(self, line: Line) -> Cost:
        move = line.played and line.played.step
        unwatched = isinstance(move, Move) and move.player not in self._hands.of
        return costs.STOPPED_SHORT.times(unwatched and self._look.may_go_on(line.position, move))

    def _given(self, player: str, arrivals: list[Arrival]) -> Given:
        own = max((each.t for each in self._start.given if each.player == player and each.tiles), default=-inf)
        return Given(player, tuple(arrivals), arrivals[-1].t if arrivals else self._t, self._start.played_at, own)

    def _closed(self, line: Line, attempt: Attempt, overtaken: list[Mismatch], given: list[Given]) -> Hypothesis:
        start = self._start
        times = [mark.arrival.t for mark in attempt.marks if mark.sighting]
        given = [*start.given, *given]
        closed = start._replace(
            mismatches=tuple(
                each._replace(overtaken=each.overtaken + 1) if each in overtaken else each for each in start.mismatches
            ),
            cards=start.cards[1:],
            odd_top=False,
            given=tuple(given[-OPEN_HANDS:]),
            played_at=max(times, default=start.played_at),
            guesses=(*start.guesses[-8:], Guess(line.moves, attempt.guessed)) if attempt.guessed else start.guesses,
        )
        settled = (cost for each in given[:-OPEN_HANDS] for cost in self._hands.prices(each))
        return self._board.after_step(closed, line).paying(self._t, *settled)


def _earliest(sighting: Mismatch) -> float:
    """A piece shows as the arm that put it there leaves, unless it came under something that rests there."""
    return sighting.after if sighting.t - sighting.after >= RESTING else sighting.t
