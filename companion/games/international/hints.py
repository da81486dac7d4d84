"""Hints from the board and the player's own tiles. They never look at the bag or at other hands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from companion.games.hint import Hint, advised
from companion.games.international.computer.decision import WhichTurn
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Bar, Guest, Seat, Turn, tiles_of
from companion.games.international.rules.position import Cafe
from companion.games.international.rules.tiles import tile_words
from companion.games.international.touch import CafeTouch
from companion.words import Listed, Phrase, Value

BEST_TURNS = 2


def hints(cafe: Cafe, tile: str | None) -> Iterator[Hint]:
    """For the whole hand, or for the one tile that the player has picked up."""
    if cafe.over:
        return
    hand = cafe.hands[cafe.turn]
    tiles = [tile] if tile and tile in cafe.box.tiles and hand.may_hold([tile]) else list(hand.known)
    if not tiles:
        yield Hint(Phrase("Hints come once a tile is tapped, or the camera sees the hand."))
    yield from (_recommending(cafe, turn) for turn in islice(_best_turns(cafe, tiles), BEST_TURNS))
    for held in dict.fromkeys(tiles):
        chairs = tuple(chair for chair in cafe.room.chairs_for(held) if _may_open(cafe, chair, held, tiles))
        yield Hint(_chairs_words(len(chairs)), chairs, piece=held, brief=True)


def _may_open(cafe: Cafe, chair: str, tile: str, tiles: Sequence[str]) -> bool:
    first = Guest(chair, tile)
    seconds = cafe.room.seconds(first, tiles) if cafe.options.two_guests else ()
    turns = chain([(first,)], ((first, second) for second in seconds))
    return any(not cafe.breach(Seat(cafe.turn, guests)) for guests in turns)


def _best_turns(cafe: Cafe, tiles: Sequence[str]) -> Iterator[Turn]:
    """Each with other tiles."""
    hands = {player: Hand(hand.size, unknown=hand.count) for player, hand in cafe.hands.items()}
    rest = cafe.hands[cafe.turn].without(tiles)
    hands[cafe.turn] = replace(rest, known=tuple(sorted((*rest.known, *tiles))))
    told = set[tuple[str, ...]]()
    for turn in advised(WhichTurn(replace(cafe, hands=hands), tiles)):
        if (spent := tuple(sorted(tiles_of(turn)))) and spent not in told:
            told.add(spent)
            yield turn


def _recommending(cafe: Cafe, turn: Turn) -> Hint:
    points = cafe.receipt(turn).points
    guests = Listed(tuple(map(tile_words, tiles_of(turn))), either=False)
    gaps: dict[str, Value] = {"guests": guests, "points": _points_words(abs(points))}
    if isinstance(turn, Seat):
        words = Phrase("Seat {guests} for {points}.", gaps)
    elif isinstance(turn, Bar) and points < 0:
        words = Phrase("Send {guests} to the bar, and pay {points}.", gaps)
    elif isinstance(turn, Bar):
        words = Phrase("Send {guests} to the bar for {points}.", gaps)
    else:
        words = Phrase("Swap {guests} for the joker.", gaps)
    return Hint(words, tuple(CafeTouch().places_of(turn)), turn, tiles_of(turn)[0])


def _points_words(count: int) -> Phrase:
    few = {0: Phrase("no points"), 1: Phrase("1 point")}
    return few.get(count) or Phrase("{count} points", {"count": count})


def _chairs_words(count: int) -> Phrase:
    few = {0: Phrase("no chair"), 1: Phrase("1 chair")}
    return few.get(count) or Phrase("{count} chairs", {"count": count})
