"""The observation model for places on the board, whether they hold one piece or several."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf, log, pow

from companion.tracking import costs
from companion.tracking.costs import Cost
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.line import HORIZON, Line
from vision.sight import Seen, Spot

FIRST_SHARE = 0.45
"""Of its cost, what a mismatch counts at first sight. A hand may be about to move the piece again."""
LASTING = 1.5
"""Seconds in view after which it counts in full, and never more: a hundred frames of one misread are one misread."""
LONG_STOP = 5.0
"""Seconds. A piece that lay for this long before it was moved on was meant to stay."""
GONE_FOR_GOOD = 10.0
"""Seconds in view. A piece that has been missing for this long is not merely being lifted."""
GLANCE = 0.1
"""Seconds in view that one reading stands for."""
PLAIN = 0.85
"""The sureness from which a reading counts in full."""
GOOD_FIT = 0.7
"""Nearly every real piece is at least this like its example. A chip or a coin on the board is not."""
WEIGHTY = 0.4
"""The weight from which a reading is more than a trick of the light."""
HASTE = 1.0
"""Seconds. A piece that is lifted again this soon was being counted along."""
REMEMBERED = 60
"""Pieces that have shown."""


def weight(seen: Seen) -> float:
    """How much it counts that something is there: from 0 to 1, in steps, so that a wavering reading is no news."""
    likeness = min(seen.fit / GOOD_FIT, 1) ** 2 if seen.fit else 1
    return round(pow(min(max(seen.sureness, seen.presence) / PLAIN, 1), 2.5) * likeness, 1)


def names(seen: Seen) -> dict[str, Cost]:
    """All that a piece may be, and what it costs to prefer each to the reader's first choice."""
    odds = {name: seen.sureness / max(share, 1e-3) for name, share in seen.chances.items()}
    return {
        name: Cost(costs.RUNNER_UP.name, round(log(max(odds[name], 1)), 1)) if name in odds else costs.RUNNER_UP
        for name in (seen.piece, *seen.rivals)
    }


class BoardEvidence:
    """What each place last showed, and for how long it has been in view. A hidden place is evidence of nothing."""

    def __init__(self, pieces: Collection[str]) -> None:
        self.t = 0.0
        self.pieces = pieces
        self.readings: dict[str, tuple[Seen, ...]] = {}
        self.changed: set[str] = set()
        """The places that read differently in the latest frame."""
        self.uncovered: set[str] = set()
        self._spots: Mapping[str, Spot] = {}
        self._first_read: set[str] = set()
        self._gists: dict[str, object] = {}
        self._shown_at: dict[str, float] = {}
        """For each place that is in view, since when."""
        self._hidden_at: dict[str, float] = {}
        self._viewed: dict[str, float] = {}
        self._after: dict[str, float] = {}
        """When each place was last seen before its latest change."""
        self._arrivals = deque[tuple[float, str]](maxlen=REMEMBERED)

    def observe(self, spots: Mapping[str, Spot], t: float) -> None:
        before, self._spots, last, self.t = self._spots, spots, self.t, t
        self.changed, self.uncovered, self._first_read = set(), set(), set()
        if spots is before:
            return
        for place in self._shown_at.keys() - spots.keys():
            self._hide(place, last)
        for place, spot in spots.items():
            if spot is not before.get(place):
                self._read(place, spot, last)

    def _read(self, place: str, spot: Spot, last: float) -> None:
        seen_at = last if place in self._shown_at else self._hidden_at.get(place, -inf)
        if spot.hidden:
            self._hide(place, last)
        elif place not in self._shown_at:
            self._shown_at[place] = self.t - GLANCE
            self.uncovered.add(place)
        reading = tuple(seen for seen in spot.pieces if any(name in self.pieces for name in (seen.piece, *seen.rivals)))
        gist = sorted((seen.piece, seen.rivals, weight(seen)) for seen in reading)
        if gist != self._gists.get(place, [] if spot.hidden else None):
            if place not in self._gists:
                self._first_read.add(place)
            before = {seen.piece for seen in self.readings.get(place, ()) if seen.is_a_piece}
            self._arrivals += ((self.t, seen.piece) for seen in reading if seen.is_a_piece and seen.piece not in before)
            self._gists[place], self.readings[place], self._after[place] = gist, reading, seen_at
            self.changed.add(place)

    def _hide(self, place: str, last: float) -> None:
        if place in self._shown_at:
            self._viewed[place] = self._viewed.get(place, 0) + last - self._shown_at.pop(place)
            self._hidden_at[place] = last

    def shows(self, place: str) -> bool:
        return place in self._shown_at

    def hidden_for(self, place: str) -> float:
        return 0 if self.shows(place) else self.t - self._hidden_at.get(place, -inf)

    def last_hidden_for(self, place: str, since: float) -> float:
        """For how long a place that shows was hidden before, if that ended after `since`."""
        shown_at = self._shown_at.get(place, -inf)
        return shown_at - self._hidden_at.get(place, shown_at) if shown_at > since else 0

    def arrived(self, since: float, until: float = inf) -> Counter[str]:
        """The pieces that showed on any place in this time, in the order in which they first did."""
        return Counter(piece for t, piece in self._arrivals if since < t < until)

    def age(self, mismatch: Mismatch) -> float:
        """Seconds for which it has been in view. One that a move only predicts has none yet."""
        return self._in_view(mismatch.place) - mismatch.opened

    def is_wrong(self, mismatch: Mismatch) -> bool:
        """Whether the camera has surely seen a place differ from the record."""
        return mismatch.kind is not Kind.UNCLEAR and mismatch.weight >= WEIGHTY and self.age(mismatch) > 0

    def is_gone(self, mismatch: Mismatch) -> bool:
        return mismatch.kind is Kind.MISSING and self.age(mismatch) >= GONE_FOR_GOOD

    def wrong(self, hypothesis: Hypothesis) -> list[Mismatch]:
        return [each for each in hypothesis.mismatches if self.is_wrong(each)]

    def _in_view(self, place: str) -> float:
        return self._viewed.get(place, 0) + self.t - self._shown_at.get(place, self.t)

    # What it does to a hypothesis

    def reread(self, hypothesis: Hypothesis) -> Hypothesis:
        """The hypothesis against the places that have changed."""
        old = [each for each in hypothesis.mismatches if each.place in self.changed]
        kept = [each for each in hypothesis.mismatches if each.place not in self.changed]
        paid = []
        for place in sorted(self.changed):
            for new in self._differences(hypothesis.line, place):
                if same := _taken_from(old, new):
                    cost = same.cost if same.owed else new.cost
                    kept.append(same._replace(piece=new.piece, names=new.names, weight=new.weight, cost=cost))
                else:
                    new = new._replace(cost=costs.OWED, predicted=True) if _never_left(hypothesis, new) else new
                    excused = hypothesis.arranging and place in self._first_read and new.kind is not Kind.UNCLEAR
                    kept.append(new._replace(opened=new.opened - GLANCE, after=self._after[place], excused=excused))
                    paid.append(costs.HURRIED.times(_is_hurried(hypothesis, kept[-1])))
        paid += (cost for each in old for cost in self._ended(hypothesis, each))
        return hypothesis._replace(mismatches=tuple(kept)).paying(self.t, *paid)

    def after_step(self, hypothesis: Hypothesis, line: Line) -> Hypothesis:
        """The hypothesis with a longer line. What the step explains is free; what it only predicted is not."""
        touched = {place for place, _ in line.put | line.lifted}
        old = [each for each in hypothesis.mismatches if each.place in touched]
        kept = [each for each in hypothesis.mismatches if each.place not in touched]
        shown = {piece for place, piece in line.put for each in old if each.place == place and piece in each.names}
        for place in sorted(touched):
            for new in self._differences(line, place):
                owed = new.kind is Kind.EXTRA and shown and shown.isdisjoint(new.names)
                opened = new.opened - LASTING * self.shows(place)
                predicted = new._replace(cost=costs.OWED if owed else new.cost, opened=opened, predicted=True)
                kept.append(_taken_from(old, new) or predicted)
        unproven = [self.price(each) for each in unpaired(hypothesis.mismatches) if each.predicted and each in old]
        unproven += [costs.OVERTAKEN for each in old if each.owed and each.overtaken and line.played is line]
        return hypothesis._replace(line=line, mismatches=tuple(kept)).paying(self.t, *unproven)

    def price(self, mismatch: Mismatch) -> Cost:
        if mismatch.excused:
            return costs.EXCUSED
        age = self.age(mismatch)
        if age >= LASTING:
            return mismatch.cost
        return mismatch.cost.times(FIRST_SHARE + (1 - FIRST_SHARE) * age / LASTING if age > 0 else 0)

    def _ended(self, hypothesis: Hypothesis, mismatch: Mismatch) -> Iterator[Cost]:
        """What is left to pay for a mismatch that the table has put an end to."""
        price = self.price(mismatch)
        shown = (name for seen in self.readings[mismatch.place] for name in (seen.piece, *seen.rivals))
        replaced = self.is_gone(mismatch) and mismatch.piece not in shown
        if mismatch.predicted or mismatch.overtaken or mismatch.excused or replaced:
            yield price
            return
        share = min(self.age(mismatch) / LONG_STOP + 0.1, 1) / (1 if mismatch.kind is Kind.EXTRA else 10)
        yield min(price, costs.TOYED.times(share), key=lambda cost: cost.nats)
        if mismatch.kind is Kind.EXTRA and not mismatch.owed:
            on_its_way = hypothesis.line.chance(hypothesis.card, mismatch.place, mismatch.piece)
            yield costs.OFF_ITS_WAY.times(0 if on_its_way else mismatch.weight)

    def _differences(self, line: Line, place: str) -> Iterator[Mismatch]:
        reading = self.readings.get(place)
        if reading is None:
            return
        unseen, others = [*line.layout.get(place, ())], []
        for seen in reading:
            unseen.remove(seen.piece) if seen.piece in unseen else others.append(seen)
        now = self._in_view(place), self.t, self.t
        for seen in others:
            faces = {name: cost for name, cost in names(seen).items() if name in self.pieces}
            if rival := next((name for name in faces if name in unseen), None):
                unseen.remove(rival)
                yield Mismatch(place, rival, Kind.UNCLEAR, {}, 1, faces[rival], *now)
            elif faces.keys() - {*line.layout.get(place, ())}:
                yield Mismatch(
                    place, next(iter(faces)), Kind.EXTRA, faces, weight(seen), costs.STRAY.times(weight(seen)), *now
                )
        for piece in unseen:
            kind, cost = (Kind.UNCLEAR, costs.BURIED) if reading else (Kind.MISSING, costs.MISSING)
            yield Mismatch(place, piece, kind, {}, 1, cost, *now)


def unpaired(mismatches: Sequence[Mismatch]) -> Sequence[Mismatch]:
    """Without the gaps that pieces have left which are seen elsewhere: such a piece is one stray, not two."""
    if len(mismatches) < 2:
        return mismatches
    elsewhere = {name for each in mismatches if each.weight >= WEIGHTY for name in each.names}
    return [each for each in mismatches if each.kind is Kind.EXTRA or each.piece not in elsewhere]


def _is_hurried(hypothesis: Hypothesis, new: Mismatch) -> bool:
    """Whether the latest piece to be moved has been lifted again at once, with no new card shown."""
    line = hypothesis.line
    no_card = line.appearance.pile and not (line.position.over or any(laid.face for laid in hypothesis.cards))
    if not (no_card and new.kind is Kind.MISSING and new.after < hypothesis.played_at + HASTE):
        return False
    return (new.place, new.piece) in next((each.put for each in line.latest(HORIZON) if each.put), ())


def _never_left(hypothesis: Hypothesis, new: Mismatch) -> bool:
    """Whether a piece has come to light where a move displaced it from, and has not been seen where it was sent."""
    awaited = {each.piece for each in hypothesis.mismatches if each.predicted}
    if new.kind is not Kind.EXTRA or new.piece not in awaited:
        return False
    lifts = (line for line in hypothesis.line.latest(HORIZON) if any(piece == new.piece for _, piece in line.lifted))
    return (new.place, new.piece) in next((line.displaced for line in lifts), ())


def _taken_from(old: list[Mismatch], new: Mismatch) -> Mismatch | None:
    """The earlier mismatch that a new one continues, which leaves the list."""
    for each in old:
        same_piece = each.piece == new.piece or (each.piece in new.names and new.piece in each.names)
        if each.place == new.place and each.kind is new.kind and same_piece:
            old.remove(each)
            return each
    return None
