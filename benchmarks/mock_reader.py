"""What the reader would make of a simulated game, worked out from where things lie, with no picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from companion.games.savannah.appearance import DISCARDS
from companion.practice.box import Box
from companion.practice.film import Film
from companion.practice.geometry import Point, Pose
from companion.practice.scene import FRAME_SECONDS, Arm, Thing
from vision.sight import Seen, Sight, Spot, Trouble

ARM = 42.0
"""Millimetres from the middle of an arm to its edge."""
IN_THE_AIR = 30.0
"""Millimetres above the table. No stack of pieces is this high."""
DARK = 0.1
"""Of the lamp's usual strength."""
PLAIN, FAINT = 0.99, 0.45
"""The sureness of a piece that shows whole, and of one that is half covered or on its side."""
CREEP = 120.0
"""Millimetres from the middle of its zone within which a card is on the pile."""
SAME_LAY = (0.045, 1.2)
"""Widths of a pawn, and degrees, within which a card passes for an earlier one of the same face."""
MISSED, BLURRED, PHANTOM, FALSE = 0.002, 0.006, 0.001, 0.0001
"""How often, as a place comes into view, a piece on it is missed or is unclear, or a faint or a sure one is invented.

None is below the real reader's, which docs/accuracy.md gives. A mistake lasts until the place is next covered.
"""


class Watched:
    """A place or a zone. Like the real reader, it reads what has lain still for a frame."""

    def __init__(self, box: Box, rng: Random | None) -> None:
        """Without `rng` it makes no mistakes."""
        self.lying: Sequence[Thing] = []
        self.probes: Sequence[Point] = ()
        """It is hidden while anything is over one of these."""
        self._box, self._rng = box, rng
        self._covered = self._slipping = self._mistaken = False
        self._read = self._hidden = Spot(hidden=True)
        self._as_read: Sequence[Thing] | None = None
        self._still_since: float | None = None
        self._laid: list[tuple[Seen, float]] = []

    def look(self, arms: Sequence[Arm], mugs: Sequence[Thing], t: float) -> Spot:
        if any(_is_covered(probe, self._box.place_width / 2, arms, mugs) for probe in self.probes):
            self._still_since, self._covered = None, True
            return self._hidden
        if self._covered and self._rng and (self._mistaken or self._rng.random() < MISSED + BLURRED + PHANTOM + FALSE):
            self._as_read, self._slipping = None, not self._mistaken
        self._covered = False
        if self.lying != self._as_read:
            if self._still_since is None:
                self._still_since = t
                return self._hidden
            since, self._still_since = self._still_since, None
            pieces = tuple(_seen(self._box, self.lying))
            if self.lying and self.lying[0].piece.card:
                since = self._first_seen(pieces[0], since)
            self._mistaken, self._slipping = self._slipping, False
            self._as_read, self._read = (
                self.lying,
                Spot(self._misread(pieces) if self._mistaken else pieces, since=since),
            )
            self._hidden = replace(self._read, hidden=True)
        return self._read

    def _first_seen(self, card: Seen, now: float) -> float:
        slide, turn = SAME_LAY
        for earlier, since in self._laid[-8:]:
            turned = abs((earlier.angle - card.angle + 180) % 360 - 180)
            if earlier.piece == card.piece and math.dist(earlier.at, card.at) < slide and turned < turn:
                return since
        self._laid.append((card, now))
        return now

    def _misread(self, pieces: tuple[Seen, ...]) -> tuple[Seen, ...]:
        assert self._rng
        is_card = bool(self.lying and self.lying[0].piece.card)
        other = self._rng.choice(
            [name for name, piece in self._box.pieces.items() if piece.card == is_card and (piece.back or not is_card)]
        )
        [mistake] = self._rng.choices((MISSED, BLURRED, PHANTOM, FALSE), (MISSED, BLURRED, PHANTOM, FALSE))
        if mistake == BLURRED and pieces and other != pieces[0].piece:
            first, second = self._rng.sample((pieces[0].piece, other), 2)
            unclear = replace(
                pieces[0], piece=first, sureness=0.5, rivals=(second,), presence=0.9, rival_sureness=(0.4,)
            )
            return unclear, *pieces[1:]
        if is_card or mistake == BLURRED:
            return pieces
        if mistake == MISSED or (pieces and self._box.grid):
            return pieces[1:] if mistake == MISSED else pieces
        return *pieces, Seen(other, FAINT if mistake == PHANTOM else PLAIN)


def sights(film: Film, *, mistakes: bool = True) -> Iterator[Sight]:
    box, sight, rng = film.box, Sight(0), Random(f"mistakes {film.seed}") if mistakes else None
    places = {place: Watched(box, rng) for place in box.places}
    zones = {zone: Watched(box, rng if zone == DISCARDS or box.grid else None) for zone in film.zones_on_table}
    cards: tuple[Seen, ...] = ()
    resting, loose = list[Thing](), dict[Seen, Point]()
    for frame, scene in enumerate(film.scenes):
        t = round(frame * FRAME_SECONDS, 1)
        if scene.flaw or scene.room.lamp.strength < DARK:
            yield replace(sight, t=t, trouble=Trouble.NO_BOARD if scene.flaw else Trouble.DARK)
            continue
        things = [thing for thing in scene.things if thing.z < IN_THE_AIR and not thing.piece.handle]
        if things != resting:
            resting, lying = things, _by_place(box, scene.board, things)
            for place, watched in places.items():
                watched.lying, watched.probes = lying.get(place, []), [scene.board.at(*box.places[place]).point]
            for zone, watched in zones.items():
                watched.lying, watched.probes = (_pile if zone == DISCARDS else _row)(film.zones_on_table[zone], things)
            loose = _loose(box, film.zones_on_table[DISCARDS], things) if DISCARDS in zones else {}
        over = scene.arms, [thing for thing in scene.things if thing.piece.handle]
        spots, beside = ({name: each.look(*over, t) for name, each in some.items()} for some in (places, zones))
        shown = tuple(card for card, at in loose.items() if card in cards or not _is_covered(at, 0, scene.arms, ()))
        cards = cards if shown == cards else shown
        sight = Sight(t, sight.places if spots == sight.places else spots, beside, cards=cards)
        yield sight


def _seen(box: Box, things: Sequence[Thing]) -> Iterator[Seen]:
    names = {piece: name for name, piece in box.pieces.items()}
    width = min(piece.width for piece in names)
    for number, thing in enumerate(things):
        x, y = thing.pose.point
        room = min((math.dist((x, y), above.pose.point) for above in things[number + 1 :]), default=width)
        if room > 0.4 * width:
            sureness = FAINT if thing.fallen or room < 0.7 * width else PLAIN
            yield Seen(names[thing.piece], sureness, (x / width, y / width), thing.pose.angle % 360)


def _pile(zone: Sequence[Point], things: Sequence[Thing]) -> tuple[list[Thing], list[Point]]:
    """Its top card, and where that lies."""
    faces = (thing for thing in things if thing.piece.card and thing.piece.back)
    top = [card for card in faces if math.dist(card.pose.point, _middle(zone)) < CREEP][-1:]
    return top, [top[0].pose.point if top else _middle(zone)]


def _loose(box: Box, zone: Sequence[Point], things: Sequence[Thing]) -> dict[Seen, Point]:
    """The cards that lie uppermost, but for the pile, and where each lies."""
    cards = [thing for thing in things if thing.piece.card]
    away = [card for card in cards if not card.piece.back or math.dist(card.pose.point, _middle(zone)) >= CREEP]
    top = (card for number, card in enumerate(away) if not any(_lies_on(above, card) for above in away[number + 1 :]))
    return {seen: card.pose.point for card in top for seen in _seen(box, [card])}


def _lies_on(card: Thing, other: Thing) -> bool:
    return math.dist(card.pose.point, other.pose.point) < card.piece.width / 4


def _row(zone: Sequence[Point], things: Sequence[Thing]) -> tuple[list[Thing], list[Point]]:
    """A hand's tiles, and points along them."""
    first, last = _middle(zone[::3]), _middle(zone[1:3])
    row = [thing for thing in things if _off_line(thing.pose.point, first, last) < thing.piece.width / 2]
    return row, [Pose(*first).towards(Pose(*last), step / 4).point for step in range(5)]


def _by_place(box: Box, board: Pose, things: Sequence[Thing]) -> dict[str, list[Thing]]:
    lying: dict[str, list[Thing]] = {}
    for thing in (thing for thing in things if not thing.piece.card):
        point = thing.pose.relative_to(board).point
        distance, place = min((math.dist(middle, point), place) for place, middle in box.places.items())
        if distance < 0.6 * box.place_width:
            lying.setdefault(place, []).append(thing)
    return lying


def _is_covered(point: Point, radius: float, arms: Sequence[Arm], mugs: Sequence[Thing]) -> bool:
    under_an_arm = any(_off_line(point, arm.tip, arm.person.shoulder) < ARM * arm.person.build + radius for arm in arms)
    return under_an_arm or any(math.dist(point, mug.pose.point) < mug.piece.width / 2 + radius for mug in mugs)


def _off_line(point: Point, start: Point, end: Point) -> float:
    (x, y), (dx, dy) = (point[0] - start[0], point[1] - start[1]), (end[0] - start[0], end[1] - start[1])
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1)
    return math.hypot(x - share * dx, y - share * dy)


def _middle(corners: Sequence[Point]) -> Point:
    return sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners)
