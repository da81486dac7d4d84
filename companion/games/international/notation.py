"""Turns as programs write them, and as players say them."""

from typing import Annotated, Any

from pydantic import Field, StrictBool

from companion.errors import BadInputError
from companion.games.description import Data, seated_player
from companion.games.game import Notation
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn
from companion.games.international.rules.position import Cafe
from companion.games.international.rules.tiles import tile_words
from companion.validation import validated
from companion.words import Listed, Phrase, Player, Value

MOST_TILES = 12
"""In a hand or a turn: more than any box deals."""


class WrittenTurn(Data):
    player: str
    seat: list[tuple[str, str]] | None = Field(None, max_length=MOST_TILES)
    bar: str | None = None
    stool: str | None = None
    """If not the next: only a foul needs this."""
    swap: tuple[str, str] | None = None
    passes: StrictBool = Field(False, alias="pass")
    points: int | None = None
    """Ignored, so that an exported move can be played again: the rules work the points out."""


class WrittenTiles(Data):
    hands: dict[str, Annotated[list[str], Field(max_length=MOST_TILES)]] = Field(min_length=1)
    full: StrictBool = False


def read_turn(cafe: Cafe, fields: Notation) -> Turn:
    written = validated(WrittenTurn, fields, "move")
    player = seated_player(cafe, written.player)
    if sum(map(bool, (written.seat, written.bar, written.swap, written.passes))) != 1:
        raise BadInputError(Phrase("A turn is exactly one of seat, bar, swap and pass."))
    if written.seat:
        return Seat(player, tuple(Guest(_chair(cafe, chair), _tile(cafe, tile)) for chair, tile in written.seat))
    if written.swap:
        return Swap(player, _chair(cafe, written.swap[0]), _tile(cafe, written.swap[1]))
    if written.bar:
        stool = written.stool or cafe.next_stool or cafe.box.stools[-1].place
        if stool not in cafe.box.stool_points:
            raise BadInputError(Phrase('There is no stool at "{place}".', {"place": stool}))
        return Bar(player, _tile(cafe, written.bar), stool)
    return Pass(player)


def read_hands(cafe: Cafe, fields: Notation) -> HandsSeen:
    written = validated(WrittenTiles, fields, "hands")
    hands = {seated_player(cafe, who): [_tile(cafe, tile) for tile in tiles] for who, tiles in written.hands.items()}
    return HandsSeen.of(hands, full=written.full)


def _chair(cafe: Cafe, place: str) -> str:
    if place not in cafe.box.chairs:
        raise BadInputError(Phrase('Guests sit on chairs, and there is none at "{place}".', {"place": place}))
    return place


def _tile(cafe: Cafe, name: str) -> str:
    if name not in cafe.box.tiles:
        raise BadInputError(Phrase('The box has no tile "{name}". Name one like IT-m or joker-w.', {"name": name}))
    return name


def write_turn(before: Cafe, move: Turn) -> Notation:
    fields: dict[str, Any]
    match move:
        case Seat():
            fields = {"seat": [list(guest) for guest in move.guests]}
        case Bar():
            in_order = move.stool == before.next_stool or move.stool in before.bar
            fields = {"bar": move.tile} if in_order else {"bar": move.tile, "stool": move.stool}
        case Swap():
            fields = {"swap": [move.chair, move.tile]}
        case Pass():
            fields = {"pass": True}
    return {"player": move.player, **fields, "points": before.receipt(move).points}


def tell_turn(before: Cafe, move: Turn) -> Phrase:
    points = before.receipt(move).points
    gaps: dict[str, Value] = {"player": Player(move.player), "points": f"{points:+}" if points else 0}
    match move:
        case Seat():
            guests = Listed(tuple(tile_words(tile) for _, tile in move.guests), either=False)
            return Phrase("{player} seats {guests}: {points}.", {**gaps, "guests": guests})
        case Bar():
            return Phrase("{player} sends {guest} to the bar: {points}.", {**gaps, "guest": tile_words(move.tile)})
        case Swap():
            return Phrase("{player} swaps {guest} for a joker.", {**gaps, "guest": tile_words(move.tile)})
    return Phrase("{player} passes.", gaps)
