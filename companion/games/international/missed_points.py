"""The points for tiles that came onto the board unseen, as far as every order of play agrees on them."""

from collections.abc import Iterator
from itertools import permutations

from companion.games.game import Layout
from companion.games.international.rules.moves import Bar, Guest, Seat
from companion.games.international.rules.position import Cafe

MOST_TILES = 6
"""More can have been played in too many orders for any score to be sure."""

Gains = tuple[int, ...]
"""Points, by seat."""


def missed_points(cafe: Cafe, board: Layout, turn: str | None) -> dict[str, int]:
    """For each player whose gain is the same however legal turns led to this board, with `turn` to move if given."""
    lying = {Guest(place, tile) for place, tiles in board.items() for tile in tiles}
    known = {Guest(place, tile) for place, (tile,) in cafe.layout.items()}
    if not known < lying or len(lying - known) > MOST_TILES:
        return {}
    ways = _gains(cafe, frozenset(lying - known), turn, {})
    by_seat = [set(gains) for gains in zip(*ways, strict=True)]
    return {player: gains.pop() for player, gains in zip(cafe.players, by_seat, strict=False) if len(gains) == 1}


def _gains(
    cafe: Cafe, left: frozenset[Guest], turn: str | None, found: dict[tuple[frozenset[Guest], str], set[Gains]]
) -> set[Gains]:
    if not left:
        return {(0,) * len(cafe.players)} if turn in (None, cafe.turn) or cafe.over else set()
    if (left, cafe.turn) not in found:
        seat, ways = cafe.players.index(cafe.turn), set()
        for move, guests in _turns(cafe, left):
            if not cafe.breach(move):
                points = cafe.receipt(move).points
                later = _gains(cafe.after(move), left.difference(guests), turn, found)
                ways |= {(*gains[:seat], gains[seat] + points, *gains[seat + 1 :]) for gains in later}
        found[left, cafe.turn] = ways
    return found[left, cafe.turn]


def _turns(cafe: Cafe, left: frozenset[Guest]) -> Iterator[tuple[Seat | Bar, tuple[Guest, ...]]]:
    seated = [guest for guest in left if guest.chair in cafe.box.chairs]
    for count in (1, 2) if cafe.options.two_guests else (1,):
        yield from ((Seat(cafe.turn, guests), guests) for guests in permutations(seated, count))
    yield from ((Bar(cafe.turn, one.tile, one.chair), (one,)) for one in left if one.chair == cafe.next_stool)
