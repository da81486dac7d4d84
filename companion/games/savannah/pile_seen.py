"""What has happened to the discards, from the cards that have shown on top."""

from dataclasses import dataclass, replace
from math import dist, inf

from companion.games.savannah.rules.pieces import BACKS
from companion.games.savannah.rules.position import Race
from vision.sight import Seen, Spot

DISCARDS = "discards"
"""The name of its zone."""
GATHERED_SECONDS = 0.6
"""How long the pile must be gone, unless it is due to become the deck. A pale sleeve can look like bare table."""
UNEXPECTED_SECONDS = 6.0
"""And how long when by our count the deck is far from empty."""
UNSEEN_SECONDS = 2.5
"""A pile that is out of sight for this long may have had a card laid on it. Less than a foul takes to be called."""
MISLAID_SECONDS = 20.0
"""A pile that is out of sight for this long is under something, or has left its place."""
NUDGE = (1.5, 10.0)
"""Widths of a pawn, and degrees, by which a hand that brushes the pile moves its top card."""
SHIFT = (0.04, 2.5)
"""And the least that is more than two readings of one card differ by."""
PLAINLY = 0.65
"""The sureness below which shine or a finger may have changed a card's number."""
SETTLING = 4.0
"""Seconds after a card is laid in which a finger may still be on it."""


@dataclass(frozen=True)
class Laid:
    card: str
    rivals: tuple[str, ...]
    t: float
    unwatched: float
    """Seconds for which the pile was out of sight before this card showed."""
    barely_moved: bool
    """It lies nearly as the card before it did, so it may be that card, nudged."""
    shifted_at: float | None = None
    """When the card before it seemed to shift a little, long after it was laid. That may have been its twin."""
    plain: bool = True
    """Otherwise it may be any card with the same animal on it."""


@dataclass(frozen=True)
class Gathered:
    t: float
    unwatched: float = 0.0


class PileSeen:
    def __init__(self) -> None:
        self.events: list[Laid | Gathered] = []
        self.known = False
        """Whether the pile has been seen to match the record."""
        self._first = -1.0
        """When the card that was on top at that time was laid."""
        self._seen_at = self._unwatched = 0.0
        self._gone_since: float | None = None
        self._put_back: float | None = None
        self._top: Seen | None = None
        self._settled: tuple[float, Seen] | None = None
        """When the top card was laid, and how it lay once the hand had left it."""
        self._shifted_at: float | None = None
        self._take_back: tuple[float, list[Laid | Gathered]] | None = None
        """When the card that last came back was first laid, and what happened if it is really a new one."""
        self._twins: dict[float, float] = {}
        """When each such new card was laid, by the time of the card that it passes for."""

    def match(self, spot: Spot, top: str | None) -> None:
        """Start from this look at the pile, if it has the card on top that the record says."""
        faces = _faces(spot)
        if not spot.hidden and (top in faces if top else not faces):
            self.known, self._first = True, spot.since if faces else -1.0

    def observe(self, spot: Spot, t: float, race: Race) -> None:
        """`race` is the position after the cards that have been seen."""
        if spot.hidden:
            return
        if spot.since > self._seen_at:
            self._unwatched = spot.since - self._seen_at
        if faces := _faces(spot):
            self._showing(faces, spot.pieces[0], self._twins.get(spot.since, spot.since), t, race)
        elif not spot.pieces or race.cards.may_recycle:
            # With a deck still to draw from, a back on the pile is only a card that has yet to be turned.
            self._gone(spot.since, t - spot.since, race)
        self._seen_at = t

    def is_mislaid(self, t: float) -> bool:
        return t - self._seen_at > MISLAID_SECONDS

    def unseen_since(self, t: float) -> float:
        """When it was last in view, if that is long enough ago for a turn to have gone unseen. Otherwise never."""
        return self._seen_at if t - self._seen_at > UNSEEN_SECONDS else inf

    def without_the_take_back(self) -> list[Laid | Gathered]:
        """The events, if the card that last came back was a new one that happens to lie just like its twin."""
        return sorted([*self.events, *self._take_back[1]], key=lambda event: event.t) if self._take_back else []

    def deny_the_take_back(self) -> None:
        assert self._take_back
        self._twins[self._take_back[0]] = self._take_back[1][-1].t
        self.events, self._take_back = self.without_the_take_back(), None

    def _showing(self, faces: tuple[str, ...], top: Seen, laid: float, t: float, race: Race) -> None:
        gone, self._gone_since = self._gone_since, None
        if gone is not None and race.cards.top in faces:
            # The pile was only picked up to be looked through.
            self._put_back = laid
        elif gone is not None:
            self.events.append(Gathered(gone))
        # A card that comes back into view was never covered for good: what came after it has been taken back.
        if taken_back := [event for event in self.events if event.t > laid]:
            self.events = [event for event in self.events if event not in taken_back]
            self._take_back = laid, [*taken_back, Laid(faces[0], faces[1:], t, unwatched=0, barely_moved=False)]
        last, plain = self.events[-1] if self.events else None, top.sureness >= PLAINLY
        if isinstance(last, Laid) and last.t == laid:
            self.events[-1] = replace(last, card=faces[0], rivals=faces[1:], plain=plain)
            self._note_shift(top, laid, t)
        elif laid > self._first and laid != self._put_back:
            unwatched, barely_moved = max(laid - self._seen_at, 0), _near(top, self._top, NUDGE)
            self.events.append(Laid(faces[0], faces[1:], laid, unwatched, barely_moved, self._shifted_at, plain))
            self._note_shift(top, laid, t)
        self._top = top

    def _note_shift(self, top: Seen, laid: float, t: float) -> None:
        """A card that is back where it settled was only fingered."""
        if self._settled is None or self._settled[0] != laid or t < laid + SETTLING:
            self._settled = laid, top
        shifted = not _near(top, self._settled[1], SHIFT)
        self._shifted_at = (self._shifted_at or t) if shifted else None

    def _gone(self, since: float, seconds: float, race: Race) -> None:
        last = self.events[-1] if self.events else None
        if isinstance(last, Gathered) or seconds < GATHERED_SECONDS * (not race.cards.may_recycle):
            return
        alone = isinstance(self.events[-2], Gathered) if len(self.events) > 1 else self._first < 0
        if last and alone and not race.cards.may_recycle:
            self.events.pop()
        elif race.cards.pile and len(race.cards.deck) <= 2:
            self.events.append(Gathered(since, self._unwatched))
        elif race.cards.pile and seconds > UNEXPECTED_SECONDS:
            self._gone_since = since


def _near(card: Seen, before: Seen | None, within: tuple[float, float]) -> bool:
    slide, turn = within
    return bool(
        before and dist(card.at, before.at) < slide and abs((card.angle - before.angle + 180) % 360 - 180) < turn
    )


def _faces(spot: Spot) -> tuple[str, ...]:
    """What the top card may be, likeliest first. A pile that was turned over where it lies is the deck."""
    if not spot.pieces or spot.pieces[0].piece in BACKS:
        return ()
    return tuple(name for name in (spot.pieces[0].piece, *spot.pieces[0].rivals) if name not in BACKS)
