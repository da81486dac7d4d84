"""A turn by touch: a tile, then its chair or stool, and perhaps a second guest. At the end, the leftover tiles."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from companion.games.international.notation import MOST_TILES
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn, tiles_of
from companion.games.international.rules.position import Cafe
from companion.games.international.rules.tiles import nation_words, tile_words
from companion.games.touch import Offer, Row, Tap, Taps, Touch, hand_row
from companion.words import Listed, Phrase, Player, Value

ANY_TILE = "any"
"""As the first tap: the camera has misread the hand, so it is taken to be unknown."""


class CafeTouch(Touch[Cafe]):
    def offer(self, position: Cafe, taps: Taps) -> Offer:
        if position.over:
            return _leftovers(position, taps)
        if taps[:1] == (ANY_TILE,):
            hand = position.hands[position.turn]
            unread = replace(position, hands={**position.hands, position.turn: Hand(hand.size, unknown=hand.count)})
            return _turn(unread, taps[:1], taps[1:])
        return _turn(position, (), taps)

    def rows(self, position: Cafe) -> Mapping[str, Row]:
        return {hand_row(player): _hand(position, player) for player in position.players}

    def taps_of(self, move: Turn) -> Taps:
        if isinstance(move, Seat):
            return tuple(tap for chair, tile in move.guests for tap in (tile, chair))[:-1]
        return tiles_of(move)

    def places_of(self, move: Turn) -> Collection[str]:
        match move:
            case Seat():
                return [chair for chair, _ in move.guests]
            case Bar():
                return (move.stool,)
            case Swap():
                return (move.chair,)
        return ()

    def piece_words(self, position: Cafe, piece: str) -> Value:
        return tile_words(piece)

    def place_words(self, position: Cafe, place: str) -> Value:
        if place in position.box.stool_points:
            points = f"{position.box.stool_points[place]:+}"
            return Phrase("Stool worth {points}", {"points": points})
        nations = dict.fromkeys(table.nation for table in position.room.tables_at(place))
        row, column = (int(number) + 1 for number in place[1:].split("c"))
        gaps: dict[str, Value] = {"nations": Listed(tuple(map(nation_words, nations))), "row": row, "column": column}
        return Phrase("Chair for {nations}, row {row}, column {column}", gaps)


def _hand(cafe: Cafe, player: str) -> Row:
    title = Phrase("{player}'s tiles", {"player": Player(player)})
    return Row(title, cafe.hands[player].known, cafe.box.tiles, MOST_TILES, lambda tiles: HandsSeen.of({player: tiles}))


def _turn(cafe: Cafe, before: Taps, taps: Taps) -> Offer:
    tiles = {tile: Tap((*before, tile)) for tile in _tiles(cafe)}
    buttons = [] if cafe.breach(Pass(cafe.turn)) else [Tap(before, Pass(cafe.turn), Phrase("Pass"))]
    if not cafe.hands[cafe.turn].unknown:
        buttons.append(Tap((ANY_TILE,), words=Phrase("Another tile")))
    if not taps or taps[0] not in tiles:
        return Offer(Phrase("Tap the tile that you play."), tiles, buttons=tuple(buttons))
    tile = taps[0]
    if taps[1:] and (seconds := list(_seconds(cafe, Guest(taps[1], tile)))):
        return _second_guest(cafe, (*before, *taps[:2]), seconds, taps[2:3])
    places = dict(_places(cafe, (*before, tile), tile))
    prompt = Phrase("Tap where the guest goes.") if places else Phrase("This guest can go nowhere now.")
    return Offer(prompt, tiles, places, chosen=(tile,))


def _tiles(cafe: Cafe) -> list[str]:
    hand = cafe.hands[cafe.turn]
    return list(cafe.box.tiles if hand.unknown else dict.fromkeys(hand.known))


def _places(cafe: Cafe, taps: Taps, tile: str) -> Iterator[tuple[str, Tap]]:
    for move in cafe.turns_with([tile]):
        if not (isinstance(move, Seat) and any(_seconds(cafe, move.guests[0]))):
            yield from ((place, Tap(taps, move)) for place in CafeTouch().places_of(move))
    for chair in cafe.room.chairs_for(tile):
        if any(_seconds(cafe, Guest(chair, tile))):
            yield chair, Tap((*taps, chair))


def _seconds(cafe: Cafe, first: Guest) -> Iterator[Seat]:
    """The legal turns that go on from this guest."""
    if cafe.options.two_guests and cafe.room.may_sit(*first) and cafe.hands[cafe.turn].count > 1:
        tiles = [tile for tile in _tiles(cafe) if cafe.hands[cafe.turn].may_hold((first.tile, tile))]
        turns = (Seat(cafe.turn, (first, second)) for second in cafe.room.seconds(first, tiles))
        yield from (turn for turn in turns if not cafe.breach(turn))


def _second_guest(cafe: Cafe, taps: Taps, turns: list[Seat], chosen: Taps) -> Offer:
    first = turns[0].guests[0]
    tiles = {turn.guests[1].tile: Tap((*taps, turn.guests[1].tile)) for turn in turns}
    places = {turn.guests[1].chair: Tap((*taps, *chosen), turn) for turn in turns if turn.guests[1].tile in chosen}
    alone = Seat(cafe.turn, (first,))
    buttons = () if cafe.breach(alone) else (Tap(taps, alone, Phrase("Done")),)
    if places:
        prompt = Phrase("Tap where the guest goes.")
    else:
        prompt = Phrase("Tap a second tile, or Done.") if buttons else Phrase("Nobody sits alone: tap a second tile.")
    return Offer(prompt, tiles, places, buttons, chosen if places else (), (first,))


def _leftovers(cafe: Cafe, taps: Taps) -> Offer:
    player = next((player for player in cafe.players if cafe.hands[player].unknown), None)
    question = Phrase("What does {player} have left? Tap tile {number} of {count}.")
    return unknown_tiles(cafe, player, taps, question) if player else Offer()


def unknown_tiles(cafe: Cafe, player: str, taps: Taps, question: Phrase) -> Offer:
    """Asks for the tiles of a hand that nobody has seen, one by one. The question gets the player and the count."""
    hand = cafe.hands[player]
    tapped = tuple(tile for tile in taps if tile in cafe.box.tiles)[: hand.unknown - 1]
    held = (*hand.known, *tapped)
    last = len(tapped) == hand.unknown - 1
    tiles = {
        tile: Tap((*tapped, tile), HandsSeen.of({player: (*held, tile)}) if last else None) for tile in cafe.box.tiles
    }
    gaps: dict[str, Value] = {"player": Player(player), "number": len(held) + 1, "count": hand.count}
    return Offer(replace(question, gaps=gaps), tiles, chosen=held)
