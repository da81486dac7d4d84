"""All that the camera has shown, and what it makes a hypothesis cost."""

from collections.abc import Collection, Iterator
from typing import Any

from companion.games.appearance import Appearance
from companion.games.game import Move, Position
from companion.tracking import costs
from companion.tracking.board import Board
from companion.tracking.costs import Cost
from companion.tracking.hands import Hands
from companion.tracking.hypothesis import Hypothesis
from companion.tracking.pile import Pile
from vision.sight import Sight


class Evidence:
    def __init__(self, look: Appearance[Any], start: Position, zones: Collection[str]) -> None:
        self.t = 0.0
        self.board = Board(look.pieces(start))
        self.pile = Pile(look.odds(start).keys())
        self.hands = Hands({player: zone for player in start.players if (zone := look.hand(player)) and zone in zones})
        self._look = look

    def observe(self, sight: Sight) -> None:
        """In a picture that cannot be read, everything is hidden."""
        places, zones = ({}, {}) if sight.trouble else (sight.places, sight.zones)
        self.t = sight.t
        self.board.observe(places, sight.t)
        self.hands.observe(zones, sight.t)
        if self._look.pile:
            self.pile.observe(zones.get(self._look.pile), sight.t)

    def shows(self, region: str) -> bool:
        return self.pile.shows if region == self._look.pile else self.board.shows(region)

    def updated(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """What the latest frame makes of a hypothesis."""
        if self.board.changed:
            hypothesis = self.board.reread(hypothesis)
        yield from self.pile.branches(hypothesis) if self.pile.news else (hypothesis,)

    def may_close(self, old: Hypothesis, new: Hypothesis) -> bool:
        """Whether the latest frame may have made a turn possible in a hypothesis, or cheaper."""
        if new.cards != old.cards or (self.hands.lost and new.mismatches):
            return True
        return bool(self.board.changed) and new.mismatches != old.mismatches

    def noted(self, hypothesis: Hypothesis) -> Hypothesis:
        """With what the hands in view add to its record."""
        if not self.hands.of:
            return hypothesis
        line = hypothesis.line
        move = line.played and line.played.step
        note = self._look.noted(line.position, move.player if isinstance(move, Move) else None, self.hands.shown())
        return hypothesis._replace(line=line.then(note)) if note else hypothesis

    def open_costs(self, hypothesis: Hypothesis) -> Iterator[Cost]:
        """What a hypothesis would owe if nothing more happened, so that a turn left open competes fairly."""
        yield from self.board.open_costs(hypothesis)
        yield from self.pile.open_costs(hypothesis)
        yield from self.hands.open_costs(hypothesis)
        if hypothesis.line.forced:
            yield costs.WAITING

    def total(self, hypothesis: Hypothesis) -> float:
        return hypothesis.paid + sum([cost.nats for cost in self.open_costs(hypothesis)])
