"""What the next turn may have consisted of: a card, and pieces that have shown or are out of sight."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from math import log
from typing import NamedTuple

from companion.games.appearance import Arrival
from companion.tracking import costs
from companion.tracking.board import WEIGHTY
from companion.tracking.costs import Cost
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.line import Line

MOST_ARRIVALS = 6
"""Of the pieces that no turn explains yet, how many are tried for the next."""
RESTING = 3.0
"""Seconds for which a place must be hidden to be under something, rather than under the arm that passes."""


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


class Attempts:
    def __init__(self, evidence: Evidence, hypothesis: Hypothesis) -> None:
        self._board, self._start, self._appearance = evidence.board, hypothesis, hypothesis.line.appearance
        self._laid = hypothesis.cards[0] if hypothesis.cards else None
        self.seen = [*self._sighted()]
        # Once another tile has shown, the player's turn is over, whether or not they have drawn.
        self.spent = evidence.hands.spent(hypothesis, drawn_for=not self.seen)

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

    def cards(self, line: Line) -> Iterator[Attempt]:
        """The card that waits, or each that may have been played unseen."""
        laid = self._laid
        if not self._appearance.pile:
            yield Attempt(None, (), (), None)
        elif laid and laid.face:
            yield Attempt(laid.face, (), () if line.odds[laid.face] else (costs.SPENT_CARD,), None)
        else:
            for face, share in line.odds.items():
                odds = costs.WHICH_CARD.times(-log(share)) if share else costs.SPENT_CARD.times(2)
                yield Attempt(face, (), (odds,), self._appearance.pile)

    def shown(self, line: Line, card: Attempt) -> Iterator[Attempt]:
        seen = [mark for mark in self.seen if not card.guessed or line.chance(card.card, *mark.arrival[:2])]
        for count in range(0 if self._laid else 1, self._appearance.most_placed(line.position) + 1):
            for marks in combinations(seen, count):
                if len({mark.arrival.place for mark in marks}) == count:
                    yield card._replace(marks=marks)

    def hidden(self, line: Line, card: Attempt) -> Iterator[Attempt]:
        """Turns that end out of sight, or under another piece. They are looked for only once play has gone on."""
        board, since, seen = self._board, self._start.played_at, self.seen
        if self._appearance.named_pieces:
            gone = {each.piece for each in self._start.mismatches if each.kind is not Kind.EXTRA}
            pieces = [piece for place, piece in line.facts if piece in gone or not board.shows(place)]
            places = [place for place, reading in board.readings.items() if reading or not board.shows(place)]
            pressed = self._laid and (seen or len(self._start.cards) > 1)
            yield from self._stops(line, card, gone)
        else:
            pieces = [*self.spent - Counter(mark.arrival.piece for mark in seen)]
            places = [place for place in board.readings if board.hidden_for(place) >= RESTING] if pieces else []
            # Or where another piece has taken its place since.
            places += (each.place for each, *_ in seen if pieces and each.t - each.after >= RESTING)
            pressed = True
        pairs = self._appearance.most_placed(line.position) > 1
        for piece in sorted(pieces) if pressed else ():
            for place in dict.fromkeys(places):
                if line.chance(card.card, place, piece):
                    passing = self._appearance.named_pieces and board.hidden_for(place) < RESTING
                    cost = costs.HIDDEN_MOVE.times(1.5 if passing else 1)
                    mark = Mark(Arrival(place, piece, since, board.t), None, (cost,))
                    partners = [other for other in seen if pairs and other.arrival.place != place]
                    for marks in ((mark,), *((other, mark) for other in partners)):
                        yield card._replace(marks=marks, guessed=place)

    def _stops(self, line: Line, card: Attempt, gone: set[str]) -> Iterator[Attempt]:
        """Of several turns out of sight, two may have moved one piece, which then never showed where it stopped."""
        board, since = self._board, self._start.played_at
        if card.guessed and len(self._start.cards) > 1:
            places = [place for place in board.readings if board.last_hidden_for(place, since) >= RESTING]
            for piece, place in product(sorted(gone), places):
                if line.chance(card.card, place, piece):
                    stop = Mark(Arrival(place, piece, since, board.t), None, (costs.UNSEEN_STOP,))
                    yield card._replace(marks=(stop,))
