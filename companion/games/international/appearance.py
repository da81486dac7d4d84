"""How a turn of Café International shows: tiles leave a hand for the board, and the hand is filled again."""

from collections.abc import Mapping, Sequence

from companion.games.appearance import Appearance, Arrival, HandShown
from companion.games.international.rules.fouls import breach_of
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn
from companion.games.international.rules.position import Cafe, Ending
from companion.games.international.rules.tiles import is_joker, tile_words
from companion.words import Phrase

TOGETHER = 0.5
"""Seconds. Tiles that show within this time of each other may have been uncovered together, in no known order."""
WHOLE_ALREADY = 0.02
"""The chance that a guest who makes a whole turn is only being tried out."""


class CafeAppearance(Appearance[Cafe]):
    def pieces(self, position: Cafe) -> set[str]:
        return set(position.box.tiles)

    def moves(self, position: Cafe, player: str, card: str | None, arrivals: Sequence[Arrival]) -> list[Turn]:
        place, tile = arrivals[0].place, arrivals[0].piece
        if not any(each.place in position.room.seated or each.place in position.box.stool_points for each in arrivals):
            return [_pair(position, player, *arrivals) if arrivals[1:] else Seat(player, (Guest(place, tile),))]
        if arrivals[1:] or place in position.bar:
            return []
        return [Swap(player, place, tile) if place in position.room.seated else Bar(player, tile, place)]

    def most_placed(self, position: Cafe) -> int:
        return 2 if position.options.two_guests else 1

    def chance(self, position: Cafe, card: str | None, place: str, piece: str) -> float:
        if not (position.room.may_sit(place, piece) or (place == position.next_stool and not is_joker(piece))):
            return 0.0
        guest = Guest(place, piece)
        needs_company = place in position.box.chairs and position.room.lonely([guest], first_turn=position.first_turn)
        return 1.0 if needs_company and position.options.two_guests else WHOLE_ALREADY

    def mistakes(self, position: Cafe, foul: Turn) -> float:
        """Even a child seldom seats a guest where there is no chair."""
        guests = foul.guests if isinstance(foul, Seat) else ()
        return 1 + any(guest.chair not in position.box.chairs for guest in guests) / 2

    def forced(self, position: Cafe) -> Pass | None:
        passing = Pass(position.turn)
        return None if position.hands[position.turn].unknown or position.breach(passing) else passing

    def may_go_on(self, after: Cafe, move: Turn) -> bool:
        one_of_two = after.options.two_guests and isinstance(move, Seat) and len(move.guests) == 1
        return one_of_two and after.ending not in (Ending.CHAIRS, Ending.HAND)

    def hand(self, player: str) -> str:
        return f"hands.{player}"

    def hand_size(self, position: Cafe, player: str) -> int:
        return position.hands[player].size

    def held(self, position: Cafe) -> dict[str, tuple[str, ...]]:
        return {player: hand.known for player, hand in position.hands.items()}

    def noted(self, position: Cafe, latest: Turn | None, hands: Mapping[str, HandShown]) -> HandsSeen | None:
        """A hand counts once it adds up after a draw, or once its player has left it so while others play."""
        if resized := {player: hand.tiles for player, hand in hands.items() if _is_resized(position, player, hand)}:
            return HandsSeen.of(resized, full=True)
        news, mover = {}, latest and latest.player
        playing = {position.turn, mover if latest and self.may_go_on(position, latest) else None}
        for player, (tiles, at_rest, *_) in hands.items():
            counted = position.hands[player]
            adds_up = len(tiles) == counted.count and (counted.unknown or player == mover or position.over)
            left_so = at_rest and tiles and player not in playing and not position.over
            refilled = counted.count < len(tiles) <= counted.size and not position.over
            if (adds_up or left_so or refilled) and (counted.unknown or tiles != counted.known):
                news[player] = tiles
        return HandsSeen.of(news) if news else None

    def undrawn(self, position: Cafe) -> list[str]:
        return [player for player, hand in position.hands.items() if hand.unknown]

    def put(self, position: Cafe, piece: str, place: str) -> Phrase:
        return Phrase("Put {tile} on the marked place.", {"tile": tile_words(piece)})

    def remove(self, position: Cafe, piece: str) -> Phrase:
        return Phrase("Take {tile} off the board.", {"tile": tile_words(piece)})


def _is_resized(cafe: Cafe, player: str, hand: HandShown) -> bool:
    """Whether a player draws up to another size than is counted, as when nobody noticed that it should shrink."""
    counted, held = cafe.hands[player], len(hand.tiles)
    # In the midst of a swap, the player in turn holds the joker too.
    larger = hand.just_drawn and player != cafe.turn and max(counted.size, counted.count) < held <= cafe.box.hand
    smaller = hand.full and not cafe.sizes_known and 0 < held < counted.size
    return (larger or smaller) and not cafe.over


def _pair(cafe: Cafe, player: str, first: Arrival, second: Arrival) -> Seat:
    """In the order seen, if that is legal and beyond doubt."""
    guests = (Guest(first.place, first.piece), Guest(second.place, second.piece))
    in_order = second.after > first.t or second.t - first.t >= TOGETHER
    seen = Seat(player, guests)
    return seen if in_order and not breach_of(cafe, seen) else cafe.best_order(player, guests)
