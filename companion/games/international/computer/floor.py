"""The café's chairs and tables on plain lists and dictionaries, quick to copy and to ask."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.games.international.computer.parties import KINDS, Company, GuestKind, Party, party_of
from companion.games.international.rules.room import Room
from companion.games.international.rules.tiles import MAN, gender_of, is_joker, nation_of


class Placing(NamedTuple):
    chair: str
    tile: str
    tables: tuple[tuple[int, int], ...]
    """For each table that the chair touches, its index and the kind of guest that it sees."""


class _Placings(dict[str, list[Placing]]):
    """By tile, every chair that suits its nation. Each is worked out when first asked for."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._indexes = {table.place: index for index, table in enumerate(room.box.tables)}

    def __missing__(self, tile: str) -> list[Placing]:
        room, joker = self._room, is_joker(tile)
        tables = [table for table in room.box.tables if joker or table.nation == nation_of(tile)]
        # A joker who is of one nation as it is placed has a placing for each nation that it may choose.
        as_one = not joker or room.options.joker_one_nation
        ways = dict.fromkeys((chair, table.nation if as_one else None) for table in tables for chair in table.chairs)
        self[tile] = [self.placing(chair, tile, nation) for chair, nation in ways]
        return self[tile]

    def placing(self, chair: str, tile: str, nation: str | None) -> Placing:
        man, joker = gender_of(tile) == MAN, is_joker(tile)
        tables = tuple(
            (self._indexes[table.place], KINDS.index(GuestKind(man, joker, nation in (None, table.nation))))
            for table in self._room.tables_at(chair)
        )
        return Placing(chair, tile, tables)


@dataclass(slots=True)
class Floor:
    placings: _Placings
    parties: list[Party]
    """By table."""
    taken: set[str]
    jokers: dict[str, Placing]
    """Those that are seated, by chair."""

    @classmethod
    def of(cls, room: Room) -> Self:
        parties = [party_of(Company(len(table.chairs)), room.options) for table in room.box.tables]
        floor = cls(_Placings(room), parties, set(), {})
        for chair, tile in room.seated.items():
            floor.seat(floor.placings.placing(chair, tile, nation_of(tile)))
        return floor

    def copy(self) -> "Floor":
        return Floor(self.placings, self.parties.copy(), self.taken.copy(), self.jokers.copy())

    def offers(self, tiles: Iterable[str]) -> list[tuple[int, Placing]]:
        """Every free chair that suits one of the tiles, with what it pays. A guest who would sit alone gets 0."""
        parties, taken = self.parties, self.taken
        offers = []
        for tile in tiles:
            for placing in self.placings[tile]:
                if placing[0] not in taken:
                    points = 0
                    for table, kind in placing[2]:
                        points += parties[table].pays[kind]
                    if points >= 0:
                        offers.append((points, placing))
        return offers

    def seat(self, placing: Placing) -> int:
        """Returns the number of one-nation tables that the guest completes."""
        completed = 0
        for table, kind in placing.tables:
            completed += self.parties[table].completes[kind]
            self.parties[table] = self.parties[table].joined(kind)
        self.taken.add(placing.chair)
        if is_joker(placing.tile):
            self.jokers[placing.chair] = placing
        return completed

    def swaps(self, tiles: Iterable[str]) -> list[Placing]:
        """The ways to take the chair of a joker, as far as nation and the tables' balance go."""
        return [
            placing
            for tile in (tiles if self.jokers else ())
            if not is_joker(tile)
            for placing in self.placings[tile]
            if placing[0] in self.jokers and self._may_replace(placing)
        ]

    def _may_replace(self, placing: Placing) -> bool:
        tables = zip(placing.tables, self.jokers[placing.chair].tables, strict=True)
        return all(self.parties[table].left_by(joker).pays[kind] >= 0 for (table, kind), (_, joker) in tables)

    def swap(self, placing: Placing) -> str:
        """Returns the joker."""
        joker = self.jokers.pop(placing.chair)
        for table, kind in joker.tables:
            self.parties[table] = self.parties[table].left_by(kind)
        self.seat(placing)
        return joker.tile
