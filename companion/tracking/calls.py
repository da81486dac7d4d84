"""When a foul is called, and when it stands."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp, inf, log

from companion.games.following import Errand, Foul
from companion.games.game import Move
from companion.tracking.beam import Beam
from companion.tracking.board import unpaired
from companion.tracking.errands import misplaced
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Kind
from companion.tracking.line import HORIZON, Line
from companion.tracking.patience import CULPRIT_LEAD, FOUL_SECONDS, LEAD, STRAY_SECONDS, Stopwatch
from companion.words import Phrase, Player


class Calls:
    def __init__(self, evidence: Evidence, beam: Beam) -> None:
        self.stopwatch = Stopwatch()
        self._evidence, self._beam = evidence, beam
        self._foul: Foul | None = None
        self._called: set[int] = set()
        """The stories that end in a foul which has been called."""
        self._stood: set[int] = set()
        """And in one that has been booked. It stays so if the next turn is taken back."""

    def without_open_foul(self, line: Line) -> Line:
        """A foul joins the record only when the next player has played past it."""
        foul = self._open_foul(line)
        return foul.parent if foul and foul.parent else line

    def booked(self, line: Line) -> None:
        self._stood |= {each.story for each in line.latest(HORIZON) if each.breach}

    def foul(self, t: float) -> Foul | None:
        """A call stands until the foul is mended or played past, and changes only when a new one has lain still."""
        line = self._open_foul(self._beam.best.line)
        in_view = line and all(self._evidence.board.shows(place) for place, _ in line.put)
        seconds = self.stopwatch.read(line.story if line and in_view else None, t)
        if not (line and line.breach and isinstance(line.step, Move)):
            self._foul = None
        elif seconds >= FOUL_SECONDS and self.lead() >= LEAD and not self._is_puzzling():
            self._called.add(line.story)
            if not (self._foul and self._foul.move == line.step):
                self._foul = self._worded(Foul(line.step.player, line.breach, line.step), line)
        return self._foul

    def _worded(self, foul: Foul, line: Line) -> Foul:
        """A turn out of order can look just like a wrong move by the player who was due. The words must fit both."""
        lowest = self._beam.ranked[0].total
        rivals = (other.line for total, other in self._beam.ranked if total < lowest + CULPRIT_LEAD)
        culprits = {rival.move.player for rival in rivals if rival.move and rival.fouled and rival.moves == line.moves}
        if culprits <= {foul.player} or not line.parent:
            return foul
        rule = foul.breach.rule
        if foul.player == line.parent.position.turn:
            turn = Phrase("It is {player}'s turn.", {"player": Player(foul.player)})
            rule = Phrase("{first} {then}", {"first": turn, "then": rule})
        return replace(foul, breach=replace(foul.breach, rule=rule), culprit_known=False)

    def lead(self) -> float:
        """Of the best hypothesis's foul, over the accounts in which nobody has just broken a rule in that turn."""
        lowest, turns = self._beam.ranked[0].total, _fouled_turns(self._beam.best.line, 1)
        odds = {True: 0.0, False: 0.0}
        for total, other in self._beam.ranked:
            odds[turns.isdisjoint(_fouled_turns(other.line, 2))] += exp(lowest - total)
        return log(odds[False] / odds[True]) if odds[True] else inf

    def reminders(self, line: Line) -> Iterator[Errand]:
        """Of a foul that was played past before it could be called, as a forgotten move always is."""
        for stood in line.latest(2):
            if stood.breach and stood is not line.played and stood.story not in self._called:
                yield Errand(stood.breach.words, next(iter(stood.breach.places), line.appearance.pile or ""))

    def _open_foul(self, line: Line) -> Line | None:
        return line.fouled if line.fouled and line.fouled.story not in self._stood else None

    def _is_puzzling(self) -> bool:
        """While a piece or a card is unaccounted for, the table may not be what it seems."""
        best = self._beam.best
        strays = (each for each in unpaired(misplaced(self._evidence, best)) if not (each.owed or each.overtaken))
        telling = (each for each in strays if each.kind is Kind.EXTRA or best.line.appearance.named_pieces)
        recent = any(each.t > best.played_at - STRAY_SECONDS for each in telling)
        return recent or bool(best.card) or self._evidence.hands.is_puzzling(best)


def _fouled_turns(line: Line, moves: int) -> set[str]:
    """Whose turn it was, for each foul among so many of the latest moves."""
    return {each.parent.position.turn for each in line.latest(moves) if each.breach and each.parent}
