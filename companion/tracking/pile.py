"""The observation model for a pile, of which only the top card shows."""

from collections import deque
from collections.abc import Collection, Iterator
from math import dist, inf, log
from typing import NamedTuple

from companion.tracking import costs
from companion.tracking.board import LONG_STOP, names, weight
from companion.tracking.costs import Cost
from companion.tracking.hypothesis import Hypothesis, Laid
from vision.sight import Seen, Spot

SHORTEST_TURN = 2.4
"""Seconds. A pile that is out of sight may get a card that never shows this often."""
MOST_COVERED = 4
"""Cards in a row."""
GONE_SECONDS = 0.5
"""For how long the pile must be gone. A pale sleeve can look like bare table."""
BRUSHED = (1.5, 10.0)
"""Widths of a pawn, and degrees, by which a hand that brushes the pile moves its top card."""
NEAT = (0.12, 2.5)
"""And within which a card lies on a pile that is kept square."""
STIRRED = (0.035, 1.5)
"""And the least that is more than two readings of one card differ by."""


class PileView(NamedTuple):
    """The pile as it has come into view."""

    top: Seen | None
    """None if no card lies face up."""
    since: float
    after: float
    """When it was last in view before."""
    in_front: bool
    """The latest card still lies in front of its player."""


class PileEvidence:
    def __init__(self, cards: Collection[str]) -> None:
        self.t = 0.0
        self.view: PileView | None = None
        self.news = False
        """Whether the latest frame gives cause for `branches`."""
        self.shows = False
        self._cards = cards
        self._before: PileView | None = None
        self._seen_at = self._guessed_at = self._bare_at = -inf
        self._neat = deque[bool](maxlen=12)
        """For each of the latest cards, whether it was laid square on a different one."""

    def observe(self, spot: Spot | None, t: float, *, in_front: bool) -> None:
        self.t, showed = t, self.shows
        top = next((seen for seen in spot.pieces[:1] if seen.piece in self._cards), None) if spot else None
        self.shows = bool(spot and not spot.hidden and (top or t - spot.since >= GONE_SECONDS or not self.view))
        if not (spot and self.shows):
            self._bare_at = t if spot and not (spot.hidden or spot.pieces) else self._bare_at
            self.news = self.view is not None and t - max(self._seen_at, self._guessed_at) >= SHORTEST_TURN
            self._guessed_at = t if self.news else self._guessed_at
            return
        view, last = PileView(top, spot.since, self._seen_at, in_front), self.view
        self.news = not (showed and last and _is_same(view, last))
        if self.news:
            self._before, self.view = last, view
            if top and last and last.top and top.piece != last.top.piece:
                self._neat.append(_lies_within(top, last.top, NEAT))
        self._seen_at = t

    @property
    def hidden_for(self) -> float:
        return self.t - self._seen_at

    @property
    def _rarity(self) -> float:
        """The cost of a card that lies just as another did, by how often this family's cards have."""
        return -log((sum(self._neat) + 0.15) / (len(self._neat) + 3))

    def branches(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Each thing that may have happened to the pile."""
        if not self.shows:
            yield hypothesis
            if sum(laid.face is None for laid in hypothesis.cards) < MOST_COVERED:
                yield self._with(hypothesis, Laid(None, self._seen_at), costs.COVERED_CARD)
        elif self._before is None:
            yield from self._first_look(hypothesis)
        elif self.view and self.view.top:
            glimpsed = self._before.top and self._bare_at > self.view.after and self.view.since > self._before.since
            yield from self._showing(
                hypothesis.paying(self.t, costs.SEEMED_GONE.times(bool(glimpsed))), self.view, self._before
            )
            if glimpsed:
                gathered = self._with(hypothesis, Laid(None, self.view.after, self._bare_at, gathered=True))
                yield from self._showing(gathered, self.view, self._before._replace(top=None))
        else:
            yield from self._bare(hypothesis, self._before)

    def open_costs(self, hypothesis: Hypothesis) -> Iterator[Cost]:
        if hypothesis.card and not hypothesis.line.odds[hypothesis.card]:
            yield costs.SPENT_CARD
        for number, _ in enumerate(hypothesis.cards):
            yield costs.QUEUED if number else costs.WAITING

    def _first_look(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        assert self.view
        top = self.view.top
        matches = _top(hypothesis) in (_faces(top) if top else (None,))
        yield hypothesis._replace(odd_top=not matches).paying(self.t, costs.EXCUSED.times(not matches))
        if not hypothesis.arranging:
            laid = Laid(top.piece, t=self.t) if top else Laid(None, t=self.t, gathered=True)
            for covered in range(MOST_COVERED - 1) if top or not matches else ():
                earlier = hypothesis._replace(cards=(Laid(None),) * covered)
                yield self._with(earlier, laid, costs.COVERED_CARD.times(covered + matches))

    def _showing(self, hypothesis: Hypothesis, view: PileView, before: PileView) -> Iterator[Hypothesis]:
        assert view.top
        faces, cards, unchanged = _faces(view.top), hypothesis.cards, _is_same(view, before)
        if _top(hypothesis) in faces:
            free = unchanged or hypothesis.odd_top
            yield hypothesis._replace(odd_top=False).paying(self.t, *(() if free else (self._moved(view, before),)))
        else:
            known = hypothesis.odd_top and unchanged
            cost = costs.DEALING if _is_dealing(hypothesis) else _misread(view.top)
            yield hypothesis._replace(odd_top=True).paying(self.t, cost.times(not known))
        if cards and cards[-1].face:
            earlier = hypothesis._replace(cards=cards[:-1], odd_top=False)
            if _top(earlier) in faces and not unchanged:
                yield earlier.paying(self.t, costs.TAKEN_BACK if view.since < cards[-1].t else costs.EXCHANGED)
        for face, cost in self._readings(view.top, unchanged).items():
            laid = Laid(face, view.after, self.t, in_front=view.top.at if view.in_front else None)
            likeness = self._likeness(view, before)
            yield self._with(hypothesis, laid, cost, likeness)
            if cards and not cards[-1].gathered and cards[-1].face != face:
                # The card that was laid out of sight shows, or the last one was misread or exchanged.
                earlier, last = hypothesis._replace(cards=cards[:-1]), cards[-1]
                if last.face is None:
                    yield self._with(earlier, laid, cost, likeness, costs.COVERED_CARD.times(-1))
                elif not unchanged:
                    exchanged = costs.EXCHANGED.times(1 + min(self.t - last.t, LONG_STOP) / LONG_STOP / 2)
                    reread = view.since == before.since
                    yield self._with(
                        earlier,
                        last._replace(face=face),
                        cost,
                        *((costs.RUNNER_UP,) if reread else (exchanged, likeness)),
                    )

    def _bare(self, hypothesis: Hypothesis, before: PileView) -> Iterator[Hypothesis]:
        assert self.view
        cards = hypothesis.cards
        if _top(hypothesis) is None and not (cards and not cards[-1].gathered):
            yield hypothesis._replace(odd_top=False)
            return
        known = hypothesis.odd_top and before.top is None
        yield hypothesis._replace(odd_top=True).paying(
            self.t, (costs.DEALING if _is_dealing(hypothesis) else costs.LOOKED_THROUGH).times(not known)
        )
        if cards and _top(earlier := hypothesis._replace(cards=cards[:-1], odd_top=False)) is None:
            yield earlier.paying(self.t, costs.TAKEN_BACK)
        if not known:
            yield self._with(hypothesis, Laid(None, self.view.after, self.t, gathered=True))

    def _with(self, hypothesis: Hypothesis, laid: Laid, *paid: Cost) -> Hypothesis:
        return hypothesis._replace(cards=(*hypothesis.cards, laid), odd_top=False).paying(self.t, *paid)

    def _readings(self, top: Seen, unchanged: bool) -> dict[str, Cost]:
        """What the card may be. A poor look at it may be of any card."""
        doubtful = weight(top) < 1 and not unchanged
        others = dict.fromkeys(self._cards if doubtful else (), _misread(top))
        return others | {name: cost for name, cost in names(top).items() if name in self._cards}

    def _moved(self, view: PileView, before: PileView) -> Cost:
        """Of believing that the card on top is the same one, though it lies differently."""
        assert view.top
        if before.top and view.since < before.since:
            return Cost(costs.NUDGED.name, costs.NUDGED.nats + self._rarity)
        if before.top is None or view.since == before.since or self.t - view.after > 2 * SHORTEST_TURN:
            return costs.NUDGED
        return costs.NUDGED if _lies_within(view.top, before.top, BRUSHED) else costs.PUSHED

    def _likeness(self, view: PileView, before: PileView) -> Cost:
        """Of believing in a new card that lies just as an earlier one did."""
        assert view.top
        rarity = self._rarity
        if _is_same(view, before):
            stirred = before.top and not _lies_within(view.top, before.top, STIRRED)
            return Cost(costs.TWIN.name, costs.TWIN.nats * (not stirred) + rarity)
        alike = before.top and before.top.piece == view.top.piece and _lies_within(view.top, before.top, NEAT)
        returned = before.top and view.since < before.since
        return Cost(costs.TWIN.name, rarity + 1 if returned else rarity / 2 if alike else 0)


def _misread(top: Seen) -> Cost:
    return costs.MISREAD_CARD.times((1 + 2 * weight(top)) / 3)


def _is_dealing(hypothesis: Hypothesis) -> bool:
    return hypothesis.arranging and (hypothesis.odd_top or any(each.excused for each in hypothesis.mismatches))


def _top(hypothesis: Hypothesis) -> str | None:
    line = hypothesis.line
    return hypothesis.cards[-1].face if hypothesis.cards else line.appearance.top(line.position)


def _faces(top: Seen) -> tuple[str, ...]:
    return top.piece, *top.rivals


def _is_same(view: PileView, other: PileView) -> bool:
    if view.top is None or other.top is None:
        return view.top is other.top
    return view.since == other.since and view.top.piece == other.top.piece


def _lies_within(card: Seen, other: Seen, limits: tuple[float, float]) -> bool:
    slide, turn = limits
    return dist(card.at, other.at) < slide and abs((card.angle - other.angle + 180) % 360 - 180) < turn
