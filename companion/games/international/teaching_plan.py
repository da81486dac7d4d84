"""Teaching a box of Café International: one guest of each kind, seated where they would sit in a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.errors import BadInputError
from companion.games.international.rules.box import CafeBox, CafeTable
from companion.games.international.rules.tiles import MAN, NATIONS, gender_of, is_joker, nation_of, nation_words
from companion.games.teaching_plan import Form, Spread, TeachingPlan, rectangle, whole_number
from companion.words import Phrase, Value
from vision.sight import Point

SQUARES = 13
SIDES = (
    rectangle(0.18, 1.05, 0.82, 1.18),
    rectangle(-0.18, 0.18, -0.05, 0.82),
    rectangle(0.18, -0.18, 0.82, -0.05),
    rectangle(1.05, 0.18, 1.18, 0.82),
)
"""Clockwise, as play goes."""


class CafeTeachingPlan(TeachingPlan[CafeBox]):
    grid = (SQUARES, SQUARES)
    squares = tuple(f"r{row}c{column}" for row in range(SQUARES) for column in range(SQUARES))

    def spreads(self) -> list[Spread]:
        lay: dict[str, str] = {}
        also_on: dict[str, list[str]] = {}
        for tile in self.box.tiles:
            own = [table for table in self.box.tables if table.nation == nation_of(tile)]
            # Men and women go to different tables, so that their marks lie apart.
            tables = own if gender_of(tile) == MAN else own[::-1]
            chairs = [chair for table in tables for chair in table.chairs if len(self.box.chairs[chair]) == 1]
            also_on[tile] = [chair for table in own for chair in table.chairs] or list(self.box.stool_points)
            stools = list(self.box.stool_points)[::2]
            lay[tile] = next(place for place in (*chairs, *stools, *self.squares) if place not in lay.values())
        flags = {tile: table.place for tile in lay for table in self.box.tables if table.nation == nation_of(tile)}
        advice = Phrase("Seat one man and one woman of each nation, and both jokers, as shown.")
        return [Spread("pieces", Phrase("Guests"), advice, lay, also_on, emblems=flags)]

    @property
    def nations(self) -> Mapping[str, Value]:
        """The usual ones, and any other that this box has."""
        return {nation: nation_words(nation) for nation in (*NATIONS, *(table.nation for table in self.box.tables))}

    def table_on(self, square: str) -> CafeTable | None:
        return next((table for table in self.box.tables if table.place == square), None)

    def around(self, square: str) -> list[str | None]:
        """Three rows of three with this square in the middle. None is off the board."""
        row, column = divmod(self.squares.index(square), SQUARES)
        near = (f"r{row + down}c{column + across}" for down in (-1, 0, 1) for across in (-1, 0, 1))
        return [place if place in self.squares else None for place in near]

    def words(self, piece: str) -> Value:
        nation = {"nation": Phrase("Joker") if is_joker(piece) else nation_words(nation_of(piece))}
        return Phrase("{nation}, man", nation) if gender_of(piece) == MAN else Phrase("{nation}, woman", nation)

    def label(self, place: str) -> str:
        stools = list(self.box.stool_points)
        return str(stools.index(place) + 1) if place in stools else ""

    def corrected(self, form: Form) -> dict[str, Any]:
        """A form gives either the numbers of tiles, or all that stands on one square."""
        if "square" not in form:
            return {field: whole_number(form, field) for field in ("guests", "jokers", "hand")}
        square = form["square"]
        if square not in self.squares:
            raise BadInputError(Phrase("The board has no such square. Tap one on the plan."))
        tables = {table.place: table.model_dump() for table in self.box.tables}
        stools = [stool.model_dump() for stool in self.box.stools if stool.place != square]
        match form.get("kind"):
            case "table":
                chairs = [place for place in self.squares if f"chair.{place}" in form]
                tables[square] = {"place": square, "nation": form.get("nation", "").strip().upper(), "chairs": chairs}
                if not 2 <= len(chairs) <= 6:
                    raise BadInputError(Phrase("A table has two to six chairs. Tick those that touch it."))
            case "stool":
                stool = {"place": square, "points": whole_number(form, "points")}
                stools.insert(max(whole_number(form, "order") - 1, 0), stool)
        if form.get("kind") != "table":
            tables.pop(square, None)
        return {"tables": list(tables.values()), "stools": stools}

    @property
    def row_of_tiles(self) -> int:
        return self.box.hand

    def zones(self, players: Sequence[str]) -> Mapping[str, tuple[Point, ...]]:
        sides = SIDES[::2] if len(players) == 2 else SIDES
        return {f"hands.{player}": side for player, side in zip(players, sides, strict=False)}
