"""All that the camera has shown, and what it makes a hypothesis cost."""

from collections.abc import Collection, Iterator
from math import log
from typing import Any

from companion.games.appearance import Appearance, Arrival
from companion.games.game import Position
from companion.tracking import costs
from companion.tracking.board import LONG_STOP, WEIGHTY, BoardEvidence, unpaired
from companion.tracking.costs import Cost, total
from companion.tracking.deck import DeckEvidence
from companion.tracking.discards import Discards
from companion.tracking.hands import HandsEvidence
from companion.tracking.hypothesis import TIMES_OVERTAKEN, Hypothesis, Kind, Mismatch
from companion.tracking.pile import PileEvidence
from vision.sight import Sight


class Evidence:
    def __init__(
        self, appearance: Appearance[Any], start: Position, zones: Collection[str], *, after_a_break: bool
    ) -> None:
        self.t = 0.0
        self.blind = self.regained = False
        """Whether the latest frame cannot be read, and whether it is the first that can again."""
        self.board = BoardEvidence(appearance.pieces(start))
        self.pile = PileEvidence(appearance.odds(start).keys())
        watched = {player: zone for player in start.players if (zone := appearance.hand(player)) and zone in zones}
        self.deck = DeckEvidence()
        self.hands = HandsEvidence(self.board, watched, appearance.held(start) if after_a_break else {})
        self._appearance, self._discards = appearance, Discards()

    def observe(self, sight: Sight) -> None:
        """In a picture that cannot be read, everything is hidden."""
        places, zones = ({}, {}) if sight.trouble else (sight.places, sight.zones)
        self.t, self.regained, self.blind = sight.t, self.blind and not sight.trouble, bool(sight.trouble)
        self.board.observe(places, sight.t)
        self.hands.observe(zones, sight.t)
        if self._appearance.pile:
            top = None if sight.trouble else self._discards.top(zones.get(self._appearance.pile), sight.cards, sight.t)
            self.pile.observe(top, sight.t, in_front=self._discards.in_front)
            pile = sight.zones.get(self._appearance.pile)
            self.deck.observe(() if sight.trouble else sight.cards, pile.pieces[0].at if pile and pile.pieces else None)

    @property
    def news(self) -> bool:
        """Whether the latest frame bears on the hypotheses."""
        return bool(self.regained or self.board.changed or self.pile.news or self.deck.drawn or self.hands.news)

    def updated(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """What the latest frame makes of a hypothesis."""
        if self.board.changed:
            hypothesis = self.board.reread(hypothesis)
        for branch in self.pile.branches(hypothesis) if self.pile.news else (hypothesis,):
            yield self.deck.after_draw(branch, self.t) if self.deck.drawn else branch

    def may_close(self, old: Hypothesis, new: Hypothesis) -> bool:
        """Whether the latest frame may have made a turn possible in a hypothesis, or cheaper."""
        if self.blind:
            # Guesses at what is played meanwhile would only crowd out the account that waits and sees.
            return False
        if self.regained or new.cards != old.cards or self.hands.changed:
            return True
        return bool(self.board.changed) and new.mismatches != old.mismatches

    def noted(self, hypothesis: Hypothesis) -> Hypothesis:
        """With what the hands in view add to its record."""
        line = hypothesis.line
        note = self.hands.of and self._appearance.noted(line.position, line.move, self.hands.shown())
        return hypothesis._replace(line=line.then(note)) if note else hypothesis

    def total(self, hypothesis: Hypothesis) -> float:
        return hypothesis.paid + total(self.open_costs(hypothesis))

    def open_costs(self, hypothesis: Hypothesis) -> Iterator[Cost]:
        """What a hypothesis would owe if nothing more happened, so that a turn left open competes fairly."""
        begun = self.beginnings(hypothesis) if hypothesis.mismatches else []
        # A tile that a hand gave has left no gap on the board, so it does not account for a twin that is missing.
        given = [each for each, _ in begun if self.is_from_a_hand(hypothesis, each)]
        for each in (*given, *unpaired([each for each in hypothesis.mismatches if each not in given])):
            price = self.board.price(each)
            cheaper = [cost for first, cost in begun if first is each and cost.nats < price.nats]
            yield cheaper[0] if cheaper else price
            if not cheaper and self.is_from_a_hand(hypothesis, each):
                yield costs.GIVEN_BY_ANOTHER
            elif not cheaper and hypothesis.card and _is_new(each) and not each.owed:
                yield costs.STRAY_IN_A_TURN.times(price.nats / costs.STRAY.nats)
        if hypothesis.card and any(map(_is_new, hypothesis.mismatches)):
            # However this turn is closed, it plays past the chores.
            chores = (each for each in hypothesis.mismatches if each.owed and each.overtaken < TIMES_OVERTAKEN)
            yield costs.OVERTAKEN.times(sum(each.urgency for each in chores))
        yield from () if self.blind else self.pile.open_costs(hypothesis)
        yield from self.hands.open_costs(hypothesis)
        if hypothesis.line.forced:
            yield costs.WAITING

    def beginnings(self, hypothesis: Hypothesis) -> list[tuple[Mismatch, Cost]]:
        """The extra pieces that are a legal first part of the turn that is due, with what they cost as such."""
        line, begun = hypothesis.line, []
        room = self._appearance.most_placed(line.position)
        for each in filter(_is_new, hypothesis.mismatches):
            chance = room and max(line.chance(hypothesis.card, each.place, name) for name in each.names)
            if chance and self.hands.may_have_given(_arrival(each), hypothesis):
                # A card usually follows its piece within seconds.
                overdue = min(self.board.age(each) / LONG_STOP, 1) if self._appearance.pile else 0
                nats = costs.BEGUN.nats - log(chance) / 2 + overdue * costs.EARLY.nats
                begun.append((each, Cost(costs.BEGUN.name, nats)))
                room -= 1
            elif self.is_displaced(hypothesis, each):
                overdue = min(self.board.age(each) / LONG_STOP, 1)
                begun.append((each, costs.SENT_AHEAD.times(0.1 + 0.9 * overdue**2)))
        return begun

    def is_from_a_hand(self, hypothesis: Hypothesis, mismatch: Mismatch) -> bool:
        return bool(self.hands.of) and _is_new(mismatch) and self.hands.any_gave(_arrival(mismatch), hypothesis)

    def is_displaced(self, hypothesis: Hypothesis, extra: Mismatch) -> bool:
        return any(self._appearance.displaced(hypothesis.line.position, extra.place, name) for name in extra.names)


def _is_new(mismatch: Mismatch) -> bool:
    """Whether it is a piece that has surely been put there since the latest turn."""
    old = mismatch.excused or mismatch.overtaken or mismatch.predicted
    return mismatch.kind is Kind.EXTRA and mismatch.weight >= WEIGHTY and not old


def _arrival(extra: Mismatch) -> Arrival:
    return Arrival(extra.place, extra.piece, extra.after, extra.t)
