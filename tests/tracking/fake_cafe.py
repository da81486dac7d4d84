"""Café International on the fake table. A turn is its player, then each tile and its place: "red IT-m r0c3"."""

from itertools import cycle

from companion.games.catalogue import GAMES
from companion.games.international.rules.moves import Bar, Seat, Swap
from tests.tracking.fake_table import FakeTable

HANDS = {
    "red": "IT-m IT-w IT-m CN-m joker-m",
    "blue": "IT-w IT-m CN-w ES-m GB-w",
    "green": "DE-m DE-w FR-m CN-m ES-w",
}
BAG = "RU-m TR-w US-m CU-w IN-m RU-w TR-m US-w CU-m IN-w"
GRID = [f"r{row}c{column}" for row in range(13) for column in range(13)]
PUBLISHED = {"rules": "published"}
TWO_GUESTS = {"two_guests": True}
ROUND = ["red IT-m r0c3", "blue IT-w r1c4"]
NEXT_ROUND = ["red CN-m r0c7", "blue ES-m r0c11"]


class FakeCafe(FakeTable):
    def __init__(self, options=None, players=("red", "blue"), box=None, open_hands=True, **hands):
        game = GAMES["cafe-international"]
        zones = [f"hands.{player}" for player in players] if open_hands else []
        super().__init__(game, game.begin(players, options or {}, box or {}), GRID, zones)
        self._bag = cycle(BAG.split())
        for player in players if open_hands else ():
            for tile in (HANDS | hands)[player].split():
                self.put(tile, self.hand(player))
        self.wait(1)

    def hand(self, player):
        return f"hands.{player}" if self._zones else None

    def play(self, *turns):
        """Each with its refill."""
        for turn in turns:
            player, *words = turn.split()
            for tile, place in zip(words[::2], words[1::2], strict=True):
                self.place(player, tile, place)
            self.draw(player, len(words) // 2)
            self.wait(1)

    def place(self, player, tile, place, **reading):
        self.carry(tile, self.hand(player), place, **reading)

    def take_back(self, player, tile, place):
        self.carry(tile, place, self.hand(player))

    def draw(self, player, count=1, tile=None):
        for _ in range(count if self._zones else 0):
            self.carry(tile or next(self._bag), None, self.hand(player))

    def swap(self, player, tile, chair, joker="joker-m"):
        with self.reaching(chair, self.hand(player)):
            self.lift(joker, chair)
            self.put(tile, chair)
            if self._zones:
                self.lift(tile, self.hand(player))
                self.put(joker, self.hand(player))

    @property
    def turns(self):
        return [written(move) for move in self.record.moves]

    @property
    def to_play(self):
        """Whose light is on."""
        return (self.verdict.begun and self.verdict.begun.player) or self.position.turn


def after_a_round(**table):
    cafe = FakeCafe(**table)
    cafe.play(*ROUND)
    return cafe


def written(move):
    match move:
        case Seat(player, guests):
            return " ".join([player, *(f"{tile} {chair}" for chair, tile in guests)])
        case Bar(player, tile, stool):
            return f"{player} {tile} {stool}"
        case Swap(player, chair, tile):
            return f"{player} swaps {tile} {chair}"
    return f"{move.player} passes"
