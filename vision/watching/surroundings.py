"""Watches the table around the board: its zones, and the cards that lie outside them."""

from collections.abc import Mapping

from vision.board.pose import BoardPose
from vision.image.pictures import Array, Picture
from vision.kit import Kit
from vision.sight import Holds, Point, Seen, Spot, Zone
from vision.watching.card_watch import CardWatch
from vision.watching.gate import Stillness
from vision.watching.pile_search import is_held, pile_among, zone_around
from vision.watching.zone_watch import ZoneWatch


class Surroundings:
    def __init__(self, kit: Kit, zones: Mapping[str, Zone]) -> None:
        self._kit, self._wanted = kit, zones
        self._pile = next((name for name, zone in zones.items() if zone.holds is Holds.PILE), None)
        self._sought = self._pile is not None and not zones[self._pile].corners
        """Nobody has marked the pile."""
        self._guessed = self._sought
        """Nor has one card been seen on another there."""
        self._first_top: float | None = None
        self.zones: dict[str, ZoneWatch] = {}
        self._table: BoardPose | None = None
        self._cards: CardWatch | None = None
        self._spots: Mapping[str, Spot] = {}
        self._zones_due: list[ZoneWatch] = []
        self._parts_due: list[Array] = []

    @property
    def cards(self) -> tuple[Seen, ...]:
        return self._cards.cards if self._cards else ()

    @property
    def known_zones(self) -> dict[str, Zone]:
        return {name: watch.zone for name, watch in self.zones.items() if not (self._guessed and name == self._pile)}

    def spots(self) -> Mapping[str, Spot]:
        """The very same mapping as before, if no zone has changed."""
        if self._table:
            unfound = Spot(hidden=not (self._cards and self._cards.searched))
            spots = {name: self.zones[name].spot if name in self.zones else unfound for name in self._wanted}
            self._spots = self._spots if spots == self._spots else spots
        return self._spots

    def aim(self, table: BoardPose, picture: Picture) -> None:
        for watch in self.zones.values():
            watch.aim(table)
        if self._cards:
            self._cards.aim(table, picture)
        if self._table is None:
            marked = {name: zone for name, zone in self._wanted.items() if zone.corners}
            self.zones = {name: ZoneWatch(self._kit, zone, table) for name, zone in marked.items()}
            if self._pile and self._kit.cards:
                self._cards = CardWatch(self._kit.board, self._kit.cards, table, picture)
        self._table = table

    def glance(self, picture: Picture, t: float, stillness: Stillness) -> bool:
        """Whether anything needs reading."""
        self._zones_due = [zone for zone in self.zones.values() if zone.glance(picture, t, stillness)]
        self._parts_due = self._cards.glance(picture, t, self._top) if self._cards else []
        return bool(self._zones_due or self._parts_due)

    def is_busy(self, t: float) -> bool:
        return any(zone.still_since >= t for zone in self.zones.values()) or bool(self._cards and self._cards.busy)

    def read(self, picture: Picture, gain: Array, t: float) -> None:
        for zone in self._zones_due:
            zone.read(picture, gain, t)
        if self._cards and self._parts_due:
            self._cards.read(picture, self._parts_due, gain, t)
        if self._sought:
            self._seek_pile(picture, gain, t)
        if self._cards and (top := self._top):
            self._cards.forget_near(top)

    @property
    def _top(self) -> Point | None:
        """Where the pile's top card lies, or the next will."""
        watch = self.zones.get(self._pile or "")
        return watch.focus if watch else None

    def _seek_pile(self, picture: Picture, gain: Array, t: float) -> None:
        if not (self._pile and self._cards and self._kit.cards and self._table):
            return
        cards, shape, watch = self._cards, self._kit.cards.shape, self.zones.get(self._pile)
        if watch and watch.spot.pieces:
            self._guessed = self._guessed and self._first_top in (None, watch.spot.since)
            self._first_top = watch.spot.since
            if self._guessed and is_held(watch.spot.pieces[0], cards.cards, shape):
                # It was the first card of a hand that is dealt face up.
                cards.cards += watch.spot.pieces
                del self.zones[self._pile]
            return
        apart = [card for card in cards.new if self._guessed and not is_held(card, cards.cards, shape)]
        if self._parts_due and (card := pile_among([*cards.covering, *apart])):
            watch = ZoneWatch(self._kit, zone_around(card, shape, self._kit.board), self._table)
            watch.glance(picture, t)
            watch.read(picture, gain, t)
            self.zones[self._pile], self._first_top = watch, watch.spot.since
            self._guessed = card not in cards.covering
