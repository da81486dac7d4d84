"""The tiles that have come onto the board, in the order in which they came."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from math import inf

from companion.games.game import Layout
from companion.games.international.rules.box import around
from companion.games.international.rules.tiles import is_joker
from vision.sight import SURE, Seen, Spot

PLAINLY = 0.75
"""The sureness that it takes to overrule an earlier reading, or to call a foul on a tile that no hand has lost."""
MOVE = 2.0
"""Seconds in which a tile goes straight from one chair to another."""
FOR_GOOD = 10.0
"""Seconds. An arm that rests on a chair is gone again sooner; a mug or a patch of glare is not."""
AMID_A_HAND = 3
"""With this many hidden places around it, a place may well be under the same hand."""

Key = tuple[str, float]


@dataclass(frozen=True)
class Placed:
    place: str
    t: float
    tile: str
    rivals: tuple[str, ...] = ()
    sure: bool = True
    """That it is a tile, though perhaps one of its rivals."""
    plain: bool = True
    """So surely a tile that a foul can rest on it alone."""
    unseen_from: float = 0.0
    """When its place was last seen without it."""
    lifted: bool = False
    """It has left again, but may count as played all the same: a joker that was swapped does."""
    moved_at: float | None = None
    """When it last went from one place to another."""
    owner: str | None = None
    """Whose it is, for a tile that was booked before the camera was watching."""

    @property
    def key(self) -> Key:
        return self.place, self.t


class GuestsSeen:
    def __init__(self, layout: Layout, placed: list[Placed], was_given: Callable[[Placed], bool]) -> None:
        """`was_given` tells whether a hand has lost such a tile."""
        self.placed, self._was_given = placed, was_given
        self.astray: dict[str, str] = {}
        """By place, each guest who should have stayed, and has not."""
        self.scattered = False
        """A joker's chair is empty for a moment in every swap, so a joker counts only if others left with it."""
        self.hidden_since: dict[str, float] = {}
        self._seated = {place: tiles[0] for place, tiles in layout.items()}
        self._places: Mapping[str, Spot] = {}
        self._spots: dict[str, Spot] = {}
        self._withdrawn: list[tuple[Placed, float]] = []
        self._closed: Collection[Key] = ()
        self._was_astray: set[str] = set()
        self._reopened: dict[Key, float] = {}
        """The tiles that were closed when one was last taken back, and when that was."""

    def observe(self, places: Mapping[str, Spot], closed: Collection[Key], t: float) -> None:
        """`closed` has the keys of the tiles that their players may no longer move or take back."""
        self._places, self._was_astray = places, set(self.astray)
        self._closed = set(closed) - self._being_rearranged()
        for place, spot in places.items():
            if spot.hidden:
                if t - self.hidden_since.setdefault(place, t) > FOR_GOOD:
                    # A guest who is put back askew, or in the shade, may show only as something on the chair.
                    self.astray.pop(place, None)
            elif spot is not self._spots.get(place) or place in self.astray or place in self.hidden_since:
                self._spots[place] = spot
                self._read(place, spot)
                if spot.pieces or not self._amid_a_hand(place):
                    # The back of a hand can pass for an empty chair, with a tile under it.
                    self.hidden_since.pop(place, None)
        self.scattered = any(self.scattered or not is_joker(tile) for tile in self.astray.values())

    @property
    def may_be_under_a_hand(self) -> bool:
        """Whether every guest who seems to have gone may only be covered."""
        return self.scattered and all(self._places[place].hidden or self._amid_a_hand(place) for place in self.astray)

    @property
    def may_have_been_exchanged(self) -> bool:
        """Whether one of the latest tiles now looks like another, however faintly."""
        looks = ((each, seen) for each in self.placed[-2:] for seen in self._places[each.place].pieces)
        return any(not each.lifted and each.tile not in (seen.piece, *seen.rivals) for each, seen in looks)

    def wrongly_guessed(self, layout: Layout) -> set[str]:
        """The places where a record has a guest who never showed, and that are now plainly bare."""
        guessed = layout.keys() - self._seated.keys() - {each.place for each in self.placed}
        return {place for place in guessed if place not in self.hidden_since and not self._places[place].pieces}

    def forget_all_but(self, layout: Layout) -> None:
        """Strays that were last seen on places now hidden must not keep a mended table from playing on."""
        strays = [each for each in self.placed if each.place not in layout]
        for stray in strays:
            self.placed.remove(stray)
            self._spots.pop(stray.place, None)

    def _being_rearranged(self) -> set[Key]:
        """Two guests whose turn seems closed by the latest tile, though that is only one of them on a new chair."""
        pair = self.placed[-3:-1]
        moved = any(each.tile == self.placed[-1].tile and not self._places[each.place].pieces for each in pair)
        return {each.key for each in pair} if moved else set()

    def _read(self, place: str, spot: Spot) -> None:
        last = next((each for each in reversed(self.placed) if each.place == place), None)
        seen = spot.pieces[0] if spot.pieces else None
        tile = last.tile if last else self._seated.get(place)
        if self._is_unlikely(place, seen, spot.since, tile, last) and self._amid_a_hand(place):
            # The back of a hand can look like a plain square, and its fingers like a flag. Look again later.
            self._spots.pop(place, None)
            return
        self.astray.pop(place, None)
        if seen is None:
            if last and last.lifted:
                return
            if last and self._may_leave(last):
                self._leave(last, spot)
            elif tile:
                self.astray[place] = tile
        elif tile is None:
            self._add(place, seen, spot.since)
        elif last and ((last.lifted and tile == seen.piece) or _is_a_better_look(seen, last)):
            self._replace(last, _read_as(last, seen))
        elif tile not in (seen.piece, *seen.rivals) and seen.is_a_piece:
            self._exchanged(place, tile, last, spot)

    def _is_unlikely(self, place: str, seen: Seen | None, t: float, tile: str | None, last: Placed | None) -> bool:
        """A faint new tile that no hand has lost, or a change to a guest who should have stayed."""
        if tile is None:
            return not (seen is None or seen.is_a_piece or self._was_given(Placed(place, t, seen.piece, unseen_from=t)))
        stays = not (is_joker(tile) or (last and (last.lifted or self._may_leave(last))))
        return stays and (seen is None or tile not in (seen.piece, *seen.rivals))

    def _amid_a_hand(self, place: str) -> bool:
        return sum(self._places[near].hidden for near in around(place) if near in self._places) >= AMID_A_HAND

    def _exchanged(self, place: str, tile: str, last: Placed | None, spot: Spot) -> None:
        """Another tile lies there: a swap, or second thoughts, or else a guest who should have stayed."""
        if last and self._may_leave(last):
            earlier = [self._seated.get(place), *(each.tile for each in self.placed if each.place == place)]
            if spot.pieces[0].piece == earlier[-2] or not last.sure:
                self.placed.remove(last)
                self.hidden_since |= {} if last.sure else {place: last.unseen_from}
                self._read(place, spot)
                return
            if self._moved_to(last):
                self._leave(last, spot)
                return
            self._replace(last, replace(last, lifted=True))
        elif not is_joker(tile):
            self.astray |= {place: tile} if spot.pieces[0].sureness >= PLAINLY else {}
            return
        self._add(place, spot.pieces[0], spot.since)

    def _may_leave(self, placed: Placed) -> bool:
        """The next tile closes a turn, unless it is this very tile, seen on its new chair before it was missed."""
        swept = self._places[placed.place].since <= self._reopened.get(placed.key, -inf) + MOVE / 4
        if swept or placed.place in self._was_astray:
            # One sweep of a sleeve must not pass for one take-back after another.
            return False
        if placed.key not in self._closed:
            return True
        return (
            not (self._was_astray or self.astray)
            and placed in self.placed[-3:-1]
            and self._moved_to(placed) is not None
        )

    def _moved_to(self, placed: Placed) -> Placed | None:
        covered = self.hidden_since.get(placed.place, inf) if placed.sure else inf
        return next(
            (each for each in self.placed if each.tile == placed.tile and each.t > max(placed.t, covered - MOVE)), None
        )

    def _leave(self, placed: Placed, spot: Spot) -> None:
        if moved := self._moved_to(placed):
            self.placed.remove(moved)
            self._replace(placed, replace(placed, place=moved.place, moved_at=moved.t))
        elif is_joker(placed.tile):
            self._replace(placed, replace(placed, lifted=True))
            return
        else:
            self.placed.remove(placed)
            self._withdrawn += [(placed, spot.since)] if placed.sure else []
            self._reopened = dict.fromkeys(self._closed, spot.since)
        self._read(placed.place, spot)

    def _add(self, place: str, seen: Seen, t: float) -> None:
        placed = Placed(place, t, seen.piece, unseen_from=min(self.hidden_since.get(place, t), t))
        self._withdraw_jokers(but=place)
        self._withdraw_displaced(seen.piece, t)
        for before, left in self._withdrawn:
            # A tile that is moved, or put right after others have been played, keeps its place in the order.
            overtaken = any(before.t < each.t < left for each in self.placed)
            if before.tile == seen.piece and (overtaken or self.astray or t - left < MOVE):
                self._withdrawn.remove((before, left))
                placed = replace(before, place=place, moved_at=t)
                break
        else:
            # Once something new is played, what was withdrawn before is back in a hand.
            self._withdrawn = self._withdrawn if self.astray else []
        self.placed.append(_read_as(placed, seen))
        self.placed.sort(key=lambda each: each.t)

    def _withdraw_jokers(self, but: str) -> None:
        """A joker whose chair is still empty when a tile lands elsewhere was taken back, not swapped."""
        latest = {each.place: each for each in self.placed}
        for place, joker in latest.items():
            if joker.lifted and place != but and place not in self.hidden_since:
                self.placed.remove(joker)
                left = self._spots[place].since
                self._withdrawn += [(joker, left)] if all(each.t < left for each in self.placed) else []

    def _withdraw_displaced(self, tile: str, t: float) -> None:
        """A guest who has just lost their chair to another, and now shows elsewhere, was moved and not swapped."""
        for guest in [each for each in self.placed if each.lifted and each.tile == tile and not is_joker(tile)]:
            left = self._places[guest.place].since
            if t - left < MOVE:
                self.placed.remove(guest)
                self._withdrawn.append((guest, left))

    def _replace(self, old: Placed, new: Placed) -> None:
        self.placed[self.placed.index(old)] = new


def _is_a_better_look(seen: Seen, placed: Placed) -> bool:
    """At the same tile."""
    alike = not {seen.piece, *seen.rivals}.isdisjoint({placed.tile, *placed.rivals})
    return alike and (seen.sureness >= SURE if placed.sure and placed.rivals else seen.is_a_piece and not placed.sure)


def _read_as(placed: Placed, seen: Seen) -> Placed:
    return replace(
        placed,
        tile=seen.piece,
        rivals=seen.rivals[:2],
        sure=seen.is_a_piece,
        plain=max(seen.sureness, seen.presence) >= PLAINLY,
        lifted=False,
    )
