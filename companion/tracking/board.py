"""The observation model for places on the board, whether they hold one piece or several."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from math import inf, log

from companion.tracking import costs
from companion.tracking.costs import Cost
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.line import Line
from vision.sight import SURE, Seen, Spot

FIRST_SHARE = 0.45
"""Of its cost, what a mismatch counts at first sight. A hand may be about to move the piece again."""
LASTING = 1.5
"""Seconds in view after which it counts in full, and never more: a hundred frames of one misread are one misread."""
LONG_STOP = 5.0
"""Seconds. A piece that lay for this long before it was moved on was meant to stay."""
GLANCE = 0.1
"""Seconds in view that one reading stands for."""
PLAIN = 0.8
"""The sureness from which a reading counts in full."""


def weight(seen: Seen) -> float:
    """From 0 to 1, in steps, so that a reading that wavers a little is no news."""
    return round(min(max(seen.sureness, seen.presence) / PLAIN, 1) ** 2, 1)


class Board:
    """What each place last showed, and for how long it has been in view. A hidden place is evidence of nothing."""

    def __init__(self, pieces: Collection[str]) -> None:
        self.t = 0.0
        self.readings: dict[str, tuple[Seen, ...]] = {}
        self.changed: set[str] = set()
        """The places that read differently in the latest frame."""
        self.uncovered: set[str] = set()
        self.pieces = pieces
        self._spots: Mapping[str, Spot] = {}
        self._new: set[str] = set()
        self._gists: dict[str, object] = {}
        self._shown_at: dict[str, float] = {}
        """For each place that is in view, since when."""
        self._hidden_at: dict[str, float] = {}
        self._viewed: dict[str, float] = {}
        self._after: dict[str, float] = {}

    def observe(self, spots: Mapping[str, Spot], t: float) -> None:
        before, self._spots, last, self.t = self._spots, spots, self.t, t
        self.changed, self.uncovered, self._new = set(), set(), set()
        for place in [place for place in self._shown_at if place not in spots] if spots is not before else ():
            self._hide(place, last)
        for place, spot in spots.items() if spots is not before else ():
            if spot is not before.get(place):
                self._read(place, spot, last)

    def _read(self, place: str, spot: Spot, last: float) -> None:
        seen_at = last if place in self._shown_at else self._hidden_at.get(place, -inf)
        if spot.hidden:
            self._hide(place, last)
        elif place not in self._shown_at:
            self._shown_at[place] = self.t - GLANCE
            self.uncovered.add(place)
        reading = tuple(seen for seen in spot.pieces if seen.piece in self.pieces)
        gist = sorted((seen.piece, seen.rivals, weight(seen)) for seen in reading)
        if gist != self._gists.get(place, [] if spot.hidden else None):
            if place not in self._gists:
                self._new.add(place)
            self._gists[place], self.readings[place], self._after[place] = gist, reading, seen_at
            self.changed.add(place)

    def _hide(self, place: str, last: float) -> None:
        if place in self._shown_at:
            self._viewed[place] = self._viewed.get(place, 0) + last - self._shown_at.pop(place)
            self._hidden_at[place] = last

    @property
    def hidden(self) -> list[str]:
        return [place for place in self.readings if place not in self._shown_at]

    def shows(self, place: str) -> bool:
        return place in self._shown_at

    def viewed(self, place: str) -> float:
        """Seconds for which a place has been in view, all told."""
        return self._viewed.get(place, 0) + self.t - self._shown_at.get(place, self.t)

    def hidden_for(self, place: str) -> float:
        return 0 if self.shows(place) else self.t - self._hidden_at.get(place, -inf)

    def age(self, mismatch: Mismatch) -> float:
        return self.viewed(mismatch.place) - mismatch.opened

    def is_sure(self, mismatch: Mismatch) -> bool:
        """Whether the camera has seen it, and is sure of it. One that is merely predicted may be true."""
        full = costs.STRAY if mismatch.kind is Kind.EXTRA else costs.MISSING
        return mismatch.cost.nats >= full.nats * (SURE / PLAIN) ** 2 and self.age(mismatch) > 0

    def seen_as(self, mismatch: Mismatch) -> Seen:
        """The reading behind an extra piece."""
        return next(seen for seen in self.readings[mismatch.place] if seen.piece == mismatch.piece)

    # What it does to a hypothesis

    def reread(self, hypothesis: Hypothesis) -> Hypothesis:
        """The hypothesis against the places that have changed."""
        old = {each[:3]: each for each in hypothesis.mismatches if each.place in self.changed}
        kept = [each for each in hypothesis.mismatches if each.place not in self.changed]
        for place in self.changed:
            for piece, kind, cost in self._differences(hypothesis.line, place):
                if same := old.pop((place, piece, kind), None):
                    kept.append(same._replace(cost=cost) if same.cost is not costs.OWED else same)
                    continue
                excused = hypothesis.arranging and place in self._new and kind is not Kind.UNCLEAR
                opened = self.viewed(place) - GLANCE
                kept.append(Mismatch(place, piece, kind, cost, opened, self._after[place], self.t, excused=excused))
        return hypothesis._replace(mismatches=tuple(kept)).paying(self.t, *map(self._ended, old.values()))

    def after_step(self, hypothesis: Hypothesis, line: Line) -> Hypothesis:
        """The hypothesis with a longer line. What the step explains is free; what it only predicted is not."""
        touched = {place for place, _ in line.put | line.lifted}
        old = {each[:3]: each for each in hypothesis.mismatches if each.place in touched}
        kept = [each for each in hypothesis.mismatches if each.place not in touched]
        shown = {piece for place, piece in line.put if (place, piece, Kind.EXTRA) in old}
        for place in touched:
            for piece, kind, cost in self._differences(line, place):
                if same := old.pop((place, piece, kind), None):
                    kept.append(same)
                    continue
                owed = kind is Kind.EXTRA and shown and piece not in shown
                opened = self.viewed(place) - LASTING * self.shows(place)
                kept.append(Mismatch(place, piece, kind, costs.OWED if owed else cost, opened, self.t, self.t, True))
        unproven = (self.price(each) for each in old.values() if each.predicted)
        return hypothesis._replace(line=line, mismatches=tuple(kept)).paying(self.t, *unproven)

    def price(self, mismatch: Mismatch) -> Cost:
        if mismatch.excused:
            return costs.EXCUSED
        age = self.age(mismatch)
        if age >= LASTING:
            return mismatch.cost
        return mismatch.cost.times(FIRST_SHARE + (1 - FIRST_SHARE) * age / LASTING if age > 0 else 0)

    def open_costs(self, hypothesis: Hypothesis) -> Iterator[Cost]:
        """A piece that is missing here and extra there is one stray, and a legal beginning is none."""
        begun = beginnings(hypothesis)
        for each in unpaired(hypothesis.mismatches):
            price = self.price(each)
            if begun and each in begun:
                chance = begun[each]
                nats = costs.OWED.nats if chance is None else self._unfinished(hypothesis, each, chance)
                price = Cost(costs.BEGUN.name, nats) if nats < price.nats else price
            yield price

    def _unfinished(self, hypothesis: Hypothesis, mismatch: Mismatch, chance: float) -> float:
        """A card usually follows its piece within seconds."""
        overdue = min(self.age(mismatch) / LONG_STOP, 1) if hypothesis.line.look.pile else 0
        return costs.BEGUN.nats - log(chance) / 2 + overdue * costs.EARLY.nats

    def _ended(self, mismatch: Mismatch) -> Cost:
        price = self.price(mismatch)
        if mismatch.predicted or mismatch.overtaken or mismatch.excused:
            return price
        share = min(self.age(mismatch) / LONG_STOP + 0.1, 1) / (1 if mismatch.kind is Kind.EXTRA else 3)
        return min(price, costs.TOYED.times(share), key=lambda cost: cost.nats)

    def _differences(self, line: Line, place: str) -> Iterator[tuple[str, Kind, Cost]]:
        reading = self.readings.get(place)
        if reading is None:
            return
        expected = line.layout.get(place, ())
        unseen = [piece for piece in expected if not any(seen.piece == piece for seen in reading)]
        for seen in reading:
            if seen.piece in expected:
                continue
            if rival := next((piece for piece in seen.rivals if piece in unseen), None):
                unseen.remove(rival)
                yield rival, Kind.UNCLEAR, costs.RUNNER_UP
            else:
                yield seen.piece, Kind.EXTRA, costs.STRAY.times(weight(seen))
        for piece in unseen:
            yield (piece, Kind.UNCLEAR, costs.BURIED) if reading else (piece, Kind.MISSING, costs.MISSING)


def unpaired(mismatches: Collection[Mismatch]) -> Iterable[Mismatch]:
    """Without the gaps that pieces have left which are seen elsewhere."""
    if len(mismatches) < 2:
        return mismatches
    elsewhere = {each.piece for each in mismatches if each.kind is Kind.EXTRA and is_weighty(each)}
    return [each for each in mismatches if each.kind is Kind.EXTRA or each.piece not in elsewhere]


def is_weighty(extra: Mismatch) -> bool:
    """Whether an extra piece is more than a trick of the light."""
    return extra.cost is costs.OWED or extra.cost.nats >= costs.STRAY.nats * (SURE / PLAIN) ** 2


def beginnings(hypothesis: Hypothesis) -> dict[Mismatch, float | None]:
    """The extra pieces that are a legal first part of the turn that is due, each with its `Appearance.chance`.

    That is None for a piece that the turn would only displace.
    """
    line, begun = hypothesis.line, dict[Mismatch, float | None]()
    room = line.look.most_placed(line.position)
    for each in hypothesis.mismatches:
        if each.kind is Kind.EXTRA and not (each.excused or each.overtaken or each.predicted) and is_weighty(each):
            if room and (chance := line.chance(hypothesis.card, each.place, each.piece)):
                begun[each], room = chance, room - 1
            elif line.look.displaced(line.position, each.place, each.piece):
                begun[each] = None
    return begun
