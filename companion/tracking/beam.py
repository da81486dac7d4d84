"""The search: keeps the few dozen likeliest hypotheses, and carries them through each frame."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain, count, takewhile
from math import inf
from typing import NamedTuple

from companion.tracking.board import LASTING
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis
from companion.tracking.line import HORIZON, Line
from companion.tracking.recovery import adoptions, scattered
from companion.tracking.turns import Turns

SIZE = 20
"""Hypotheses that are kept."""
WIDTH = 11.0
"""Nats behind the best at which one is dropped."""
TIED = 0.1
"""Nats. Under a mug that nobody lifts, two boards can stay this close for many moves."""
BOARDS = 3
"""How many of those are kept, however long ago they parted."""
PASTS = 3
"""Of hypotheses that agree on how the game stands, and differ only in how it came to that."""
PATIENCE = 60
"""Hypotheses in which one frame may close a turn."""
PATIENCE_IN_ARREARS = 240
"""And the first frame after a time in which nothing could be seen."""
REOPENED = 2
"""Of the best hypothesis's latest moves, how many can always be played differently after all."""
ADOPTING = 6
"""Of the best hypotheses, how many may take the table as it lies."""
RETHINK = 0.35
"""Seconds between rankings while the table is still, for as long as the passing of time can change them."""
SETTLED = 6.0
"""Seconds of stillness after which it cannot."""


class Ranked(NamedTuple):
    total: float
    hypothesis: Hypothesis


class Beam:
    """No step is ever undone. A turn is closed in one hypothesis and left open in another, which can close it anew."""

    def __init__(self, evidence: Evidence, starts: Iterable[Hypothesis], *, fresh: bool) -> None:
        self.ranked = [Ranked(start.paid, start) for start in starts]
        """Best first."""
        self._evidence, self._fresh = evidence, fresh
        self._stirred_at = self._ranked_at = 0.0
        self._recovery_due = False

    @property
    def best(self) -> Hypothesis:
        return self.ranked[0].hypothesis

    def advance(self) -> bool:
        """Takes in the frame that the evidence has just observed. False if that can have changed nothing."""
        evidence, t = self._evidence, self._evidence.t
        if evidence.news or self._awaited():
            self._stirred_at = t
        if evidence.news:
            self._recovery_due = True
            settled, stirred = list[Hypothesis](), list[Hypothesis]()
            for _, old in self.ranked:
                for new in evidence.updated(old):
                    (stirred if evidence.may_close(old, new) else settled).append(new)
            self._search(settled, stirred)
        elif self._recovery_due and t - self._stirred_at > LASTING:
            self._recovery_due = False
            kept = [hypothesis for _, hypothesis in self.ranked]
            swept = (new for old in kept for new in scattered(evidence, old))
            adopted = (new for old in kept[:ADOPTING] for new in adoptions(evidence, old, fresh=self._fresh))
            self._search(kept, (*swept, *adopted))
        elif t - self._stirred_at < SETTLED and t - self._ranked_at > RETHINK:
            self._keep(Ranked(evidence.total(hypothesis), hypothesis) for _, hypothesis in self.ranked)
        else:
            return False
        return True

    def keep_only(self, agrees: Callable[[Hypothesis], bool]) -> bool:
        """For what the players say. False, with no change, if no hypothesis agrees with them."""
        kept = [each for each in self.ranked if agrees(each.hypothesis)]
        self.ranked = kept or self.ranked
        return bool(kept)

    def _awaited(self) -> bool:
        """Whether a place that some hypothesis disputes has come into view."""
        uncovered = self._evidence.board.uncovered
        return bool(uncovered) and any(each.place in uncovered for _, one in self.ranked for each in one.mismatches)

    def _search(self, settled: Iterable[Hypothesis], stirred: Iterable[Hypothesis]) -> None:
        """Best first, closes turns in the stirred hypotheses, and in those that come of them."""
        evidence, order = self._evidence, count()
        found: dict[Hashable, Ranked] = {}
        queue: list[tuple[float, int, Hashable, Ranked]] = []
        limit = inf

        def consider(hypothesis: Hypothesis, *, closing: bool = True) -> None:
            nonlocal limit
            if hypothesis.paid > limit and closing:
                return
            key, ranked = (hypothesis.line.story, hypothesis.pending), Ranked(evidence.total(hypothesis), hypothesis)
            if key not in found or ranked.total < found[key].total - 1e-9:
                found[key], limit = ranked, min(limit, ranked.total + WIDTH)
                if closing:
                    heappush(queue, (ranked.total, next(order), key, ranked))

        for hypothesis in settled:
            consider(hypothesis, closing=False)
        for hypothesis in stirred:
            consider(hypothesis)
        for _ in range(PATIENCE_IN_ARREARS if evidence.regained else PATIENCE):
            if not queue:
                break
            _, _, key, ranked = heappop(queue)
            for longer in Turns(evidence, ranked.hypothesis, lambda: limit) if found[key] is ranked else ():
                consider(longer)
        self._keep(found.values())

    def _keep(self, candidates: Iterable[Ranked]) -> None:
        ranked = sorted(candidates, key=_total)
        lowest, best = ranked[0]
        self.ranked = [*_varied(ranked)]
        self._ranked_at = self._evidence.t
        # Asides change nothing that a rival could dispute, so the best alone needs them.
        if (noted := self._evidence.noted(best)) is not best:
            self.ranked[0] = Ranked(lowest, noted)
            if noted.line.forced:
                self._search((hypothesis for _, hypothesis in self.ranked[1:]), [noted])


def _varied(ranked: list[Ranked]) -> Iterator[Ranked]:
    """The best, and beyond them those that the beam could not do without later."""
    lowest, best = ranked[0]
    trail = best.line.trail
    anchor = trail[-HORIZON - 1] if best.line.moves > HORIZON else None
    needed, closed = {*_needed(ranked)} - {best.line.story}, trail[: -REOPENED - 1]
    # What they leave open is theirs to explain anew, so only what they have paid says which of a story to keep.
    dearest_first = sorted(ranked, key=lambda each: (each.hypothesis.paid, each.total), reverse=True)
    reopened = {each.hypothesis.line.story: each for each in dearest_first if each.hypothesis.line.story in needed}
    pasts, turns = Counter[Hashable](), Counter[Hashable]()
    for each in ranked:
        line, cards = each.hypothesis.line, len(each.hypothesis.cards)
        if reopened.get(line.story) is each:
            yield each
            continue
        if each.total > lowest + WIDTH or line.trail[-1] in closed or (anchor and anchor not in line.trail):
            continue
        # Whose turn it is may show only much later, and with it wrong, every move looks like a foul.
        turn, present = (line.position.turn, min(cards, 1)), (line.facts, line.position.turn, each.hypothesis.pending)
        if pasts[present] < PASTS and (pasts.total() < SIZE or not turns[turn]):
            pasts[present] += 1
            turns[turn] += 1
            yield each


def _needed(ranked: list[Ranked]) -> Iterator[int]:
    """The stories of the best and of the boards that are tied with it, with and without their latest moves."""
    lowest, best = ranked[0]
    boards: dict[Hashable, Line] = {}
    for _, tied in takewhile(lambda each: each.total < lowest + TIED, ranked):
        if tied.line.moves == best.line.moves and len(boards) < BOARDS:
            boards.setdefault(tied.line.facts, tied.line)
    for line in boards.values():
        earlier = chain([line], filter(None, (each.parent for each in line.back())))
        yield from (each.story for each in takewhile(lambda each: each.moves >= best.line.moves - REOPENED, earlier))


def _total(ranked: Ranked) -> float:
    return ranked.total
