"""The tables, chairs, stools and tiles, which differ from box to box."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.games.description import COLOURS, Data
from companion.games.international.rules.tiles import JOKER, MAN, WOMAN
from companion.words import Phrase

Place = Annotated[str, Field(pattern=r"^r[0-9]{1,2}c[0-9]{1,2}$")]

LAST_IN_BAG = 4
"""The draw that leaves this many tiles in the bag ends the game."""

_TABLES = """
CF IT IT CN CN ES
CF GB -- -- GB ES
CU -- -- -- -- RU
CU -- -- -- -- RU
TR FR -- -- FR IN
TR DE DE US US IN
"""
"""They stand on the odd rows and columns, with a chair on each side."""
_STOOLS = {4: (1, 2, 3, 4, 5), 5: (-2, -4, -6, -8, -10), 7: (-4, -6, -8, -10, -12), 8: (-6, -8, -10, -12, -14)}
"""By row, from column 4 on."""


class CafeTable(Data):
    place: Place
    nation: str = Field(pattern=r"^[A-Z]{2}$")
    chairs: tuple[Place, ...] = Field(min_length=2, max_length=6)


class Stool(Data):
    place: Place
    points: int = Field(ge=-99, le=99)


def around(place: str) -> list[str]:
    """The eight squares that touch one, whether or not the board has them."""
    row, column = map(int, place[1:].split("c"))
    return [f"r{row + down}c{column + across}" for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def _table_at(row: int, column: int, nation: str) -> CafeTable:
    sides = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return CafeTable(place=f"r{row}c{column}", nation=nation, chairs=tuple(f"r{r}c{c}" for r, c in sides))


def _usual_tables() -> tuple[CafeTable, ...]:
    return tuple(
        _table_at(2 * row + 1, 2 * column + 1, nation)
        for row, line in enumerate(_TABLES.strip().splitlines())
        for column, nation in enumerate(line.split())
        if nation != "--"
    )


def _usual_stools() -> tuple[Stool, ...]:
    return tuple(
        Stool(place=f"r{row}c{column}", points=points)
        for row, values in _STOOLS.items()
        for column, points in enumerate(values, start=4)
    )


class CafeBox(Data):
    tables: tuple[CafeTable, ...] = Field(default_factory=_usual_tables, min_length=1, max_length=60)
    stools: tuple[Stool, ...] = Field(default_factory=_usual_stools, min_length=1, max_length=60)
    """In the order in which they fill."""
    guests: int = Field(default=4, ge=1, le=20)
    """Of each nation and gender."""
    jokers: int = Field(default=2, ge=0, le=20)
    """Of each gender."""
    hand: int = Field(default=5, ge=1, le=10)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        uses = Counter([*(table.place for table in self.tables), *(stool.place for stool in self.stools), *self.chairs])
        twice = [place for place, count in uses.items() if count > 1]
        twice += [chair for table in self.tables for chair in table.chairs if table.chairs.count(chair) > 1]
        if twice:
            place = {"place": twice[0]}
            raise ValueError(Phrase("{place} is used twice: a place is one table, one chair or one stool.", place))
        if self.tiles.total() <= self.hand * len(COLOURS) + LAST_IN_BAG:
            tiles = {"tiles": self.tiles.total()}
            raise ValueError(Phrase("{tiles} tiles are too few to deal: add guests, or make the hands smaller.", tiles))
        return self

    @cached_property
    def chairs(self) -> dict[str, tuple[CafeTable, ...]]:
        """The tables that each chair touches."""
        chairs: dict[str, tuple[CafeTable, ...]] = {}
        for table in self.tables:
            for chair in table.chairs:
                chairs[chair] = (*chairs.get(chair, ()), table)
        return chairs

    @cached_property
    def stool_points(self) -> dict[str, int]:
        return {stool.place: stool.points for stool in self.stools}

    @cached_property
    def tiles(self) -> Counter[str]:
        copies = {**dict.fromkeys(sorted({table.nation for table in self.tables}), self.guests), JOKER: self.jokers}
        return +Counter({f"{nation}-{gender}": copies[nation] for nation in copies for gender in (MAN, WOMAN)})
