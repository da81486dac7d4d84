"""The ways in which a turn can be wrong, each with its remedy."""

from collections import Counter
from collections.abc import Iterator

from companion.games.game import Breach
from companion.games.international.rules.guests import Guests
from companion.games.international.rules.moves import Bar, Guest, Seat, Swap, Turn, tiles_of
from companion.games.international.rules.room import Room
from companion.games.international.rules.tiles import MAN, gender_of, is_joker, nation_of, nation_words
from companion.words import Listed, Phrase, Player, Value

ELSEWHERE = Phrase("Move the guest to another chair, or take the tile back.")
SWAP_BACK = Phrase("Put the joker back on its chair.")
NEEDLESS_PASS = Breach(
    "pass",
    Phrase("Only a player with no legal turn may pass."),
    Phrase("Seat a guest, send one to the bar, or swap a joker."),
)


def breach_of(cafe: Guests, move: Turn) -> Breach | None:
    """The board's rules come first: they hold whatever the hands were taken to be."""
    match move:
        case Seat():
            return _seat(cafe, move) or _not_held(cafe, move) or _early_joker(cafe, move)
        case Bar():
            return _bar(cafe, move) or _not_held(cafe, move) or _early_bar(cafe, move)
        case Swap():
            return _swap(cafe, move) or _not_held(cafe, move)
    return None


def _seat(cafe: Guests, move: Seat) -> Breach | None:
    most = 2 if cafe.options.two_guests else 1
    if len(move.guests) > most:
        rule = Phrase("A turn seats one or two guests.") if most == 2 else Phrase("A turn seats one guest.")
        extra = tuple(chair for chair, _ in move.guests[most:])
        return Breach("too-many", rule, Phrase("Take the extra tile back."), extra)
    room = cafe.room
    for chair, tile in move.guests:
        if chair in room.seated:
            return Breach("taken", Phrase("That chair is taken."), ELSEWHERE, (chair,))
        if breach := _unsuited(room, chair, tile, ELSEWHERE):
            return breach
        room = room.with_guest(chair, tile)
    if lonely := cafe.room.lonely(move.guests, first_turn=cafe.first_turn):
        rule = Phrase("Every guest must score, so nobody sits alone.")
        joinable = len(move.guests) < most
        remedy = Phrase("Seat a second guest at that table, or take the tile back.") if joinable else ELSEWHERE
        return Breach("alone", rule, remedy, (lonely.chair,))
    return None


def _unsuited(room: Room, chair: str, tile: str, remedy: Phrase) -> Breach | None:
    tables = room.tables_at(chair)
    if not tables:
        return Breach("no-chair", Phrase("Guests sit on chairs."), remedy, (chair,))
    if not room.welcomes(chair, tile):
        nations = Listed(tuple(nation_words(nation) for nation in dict.fromkeys(table.nation for table in tables)))
        gaps: dict[str, Value] = {"nations": nations, "nation": nation_words(nation_of(tile))}
        return Breach("nation", Phrase("That chair is for {nations}, not for {nation}.", gaps), remedy, (chair,))
    if table := room.unbalanced_by(chair, tile):
        gaps = {"nation": nation_words(table.nation)}
        if gender_of(tile) == MAN:
            rule = Phrase("The {nation} table would have too many men: it needs a woman first.", gaps)
        else:
            rule = Phrase("The {nation} table would have too many women: it needs a man first.", gaps)
        return Breach("gender", rule, remedy, (chair, table.place))
    return None


def _bar(cafe: Guests, move: Bar) -> Breach | None:
    if is_joker(move.tile):
        rule = Phrase("A joker never goes to the bar.")
        return Breach("joker-at-bar", rule, Phrase("Take the joker back."), (move.stool,))
    if cafe.next_stool and move.stool != cafe.next_stool:
        worth = {"points": f"{cafe.box.stool_points[cafe.next_stool]:+}"}
        remedy = Phrase("Move the guest to the next free stool, which counts {points}.", worth)
        return Breach("stool-order", Phrase("The stools fill in order."), remedy, (move.stool, cafe.next_stool))
    return None


def _swap(cafe: Guests, move: Swap) -> Breach | None:
    joker, here = cafe.room.seated.get(move.chair, ""), (move.chair,)
    if not is_joker(joker):
        rule = Phrase("Only a seated joker can be swapped.")
        return Breach("no-joker", rule, Phrase("Put the tiles back as they were."), here)
    if is_joker(move.tile):
        return Breach("joker-for-joker", Phrase("A joker cannot replace a joker."), SWAP_BACK, here)
    if cafe.options.joker_gender and gender_of(move.tile) != gender_of(joker):
        return Breach("gender", Phrase("Only a guest of the joker's gender can replace it."), SWAP_BACK, here)
    if cafe.options.last_resort and cafe.seated_by.get(move.chair) == move.player:
        return Breach("own-joker", Phrase("Nobody swaps a joker that they seated themselves."), SWAP_BACK, here)
    return _unsuited(cafe.room, move.chair, move.tile, SWAP_BACK)


def _not_held(cafe: Guests, move: Turn) -> Breach | None:
    if cafe.hands[move.player].may_hold(tiles_of(move)):
        return None
    rule = Phrase("That tile is not from {player}'s hand.", {"player": Player(move.player)})
    return Breach("not-in-hand", rule, Phrase("Take it back, and play a tile from the hand."))


def _early_bar(cafe: Guests, move: Bar) -> Breach | None:
    if cafe.options.last_resort and (guest := next(_openers(cafe, move.player), None)):
        rule = Phrase("The bar is only for a player who can seat no guest.")
        return Breach("last-resort", rule, Phrase("Take the tile back, and seat a guest."), (move.stool, guest.chair))
    return None


def _early_joker(cafe: Guests, move: Seat) -> Breach | None:
    if not cafe.options.last_resort:
        return None
    for index, (chair, tile) in enumerate(move.guests):
        if is_joker(tile):
            rest = Counter(cafe.hands[move.player].known) - Counter(tiles_of(move)[:index])
            others = cafe.room.seconds(move.guests[0], rest) if index else _openers(cafe, move.player)
            if other := next((guest for guest in others if not is_joker(guest.tile)), None):
                rule = Phrase("A joker is only for a player who can seat no other tile.")
                remedy = Phrase("Take the joker back, and seat another guest.")
                return Breach("last-resort", rule, remedy, (chair, other.chair))
    return None


def _openers(cafe: Guests, player: str) -> Iterator[Guest]:
    return cafe.room.openers(cafe.hands[player].known, first_turn=cafe.first_turn)
