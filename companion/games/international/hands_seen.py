"""The open hands over time, which tell whose tile it was."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from companion.games.explaining import GUESS, UNUSUAL
from companion.games.international.guests_seen import Placed
from vision.sight import Spot

LAG = 0.5
"""Seconds by which a hand and the board may disagree, since an arm uncovers one before the other."""
PLAY_AND_DRAW = 3.0
"""Seconds, at the very least."""
MOST_IN_A_TURN = 2


@dataclass(frozen=True)
class Change:
    """A tile left a hand or joined it, at some time between two clear looks."""

    tile: str
    after: float
    before: float

    def may_go_with(self, placed: Placed) -> bool:
        """Whether it can have happened while that tile's place was out of sight."""
        return self.after < placed.t + LAG and self.before > placed.unseen_from


@dataclass
class OpenHand:
    tiles: tuple[str, ...] | None = None
    since: float = 0.0
    seen_at: float = 0.0
    shows: bool = False
    lost: list[Change] = field(default_factory=list)
    gained: list[Change] = field(default_factory=list)
    kept: list[Change] = field(default_factory=list)
    """Tiles that were there before and after a spell out of sight, in which one may have been played and drawn anew."""
    spent: list[Change] = field(default_factory=list)
    """Tiles that were surely played, since they were drawn for, and have yet to show. Each is dated up to its draw."""
    _gaps: dict[Change, int] = field(default_factory=dict)
    """Those not drawn for yet, each with the size that the hand had."""

    def observe(self, spot: Spot, t: float) -> None:
        # No turn takes so many tiles at once: they are under an arm that passes for the table, or have been picked up.
        self.shows = not spot.hidden and (bool(spot.pieces) or len(self.tiles or ()) <= MOST_IN_A_TURN)
        if not self.shows:
            return
        tiles = self._read(spot)
        if self.tiles and t - self.seen_at > PLAY_AND_DRAW:
            self.kept = [*self.kept[-20:], *(Change(tile, self.seen_at, t) for tile in tiles if tile in self.tiles)]
        if tiles != self.tiles:
            if self.tiles is not None:
                self._changed(Counter(self.tiles), Counter(tiles), spot.since)
            self.tiles, self.since = tiles, spot.since
        self.seen_at = t

    def _changed(self, before: Counter[str], now: Counter[str], t: float) -> None:
        lost = [Change(tile, self.seen_at, t) for tile in (before - now).elements()]
        gained = now - before
        self.lost += lost
        self.gained += [Change(tile, self.seen_at, t) for tile in gained.elements()]
        gaps = {gap: size for gap, size in self._gaps.items() if gap.tile not in gained}
        self.spent += [replace(gap, before=t) for gap, size in gaps.items() if now.total() >= size]
        self._gaps = {gap: size for gap, size in gaps.items() if now.total() < size}
        # One that goes just as another comes may have been misread.
        if not gained:
            self._gaps |= dict.fromkeys(lost, before.total())

    def _read(self, spot: Spot) -> tuple[str, ...]:
        """A doubtful tile is what it was a moment ago, if it can be."""
        spare = Counter(self.tiles) - Counter(seen.piece for seen in spot.pieces if not seen.rivals)
        tiles = []
        for seen in spot.pieces:
            tiles.append(next((name for name in (seen.piece, *seen.rivals) if spare[name] > 0), seen.piece))
            spare[tiles[-1]] -= bool(seen.rivals)
        return tuple(sorted(tiles))

    def drew_after(self, t: float, until: float = inf) -> bool:
        """A tile that left since then and has come back was not drawn."""
        gained = Counter(change.tile for change in self.gained if change.before > t and change.after < until)
        return bool(gained - Counter(change.tile for change in self.lost if change.after > t))

    def played_after(self, t: float) -> bool:
        lost = Counter(change.tile for change in self.lost if change.before > t)
        return bool(lost - Counter(change.tile for change in self.gained if change.before > t))

    def drew_between(self, first: float, second: float) -> bool:
        return any(first + LAG < change.after and change.before < second - LAG for change in self.gained)

    def latest_turn(self, t: float) -> list[Change]:
        """The tiles that left the hand for good just ahead of its last draw before that time."""
        drew = max((change.before for change in self.gained if change.after < t), default=-inf)
        played = max((change.before for change in self.lost if change.before <= drew), default=inf)
        drew_before = max((change.before for change in self.gained if change.before < played), default=-inf)
        back = {change.tile for change in self.gained if played <= change.before <= drew}
        return [change for change in self.lost if drew_before < change.before <= played and change.tile not in back]

    def left_with(self, loss: Change, placed: Placed) -> bool:
        """Whether no draw came between them. A tile that goes just as another comes was more likely misread."""
        first, last = min(loss.before, placed.t), max(loss.before, placed.t)
        return not any(first <= change.before <= last for change in self.gained)

    def gave(self, tile: str, placed: Placed) -> int:
        return self.given(placed).count(tile)

    def given(self, placed: Placed) -> list[str]:
        return [change.tile for change in self._losses(placed)]

    def may_confuse(self, placed: Placed, twin: Placed) -> bool:
        """Whether the loss that accounts for the twin could be counted again for this tile."""
        return any(change.tile == twin.tile and change in self._losses(twin) for change in self._losses(placed))

    def _losses(self, placed: Placed) -> list[Change]:
        """The tiles that left the hand in time to be placed so, and since it last drew."""
        earlier = (change.before for change in self.gained if change.before < placed.unseen_from - LAG)
        drew = max(earlier, default=-1.0)
        return [change for change in self.lost if change.after < placed.t + LAG and change.before > drew]

    def gave_only(self, chosen: Sequence[Placed]) -> bool:
        """Whether these tiles, and no other, have left the hand in this turn."""
        later = any(change.after >= chosen[-1].t + LAG for change in self.lost)
        return self.shows and not later and Counter(self.given(chosen[-1])) == Counter(each.tile for each in chosen)

    def doubt(self, tile: str, placed: Placed, copies: int = 1) -> float:
        """What it costs to believe that the placed tile, read as `tile`, came from this hand."""
        if self.tiles is None:
            return UNUSUAL
        if placed.owner or self.gave(tile, placed) >= copies:
            return 0
        if any(kept.tile == tile and kept.after - LAG < placed.t < kept.before + LAG for kept in self.kept):
            return UNUSUAL
        if self.seen_at > placed.t + LAG:
            return GUESS
        return UNUSUAL if tile in self.tiles else 0.75 * GUESS


def was_given(hands: Iterable[OpenHand], placed: Placed) -> bool:
    """Whether a hand has lost one like it, so that it is no trick of the light."""
    return any(hand.gave(face, placed) for hand in hands for face in (placed.tile, *placed.rivals))


def is_from_no_hand(hands: Iterable[OpenHand], placed: Placed) -> bool:
    """Whether every hand has been seen since, and has lost none like it."""
    return all(hand.doubt(face, placed) >= GUESS for hand in hands for face in (placed.tile, *placed.rivals))
